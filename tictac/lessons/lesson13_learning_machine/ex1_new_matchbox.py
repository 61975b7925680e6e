"""`new_matchbox`: a box with three beads for each free square."""

from typing import Any

from tictac.authoring import domains, exercise
from tictac.authoring.cases import BoardCall, Miss, Reason
from tictac.authoring.mistakes import written
from tictac.authoring.mistakes.families import returns_in_first_round
from tictac.authoring.signs import every_miss, first_miss
from tictac.game.matchboxes import FIRST_BEADS, new_matchbox
from tictac.game.moves import free_squares
from tictac.lessons.lesson13_learning_machine.boxes import in_full, same_box


class NewBox(BoardCall):
    """A call whose answer is a box."""

    __slots__ = ()

    def judge(self, got: Any) -> Miss | None:
        if same_box(got, self.expected):
            return None
        return Miss("value", f"Your function returned `{in_full(got)}`.", got)

    def wanted(self, miss: Miss) -> Reason:
        return f"It should return `{in_full(self.expected)}`.", ()


task = exercise(
    new_matchbox,
    on=domains.UNFINISHED.and_bigger(),
    case=NewBox,
    hints=[
        "What are the keys of the box, and which function gives you a list of them?",
        "Start with an empty dictionary, `{}`. If a key is not there yet, setting it adds it.",
        "Loop over `free_squares(board)`, and do `box[square] = 3` for each. Return the box after the loop.",
    ],
)


def _keeps_only(place: int, case: Any, miss: Miss) -> bool:
    return bool(miss.got == {list(case.expected)[place]: FIRST_BEADS})


@task.mistake(
    "beads-for-taken-squares",
    "There are beads for a square that is taken, so the machine could move there. Which squares should get beads?",
    sign=every_miss(lambda case, miss: miss.got == dict.fromkeys(range(1, len(case.board) + 1), FIRST_BEADS)),
)
def _(board):
    return dict.fromkeys(range(1, len(board) + 1), 3)


@task.mistake(
    "wrong-number-of-beads",
    "The squares are right. Now look at the values: each square starts with the whole number 3.",
    sign=every_miss(lambda case, miss: case.size == 3 and miss.got.keys() == case.expected.keys()),
)
def _(board):
    return dict.fromkeys(free_squares(board), 1)


@task.mistake(returns_in_first_round, sign=every_miss(lambda case, miss: _keeps_only(0, case, miss)))
def _(board):
    for square in free_squares(board):
        return {square: 3}


@task.mistake(
    "only-the-last-square",
    "Only the last square is in the box.",
    sign=every_miss(lambda case, miss: _keeps_only(-1, case, miss)),
    causes=[
        (
            written.NOTHING_UNUSED,
            "Is a fresh dictionary made each time through the loop, or is the square added only after the loop?",
        ),
    ],
)
def _(board):
    for square in free_squares(board):
        box = {square: 3}
    return box


@task.mistake(
    "list-for-a-box",
    "That is a list, and a matchbox is a dictionary: its keys are squares, and its values count their beads.",
    sign=first_miss(lambda case, miss: miss.kind == "value" and isinstance(miss.got, list)),
)
def _(board):
    return free_squares(board) * 3


@task.mistake(
    "index-for-square",
    "The keys are 1 too big or 1 too small. Squares are numbered from 1, and list indexes from 0.",
    sign=every_miss(lambda case, miss: {key + 1: n for key, n in miss.got.items()} == case.expected),
)
def _(board):
    return {index: 3 for index in range(len(board)) if board[index] == " "}
