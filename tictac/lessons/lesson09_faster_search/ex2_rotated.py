"""`rotated`: a board after a quarter turn clockwise."""

from operator import itemgetter
from typing import Any

from tictac.authoring import Mistake, exercise
from tictac.authoring.cases import Miss, as_list
from tictac.authoring.mistakes import written
from tictac.authoring.mistakes.families import returns_in_first_round
from tictac.authoring.signs import Sign, any_of, every_miss, like_any
from tictac.game.board import rows
from tictac.game.faster_search import rotated
from tictac.lessons.lesson09_faster_search.symmetry import EMPTY_BOARD_LAST, always_picks, both_boards

task = exercise(
    rotated,
    on=EMPTY_BOARD_LAST,
    blocks=both_boards,
    why=lambda board: ("the top row becomes the right-hand column", ()),
    hints=[
        "Read the top row of the turned board in the picture: G, D, A. Where were those three before?",
        "Each new row is an old column, read from the bottom up. The first new row is the first old column.",
        "Start from `upside_down`. The mark for `row` and `column` now comes from the old column number `row`. "
        "Which old row is it in, when `column` is 0? When it is 1?",
        "Only one line of `upside_down` has to change: append `grid[size - 1 - column][row]`.",
    ],
)


def _always_gives_twin(*places: int) -> Sign:
    """Every wrong answer is the same one of the board's twins, which is at one of these places in `twins`."""
    return any_of(*(always_picks(itemgetter(place)) for place in places))


def _turning(mark: str) -> str:
    return f"""
def rotated(board):
    grid, last = rows(board), board_size(board) - 1
    return [{mark} for row in range(last + 1) for column in range(last + 1)]
"""


def _turning_in_place(step: str) -> str:
    return f"""
def rotated(board):
    grid, last = rows(board), board_size(board) - 1
    for row in range(last + 1):
        for column in range(last + 1):
            {step}
    return [mark for row in grid for mark in row]
"""


def _is_a_list_of_rows(case: Any, miss: Miss) -> bool:
    return miss.kind == "value" and [len(as_list(row) or ()) for row in miss.got] == [case.size] * case.size


task.add(
    Mistake(
        "turns-anticlockwise",
        "That is a quarter turn the other way. Clockwise, the top left corner goes to the top right.",
        _turning("grid[column][last - row]"),
        _always_gives_twin(3),
    ),
    Mistake(
        "rows-not-made-columns",
        "In your answer, the rows are still rows. A quarter turn makes each column into a row.",
        _turning("grid[last - row][last - column]"),
        _always_gives_twin(0, 2, 4, 6),
        causes=[
            (written.NOTHING_UNUSED, "Each mark's row and column have to change places somewhere."),
        ],
    ),
    Mistake(
        "flips-instead-of-turning",
        "Columns do become rows, but your board is a mirror image of a turned one. "
        "Take the old columns from left to right, and read each from the bottom up.",
        _turning("grid[column][row]"),
        _always_gives_twin(5, 7),
    ),
)


@task.mistake(
    "rows-for-a-board",
    "That is a list of rows. A board is one flat list, with an item for each square.",
    sign=every_miss(_is_a_list_of_rows),
)
def _(board):
    return [list(row) for row in zip(*rows(board)[::-1])]  # noqa: B905


@task.mistake(
    returns_in_first_round,
    sign=every_miss(lambda case, miss: as_list(miss.got) in (case.expected[:1], case.expected[: case.size])),
)
def _(board):
    for column in zip(*rows(board)):  # noqa: B905
        return list(column[::-1])


task.add(
    Mistake(
        "overwrites-as-it-goes",
        "Marks get lost or doubled, because you write into the grid that you are still reading from. "
        "Build the answer in a separate list.",
        _turning_in_place("grid[row][column] = grid[last - column][row]"),
        like_any(
            _turning_in_place("grid[row][column] = grid[last - column][row]"),
            _turning_in_place("grid[column][last - row] = grid[row][column]"),
        ),
    )
)
