"""What a terminal would show of what a program prints."""

import re
from functools import cache
from typing import Any

COLUMNS, LINES = 200, 60
# Moving the cursor anywhere but to the top left corner, which is how most programs clear the screen.
_MOVES_THE_CURSOR = re.compile(r"\x1b\[(?:(?![01]*;[01]*[Hf])\d*;\d*[Hf]|(?:[2-9]|\d\d)[Hd]|\d*[AF])")
_CLEARING = re.compile(r"\x1b(?:c|\[[\d;]*[HJ])")
_CODES = re.compile(r"\x1b(?:\[[\d;?]*[ -/]*[@-~]|\][^\a\x1b]*(?:\a|\x1b\\)|[()]?\w)")
_ERASED = re.compile(r"[^\n\x08]\x08")


def as_seen(printed: str) -> str:
    """Text without its empty lines, colours and other terminal codes. Clearing the screen hides nothing."""
    if "\x1b" in printed:
        printed = _CODES.sub("", _CLEARING.sub("\n", printed))
    if "\r" in printed:
        printed = printed.replace("\r", "\n")
    if "\b" in printed:
        for _ in range(20):
            printed = _ERASED.sub("", printed)
    if not printed.isascii():
        printed = printed.replace("\ufe0f", "").replace("\u0332", "")  # These only style the character before them.
    while "\n\n" in printed:
        printed = printed.replace("\n\n", "\n")
    return printed


class Terminal:
    """A screen is the new text, until the program moves the cursor. From then on it is all that shows."""

    def __init__(self) -> None:
        self._unfed: list[str] = []
        self._emulator: Any = None
        self._as_seen = cache(as_seen)  # A program prints the same few things again and again.

    def clear(self) -> None:
        """For a new run."""
        self._unfed, self._emulator = [], None

    def screen_after(self, typed: str | None, printed: str) -> str:
        self._unfed += (printed,) if typed is None else (typed, "\n", printed)
        if self._emulator is None:
            if "\x1b" not in printed or not _MOVES_THE_CURSOR.search(printed):
                return self._as_seen(printed)
            import pyte  # Not at the top: a check needs only the standard library.

            self._emulator = pyte.Stream(pyte.Screen(COLUMNS, LINES))
        self._emulator.feed("".join(self._unfed).replace("\n", "\r\n"))
        self._unfed.clear()
        screen = self._emulator.listener
        rows = {y: "".join(row[x].data for x in range(max(row) + 1)) for y, row in sorted(screen.buffer.items()) if row}
        question = rows.pop(screen.cursor.y, "")[: screen.cursor.x]
        return as_seen("\n".join([*map(str.rstrip, rows.values()), question]))
