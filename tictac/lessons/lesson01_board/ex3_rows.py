"""`rows`: the flat board, cut into a list of its rows."""

import ast

from tictac.authoring import domains, exercise
from tictac.authoring.mistakes import written
from tictac.authoring.mistakes.families import one_row_repeated, returns_in_first_round
from tictac.authoring.signs import all_of, every_miss, first_miss, not_
from tictac.game.board import board_size, rows

task = exercise(
    rows,
    on=domains.POSITIONS.and_bigger(),
    hints=[
        "On a 3×3 board, at which indexes do the three rows start? And on 4×4?",
        "With `size = board_size(board)`, a row starts at index `row * size`. "
        "A slice, `board[start:stop]`, cuts it out. Where does it stop?",
        "Make an empty list. For each `row` in `range(size)`, append `board[start:start + size]`. "
        "Return the list after the loop has finished.",
    ],
)


@task.mistake(one_row_repeated)
def _(board):
    size = board_size(board)
    grid = [[" "] * size] * size
    for index in range(len(board)):
        grid[index // size][index % size] = board[index]
    return grid


@task.mistake(
    "row-and-column-swapped", "Those are the columns. The squares of a row sit next to each other in the board's list."
)
def _(board):
    return [board[n :: board_size(board)] for n in range(board_size(board))]


@task.mistake(
    "rows-overlap",
    "Each of your rows starts just one square after the one before. How far apart should their starts be?",
)
def _(board):
    return [board[n : n + board_size(board)] for n in range(board_size(board))]


@task.mistake(
    "stops-one-short",
    "Each row is one short.",
    causes=[
        (written.has_a(ast.Slice), "A slice stops just before its second number."),
        (written.uses("range"), "`range` stops just before its second number."),
    ],
)
def _(board):
    size = board_size(board)
    return [board[n * size : n * size + size - 1] for n in range(size)]


@task.mistake(
    "slice-stops-at-size",
    "Only the top row has anything in it.",
    causes=[
        (
            written.has_a(ast.Slice),
            "The second number of a slice is the index where it stops, and not how many items to take. "
            "Does yours move along with the start?",
        ),
    ],
)
def _(board):
    size = board_size(board)
    return [board[start:size] for start in range(0, len(board), size)]


@task.mistake(
    "length-for-size",
    "Your first row is the whole board. What should end a row?",
    sign=every_miss(lambda case, miss: miss.kind == "value" and miss.got[0] == case.board),
    causes=[
        (
            all_of(written.uses("len"), not_(written.uses("board_size"))),
            "`len(board)` counts all of the squares: which helper tells you how many there are along one side?",
        ),
    ],
)
def _(board):
    return [board[n * len(board) : (n + 1) * len(board)] for n in range(len(board))]


@task.mistake(
    "flat-list",
    "That is still one flat list. Each row has to be a list of its own, inside the answer.",
    causes=[
        (
            written.JOINS_LISTS,
            "If you join the rows with `+`, it adds the items of one list to another; `.append` puts it in as a "
            "single item.",
        ),
    ],
)
def _(board):
    return list(board)


@task.mistake(
    returns_in_first_round, sign=first_miss(lambda case, miss: miss.got in (case.expected[:1], case.expected[0]))
)
def _(board):
    for start in range(0, len(board), board_size(board)):
        return [board[start : start + board_size(board)]]
