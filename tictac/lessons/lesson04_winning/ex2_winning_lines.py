"""`winning_lines`: every row, column and diagonal."""

from collections.abc import Callable
from typing import Any

from tictac.authoring import Mistake, domains, exercise
from tictac.authoring.cases import Miss, as_groups, as_list, is_whole, same_groups
from tictac.authoring.mistakes import lines, written
from tictac.authoring.signs import Sign, first_miss
from tictac.game.rules import winning_lines
from tictac.lessons.lesson04_winning.line_lists import which_line

task = exercise(
    winning_lines,
    on=domains.EACH_SIZE,
    matches=same_groups,
    wanted=which_line,
    on_empty_board=True,
    returns_squares=True,
    hints=[
        "Start with the rows, which you have. How big is the step from one square to the next down a column?",
        "A column starts at one of the squares 1 to `size`, and goes up in steps of `size` as far as `size * size`.",
        "One diagonal starts at 1, with steps of `size + 1`. The other starts at `size`, with steps of `size - 1`. "
        "Make sure that it stops at the bottom left.",
        "The second diagonal is `list(range(size, size * size, size - 1))`. Append each column and diagonal "
        "to the list of rows, and return it.",
    ],
)


def _table_has(test: Callable[[lines.Lines, lines.Lines, int], object]) -> Sign:
    """`test` is given the lines that are missing from the first wrong table, those that are stray, and the size."""

    def fits(case: Any, miss: Miss) -> object:
        got, expected = set(map(tuple, as_groups(miss.got) or [])), set(map(tuple, case.expected))
        return got and test(expected - got, got - expected, case.size)

    return first_miss(fits)


def _wrongly_nested(case: Any, miss: Miss) -> bool:
    """Whether a bare square, or a whole list of lines, sits where a line should."""
    return as_groups(miss.got) is None and any(is_whole(item) or as_groups(item) for item in as_list(miss.got) or [])


def _table(result: str) -> str:
    return f"""
def winning_lines(size):
    across = row_lines(size)
    down = [[row[n] for row in across] for n in range(size)]
    falling = [across[n][n] for n in range(size)]
    rising = [across[n][size - 1 - n] for n in range(size)]
    return {result}
"""


task.add(
    Mistake(
        "lines-not-nested",
        "Each item should be one line: a list of squares. `.append(line)` adds one line; `+` joins two lists of lines.",
        _table("across + down + falling + rising"),
        first_miss(_wrongly_nested),
    ),
    Mistake(
        "diagonals-forgotten",
        "The rows and columns are all there. Which two lines are neither?",
        _table("across + down"),
        _table_has(lambda missing, stray, size: missing == lines.diagonals_of(size) and not stray),
    ),
    Mistake(
        "one-diagonal-missing",
        "One diagonal is missing. Which line of your code should add it?",
        _table("across + down + [falling, falling]"),
        _table_has(lambda missing, stray, size: missing and missing < lines.diagonals_of(size) and not stray),
    ),
    Mistake(
        "columns-forgotten",
        "None of the columns is there. Which line of your code should add them?",
        _table("across + across + [falling, rising]"),
        _table_has(lambda missing, stray, size: missing == lines.columns_of(size) and not stray),
    ),
    Mistake(
        "diagonal-overshoots",
        "That diagonal takes one step too many, from the bottom left to the bottom right. Stop it sooner.",
        _table("across + down + [falling, list(range(size, size * size + 1, size - 1))]"),
        _table_has(lambda missing, stray, size: stray == {tuple(range(size, size * size + 1, size - 1))}),
    ),
    Mistake(
        "stops-one-short",
        "Some lines lack the very last square.",
        _table("across + [list(range(n, size * size, size)) for n in range(1, size + 1)] + [falling, rising]"),
        _table_has(lambda missing, stray, size: stray and {(*line, size * size) for line in stray} == missing),
        causes=[(written.uses("range"), "`range` stops just before its second number.")],
    ),
    Mistake(
        "line-left-out",
        "All your lines are real, but some are missing. Which line of your code should add this one, and does "
        "it run for it?",
        _table("across + down[:-1] + [falling, rising]"),
        _table_has(lambda missing, stray, size: missing and len(missing) < size and not stray and size == 3),
    ),
)
