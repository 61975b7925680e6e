"""The three courses in examples/, and work that is for another one."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.classes import Graded, graded_with, lay_out, run
from tests.support.marking import mark
from tictac.course.files import model_answers

COURSES = Path(__file__).parents[2] / "examples" / "courses"
RIGHT_SEARCH = (COURSES / "minimax" / "hand_ins" / "sample_01.py").read_text(encoding="utf-8")


def graded(tmp_path, name):
    """Its hand-ins, and its starter file as it is."""
    [starter] = (COURSES / name / "starter").glob("*.py")
    lay_out(tmp_path, {"untouched.py": starter.read_bytes()})
    hand_ins = [*(COURSES / name / "hand_ins").glob("*.py"), tmp_path / "untouched.py"]
    return Graded(tmp_path / "out", *hand_ins, "--course", COURSES / name)


def with_status(result, student, status):
    return {name for name, its in result.statuses(student).items() if its == status}


@pytest.mark.slow
def test_a_search_on_a_board_of_rows(tmp_path):
    result = graded(tmp_path, "minimax")
    assert result.scores() == {"sample_01": 10, "sample_02": 3, "untouched": 0}
    assert with_status(result, "sample_02", "failed") == {"result", "winner", "minimax"}
    assert set(result.statuses("untouched").values()) == {"not attempted"}
    right, wrong = (result.files[f"sample_0{n}.py"]["exercises"] for n in "12")
    assert all(each["exhaustive"] for each in right.values()) and wrong["winner"]["right"] == [5460, 5478, 5478]
    assert "Right on 5,460 of 5,478 cases (99%)" in (result.out / "report.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_helpers_a_game_and_points_by_hand_make_one_grade(tmp_path):
    result = graded(tmp_path, "console")
    assert set(result.scores().values()) == {None} and result.listed("style, for 3 students")
    assert with_status(result, "sample_02", "failed") == {"display_board", "enter_move", "input"}
    assert with_status(result, "untouched", "not attempted") == {"display_board", "enter_move", "victory_for"}
    for student, points in {"sample_01": 2, "sample_02": 0.5, "untouched": 0}.items():
        mark(result.out, student, "style", points=points)
    results = json.loads((result.out / "results.json").read_bytes())
    assert [each["score"] for each in results["students"]] == [10, 4.5, None]  # The referee found no game in the last.
    assert results["out_of"] == 10 and not [each for each in results["warnings"] if "style" in each]


@pytest.mark.slow
def test_a_class_and_a_forbidden_name(tmp_path):
    result = graded(tmp_path, "board_class")
    assert result.scores() == {"sample_01": 6, "sample_02": 0, "untouched": 0}
    assert result.students["sample_02"]["exercises"]["best_scores"]["mistake"] == "forbidden-name"
    assert set(result.statuses("untouched").values()) == {"not attempted"}


@pytest.mark.slow
def test_learners_get_the_starter_file_and_the_tasks_but_no_model(tmp_path):
    assert run("course", "build", COURSES / "board_class", "--out", tmp_path).exit_code == 0
    given = {path.name: path.read_text(encoding="utf-8") for path in tmp_path.glob("[!.]*")}
    assert sorted(given) == ["TASKS.md", "board.ipynb", "board.py", "tictac-course.json"]
    assert "def after_moves" in given["TASKS.md"] and "self.columns" not in "".join(given.values())


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="Gradescope's scripts are for bash")
def test_gradescope_gives_the_checked_and_the_refereed_points(tmp_path):
    said = run("gradescope", tmp_path / "a.zip", "--course", COURSES / "console").output
    assert "8 in all" in said and "a question for style, worth 2" in said
    root = lay_out(tmp_path, {"submission/game.py": (COURSES / "console" / "hand_ins" / "sample_02.py").read_bytes()})
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        archive.extractall(root / "source")
    path = f"{os.path.dirname(sys.executable)}:/usr/bin:/bin"
    subprocess.run(["bash", "source/run_autograder"], cwd=root, env={"PATH": path}, check=True)
    results = json.loads((root / "results" / "results.json").read_bytes())
    scores = {each["name"]: each["score"] for each in results["tests"]}
    assert scores == {"display_board": 0, "enter_move": 0, "victory_for": 1, "rules": 3, "input": 0}
    assert "up to 2 for style" in results["output"]


@pytest.mark.slow
def test_work_for_another_assignment_is_not_scored_as_ours(tmp_path):
    wrong = "def winner(board):\n    return row(board) or column(board)\ndef row(board): ...\ndef column(board): ..."
    result = graded_with(tmp_path, {"class/Ann.py": RIGHT_SEARCH, "class/Bo.py": wrong}, "class")
    assert result.scores() == {"Ann": None, "Bo": 0} and result.results["lessons"] == ["04_winning"]
    assert result.listed("another assignment") == result.listed("Ann") != []
    assert "another assignment" in (result.out / "feedback" / "Ann.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_pass_on_only_some_cases_is_listed(tmp_path):
    slow = model_answers("03_turns")["whose_turn"].replace('"""\n', '"""\n    for _ in range(20000): pass\n')
    result = graded_with(tmp_path, {"class/Ann.py": slow}, "class")
    assert result.statuses("Ann")["whose_turn"] == "passed" and result.listed("not on every case", "Ann")
