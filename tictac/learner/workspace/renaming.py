"""Edits to a statement's source, for a script that gathers several notebooks' code. Comments and layout are kept."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping

from tictac.checker.loading.dependencies import KIT
from tictac.checker.loading.statements import COMPREHENSIONS, DEFINITIONS

SCOPES = (*DEFINITIONS, *COMPREHENSIONS, ast.Lambda)


def renamed(source: str, new_names: Mapping[str, str]) -> str:
    """With these globals renamed. A string, an attribute or a local variable of the same name is left alone."""
    tree = ast.parse(source)
    lines = source.encode().split(b"\n")  # The tree counts columns in bytes.
    edits: list[tuple[int, int, str]] = []  # the line, the column to look from, and the old name
    for node, names in list(_with_globals(tree, set(new_names))):
        if isinstance(node, ast.Name) and node.id in names:
            edits.append((node.lineno, node.col_offset, node.id))
            node.id = new_names[node.id]
        elif isinstance(node, DEFINITIONS) and node.name in names:
            edits.append((node.lineno, node.col_offset, node.name))
            node.name = new_names[node.name]
        elif isinstance(node, ast.Global):
            edits += [(node.lineno, node.col_offset, name) for name in node.names if name in names]
            node.names = [new_names.get(name, name) for name in node.names]
        elif isinstance(node, ast.alias) and (node.asname or node.name) in names:
            node.asname = new_names[node.asname or node.name]
    for number, column, old in sorted(edits, reverse=True):
        line = lines[number - 1]
        lines[number - 1] = line[:column] + re.sub(
            rf"\b{old}\b".encode(), new_names[old].encode(), line[column:], count=1
        )
    edited = b"\n".join(lines).decode()
    # An import, or a name inside a long f-string, cannot be edited in place.
    return edited if ast.dump(ast.parse(edited)) == ast.dump(tree) else ast.unparse(tree)


def without_imports(source: str, provided: Collection[str]) -> str:
    """Without the lines inside it that import from the kit only names that are `provided` anyway."""
    lines = source.split("\n")
    blocks = [block for node in ast.walk(ast.parse(source)) if isinstance(block := getattr(node, "body", None), list)]
    dropped = [
        node
        for block in blocks
        for node in block[:-1]
        if isinstance(node, ast.ImportFrom)
        and node.module == KIT
        and lines[node.lineno - 1].strip() == ast.unparse(node)
        if all(alias.name in provided and alias.asname is None for alias in node.names)
    ]
    numbers = {node.lineno for node in dropped}
    return "\n".join(line for number, line in enumerate(lines, start=1) if number not in numbers)


def _with_globals(node: ast.AST, names: set[str]) -> Iterator[tuple[ast.AST, set[str]]]:
    """Each node, with those of `names` that mean a global there."""
    yield node, names
    inner = names - _locals_of(node) if isinstance(node, SCOPES) and not isinstance(node, ast.ClassDef) else names
    for child in ast.iter_child_nodes(node):
        is_outside = isinstance(child, ast.arguments) or child in getattr(node, "decorator_list", ())
        if isinstance(node, ast.ClassDef) and isinstance(child, DEFINITIONS):  # A method's name is no global.
            yield from (pair for pair in _with_globals(child, names) if pair[0] is not child)
        else:
            yield from _with_globals(child, names if is_outside else inner)


def _locals_of(scope: ast.AST) -> set[str]:
    own: set[str] = set()
    declared: set[str] = set()
    waiting = list(ast.iter_child_nodes(scope))
    while waiting:
        match node := waiting.pop():
            case (
                ast.arg(arg=name)
                | ast.Name(id=name, ctx=ast.Store())
                | ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
            ):
                own.add(name)
            case ast.alias():
                own.add(node.asname or node.name)
            case ast.Global():
                declared.update(node.names)
        if not isinstance(node, SCOPES):
            waiting += ast.iter_child_nodes(node)
    return own - declared
