"""The means to recognise a mistake in a test: from what it asks a game, and what it makes of the answers."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tictac.authoring.cases import Case, Function, Miss, Reason
from tictac.authoring.signs import Sign, first_miss
from tictac.game.board import Board, Square
from tictac.lessons.lesson12_bug_hunt.cases import ESCAPED, UNFAIR
from tictac.lessons.lesson12_bug_hunt.games import STEPS, Question
from tictac.lessons.lesson12_bug_hunt.runs import Run, run_test, steps_left

Asked = list[Question]


def unfair(test: Callable[[Asked], object]) -> Sign:
    """An `assert` fails on a right game, after questions that pass `test`."""
    return first_miss(lambda case, miss: miss.fault == UNFAIR and miss.got.asked and test(miss.got.asked))


def unprovoked(test: Callable[[Asked], object], *authors: str) -> Sign:
    """A bug (by one of these authors, if any are named) never shows, and the questions pass `test`."""

    def fits(case: Case, miss: Miss) -> bool:
        if miss.fault != ESCAPED:
            return False
        bug, run = miss.got.bug, miss.got.run
        if run.wrong_answer or run.error or run.hung:
            return False
        return (not authors or bug.author in authors) and bool(run.asked and test(run.asked))

    return first_miss(fits)


class MadeUpGame(Case):
    """A game that answers as a sign chooses. There is a miss if the test's run on it `fails`, but none is shown."""

    def __init__(self, answer: Callable[[Question], Any], fails: Callable[[Run], bool]) -> None:
        self._answer, self._fails = answer, fails

    def run(self, function: Function) -> Miss | None:
        run = run_test(function, {name: partial(self._reply, name) for name in STEPS}, steps_left())
        return Miss("value") if self._fails(run) else None

    def _reply(self, function: str, board: Board, *square: Square) -> Any:
        return self._answer(Question(function, tuple(board), square, None))

    def code(self, name: str) -> str:
        return ""

    def wanted(self, miss: Miss) -> Reason:
        return "", ()
