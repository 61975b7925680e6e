"""`whole_program`: an exercise whose answer is a whole game, which the referee plays."""

from collections.abc import Sequence
from typing import Any

from tictac.authoring.known import Function, source_of
from tictac.checker.exercise import Exercise
from tictac.checker.locating.repair import Repair
from tictac.checker.result import Result
from tictac.game.board import board_text
from tictac.game.loop import play_game
from tictac.game.rules import outcome
from tictac.runtime.guard import delegated_miss
from tictac.views.keyboard import human


class ProgramExercise(Exercise):
    has_cases = False

    def verdict_without_cases(self, function: Any) -> Result:
        from tictac.referee.judge import judge_function

        if function is self.reference:
            return Result(self.name, "failed", "uses-the-reference", lines=[delegated_miss(function).did])
        return judge_function(function).as_result(self.name)

    def repair_without_cases(self, function: Any) -> Repair | None:
        from tictac.referee.repairing import repair_function

        return repair_function(function)


def whole_program(name: str, hints: Sequence[str], to_mend: Function | None = None) -> Exercise:
    """The body of `to_mend` is a faulty program for the learner to start from. Without it they start from nothing."""

    def reference() -> None:
        board = play_game(human, human, 3)
        print(f"{board_text(board)}\nResult: {outcome(board)}")

    reference.__name__ = reference.__qualname__ = name
    start = source_of(to_mend, name).strip() if to_mend else ""
    return ProgramExercise(reference, "", list, "by the referee", hints, starting_point=start)
