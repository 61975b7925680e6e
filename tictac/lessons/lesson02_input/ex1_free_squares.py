"""`free_squares`: the numbers of the squares that nobody has taken."""

from typing import Any

from tictac.authoring import domains, exercise
from tictac.authoring.cases import Miss
from tictac.authoring.mistakes.families import returns_in_first_round
from tictac.authoring.mistakes.written import uses
from tictac.authoring.signs import all_of, every_miss, first_miss
from tictac.game.moves import free_squares

task = exercise(
    free_squares,
    on=domains.POSITIONS.and_bigger(),
    why=lambda board: ("", free_squares(board)),
    returns_squares=True,
    hints=[
        "How would you tell whether one square, say square 5, is free?",
        "Go through every square number, from 1 up to and including `len(board)`, and collect the free ones in a list.",
        'Start with `free = []`. In the loop, `if board[square - 1] == " ":` then append `square`. '
        "Return after the loop.",
    ],
)


def _repeats_the_first(case: Any, miss: Miss) -> bool:
    count = len(case.expected)
    return any(miss.got == [case.expected[0] - offset] * count for offset in (0, 1))


@task.mistake("lists-taken-squares", "Those are the squares that are taken. You want the others.")
def _(board):
    return [n + 1 for n in range(len(board)) if board[n] != " "]


@task.mistake(
    "last-square-left-out",
    "The last square is never in your list.",
    causes=[(uses("range"), "`range` stops just before its second number.")],
)
def _(board):
    return [n for n in range(1, len(board)) if board[n - 1] == " "]


@task.mistake(
    "first-match-repeated",
    "`.index` always finds the first match, so you get the same square each time. "
    "Loop over the square numbers, and not over the marks.",
    sign=all_of(uses("index"), every_miss(_repeats_the_first)),
)
def _(board):
    return [board.index(mark) + 1 for mark in board if mark == " "]


@task.mistake("marks-for-squares", "You have collected what is in the squares. Collect their numbers.")
def _(board):
    return [mark for mark in board if mark == " "]


@task.mistake(
    returns_in_first_round, sign=first_miss(lambda case, miss: len(case.expected) == 9 and miss.got in ([1], 1))
)
def _(board):
    for square in range(1, len(board) + 1):
        return [square] if board[square - 1] == " " else []
