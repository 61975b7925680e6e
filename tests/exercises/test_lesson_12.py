"""Lesson 12: its games, how a learner's test is scored, and pytest inside a notebook."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import tictac
from tests.support.classes import Graded, lay_out
from tests.support.learner import checked, notebook
from tictac.course.files import NOTEBOOKS, SOLUTIONS, model_answers
from tictac.game.moves import after_move
from tictac.game.players import winning_squares
from tictac.game.search import best_moves
from tictac.lessons.lesson12_bug_hunt import game_by, hunt, run_pytest
from tictac.lessons.lesson12_bug_hunt.bugs import BUG_BY, BUGS, RIGHT_AUTHORS
from tictac.lessons.lesson12_bug_hunt.games import good_squares, source_with
from tools import build_lessons
from tools.make_sample_class import hand_in

LESSON = "12_bug_hunt"
MODELS = model_answers(LESSON)
PROSE = "\n".join(cell.source for cell in build_lessons.read(SOLUTIONS / f"{LESSON}.ipynb").cells)
X_WINS = 'def test_endings(game):\n    assert game.outcome(parse_board("XXX/OO./...")) == "X"\n'
HANGS_ON_A_DRAW = """
def test_endings(game):
    while game.outcome(parse_board("XOX/XOO/OXX")) is None:
        pass
"""


def test_the_right_games_keep_their_promises_on_every_position():
    games = [game_by(author) for author in RIGHT_AUTHORS]
    for board in tictac.all_positions():
        assert games[0].outcome(board) == tictac.outcome(board)
        if tictac.outcome(board) is None:
            me = tictac.whose_turn(board)
            allowed = winning_squares(board, me) or winning_squares(board, tictac.other(me)) or best_moves(board)
            assert good_squares(board) == allowed
            assert [game.ai_move(board) for game in games] == [allowed[0], allowed[-1]]


@pytest.mark.parametrize("author", BUG_BY)
def test_a_bug_is_one_line_and_its_complaint_is_in_the_lesson(author):
    pairs = zip(source_with(None).splitlines(), source_with(BUG_BY[author]).splitlines(), strict=True)
    assert [wrong.strip() for right, wrong in pairs if right != wrong] == [BUG_BY[author].wrong_line]
    assert f"| {author} | “{BUG_BY[author].complaint}” |" in PROSE


@pytest.mark.parametrize("author", [bug.author for bug in BUGS["test_big_board"]])
def test_the_big_board_bugs_hide_on_3x3(author):
    game = game_by(author)
    for board in tictac.all_positions()[::7]:
        assert game.outcome(board) == tictac.outcome(board)
        for square in tictac.free_squares(board):
            assert game.move(board, square) == after_move(board, square)


def test_the_message_counts_the_catches_and_keeps_the_wrong_line_back():
    text = str(checked("test_endings", X_WINS))
    assert "caught 1 of the 5 bugs" in text and BUG_BY["Hana"].complaint in text
    assert BUG_BY["Hana"].wrong_line not in text


def test_hunt_shows_the_wrong_line_of_a_catch_alone():
    card = hunt(notebook(X_WINS)["test_endings"])
    assert [bug.author for bug in BUG_BY.values() if bug.wrong_line in repr(card)] == ["Gus"]
    assert card._repr_html_().count("the wrong line") == 1 and "def outcome" in card._repr_html_()


def test_the_four_model_tests_together_catch_every_bug():
    everything = "def test_everything(game):\n" + "".join(f"    {name}(game)\n" for name in MODELS)
    assert "caught 17 of 17" in repr(hunt(notebook(*MODELS.values(), everything)["test_everything"]))


@pytest.mark.parametrize(
    ("body", "said"),
    [("...", "first"), ("assert False", "no catch counts"), ("input()", "typing"), ("while True: pass", "stopped")],
)
def test_hunt_always_comes_back_and_gives_nothing_for_a_bad_test(body, said):
    text = repr(hunt(notebook(f"def test_it(game):\n    {body}")["test_it"]))
    assert said in text and "Caught" not in text


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ('assert game.outcome(parse_board("XOX/OXO/OXX")) == "draw"', "X has squares 1, 5 and 9"),
        ('assert game.outcome(parse_board("XOX/XOO/OXX")) is None', "the board is full"),
        ("assert game.is_valid_move(new_board(3), 0)", "the squares go from 1 to 9"),
        ('assert game.move(new_board(4), 1)[0] == "O"', "it is X's turn"),
        ('assert game.ai_move(parse_board("XX./OO./...")) == 6', "it can win on square 3"),
        ('game.move(parse_board("X../.../..."), 1)', "square 1 is taken. To expect that error"),
    ],
)
def test_an_unfair_test_is_shown_its_own_line_and_the_reason(line, why):
    result = checked("test_moves", f"def test_moves(game):\n    {line}")
    assert why in result.lines[1] and result.blocks[0][1].startswith(line)


def test_expecting_an_error_that_was_not_promised_is_unfair():
    body = "with pytest.raises(ValueError): game.is_valid_move(new_board(3), 0)"
    text = str(checked("test_moves", f"import pytest\ndef test_moves(game):\n    {body}"))
    assert "unfair" in text and "DID NOT RAISE" in text and body in text


def test_telling_the_games_apart_without_asking_them_catches_nothing():
    by_identity = """
    def test_moves(game):
        game.is_valid_move(new_board(3), 5)
        assert game._functions is game_by("Ada")._functions or game._functions is game_by("Ben")._functions
    """
    assert "caught 0 of the 4" in str(checked("test_moves", by_identity))


@pytest.mark.slow
def test_a_test_that_hangs_on_a_bug_is_told_so():
    result = checked("test_endings", HANGS_ON_A_DRAW)
    assert "Ivo's bug was not caught" in result.lines[0] and "never finishes" in result.lines[1]
    assert result.mistake is None


def test_an_unknown_author_is_explained():
    with pytest.raises(ValueError, match="The authors are Ada, Ben, Cleo"):
        game_by("Zed")


@pytest.mark.slow
def test_pytest_sees_each_edit_and_leaves_nothing_behind(tmp_path, monkeypatch, capsys):
    lay_out(tmp_path, {"work/test_game.py": "mine", "scratch/.keep": ""})
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "scratch"))
    monkeypatch.setenv("PYTEST_ADDOPTS", "--no-such-option")
    files, environment = set(tmp_path.rglob("*")), dict(os.environ)
    reports = []
    for source in [X_WINS, X_WINS, X_WINS.replace('== "X"', "in EITHER") + 'EITHER = ["X", "O"]']:
        run_pytest(notebook(source)["test_endings"], authors=["Ada", "Gus"])
        reports.append(capsys.readouterr().out)
    assert reports[0] == reports[1] and "assert 'O' == 'X'" in reports[0]
    assert "= 1 failed, 1 passed =" in reports[0] and "= 2 passed =" in reports[2]
    assert set(tmp_path.rglob("*")) == files and Path("test_game.py").read_text() == "mine"
    assert dict(os.environ) == environment and "test_game" not in sys.modules


@pytest.mark.slow
def test_the_lessons_file_works_in_a_terminal_and_imported_references_are_not_collected(tmp_path):
    example = re.search(r"```python\n(.*?)```", PROSE, re.DOTALL)[1]
    lay_out(tmp_path, {"test_game.py": f"{example}\nfrom tictac import {', '.join(MODELS)}\n"})
    environment = {**os.environ, "PYTHONPATH": str(SOLUTIONS.parent), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "test_game.py"]
    report = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True).stdout
    assert "collected 1 item" in report and "assert 'O' == 'X'" in report


@pytest.mark.slow
def test_grading_agrees_with_the_notebook(tmp_path):
    with_raises = """
import pytest
def test_moves(game):
    game.move(new_board(3), 9)
    for square in [0, 1, 10]:
        with pytest.raises(ValueError):
            game.move(parse_board("X../.../..."), square)
"""
    name = f"{LESSON}.ipynb"
    files = {
        f"solved/{name}": (SOLUTIONS / name).read_bytes(),
        f"blank/{name}": (NOTEBOOKS / name).read_bytes(),
        f"mixed/{name}": hand_in(LESSON, {"test_moves": with_raises, "test_endings": X_WINS}, whole=True),
    }
    graded = Graded(tmp_path / "out", lay_out(tmp_path / "class", files))
    statuses = {who: {name: graded.statuses(who)[name] for name in MODELS} for who in ("solved", "blank", "mixed")}
    assert statuses["solved"] == dict.fromkeys(MODELS, "passed")
    assert statuses["blank"] == dict.fromkeys(MODELS, "not attempted")
    assert statuses["mixed"] == dict.fromkeys(MODELS, "passed") | {"test_endings": "failed"}
    in_notebook = checked("test_endings", X_WINS)
    in_notebook.offers = []
    assert graded.files[f"mixed/{name}"]["exercises"]["test_endings"]["message"] == str(in_notebook)
