"""`whole_program`: an exercise whose answer is a whole game, which the referee plays."""

from collections.abc import Sequence
from typing import Any

from tictac.authoring.known import Function, source_of
from tictac.checking.exercise import Exercise
from tictac.checking.result import Result
from tictac.game.board import board_text
from tictac.game.loop import play_game
from tictac.game.rules import outcome
from tictac.referee.judge import judge_function
from tictac.views.keyboard import human


def whole_program(name: str, hints: Sequence[str], to_mend: Function | None = None) -> Exercise:
    """The body of `to_mend` is a faulty program for the learner to start from. Without it they start from nothing."""

    def reference() -> None:
        board = play_game(human, human, 3)
        print(f"{board_text(board)}\nResult: {outcome(board)}")

    def verdict_on(function: Any) -> Result:
        return judge_function(function).as_result(name)

    reference.__name__ = reference.__qualname__ = name
    start = source_of(to_mend, name).strip() if to_mend else ""
    return Exercise(reference, "", list, "by the referee", hints, verdict_on=verdict_on, starting_point=start)
