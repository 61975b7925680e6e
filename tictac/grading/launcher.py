"""A clean process that starts a new one for each job, and passes back what it says.

It has the cases ready, so where there is `fork`, a student's process starts in a few milliseconds. It is
started with a scrubbed environment, so nothing of the instructor's is in the memory that is inherited.
"""

import gc
import json
import os
import queue
import re
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any

from tictac.course import published
from tictac.course.course import Course, load_course
from tictac.grading import confinement
from tictac.grading.marking import Job, mark
from tictac.referee.plans import covering

MOST_OUTPUT = 4 * 2**20
MOST_FOR_A_PRIVATE_EXERCISE = 16 * 2**20  # Its answer to every case comes back, for each attempt.
WAITING_FACTOR = 3  # A process that uses no CPU gets this many times its seconds, by the clock, for each step.
LEAST_WAIT = 5
# A definition that is not a stub. This is only a guess at which cases to have ready: a process can make any for itself.
WRITTEN = re.compile(r'(?:def|class) +(\w+)(?!\w|.{0,200}\s+"""[^"]{0,2000}"""\s+\.\.\.)')

Started = tuple[IO[bytes], Callable[[], int]]  # a process's output, and what ends it and gives its status


def command(*arguments: str) -> list[str]:
    """How to start this module with the same tictac, and with nothing from the current folder."""
    folders = [str(Path(__file__).parents[2]), *(path for path in sys.path if path.endswith("-packages"))]
    start = f"import sys; sys.path += {folders[1:]!r}; sys.path.insert(0, {folders[0]!r})"
    return [sys.executable, "-PB", "-c", f"{start}; from tictac.grading.launcher import main; main()", *arguments]


def scrubbed_environment() -> dict[str, str]:
    kept = {name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ}
    return kept | {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}


def main() -> None:
    mode, folder, package, own = sys.argv[1:]
    gc.disable()  # What is made here lasts for good, and the collector would go through it again and again.
    course = published.course_from(json.loads(Path(own).read_bytes())) if own else load_course(package)
    published.in_use.append(course)
    if mode == "one":
        job = Job(**json.loads(sys.stdin.readline()))
        _become_the_students(course, job, folder, os.dup(1))
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # So that the `finally` below ends a student's process.
    if mode == "fork":
        _warm_up(course)
    for line in sys.stdin:
        job = Job(**json.loads(line))
        with tempfile.TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as scratch:
            output, end = _forked(course, job, scratch) if mode == "fork" else _spawned(job, scratch, package, own)
            private = sum(course.exercises[name].private for name in job.wanted)
            lines, ending = _supervise(output, job, end, MOST_OUTPUT + private * MOST_FOR_A_PRIVATE_EXERCISE)
        print(json.dumps({"lines": lines, "ending": ending}), flush=True)


def _warm_up(course: Course) -> None:
    """Do once what each process would otherwise do for itself."""
    _ = course.demonstrations
    confinement.prepare()
    first = next(iter(course.exercises.values()))
    course.new_judge().run(first, first.reference)


def _become_the_students(course: Course, job: Job, scratch: str, channel: int) -> None:
    try:
        gc.enable()
        nowhere = os.open(os.devnull, os.O_RDWR)
        for standard in (0, 1, 2):
            os.dup2(nowhere, standard)
        mark(course, job, scratch, channel)
    finally:
        os._exit(0)


def _forked(course: Course, job: Job, scratch: str) -> Started:
    for name in set(WRITTEN.findall("\n".join(job.cells))).intersection(job.wanted):
        _ = course.exercises[name].proof  # This makes the cases.
    if job.is_program:
        covering()
    gc.freeze()  # The collector would otherwise touch, and so copy, every page of them.
    reading, writing = os.pipe()
    pid = os.fork()
    if pid == 0:
        os.setsid()
        os.close(reading)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        _become_the_students(course, job, scratch, writing)
    os.close(writing)
    return os.fdopen(reading, "rb"), lambda: _end(pid, lambda: os.waitpid(pid, 0)[1])


def _end(pid: int, wait: Callable[[], int]) -> int:
    for kill in (os.killpg, os.kill):
        with suppress(OSError):
            kill(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(wait())


def _spawned(job: Job, scratch: str, *course: str) -> Started:
    pipe = subprocess.PIPE
    process = subprocess.Popen(command("one", scratch, *course), stdin=pipe, stdout=pipe, start_new_session=True)
    assert process.stdin is not None and process.stdout is not None
    with process.stdin:
        process.stdin.write(json.dumps(asdict(job)).encode() + b"\n")

    def end() -> int:
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        return process.wait()

    return process.stdout, end


def _supervise(output: IO[bytes], job: Job, end: Callable[[], int], most: int) -> tuple[list[str], str]:
    """The lines that the process sent, and how it ended: "time", "output" or "stopped"."""
    arriving: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def listen() -> None:  # In a thread, because Windows cannot wait on a pipe for a limited time.
        allowed = most
        with output:
            while allowed > 0 and (line := output.readline(allowed)):
                allowed -= len(line)
                arriving.put(line)
        arriving.put("stopped" if allowed > 0 else "output")

    listener = threading.Thread(target=listen, daemon=True)
    listener.start()
    lines = []
    try:
        while isinstance(item := arriving.get(timeout=max(job.seconds * WAITING_FACTOR, LEAST_WAIT)), bytes):
            lines.append(item.decode(errors="replace"))
            if item.startswith(b'{"finished"'):
                item = "stopped"
                break
    except queue.Empty:
        item = "time"
    finally:
        status = end()
    listener.join(1)
    return lines, "time" if sys.platform != "win32" and status == -signal.SIGPROF else item
