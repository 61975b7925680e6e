"""A program, as the referee sees it: something that prints, asks and ends."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

LONGEST_SCREEN = 500_000  # characters between two questions. More is taken for a loop that prints.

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


_NEW_LINE = re.compile(r"\x1bc|\x1b\[[\d;]*[HJ]|[\r\f]")  # Clearing the screen hides nothing from the referee.
_UNSEEN = re.compile(r"\x1b\[[\d;?]*[ -/]*[@-~]|\x1b\][^\a\x1b]*(?:\a|\x1b\\)|\x1b[()]?\w|[\a\x0e\x0f\ufe0f\u0332]")
_RUBBED_OUT = re.compile(r"[^\n\x08]\x08")
_ANY_CONTROL = re.compile(r"[\x07\x08\x0c-\x1b\ufe0f\u0332]")


@lru_cache(maxsize=1024)
def as_seen(printed: str) -> str:
    """Text without its colours and other terminal codes."""
    if not _ANY_CONTROL.search(printed):
        return printed
    text = _UNSEEN.sub("", _NEW_LINE.sub("\n", printed.replace("\r\n", "\n")))
    for _ in range(min(text.count("\b"), 20)):
        text = _RUBBED_OUT.sub("", text)
    return text.replace("\b", "")


def last_line(screen: str) -> str:
    return screen.rstrip().rpartition("\n")[2].strip()
