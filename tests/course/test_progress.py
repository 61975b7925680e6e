import json
import os
import subprocess
import sys

import pytest

import tictac
from tests.support.classes import run
from tests.support.learner import checked
from tictac.course.files import NOTEBOOKS, model_answers
from tictac.learner import progress
from tictac.learner.workspace import copies

OTHER = model_answers("03_turns")["other"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    copies.copy_lessons(tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_checks_are_recorded_and_the_course_reopens_there(folder):
    assert copies.notebook_to_open(folder) == "00_start_here.ipynb"
    checked("other", OTHER)
    checked("other", "def other(mark): return 1")
    checked("whose_turn", "def whose_turn(board): return 1")
    checked("winner", "def winner(board): ...")
    assert json.loads((folder / progress.FILE_NAME).read_text()) == {
        "format": 1,
        "exercises": {"other": "passed", "whose_turn": "failed"},
        "last_lesson": "03_turns",
    }
    shown = repr(tictac.progress())
    assert "✓ other  ○ place_mark  ✗ whose_turn" in shown and "Next: place_mark, in lesson 03." in shown
    assert copies.notebook_to_open(folder) == "03_turns.ipynb"


def test_a_lessons_last_tick_is_not_its_end_and_an_old_tick_is_not_work(folder):
    checked("count_squares", "def count_squares(size): return size ** 2")
    assert copies.notebook_to_open(folder) == "00_start_here.ipynb"
    checked("other", OTHER)
    checked("count_squares", "def count_squares(size): return size ** 2")
    assert copies.notebook_to_open(folder) == "03_turns.ipynb"


def note_work(path, when):
    path.write_text(json.dumps({"metadata": {"tictac": {"worked": when}}}))


def test_the_latest_of_edits_checks_and_resets_is_reopened(folder):
    (folder / progress.FILE_NAME).write_text('{"format": 1, "exercises": {}, "last_lesson": "08_unbeatable"}')
    os.utime(folder / progress.FILE_NAME, (2000, 2000))
    note_work(folder / "02_input.ipynb", 1000)
    assert copies.notebook_to_open(folder) == "08_unbeatable.ipynb"
    note_work(folder / "04_winning.ipynb", 3000)
    note_work(folder / "05_game_loop.ipynb", "soon")
    (folder / "06_early_exit.ipynb").write_text("damaged")
    assert copies.notebook_to_open(folder) == "04_winning.ipynb"
    copies.reset(folder, "1")
    assert copies.notebook_to_open(folder) == "01_board.ipynb"


def test_outside_a_workspace_nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    checked("other", OTHER)
    assert "✓ other" in repr(tictac.progress()) and list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "damage", [b"", b'{"format": 1, "exer', b"[1]", b"\xff\x00", b'{"format": 1, "exercises": 3}', b"[" * 10**5]
)
def test_a_damaged_file_is_kept_and_never_breaks_a_check(folder, damage):
    (folder / progress.FILE_NAME).write_bytes(damage)
    assert "0 of" in repr(tictac.progress())
    assert checked("other", OTHER).status == "passed"
    assert progress.statuses(folder) == {"other": "passed"}
    assert (folder / f"{progress.FILE_NAME}.damaged").read_bytes() == damage


@pytest.mark.parametrize(
    ("contents", "mode"), [('{"format": 1, "exercises": {}}', 0o444), ('{"format": 2, "new": 1}', 0o644)]
)
def test_a_read_only_or_newer_file_is_left_alone(folder, contents, mode):
    (folder / progress.FILE_NAME).write_text(contents)
    (folder / progress.FILE_NAME).chmod(mode)
    assert checked("other", OTHER).status == "passed" and "0 of" in repr(tictac.progress())
    assert (folder / progress.FILE_NAME).read_text() == contents


def test_a_lock_left_by_a_dead_kernel_is_taken_over(folder, monkeypatch):
    monkeypatch.setattr(progress, "LOCK_SECONDS", 0.05)
    (folder / f"{progress.FILE_NAME}.lock").mkdir()
    checked("other", OTHER)
    assert progress.statuses(folder) == {"other": "passed"} and not (folder / f"{progress.FILE_NAME}.lock").exists()


@pytest.mark.slow
def test_notebooks_saving_at_once_lose_nothing(folder):
    script = (
        "import pathlib, sys, tictac; from tictac.learner.progress import record; print(flush=True); input()\n"
        "for each in tictac.exercises()[int(sys.argv[1])::3]: record(pathlib.Path(), each, 'passed')"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    kernels = [subprocess.Popen([sys.executable, "-c", script, str(share)], **pipes) for share in range(3)]
    for kernel in kernels:
        kernel.stdout.readline()
    for kernel in kernels:
        kernel.stdin.write(b"\n")
        kernel.stdin.flush()
    for kernel in kernels:
        kernel.communicate()
    assert len(progress.statuses(folder)) == len(tictac.exercises())
    assert "You have done them all" in repr(tictac.progress())


def test_reset_keeps_every_old_copy(folder):
    checked("other", OTHER)
    for version, name in [("first", "3"), ("second", "03_turns.ipynb")]:
        (folder / "03_turns.ipynb").write_text(version)
        assert run("reset", name).exit_code == 0
    assert sorted(path.read_text() for path in (folder / "old").iterdir()) == ["first", "second"]
    assert (folder / "03_turns.ipynb").read_bytes() == (NOTEBOOKS / "03_turns.ipynb").read_bytes()
    assert progress.statuses(folder) == {}


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["77"], "no lesson '77'"), (["3", "--dir", "elsewhere"], "are not in")]
)
def test_reset_explains_itself(folder, arguments, cause):
    result = run("reset", *arguments)
    assert result.exit_code == 1 and cause in result.output
