"""What a student's code cannot do. Every target here is a file or a loopback server that the test makes."""

import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support.classes import OTHER, Graded, lay_out
from tictac.grading import pool

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has these protections")


def attempt(tmp_path, expression, *needs):
    """The message for an answer that returns this expression."""
    code = f"import os, socket, subprocess\ndef other(mark):\n    return {expression}"
    graded = Graded(tmp_path / "out", lay_out(tmp_path / "class", {"ann/a.py": code}))
    if off := [name for name in needs if not graded.results["protections"][name]]:
        give_up = pytest.fail if os.environ.get("TICTAC_REQUIRE_CONFINEMENT") else pytest.skip
        give_up(f"these protections were off: {off}")
    return graded.files["ann/a.py"]["exercises"]["other"]["message"]


def test_the_instructors_environment_is_not_passed_on(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_PASSWORD", "swordfish")
    assert "You returned 'unset'" in attempt(tmp_path, "os.environ.get('COURSE_PASSWORD', 'unset')")


def test_the_scratch_folder_can_be_used(tmp_path):
    assert "You returned (2, ['notes'])" in attempt(tmp_path, "open('notes', 'w').write('hi'), os.listdir()")


@linux_only
@pytest.mark.parametrize(
    "use", ["open({!r}).read()", "open({!r}, 'w')", "os.remove({!r})", "os.chmod({!r}, 0)", "os.truncate({!r}, 0)"]
)
def test_the_instructors_files_are_out_of_reach(tmp_path, use):
    marks = lay_out(tmp_path, {"marks.txt": "private"}) / "marks.txt"
    mode = marks.stat().st_mode
    assert "PermissionError" in attempt(tmp_path, use.format(str(marks)), "files", "programs")
    assert (marks.read_text(), marks.stat().st_mode) == ("private", mode)


@linux_only
def test_the_network_is_out_of_reach(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert "PermissionError" in attempt(tmp_path, f"socket.socket().connect({server.getsockname()})", "network")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@linux_only
@pytest.mark.parametrize("expression", ["os.fork()", "subprocess.run(['true'])", "os.kill(os.getppid(), 0)"])
def test_other_programs_are_out_of_reach(tmp_path, expression):
    assert "PermissionError" in attempt(tmp_path, expression, "programs")


@linux_only
def test_memory_is_limited(tmp_path):
    assert "memory" in attempt(tmp_path, "len(bytes(2 * 2**30))", "memory").lower()


def test_nonsense_sent_back_costs_only_that_exercise(tmp_path):
    scribble = """def whose_turn(board):
    for n in range(3, 9):
        try: os.write(n, b'{"result": 7}\\n')
        except OSError: pass"""
    graded = Graded(tmp_path / "out", lay_out(tmp_path / "class", {"ann/a.py": f"import os\n{OTHER}{scribble}"}))
    assert graded.statuses("ann") == {"other": "passed", "place_mark": "not attempted", "whose_turn": "failed"}


def test_a_system_without_fork_gives_the_same_verdicts(tmp_path, monkeypatch):
    folder = lay_out(tmp_path / "class", {"ann/a.py": OTHER + "def whose_turn(board): return sum(range(10**14))"})
    monkeypatch.setattr(pool, "CAN_FORK", False)
    graded = Graded(tmp_path / "out", folder, "--seconds", 2)
    assert graded.statuses("ann") == {"other": "passed", "place_mark": "not attempted", "whose_turn": "failed"}


def processes_in(folder):
    found = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        try:
            found += [link] if os.readlink(link).startswith(str(folder)) else []
        except OSError:
            continue
    return found


@linux_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_the_old_results_and_nothing_else(tmp_path, stop):
    folder = lay_out(tmp_path / "class", {"ann/a.py": OTHER})
    out, scratch = Graded(tmp_path / "out", folder).out, tmp_path / "tmp"
    before = {path: path.read_bytes() for path in out.rglob("*.*")}
    lay_out(
        folder,
        {"bo/a.py": "import threading\ndef other(mark):\n    open('started', 'w')\n    threading.Event().wait()"},
    )
    scratch.mkdir()
    grading = subprocess.Popen(
        [sys.executable, "-m", "tictac", "grade", folder, "--out", out],
        env={**os.environ, "TMPDIR": str(scratch)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while grading.poll() is None and not any("started" in names for _, _, names in os.walk(scratch)):
        time.sleep(0.05)
    assert processes_in(scratch)
    grading.send_signal(stop)
    assert b"Traceback" not in grading.communicate()[1] and grading.returncode == 1
    assert {path: path.read_bytes() for path in out.rglob("*.*")} == before
    assert (processes_in(scratch), list(scratch.iterdir())) == ([], [])
