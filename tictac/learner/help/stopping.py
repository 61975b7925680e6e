"""Stops a cell on the web site, where nothing outside Python can interrupt it. See web/js/site/stopping.js.

While Python is busy it is sent a signal several times a second. It then asks the page whether ■ has been pressed.
"""

import builtins
import signal
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

from tictac.checker.explaining.source import enclosing_while_loop
from tictac.runtime.reachable import is_library
from tictac.runtime.steps import step_counter

LOOP_SECONDS = 10  # in one `while` loop
CELL_SECONDS = 120  # in anything else, which is more likely to be slow than endless
QUICK_SECONDS = 0.5  # A cell is left alone for this long.
TIDYING_SECONDS = 1  # Code that catches the stop has this long to end by itself.
MONITOR = 4  # one of the places that sys.monitoring has for tools
TOO_LONG = "It had run for {} seconds, so it may never end. If it is only slow, run it again and press Keep going."


class StoppedError(Exception):
    """For a widget's callback, since ipywidgets lets a KeyboardInterrupt through to the kernel."""


@dataclass
class _Run:
    """Of one cell, or of the callbacks for one click."""

    id: str
    is_callback: bool = False
    began: float = field(default_factory=time.monotonic)
    loops: dict[tuple[FrameType, int], float] = field(default_factory=dict)  # Each is under way since then.
    may_go_on: bool = False
    stopped: float | None = None  # when
    reason: str = ""

    def error(self) -> BaseException:
        error = StoppedError() if self.is_callback else KeyboardInterrupt()
        if self.reason:
            error.add_note(self.reason)
        return error


class Stopper:
    def __init__(self, shell: Any, wish_for: Callable[[str], str]) -> None:
        """`wish_for` gives "stop", "go on" or nothing, for the id of a request to the kernel."""
        self._shell, self._wish_for = shell, wish_for
        self._run = _Run("")
        self._is_looking = False

    def switch_on(self, signal_number: int) -> None:
        signal.signal(signal_number, self._on_signal)
        time.sleep = _sleep  # type: ignore[assignment]
        self._shell.events.register("pre_run_cell", self._watch_input)  # The kernel sets `input` for each cell.

    def _current(self) -> _Run:
        header = getattr(self._shell.kernel, "_parent_header", {}).get("header", {})
        if header.get("msg_id", "") != self._run.id:
            self._run = _Run(header["msg_id"], header["msg_type"] == "comm_msg")
        return self._run

    def _on_signal(self, _number: int, frame: FrameType | None) -> None:
        if self._is_looking or frame is None:
            return
        self._is_looking, must_stop = True, False
        try:
            with suppress(RecursionError):  # The learner's code may have left no room.
                must_stop = self._must_stop(frame)
        finally:
            self._is_looking = False
        if must_stop and step_counter.running:  # A check has its own way to stop, and to put things back.
            signal.getsignal(signal.SIGINT)(signal.SIGINT, frame)  # type: ignore[operator, misc]
        elif must_stop:
            raise self._run.error()

    def _must_stop(self, frame: FrameType) -> bool:
        run, now = self._current(), time.monotonic()
        if now - run.began < QUICK_SECONDS or (step_counter.running and run.is_callback):
            return False
        stack = list(traceback.walk_stack(frame))
        own = [(each, line) for each, line in stack if not is_library(each.f_code.co_filename)]
        if not own or any(each.f_code.co_name == "showtraceback" for each, _ in stack):
            return False
        if run.stopped is not None:
            if now - run.stopped > TIDYING_SECONDS:
                self._stop_at_every_line([each.f_code for each, _ in own])
            return False
        wish = self._wish_for(run.id)
        run.may_go_on |= wish == "go on"
        is_a_search = len({each.f_code for each, _ in own}) < len(own)
        loops = [] if is_a_search else [(each, enclosing_while_loop(each.f_code, line or 0)) for each, line in own]
        run.loops = {(each, loop.lineno): run.loops.get((each, loop.lineno), now) for each, loop in loops if loop}
        if not (wish == "stop" or run.may_go_on or step_counter.running):
            if any(now - since > LOOP_SECONDS for since in run.loops.values()):
                run.reason = TOO_LONG.format(LOOP_SECONDS)
            elif now - run.began > CELL_SECONDS:
                run.reason = TOO_LONG.format(CELL_SECONDS)
        run.stopped = now if wish == "stop" or run.reason else None
        return run.stopped is not None

    def _stop_at_every_line(self, codes: list[CodeType]) -> None:
        """A bare `except:` in the loop has caught the stop. This one is raised inside the `except` too."""
        monitoring, stopped = vars(sys)["monitoring"], self._run

        def on_line(code: CodeType, *_place: int) -> None:
            if self._current() is stopped:
                raise stopped.error()
            monitoring.set_local_events(MONITOR, code, 0)

        if monitoring.get_tool(MONITOR) is None:
            monitoring.use_tool_id(MONITOR, "tictac")
        monitoring.register_callback(MONITOR, monitoring.events.LINE, on_line)
        for code in codes:
            monitoring.set_local_events(MONITOR, code, monitoring.events.LINE)

    def _watch_input(self, *_cell: object) -> None:
        ask = builtins.input

        def input(prompt: object = "") -> str:
            run = self._current()
            if run.stopped is not None:
                frames = (each for each, _ in traceback.walk_stack(sys._getframe()))
                self._stop_at_every_line([each.f_code for each in frames if not is_library(each.f_code.co_filename)])
                raise run.error()
            reply = ask(str(prompt))
            run.began, run.loops = time.monotonic(), {}  # Waiting for a person is not running.
            if self._wish_for(run.id) == "stop":
                run.stopped = run.began
                raise run.error()
            return reply

        builtins.input = input


def _sleep(seconds: float) -> None:
    """No signal arrives during the browser's own sleep."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass
