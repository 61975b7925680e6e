"""The ways in which programs take a move. Which square each one means is read off the program's own board."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import product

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


def notations_for(question: str) -> list[Notation]:
    """The usual ones, and any nine names for the squares that the question lists."""
    lists = (re.split(", ?", found) for found in re.findall(r"(?<![\w-])(?:[\w-]{1,20}, ?){8}[\w-]+", question[-2000:]))
    return [*NOTATIONS, *(Notation((tuple(names),)) for names in lists if len(set(names)) == 9)]
