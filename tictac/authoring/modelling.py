"""Runs a model answer on every case. What it does decides which aspects of an answer are judged."""

import dis
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from tictac.checker.cases import NO_DETAILS, BoardCall, Call, Details, Function, Returns
from tictac.checker.comparing import behaviour as aspect
from tictac.checker.comparing.behaviour import CONTAINERS, Behaviour, has_aliases, observe
from tictac.game.board import Board
from tictac.runtime.reachable import is_library
from tictac.runtime.steps import step_counter

COSTLY_STEPS = 1_000
ROUNDING = 1e-14
NOT_MEANT = (
    "If the model should raise that, name the exception in its docstring. "
    "If it expects other values, give cases=, or convert our board with on=domains.POSITIONS.map(...)."
)


class Input(NamedTuple):
    args: tuple[Any, ...]
    board: Board | None = None  # the position that the arguments stand for
    replies: Sequence[str] | None = None


def modelled_calls(
    model: Function,
    inputs: Iterable[Input],
    returns: Returns,
    kind: type[Call],
    any_of: Callable[..., Iterable[Any]] | None,
    ignored: Collection[str],
) -> list[Call]:
    """`kind` is used if the calls are plain enough for it."""
    action = partial(returns.via, model) if returns.via else model
    runs: list[tuple[Input, Behaviour, bool]] = []
    for given in inputs:
        start = step_counter.used
        seen = observe(action, given.args, given.replies, captures=True, catches=True)
        is_costly = step_counter.used - start > COSTLY_STEPS
        if seen.error is not None and not _is_meant(seen.error, model):
            seen.error.add_note(f"in the call {Call(returns, None, *given.args).code(model.__name__)}. {NOT_MEANT}")
            raise seen.error
        if any_of and not seen.raised:
            seen.value = choices(any_of(*map(aspect.copied, given.args)))
        if not (seen.raised and aspect.EXCEPTIONS in ignored):
            runs.append((given, seen, is_costly))
    judged = _aspects([seen for _, seen, _ in runs], any(given.replies is not None for given, _, _ in runs))
    judged -= {*ignored, *[aspect.ALIASES, aspect.LAZINESS, aspect.COPYING] * (aspect.RESULT in ignored)}
    returns = replace(returns, judged=frozenset(judged))
    largest = max((abs(seen.value) for _, seen, _ in runs if type(seen.value) is float), default=0)
    details = [_details(*run, judged, ignored) for run in runs]
    is_plain = not returns.via and all(each.model == NO_DETAILS.model for each in details)
    if kind is BoardCall and not (is_plain and aspect.ARGUMENTS in judged and aspect.COPYING not in judged):
        kind = Call
    calls = []
    for (given, seen, _), its_details in zip(runs, details, strict=True):
        value = _without_rounding_error(seen.value, given.args, largest) if aspect.RESULT in judged else None
        call = kind(returns, value, *given.args)
        call.board, call.details = given.board or call.board, its_details
        calls.append(call)
    return calls


def choices(options: Iterable[Any]) -> Collection[Any]:
    options = list(options)
    return frozenset(options) if CONTAINERS.isdisjoint(map(type, options)) else tuple(sorted(options, key=repr))


def _is_meant(error: Exception, model: Function) -> bool:
    """A crash must not become the right answer. So it has to come from a `raise`, or be named in the task."""
    trace: Any = error.__traceback__
    while trace.tb_next is not None:
        trace = trace.tb_next
    code = trace.tb_frame.f_code
    is_raise = dis.opname[code.co_code[trace.tb_lasti]] == "RAISE_VARARGS" and not is_library(code.co_filename)
    return is_raise or type(error).__name__ in (model.__doc__ or "")


def _aspects(behaviours: list[Behaviour], has_replies: bool) -> set[str]:
    returned = [each for each in behaviours if not each.raised]
    values = [each.value for each in returned]
    prints = any(each.printed.strip() for each in behaviours)
    has_effects = prints or has_replies or len(returned) < len(behaviours) or any(each.arguments for each in returned)
    # Elsewhere, handing back the argument itself is common and harmless, as a merge sort does with a short list.
    is_copying = bool(returned) and all(
        type(each.value) in (list, dict, set) and each.value in each.given and not has_aliases([each.value, each.given])
        for each in returned
    )
    holds = {
        aspect.COPYING: is_copying,
        aspect.RESULT: not has_effects or any(value is not None for value in values),
        aspect.PRINTING: prints,
        aspect.INPUT: has_replies,
        aspect.ARGUMENTS: not any(each.arguments and each.value is not None for each in returned),
        aspect.ALIASES: is_copying or (any(map(_is_nested, values)) and not any(map(has_aliases, values))),
        aspect.LAZINESS: not any(each.is_lazy for each in returned),
    }
    return {name for name, is_judged in holds.items() if is_judged}


def _is_nested(value: Any) -> bool:
    items = (value.values() if type(value) is dict else value) if type(value) in CONTAINERS else ()
    return any(type(item) in (list, dict, set) for item in items)


def _details(given: Input, seen: Behaviour, is_costly: bool, judged: set[str], ignored: Collection[str]) -> Details:
    model = Behaviour(raised=tuple(seen.raised[:1]), asked=seen.asked)
    if aspect.PRINTING in judged:
        model.printed, model.unprompted = seen.printed, seen.unprompted
    if seen.value is None and not seen.raised and aspect.ARGUMENTS not in ignored:
        model.arguments = seen.arguments
    details = Details(model, given.replies, is_costly)
    return NO_DETAILS if details == NO_DETAILS else details


def _without_rounding_error(value: Any, args: Sequence[Any], largest: float) -> Any:
    """The mean of 0.1, 0.2 and -0.3 is 0. Each way of working it out leaves a different tiny number."""
    if type(value) is not float or not abs(value) < ROUNDING * largest:
        return value
    numbers = (item for arg in args for item in (arg if type(arg) in (list, tuple) else [arg]) if type(item) is float)
    return 0.0 if abs(value) < ROUNDING * max(map(abs, numbers), default=0) else value
