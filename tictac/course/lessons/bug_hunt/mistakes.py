"""Mistakes in a test, recognised from the questions that it asks a game and what it makes of the answers."""

import ast
import traceback
from collections.abc import Callable
from functools import partial
from typing import Any

from tictac.checking.cases import Case, Function, Reason
from tictac.checking.diagnosis import Evidence, Sign, Symptom, all_of, first_miss, not_
from tictac.checking.exercise import Mistake
from tictac.checking.miss import Miss
from tictac.course import written
from tictac.course.lessons.bug_hunt.games import STEPS, Question, completing_squares, good_squares, liar, right_answers
from tictac.course.lessons.bug_hunt.trials import Escape, Run, run_test, steps_left
from tictac.game.moves import free_squares, whose_turn
from tictac.game.notation import require_reachable
from tictac.game.rules import winner

Asked = list[Question]
LIES = 10


class _Liar(Case):
    """A game that gets everything wrong. There is no miss if the test passes even that."""

    def __init__(self, lie: Callable[[Question], Any]) -> None:
        self.lie = lie

    def run(self, function: Function) -> Miss | None:
        run = run_test(function, liar(self.lie), steps_left())
        return Miss("value", "") if run.hung or run.error is not None else None

    def code(self, name: str) -> str:
        return ""

    def wanted(self, miss: Miss) -> Reason:
        return "", ()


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


def _cannot_fail(evidence: Evidence) -> bool:
    """A loose `assert` lets some wrong answers pass. Only a missing one lets them all."""
    if not isinstance(evidence.miss.got, Escape) or evidence.miss.got.run.hung:
        return False
    liars = [_Liar(partial(_lie, number)) for number in range(LIES)]
    return evidence.observe(evidence.function, liars, until_miss=True)[-1].miss is None


def _ignores_the_game(evidence: Evidence) -> bool:
    error, got = evidence.miss.error, evidence.miss.got
    return (isinstance(error, NameError) and error.name in STEPS) or (isinstance(got, Escape) and not got.run.asked)


def _lets_it_pass(evidence: Evidence) -> bool:
    got = evidence.miss.got
    return isinstance(got, Escape) and got.run.wrong_answer is not None and not got.run.hung


def _board_is_impossible(evidence: Evidence) -> bool:
    error = evidence.miss.error
    places = traceback.walk_tb(error.__traceback__) if isinstance(error, ValueError) else []
    return any(frame.f_code.co_name == require_reachable.__name__ for frame, _ in places)


def _unfair(test: Callable[[Asked], object]) -> Sign:
    """An `assert` fails on a right game, after questions that pass `test`."""

    def sign(evidence: Evidence) -> bool:
        run = evidence.miss.got
        return isinstance(run, Run) and evidence.miss.kind == "value" and bool(run.asked and test(run.asked))

    return sign


def _unprovoked(test: Callable[[Asked], object], *authors: str) -> Sign:
    """A bug (by one of these authors, if any are named) never shows, and the questions pass `test`."""

    def sign(evidence: Evidence) -> bool:
        got = evidence.miss.got
        if not isinstance(got, Escape) or got.run.wrong_answer or got.run.error or got.run.hung:
            return False
        return (not authors or got.bug.author in authors) and bool(got.run.asked and test(got.run.asked))

    return sign


def _drops_its_moves(asked: Asked) -> bool:
    *moves, last = asked
    on_one_board = [each for each in moves if each.function == "move" and each.board == last.board]
    if last.function == "is_valid_move":
        return bool(on_one_board) and on_one_board[-1] is moves[-1] and moves[-1].square == last.square
    return last.function == "outcome" and len(on_one_board) > 1 and on_one_board[-2:] == moves[-2:]


def _demands_one_good_move(evidence: Evidence) -> bool:
    """Whether the test gets past the question that it failed on, once the game picks another good square."""
    if not _unfair(lambda asked: asked[-1].function == "ai_move")(evidence):
        return False
    last = evidence.miss.got.asked[-1]
    others = [square for square in good_squares(list(last.board)) if square != last.answer]
    cases = [_OtherChoice(evidence.miss.got.asked, square) for square in others]
    return any(seen.miss is None for seen in evidence.observe(evidence.function, cases))


class _OtherChoice(_Liar):
    """A right game that gives the same answers as before, except for the last. No miss if the test accepts it."""

    def __init__(self, asked: Asked, square: int) -> None:
        answers = {each[:3]: each.answer for each in asked} | {asked[-1][:3]: square}
        super().__init__(lambda question: answers.get(question[:3], right_answers(question)[0]))
        self.count = len(asked)

    def run(self, function: Function) -> Miss | None:
        run = run_test(function, liar(self.lie), steps_left())
        return Miss("value", "") if run.error is not None and len(run.asked) <= self.count else None


def _only_free_squares(asked: Asked) -> bool:
    tried = [each.square[0] in free_squares(list(each.board)) for each in asked if each.square]
    return bool(tried) and all(tried)


def _could_win(question: Question) -> bool:
    board = list(question.board)
    return question.function == "ai_move" and bool(completing_squares(board, whose_turn(board)))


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
        Symptom(
            "ignores-the-game",
            "Each question has to go to the game that your test is given.",
            start + f'game = game_by("Ada")\n    assert {question} == {right}',
            _ignores_the_game,
            causes=[
                (first_miss(lambda case, miss: miss.error), "Does every call start with `game.`?"),
                (
                    first_miss(lambda case, miss: not miss.error),
                    "None does. Does your test reach a call on the very `game` that is in its `def` line?",
                ),
            ],
        ),
        Mistake(
            "moves-not-kept",
            "Your last move is not on this board. `game.move` leaves the old board alone, and returns a new one. "
            "Do you keep it?",
            start + "board = new_board(3); game.move(board, 5); assert not game.is_valid_move(board, 5)",
            _unfair(_drops_its_moves),
        ),
        Symptom(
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
            "and does it rule out every answer that is wrong?",
            start + f"assert {question} {loose}".rstrip(),
            _lets_it_pass,
        ),
    ]


ONLY_GOOD_MOVES = Mistake(
    "only-good-moves",
    "The game is only ever asked about free squares, and half of its job is to say no. Which line should ask about "
    "some that it must refuse, and does it run for them?",
    """
    def test_moves(game):
        for square in range(1, 10):
            assert game.is_valid_move(new_board(3), square)
    """,
    _unprovoked(_only_free_squares, "Cleo", "Dev", "Fay"),
)
BUG_HIDDEN_BY_A_MARK = Mistake(
    "bug-hidden-by-a-mark",
    "You do try a number that is too small, but on your board the game says no by luck. An index below 0 counts "
    "from the end of the list. Is the square that it lands on free?",
    """
    def test_moves(game):
        board = parse_board("X../.../..O")
        for square in [0, 1, 10]:
            assert not game.is_valid_move(board, square)
    """,
    _unprovoked(lambda asked: any(each.square and each.square[0] < 1 for each in asked), "Cleo"),
)
ONLY_WINS = Mistake(
    "only-wins",
    "Somebody has won on every board that you try. What else can `outcome` say?",
    """
    def test_endings(game):
        assert game.outcome(parse_board("XXX/OO./...")) == "X"
        assert game.outcome(parse_board("XX./OOO/X..")) == "O"
    """,
    _unprovoked(lambda asked: all(winner(list(each.board)) for each in asked), "Ivo", "Kai"),
)
DEMANDS_ONE_GOOD_MOVE = Mistake(
    "demands-one-good-move",
    "The marked squares are all allowed here, and your test takes only some of them. Accept them all with `in`, "
    "or choose a board that has just one right move.",
    """
    def test_ai(game):
        assert game.ai_move(parse_board("X../.O./..X")) == 2
    """,
    _demands_one_good_move,
)
WINS_BY_LUCK = Mistake(
    "wins-by-luck",
    "You do offer it a win, and it stumbles on that square by luck. Give it something else that looks urgent.",
    """
    def test_ai(game):
        assert game.ai_move(parse_board("XX./O../O..")) == 3
    """,
    _unprovoked(lambda asked: any(map(_could_win, asked)), "Lena"),
)
ONLY_SMALL_BOARDS = Mistake(
    "only-small-boards",
    "All your boards are 3×3, where these games are perfect. A 4×4 board has four rows, of four squares each.",
    """
    def test_big_board(game):
        assert game.outcome(parse_board("XXX/OO./...")) == "X"
    """,
    _unprovoked(lambda asked: all(len(each.board) == 9 for each in asked)),
)
