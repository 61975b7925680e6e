"""Write a test that catches the bugs in how a game ends."""

from tictac.game.notation import parse_board
from tictac.game.rules import winner
from tictac.lessons.lesson12_bug_hunt.declaring import bug_hunt
from tictac.lessons.lesson12_bug_hunt.games import Game
from tictac.lessons.lesson12_bug_hunt.mistakes import common_mistakes
from tictac.lessons.lesson12_bug_hunt.signs import unprovoked


def test_endings(game: Game) -> None:
    """Fail if the game is wrong about who has won, or whether it is over."""
    assert game.outcome(parse_board("XXX/OO./...")) == "X"
    assert game.outcome(parse_board("XX./OOO/X..")) == "O"
    assert game.outcome(parse_board("XOX/XOO/OXX")) == "draw"
    assert game.outcome(parse_board("XOX/OXO/OXX")) == "X"
    assert game.outcome(parse_board("XOX/OXO/OX.")) is None


task = bug_hunt(
    test_endings,
    hints=[
        "For each complaint, draw the board as it was at that moment. What should `outcome` say about it?",
        'Each needs one line, such as `assert game.outcome(parse_board("XXX/OO./...")) == "X"`.',
        "You need a win for each player, a full board with no line, a full board with a line, "
        "and a board with one free square and no line.",
        '`"XOX/XOO/OXX"` is a draw. `"XOX/OXO/OX."` is still going on, and X can win it with the ninth move.',
    ],
)
task.add(*common_mistakes("test_endings", 'game.outcome(parse_board("XXX/OO./..."))', '"X"', ""))


@task.mistake(
    "only-wins",
    "Somebody has won on every board that you try. What else can `outcome` say?",
    sign=unprovoked(lambda asked: all(winner(list(each.board)) for each in asked), "Ivo", "Kai"),
)
def _(game):
    assert game.outcome(parse_board("XXX/OO./...")) == "X"
    assert game.outcome(parse_board("XX./OOO/X..")) == "O"
