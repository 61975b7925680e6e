"""How a learner's test is judged: it must pass each right game, and then fail each game that has a bug."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from tictac.authoring.cases import Case, Function, Miss, Reason, error_miss, with_place
from tictac.game.board import Board, Square
from tictac.lessons.lesson12_bug_hunt.bugs import Bug
from tictac.lessons.lesson12_bug_hunt.games import functions_by, good_squares
from tictac.lessons.lesson12_bug_hunt.reasons import what_it_said, why_it_is_right
from tictac.lessons.lesson12_bug_hunt.runs import Run, chase, run_test, steps_left

MOST_GOOD_MOVES = 9
FEW_QUESTIONS = 100

UNFAIR = "unfair"  # With this fault, `got` is the Run on a right game,
ESCAPED = "escaped"  # and with this one, an Escape.


@dataclass(repr=False)
class Escape:
    """A bug that was not caught."""

    bug: Bug
    run: Run


class RightGame(Case):
    """The test must pass."""

    def __init__(self, author: str) -> None:
        self.author = author

    def run(self, function: Function) -> Miss | None:
        return self._judge(run_test(function, functions_by(self.author), steps_left()), f"{self.author}'s game")

    def _judge(self, run: Run, game: str) -> Miss | None:
        if run.hung:
            wanted = "Either a loop never ends, or it asks too much: a few thousand questions are enough."
            return Miss("endless", wanted=wanted, subject="Your test")
        if run.error is None:
            return None
        is_verdict = isinstance(run.error, AssertionError) or not isinstance(run.error, Exception)
        if is_verdict:
            did = f"Your test fails {game}, which is right. So the test is unfair."
            miss = with_place(Miss("value", did, run, error=run.error, fault=UNFAIR), run.error)
            miss.wanted = "It had not asked the game anything yet. Does it call one of the game's functions?"
        else:
            miss = error_miss(run.error)
        if run.asked and (is_verdict or run.asked[-1].answer is type(run.error)):
            last = run.asked[-1]
            why, miss.squares = why_it_is_right(last)
            miss.board = list(last.board)
            miss.wanted = f"In the test's last question, {what_it_said(last)}. That is right: {why}."
            if last.answer is type(run.error):
                miss.wanted += " To expect that error, use `pytest.raises`, or `try` and `except`."
            elif isinstance(last.answer, list):
                miss.wanted += " It is a new board, in which square 1 is at index 0. Does your test use it?"
            else:
                miss.wanted += " Is that exactly what your `assert` allows? Quotes, capitals and square brackets count."
        return miss

    def code(self, name: str) -> str:
        return f'{name}(game_by("{self.author}"))'

    def wanted(self, miss: Miss) -> Reason:
        return f"{self.author}'s game is right, so your test should run to its end.", ()


class OtherRightGames(RightGame):
    """The test must pass games that pick the good moves which neither right author does."""

    def run(self, function: Function) -> Miss | None:
        steps = steps_left()
        for place in range(1, MOST_GOOD_MOVES):
            run = run_test(function, functions_by(self.author) | {"ai_move": partial(_good_move, place)}, steps)
            if not any(each.function == "ai_move" for each in run.asked):
                break
            if miss := self._judge(run, "a game that picks other good moves than Ada's or Ben's"):
                return miss
            if len(run.asked) > FEW_QUESTIONS:  # Such a test works its answers out, and is slow to repeat.
                break
            if all(
                len(good_squares(list(each.board))) <= place + 2 for each in run.asked if each.function == "ai_move"
            ):
                break
        return None

    def code(self, name: str) -> str:
        return ""


def _good_move(place: int, board: Board) -> Square:
    squares = good_squares(board)
    return squares[place % len(squares)]


class BuggyGames(Case):
    """The test must fail every one. They make one case, so that the message can count the catches."""

    calls = 5
    may_pass_at_random = False

    def __init__(self, bugs: Sequence[Bug]) -> None:
        self.bugs = bugs

    def run(self, function: Function) -> Miss | None:
        steps = steps_left()
        escapes = [Escape(bug, run) for bug in self.bugs if not (run := chase(function, bug, steps)).caught]
        if not escapes:
            return None
        # Where the test has seen a wrong answer already, it is nearest to a catch.
        escape = next((each for each in escapes if each.run.wrong_answer), escapes[0])
        bug, wrong = escape.bug, escape.run.wrong_answer
        did = (
            f"Your test passes the right games, and caught {len(self.bugs) - len(escapes)} of the {len(self.bugs)} "
            f"bugs. {bug.author}'s bug was not caught: “{bug.complaint}”"
        )
        return Miss("conduct", did, escape, _how_it_got_away(escape), board=wrong and list(wrong.board), fault=ESCAPED)

    def code(self, name: str) -> str:
        return f"hunt({name})"

    def call(self, name: str) -> str:
        return ""

    def wanted(self, miss: Miss) -> Reason:
        return "That happened on a game with a bug. A test should simply fail such a game.", ()


def _how_it_got_away(escape: Escape) -> str:
    run = escape.run
    if run.hung:
        return "On that game your test never finishes, so it never gets to fail. Does a loop wait on the game?"
    if run.wrong_answer:
        return f"On this board, {what_it_said(run.wrong_answer)}. That is wrong, but your test let it pass."
    if run.error is not None:
        return "Your test did fail that game, but only after right answers, so it has not caught the bug."
    if not run.asked:
        return "Your test did not ask that game anything."
    luck = "Chance did not bring up" if run.used_chance else "Your test never asks"
    return f"{luck} a question that this game gets wrong. {escape.bug.clue}"
