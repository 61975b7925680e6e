"""A sandbox made of the system's own processes."""

import json
import os
import queue
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from tictac.sandbox import fork_server, landlock, seccomp
from tictac.sandbox.protocol import PROTECTIONS, Job, Reply, SandboxError, WorkerSpec

CAN_FORK = hasattr(os, "fork")
ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}


def can_confine() -> bool:
    return sys.platform == "linux" and landlock.version() >= 1 and seccomp.is_available()


@dataclass(eq=False)
class _Child:
    input: IO[bytes]
    output: IO[bytes]
    kill: Callable[[], None]
    wait: Callable[[], int]  # for its exit status


class NativeSandbox:
    """Without `is_confined`, a job has only its own process and its limits."""

    def __init__(self, scratch: Path, worker: WorkerSpec, is_confined: bool) -> None:
        self.protections = set(PROTECTIONS)
        self._scratch, self._is_confined = scratch, is_confined
        self._first_line = _line([worker.name, worker.settings, is_confined])
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._server: tuple[subprocess.Popen[bytes], socket.socket] | None = None
        self._lock = threading.Lock()  # for talking to the server
        self._running: set[_Child] = set()
        self._is_stopped = False

    def run(self, job: Job) -> Reply:
        with tempfile.TemporaryDirectory(dir=self._scratch, ignore_cleanup_errors=True) as scratch:
            child = self._forked(job) if CAN_FORK else self._spawned()
            self._running.add(child)
            try:
                with suppress(OSError), child.input:  # If it has ended, its first line says so.
                    child.input.write(_line(vars(job) | {"scratch": scratch}))
                lines, ending = ([], "stopped") if self._is_stopped else _lines_from(child.output, job)
            finally:
                self._running.remove(child)
                child.kill()
                status = child.wait()
        # The first line is sent before any untrusted code has run, so what goes wrong there is ours.
        first = json.loads(lines[0]) if lines else {"error": self._complaint() or "a new process ended before it began"}
        if "error" in first:
            raise SandboxError(first["error"])
        self.protections.intersection_update(first["protections"])
        return Reply(lines[1:], "time" if sys.platform != "win32" and status == -signal.SIGPROF else ending)

    def stop(self) -> None:
        self._is_stopped = True
        for child in list(self._running):
            child.kill()

    def close(self) -> None:
        self._end_the_server()
        self._log.close()

    def _forked(self, job: Job) -> _Child:
        with self._lock:
            if self._server is not None and self._server[0].poll() is not None and not self._is_confined:
                self._end_the_server()  # Unconfined code has killed it.
            if self._server is None:
                ours, theirs = socket.socketpair()
                with theirs:
                    self._server = self._start(str(theirs.fileno()), pass_fds=[theirs.fileno()]), ours
            server, control = self._server
            (their_input, our_input), (our_output, their_output) = os.pipe(), os.pipe()
            with suppress(OSError):
                socket.send_fds(control, [b"."], [their_input, their_output])
            os.close(their_input)
            os.close(their_output)
            pid = _ask(server, needs=job.needs)
        if pid is None:
            os.close(our_input)
            os.close(our_output)
            server.wait()
            raise SandboxError(self._complaint() or "its process was killed")

        def wait() -> int:
            with self._lock:
                return _ask(server, wait=pid) or 0

        return _Child(os.fdopen(our_input, "wb"), os.fdopen(our_output, "rb"), lambda: fork_server.kill(pid), wait)

    def _spawned(self) -> _Child:
        process = self._start()
        assert process.stdin is not None and process.stdout is not None
        kill = process.kill if sys.platform == "win32" else lambda: fork_server.kill(process.pid)
        return _Child(process.stdin, process.stdout, kill, process.wait)

    def _start(self, *arguments: str, **options: Any) -> "subprocess.Popen[bytes]":
        kept = {name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ}
        process = subprocess.Popen(
            fork_server.command(*arguments),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            cwd=self._scratch,
            env=kept | ENVIRONMENT,
            start_new_session=True,
            **options,
        )
        assert process.stdin is not None
        with suppress(OSError):  # If it has stopped, its log says why.
            process.stdin.write(self._first_line)
        return process

    def _end_the_server(self) -> None:
        if self._server is not None:
            (server, control), self._server = self._server, None
            control.close()
            with suppress(OSError):
                server.communicate()

    def _complaint(self) -> str:
        with self._lock:  # Every job that was waiting comes to read it.
            self._log.seek(0)
            return self._log.read().decode(errors="replace").strip().rpartition("\n")[2]


def _line(value: object) -> bytes:
    return json.dumps(value).encode() + b"\n"


def _ask(server: "subprocess.Popen[bytes]", **request: object) -> int | None:
    """None if the server has gone."""
    assert server.stdin is not None and server.stdout is not None
    try:
        server.stdin.write(_line(request))
        server.stdin.flush()
        return int(server.stdout.readline())
    except (OSError, ValueError):
        return None


def _lines_from(output: IO[bytes], job: Job) -> tuple[list[str], str]:
    """The lines that a process sends, and how they end: "time", "output" or "stopped"."""
    arriving: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def listen() -> None:  # In a thread, because Windows cannot wait on a pipe for a limited time.
        allowed = job.most_output
        with output:
            while allowed > 0 and (line := output.readline(allowed)):
                allowed -= len(line)
                arriving.put(line)
        arriving.put("stopped" if allowed > 0 else "output")

    threading.Thread(target=listen, daemon=True).start()
    lines: list[str] = []
    deadline = time.monotonic() + job.total_seconds
    with suppress(queue.Empty):
        while time.monotonic() < deadline:
            if not isinstance(item := arriving.get(timeout=job.longest_wait), bytes):
                return lines, item
            lines.append(item.decode(errors="replace"))
            if item.startswith(b'{"finished"'):
                return lines, "stopped"
    return lines, "time"
