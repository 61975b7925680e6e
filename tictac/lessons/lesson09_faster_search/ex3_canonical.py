"""`canonical`: one key for a board and all its turns and mirror images."""

from typing import Any

from tictac.authoring import Mistake, exercise
from tictac.authoring.cases import Miss, as_list
from tictac.authoring.signs import every_miss
from tictac.game.faster_search import canonical, twins
from tictac.lessons.lesson09_faster_search.symmetry import EMPTY_BOARD_LAST, always_picks, both_boards

task = exercise(
    canonical,
    on=EMPTY_BOARD_LAST,
    blocks=both_boards,
    matches=lambda got, expected: isinstance(got, tuple) and got == expected,
    why=lambda board: ("the smallest of the eight twins, as a tuple", ()),
    hints=[
        "Suppose that you had all eight twins in a list. Which function would pick the smallest?",
        "Repeat four times. Each time, turn the board from the time before, and add two twins to your list.",
        "In the loop: `board = rotated(board)`, then append `board` and `mirrored(board)`. "
        "After it, return the `min` of the list, made into a `tuple`.",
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


task.add(
    Mistake(
        "list-for-a-key",
        "Your answer is a list, and a dictionary will not take a list as a key. Which kind of value will it take?",
        _choosing("min(turns + mirrors)"),
        every_miss(lambda case, miss: miss.got == list(case.expected)),
    ),
    Mistake(
        "largest-twin",
        "That is the largest twin. It would make just as good a key, but the task asks for the smallest.",
        _choosing("tuple(max(turns + mirrors))"),
        always_picks(max),
    ),
    Mistake(
        "mirror-images-forgotten",
        "You find the smallest of the four turns. Each of them has a mirror image too, which makes eight.",
        _choosing("tuple(min(turns))"),
        always_picks(lambda eight: min(eight[:4])),
    ),
    Mistake(
        "twins-missed",
        "That is one of the twins, but there is a smaller one. Print the boards that you choose "
        "from: are all eight there, four turns and their mirror images? And is the smallest the one"
        " that you return?",
        _choosing("tuple(min(turns[:2] + mirrors[:2]))"),
        every_miss(_is_another_twin),
    ),
)
