"""Lesson 10: its cases, its lines to paste, and the same verdicts through `tictac grade`."""

import ast
import io
from contextlib import redirect_stdout

import pytest

import tictac
from tests.support.answers import read_answers
from tests.support.classes import Graded, ipynb, lay_out
from tests.support.learner import checked, notebook
from tictac.authoring.boards import with_outcomes
from tictac.course.files import NOTEBOOKS, SOLUTIONS, model_answers
from tictac.game.moves import after_move
from tictac.lessons.lesson10_classes.scripting import way_to
from tictac.runtime.failure import shown

FILE = "10_classes.ipynb"
MODEL = model_answers("10_classes")
IMPORTS = "from tictac import ask_move, free_squares, new_board, outcome, place_mark, whose_turn"
WRONG = [answer for answer in read_answers("wrong") if answer.exercise in MODEL]
GRADED = {answer.exercise: answer for answer in reversed(WRONG)}  # the first for each exercise


def test_each_board_is_reached_by_a_real_game():
    for cells, result in with_outcomes():
        board = tictac.new_board(tictac.board_size(cells))
        *before, last = way_to(cells, result) or [None]
        for square in before:
            board = after_move(board, square)
        assert tictac.outcome(board) is None
        assert (after_move(board, last) if last else board) == cells


@pytest.mark.parametrize(
    "answer", [each for each in WRONG if each.label in ("unnamed", "shared-between-objects")], ids=str
)
def test_the_line_to_paste_does_what_the_message_says(answer):
    result, variables = answer.result(), answer.notebook()
    *steps, question = map(ast.unparse, ast.parse(result.try_it).body)
    try:
        with redirect_stdout(io.StringIO()):
            exec("\n".join(steps), variables)
            happened = f"was `{shown(eval(question, variables))}`."
    except Exception as error:
        happened = f" {type(error).__name__}."
    assert result.lines[0].endswith(happened)


def test_a_game_may_insist_on_the_learners_own_players():
    game = MODEL["Game"].replace("self.size = size", "self.size = size; assert isinstance(one, Player)")
    result = checked("Game", MODEL["Player"], game)
    assert (result.status, result.notes) == ("passed", [])


def test_a_line_that_repeats_a_chance_failure_runs(capsys):
    source = MODEL["Computer"].replace("self.strategy(cells)", "random_move(cells)")
    notebook(source, checked("Computer", source).try_it)
    assert len(capsys.readouterr().out.split()) == 20


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lesson_10")
    subclasses = [MODEL["Person"], MODEL["Computer"]]
    files = {
        "solved": (SOLUTIONS / FILE).read_bytes(),
        "untouched": (NOTEBOOKS / FILE).read_bytes(),
        "wrong": ipynb(IMPORTS, *(GRADED[name].source for name in MODEL)),
        "no_base": ipynb(IMPORTS, *subclasses),
        "broken_base": ipynb(IMPORTS, MODEL["Player"].replace("name):", "name)"), *subclasses),
        "base_last": ipynb(IMPORTS, "class Player: pass", *subclasses, MODEL["Player"]),
        "borrowed": ipynb("import tictac", "class Player(tictac.Player): pass", IMPORTS, *subclasses),
    }
    lay_out(folder / "class", {f"{student}/{FILE}": data for student, data in files.items()})
    return Graded(folder / "out", folder / "class")


@pytest.mark.slow
@pytest.mark.parametrize(("student", "status"), [("solved", "passed"), ("untouched", "not attempted")])
def test_the_lesson_itself_is_graded(graded, student, status):
    assert graded.statuses(student) == dict.fromkeys(MODEL, status)


@pytest.mark.slow
def test_wrong_answers_are_graded_as_they_are_checked(graded):
    grades = graded.files[f"wrong/{FILE}"]["exercises"]
    assert {name: grade["mistake"] for name, grade in grades.items()} == {
        name: answer.result().mistake for name, answer in GRADED.items()
    }


@pytest.mark.parametrize(
    ("student", "status"),
    [("no_base", "not attempted"), ("broken_base", "failed"), ("base_last", "passed"), ("borrowed", "failed")],
)
@pytest.mark.slow
def test_a_base_class_costs_only_its_own_mark(graded, student, status):
    statuses = graded.statuses(student)
    assert [statuses[name] for name in ("Player", "Person", "Computer")] == [status, "passed", "passed"]
