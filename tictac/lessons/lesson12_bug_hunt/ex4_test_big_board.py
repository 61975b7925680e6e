"""Write a test that catches the bugs that do not show on a 3×3 board."""

from tictac.game.board import new_board
from tictac.game.notation import parse_board
from tictac.lessons.lesson12_bug_hunt.declaring import bug_hunt
from tictac.lessons.lesson12_bug_hunt.games import Game
from tictac.lessons.lesson12_bug_hunt.mistakes import common_mistakes
from tictac.lessons.lesson12_bug_hunt.signs import unprovoked


def test_big_board(game: Game) -> None:
    """Fail if the game is wrong on a 4×4 board."""
    assert game.is_valid_move(new_board(4), 16)
    assert game.move(new_board(4), 1) == parse_board("X.../..../..../....")
    assert game.outcome(parse_board("XXX./OO../..../....")) is None
    assert game.outcome(parse_board("XOXO/XOXO/OX../....")) is None


task = bug_hunt(
    test_big_board,
    hints=[
        "Which of the game's functions is each complaint about? You will need three of the four.",
        "`new_board(4)` is enough for Pia and Quinn. `game.move` returns a board, whose first square is `[0]`.",
        "For Rosa and Sam, make boards on which the game should still be going on, so that `outcome` is `None`.",
        '`"XXX./OO../..../...."` has only three in a row. `"XOXO/XOXO/OX../...."` has ten marks, and no line.',
    ],
)
task.add(*common_mistakes("test_big_board", "game.is_valid_move(new_board(4), 16)", "True", "in [True, False]"))


@task.mistake(
    "only-small-boards",
    "All your boards are 3×3, where these games are perfect. A 4×4 board has four rows, of four squares each.",
    sign=unprovoked(lambda asked: all(len(each.board) == 9 for each in asked)),
)
def _(game):
    assert game.outcome(parse_board("XXX/OO./...")) == "X"
