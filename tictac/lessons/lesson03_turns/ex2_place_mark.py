"""`place_mark`: a new board with one more mark on it."""

from typing import Any

from tictac.authoring import domains, exercise
from tictac.authoring.cases import Miss
from tictac.authoring.mistakes import written
from tictac.authoring.mistakes.families import MARK_NOT_TAKEN_BACK
from tictac.authoring.signs import every_miss, first_miss, not_
from tictac.game.board import EMPTY, board_size, new_board
from tictac.game.moves import place_mark

task = exercise(
    place_mark,
    on=domains.FREE_SQUARES.and_bigger(),
    why=lambda board, mark, square: (f"the same board, with {mark} on square {square}", [square]),
    hints=[
        "There are three steps: copy, change, return. Which board do you change?",
        "`after = board` gives the same list a second name. `after = board.copy()` makes a second list.",
        "Square 1 is at index 0, so set `after[square - 1] = mark`. Then return `after`.",
    ],
)


def _places_something_else(case: Any, miss: Miss) -> bool:
    board, _, square = case.args
    placed = miss.got[square - 1]
    return isinstance(placed, str) and placed != EMPTY and list(miss.got) == place_mark(board, placed, square)


@task.mistake(
    "changes-the-board",
    "The board that you are given has to stay as it was.",
    sign=first_miss(lambda case, miss: miss.kind == "changed"),
    causes=[
        MARK_NOT_TAKEN_BACK,
        (
            written.GIVES_A_SECOND_NAME,
            "The mark has to go on a copy, and `after = board` copies nothing: it gives the same list a second name.",
        ),
        (not_(written.TAKES_A_MARK_BACK), "The mark has to go on a copy."),
    ],
)
def _(board, mark, square):
    after = board
    after[square - 1] = mark
    return after


@task.mistake(
    "mark-not-placed",
    "The board comes back with nothing added. Which line puts the mark on the same list that you return?",
    causes=[(written.COMPARES_FOR_NOTHING, "That takes one `=`; two only compare.")],
)
def _(board, mark, square):
    return list(board)


@task.mistake(
    "inserts-a-square",
    "Your board has grown by a square. The mark should replace what is there, and not move it.",
    sign=every_miss(lambda case, miss: len(miss.got) == len(case.board) + 1),
)
def _(board, mark, square):
    return board[: square - 1] + [mark] + board[square - 1 :]  # noqa: RUF005


@task.mistake(
    "earlier-marks-lost",
    "The new mark is there, but the earlier ones have gone. Every other square should be as it is on the "
    "board that you are given.",
)
def _(board, mark, square):
    after = new_board(board_size(board))
    after[square - 1] = mark
    return after


@task.mistake(
    "ignores-the-mark",
    "The square is right, but what goes on it is not the mark that was asked for. That is in the `mark` parameter.",
    sign=every_miss(_places_something_else),
)
def _(board, mark, square):
    return board[: square - 1] + ["X"] + board[square:]  # noqa: RUF005
