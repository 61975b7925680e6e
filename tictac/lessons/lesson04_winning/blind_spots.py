"""The ways to overlook a line, which `has_won` and `winner` share."""

import ast
from collections.abc import Callable

from tictac.authoring import Mistake
from tictac.authoring.mistakes import lines, written
from tictac.authoring.mistakes.families import returns_in_first_round
from tictac.authoring.signs import from_3x3

_IS_FULL = "all(board[square - 1] == mark for square in line)"


def has_won_answer(
    test: str = _IS_FULL, table: str = "table", kept: str = "", then: str = "", name: str = "has_won"
) -> str:
    return f"""
def {name}(board, mark):
    size = board_size(board)
    table = winning_lines(size)
    results = []
    for line in {table}:
        results.append({test})
        {then}
    return any(results{kept})
"""


def blind_spots(answer: Callable[..., str]) -> list[Mistake]:
    """The ways to get the lines wrong. `answer` makes a wrong answer from a `table`, or from the results `kept`."""
    return [
        returns_in_first_round(answer(then="return results[0]"), lines.FIRST_LINE_ONLY),
        Mistake(
            "last-line-decides",
            "Only one of the lines ever counts.",
            answer(kept="[-1:]"),
            lines.LAST_LINE_ONLY,
            causes=[
                (
                    written.has_a(ast.For, ast.While),
                    "Is each line tested inside your loop, and is a win kept once it has been found?",
                ),
            ],
        ),
        Mistake(
            "columns-forgotten",
            "A win down a column is never noticed. Which part of your code should see it, and which squares does that "
            "part really look at?",
            answer(table="table[:size] + table[-2:]"),
            lines.NO_COLUMNS,
        ),
        Mistake(
            "diagonals-forgotten",
            "Rows and columns work, but neither diagonal is noticed.",
            answer(table="table[:-2]"),
            lines.NO_DIAGONALS,
        ),
        Mistake(
            "one-diagonal-missing",
            "One diagonal works, and this one is never noticed. Which part of your code should see it, and which "
            "squares does that part really look at?",
            answer(table="table[:-1]"),
            lines.ONE_DIAGONAL,
        ),
        Mistake(
            "line-left-out",
            "A win along this line is never noticed, though others are. Which part of your code should see it, and "
            "which squares does that part really look at?",
            answer(table="table[:4] + table[5:]"),
            lines.SOME_LINE,
        ),
        Mistake(
            "line-mistyped",
            "Some squares that are not a whole line count as one, every time that a mark fills them.",
            answer(table="table[:-1] + [[3, 5, 9]]"),
            from_3x3(lines.has_a_stray_line),
            causes=[(written.NOTHING_UNUSED, "Check which squares each of your lines has, one by one.")],
        ),
    ]
