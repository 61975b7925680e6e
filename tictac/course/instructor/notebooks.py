"""What a learner opens: a lesson with its answers taken out, or a plain one made from docstrings."""

import ast
import copy
import hashlib
import inspect
import re
from collections.abc import Mapping, Sequence
from textwrap import indent
from types import FunctionType
from typing import Any

from tictac.authoring.programs import ProgramExercise
from tictac.checker.cases import Call, written
from tictac.checker.comparing.serializing import is_plain, pack
from tictac.checker.exercise import Exercise
from tictac.course.files import answered_exercise
from tictac.course.instructor.rules import examples, rules_text
from tictac.runtime.reachable import is_library

Notebook = dict[str, Any]

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
BLANK_PAGE = "# Your code goes here, above the last line.\n"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
FIRST_CELL = """from tictac import board_size, new_board, parse_board, show
from tictac import check, explain_errors, hint, locate, progress, watch

explain_errors()"""
HOW_TO = (
    "Run the cell below first: click in it, and press Shift + Enter or ▶. Then write each function in place of its "
    "`...`, and run its cell."
)
OUR_BOARD = ' A board is a flat list of `"X"`, `"O"` and `" "`, and square 1 is `board[0]`.'


def stub(source: str, exercises: Mapping[str, Exercise]) -> str:
    """An answer's cell with only the `def` lines and docstrings left, and the check. A whole program has no outline."""
    name = answered_exercise(source)
    if name is None or name not in exercises:
        return source
    if isinstance(exercises[name], ProgramExercise):
        return f'{exercises[name].starting_point or BLANK_PAGE}\n\n\nreferee("{name}")'
    answer = next(node for node in ast.parse(source).body if getattr(node, "name", None) == name)
    return f"{_outline(answer, source.splitlines())}\n\n\ncheck({name})"


def _outline(node: Any, lines: list[str]) -> str:
    first = node.body[0]
    has_docstring = ast.get_docstring(node) is not None
    # A body, or a comment on it, can share a line with the `def` or the docstring.
    last, end = (first.end_lineno, first.end_col_offset) if has_docstring else (first.lineno, first.col_offset)
    kept = [*lines[node.lineno - 1 : last - 1], lines[last - 1].encode()[:end].decode()]
    heading = "\n".join(kept) if has_docstring else re.sub(r"(\s*#.*)*\s*\Z", "", "\n".join(kept))
    methods = [inner for inner in node.body if isinstance(inner, ast.FunctionDef)]
    if isinstance(node, ast.ClassDef) and methods:
        return "\n\n".join([heading, *(_outline(method, lines) for method in methods)])
    if first.lineno == node.lineno:
        return f"{heading}; ..." if has_docstring else f"{heading}\n{' ' * node.col_offset}    ..."
    return f"{heading}\n{' ' * first.col_offset}..."


def learner_copy(lesson: Notebook, exercises: Mapping[str, Exercise]) -> Notebook:
    notebook = copy.deepcopy(lesson)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(source=stub("".join(cell["source"]), exercises), outputs=[], execution_count=None)
        else:
            cell["source"] = re.sub(r"\n<!-- shows: .* -->", "", "".join(cell["source"]))  # That is for the tests.
    return notebook


def tidy(notebook: Notebook) -> Notebook:
    """Take out whatever would differ from one build, or one machine, to the next."""
    notebook.update(metadata=copy.deepcopy(METADATA), nbformat=4, nbformat_minor=5)
    ids: set[str] = set()
    for cell in notebook["cells"]:
        cell_id = hashlib.sha256(cell["source"].encode()).hexdigest()[:8]
        while cell_id in ids:
            cell_id += "x"
        ids.add(cell_id)
        cell.update(id=cell_id, metadata={})
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)  # It names a widget that died with its kernel.
    return notebook


def with_rules(lesson: Notebook, exercises: Mapping[str, Exercise]) -> Notebook:
    """An instructor's notebook, with what is judged stated above each answer."""
    cells = []
    for cell in lesson["cells"]:
        name = answered_exercise("".join(cell["source"])) if cell["cell_type"] == "code" else None
        if name and name in exercises and (rules := rules_text(exercises[name])):
            cells += [_text(rules), *_usage(exercises[name])]
        cells.append(cell)
    return lesson | {"cells": cells}


def plain_lesson(title: str, introduction: str, tasks: Sequence[tuple[Exercise, Any]]) -> Notebook:
    """Each exercise comes with its model answer, of which only the headings and the docstrings are used."""
    has_our_board = any(
        isinstance(case := each.cases[0], Call) and case.board and case.board in case.args for each, _ in tasks
    )
    cells = [_text(f"# {title}", introduction, HOW_TO + OUR_BOARD * has_our_board), _code(FIRST_CELL)]
    for exercise, model in tasks:
        name, words = exercise.name, inspect.cleandoc(model.__doc__ or "")
        what = f"the class `{name}`" if isinstance(model, type) else f"`{_heading(name, model)}`"
        cells.append(_text(f"## Task: `{name}`", f"Write {what}.", words, rules_text(exercise), examples(exercise)))
        cells += [*_usage(exercise), _code(f"{_stub_of(name, model)}\n\n\ncheck({name})")]
    return tidy({"cells": cells})


def _usage(exercise: Exercise) -> list[dict[str, Any]]:
    return [_code(exercise.usage)] if exercise.usage else []


class _Written(str):
    """A default, as it is to be typed."""

    def __repr__(self) -> str:
        return str(self)


def _heading(name: str, function: Any) -> str:
    def bare(each: inspect.Parameter) -> inspect.Parameter:
        value = each.default
        text = _Written(written(value) if is_plain(pack(value)) else getattr(value, "__name__", "None"))
        return each.replace(annotation=each.empty, default=value if value is each.empty else text)

    return f"{name}{inspect.Signature(list(map(bare, inspect.signature(function).parameters.values())))}"


def _stub_of(name: str, thing: Any) -> str:
    decorator = f"@{type(thing).__name__}\n" if isinstance(thing, (property, classmethod, staticmethod)) else ""
    thing = getattr(thing, "fget", None) or getattr(thing, "__func__", thing)
    summary = " ".join(inspect.cleandoc(thing.__doc__ or "").partition("\n\n")[0].split())
    docstring = '"""' + re.sub(r'\\|"(?="|$)', r"\\\g<0>", summary) + '"""\n' if summary else ""
    if not isinstance(thing, type):
        return f"{decorator}def {_heading(name, thing)}:\n{indent(f'{docstring}...', '    ')}"
    methods = [
        _stub_of(each, member)
        for each, member in vars(thing).items()
        if isinstance(member, (FunctionType, property, classmethod, staticmethod)) and not re.match("_[^_]", each)
        if each == "__init__" or not _is_generated(member)
    ]
    bases = ", ".join(base.__name__ for base in thing.__bases__ if base is not object)
    body = "\n\n".join(filter(None, [docstring.strip(), *methods])) or "..."
    return f"class {name}{f'({bases})' if bases else ''}:\n{indent(body, '    ')}"


def _is_generated(member: Any) -> bool:
    """As a dataclass's methods are."""
    return isinstance(member, FunctionType) and (
        member.__code__.co_filename[0] == "<" or is_library(member.__code__.co_filename)
    )


def _text(*paragraphs: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "source": "\n\n".join(filter(None, paragraphs))}


def _code(source: str) -> dict[str, Any]:
    return {"cell_type": "code", "source": source, "outputs": [], "execution_count": None}
