"""The statements that make a learner's answer: its own, its helpers', and those of the tables beside them."""

import ast
import linecache
from collections.abc import Collection
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from tictac.checker.loading.statements import Statement, parse
from tictac.runtime.reachable import Reach


@dataclass
class OwnCode:
    statements: list[Statement]  # helpers first, as far as the cells say
    filenames: dict[Statement, str]
    variables: dict[str, Any]  # the notebook's
    name: str = ""  # that the answer has there

    def including(self, last: Statement) -> "OwnCode":
        return OwnCode([*self.statements, last], self.filenames | {last: last.filename}, self.variables)


def own_functions(answer: Any, reach: Reach, checked_apart: Collection[str]) -> list[FunctionType]:
    """Those that it can call, without the answers to other exercises or what only they lead to."""
    name = getattr(answer, "__name__", "")
    skipped = {each for each in checked_apart if each != name}
    by_name: dict[str, list[FunctionType]] = {}
    for function in reach.functions:
        by_name.setdefault(function.__qualname__.split(".")[0], []).append(function)
    return [function for owner, functions in by_name.items() if owner not in skipped for function in functions]


def own_code(answer: Any, reach: Reach, checked_apart: Collection[str]) -> OwnCode | None:
    """None if the source is not to be had."""
    functions = own_functions(answer, reach, checked_apart)
    used = {variable.name for variable in reach.variables} - set(checked_apart)
    filenames: dict[Statement, str] = {}
    for filename in dict.fromkeys(function.__code__.co_filename for function in reversed(functions)):
        starts = {each.__code__.co_firstlineno for each in functions if each.__code__.co_filename == filename}
        for statement in parse(["".join(linecache.getlines(filename))], is_script=True).statements:
            is_a_table = isinstance(statement.node, ast.Assign) and statement.binds <= used and statement.binds
            if is_a_table or (statement.makes_functions and not starts.isdisjoint(statement.line_numbers)):
                filenames[statement] = filename
    bound = {name for statement in filenames for name in statement.binds}
    homes = ((name, each.__globals__) for each in functions for name in bound if each.__globals__.get(name) is answer)
    name, variables = next(homes, ("", {}))
    if not name and getattr(answer, "__name__", "") in bound:  # Its name has since been given to something else.
        name, variables = answer.__name__, functions[0].__globals__
    return OwnCode(list(filenames), filenames, variables, name) if name else None
