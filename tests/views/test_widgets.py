import html
import re

import pytest

import tictac
from tests.support.learner import notebook


def click(game, *squares):
    for square in squares:
        game.grid.children[square - 1].click()


def names(game):
    return [button.description for button in game.grid.children]


def words(widget):
    return re.sub(r"\s+", " ", html.unescape(re.sub(r"<[^>]+>", " ", widget.value))).strip()


def test_a_whole_game_with_stray_clicks():
    game = tictac.play(o="human")
    click(game, 1, 1, 4, 4, 2, 5, 3, 9, 3)
    assert game.match.moves == [1, 4, 2, 5, 3]
    assert words(game.status).startswith("X wins") and words(game.tally) == "Two people 1 X 0 O 0 Draws"
    assert names(game)[2:4] == ["Square 3, X, last move, winning line", "Square 4, O"]
    game.buttons["New game"].click()
    assert names(game)[0] == "Square 1, empty" and words(game.tally) == "Two people 1 X 0 O 0 Draws"


def test_the_computer_goes_first_or_second():
    game = tictac.play(o="perfect")
    click(game, 1)
    assert game.match.moves == [1, 5] and "chose square 5" in words(game.status)
    game.settings["O"].value, game.settings["X"].value = "human", "medium"
    assert len(game.match.moves) == 1 and words(game.status).startswith("Your move (O)")


def test_the_board_can_be_changed_on_the_page():
    game = tictac.play(size=5, in_a_row=5)
    game.settings["size"].value = 4
    game.settings["in_a_row"].value = 3
    assert (len(names(game)), game.match.in_a_row) == (16, 3)
    assert [value for _, value in game.settings["in_a_row"].options] == [3, 4]


def test_hint_analysis_and_review():
    game = tictac.play(o="human")
    click(game, 1)
    game.buttons["Hint"].click()
    game.analysis.value = True
    assert names(game)[3:5] == ["Square 4, empty, leads to a loss", "Square 5, empty, suggested, leads to a draw"]
    game.analysis.value = False
    click(game, 5, 9, 3, 7, 4, 8)
    game.buttons["Review"].click()
    assert names(game)[2] == "Square 3, O, last move, the losing move" and names(game)[6] == "Square 7, empty"
    game.buttons["Forward"].click()
    assert words(game.status).startswith("Move 5 of 7") and names(game)[6] == "Square 7, X, last move"


def test_two_computers_play_to_the_clock():
    game = tictac.play(x="perfect", o="perfect")
    click(game, 1)
    game.clock.value += 1
    assert game.match.moves == [] and "Press Start" in words(game.status)
    game.buttons["Pause"].click()
    for _ in range(12):
        game.clock.value += 1
    assert words(game.status).startswith("It's a draw") and words(game.tally).endswith("0 X 0 O 1 Draws")


@pytest.mark.parametrize(
    ("body", "said"),
    [("return 1 / 0", "ZeroDivisionError"), ("return '<b>'", "&lt;b&gt;"), ("while True: pass", "did not finish")],
)
def test_a_faulty_player_is_named_on_the_page(body, said):
    game = tictac.play(o=notebook(f"def my_player(board):\n    {body}")["my_player"])
    click(game, 5)
    assert "my_player" in game.status.value and said in game.status.value
