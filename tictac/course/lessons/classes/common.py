"""What the lesson's exercises have in common: the names that their scripts use, and ways to read a failure."""

import ast
import re
from collections.abc import Callable
from typing import Any

from tictac.checking.diagnosis import Evidence, Sign, Symptom
from tictac.checking.exercise import Mistake
from tictac.checking.source import can_end_without_a_value
from tictac.course.boards import last_moves
from tictac.course.props import plays, replies
from tictac.game.board import EMPTY, Board, Square, new_board
from tictac.game.classes import Player
from tictac.game.notation import parse_board
from tictac.game.rules import Outcome

LESSON = "10_classes"
PATIENCE = 100
STUCK = f"was asked for a move on the same board {PATIENCE} times in a row"


class _Puppet(Player):
    def __init__(self, name: str, squares: tuple[Square, ...]) -> None:
        super().__init__(name)
        self._squares = squares
        self._last_shown: Board = []
        self._repeats = 0

    def __repr__(self) -> str:
        return f"<the player called {self.name}>"

    def choose(self, cells: Board) -> Square:
        # The line that repeats a failing game must not hang, even if the loop never makes its move.
        self._repeats = self._repeats + 1 if list(cells) == self._last_shown else 1
        self._last_shown = list(cells)
        if self._repeats >= PATIENCE:
            raise EOFError(f"{self.name} {STUCK}")
        for square in self._squares:
            if cells[square - 1] == EMPTY:
                return square
        raise EOFError(f"{self.name} was asked for another move, and has none left")


def puppet(name: str, *squares: Square) -> Player:
    """A ready-made `Player` that always takes the first of these squares that is still free."""
    return _Puppet(name, squares)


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


def answered(ending: str, test: Callable[[Any, Any], object]) -> Sign:
    """The question that failed ends like this, and `test(case, what came back)` holds."""

    def sign(evidence: Evidence) -> bool:
        case, miss = evidence.case, evidence.miss
        return miss.kind == "conduct" and case.question.endswith(ending) and bool(test(case, miss.got))

    return sign


def returns_nothing(wrong_answer: str) -> Mistake:
    def sign(evidence: Evidence) -> bool:
        question = evidence.case.question
        alike = [seen for seen in evidence.survey if seen.case.question == question and seen.case.expected is not None]
        gives_none = all(seen.miss is not None and seen.miss.got is None for seen in alike)
        return gives_none and answered(")", lambda case, got: got is None)(evidence)

    def lacks_a_return(evidence: Evidence) -> bool:
        called = re.search(r"\.(\w+)\(", evidence.case.question)
        methods = [each for each in evidence.definitions if isinstance(each, ast.FunctionDef)]
        name = called[1] if called else "__call__"
        return any(each.name == name and can_end_without_a_value(each.body) for each in methods)

    cause = (lacks_a_return, "Like any function, a method hands back its answer with `return`.")
    nudge = "This method only ever gives None."
    return Symptom("method-returns-nothing", nudge, wrong_answer, sign, causes=[cause])
