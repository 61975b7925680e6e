"""`whose_turn`: who moves next, from the board alone."""

from tictac.authoring import domains, exercise
from tictac.authoring.cases import Reason
from tictac.authoring.mistakes import written
from tictac.authoring.signs import like_any, not_
from tictac.game.board import Board
from tictac.game.moves import whose_turn


def _why_turn(board: Board) -> Reason:
    return f"X goes first, and so far X has {board.count('X')} and O has {board.count('O')}", ()


_has_3_or_9 = written.has_constant(lambda value: value in (3, 9))


task = exercise(
    whose_turn,
    on=domains.UNFINISHED.and_bigger(),
    why=_why_turn,
    hints=[
        "Play three or four moves on paper. Each time that it is X's turn, how do the numbers of Xs and Os compare?",
        '`board.count("X")` tells you how many Xs there are.',
        'If there are as many Xs as Os, return `"X"`. Otherwise X is one ahead, so return `"O"`.',
    ],
)


@task.mistake("o-starts", "You have the two players swapped on every 3×3 board. Who moves when the board is empty?")
def _(board):
    return "O" if board.count("X") == board.count("O") else "X"


@task.mistake(
    "parity-of-free-squares",
    "It is right on 3×3 and backwards on 4×4. Nine is odd and sixteen is even.",
    causes=[
        (_has_3_or_9, "Does a number in your code fit only the 3×3 board?"),
        (not_(_has_3_or_9), "So counting free squares does not work on every size. What else could you count?"),
    ],
)
def _(board):
    return "X" if board.count(" ") % 2 == 1 else "O"


@task.mistake(
    "counts-one-mark",
    "Your answer follows from the marks of just one player. You need both to tell who is next.",
    sign=like_any(*(f'def whose_turn(board): return "XO"[board.count("{mark}") % 2]' for mark in "XO")),
)
def _(board):
    return "X" if board.count("X") % 2 == 0 else "O"
