"""`wins_through`: whether the mark on a square fills a line through it."""

from tictac.authoring import Mistake, domains, exercise
from tictac.authoring.cases import Reason
from tictac.authoring.display import squares_named
from tictac.authoring.domains import known_outcome
from tictac.authoring.mistakes import lines, written
from tictac.authoring.mistakes.families import returns_in_first_round
from tictac.authoring.signs import all_of, every_miss, like_any
from tictac.game.board import Board, Square, board_size
from tictac.game.early_exit import wins_through
from tictac.game.rules import full_lines, has_won, winning_lines


def _why_through(board: Board, square: Square) -> Reason:
    mark = board[square - 1]
    through = [line for line in full_lines(board, mark) if square in line]
    if through:
        return squares_named(through[0]), through[0]
    return f"{mark} has no full line through square {square}", [square]


task = exercise(
    wins_through,
    on=domains.TAKEN_SQUARES.and_bigger(),
    expected=lambda board, square: known_outcome(board) == board[square - 1] and wins_through(board, square),
    why=_why_through,
    hints=[
        "This is close to `has_won`, with two differences. Which mark do you look for? And which lines matter?",
        "The mark is whatever is on the square. A line matters only if `square in line`.",
        "Loop over `winning_lines(size)`. For each line with the square in it, count the mark as you did in "
        "`has_won`. Return False only after the loop.",
    ],
)


def _through(table: str, mark: str = "board[square - 1]") -> str:
    return f"""
def wins_through(board, square):
    table = winning_lines(board_size(board))
    through = [line for line in table if square in line]
    return any(all(board[other - 1] == {mark} for other in line) for line in {table})
"""


def _overwriting(when_unlike: str = "pass", mark: str = "mark") -> str:
    return f"""
def wins_through(board, square):
    mark = board[square - 1]
    for line in winning_lines(board_size(board)):
        if square in line:
            wanted, full = {mark}, True
            for square in line:
                if board[square - 1] != wanted:
                    full = False
                    {when_unlike}
            if full:
                return True
    return False
"""


@task.mistake(returns_in_first_round)
def _(board, square):
    for line in winning_lines(board_size(board)):
        if square in line:
            return all(board[other - 1] == board[square - 1] for other in line)


task.add(
    Mistake(
        "square-overwritten",
        "After the first line that it tries, your function seems to be asking about a different square. "
        "Does an inner loop use the name `square` too? That replaces the one that you were given.",
        _overwriting(),
        all_of(
            written.LOOP_REUSES_A_PARAMETER,
            like_any(
                *(_overwriting(then, mark) for then in ("pass", "break") for mark in ("mark", "board[square - 1]")),
                borrowing="winning_lines",
            ),
        ),
    ),
    Mistake(
        "diagonals-forgotten",
        "Rows and columns work, but neither diagonal is noticed.",
        _through("[line for line in table[:-2] if square in line]"),
        lines.NO_DIAGONALS,
    ),
    Mistake(
        "one-diagonal-missing",
        "One diagonal works, and this one is never noticed. Which part of your code should see it, and which "
        "squares does that part really look at?",
        _through("[line for line in table[:-1] if square in line]"),
        lines.ONE_DIAGONAL,
    ),
    Mistake(
        "centre-has-two-diagonals",
        "It goes wrong only at the centre, which lies on both diagonals. Is each of them tested?",
        _through("through[:3]"),
        every_miss(lambda case, miss: miss.got is False and case.args[1] * 2 == len(case.board) + 1),
    ),
    Mistake(
        "any-line-counts",
        "That mark does have a full line, but not through this square. Which test should skip the lines "
        "that the square is not in?",
        _through("table"),
        every_miss(lambda case, miss: miss.got is True and has_won(case.board, case.board[case.args[1] - 1])),
        causes=[
            (
                written.LOOP_REUSES_A_PARAMETER,
                "An inner loop reuses the name of a parameter, which replaces the value that you were given.",
            ),
        ],
    ),
    Mistake(
        "only-one-mark",
        "Your function looks for the same mark every time. It should look for whichever is on the square.",
        _through("through", '"X"'),
        like_any(_through("through", '"X"'), _through("through", '"O"')),
    ),
    Mistake(
        "index-for-square",
        "You take the mark from the next square along. Square 1 is `board[0]`.",
        _through("through", "board[square]"),
    ),
)
