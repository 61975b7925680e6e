"""The mistakes that any of the four tests can have."""

import ast
import traceback
from functools import partial
from typing import Any

from tictac.authoring import Mistake
from tictac.authoring.mistakes import written
from tictac.authoring.signs import Evidence, all_of, first_miss, not_
from tictac.game.notation import require_reachable
from tictac.lessons.lesson12_bug_hunt.cases import ESCAPED
from tictac.lessons.lesson12_bug_hunt.games import (
    STEPS,
    Question,
    right_answers,
)
from tictac.lessons.lesson12_bug_hunt.runs import Run
from tictac.lessons.lesson12_bug_hunt.signs import Asked, MadeUpGame, unfair

LIES = 10


def _lie(number: int, question: Question) -> Any:
    """One of the wrong answers to a question. The numbers from 0 to LIES go through them all."""
    right, board = right_answers(question), list(question.board)
    options: dict[str, list[Any]] = {
        "is_valid_move": [True, False, None],
        "move": [board, ["O"] * len(board), ["X"] * len(board)],
        "outcome": ["X", "O", "draw", None, ""],
        "ai_move": [None, *range(10)],
    }
    wrong = [option for option in options[question.function] if option not in right]
    return wrong[number % len(wrong)]


def _fails_or_hangs(run: Run) -> bool:
    return run.hung or run.error is not None


def _cannot_fail(evidence: Evidence) -> bool:
    """A loose `assert` lets some wrong answers pass. Only a missing one lets them all."""
    if evidence.miss.fault != ESCAPED or evidence.miss.got.run.hung:
        return False
    liars = [MadeUpGame(partial(_lie, number), _fails_or_hangs) for number in range(LIES)]
    return evidence.observe(evidence.function, liars, until_miss=True)[-1].miss is None


def _ignores_the_game(evidence: Evidence) -> bool:
    miss = evidence.miss
    if miss.fault == ESCAPED:
        return not miss.got.run.asked
    return isinstance(miss.error, NameError) and miss.error.name in STEPS


def _lets_it_pass(evidence: Evidence) -> bool:
    miss = evidence.miss
    return miss.fault == ESCAPED and miss.got.run.wrong_answer is not None and not miss.got.run.hung


def _board_is_impossible(evidence: Evidence) -> bool:
    error = evidence.miss.error
    places = traceback.walk_tb(error.__traceback__) if isinstance(error, ValueError) else []
    return any(frame.f_code.co_name == require_reachable.__name__ for frame, _ in places)


def _drops_its_moves(asked: Asked) -> bool:
    *moves, last = asked
    on_one_board = [each for each in moves if each.function == "move" and each.board == last.board]
    if last.function == "is_valid_move":
        return bool(on_one_board) and on_one_board[-1] is moves[-1] and moves[-1].square == last.square
    return last.function == "outcome" and len(on_one_board) > 1 and on_one_board[-2:] == moves[-2:]


def common_mistakes(name: str, question: str, right: str, loose: str) -> list[Mistake]:
    """Those of any test. The wrong answers ask `question`, which has the answer `right` and catches a bug."""
    start = f"def {name}(game):\n    "
    return [
        Mistake(
            "impossible-board",
            "The fault is in your board, not in the game: `parse_board` makes only boards that a real game can reach. "
            "X needs as many marks as O, or one more, and nobody moves after a win.",
            start + 'assert game.outcome(parse_board("XXX/.../...")) == "X"',
            _board_is_impossible,
        ),
        Mistake(
            "ignores-the-game",
            "Ask the game that your test is given: write `game.` before the function's name.",
            start + f'game = game_by("Ada")\n    assert {question} == {right}',
            _ignores_the_game,
            causes=[
                (first_miss(lambda case, miss: miss.error), "Does every call start with `game.`?"),
                (
                    first_miss(lambda case, miss: not miss.error),
                    "Does your test reach a call on the same `game` that is in its `def` line?",
                ),
            ],
        ),
        Mistake(
            "moves-not-kept",
            "Your last move is not on this board. `game.move` leaves the old board alone, and returns a new one. "
            "Do you keep it?",
            start + "board = new_board(3); game.move(board, 5); assert not game.is_valid_move(board, 5)",
            unfair(_drops_its_moves),
        ),
        Mistake(
            "cannot-fail",
            "Your test passes even a game that gets every answer wrong. Which `assert` should stop a wrong answer, "
            "and can it ever fail?",
            start + f"return {question} == {right}",
            _cannot_fail,
            causes=[
                (
                    written.ALWAYS_TRUE_OR,
                    "`== 2 or 4` always counts as true: to allow several answers, use `in` and a list.",
                ),
                (all_of(written.has_a(ast.Assert), written.has_a(ast.Try)), "An `except` can swallow its error."),
                (
                    not_(written.has_a(ast.Assert, ast.Raise)),
                    "Without one, nothing fails a test: not a comparison, a `print` or a `return`.",
                ),
            ],
        ),
        Mistake(
            "wrong-answer-passes",
            "You have found a question that shows the bug. Does an `assert` look at its answer, "
            "and does it fail for every answer that is wrong?",
            start + f"assert {question} {loose}".rstrip(),
            _lets_it_pass,
        ),
    ]
