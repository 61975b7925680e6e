"""Lesson 11: the check clicks real widgets, sees what a page would hide, and leaves nothing behind."""

import gc
import subprocess
import sys
import threading

import ipywidgets
import pytest

import tictac
from tests.support.answers import Answer, read_answers
from tests.support.classes import Graded, ipynb, lay_out
from tests.support.course import EXERCISES
from tests.support.learner import checked, notebook
from tictac.course.files import NOTEBOOKS, SOLUTIONS, model_answers
from tictac.game.rules import full_lines
from tictac.runtime.guard import Guard
from tictac.runtime.reachable import Reach
from tictac.views.clicking import Screen, faces

LESSON = "11_widgets"
MODELS = model_answers(LESSON)
GAME = MODELS["clickable_game"]
MOVE = "board = place_mark(board, whose_turn(board), square)"
LOGGED = GAME.replace(MOVE, f"with log: 1 / (square - 2); {MOVE}") + "from ipywidgets import Output\nlog = Output()"
SPINNING = GAME.replace(MOVE, f"while square == 2: Button()\n            {MOVE}")


def widgets_alive():
    gc.collect()
    return sum(ipywidgets.Widget in type(thing).__mro__ for thing in gc.get_objects())


@pytest.fixture
def messages(monkeypatch):
    """Everything that is sent to the page."""
    sent = []
    comm = type(ipywidgets.Button().comm)
    if not hasattr(comm, "publish_msg"):
        pytest.skip("ipywidgets 7 sends nothing without a kernel")
    monkeypatch.setattr(comm, "publish_msg", lambda _, kind, **parts: sent.append(kind))
    ipywidgets.Button().close()
    assert sent
    return sent


@pytest.mark.slow
def test_a_check_sends_nothing_and_leaves_nothing(messages):
    kinds = (ipywidgets.Widget, ipywidgets.Button, ipywidgets.Output)
    before = widgets_alive(), [dict(vars(kind)) for kind in kinds]
    messages.clear()
    assert checked("clickable_game", *MODELS.values())
    assert not checked("refresh_buttons", "def refresh_buttons(buttons, board): buttons[9]")
    assert (widgets_alive(), [dict(vars(kind)) for kind in kinds]) == before
    assert messages == []


def test_a_widget_that_is_on_the_page_is_put_back(messages):
    variables = notebook(
        """
        from ipywidgets import Button
        bell = Button(description="Ring")
        heard = []
        def make_buttons(size):
            bell.description, bell.square = "1", 1
            bell.on_click(heard.append)
            bell.observe(heard.append)
            bell.close()
            return [bell]
        """
    )
    bell = variables["bell"]
    messages.clear()
    assert tictac.check(variables["make_buttons"]).status == "failed"
    assert (bell.description, hasattr(bell, "square"), messages) == ("Ring", False, [])
    bell.click()
    bell.description = "Ring again"
    assert variables["heard"] == [] and bell.comm is not None


def test_another_thread_gets_ordinary_widgets_during_a_check():
    made = []
    with Guard(Reach()):
        thread = threading.Thread(target=lambda: made.append(ipywidgets.Button()))
        thread.start()
        thread.join()
        made.append(ipywidgets.Button())
    assert [button.comm is None for button in made] == [False, True]


def test_an_error_is_seen_even_where_a_notebook_would_swallow_it(monkeypatch):
    shell = type("Shell", (), {"showtraceback": lambda *args, **options: None, "kernel": None})()
    monkeypatch.setattr("ipywidgets.widgets.widget_output.get_ipython", lambda: shell)
    with ipywidgets.Output():
        raise ZeroDivisionError("outside a check, this is swallowed")
    result = checked("clickable_game", LOGGED)
    assert "The callback for square 2 stopped with a ZeroDivisionError." in result.lines[0]
    assert "1 / (square - 2)" in result.blocks[0][1]
    assert (result.board, result.squares) == (tictac.parse_board("X../.../..."), (2,))


def test_an_endless_callback_is_stopped_and_named():
    result = checked("clickable_game", SPINNING)
    assert result.lines[0] == "The callback for square 2 did not finish, so it was stopped."
    assert (result.mistake, result.may_hang) == ("endless-loop", True)


def test_the_line_to_paste_stops_at_the_click_that_went_wrong():
    variables = notebook(GAME.replace("status_text(board)", 'status_text(board).replace("It is a draw", "O wins")'))
    result = tictac.check(variables["clickable_game"])
    assert tictac.outcome(result.board) == "draw"
    assert Screen(eval(result.try_it, variables)).texts == ["O wins"]


@pytest.mark.parametrize(("call", "advice"), [('Button("1")', "description="), ("VBox(1, 2)", "one list")])
def test_a_widget_that_is_made_wrongly_is_explained_without_its_def_line(call, advice):
    result = checked("clickable_game", GAME.replace("status = Label()", call))
    assert advice in result.explanation


def test_unwritten_parts_do_not_cost_the_game():
    result = checked("clickable_game", "def make_buttons(size): ...", "def refresh_buttons(buttons, board): ...", GAME)
    assert (result.status, result.stood_in) == ("passed", ("make_buttons", "refresh_buttons"))


@pytest.mark.parametrize("size", [3, 4])
def test_the_games_hold_every_win_and_a_draw(size):
    boards = [board for game in EXERCISES["clickable_game"].cases if game.size == size for board in game.boards]
    for mark in "XO":
        won = {line for board in boards for line in full_lines(board, mark)}
        assert won == set(map(tuple, tictac.winning_lines(size)))
    assert "draw" in map(tictac.outcome, boards)


@pytest.mark.parametrize("name", MODELS)
def test_the_reference_agrees_with_every_case(name):
    exercise = EXERCISES[name]
    with Guard(Reach()):
        assert [case.code(name) for case in exercise.cases[::7] if case.run(exercise.reference)] == []


def test_a_model_answer_brings_its_own_imports():
    """Without them, every mutant would fail for the same dull reason."""
    assert Answer("make_buttons", "", MODELS["make_buttons"]).notebook()["make_buttons"](3)
    assert Answer("clickable_game", "", GAME).notebook()["clickable_game"](3)


def test_click_on_carries_on_from_a_game_in_progress():
    game = tictac.click_on(tictac.click_on(tictac.clickable_game(3), 5, "New game", 1), 1, 9)
    assert "".join(faces(Screen(game).squares)) == "X2345678O"
    for missing in (0, 10, "Undo"):
        with pytest.raises(ValueError, match=f"no button for {missing!r}"):
            tictac.click_on(game, missing)


def test_other_lessons_do_not_load_ipywidgets():
    code = """if True:
        import sys, tictac
        from tictac.grading.judging.worker import Grader
        Grader(None).warm_up()
        tictac.check(lambda mark: mark, "other")
        sys.exit("ipywidgets" in sys.modules)
    """
    assert subprocess.run([sys.executable, "-c", code], cwd=SOLUTIONS.parent).returncode == 0


@pytest.mark.slow
def test_grading_gives_the_notebooks_verdicts(tmp_path):
    late = next(each for each in read_answers("wrong") if str(each) == "connect_buttons: late-binding")
    wrong = {"late": ("connect_buttons", late.source), "logged": ("clickable_game", LOGGED)}
    imports = f"from tictac import {', '.join([*MODELS, 'new_board', 'outcome', 'is_valid_move', 'whose_turn'])}"
    files = {
        f"solved/{LESSON}.ipynb": (SOLUTIONS / f"{LESSON}.ipynb").read_bytes(),
        f"fresh/{LESSON}.ipynb": (NOTEBOOKS / f"{LESSON}.ipynb").read_bytes(),
        **{f"{who}/{LESSON}.ipynb": ipynb(f"{imports}, place_mark", source) for who, (_, source) in wrong.items()},
    }
    graded = Graded(tmp_path / "out", lay_out(tmp_path / "class", files))
    assert graded.statuses("solved") == dict.fromkeys(MODELS, "passed")
    assert graded.statuses("fresh") == dict.fromkeys(MODELS, "not attempted")
    for who, (name, source) in wrong.items():
        result, verdict = checked(name, source), graded.files[f"{who}/{LESSON}.ipynb"]["exercises"][name]
        assert (verdict["status"], verdict["mistake"]) == ("failed", result.mistake)
    assert any("ZeroDivisionError" in page.read_text() for page in (graded.out / "feedback").rglob("*logged*"))
