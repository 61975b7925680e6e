"""A clean process that forks a confined one for each job, in a few milliseconds.

A child inherits this process's memory, freed parts included. So the environment here is scrubbed, and no task or result
ever comes through here: each child has its own two pipes to the caller.

Where there is no `fork`, one of these is started for each job, and runs it itself.
"""

import gc
import json
import os
import signal
import socket
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import IO, Any, NoReturn

from tictac.sandbox import landlock, libc, limits, seccomp
from tictac.sandbox.job import run_job, send
from tictac.sandbox.protocol import Worker


def command(*arguments: str) -> list[str]:
    """How to start this module with the same tictac, and with nothing from the current folder."""
    folders = [str(Path(__file__).parents[2]), *(path for path in sys.path if path.endswith("-packages"))]
    start = f"import gc, sys; gc.disable(); sys.path += {folders[1:]!r}; sys.path.insert(0, {folders[0]!r})"
    return [sys.executable, "-PB", "-c", f"{start}; from {__name__} import main; main()", *arguments]


def main() -> None:
    """The argument is the socket that each job's pipes come by. With none, the one job comes on stdin."""
    name, settings, is_confined = json.loads(sys.stdin.buffer.readline())
    worker: Worker = resolve_name(name)(*settings)
    if not sys.argv[1:]:
        _run(worker, sys.stdin.buffer, os.dup(1), is_confined)
    worker.warm_up()
    if is_confined:
        _ = (
            landlock.pythons_folders(),
            landlock.version(),
            seccomp.filter_program(False, False),
        )  # These are then cached.
    control = socket.socket(fileno=int(sys.argv[1]))
    children: set[int] = set()
    try:
        while line := sys.stdin.buffer.readline():
            request = json.loads(line)
            if "wait" in request:
                children.remove(request["wait"])
                print(os.waitstatus_to_exitcode(os.waitpid(request["wait"], 0)[1]), flush=True)
                continue
            for need in request["needs"]:
                worker.prepare(need)
            children.add(child := _fork(worker, control, is_confined))
            print(child, flush=True)
    finally:
        for child in children:
            kill(child)
    os._exit(0)  # Freeing all that was made would take as long as a job.


def kill(pid: int) -> None:
    """With all that it started."""
    for send_signal in (os.killpg, os.kill):
        with suppress(OSError):
            send_signal(pid, signal.SIGKILL)


def _fork(worker: Worker, control: socket.socket, is_confined: bool) -> int:
    _, (job, channel), _, _ = socket.recv_fds(control, 1, 2)
    gc.freeze()  # The collector would otherwise touch, and so copy, every page of what is ready.
    if (pid := os.fork()) == 0:
        os.setsid()
        control.close()
        _run(worker, os.fdopen(job, "rb"), channel, is_confined)
    os.close(job)
    os.close(channel)
    return pid


def _run(worker: Worker, source: IO[bytes], channel: int, is_confined: bool) -> NoReturn:
    try:
        job: dict[str, Any] = json.loads(source.readline())
        send(channel, protections=_confine(job["scratch"], job["memory"], is_confined))
        run_job(worker, job["task"], channel, partial(limits.start_timer, job["seconds"]))
    except Exception as error:
        send(channel, error=f"{type(error).__name__}: {error}")
    finally:
        os._exit(0)


def _confine(scratch: str, memory: int, is_confined: bool) -> list[str]:
    """Returns the keys of the PROTECTIONS that took effect."""
    os.chdir(scratch)
    os.environ.update(dict.fromkeys(("HOME", "TMPDIR", "TEMP", "TMP"), scratch))
    tempfile.tempdir = scratch
    taken = ["process", "time", *(["memory"] if limits.limit_resources(memory) else [])]
    if sys.platform == "linux":
        libc.die_with_parent()
    if is_confined:
        libc.drop_privileges()
        if not (landlock.restrict(scratch, landlock.pythons_folders()) and seccomp.restrict()):
            raise OSError("Linux refused to confine the process. Use --sandbox wasm.")
        taken += ["files", "network", "programs"]
    return taken
