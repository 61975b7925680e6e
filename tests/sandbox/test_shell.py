"""What confines `tictac referee --command`. Each target is a file, a listener or a process that is made here."""

import shlex
import socket
import subprocess
import sys

import pytest

from tests.support.classes import lay_out, run
from tictac.sandbox import native, shell

pytestmark = pytest.mark.skipif(not native.can_confine(), reason="there is no Landlock here")


def printed(text, sandbox=None):
    from tictac.referee.drivers.command import command_program

    with command_program(text, sandbox) as program:
        return program.run(lambda screen: None, 0).screens[-1]


@pytest.mark.parametrize("sandbox", [None, "none"])
@pytest.mark.parametrize("path", ["'{}/my game/game.sh'", "my\\ game/game.sh"])
def test_it_runs_in_a_copy_of_its_folder(tmp_path, monkeypatch, sandbox, path):
    script = 'echo 1 >> scores; echo 2 >> "$(dirname "$0")/scores"; cat scores'
    monkeypatch.chdir(lay_out(tmp_path, {"my game/game.sh": script, "my game/scores": "0\n"}))
    assert printed(f"sh {path.format(tmp_path)}", sandbox).split() == ["0", "1", "2"]
    assert (tmp_path / "my game" / "scores").read_text() == "0\n"


@pytest.mark.parametrize(("sandbox", "expected"), [(None, []), ("none", ["read", "net", "signal", "limit", "env"])])
def test_it_reaches_nothing_outside(tmp_path, monkeypatch, sandbox, expected):
    monkeypatch.setenv("COURSE_PASSWORD", "swordfish")
    marks = lay_out(tmp_path, {"marks.txt": "private"}) / "marks.txt"
    bystander = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    with socket.create_server(("127.0.0.1", 0)) as listener, bystander:
        script = f"""
            {{ cat {marks} >/dev/null && echo read
            : >/dev/tcp/127.0.0.1/{listener.getsockname()[1]} && echo net
            kill -0 {bystander.pid} && echo signal
            prlimit --pid {bystander.pid} --core=0 && echo limit
            [ "$COURSE_PASSWORD" ] && echo env; }} 2>/dev/null
            echo done"""
        path = lay_out(tmp_path, {"game/game.sh": script}) / "game" / "game.sh"
        assert printed(f"bash {shlex.quote(str(path))}", sandbox).split() == [*expected, "done"]
        bystander.kill()


def test_where_it_cannot_be_confined_it_is_not_run(tmp_path, monkeypatch):
    monkeypatch.setattr(native, "can_confine", lambda: False)
    result = run("referee", "--command", f"touch {tmp_path}/ran")
    assert result.exit_code == 1 and "--sandbox none" in result.output and not (tmp_path / "ran").exists()


def test_a_folder_that_is_too_large_to_copy_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(shell, "MOST_FILES", 2)
    monkeypatch.chdir(lay_out(tmp_path, dict.fromkeys("abc", "")))
    assert "a folder of its own" in run("referee", "--command", "true").output
