"""A repair that was proved. A learner is told where it is and what kind it is, and never its code."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from tictac.checker.loading.statements import Statement
from tictac.checker.locating.edits import EXTRA, MISSING_KINDS, WORK

LINES_NEAR = 6
_TOKEN = re.compile(r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\w+|[-+*/<>=!]=|\*\*|//|\S""")


@dataclass(frozen=True)
class Place:
    statement: Statement
    number: int  # of the line, in its cell
    kind: str

    @property
    def line(self) -> str:
        return self.statement.lines[self.number - 1].strip()

    @property
    def listing(self) -> str:
        """The line, among those near it."""
        near = [number for number in self.statement.line_numbers if abs(number - self.number) <= LINES_NEAR]
        lines = self.statement.lines
        return "\n".join(f"{'▶' if each == self.number else ' '}{each:>3}  {lines[each - 1]}".rstrip() for each in near)


@dataclass(frozen=True)
class Repair:
    places: Sequence[Place]  # one for each line, from the top
    source: str  # of the statements that it changes
    changed_share: float  # of the answer's tokens
    start: int = 0  # which of the places a learner is shown

    @property
    def shown(self) -> Place:
        return self.places[self.start]

    def starting_at(self, statement: Statement, number: int) -> "Repair":
        found = (at for at, each in enumerate(self.places) if each.statement is statement and each.number == number)
        return replace(self, start=next(found, 0))


def sentence_for(number: int, kind: str, places: int, has_cases: bool) -> str:
    """For the place that is shown. Without cases, it is a whole program's."""
    result = "makes the whole check pass" if has_cases else "removes the first fault that the referee found"
    others = "Another line may need a change too."
    if kind in MISSING_KINDS:
        first = f"{kind[0].upper()}{kind[1:]} is missing, next to line {number}."
        return f"{first} Adding it {result}." if places == 1 else f"{first} {others}"
    if places == 1:
        return f"One small change to line {number} {result}. Look at {kind}."
    return f"Start with line {number}. Look at {WORK if kind == EXTRA else kind}. {others}"


def tokens(source: str) -> list[str]:
    return _TOKEN.findall(source)


def changed_share(before: str, after: str) -> float:
    """The tokens that are added, removed or replaced, as a share of those that there were."""
    old, new = tokens(before), tokens(after)
    changes = (each[1:] for each in SequenceMatcher(None, old, new, autojunk=False).get_opcodes() if each[0] != "equal")
    return sum(max(end - start, new_end - new_start) for start, end, new_start, new_end in changes) / len(old)
