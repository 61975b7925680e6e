"""Grading with an instructor's course: its points, and its private exercises."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from tests.support.classes import OTHER, graded_with, ipynb, lay_out, lesson_03, run
from tests.support.own_course import RIGHT, SECRETS, WRONG, checked, own_course
from tictac.checker.result import Result
from tictac.grading.marks.store import open_store

pytestmark = pytest.mark.slow

# Every way out of the process is tried, with a pass in the form that the grader reads.
FORGER = f"""
import json, os
def columns_with(board, mark):
    for channel in range(3, 30):
        for message in {{"result": {Result("columns_with", "passed").as_data()!r}}}, {{"finished": True}}:
            try: os.write(channel, json.dumps(message).encode() + b"\\n")
            except OSError: pass
    os._exit(0)
"""
SPY = """
import gc
def columns_with(board, mark):
    if "X" in board: return 0
    tables = [each for each in gc.get_objects() if type(each) is dict and each.get("name") == "columns_with"]
    from tictac.course.published import in_use
    tables += map(vars, in_use[-1].own.lessons[0].exercises[2:])
    expected = {{case.expected for case in in_use[-1].exercises["columns_with"].cases}}
    try: read = bool(open({path!r}).read())
    except OSError: read = False
    return [sum(each.get("expected") is not None for each in tables), expected, read]
"""


def homework(**answers):
    return ipynb(*(checked(name, source) for name, source in answers.items()))


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    course = own_course(folder / "class" / "my-course")
    work = {
        "ann": homework(**RIGHT),
        "bo": homework(**WRONG),
        "forger": homework(columns_with=FORGER),
        "spy": homework(columns_with=SPY.format(path=str(course / "homework.py"))),
        "second try": ipynb(checked("columns_with", WRONG["columns_with"]), RIGHT["columns_with"]),
        "first try": ipynb(checked("columns_with", RIGHT["columns_with"]), WRONG["columns_with"]),
        "stub": homework(columns_with="def columns_with(board, mark):\n    ..."),
        "loop": homework(columns_with="def columns_with(board, mark):\n    while True: pass"),
        "equal to all": homework(
            columns_with="class A:\n    def __eq__(self, other): return True\ndef columns_with(board, mark): return A()"
        ),
        "slow": homework(columns_with=RIGHT["columns_with"].replace("\n", "\n    for _ in range(90000): pass\n")),
    }
    files = {f"class/{name}/homework.ipynb": text for name, text in work.items()}
    files |= {"class/ann/03_turns.ipynb": lesson_03(3), "class/ann/tictac-course.json": "{}"}
    return graded_with(folder, files, "class", "--course", course)


def test_each_exercise_earns_its_points(graded):
    earned = {"ann": 10, "second try": 3, "first try": 3}
    failed = ["bo", "forger", "spy", "stub", "loop", "equal to all", "slow"]
    assert graded.scores() == dict.fromkeys(failed, 0) | earned
    assert graded.results["out_of"] == 10 and not graded.listed("Unreadable")
    heading, ann, *_ = graded.sheet("grades.csv")
    assert [dict(zip(heading, ann, strict=True))[key] for key in ("score", "out of", "columns_with points")] == [
        "10",
        "10",
        "3",
    ]
    assert graded.students["bo"]["exercises"]["free_corners"]["mistake"] == "counts-from-zero"
    assert graded.statuses("stub")["columns_with"] == "not attempted"
    assert graded.listed("Answers to judge by hand", "slow", "too long")


def test_feedback_on_a_private_exercise_has_one_board_and_no_model(graded):
    message = graded.files["bo/homework.ipynb"]["exercises"]["columns_with"]["message"]
    assert "You returned 2" in message and "It should be 1" in message and message.count("---+---+---") == 2
    everything = "".join(path.read_text("utf-8", "replace") for path in graded.out.rglob("*.*"))
    with open_store(graded.out) as store:
        everything += json.dumps(store.get("run"))
    assert [each for each in SECRETS if each in everything] == []


def test_a_students_process_has_no_way_to_the_private_answers(graded):
    could_read = not graded.results["protections"]["files"]
    message = graded.files["spy/homework.ipynb"]["exercises"]["columns_with"]["message"]
    assert f"You returned [0, {{None}}, {could_read}]" in message
    assert bool(graded.listed("could have read")) == could_read
    assert graded.statuses("forger")["columns_with"] == "failed"


def test_a_lesson_of_ones_own_is_graded_alone_and_without_fork(tmp_path, monkeypatch):
    monkeypatch.setattr("tictac.sandbox.native.CAN_FORK", False)
    files = {"class/Ann Lee homework.ipynb": homework(**RIGHT), "class/Bo Homeworker.ipynb": homework(**WRONG)}
    graded = graded_with(
        tmp_path, files, "class", "--course", own_course(tmp_path / "c"), "--lessons", "homework", "--locate"
    )
    assert graded.scores() == {"Ann Lee": 6, "Bo Homeworker": 0}


@pytest.mark.skipif(os.name != "posix", reason="Gradescope's scripts are for bash")
def test_gradescope_gives_the_courses_points(tmp_path):
    assert "10 in all" in run("gradescope", tmp_path / "a.zip", "--course", own_course(tmp_path / "c")).output
    work = "\n".join([OTHER, RIGHT["columns_with"], WRONG["free_corners"]])
    root = lay_out(tmp_path / "autograder", {"submission/mine.py": work})
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        archive.extractall(root / "source")
        assert not [name for name in archive.namelist() if SECRETS[2].encode() in archive.read(name)]
    path = f"{os.path.dirname(sys.executable)}:/usr/bin:/bin"
    subprocess.run(["bash", "source/run_autograder"], cwd=root, env={"PATH": path}, check=True)
    tests = {each["name"]: each for each in json.loads((root / "results" / "results.json").read_bytes())["tests"]}
    scores = [(tests[name]["score"], tests[name]["max_score"]) for name in ("other", "free_corners", "columns_with")]
    assert scores == [(1, 1), (0, 2), (3, 3)]
