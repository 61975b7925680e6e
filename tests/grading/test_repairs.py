"""`grade --locate`: the instructor gets each repair, and a student gets only its place."""

import pytest

from tests.support.classes import graded_with
from tests.support.programs import program

pytestmark = pytest.mark.slow

TASK = """
from tictac.authoring import exercise

CASES = [(x, seq) for x in (0, 3, 9) for seq in ([], [3], [1, 3, 5])]

@exercise(cases=CASES)
def search(x, seq):
    "Where x belongs in the sorted list."
    return len([model_word for model_word in seq if model_word < x])

@exercise(cases=[([],), ([1, 1],), ([2, 1, 2],)])
def emptied(items):
    "A copy."
    return items[:]

@exercise(cases=[(1,), (2,)], private=True)
def double(n):
    "Twice n."
    return n * 2
"""
RIGHT = """
def search(x, seq):
    for classmates_word in range(len(seq)):
        if x <= seq[classmates_word]:
            return classmates_word
    return len(seq)
"""
OWN = RIGHT.replace("classmates_word", "i")
WORK = {
    "right": RIGHT,
    "two": OWN.replace("<=", "<").replace("return len(seq)", "return len(seq) - 1"),
    "missing": OWN.replace("    return len(seq)\n", ""),
    "empty": OWN.replace("return len(seq)", "return i + 1"),
    "swapped": OWN.replace("range(len(seq))", "len(range(seq))"),
    "plan": "def search(x, seq):\n    return sum(map(bool, seq)) * 7",
    "none": "def emptied(xs):\n out, rest = [], xs[:]\n for x in xs:\n  out.append(rest.remove(x))\n return out",
    "private": "def double(n):\n    return n * 3",
}  # fmt: skip


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    files = {"course/course.toml": "", "course/task.py": TASK} | {f"in/{name}.py": code for name, code in WORK.items()}
    return graded_with(tmp_path_factory.mktemp("repairs"), files, "in", "--course", "course", "--locate")


def verdict(graded, student, exercise="search"):
    return next(each for each in graded.results["submissions"] if each["student"] == student)["exercises"][exercise]


@pytest.mark.parametrize(("student", "lines"), [("two", [4, 6]), ("missing", [5]), ("empty", [2]), ("swapped", [3])])
def test_a_repair_is_right_beyond_the_few_cases(graded, student, lines):
    found, variables = verdict(graded, student), {}
    assert found["lines"] == lines
    exec(found["repair"], variables)
    assert [variables["search"](x, [2, 4, 4, 8]) for x in (1, 4, 5, 9)] == [0, 1, 3, 4]
    assert variables["search"](1, []) == 0


def test_only_the_instructor_sees_it(graded):
    assert "return len(seq)" in (graded.out / "report.html").read_text(encoding="utf-8")
    for student in ("two", "missing", "empty", "swapped", "plan"):
        page = (graded.out / graded.students[student]["feedback"]).read_text(encoding="utf-8")
        assert "classmates_word" not in page and "model_word" not in page
        assert student not in ("missing", "empty") or "return len(seq)" not in page


def test_with_no_repair_there_is_a_description(graded):
    found = verdict(graded, "plan")
    assert (found["lines"], found["repair"]) == ([], None) and "only when seq is not empty" in found["message"]


def test_two_common_mistakes_are_explained(graded):
    assert "len and range are in the wrong order" in verdict(graded, "swapped")["message"]
    assert verdict(graded, "none", "emptied")["mistake"] == "keeps-none"


def test_a_private_exercise_gets_no_line(graded):
    found = verdict(graded, "private", "double")
    assert (found["status"], found["lines"], found["repair"]) == ("failed", [], None)


def test_a_whole_programs_line_is_in_its_feedback(tmp_path):
    files = {"in/ann.py": program("plain", "moves == 9", "moves == 8"), "in/bo.py": program("plain")}
    graded = graded_with(tmp_path, files, "in", "--programs", "--locate")
    found = verdict(graded, "ann", "rules")
    assert found["lines"] == [35] and "if moves > 8:" in found["repair"]
    page = (graded.out / graded.students["ann"]["feedback"]).read_text(encoding="utf-8")
    assert "One small change to line 35" in page and "moves &gt; 8" not in page
    assert "lines" not in verdict(graded, "bo", "rules")
