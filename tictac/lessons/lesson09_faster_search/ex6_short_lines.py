"""`short_lines`: the winning lines of a game that needs fewer in a row than the board is wide."""

from collections.abc import Callable
from typing import Any

from tictac.authoring import Mistake, exercise
from tictac.authoring.cases import Case, Miss, Returns, SizeCall, as_groups, same_groups
from tictac.authoring.mistakes import written
from tictac.authoring.signs import Evidence, Sign, all_of, first_miss
from tictac.game.faster_search import DIRECTIONS, short_lines, squares_ahead
from tictac.game.rules import winning_lines
from tictac.lessons.lesson04_winning.line_lists import which_line

SIZES = range(3, 9)
SHORTEST = 3

Lines = list[list[int]]


_LINES = Returns(same_groups, wanted=which_line, on_empty_board=True)


class ShortLinesCall(SizeCall):
    """A call for the lines of one length on one size of board."""

    def __init__(self, size: int, in_a_row: int) -> None:
        super().__init__(_LINES, winning_lines(size, in_a_row), size, in_a_row)
        self.in_a_row = in_a_row

    @property
    def size(self) -> int:
        return int(self.args[0])


def _cases() -> list[Case]:
    return [ShortLinesCall(size, in_a_row) for size in SIZES for in_a_row in range(SHORTEST, size + 1)]


task = exercise(
    short_lines,
    cases=_cases,
    on=f"for each size from {SIZES[0]} to {SIZES[-1]}, with each `in_a_row` from {SHORTEST} up to that size",
    hints=[
        "Every line starts on some square, and goes in some direction. How could you try them all?",
        "Four directions are enough: right, down, down and right, down and left. Write each as a pair of numbers.",
        "Use one loop for the squares, and another inside it for `[(0, 1), (1, 0), (1, 1), (1, -1)]`. "
        "In there, get `ahead` from `squares_ahead`.",
        "If `len(ahead) >= in_a_row`, there is room for a line: append `ahead[:in_a_row]` to your list.",
    ],
)


def _walking(line: str = "walk[:in_a_row]", keep: str = "len(walk) >= in_a_row", steps: object = DIRECTIONS) -> str:
    return f"""
def short_lines(size, in_a_row):
    walks = [squares_ahead(square, step, size) for square in range(1, size * size + 1) for step in {steps}]
    return [{line} for walk in walks if {keep}]
"""


def _lines_are(test: Callable[[Lines, Any], bool]) -> Sign:
    """`test` is given the lines of the first wrong answer, sorted inside and out, and the case."""

    def fits(case: Any, miss: Miss) -> bool:
        lines = as_groups(miss.got) if miss.kind == "value" else None
        return bool(lines) and test(lines or [], case)

    return first_miss(fits)


def _has_whole_directions(lines: Lines, case: Any) -> bool:
    strides = {line[1] - line[0] for line in lines}
    return set(map(tuple, lines)) == {tuple(line) for line in case.expected if line[1] - line[0] in strides}


def _lacks_a_direction(evidence: Evidence) -> bool:
    """On 3×3 a diagonal is its direction's only line, so a roomier board has to agree."""
    roomy = ShortLinesCall(5, 3)
    lines = as_groups(evidence.answers_to([roomy])[0]) or []
    fewer = 0 < len(set(map(tuple, lines))) < len(roomy.expected)
    return fewer and _has_whole_directions(lines, roomy) and _lines_are(_has_whole_directions)(evidence)


def _only_as_far_as_the_edge(lines: Lines, case: Any) -> bool:
    walks = [squares_ahead(square, step, case.size) for square in range(1, case.size**2 + 1) for step in DIRECTIONS]
    return lines == sorted(walk for walk in walks if len(walk) == case.in_a_row)


def _has_short_ones_too(lines: Lines, case: Any) -> bool:
    return bool(min(map(len, lines)) < case.in_a_row <= max(map(len, lines)))


def _has_repeats(lines: Lines, case: Any) -> bool:
    return {tuple(line) for line in lines} == {tuple(line) for line in case.expected}


task.add(
    Mistake(
        "always-three-in-a-row",
        "Each of your lines has 3 squares, though the call asks for more. Where is a 3 in place of `in_a_row`?",
        _walking(line="walk[:3]"),
        all_of(
            written.has_constant(lambda value: value == 3),
            _lines_are(lambda lines, case: case.in_a_row > 3 and set(map(len, lines)) == {3}),
        ),
    ),
    Mistake(
        "lines-too-short",
        "Some of your lines have fewer than `in_a_row` squares. Where does each one stop, and is it left out "
        "when the edge leaves no room for it?",
        _walking(keep="True"),
        _lines_are(_has_short_ones_too),
    ),
    Mistake(
        "lines-too-long",
        "Some of your lines have more than `in_a_row` squares. Keep only that many from the start of each.",
        _walking(line="walk"),
        _lines_are(lambda lines, case: max(map(len, lines)) > case.in_a_row),
    ),
    Mistake(
        "lines-found-twice",
        "All the lines are there, but some come twice. Where is a line found again, perhaps from its other end?",
        _walking(steps=[*DIRECTIONS, (0, -1)]),
        _lines_are(_has_repeats),
    ),
    Mistake(
        "direction-missing",
        "At least one kind of line is never found. There are four kinds: across, down, and two diagonals.",
        _walking(steps=DIRECTIONS[:3]),
        _lacks_a_direction,
    ),
    Mistake(
        "only-lines-at-the-edge",
        "You find only the lines that end at the edge of the board. "
        "If there are more squares ahead than you need, a line still starts there.",
        _walking(keep="len(walk) == in_a_row"),
        _lines_are(_only_as_far_as_the_edge),
    ),
)
