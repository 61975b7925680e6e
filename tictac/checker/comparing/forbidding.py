"""`forbid=`: finds a name that an answer may not use. It reads the bytecode, which has no comments in it."""

import dis
import linecache
from collections.abc import Iterator
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

from tictac.checker.exercise import Exercise
from tictac.checker.explaining import wording
from tictac.checker.result import Result
from tictac.runtime.reachable import MISSING, Reach, code_within, is_learners_class

FORBIDDEN_NAME = "forbidden-name"


def forbidden_use(exercise: Exercise, reach: Reach) -> Result | None:
    for name, code, line in _uses(reach):
        if name in exercise.forbidden:
            text = linecache.getline(code.co_filename, line).strip()
            blocks = [(f"In {code.co_qualname.partition('.<')[0]}, line {line}:", text)] if text else []
            return Result(
                exercise.name, "failed", FORBIDDEN_NAME, lines=[wording.FORBIDDEN.format(name)], blocks=blocks
            )
    return None


def _uses(reach: Reach) -> Iterator[tuple[str, CodeType, int]]:
    """The names of Python's and its libraries' things. A learner's own variable or method may have the same name."""
    steps = [
        (function, code, step)
        for function in reach.functions
        for code in code_within(function.__code__)
        for step in dis.get_instructions(code)
    ]
    own_attributes = {step.argval for _, _, step in steps if step.opname == "STORE_ATTR"}
    own_attributes |= {each.__name__ for each in reach.functions if "." in each.__qualname__.rpartition(">.")[2]}
    for function, code, step in steps:
        name, line = step.argval, (step.positions and step.positions.lineno) or code.co_firstlineno
        names: list[str] = []
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME") and name not in reach.assigned:
            value = function.__globals__.get(name, MISSING)
            names = [name] if value is MISSING else _library_names(value, reach)
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD") and name not in own_attributes:
            names = [name]
        elif step.opname in ("IMPORT_NAME", "IMPORT_FROM"):
            names = name.split(".")
        yield from ((each, code, line) for each in names)
    for function in reach.functions:
        for value in function.__defaults__ or ():
            code = function.__code__
            yield from ((each, code, code.co_firstlineno) for each in _library_names(value, reach))


def _library_names(value: Any, reach: Reach) -> list[str]:
    """Its real name and its module's, as after `from heapq import heappop as take`."""
    if isinstance(value, ModuleType):
        return value.__name__.split(".")
    is_own = value in reach.functions if type(value) is FunctionType else False
    if is_own or (isinstance(value, type) and is_learners_class(value)):
        return []
    if isinstance(value, (type, FunctionType, BuiltinFunctionType, type(list.sort))):
        return [value.__name__, str(getattr(value, "__module__", "")).lstrip("_").partition(".")[0]]
    return []
