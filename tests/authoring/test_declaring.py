"""An exercise from outside our course: how it is declared, and that it can be checked."""

import json
import sys
from dataclasses import asdict

import pytest

from tests.support.classes import lay_out
from tests.support.course import COURSE, EXERCISES
from tests.support.learner import notebook
from tictac import free_squares, parse_board
from tictac.authoring import domains, exercise
from tictac.checker.comparing.behaviour import Behaviour
from tictac.course.course import CourseError, load_course


@exercise(hints=["Which four squares are the corners?"])
def free_corners(board):
    """The corner squares that are free, rising."""
    return [square for square in (1, 3, 7, 9) if board[square - 1] == " "]


@free_corners.mistake("counts-from-zero", "Squares are numbered from 1.")
def _(board):
    return [index for index in (0, 2, 6, 8) if board[index] == " "]


@free_corners.mistake("broken-sign", "Never told.", sign=lambda evidence: evidence.no_such_thing)
def _():
    corners = [1, 3, 7]

    def free_corners(board):
        return corners


def judged(task, *cells):
    return COURSE.new_judge().result(task, notebook(*cells)[task.name])


def test_a_model_answer_is_a_whole_exercise():
    right = judged(free_corners, "def free_corners(board): return [n for n in free_squares(board) if n % 2 and n != 5]")
    assert right.exhaustive and "every 3×3 position (all 5,478 of them)" in str(right)
    wrong = judged(free_corners, "def free_corners(cells): return [n for n in [0, 2, 6, 8] if cells[n] == ' ']")
    assert (wrong.mistake, wrong.case.board, wrong.miss.got) == ("counts-from-zero", [" "] * 9, [0, 2, 6, 8])
    assert judged(free_corners, "def free_corners(board): print(1)").mistake == "prints-instead-of-returning"
    assert free_corners(parse_board("X../.../...")) == [3, 7, 9]


def test_it_may_lean_on_any_of_our_exercises():
    answer = "def free_corners(board): return [n for n in (1, 3, 7, 9) if n in free_squares(board)]"
    assert judged(free_corners, "def free_squares(board): ...", answer).stood_in == ("free_squares",)


def test_a_wrong_answer_becomes_a_learners_cell():
    one, two = (mistake.wrong_answer for mistake in free_corners.mistakes)
    assert one == 'def free_corners(board):\n    return [index for index in (0, 2, 6, 8) if board[index] == " "]\n'
    assert two == "corners = [1, 3, 7]\n\ndef free_corners(board):\n    return corners\n"


def test_a_sign_that_raises_is_not_lost():
    result = judged(free_corners, free_corners.mistakes[1].wrong_answer)
    assert result.mistake != "broken-sign" and "no_such_thing" in str(result.sign_errors["broken-sign"])


@pytest.mark.parametrize(
    ("model", "on", "count", "claim"),
    [
        (lambda size: size, None, 8, "each size from 3 to 10"),
        (lambda square, size: square, None, 380, "every square of every size"),
        (lambda mark: mark, None, 2, "both marks"),
        (lambda mark, board: mark, None, 2 * 5478, "all 5,478"),
        (lambda board: 0, domains.FINISHED, 958, "every finished 3×3 position (all 958"),
        (lambda board, square: 0, domains.FREE_SQUARES, 16167, "every unfinished 3×3 position (all 4,520"),
        (lambda board, size: 0, domains.POSITIONS.and_bigger(), 5888, "and on 410 bigger boards"),
    ],
)
def test_parameters_are_filled_with_every_value_that_applies(model, on, count, claim):
    task = exercise(model, on=on)
    assert len(task.cases) == count and claim in task.proof


def test_other_parameters_need_cases():
    with pytest.raises(TypeError, match="needs cases="):
        exercise(lambda text: text)


@pytest.mark.parametrize(
    ("options", "model", "right", "wrong"),
    [
        ({"any_order": True}, lambda board: free_squares(board), "set(free_squares(board))", "free_squares(board) * 2"),
        ({"any_of": free_squares}, lambda board: free_squares(board)[0], "free_squares(board)[-1]", "1"),
    ],
)
def test_keywords_loosen_the_comparison(options, model, right, wrong):
    model.__name__ = "task"
    task = exercise(model, on=domains.UNFINISHED, **options)
    assert [bool(judged(task, f"def task(board): return {each}")) for each in (right, wrong)] == [True, False]


@pytest.mark.parametrize(("body", "kind"), [("return 'X'", None), ("return 'O'", "value"), ("board.pop()", "changed")])
def test_asking_and_comparing_need_only_plain_data_between_them(body, kind):
    case, function = EXERCISES["whose_turn"].cases[0], notebook(f"def whose_turn(board): {body}")["whose_turn"]
    reply = json.dumps(asdict(case.observe(function)))
    assert getattr(case.compare(Behaviour(**json.loads(reply))), "kind", None) == kind


def test_two_exercises_of_one_name_are_refused(tmp_path, monkeypatch):
    source = "from tictac.authoring import exercise\n@exercise()\ndef twice(size): return size"
    files = {
        f"clash/lesson0{n}_x/{name}.py": text for n in "12" for name, text in [("ex1", source), ("__init__", "TITLE=1")]
    }
    monkeypatch.setattr(sys, "path", [str(lay_out(tmp_path, files | {"clash/__init__.py": ""})), *sys.path])
    with pytest.raises(CourseError, match="twice is in 02_x, and in 01_x already"):
        load_course("clash")
