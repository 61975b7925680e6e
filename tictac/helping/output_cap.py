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
NOTICE = "\n[That is a great deal of output, so the rest is not shown. If this is an endless loop, press ■.]\n"


class OutputCap:
    def __init__(self, say: Callable[[str], object]) -> None:
        self._say = say
        self._left, self._last = float(MOST_LINES), 0.0

    def start_again(self, *_cell: object) -> None:
        self._left = MOST_LINES

    def writing(self, write: Callable[[str], object]) -> Callable[[str], int]:
        def capped(text: str) -> int:
            if not isinstance(text, str):
                write(text)  # It has its own way to refuse.
            elif (room := self._room()) > 0:
                write("".join(text[: int(room * LINE_LENGTH) + 1].splitlines(keepends=True)[: int(room) + 1]))
                self._spend(max(text.count("\n"), len(text) / LINE_LENGTH, LEAST_COST))
            return len(text)

        return capped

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
            self.start_again()
        self._last = now
        return self._left

    def _spend(self, lines: float) -> None:
        self._left -= lines
        if self._left <= 0:
            self._say(NOTICE)


def switch_on(shell: Any) -> None:
    if "tictac_cap" in vars(shell) or not hasattr(shell, "kernel"):  # A terminal has no page to freeze.
        return
    cap = shell.tictac_cap = OutputCap(sys.stdout.write)
    shell.events.register("pre_run_cell", cap.start_again)
    streams: list[Any] = [sys.stdout, sys.stderr]
    for stream in streams:
        stream.write = cap.writing(stream.write)
    for name in ("publish", "clear_output"):
        setattr(shell.display_pub, name, cap.showing(getattr(shell.display_pub, name)))
