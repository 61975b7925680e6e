"""`row_and_column`: where a numbered square lies on the grid."""

import ast

from tictac.authoring import domains, exercise
from tictac.authoring.mistakes import written
from tictac.authoring.signs import all_of, first_miss, like_any
from tictac.game.board import row_and_column

task = exercise(
    row_and_column,
    on=domains.EACH_SQUARE,
    on_empty_board=True,
    why=lambda square, size: ("row {} and column {}".format(*row_and_column(square, size)), [square]),
    hints=[
        "Squares count from 1, but rows and columns count from 0. What is the index of the square?",
        "Take index 7 on a 3×3 board. How many whole rows come before it? How many are left over?",
        "`//` gives the number of whole rows and `%` gives what is left over. Use both on the index, with `size`.",
        "Start with `index = square - 1`. Then return two values with a comma between them, the row first.",
    ],
)


def _subtracts_last(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub) and isinstance(node.right, ast.BinOp)


@task.mistake("row-and-column-swapped", "Both numbers are right, but in the wrong order. The row comes first.")
def _(square, size):
    return (square - 1) % size, (square - 1) // size


@task.mistake("rows-from-one", "Both numbers are one too big. The top row is row 0, and the left column is column 0.")
def _(square, size):
    return (square - 1) // size + 1, (square - 1) % size + 1


@task.mistake(
    "decimal-division",
    "One of your numbers has a decimal point, so it could not be used as an index.",
    sign=first_miss(lambda case, miss: any(isinstance(number, float) for number in miss.got)),
    causes=[(written.has_a(ast.Div), "`/` always does that. Which kind of division gives a whole number?")],
)
def _(square, size):
    return (square - 1) / size, (square - 1) % size


@task.mistake(
    "brackets-missing",
    "Python does `//` and `%` before `-`, so `7 - 1 // 3` is `7 - 0`. "
    "How can you make the subtraction happen first, for both numbers?",
    sign=all_of(
        written.has(_subtracts_last),
        like_any(
            "def row_and_column(square, size): return square - 1 // size, square - 1 % size",
            "def row_and_column(square, size): return (square - 1) // size, square - 1 % size",
            "def row_and_column(square, size): return square - 1 // size, (square - 1) % size",
        ),
    ),
)
def _(square, size):
    return square - 1 // size, square - 1 % size


@task.mistake(
    "index-for-square",
    "It is 1 too big or 1 too small. "
    "Squares count from 1, so turn the square into an index before you calculate either number.",
    sign=like_any(
        *(
            f"def row_and_column(square, size): return {row} // size, {column}"
            for row in ("square", "(square - 1)")
            for column in ("square % size", "square % size - 1", "(square - 1) % size")
        )
    ),
)
def _(square, size):
    return square // size, square % size
