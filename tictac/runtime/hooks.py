"""Counts steps through Python's own hooks, in code that `bytecode.instrumented` has not been given.

That is all code on a Python whose bytecode we do not know, and on any Python the code that cannot be found or changed
beforehand: what `exec` makes, or a generator that has started. The steps are the same, but each one takes longer.
"""

import dis
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from tictac.runtime.failure import Stop
from tictac.runtime.reachable import is_library
from tictac.runtime.steps import require_stack_room, step_counter

TraceFunction = Callable[[FrameType, str, Any], Any]
TOOL_IDS = (3, 2, 5, 1, 0)  # of sys.monitoring, least used first. 4 is for learner/help/stopping.py.
TRACER_DEPTH = 8  # The calls that the tracer needs room for. Python drops a tracer that it has no room to call.


@dataclass(frozen=True)
class Hooks:
    """Counts the learner's code and that of `reference_files`. `tripwires` has other counters, by the id of a code."""

    reference_files: Collection[str]
    tripwires: Mapping[int, Iterator[None]]

    def counter_for(self, code: CodeType) -> Iterator[None] | None:
        """What a call of this code takes an item from. None if it is not counted here."""
        if id(code) in self.tripwires:
            return self.tripwires[id(code)]
        if is_library(code.co_filename) and code.co_filename not in self.reference_files:
            return None
        return None if step_counter.steps in code.co_consts else step_counter.steps

    @contextmanager
    def installed(self) -> Iterator[None]:
        with _monitoring(self) if hasattr(sys, "monitoring") else _trace_function(_Tracer(self)):
            yield


def tracing(function: TraceFunction) -> AbstractContextManager[None]:
    """Use this in place of `sys.settrace` under the guard, so that steps are still counted."""
    current = sys.gettrace()
    return _trace_function(_Tracer(current.hooks, function) if isinstance(current, _Tracer) else function)


@lru_cache(maxsize=256)
def _loops(code: CodeType) -> dict[int, Iterator[None]]:
    """For each offset that a jump can go back to, the counter for its kind of loop."""
    found, start = {}, None
    for each in dis.get_instructions(code):
        start = each.offset if start is None else start
        if each.opname != "EXTENDED_ARG":
            counter = step_counter.steps if each.opname == "FOR_ITER" else step_counter.hooked_while_rounds
            found[start] = found[each.offset] = counter
            start = None
    return found


@contextmanager
def _monitoring(hooks: Hooks) -> Iterator[None]:
    monitoring = vars(sys)["monitoring"]
    counters: dict[int, tuple[CodeType, Iterator[None] | None, dict[int, Iterator[None]]]] = {}
    stopped: list[CodeType] = []

    def look_up(code: CodeType) -> tuple[CodeType, Iterator[None] | None, dict[int, Iterator[None]]]:
        counter = hooks.counter_for(code)
        counters[id(code)] = code, counter, _loops(code) if counter else {}  # Holding the code keeps its id in use.
        return counters[id(code)]

    def on_start(code: CodeType, _offset: int) -> object:
        _, counter, _ = counters.get(id(code)) or look_up(code)
        return next(counter) if counter else monitoring.DISABLE

    def on_jump(code: CodeType, source: int, target: int) -> object:
        _, counter, loops = counters.get(id(code)) or look_up(code)
        if counter is None or target > source:
            return monitoring.DISABLE
        try:
            return next(loops.get(target, step_counter.hooked_while_rounds))
        except Stop:
            # It may be raised where the jump lands, inside a `try`. So it is raised again on the `except` line.
            monitoring.set_local_events(tool, code, monitoring.events.LINE)
            stopped.append(code)
            raise

    # Only a JUMP goes backward so far. From Python 3.14 each way of a branch can be disabled alone, so those are free.
    names = [name for name in ("JUMP", "BRANCH_LEFT", "BRANCH_RIGHT") if hasattr(monitoring.events, name)]
    callbacks = {monitoring.events.PY_START: on_start} | {getattr(monitoring.events, name): on_jump for name in names}
    tool = next(each for each in TOOL_IDS if monitoring.get_tool(each) is None)
    monitoring.use_tool_id(tool, "tictac")
    try:
        for event, callback in callbacks.items():
            monitoring.register_callback(tool, event, callback)
        monitoring.register_callback(tool, monitoring.events.LINE, lambda _code, _line: step_counter.spend(0))
        monitoring.restart_events()
        monitoring.set_events(tool, sum(callbacks))
        yield
    finally:
        for code in stopped:
            monitoring.set_local_events(tool, code, 0)
        monitoring.set_events(tool, 0)
        monitoring.free_tool_id(tool)


@contextmanager
def _trace_function(function: TraceFunction) -> Iterator[None]:
    before = sys.gettrace()
    sys.settrace(function)
    try:
        yield
    finally:
        sys.settrace(before)


@dataclass(slots=True)
class _Tracer:
    """For Python 3.11, which has no `sys.monitoring`. It passes each event on to `other`."""

    hooks: Hooks
    other: TraceFunction | None = None
    is_counted: bool = False
    offset: int = -1  # of the last event in its frame

    def __call__(self, frame: FrameType, event: str, arg: Any) -> "_Tracer | None":
        other = self.other(frame, event, arg) if self.other and event != "opcode" else self.other
        frame.f_trace_lines |= self.is_counted  # The other may have switched them off.
        try:
            if event == "call":
                require_stack_room(TRACER_DEPTH)
                counter = self.hooks.counter_for(frame.f_code)
                if counter is not None:
                    next(counter)
                    frame.f_trace_opcodes = _jumps_to_itself(frame.f_code)  # That gives no line event.
                return _Tracer(self.hooks, other, bool(counter), frame.f_lasti) if counter or other else None
            if self.is_counted and event == ("opcode" if frame.f_trace_opcodes else "line"):
                before, self.offset = self.offset, frame.f_lasti
                if self.offset <= before:
                    next(_loops(frame.f_code)[self.offset])
                elif step_counter.stopped is not None:  # That was raised where the jump lands, maybe inside a `try`.
                    step_counter.spend(0)
        except BaseException:
            frame.f_trace = _Reinstaller(frame)  # type: ignore[assignment]
            raise
        return self


class _Reinstaller:
    """Python drops a tracer that raises, so a bare `except:` would escape. This is dropped too, and puts it back."""

    def __init__(self, frame: FrameType) -> None:
        self._frame, self._local, self._global = frame, frame.f_trace, sys.gettrace()

    def __del__(self) -> None:
        sys.settrace(self._global)
        self._frame.f_trace = self._local


@lru_cache(maxsize=256)
def _jumps_to_itself(code: CodeType) -> bool:
    return any("JUMP" in each.opname and each.argval == each.offset for each in dis.get_instructions(code))
