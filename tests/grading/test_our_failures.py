"""When the run itself goes wrong, no student is blamed and nothing of the instructor's is lost."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.classes import OTHER, WRONG_OTHER, Graded, lay_out, run
from tictac.grading import replacing
from tictac.sandbox import fork_server, native

pytestmark = pytest.mark.slow

CANVAS = {"leeann_1001_55501_a.py": OTHER, "parkbo_1002_55502_a.py": OTHER}


def contents(folder):
    return {
        path.relative_to(folder): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
        if path.name != "marks.sqlite"
    }


def in_the_fork_server(monkeypatch, code):
    real = fork_server.command

    def command(*arguments):
        return [part.replace("; main()", f"\n{code}\nmain()") for part in real(*arguments)]

    monkeypatch.setattr(fork_server, "command", command)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (
            "import tictac.sandbox.landlock as m; m.restrict = lambda *_: False",
            "refused to confine",
        ),
        ("import tictac.grading.judging.worker as m; m.Replay = None", "TypeError"),
        ("import os; del os.fork", "no attribute 'fork'"),
        ("import os, tictac.sandbox.fork_server as m; m._confine = lambda *_: os._exit(0)", "ended before it began"),
        ("import os; os._exit(3)", "its process was killed"),
    ],
)
@pytest.mark.skipif(not native.can_confine(), reason="the fault is put into the native sandbox")
def test_a_checker_that_cannot_start_stops_the_run(tmp_path, monkeypatch, code, cause):
    folder = lay_out(tmp_path / "class", CANVAS)
    before = contents(Graded(tmp_path / "out", folder).out)
    in_the_fork_server(monkeypatch, code)
    result = run("grade", folder, "--out", tmp_path / "out")
    assert result.exit_code == 1 and cause in result.output and "no student's fault" in result.output
    assert "Traceback" not in result.output and contents(tmp_path / "out") == before


@pytest.mark.skipif(not native.can_confine(), reason="the fault is put into the native sandbox")
def test_a_fault_in_the_checker_on_one_answer_is_listed(tmp_path, monkeypatch):
    fault = "f.with_real_cause = lambda result, *_: result.nothing if result.name == 'other' else result"
    in_the_fork_server(monkeypatch, f"import tictac.checker.loading.load_failures as f; {fault}")
    graded = Graded(tmp_path / "out", lay_out(tmp_path / "class", {"ann.py": WRONG_OTHER, "bo.py": OTHER}))
    assert graded.scores()["bo"] == 1 and graded.listed("The checker itself failed: ann", "AttributeError")


def test_a_python_without_o_path_is_confined_as_well(tmp_path, monkeypatch):
    folder = lay_out(tmp_path / "class", CANVAS)
    usual = Graded(tmp_path / "out", folder).results
    in_the_fork_server(monkeypatch, "import os; vars(os).pop('O_PATH', None)")
    assert Graded(tmp_path / "out", folder).results == usual


@pytest.mark.parametrize("name", ["canvas.csv", "grades.csv", "feedback/leeann.html", "feedback/ngcy.html"])
def test_the_instructors_own_file_is_never_replaced(tmp_path, remembered_marking, name):
    folder = lay_out(tmp_path / "class", CANVAS)
    before = contents(lay_out(Graded(tmp_path / "out", folder).out, {name: "mine"}))
    result = run("grade", lay_out(folder, {"ngcy_1003_55503_a.py": OTHER}), "--out", tmp_path / "out")
    assert result.exit_code == 1 and f"a {name} that tictac did not write" in result.output
    assert contents(tmp_path / "out") == before


def test_nor_is_it_cleared_away(tmp_path, remembered_marking):
    out = lay_out(Graded(tmp_path / "out", lay_out(tmp_path / "week3", CANVAS)).out, {"canvas.csv": "mine"})
    Graded(out, lay_out(tmp_path / "week4", {"ann.py": OTHER}))
    assert (out / "canvas.csv").read_text() == "mine" and os.listdir(out / "feedback") == ["ann.html"]


@pytest.mark.parametrize("failing_move", [0, 3, 6])
def test_a_write_that_fails_leaves_the_old_results_whole(tmp_path, remembered_marking, monkeypatch, failing_move):
    folder = lay_out(tmp_path / "class", CANVAS)
    before = contents(Graded(tmp_path / "out", folder).out)
    moves, real = iter(range(100)), os.replace

    def replace(source, target):
        if next(moves) == failing_move:
            raise PermissionError(13, "Permission denied")
        real(source, target)

    monkeypatch.setattr(replacing.os, "replace", replace)
    result = run("grade", lay_out(folder, dict.fromkeys(CANVAS, WRONG_OTHER)), "--out", tmp_path / "out")
    assert result.exit_code == 1 and "Permission denied" in result.output and contents(tmp_path / "out") == before


@pytest.mark.skipif(sys.platform != "linux", reason="drops root's powers as only Linux can")
@pytest.mark.parametrize("mode", [0o000, 0o444])
@pytest.mark.parametrize("paths", [["."], ["ann", "bo"]])
def test_a_folder_with_no_permission_costs_one_student(tmp_path, mode, paths):
    folder = lay_out(tmp_path / "class", {"ann/03_turns.py": OTHER, "bo/03_turns.py": OTHER})
    (folder / "ann").chmod(mode)
    as_a_user = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
    command = [*as_a_user, sys.executable, "-m", "tictac", "grade", *paths, "--out", tmp_path / "out"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    (folder / "ann").chmod(0o755)
    results = json.loads((tmp_path / "out" / "results.json").read_bytes())
    assert [(each["student"], each["score"]) for each in results["students"]] == [("ann", None), ("bo", 1)]
    assert "Permission denied" in results["submissions"][0]["reason"]


def test_an_accented_name_in_an_ascii_locale(tmp_path):
    lay_out(tmp_path, {"class/Zoë Ng/a.py": OTHER, "class/李雷/a.py": OTHER})
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "tictac", "grade", "class", "--out", "out"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | ascii_only, check=True, capture_output=True)
    students = json.loads((tmp_path / "out" / "results.json").read_bytes())["students"]
    assert [(each["student"], each["score"]) for each in students] == [("Zoë Ng", 1), ("李雷", 1)]
    assert all(Path(tmp_path, "out", each["feedback"]).exists() for each in students)
