"""`is_valid_move`: whether a whole number names a free square."""

from dataclasses import replace

from tictac.authoring import domains, exercise
from tictac.authoring.cases import Function
from tictac.authoring.signs import fixed_by
from tictac.game.board import EMPTY
from tictac.game.moves import is_valid_move
from tictac.lessons.lesson02_input.attempts import numbers_to_try, why_square
from tictac.lessons.lesson02_input.range_mistakes import range_mistakes

task = exercise(
    is_valid_move,
    on=replace(domains.POSITIONS.and_bigger(), squares=numbers_to_try),
    why=why_square,
    hints=[
        "A number can fail in three ways: too small, too big, or taken. Which of them does your code catch?",
        "You have already written a function that lists the squares which are allowed.",
        "`5 in [2, 5, 7]` is True. Return whether `square` is in the list of free squares.",
    ],
)


def _with_numbers_on_the_board(function: Function) -> Function:
    return lambda board, square: function([n if mark == EMPTY else mark for n, mark in enumerate(board, 1)], square)


task.add(*range_mistakes("def is_valid_move(board, square): return {}".format))


@task.mistake(
    "looks-among-the-marks",
    "You look for the square's number in the board, but a board holds only marks and spaces. "
    "The numbers in the picture are not in the list. Which function gives you a list of numbers?",
    sign=fixed_by(_with_numbers_on_the_board),
)
def _(board, square):
    return square in board
