"""The learner's code as it is written, for making sure of a cause before it is named.

Notebooks, scripts and the grader keep their source. Where there is none, nothing is found, and so nothing is claimed.
"""

import ast
import linecache
import re
import warnings
from collections.abc import Sequence
from functools import lru_cache
from types import CodeType

Definition = ast.FunctionDef | ast.Lambda
IN_PLACE_METHODS = ("append", "extend", "insert", "remove", "reverse", "sort")  # A list's. They return None.


def definition_of(code: CodeType) -> Definition | None:
    """The `def` or `lambda` that this code was made from."""
    for node in _nodes(code):
        if isinstance(node, ast.FunctionDef):
            first_line = min(each.lineno for each in [node, *node.decorator_list])  # type: ignore[attr-defined]
            if (node.name, first_line) == (code.co_name, code.co_firstlineno):
                return node
        elif isinstance(node, ast.Lambda) and (code.co_name, code.co_firstlineno) == ("<lambda>", node.lineno):
            return node
    return None


def nodes_on_line(code: CodeType, line: int) -> list[ast.AST]:
    """Whatever starts on this line of the code's file."""
    return [node for node in _nodes(code) if getattr(node, "lineno", None) == line]


def enclosing_nodes(code: CodeType, line: int) -> list[ast.AST]:
    """Everything in the outermost function that has this line in it."""
    functions = (node for node in _nodes(code) if isinstance(node, ast.FunctionDef))
    outermost = next((node for node in functions if node.lineno <= line <= (node.end_lineno or 0)), None)
    return list(ast.walk(outermost)) if outermost else []


def enclosing_while_loop(code: CodeType, line: int) -> ast.While | None:
    """The outermost `while` loop of this code that has this line in it."""
    loops = (node for node in _nodes(code) if isinstance(node, ast.While) and node.lineno >= code.co_firstlineno)
    return next((loop for loop in loops if loop.lineno <= line <= (loop.end_lineno or 0)), None)


def enclosing_attributes(code: CodeType, line: int) -> set[str]:
    """The methods of the class that has this line in it, and the attributes that they set on `self`."""
    classes = (node for node in _nodes(code) if isinstance(node, ast.ClassDef))
    kind = next((node for node in classes if node.lineno <= line <= (node.end_lineno or 0)), None)
    if kind is None:
        return set()
    stored = [node for node in ast.walk(kind) if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)]
    methods = {node.name for node in kind.body if isinstance(node, ast.FunctionDef)}
    return methods | {node.attr for node in stored if ast.unparse(node.value) == "self"}


def can_end_without_a_value(body: Sequence[ast.stmt]) -> bool:
    """Whether some way through these statements runs off their end, or ends on a bare `return`."""
    match body[-1] if body else None:
        case ast.Return(value=value):
            return value is None
        case ast.Raise():
            return False
        case ast.If(body=one, orelse=other):
            return can_end_without_a_value(one) or can_end_without_a_value(other)
        case ast.Try(body=tried, orelse=then, handlers=handlers):
            return any(map(can_end_without_a_value, [then or tried, *(handler.body for handler in handlers)]))
        case ast.While(test=ast.Constant(value=True)) as loop:
            return any(isinstance(node, ast.Break) for node in ast.walk(loop))
    return True


def _nodes(code: CodeType) -> list[ast.AST]:
    return _parsed("".join(linecache.getlines(code.co_filename)))


@lru_cache(maxsize=32)
def _parsed(text: str) -> list[ast.AST]:
    """The outermost come first."""
    for attempt in (text, re.sub(r"(?m)^(\s*)[%!]", r"\1pass #", text)):  # The grader keeps a cell's magics.
        try:
            with warnings.catch_warnings(action="ignore"):  # The learner has had them once already.
                return list(ast.walk(ast.parse(attempt)))
        except (SyntaxError, ValueError, RecursionError):
            continue
    return []
