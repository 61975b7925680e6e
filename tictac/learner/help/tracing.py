"""A record of one run of a learner's code: each line with its variables, and each call with its value."""

import linecache
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from tictac.authoring.pretend import WatchedBoard
from tictac.game.board import Board
from tictac.runtime.failure import Stop, shown
from tictac.runtime.hooks import tracing
from tictac.runtime.reachable import code_within, has_own_state

MOST_STEPS = 400
MOST_CALLS = 120
DEEPEST = 12
MOST_VARIABLES = 24
BOARD_LENGTHS = (9, 16, 25)


@dataclass(frozen=True)
class Value:
    text: str
    board: tuple[str, ...] | None = None
    read: tuple[int, ...] = field(default=(), compare=False)  # the squares that the last line looked at


@dataclass(eq=False)
class Call:
    name: str
    given: dict[str, Value]
    listing: tuple[int, tuple[str, ...]]  # its first line's number, and its lines
    depth: int
    calls: list["Call"] = field(default_factory=list)
    result: str | None = None
    is_cut: bool = False  # whether it made more calls than were kept


@dataclass
class Step:
    """The moment before a line runs; or, with `happened`, the moment at which that line ends the call."""

    call: Call
    line: int
    values: dict[str, Value]
    changed: set[str]
    happened: str = ""


class Trace:
    def __init__(self, functions: Collection[FunctionType]) -> None:
        self.steps: list[Step] = []
        self.top = Call("", {}, (0, ()), 0)
        self.is_cut = self.lacks_calls = False
        self._functions = functions
        self._codes: set[int] = set()
        self._stack = [self.top]
        self._calls = 0
        self._boards: list[WatchedBoard] = []
        self._read: dict[int, int] = {}  # how much of each one's reading earlier steps have shown

    def tree(self) -> list[Call]:
        """The calls of the functions that lead back to themselves, without those of their small helpers."""

        def recurring(call: Call, above: frozenset[str]) -> set[str]:
            return {call.name}.intersection(above).union(*(recurring(each, above | {call.name}) for each in call.calls))

        def kept(calls: list[Call]) -> list[Call]:
            below = ((call, kept(call.calls)) for call in calls)
            return [
                each
                for call, inner in below
                for each in ([replace(call, calls=inner)] if call.name in names else inner)
            ]

        names = recurring(self.top, frozenset())
        return kept(self.top.calls)

    def watching(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """The function, except that a board that it is given notes which squares are read."""

        def call(*args: Any, **options: Any) -> Any:
            given = [WatchedBoard(arg) if type(arg) is list and _as_board(arg) else arg for arg in args]
            self._boards += [each for each in given if isinstance(each, WatchedBoard)]
            try:
                return function(*given, **options)
            finally:
                for arg, copy in zip(args, given, strict=True):
                    if copy is not arg:
                        arg[:] = list.copy(copy)

        return function if isinstance(function, type) else call

    def record(self, action: Callable[[], Any]) -> Any:
        """Call this under the guard, which has by then given each function the code that it will run."""
        codes = (code for function in self._functions for code in code_within(function.__code__))
        self._codes = {id(code) for code in codes if not code.co_name.startswith("<")}  # No comprehensions.
        with tracing(self._on_call):
            return action()

    def _on_call(self, frame: FrameType, _event: str, _arg: object) -> Any:
        if id(frame.f_code) not in self._codes:
            return None
        caller = self._stack[-1]
        if self.is_cut and self._calls >= MOST_CALLS:
            caller.is_cut = True
            return None
        call = Call(frame.f_code.co_qualname.split("<locals>.")[-1], {}, _listing(frame.f_code), caller.depth + 1)
        call.given = self._values(frame)
        self._calls += 1
        if self._calls <= MOST_CALLS and call.depth <= DEEPEST:
            caller.calls.append(call)
        else:
            caller.is_cut = self.lacks_calls = True
        self._stack.append(call)
        return self._follower(call)

    def _follower(self, call: Call) -> Callable[[FrameType, str, Any], Any]:
        last, error = call.given, ""

        def follow(frame: FrameType, event: str, arg: Any) -> Any:
            nonlocal last, error
            happened = ""
            if event == "exception":
                error = "It was stopped" if arg[0] is Stop else f"It raises {arg[0].__name__}"
                return follow
            if event == "line" and frame.f_lineno == call.listing[0] and call.listing[1][1:]:
                return follow  # That is the guard's own counter, on the `def` line.
            if event == "return":
                call.result = None if error else _value(arg).text
                happened = error or f"It returns `{call.result}`"
                del self._stack[self._stack.index(call) if call in self._stack else len(self._stack) :]
            error = ""
            self.is_cut |= len(self.steps) >= MOST_STEPS
            if self.is_cut:
                frame.f_trace_lines = False
                return follow
            values = self._values(frame)
            changed = {name for name, value in values.items() if last.get(name) != value}
            previous = self.steps[-1] if self.steps else None
            # Some versions of Python come back to a line for each item of a comprehension.
            is_again = previous and previous.call is call and previous.line == frame.f_lineno and not happened
            if not is_again or changed:
                self.steps.append(Step(call, frame.f_lineno, values, changed, happened))
                for board in self._boards:
                    self._read[id(board)] = len(board.looked_at)
            last = values
            return follow

        return follow

    def _values(self, frame: FrameType) -> dict[str, Value]:
        values: dict[str, Value] = {}
        own = [*frame.f_code.co_varnames, *frame.f_code.co_cellvars, *frame.f_code.co_freevars]
        for name, value in ((name, frame.f_locals[name]) for name in own if name in frame.f_locals):
            if has_own_state(value) and hasattr(value, "__dict__") and not isinstance(value, type):
                values |= {f"{name}.{part}": _value(inside) for part, inside in vars(value).items()}
            elif not isinstance(value, ModuleType):
                read = value.looked_at[self._read.get(id(value), 0) :] if isinstance(value, WatchedBoard) else ()
                values[name] = _value(value, read)
        return dict(list(values.items())[:MOST_VARIABLES])


def _value(value: Any, read: Collection[int] = ()) -> Value:
    if board := _as_board(value):
        return Value(shown(board), tuple(board), tuple(read))
    if callable(value) and hasattr(value, "__name__"):
        return Value(f"the {'class' if isinstance(value, type) else 'function'} {value.__name__}")
    return Value(f"a {type(value).__name__}" if has_own_state(value) else shown(value))


def _as_board(value: Any) -> Board | None:
    """A copy that is made without reading it, so that no square is noted."""
    items = list.copy(value) if isinstance(value, list) else list(value) if type(value) is tuple else []
    is_one = len(items) in BOARD_LENGTHS and all(type(item) is str and item in (" ", "X", "O") for item in items)
    return items if is_one else None


def _listing(code: CodeType) -> tuple[int, tuple[str, ...]]:
    last = max(line or 0 for inner in code_within(code) for _, _, line in inner.co_lines())
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 : last]
    return code.co_firstlineno, tuple(line.rstrip() for line in lines)
