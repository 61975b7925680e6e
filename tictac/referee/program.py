"""A program, as the referee sees it: something that prints, asks and ends."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal

LONGEST_SCREEN = 200_000  # characters between two questions. More is taken for a loop that prints.

Typist = Callable[[str], str | None]  # given what has just been printed, the reply; or None to hang up
# "denied" is an error that the referee's own limits may have caused, such as a file that is not there.
Ending = Literal["asks", "finished", "error", "endless", "denied"]


@dataclass(slots=True)
class Transcript:
    """One run. A screen is all that was printed between two replies, so there is one more of them than of replies."""

    seed: int
    screens: list[str] = field(default_factory=list)
    replies: list[str] = field(default_factory=list)
    ending: Ending = "asks"
    error: list[tuple[str, str]] = field(default_factory=list)  # the lines that it passed through, each with a title
    explanation: str = ""


class Program(ABC):
    patience = 1.0  # how many times the usual wait it is given
    reads_keys = False  # whether it takes each key as it is pressed, so that "10" is two replies

    @abstractmethod
    def run(self, typist: Typist, seed: int) -> Transcript:
        """Run it from the start. The same seed gives the same chance, where that can be arranged."""

    def replay(self, replies: Iterable[str], seed: int = 0) -> Transcript:
        waiting = iter(replies)
        return self.run(lambda _screen: next(waiting, None), seed)


_CLEARING = re.compile(r"\x1b(?:c|\[[\d;]*[HJ])")
_CODES = re.compile(r"\x1b(?:\[[\d;?]*[ -/]*[@-~]|\][^\a\x1b]*(?:\a|\x1b\\)|[()]?\w)")
_RUBBED_OUT = re.compile(r"[^\n\x08]\x08")
_GAPS = re.compile(r"\n\n+")


def as_seen(printed: str) -> str:
    """Text without its empty lines, colours and other terminal codes. Clearing the screen hides nothing."""
    if "\x1b" in printed:
        printed = _CODES.sub("", _CLEARING.sub("\n", printed))
    if "\r" in printed:
        printed = printed.replace("\r", "\n")
    if "\b" in printed:
        for _ in range(20):
            printed = _RUBBED_OUT.sub("", printed)
    if not printed.isascii():
        printed = printed.replace("\ufe0f", "").replace("\u0332", "")  # These only style the character before them.
    return _GAPS.sub("\n", printed) if "\n\n" in printed else printed


def last_line(screen: str) -> str:
    return screen.rstrip().rpartition("\n")[2].strip()
