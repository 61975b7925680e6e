"""Telling an unwritten answer from a written one, and putting the reference in its place."""

import dis
import inspect
from types import CodeType, FunctionType
from typing import Any

from tictac.checker.cases import Function
from tictac.checker.exercise import Exercise
from tictac.runtime.reachable import MISSING, Reach, code_within


def is_stub(function: Any) -> bool:
    """Whether a function does nothing at all: its body is a docstring, `...`, `pass` or NotImplementedError.

    A class is a stub if it holds nothing but such functions.
    """
    if isinstance(function, type):
        return all(is_stub(value) for name, value in vars(function).items() if callable(value) or name[:2] != "__")
    function = getattr(function, "fget", None) or getattr(function, "__func__", function)  # of a decorated method
    if type(function) is not FunctionType:
        return False
    filler = ("RESUME", "NOP", "RETURN_VALUE", "RAISE_VARARGS", "PUSH_NULL", "PRECALL", "CALL")
    steps = [step for step in dis.get_instructions(function) if step.opname not in filler]
    values = [step.argval if step.arg is not None else step.opname for step in steps]  # `assert False` is no stub.
    return values in ([None], [Ellipsis]) or (values[:1] == ["NotImplementedError"] and len(values) <= 2)


def is_unwritten(function: Any, exercise: Exercise) -> bool:
    """Whether it is a stub, or the code that the exercise starts from."""
    if not exercise.starting_point or type(function) is not FunctionType:
        return is_stub(function)
    constants = compile(exercise.starting_point, "", "exec").co_consts
    given = [each for each in constants if type(each) is CodeType][-1]  # Annotations may come before it.
    return is_stub(function) or _behaviour(function.__code__) == _behaviour(given)


def _behaviour(code: CodeType) -> list[object]:
    return [
        (each.co_code, each.co_names, [value for value in each.co_consts if type(value) is not CodeType])
        for each in code_within(code)
    ]


def unwritten_methods(kind: type) -> list[str]:
    """The names of a class's own methods that are stubs."""
    return [name for name, value in vars(kind).items() if type(value) is FunctionType and is_stub(value)]


def parameters_of(exercise: Exercise) -> list[str]:
    """Those that the task asks for. A reference may take an `in_a_row` as well, if it likes."""
    parameters = inspect.signature(exercise.reference).parameters.values()
    optional = (each for each in parameters if each.name == "in_a_row" or each.kind is each.KEYWORD_ONLY)
    left_out = {each.name for each in optional if each.default is not each.empty}
    return [each.name for each in parameters if each.name not in left_out]


def takes_the_arguments(function: Any, exercise: Exercise) -> bool:
    try:
        inspect.signature(function).bind(*parameters_of(exercise))
    except (TypeError, ValueError):
        return False
    return True


def can_stand_in(helper: Exercise, own: Any, exercise: Exercise, caller: Any) -> bool:
    """False if the learner's `own` has a job that the reference does not do, so that a swap would make a new fault."""
    if isinstance(own, type):  # In a later lesson, a class of their own may just happen to have the name.
        return helper.lesson == exercise.lesson or takes_the_arguments(own, helper)
    read = (
        (name for code in code_within(caller.__code__) for name in code.co_names)
        if type(caller) is FunctionType
        else ()
    )
    return Reach(own).assigned.isdisjoint(read)  # It leaves its result in a global.


def stand_in(exercise: Exercise, own: Any) -> Function:
    """The reference, for calls in the form that the exercise describes; the learner's own for any other."""
    if isinstance(exercise.reference, type) and isinstance(own, type):
        methods = {name: value for name, value in vars(own).items() if type(value) is FunctionType}
        extras = {name: method for name, method in methods.items() if not hasattr(exercise.reference, name)}
        return type(exercise.name, (exercise.reference,), extras) if extras else exercise.reference
    if own is MISSING or is_stub(own) or isinstance(exercise.reference, type):
        return exercise.reference  # type: ignore[no-any-return]
    parameters = parameters_of(exercise)

    def call(*args: Any, **options: Any) -> Any:
        if len(args) + len(options) != len(parameters):
            return own(*args, **options)
        return exercise.reference(*(inspect.signature(own).bind(*args, **options).args if options else args))

    return call


class UnknownCaseError(ValueError):
    """A ready-made answer that is only a table was asked something else, so it cannot stand in."""
