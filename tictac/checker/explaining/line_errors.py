"""The exceptions whose cause can be told only from the line that raised them."""

import ast
import inspect
import re
from types import FrameType
from typing import Any

from tictac.checker.explaining.source import IN_PLACE_METHODS, enclosing_nodes, nodes_on_line
from tictac.views.words import with_article

LOOPS = (ast.For, ast.comprehension)
ANNOTATED = (ast.AnnAssign, ast.FunctionDef)
NO_COMMA = "Two rows stand side by side with no comma between them, so Python cannot tell that they are two items."


def line_error(headline: str, frame: FrameType, line: int) -> str | None:
    """What an exception means, if this line of the learner's shows that. `headline` is "ErrorName: its text"."""

    def value_of(node: ast.AST) -> Any:
        return frame.f_locals.get(node.id, frame.f_globals.get(node.id)) if isinstance(node, ast.Name) else None

    def says(pattern: str) -> bool:
        return bool(re.search(pattern, headline))

    def is_item_of(items: ast.AST, place: ast.AST) -> bool:
        is_index = isinstance(place, (ast.Constant, ast.BinOp, ast.UnaryOp)) or type(value_of(place)) is int
        return is_index and type(value_of(items)) in (list, tuple, dict)

    nodes = nodes_on_line(frame.f_code, line)
    for node in nodes:
        match node:
            case ast.Subscript(value=ast.List(), slice=ast.Tuple()) if says("indices must be .* not tuple"):
                return NO_COMMA
            case ast.Call(func=ast.Tuple() | ast.List()) if says("'(tuple|list)' object is not callable"):
                return NO_COMMA
            case (
                ast.Subscript(value=ast.Subscript(value=board, slice=row), slice=column)
                | ast.Subscript(value=board, slice=ast.Tuple(elts=[row, column]))
            ) if says("string index out|'str' object does not support item|indices must be .* not tuple"):
                if _is_flat(value_of(board)) and not isinstance(row, ast.Slice):
                    return (
                        f"`{ast.unparse(board)}` is one flat list, and not a list of rows, so it takes just one index. "
                        f"Calculate that from `{ast.unparse(row)}` and `{ast.unparse(column)}`."
                    )
            case ast.Subscript(value=items, ctx=ast.Store()) if says("list assignment index") and value_of(items) == []:
                return (
                    f"`{ast.unparse(items)}` is an empty list, and setting an item does not make it longer. "
                    "A list grows with `.append`; it is a dictionary, `{}`, that takes new keys."
                )
            case ast.Subscript(value=ast.Name(id=name)) if _takes_annotations(name, frame):
                # Python takes these square brackets for an annotation, so the error comes later, and in other words.
                if not any(isinstance(each, ANNOTATED) for each in nodes):
                    return f"`{name}` has square brackets after it here. To call it, use round brackets."
            case ast.Call(func=ast.Attribute(value=owner, attr=method)) if says(rf"\.{method}\(\) missing"):
                if isinstance(kind := value_of(owner), type) and inspect.isfunction(getattr(kind, method, None)):
                    return f"`{ast.unparse(owner)}` is a class, and not an object of it. Round brackets make an object."
            case ast.Compare(ops=[ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], comparators=[ast.Constant(value=None)]):
                if says("not supported between .*NoneType"):
                    return "Nothing is more or less than None. To test for it, use `is None` or `is not None`."
            case ast.Call(func=ast.Name(id="min" | "max" as name), args=[only]) if says("object is not iterable"):
                if type(value_of(only)) in (int, float):
                    return f"`{name}` is given just one number. It needs two or more to choose from, or a list."
            case ast.Call(ast.Name("len"), [ast.Call(ast.Name("range"), [items])]) if says("cannot be interpreted as"):
                return f"`len` and `range` are in the wrong order. The indexes are `range(len({ast.unparse(items)}))`."
            case ast.BinOp(left=ast.Name(id=name)) if says("'str' and 'int'"):
                loops = [each for each in enclosing_nodes(frame.f_code, line) if isinstance(each, LOOPS)]
                if any(ast.unparse(loop.target) == name and _is_flat(value_of(loop.iter)) for loop in loops):
                    return f"`{name}` is a mark, from a loop over the board and not over its square numbers."
            case ast.Name(id=name) if says("NoneType") and value_of(node) is None:
                if changer := _set_by_changing_a_list(name, frame, line):
                    return (
                        f"`.{changer}` changes its list and gives back None, so `{name} = ...` has made `{name}` None."
                    )
            case ast.Call(func=called, args=[place]) if says("not callable") and is_item_of(called, place):
                continue  # It is the brackets that are wrong, even if the name does hide a function.
            case ast.Call(func=ast.Name(id=name) as called) if says("object is not callable"):
                hidden = frame.f_globals.get(name) if name in frame.f_locals else None
                if says(f"'{type(value_of(called)).__name__}'") and callable(hidden or frame.f_builtins.get(name)):
                    holds = with_article(type(value_of(called)).__name__)
                    if name in frame.f_code.co_varnames[: frame.f_code.co_argcount] and not _is_set(name, frame, line):
                        return (
                            f"This line calls `{name}`, but that is a parameter, and it was given {holds}. "
                            "Either pass a function there, or give the parameter another name."
                        )
                    return f"Your variable `{name}` holds {holds}, and hides the function of that name. Rename it."
    return None


def _set_by_changing_a_list(name: str, frame: FrameType, line: int) -> str | None:
    for node in enclosing_nodes(frame.f_code, line):
        match node:
            case ast.Assign([ast.Name(target)], ast.Call(ast.Attribute(attr=method))) if target == name:
                if method in IN_PLACE_METHODS:
                    return method
    return None


def _is_set(name: str, frame: FrameType, line: int) -> bool:
    names = (node for node in enclosing_nodes(frame.f_code, line) if isinstance(node, ast.Name))
    return any(node.id == name and isinstance(node.ctx, ast.Store) for node in names)


def _takes_annotations(name: str, frame: FrameType) -> bool:
    value = {**frame.f_builtins, **frame.f_globals, **frame.f_locals}.get(name)
    return any(value is kind for kind in (enumerate, list, tuple, set, dict))


def _is_flat(board: Any) -> bool:
    return type(board) is list and len(board) >= 9 and all(type(mark) is str and len(mark) == 1 for mark in board)
