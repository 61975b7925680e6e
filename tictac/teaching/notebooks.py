"""What a learner opens: a lesson with its answers taken out, or a plain one made from docstrings."""

import ast
import copy
import hashlib
import inspect
import re
from collections.abc import Mapping, Sequence
from typing import Any

from tictac.checking.cases import Call, written
from tictac.checking.exercise import Exercise
from tictac.checking.running.stand_ins import parameters_of
from tictac.course.files import answered_exercise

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
    '`...`, and run its cell. A board is a flat list of `"X"`, `"O"` and `" "`, and square 1 is `board[0]`.'
)
PRIVATE = "This one is checked after you hand it in, so try it on examples of your own."
LONGEST_EXAMPLE = 70


def stub(source: str, exercises: Mapping[str, Exercise]) -> str:
    """An answer's cell with only the `def` lines and docstrings left, and the check. A whole program has no outline."""
    name = answered_exercise(source)
    if name is None or name not in exercises:
        return source
    if exercises[name].verdict_on:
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


def plain_lesson(title: str, introduction: str, tasks: Sequence[tuple[Exercise, str]]) -> Notebook:
    """Each exercise comes with its docstring."""
    cells = [_text(f"# {title}", introduction, HOW_TO), _code(FIRST_CELL)]
    for exercise, docstring in tasks:
        name, words = exercise.name, inspect.cleandoc(docstring)
        call = f"{name}({', '.join(parameters_of(exercise))})"
        cells.append(_text(f"## Task: `{name}`", f"Write `{call}`.", words, _examples(exercise)))
        summary = re.sub(r'\\|"(?="|$)', r"\\\g<0>", " ".join(words.partition("\n\n")[0].split()))
        cells.append(_code(f'def {call}:\n    """{summary}"""\n    ...\n\n\ncheck({name})'))
    return tidy({"cells": cells})


def _examples(exercise: Exercise) -> str:
    if exercise.private:
        return PRIVATE
    cases = exercise.cases
    rows: dict[str, str] = {}
    for case in (cases[len(cases) * step // 12] for step in (1, 5, 9, 3, 7, 11, 0)):
        assert isinstance(case, Call)
        options = sorted(case.expected, key=repr) if isinstance(case.expected, frozenset) else [case.expected]
        call, result = case.code(exercise.name), " or ".join(f"`{written(each)}`" for each in options)
        if len(result) <= LONGEST_EXAMPLE and "|" not in call + result:
            rows.setdefault(result, f"| `{call}` | {result} |")
    return "\n".join(["| Call | Result |", "|---|---|", *rows.values()][:5]) if rows else ""


def _text(*paragraphs: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "source": "\n\n".join(filter(None, paragraphs))}


def _code(source: str) -> dict[str, Any]:
    return {"cell_type": "code", "source": source, "outputs": [], "execution_count": None}
