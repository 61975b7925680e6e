"""`tictac grade --programs`, and the project among the lessons."""

import csv
import json

import pytest

from tests.support.classes import graded_with, ipynb, run, worksheet
from tests.support.programs import program
from tictac.course.files import NOTEBOOKS, SOLUTIONS, model_answers

pytestmark = pytest.mark.slow

NO_DIAGONAL = program("plain", ", (2, 4, 6)", "")
PROJECT = "07b_blank_page.ipynb"
HANDED_IN = {
    "Ann Lee": {"game.py": "from juego import main\nmain()", "juego.py": program("nombres"), "notes.py": "x = 1"},
    "Bo Chen": {"game.py": NO_DIAGONAL.replace("your move", "<b>move</b>")},
    "Cy Diaz": {"game.ipynb": ipynb(NO_DIAGONAL.replace("reply.isdigit() and reply", "str(int(reply))"))},
    "Di Evans": {"game.py": "input('Press Enter')\nprint('Coming soon')"},
    "Ed Fox": {"game.py": program("plain", 'print("A draw.")', "pass")},
    "Flo Gray": {"game.pdf": b"%PDF-1.4"},
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    download = {
        f"{name}_{number}_assignsubmission_file/{file}": data
        for number, (name, files) in enumerate(HANDED_IN.items(), start=1)
        for file, data in files.items()
    }
    rows = [f"Participant {number},{name},Submitted,,10.00,Yes," for number, name in enumerate(HANDED_IN, start=1)]
    files = {"class.zip": download, "sheet.csv": worksheet(*rows)}
    return graded_with(tmp_path_factory.mktemp("class"), files, "class.zip", "--programs", "--worksheet", "sheet.csv")


def test_there_is_a_point_each_for_rules_and_input_and_a_blank_for_what_was_not_judged(graded):
    assert [student["score"] for student in graded.students.values()] == [2, 1, 0, None, None, None]
    assert graded.statuses("Ed Fox") == {"rules": "not judged", "input": "passed"}
    uploaded = csv.DictReader((graded.out / "moodle.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [row["Grade"] and float(row["Grade"]) for row in uploaded] == [10, 5, 0, "", "", ""]


def test_only_those_that_need_a_person_are_listed(graded):
    listed = [warning.split(": ")[:2] for warning in graded.results["warnings"] if "Protections" not in warning]
    listed = [each for each in listed if each[0] != "Code that is alike"]  # Most are changes to one program.
    assert listed == [
        *(["Programs to judge by hand", name] for name in ("Di Evans", "Ed Fox")),
        ["Unreadable", "Flo Gray"],
    ]


def test_the_class_is_grouped_by_every_fault_that_it_has(graded):
    for line in ("2 × rules: missed-win", "2 × rules: wrong-result", "1 × input: bad-input-crash"):
        assert line in graded.terminal


def test_feedback_has_the_typing_as_text(graded):
    page = (graded.out / graded.students["Bo Chen"]["feedback"]).read_text(encoding="utf-8")
    assert "To see it, type" in page and "&lt;b&gt;move" in page and "<b>move" not in page
    assert "no score yet" in (graded.out / graded.students["Di Evans"]["feedback"]).read_text(encoding="utf-8")


def test_programs_cannot_go_with_lessons(tmp_path):
    done = run("grade", tmp_path, "--programs", "--lessons", "3", "--out", tmp_path / "out")
    assert done.exit_code == 1 and "cannot go with --lessons" in done.output


def test_the_project_is_graded_like_a_lesson_whatever_names_it_uses(tmp_path):
    own_names = (
        model_answers("07b_blank_page")["my_game"].replace("has_a_line", "has_won").replace("print_board", "rows")
    )
    files = {
        f"in/ann/{PROJECT}": (SOLUTIONS / PROJECT).read_bytes(),
        f"in/bo/{PROJECT}": (NOTEBOOKS / PROJECT).read_bytes(),
        "in/cy/mine.ipynb": ipynb(own_names + 'referee("my_game")', "my_game()"),
        "in/di/mine.ipynb": ipynb('def my_game():\n    print("Soon")\nreferee("my_game")'),
    }
    graded = graded_with(tmp_path, files, "in")
    assert graded.results["lessons"] == ["07b_blank_page"]
    assert [student["score"] for student in graded.students.values()] == [4, 0, 1, 0]
    assert set(graded.statuses("bo").values()) == {"not attempted"}
    assert "Answers to judge by hand: di: my_game" in json.dumps(graded.results["warnings"])


@pytest.mark.parametrize(("lessons", "points"), [("7-8", 8), ("7b", 4), ("7,07B,8", 12)])
def test_the_project_counts_only_when_it_is_named(tmp_path, lessons, points):
    assert f"{points} in all" in run("gradescope", tmp_path / "auto.zip", "--lessons", lessons).output
