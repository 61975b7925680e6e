"""A Python program, run in this process under the guard, with the referee at its keyboard."""

import builtins
import gc
import io
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Any, NoReturn

from tictac.checker.explaining.errors import explanation
from tictac.checker.locating.own_code import OwnCode
from tictac.referee.drivers.program import LONGEST_SCREEN, Program, Transcript, Typist
from tictac.referee.drivers.shared_rows import shared_rows_advice
from tictac.referee.drivers.terminal import Terminal
from tictac.runtime.failure import Miss
from tictac.runtime.guard import Guard
from tictac.runtime.reachable import Reach, code_within
from tictac.runtime.safe_builtins import only_when_counted
from tictac.runtime.steps import step_counter

# Between two questions, in steps.
USUAL_STEPS = 10_000_000
SEARCH_STEPS = 200_000_000  # A plain minimax from the empty board takes up to half of this.
FEWEST_STEPS = 200_000
RUNS_WATCHED = 30


@dataclass
class Source:
    """The statements that make a run of the program, for a search for a repair."""

    code: OwnCode
    shows_last: bool  # whether the value of the last counts as printed
    before: Sequence[Callable[[], object]] = ()
    after: Sequence[Callable[[], object]] = ()


@contextmanager
def python_program(
    parts: Sequence[Callable[[], object]],
    *roots: object,
    on_run: Callable[[], object] = lambda: None,
    is_our_fault: Callable[[BaseException], bool] = lambda error: False,
) -> Iterator["PythonProgram"]:
    """The program that calls each of `parts` in turn. `roots` lead to any more of the learner's code."""
    program = PythonProgram(parts, Reach(*parts, *roots), on_run, is_our_fault)
    thresholds = gc.get_threshold()
    gc.set_threshold(100_000)  # Every game is kept, so the collector would search them again and again for nothing.
    # Elsewhere, so that a program which saves its scores does not save the referee's games over the learner's.
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder), program.guard:
            yield program
    finally:
        gc.set_threshold(*thresholds)


class PythonProgram(Program):
    def __init__(
        self,
        parts: Sequence[Callable[[], object]],
        reach: Reach,
        on_run: Callable[[], object],
        is_our_fault: Callable[[BaseException], bool],
    ) -> None:
        self.parts, self.on_run, self._is_our_fault = parts, on_run, is_our_fault
        self.source: Source | None = None
        self._terminal = Terminal()
        self._typed: str | None = None  # the last reply
        self._stdout = _Screen()
        self._steps = SEARCH_STEPS if _may_think_long(reach) else USUAL_STEPS
        self._most_steps = 0
        self._runs = 0
        self.keeps_state = False  # whether a game changes something that the next would find
        self._explanations: dict[str, str] = {}
        self._typist: Typist = lambda _screen: None
        self._transcript = Transcript(0)
        self.guard = Guard(reach, instead=self._console())

    def run(self, typist: Typist, seed: int) -> Transcript:
        self.on_run()
        self._typist, self._typed = typist, None
        self._terminal.clear()
        self._transcript = transcript = Transcript(seed)
        self.guard.reset(seed=seed)
        miss = self.guard.attempt(self._start, None, self._steps)
        self.guard.pause()
        self._runs += 1
        self.keeps_state |= self._runs <= RUNS_WATCHED and bool(self.guard.reach.changed_data())
        rest = self._printed()
        if len(transcript.screens) > len(transcript.replies):  # The referee hung up.
            return transcript
        transcript.screens.append(rest)
        if miss is None or miss.kind == "exit":
            transcript.ending = "finished"
        elif miss.error is None:
            transcript.ending = "endless"
            transcript.explanation = "A loop cannot end. Does anything inside it, such as an `input`, change its test?"
            self._steps = min(
                self._steps, max(FEWEST_STEPS, 4 * self._most_steps)
            )  # The long wait is needed only once.
        else:
            is_denied = isinstance(miss.error, (OSError, ImportError)) or self._is_our_fault(miss.error)
            transcript.ending = "denied" if is_denied else "error"
            transcript.error = miss.blocks
            if (key := str(miss.blocks)) not in self._explanations:
                self._explanations[key] = explanation(miss.error)
            transcript.explanation = self._explanations[key]
        return transcript

    def board_advice(self, run: Transcript) -> str:
        replies, advice = iter(run.replies), ""

        def look_and_reply(_screen: str) -> str | None:
            nonlocal advice
            advice = shared_rows_advice(sys._getframe())
            return None if advice else next(replies, None)

        self.run(look_and_reply, run.seed)
        return advice

    def expect_no_longer_waits(self) -> None:
        """From now on, a run that takes much longer between two questions than any so far is taken to be endless."""
        self._steps = min(self._steps, max(FEWEST_STEPS // 10, 4 * self._most_steps))

    def _start(self, _argument: None) -> None:
        sys.stdout = sys.stderr = self._stdout  # The last run may have wrapped them.
        step_counter.on_look = self._stop_a_flood
        try:
            for part in self.parts:
                if (returned := part()) is not None and not isinstance(returned, list):  # A notebook shows it.
                    print(returned)
        except SystemExit as leaving:
            if isinstance(leaving.code, str):
                print(leaving.code)

    def _input(self, prompt: object = "", *_args: object, **_options: object) -> str:
        transcript = self._transcript
        if step_counter.stopped is None:
            limit = step_counter.used + self._steps
            if limit - step_counter.limit > self._most_steps:
                self._most_steps = limit - step_counter.limit
            step_counter.limit = limit
            screen = self._printed(str(prompt))
            self._typed = reply = self._typist(screen)
            transcript.screens.append(screen)
            if reply is not None:
                transcript.replies.append(reply)
                return reply
        step_counter.halt(Miss("conduct"))  # Hanging up.

    def _printed(self, prompt: str = "") -> str:
        text = self._stdout.getvalue()
        self._stdout.__init__()  # type: ignore[misc]  # This empties it, at a fraction of the cost of `truncate`.
        return self._terminal.screen_after(self._typed, text[:LONGEST_SCREEN] + prompt)

    def _stop_a_flood(self) -> None:
        if self._stdout.tell() > LONGEST_SCREEN:
            step_counter.halt(Miss("endless"))

    def _console(self) -> list[tuple[Any, str, Any]]:
        """What takes the place of the guard's own replacements, which refuse to be typed at."""
        ipython = sys.modules.get("IPython.display")
        functions: list[tuple[Any, str, Callable[..., Any]]] = [
            (sys.modules.get("getpass"), "getpass", self._input),
            *((module, name, _leave) for module, name in [(builtins, "exit"), (builtins, "quit"), (sys, "exit")]),
            *((module, "display", display) for module in (builtins, ipython)),
            *((subprocess, name, lambda *_args, **_options: 0) for name in ("call", "check_call", "run")),  # "clear"
            (os, "get_terminal_size", lambda *_args: os.terminal_size((80, 24))),
        ]
        return [
            (sys, "stdout", self._stdout),
            (sys, "stderr", self._stdout),
            (sys, "stdin", _Keyboard(self._input)),
            (sys, "argv", ["game.py"]),
            (builtins, "input", self._input),
            *((each, name, only_when_counted(new, getattr(each, name, new))) for each, name, new in functions if each),
        ]


class _Screen(io.StringIO):
    encoding = "utf-8"

    def reconfigure(self, **_options: object) -> None:
        """Programs call this to be sure of UTF-8."""


class _Keyboard(io.TextIOBase):
    def __init__(self, ask: Callable[[], str]) -> None:
        self._ask = ask

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        return self._ask() + "\n"


def display(*things: object, **_options: object) -> None:
    """IPython's `display`, as text."""
    for thing in things:
        print(thing.data if isinstance(getattr(thing, "data", None), str) else thing)  # type: ignore[attr-defined]


def _leave(code: object = None) -> NoReturn:
    raise SystemExit(code)


def _may_think_long(reach: Reach) -> bool:
    """Whether some function leads back to itself, as a search does, or the clock is watched."""
    calls: dict[str, set[str]] = {}
    for code in (code for function in reach.functions for code in code_within(function.__code__)):
        names = {name for inner in code_within(code) for name in inner.co_names + inner.co_freevars}
        calls.setdefault(code.co_name, set()).update(names)
    try:
        TopologicalSorter(calls).prepare()
    except CycleError:
        return True
    return any(names & {"time", "monotonic", "perf_counter"} for names in calls.values())
