"""Which of a file's statements could matter to its answers. The rest, such as a game that waits for typing, is not run.

When in doubt, a statement is needed. A table can be filled through an alias, a helper or a decorator, so whatever
so much as mentions an answer's data counts, and so does whatever calls a function that mentions it.
"""

import ast
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable

from tictac.checker.loading.statements import Program, Statement

SET_ANY_NAME = {"exec", "globals", "vars", "locals"}
KIT = "tictac"

Index = defaultdict[str, list[Statement]]


def needed_for(names: Iterable[str], program: Program, demonstrations: Collection[str]) -> list[Statement]:
    """In order. `demonstrations` are texts that are known to change only what they plainly set or fill in."""
    binders, readers, holders, setters = (Index(list) for _ in range(4))
    for statement in program.statements:
        _file_under(statement.binds, statement, binders)
        if statement.is_import:
            continue
        if statement.source in demonstrations:
            _file_under(_filled_in(statement), statement, holders)
        else:
            _file_under(statement.reads, statement, readers)
            _file_under(statement.reads & _not_just_called(statement), statement, holders)
            declared = (node.names for node in ast.walk(statement.node) if isinstance(node, ast.Global))
            _file_under({name for names in declared for name in names}, statement, setters)

    needed: set[Statement] = set()
    wanted: set[str] = set()
    involved: set[Statement] = set()
    to_want = list(names)
    stars = binders["*"]
    to_need = list(stars)
    to_involve = [statement for name in SET_ANY_NAME for statement in readers[name]]
    while to_want or to_need or to_involve:
        if to_want and (name := to_want.pop()) not in wanted:
            wanted.add(name)
            to_need += binders[name]
            to_involve += setters[name]
            # A library's name, as in `random.seed(1)`, holds nothing of the learner's.
            makers = [each for each in binders[name] + setters[name] or stars if not _imports_a_library(each)]
            to_involve += holders[name] if makers else []
            to_involve += readers[name] if setters[name] or not all(each.is_definition for each in makers) else []
        if to_need and (statement := to_need.pop()) not in needed:
            needed.add(statement)
            to_want += statement.reads | (set() if statement.is_definition else statement.binds - {"*"})
        if to_involve and (statement := to_involve.pop()) not in involved:
            involved.add(statement)
            if statement.is_definition:  # It does nothing until it is called,
                to_involve += [reader for name in statement.binds for reader in readers[name]]
            if not isinstance(statement.node, ast.FunctionDef) or statement.node.decorator_list:  # unless it is these.
                to_need.append(statement)
    return [statement for statement in program.statements if statement in needed]


def _file_under(names: Iterable[str], statement: Statement, index: Index) -> None:
    for name in names:
        index[name].append(statement)


def _imports_a_library(statement: Statement) -> bool:
    return statement.is_import and (statement.package == KIT or statement.package in sys.stdlib_module_names)


def _not_just_called(statement: Statement) -> set[str]:
    """The names that it uses as things, which it could change. Handing one to `check` changes nothing."""
    nodes = list(ast.walk(statement.node))
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    return {node.id for node in nodes if isinstance(node, ast.Name) and node not in called} - statement.checks


def _filled_in(statement: Statement) -> set[str]:
    """The names that it starts with in `table.append(...)` or `table[key] = ...`."""
    names = set()
    for node in statement.top_level:
        is_method_call = isinstance(node, ast.Expr) and isinstance(getattr(node.value, "func", None), ast.Attribute)
        is_store = isinstance(node, (ast.Subscript, ast.Attribute)) and not isinstance(node.ctx, ast.Load)
        if is_method_call or is_store:
            while isinstance(node, (ast.Expr, ast.Call, ast.Subscript, ast.Attribute)):
                node = node.func if isinstance(node, ast.Call) else node.value
            names |= {node.id} if isinstance(node, ast.Name) else set()
    return names
