"""Records the calls that a function gets.

A `Recorder` wraps one. A search calls itself past any such thing, so it is watched with a tracer, which
measures its work in a way that no machine's speed can change. Only recursive functions count.
So a search may do its recursing in a helper, or in two that call each other, and the small helpers that it calls
for each board cost it nothing.
"""

from collections.abc import Callable, Sequence
from inspect import CO_GENERATOR
from types import FrameType
from typing import Any

from tictac.game.board import Board
from tictac.runtime.hooks import tracing
from tictac.runtime.steps import require_stack_room
from tictac.views.picture import is_board

Function = Callable[..., Any]
CALLS_INSPECTED = 50  # for each function. One that recurses shows it long before then.


class Recorder:
    """Calls a function, and keeps the arguments as they were given, and the results. With none, it answers None."""

    def __init__(self, function: Function = lambda *args: None) -> None:
        self._function = function
        self.calls: list[tuple[Any, ...]] = []
        self.results: list[Any] = []

    def __call__(self, *args: Any) -> Any:
        self.calls.append(tuple(list(arg) if type(arg) is list else arg for arg in args))
        self.results.append(result := self._function(*args))
        return result


def result_and_calls(search: Function, args: Sequence[Any]) -> tuple[Any, int]:
    """What a search returns, and how many calls its busiest recursive function gets: 1 if there is none."""
    result, calls = _watch(search, args)
    return result, max(calls.values(), default=1)


def boards_visited(search: Function, args: Sequence[Any]) -> list[Board]:
    """The board that each call of a recursive function is given, in order."""
    given: list[tuple[int, Board]] = []

    def note(frame: FrameType) -> None:
        values = map(frame.f_locals.get, frame.f_code.co_varnames[: frame.f_code.co_argcount])
        given.extend([(id(frame.f_code), list(value or ())) for value in values if is_board(value)][:1])

    _, calls = _watch(search, args, note)
    return [board for code, board in given if code in calls]


def _watch(
    search: Function, args: Sequence[Any], on_call: Callable[[FrameType], None] | None = None
) -> tuple[Any, dict[int, int]]:
    """The result, and the number of calls of each recursive function, by the id of its code."""
    calls: dict[int, int] = {}
    recursive: set[int] = set()

    def watcher(frame: FrameType, _event: str, _arg: object) -> None:
        code = id(frame.f_code)
        count = calls[code] = calls.get(code, 0) + 1
        if count <= CALLS_INSPECTED and _is_inside_itself(frame):
            recursive.add(code)
        if on_call is not None:
            on_call(frame)

    with tracing(watcher):  # A tracer that returns None hears only of calls, so it costs less than a profiler.
        result = search(*args)
    recursive.discard(id(require_stack_room.__code__))  # That is the guard's own.
    return result, {code: calls[code] for code in recursive}


def _is_inside_itself(frame: FrameType) -> bool:
    if frame.f_code.co_flags & CO_GENERATOR:  # It is "called" again for each item that it gives.
        return False
    caller = frame.f_back
    while caller is not None and caller.f_code is not _watch.__code__:
        if caller.f_code is frame.f_code:
            return True
        caller = caller.f_back
    return False
