"""A name that has no value: whether it is misspelled, never given one, or hidden."""

import ast
import sys
from collections.abc import Iterable
from difflib import get_close_matches
from types import FrameType

from tictac.checker.explaining.source import enclosing_attributes, enclosing_nodes, nodes_on_line

IMPORTED_FROM = ("random", "math", "copy", "itertools", "functools", "collections", "dataclasses", "ipywidgets")
MODULES = (*IMPORTED_FROM, "pytest")
BUILT_INS = """
    True False None abs all any bool dict divmod enumerate float input int isinstance len list map max min next print
    range reversed round set sorted str sum super tuple zip
"""


def explain_unknown(name: str, frame: FrameType, line: int) -> str:
    """For a NameError."""
    unknown = f"Python does not know the name `{name}`."
    made, read = _enclosing_names(frame, line)
    if name in ("X", "O"):
        return f'Without quotes, {name} is the name of a variable. The mark is written "{name}".'
    if name in frame.f_code.co_freevars:  # A comprehension or a callback has reached for it too soon.
        return explain_unset(name, frame, line)
    if name in MODULES and _has_a_dot_after_it(name, frame, line):
        return f"Python does not know `{name}` yet. Run a cell with `import {name}` in it."
    if module := _module_that_has(name, frame, line):
        return f"{unknown} If you mean the one in `{module}`, run a cell with `from {module} import {name}` in it."
    if "self" in made and name in enclosing_attributes(frame.f_code, line):
        return f"`{name}` belongs to the object, so here it is `self.{name}`."
    if _belongs_to_a_comprehension(name, frame, line):
        return f"{unknown} A `for` inside brackets makes one, but that can be used only inside those same brackets."
    if unused := _spelled_like(name, set(made) - set(read)):
        return f"{unknown} There is a variable `{unused}`, and the two spellings must match."
    if name in ("size", "mark", "board", "square"):
        way = " You can get it with `size = board_size(board)`." if name == "size" and "board" in made else ""
        return f"This function is not given `{name}`, and no line of it has made a variable of that name.{way}"
    # A value that some other cell left behind is unlikely to be what was meant.
    outer = [
        word for word, value in frame.f_globals.items() if callable(value) or word.isupper() or word in sys.modules
    ]
    known = {*made, *frame.f_code.co_varnames, *outer, *BUILT_INS.split()}
    if alike := _spelled_like(name, known):
        if isinstance(frame.f_globals.get(alike), type):  # A variable is often named after the class of its value.
            return f"{unknown} Either you meant the class `{alike}`, or no line has given `{name}` a value yet."
        if read.count(name) > 1:  # The same mistake is seldom typed twice.
            return f"{unknown} Either you meant `{alike}`, or no line has given `{name}` a value yet."
        return f"{unknown} Did you mean `{alike}`?"
    return (
        f"{unknown} Either it is misspelled, or no line has given it a value yet. "
        "If another cell makes it, run that cell first."
    )


def explain_unset(name: str, frame: FrameType, line: int) -> str:
    """For an UnboundLocalError."""
    if callable(frame.f_globals.get(name, frame.f_builtins.get(name))) and _is_called(name, frame, line):
        return f"`{name}` is a function, and your variable of the same name hides it. Rename the variable."
    unset = f"`{name}` is used before this function has given it a value."
    made, read = _enclosing_names(frame, line)
    if unused := _spelled_like(name, set(made) - set(read)):
        return f"{unset} There is a variable `{unused}`, and the two spellings must match."
    if name in frame.f_globals and not callable(frame.f_globals[name]):
        return f"{unset} A function that sets a name has its own variable, and does not see the `{name}` outside it."
    changes = [each for each in enclosing_nodes(frame.f_code, line) if isinstance(each, ast.AugAssign)]
    if made and made.count(name) == [ast.unparse(change.target) for change in changes].count(name):
        return f"{unset} Either it is misspelled, or the line that gives it a first value is missing."
    setters = sorted({each.lineno for each in _stores(name, enclosing_nodes(frame.f_code, line))} - {line})
    return f"{unset} Line {setters[0]} sets it, but has not run by then." if setters else unset


def _stores(name: str, nodes: Iterable[ast.AST]) -> list[ast.Name]:
    return [node for node in nodes if isinstance(node, ast.Name) and node.id == name and type(node.ctx) is ast.Store]


def _belongs_to_a_comprehension(name: str, frame: FrameType, line: int) -> bool:
    loops = [node for node in enclosing_nodes(frame.f_code, line) if isinstance(node, ast.comprehension)]
    return any(_stores(name, ast.walk(loop.target)) for loop in loops)


def _has_a_dot_after_it(name: str, frame: FrameType, line: int) -> bool:
    nodes = nodes_on_line(frame.f_code, line)
    return not nodes or any(isinstance(node, ast.Attribute) and ast.unparse(node.value) == name for node in nodes)


def _is_called(name: str, frame: FrameType, line: int) -> bool:
    calls = (node for node in nodes_on_line(frame.f_code, line) if isinstance(node, ast.Call))
    return any(ast.unparse(call.func) == name for call in calls)


def _module_that_has(name: str, frame: FrameType, line: int) -> str | None:
    """Where a function or class that this line calls could be imported from."""
    if not _is_called(name, frame, line):
        return None
    return next((each for each in IMPORTED_FROM if callable(getattr(sys.modules.get(each), name, None))), None)


def _enclosing_names(frame: FrameType, line: int) -> tuple[list[str], list[str]]:
    """The names that the function around this line gives values to, and those that it reads."""
    made: list[str] = []
    read: list[str] = []
    for node in enclosing_nodes(frame.f_code, line):
        if isinstance(node, ast.Name):
            (read if isinstance(node.ctx, ast.Load) else made).append(node.id)
        elif isinstance(node, ast.arg):
            made.append(node.arg)
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef)) and node.col_offset:
            made.append(node.name)
    return made, read


def _spelled_like(name: str, names: Iterable[str]) -> str | None:
    # A list and one of its items often differ by an s, and then both names are meant.
    others = set(names) - {name, f"{name}s", name.removesuffix("s")}
    words = sorted(word for word in others if word[0].lower() == name[0].lower())
    alike = [word for word in words if word.lower() == name.lower()] or get_close_matches(name, words, 1, 0.8)
    return alike[0] if alike else None
