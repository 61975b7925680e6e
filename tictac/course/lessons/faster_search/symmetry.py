"""The exercises `rotated` and `canonical`."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from tictac.checking.answers import as_list, same
from tictac.checking.cases import BoardCall, Case, Returns
from tictac.checking.diagnosis import Sign, Symptom, any_of, every_miss, like_any
from tictac.checking.exercise import Exercise, Mistake
from tictac.checking.miss import Miss
from tictac.course import written
from tictac.course.boards import EVERY_POSITION, every_board
from tictac.course.common_mistakes import returns_in_first_round
from tictac.course.lessons.faster_search.work import LESSON
from tictac.game.board import EMPTY, Board, board_text
from tictac.game.faster_search import canonical, rotated, twins
from tictac.views.picture import is_board

_TURNED = Returns(same, lambda board: ("the top row becomes the right-hand column", ()))
_SMALLEST = Returns(
    lambda got, expected: isinstance(got, tuple) and got == expected,
    lambda board: ("the smallest of the eight twins, as a tuple", ()),
)


class TwinCall(BoardCall):
    """A call that returns a board. A flat list is hard to picture, so the message draws it too."""

    __slots__ = ()

    def blocks(self, miss: Miss) -> list[tuple[str, str]]:
        if miss.kind != "value" or not is_board(miss.got) or not all(mark in ("X", "O", EMPTY) for mark in miss.got):
            return []
        if list(miss.got) == list(self.expected):
            return []
        return [("Yours:", board_text(list(miss.got))), ("It should be:", board_text(list(self.expected)))]


def _cases(returns: Returns, answer: Callable[[Board], Any]) -> list[Case]:
    # An empty board is its own twin, so a failure there would show the reader nothing.
    boards = sorted(every_board(), key=lambda board: (len(board), "X" not in board))
    return [TwinCall(returns, answer(board), board) for board in boards]


def _always_picks(choose: Callable[[list[Board]], Board]) -> Sign:
    """Every wrong answer is what `choose` picks from the board's twins, as a tuple or as a list."""
    return every_miss(lambda case, miss: as_list(miss.got) == choose(twins(case.board)))


def _always_gives_twin(*places: int) -> Sign:
    """Every wrong answer is the same one of the board's twins, which is at one of these places in `twins`."""
    return any_of(*(_always_picks(itemgetter(place)) for place in places))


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


ROTATED = Exercise(
    rotated,
    LESSON,
    lambda: _cases(_TURNED, rotated),
    EVERY_POSITION,
    hints=[
        "Read the top row of the turned board in the picture: G, D, A. Where were those three before?",
        "Each new row is an old column, read from the bottom up. The first new row is the first old column.",
        "Start from `upside_down`. The mark for `row` and `column` now comes from the old column number `row`. "
        "Which old row is it in, when `column` is 0? When it is 1?",
        "Only one line of `upside_down` has to change: append `grid[size - 1 - column][row]`.",
    ],
    mistakes=[
        Mistake(
            "turns-anticlockwise",
            "That is a quarter turn the other way. Clockwise, the top left corner goes to the top right.",
            _turning("grid[column][last - row]"),
            _always_gives_twin(3),
        ),
        Symptom(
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
        Mistake(
            "rows-for-a-board",
            "That is a list of rows. A board is one flat list, with an item for each square.",
            "def rotated(board): return [list(row) for row in zip(*rows(board)[::-1])]",
            every_miss(_is_a_list_of_rows),
        ),
        returns_in_first_round(
            """
            def rotated(board):
                for column in zip(*rows(board)):
                    return list(column[::-1])
            """,
            every_miss(lambda case, miss: as_list(miss.got) in (case.expected[:1], case.expected[: case.size])),
        ),
        Mistake(
            "overwrites-as-it-goes",
            "Marks get lost or doubled, because you write into the grid that you are still reading from. "
            "Build the answer in a separate list.",
            _turning_in_place("grid[row][column] = grid[last - column][row]"),
            like_any(
                _turning_in_place("grid[row][column] = grid[last - column][row]"),
                _turning_in_place("grid[column][last - row] = grid[row][column]"),
            ),
        ),
    ],
)


def _choosing(answer: str) -> str:
    return f"""
def canonical(board):
    turns = [board, rotated(board), rotated(rotated(board)), rotated(rotated(rotated(board)))]
    mirrors = [mirrored(turn) for turn in turns]
    return {answer}
"""


def _is_another_twin(case: Any, miss: Miss) -> bool:
    return as_list(miss.got) in twins(case.board)


CANONICAL = Exercise(
    canonical,
    LESSON,
    lambda: _cases(_SMALLEST, canonical),
    EVERY_POSITION,
    hints=[
        "Suppose that you had all eight twins in a list. Which function would pick the smallest?",
        "Go round a loop four times. Each time, turn the board that the last round left you with, "
        "and add two twins to your list.",
        "In the loop: `board = rotated(board)`, then append `board` and `mirrored(board)`. "
        "After it, return the `min` of the list, made into a `tuple`.",
    ],
    mistakes=[
        Mistake(
            "list-for-a-key",
            "Your answer is a list, and a dictionary will not take a list as a key. Which kind of value will it take?",
            _choosing("min(turns + mirrors)"),
            every_miss(lambda case, miss: miss.got == list(case.expected)),
        ),
        Mistake(
            "largest-twin",
            "That is the largest twin. It would make just as good a key, but the task settles on the smallest.",
            _choosing("tuple(max(turns + mirrors))"),
            _always_picks(max),
        ),
        Mistake(
            "mirror-images-forgotten",
            "You find the smallest of the four turns. Each of them has a mirror image too, which makes eight.",
            _choosing("tuple(min(turns))"),
            _always_picks(lambda eight: min(eight[:4])),
        ),
        Mistake(
            "twins-missed",
            "That is one of the twins, but there is a smaller one. Print the boards that you choose "
            "from: are all eight there, four turns and their mirror images? And is the smallest the one"
            " that you return?",
            _choosing("tuple(min(turns[:2] + mirrors[:2]))"),
            every_miss(_is_another_twin),
        ),
    ],
)
