"""Write a test that catches the bugs in the computer's choice of move."""

from tictac.authoring.signs import Evidence
from tictac.game.board import Square
from tictac.game.moves import whose_turn
from tictac.game.notation import parse_board
from tictac.lessons.lesson12_bug_hunt.declaring import bug_hunt
from tictac.lessons.lesson12_bug_hunt.games import Game, Question, completing_squares, good_squares, right_answers
from tictac.lessons.lesson12_bug_hunt.mistakes import common_mistakes
from tictac.lessons.lesson12_bug_hunt.signs import Asked, MadeUpGame, unfair, unprovoked


def test_ai(game: Game) -> None:
    """Fail if the computer misses a win or a block, or allows a fork."""
    assert game.ai_move(parse_board("XX./OO./...")) == 3
    assert game.ai_move(parse_board("XX./O../...")) == 3
    assert game.ai_move(parse_board("X../.O./..X")) in [2, 4, 6, 8]


task = bug_hunt(
    test_ai,
    hints=[
        "For each complaint, what was on the board when the computer went wrong? Whose turn was it?",
        "It is X's turn when X and O have the same number of marks. "
        "Give both players two in a row: which square must X take?",
        "For the block, give two in a row to just one player, and make it the other's turn.",
        'For the fork, O must not take a corner of `"X../.O./..X"`. Any of the four sides is right, so use `in`.',
    ],
)
task.add(*common_mistakes("test_ai", 'game.ai_move(parse_board("XX./OO./..."))', "3", "in [3, 6]"))


def _demands_one_good_move(evidence: Evidence) -> bool:
    """Whether the test gets past the question that it failed on, once the game picks another good square."""
    if not unfair(lambda asked: asked[-1].function == "ai_move")(evidence):
        return False
    asked = evidence.miss.got.asked
    others = [square for square in good_squares(list(asked[-1].board)) if square != asked[-1].answer]
    games = [_ending_with(square, asked) for square in others]
    return any(seen.miss is None for seen in evidence.observe(evidence.function, games))


def _ending_with(square: Square, asked: Asked) -> MadeUpGame:
    """A right game that gives the same answers as before, except for the last."""
    answers = {each[:3]: each.answer for each in asked} | {asked[-1][:3]: square}
    return MadeUpGame(
        lambda question: answers.get(question[:3], right_answers(question)[0]),
        fails=lambda run: run.error is not None and len(run.asked) <= len(asked),
    )


def _could_win(question: Question) -> bool:
    board = list(question.board)
    return question.function == "ai_move" and bool(completing_squares(board, whose_turn(board)))


@task.mistake(
    "demands-one-good-move",
    "The marked squares are all allowed here, and your test takes only some of them. Accept them all with `in`, "
    "or choose a board that has just one right move.",
    sign=_demands_one_good_move,
)
def _(game):
    assert game.ai_move(parse_board("X../.O./..X")) == 2


@task.mistake(
    "wins-by-luck",
    "You do offer it a win, and it picks that square by luck. Give it something else that looks urgent.",
    sign=unprovoked(lambda asked: any(map(_could_win, asked)), "Lena"),
)
def _(game):
    assert game.ai_move(parse_board("XX./O../O..")) == 3
