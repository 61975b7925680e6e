"""A program, as the referee sees it: something that prints, asks and ends."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

LONGEST_SCREEN = 200_000  # characters between two questions. More is taken for a loop that prints.
# How a window's screen ends. Its buttons follow, each in square brackets.
CLICK_A_SQUARE, CLICK_A_BUTTON = "Click a square:", "Click a button:"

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
    # If some questions were answered for the referee: the run with those in it, and each screen's place there.
    whole: "tuple[Transcript, list[int]] | None" = None


class Program(ABC):
    patience = 1.0  # how many times the usual wait it is given
    reads_keys = False  # whether it takes each key as it is pressed, so that "10" is two replies
    square_names: Sequence[tuple[str, ...]] = ()  # sets of nine that its code has, which may be its moves

    @abstractmethod
    def run(self, typist: Typist, seed: int) -> Transcript:
        """Run it from the start. The same seed gives the same random numbers, where that can be arranged."""

    def be_sure(self) -> bool:
        """If it has had to guess when the program waits for typing, stop guessing, however slow that is, and say so."""
        return False

    def board_advice(self, run: Transcript) -> str:
        """Why its board may have gone wrong in that run, where its variables show that."""
        return ""

    def replay(self, replies: Iterable[str], seed: int = 0) -> Transcript:
        waiting = iter(replies)
        return self.run(lambda _screen: next(waiting, None), seed)


_NUMBERS = re.compile(r"[\d\s,'\[\]()]+")


def shape(line: str) -> str:
    """A line without its numbers, which may count the moves or list the free squares."""
    return _NUMBERS.sub("", line)


def is_a_window(screen: str) -> bool:
    return last_line(screen).startswith((CLICK_A_SQUARE, CLICK_A_BUTTON))


def last_line(screen: str) -> str:
    return screen.rstrip().rpartition("\n")[2].strip()
