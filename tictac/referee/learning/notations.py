"""The ways in which programs take a move. Which square each one means is read off the program's own board."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import isqrt
from string import ascii_lowercase, ascii_uppercase

from tictac.referee.drivers.program import is_a_window
from tictac.referee.grid import LARGEST

Move = tuple[str, ...]  # the replies that make one move


@dataclass(frozen=True)
class Notation:
    parts: tuple[tuple[str, ...], ...]  # what can stand in each part: one part, or a row and a column
    form: str = "{}"  # a line break in it means a second question

    @cached_property
    def moves(self) -> list[Move]:
        return [self.typed(*values) for values in product(*self.parts)]

    def typed(self, *values: str) -> Move:
        return tuple(self.form.format(*values).split("\n"))

    @property
    def size(self) -> int:
        return isqrt(len(self.moves))

    def bigger(self) -> "Notation | None":
        """The same, for a board with one more row and column."""
        size = self.size + 1
        parts = tuple(_run_from(part[0], size if self.parts[1:] else size * size) for part in self.parts)
        is_regular = all(new[: len(old)] == old for old, new in zip(self.parts, parts, strict=True))
        return (
            Notation(parts, self.form)
            if is_regular and size <= LARGEST and len(parts[0]) > len(self.parts[0])
            else None
        )

    def just_outside(self) -> Iterator[Move]:
        """Moves that a board of this size would not have."""
        for place, part in enumerate(self.parts):
            for value in [*_run_from(part[0], len(part) + 1)[len(part) :], *["0"] * (part[0] == "1")]:
                yield self.typed(*(value if at == place else each[0] for at, each in enumerate(self.parts)))


def _run_from(first: str, count: int) -> tuple[str, ...]:
    if first in ("0", "1"):
        return tuple(map(str, range(int(first), int(first) + count)))
    return tuple({"a": ascii_lowercase, "A": ascii_uppercase}.get(first, "")[:count])


def _pairs(first: str, second: str, *gaps: str) -> list[Notation]:
    return [Notation((tuple(first), tuple(second)), "{}" + gap + "{}") for gap in gaps]


# From 1 comes before from 0, since a program that counts from 1 often takes 0 for its last square.
NOTATIONS = [
    Notation((tuple("123456789"),)),
    Notation((tuple("012345678"),)),
    *(each for digits in ("123", "012") for each in _pairs(digits, digits, "\n", " ", ",", "", ", ", "-")),
    *(
        each
        for letters, digits in product(("abc", "ABC"), ("123", "012"))
        for order in [(letters, digits), (digits, letters)]
        for each in _pairs(*order, "", "\n", " ", ",")
    ),
    *(Notation((tuple(keys),)) for keys in ("abcdefghi", "ABCDEFGHI", "qweasdzxc")),
    *(Notation((("top", "middle", "bottom"), ("left", "middle", "right")), form) for form in ("{}\n{}", "{} {}")),
    Notation((("top", "mid", "low"), tuple("LMR")), "{}-{}"),
]


def notations_for(question: str, in_its_code: Sequence[Sequence[str]] = ()) -> list[Notation]:
    """The usual ones, and any nine names for the squares that the question, the board or the code has."""
    if is_a_window(question):
        return NOTATIONS[:1]
    text = question[-2000:]
    lists = [re.split(", ?", found) for found in re.findall(r"(?<![\w-])(?:[\w-]{1,20}, ?){8}[\w-]+", text)]
    rows = [names for line in text.split("\n") if (names := re.findall(r"[^\W_][\w-]*", line))]
    lists += [
        [*rows[at], *rows[at + 1], *rows[at + 2]]
        for at in range(len(rows) - 2)
        if {*map(len, rows[at : at + 3])} == {3}
    ]
    lists += map(list, in_its_code)
    named = [Notation((tuple(names),)) for names in lists if len(set(names)) == 9 and not "".join(names).isdigit()]
    return [*NOTATIONS, *named]
