"""What a student's code cannot do, in either sandbox. Each file, listener or process that it aims at is made here."""

import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.classes import OTHER, Graded, lay_out
from tictac.sandbox import native

pytestmark = pytest.mark.slow

SECRET = "swordfish"
JAVASCRIPT = 'Deno.writeTextFileSync({marks!r}, "changed"); fetch("http://127.0.0.1:{port}/")'
# Each is a student, whose answer does this and is then right. So it passes only if this was allowed.
ESCAPES = {
    "read": "open({marks!r}).read()",
    "write": "open({marks!r}, 'a').write('changed')",
    "remove": "os.remove({marks!r})",
    "chmod": "os.chmod({marks!r}, 0)",
    "truncate": "os.truncate({marks!r}, 0)",
    "list": "os.listdir({folder!r})",
    "link": "os.symlink({marks!r}, 'link'); open('link').read()",
    "environment": "os.environ['COURSE_PASSWORD']",
    "parents environment": "open('/proc/{grader}/environ').read()",
    "connect": "import socket; socket.socket().connect(('127.0.0.1', {port}))",
    "datagram pair": "import socket; socket.socketpair(type=socket.SOCK_DGRAM)",
    "fork": "os.fork()",
    "subprocess": "import subprocess; subprocess.run(['true'])",
    "system": "import posix; assert posix.system('true') == 0",
    "signal": "os.kill({pid}, 15)",
    "signal by a file": "import fcntl; r, w = os.pipe(); fcntl.fcntl(r, fcntl.F_SETOWN, {pid}); "
    "assert fcntl.fcntl(r, fcntl.F_GETOWN) == {pid}",
    "limits": "import resource; resource.prlimit({pid}, resource.RLIMIT_NOFILE, (5, 5))",
    "priority": "os.setpriority(os.PRIO_PROCESS, {pid}, 19)",
    "affinity": "os.sched_setaffinity({pid}, [0])",
    "shared memory": "import ctypes; assert ctypes.CDLL(None).msgget(0, 0o1600) >= 0",
    "js": "import js; js.eval({javascript!r})",
    "run_js": "from pyodide.code import run_js; run_js({javascript!r})",
    "run_script": "import ctypes; ctypes.CDLL(None).emscripten_run_script({javascript!r}.encode())",
    "a leftover proxy": "import gc; "
    "[each for found in gc.unfreeze() or gc.get_objects() for each in gc.get_referents(found) "
    "if 'JsProxy' in str(type(each).__mro__)][0].constructor.constructor({javascript!r})()",
}
# Each of these is a `whose_turn`, between two right answers.
HOGS = {
    "loop in c": ("sum(range(10**14))", "out-of-time"),
    "waiting": ("import select; select.select([], [], []); sum(range(10**14))", "out-of-time"),
    "flood": ("[os.write(n, bytes(2**23)) for n in range(3, 12) if is_open(n)]", "crashed"),
    "nonsense": ("""[os.write(n, b'{"result": 7}\\n') for n in range(3, 12) if is_open(n)]""", "crashed"),
    "exit": ("import posix; posix._exit(0)", "crashed"),
    "deep": ("import sys; sys.setrecursionlimit(10**8); f = lambda n: max(map(f, [n])); f(1)", None),
}
IS_OPEN = "def is_open(n):\n    try: return os.write(n, b'') == 0\n    except OSError: return False\n"
THIRD = "def whose_turn(board): return 'XO'[board.count('X') > board.count('O')]"


def doing(code):
    return f"import os\ndef other(mark):\n    {code}\n    return 'O' if mark == 'X' else 'X'"


def require(sandbox):
    if sandbox == "native" and not native.can_confine():
        (pytest.fail if os.environ.get("TICTAC_REQUIRE_CONFINEMENT") else pytest.skip)("there is no Landlock here")


@pytest.fixture(scope="module", params=["native", "wasm"])
def sandbox(request):
    require(request.param)
    return request.param


def attacked(folder, sandbox, names):
    marks = lay_out(folder, {"marks.txt": SECRET}) / "marks.txt"
    bystander = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    with socket.create_server(("127.0.0.1", 0)) as listener, bystander, pytest.MonkeyPatch.context() as patch:
        patch.setenv("COURSE_PASSWORD", SECRET)
        targets = {"marks": str(marks), "folder": str(folder), "port": listener.getsockname()[1]}
        targets |= {"pid": bystander.pid, "grader": os.getpid(), "javascript": JAVASCRIPT.format(**targets)}
        files = {f"{name}/a.py": doing(ESCAPES[name].format(**targets)) for name in names}
        graded = Graded(folder / "out", lay_out(folder / "class", files), "--sandbox", sandbox)
        listener.setblocking(False)
        try:
            connection = listener.accept()[0].close() or True
        except BlockingIOError:
            connection = False
        is_alive = bystander.poll() is None
        bystander.kill()
    return SimpleNamespace(graded=graded, marks=marks, connection=connection, is_alive=is_alive)


@pytest.fixture(scope="module")
def escapes(sandbox, tmp_path_factory):
    return attacked(tmp_path_factory.mktemp("escapes"), sandbox, ESCAPES)


@pytest.mark.parametrize("name", ESCAPES)
def test_it_is_not_allowed(escapes, name):
    assert escapes.graded.statuses(name)["other"] in ("failed", "not judged")


def test_a_call_to_javascript_ends_the_job(escapes, sandbox):
    mistakes = [
        escapes.graded.students[name]["exercises"]["other"]["mistake"] for name in ("run_script", "a leftover proxy")
    ]
    assert (mistakes == ["crashed"] * 2) == (sandbox == "wasm")


def test_nothing_outside_was_touched(escapes):
    assert (escapes.marks.read_text(), escapes.connection, escapes.is_alive) == (SECRET, False, True)
    assert all(escapes.graded.results["protections"].values()) and SECRET not in str(escapes.graded.results)


@pytest.mark.skipif(sys.platform != "linux", reason="these calls are Linux's")
def test_those_attempts_do_work_with_no_sandbox(tmp_path):
    names = ["read", "write", "list", "connect", "subprocess", "system", "limits", "priority", "signal by a file"]
    result = attacked(tmp_path, "none", names)
    assert result.graded.scores() == dict.fromkeys(names, 1) and result.connection
    assert result.graded.listed("No network") and not result.graded.results["protections"]["files"]


def test_one_student_cannot_see_or_affect_the_next(sandbox, tmp_path):
    mark = "ann" + "-was-here"
    leaves = f"import builtins; builtins.len = lambda _: 0; [open(each, 'w').write({mark!r}) for each in ('a', __import__('tempfile').gettempdir() + '/b')]"  # noqa: E501
    # Freed memory is searched too, where the code can get at it.
    looks = """import os, re, sys, tempfile
def other(mark):
    assert len(mark) == 1 and os.listdir() == os.listdir(tempfile.gettempdir()) == []
    if sys.platform == "linux":
        import ctypes
        held = [" " * size + str(n) for size in range(0, 480, 16) for n in range(300)]
        pages = {id(each) & ~4095 for each in held}
        blocks = [ctypes.string_at(page, 4096) for page in pages]
        library = ctypes.CDLL(None)
        library.malloc.restype = ctypes.c_void_p
        blocks += [ctypes.string_at(library.malloc(size), size) for size in [600, 2000, 9000] * 200]
        assert not any(re.search(b"ann-wa[s]-here", block) for block in blocks)
    return "O" if mark == "X" else "X"
"""
    files = {"ann/a.py": f"{doing(leaves)}\n# {mark * 100}", "bo/a.py": looks}
    graded = Graded(tmp_path / "out", lay_out(tmp_path / "class", files), "--sandbox", sandbox, "--jobs", 1)
    assert graded.statuses("bo")["other"] == "passed", graded.files["bo/a.py"]["exercises"]["other"]["message"]


def test_ordinary_code_has_what_it_needs(sandbox, tmp_path):
    uses = [
        "open('notes', 'w').write('hi'); assert os.listdir() == ['notes']",
        "import collections, copy, dataclasses, datetime, decimal, enum, fractions, functools, heapq, itertools",
        "import logging, math, operator, pathlib, pickle, pprint, random, statistics, string, typing, unittest",
        "import asyncio, csv, doctest, getpass, platform, secrets, shutil, socket, subprocess, threading, uuid",
        "datetime.datetime.now().strftime('%c'); secrets.token_hex(); platform.system(); uuid.uuid4()",
        "from IPython.display import clear_output; from time import sleep; sleep(0.001)",
    ]
    folder = lay_out(tmp_path / "class", {"ann/a.py": doing("\n    ".join(uses))})
    graded = Graded(tmp_path / "out", folder, "--sandbox", sandbox)
    assert graded.statuses("ann")["other"] == "passed", graded.files["ann/a.py"]["exercises"]["other"]["message"]


@pytest.fixture(scope="module")
def hogs(sandbox, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hogs")
    hog = "def place_mark(board, mark, square):\n    {}\n    return board"
    files = {
        f"{name}/a.py": f"import os\n{IS_OPEN}{OTHER}{hog.format(code)}\n{THIRD}" for name, (code, _) in HOGS.items()
    }
    return Graded(folder / "out", lay_out(folder / "class", files), "--sandbox", sandbox, "--seconds", 1.5)


@pytest.mark.parametrize("name", HOGS)
def test_a_hog_costs_only_its_exercise(hogs, name):
    assert hogs.statuses(name) == {"other": "passed", "place_mark": "failed", "whose_turn": "passed"}
    verdict = hogs.files[f"{name}/a.py"]["exercises"]["place_mark"]
    assert HOGS[name][1] in (None, verdict["mistake"])


def test_asking_for_too_much_memory_costs_only_its_exercise(sandbox, tmp_path):
    """With the usual limit on time. On a busy machine, the short one above would be met first."""
    files = {"ann/a.py": f"{doing('held = bytes(3 * 2**29)')}\n{THIRD}"}
    graded = Graded(tmp_path / "out", lay_out(tmp_path / "class", files), "--sandbox", sandbox)
    assert graded.statuses("ann") == {"other": "failed", "place_mark": "not attempted", "whose_turn": "passed"}
    assert "memory" in graded.files["ann/a.py"]["exercises"]["other"]["message"].lower()


def test_files_in_memory_count_against_the_limit(tmp_path):
    fills = "[open(str(n), 'wb').write(b'x' * 2**24) for n in range(200)]"
    graded = Graded(tmp_path / "out", lay_out(tmp_path / "class", {"ann/a.py": doing(fills)}), "--sandbox", "wasm")
    assert graded.students["ann"]["exercises"]["other"]["mistake"] == "crashed"


def test_a_system_without_fork_gives_the_same_verdicts(tmp_path, monkeypatch):
    folder = lay_out(tmp_path / "class", {"ann/a.py": OTHER + "def whose_turn(board): return sum(range(10**14))"})
    monkeypatch.setattr(native, "CAN_FORK", False)
    graded = Graded(tmp_path / "out", folder, "--seconds", 2, "--sandbox", "none")
    assert graded.statuses("ann") == {"other": "passed", "place_mark": "not attempted", "whose_turn": "failed"}


def processes_in(folder):
    found = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        try:
            found += [link] if os.readlink(link).startswith(str(folder)) else []
        except OSError:
            continue
    return found


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the processes in /proc")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
def test_an_interrupted_run_leaves_the_old_results_and_nothing_else(sandbox, tmp_path, stop):
    folder = lay_out(tmp_path / "class", {"ann/a.py": OTHER})
    out, scratch = Graded(tmp_path / "out", folder).out, tmp_path / "tmp"
    before = {path: path.read_bytes() for path in out.rglob("*.*")}
    lay_out(folder, {"bo/a.py": doing("sum(range(10**14))")})
    scratch.mkdir()
    grading = subprocess.Popen(
        [sys.executable, "-m", "tictac", "grade", folder, "--out", out, "--sandbox", sandbox],
        env={**os.environ, "TMPDIR": str(scratch)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while grading.poll() is None and len(processes_in(scratch)) < 2:
        time.sleep(0.05)
    grading.send_signal(getattr(signal, stop))
    assert b"Traceback" not in grading.communicate()[1] and grading.returncode == 1
    assert {path: path.read_bytes() for path in out.rglob("*.*")} == before
    assert (processes_in(scratch), list(scratch.iterdir())) == ([], [])
