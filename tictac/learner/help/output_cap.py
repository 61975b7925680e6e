"""Keeps a loop that prints from flooding the page, which would freeze it."""

import sys
import time
from collections.abc import Callable
from typing import Any

MOST_LINES = 2_000
LINE_LENGTH = 100  # Each so many characters count as a line,
DISPLAY_LINES = 5  # and a picture or the like as this many.
LEAST_COST = 0.1  # Each write is a message to the page, however short.
PAUSE_SECONDS = 2  # After so long with no output the count starts again, so a long game is never cut off.
NOTICE = "\n[That is a lot of output, so the rest is not shown. If this is an endless loop, press ■.]\n"


class OutputCap:
    def __init__(self) -> None:
        self._left, self._last = float(MOST_LINES), 0.0
        self._is_writing = False
        self._own_writes: dict[str, object] = {}

    def before_a_cell(self, *_cell: object) -> None:
        """IPython wraps `write` during each cell, and afterwards puts back the one that it found."""
        self._left = MOST_LINES
        for name in ("stdout", "stderr"):
            stream = getattr(sys, name)
            if stream.write is not self._own_writes.get(name):
                stream.write = self._own_writes[name] = self._writing(stream.write)

    def _writing(self, write: Callable[[str], Any]) -> Callable[[str], Any]:
        def capped(text: str) -> Any:
            if self._is_writing or not isinstance(text, str):  # It has been counted, or is about to be refused.
                return write(text)
            if (room := self._room()) > 0:
                lines = text[: int(room * LINE_LENGTH) + 1].splitlines(keepends=True)
                self._uncounted(write, "".join(lines[: int(room) + 1]))
                self._spend(max(text.count("\n"), len(text) / LINE_LENGTH, LEAST_COST))
            return len(text)

        return capped

    def _uncounted(self, write: Callable[[str], Any], text: str) -> None:
        try:
            self._is_writing = True
            write(text)
        finally:
            self._is_writing = False

    def showing(self, show: Callable[..., object]) -> Callable[..., None]:
        def capped(*args: Any, **options: Any) -> None:
            if options.get("update"):
                show(*args, **options)
            elif self._room() > 0:
                show(*args, **options)
                self._spend(DISPLAY_LINES)

        return capped

    def _room(self) -> float:
        now = time.monotonic()
        if now - self._last > PAUSE_SECONDS:
            self._left = MOST_LINES
        self._last = now
        return self._left

    def _spend(self, lines: float) -> None:
        self._left -= lines
        if self._left <= 0:
            self._uncounted(sys.stdout.write, NOTICE)


def switch_on(shell: Any) -> None:
    if "tictac_cap" in vars(shell) or not hasattr(shell, "kernel"):  # A terminal has no page to freeze.
        return
    cap = shell.tictac_cap = OutputCap()
    cap.before_a_cell()
    shell.events.register("pre_run_cell", cap.before_a_cell)
    for name in ("publish", "clear_output"):
        setattr(shell.display_pub, name, cap.showing(getattr(shell.display_pub, name)))
