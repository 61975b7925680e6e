"""What the lesson's scripts are made from: the names that they can use, and the moves that lead to a board."""

from tictac.authoring.boards import last_moves
from tictac.authoring.pretend import plays, replies
from tictac.game.board import Board, Square, new_board
from tictac.game.notation import parse_board
from tictac.game.rules import Outcome
from tictac.lessons.lesson10_classes.puppets import puppet


class _AnyPlayer:
    """To `isinstance`, any version of `Player`: the learner's, an older one of theirs, or the reference."""

    def __instancecheck__(self, thing: object) -> bool:
        return any(base.__name__ == "Player" for base in type(thing).__mro__)


NAMES = {each.__name__: each for each in (new_board, parse_board, plays, puppet, replies)} | {"Player": _AnyPlayer()}


def way_to(board: Board, result: Outcome | None) -> list[Square]:
    """Moves that lead to a board. Without the last one nobody has a line, so the rest can come in any order."""
    x, o = ([square for square, found in enumerate(board, start=1) if found == mark] for mark in "XO")
    if result in ("X", "O"):
        (x if len(x) > len(o) else o).sort(key=last_moves(board)[-1].__eq__)
    return [(x, o)[turn % 2][turn // 2] for turn in range(len(x) + len(o))]
