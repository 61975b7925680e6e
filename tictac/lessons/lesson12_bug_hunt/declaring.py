"""From a model test to an exercise: the learner's test has to catch the same bugs."""

from collections.abc import Callable

from tictac.authoring import FOR_TESTS, exercise
from tictac.authoring.declaring import Task
from tictac.lessons.lesson12_bug_hunt.bugs import BUGS, RIGHT_AUTHORS
from tictac.lessons.lesson12_bug_hunt.cases import BuggyGames, OtherRightGames, RightGame
from tictac.lessons.lesson12_bug_hunt.games import Game


def bug_hunt(test: Callable[[Game], None], hints: list[str]) -> Task:
    vars(test)["__test__"] = False  # Or pytest would collect it from any test file that imports it.
    bugs = BUGS[test.__name__]
    return exercise(
        test,
        cases=lambda: [*map(RightGame, RIGHT_AUTHORS), OtherRightGames(RIGHT_AUTHORS[0]), BuggyGames(bugs)],
        on=f"on right games and wrong ones. It passes the right ones, and catches all {len(bugs)} bugs",
        shared=FOR_TESTS,
        samples=True,
        hints=hints,
    )
