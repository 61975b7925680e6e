"""Has each file judged on one of the machine's cores. Whatever comes back from a student's process is distrusted."""

import json
import os
import queue
import subprocess
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from tictac.checking.documents import Document, Unreadable, read_document
from tictac.checking.own_modules import own_modules
from tictac.checking.result import HEADLINES, Result
from tictac.course.catalogue import EXERCISES
from tictac.grading import GradingError, nursery
from tictac.grading.confinement import PROTECTIONS
from tictac.grading.marking import Job
from tictac.grading.students import HandIn, Student
from tictac.views.picture import is_board

DEFAULT_SECONDS = 30.0
CAN_FORK = hasattr(os, "fork")
LONGEST_TEXT = 10_000
MOST_FATAL_STATEMENTS = 5
ENDINGS = {
    "time": ("out-of-time", "It ran for too long and was stopped. One step may be enormous, or may wait for ever."),
    "output": ("crashed", "It sent out too much, and was stopped."),
    "stopped": ("crashed", "It made Python itself stop, or ran out of memory."),
}


@dataclass
class Answer:
    result: Result
    code: str


@dataclass
class Marked:
    """One file's verdicts, or why it has none."""

    file: HandIn
    answers: dict[str, Answer] = field(default_factory=dict)
    reason: str | None = None


class Pool:
    def __init__(self, scratch: Path, wanted: Sequence[str], seconds: float, jobs: int | None = None) -> None:
        self._scratch, self._wanted, self._seconds = scratch, list(wanted), seconds
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self._size = jobs or cores or 1
        self._idle: queue.SimpleQueue[subprocess.Popen[bytes]] = queue.SimpleQueue()
        self._nurseries: list[subprocess.Popen[bytes]] = []
        self._closing = False
        self.protections: set[str] | None = None  # those that every process had

    def mark_all(self, students: Sequence[Student], on_file: Callable[[], None]) -> dict[HandIn, Marked]:
        files = [(student, file) for student in students for file in student.files]
        marked = {}
        with ThreadPoolExecutor(self._size) as threads:
            try:
                for each in threads.map(lambda pair: self._mark(*pair), files):
                    marked[each.file] = each
                    on_file()
            finally:
                self._closing = True
                threads.shutdown(wait=False, cancel_futures=True)
                for process in self._nurseries:
                    process.terminate()
                threads.shutdown()
                for process in self._nurseries:
                    with suppress(OSError):
                        process.communicate()
        return marked

    def _mark(self, student: Student, file: HandIn) -> Marked:
        try:
            document = _read(file)
        except Unreadable as error:
            return Marked(file, reason=str(error))
        files = {each.label: each for each in student.files}
        modules = own_modules(file.label, document.cells, files, lambda label: _read(files[label]).cells)
        job = Job(document.cells, document.is_script, document.prose, modules, self._wanted, self._seconds)
        marked = Marked(file)
        while True:
            step, code, ending = self._run(job, marked)
            if ending is None:
                return marked
            mistake, sentence = ENDINGS[ending]
            if step in EXERCISES and step not in job.fatal:
                marked.answers[step] = Answer(Result(step, "failed", mistake, lines=[sentence]), code)
            elif not step or step in job.fatal or len(set(job.fatal) - EXERCISES.keys()) >= MOST_FATAL_STATEMENTS:
                return Marked(file, reason=f"Its code could not be loaded. {sentence}")
            job.fatal.append(step)
            job.done = list(marked.answers)

    def _run(self, job: Job, marked: Marked) -> tuple[str, str, str | None]:
        """One process's go at a job. Returns the step that it was on, that step's code, and how it died, if it did."""
        reply = self._ask_a_nursery(job)
        step = code = ""
        for number, line in enumerate(reply["lines"]):
            try:
                message = json.loads(line)
                if number == 0:  # Sent before any of the student's code has run.
                    had = PROTECTIONS.keys() & message["protections"]
                    self.protections = had if self.protections is None else self.protections & had
                elif "step" in message:
                    step, code = _text(message["step"]), _text(message["code"])
                elif "result" in message:
                    marked.answers[EXERCISES[step].name] = Answer(_result(step, message["result"]), code)
                elif message["finished"]:
                    return step, code, None
            except (ValueError, TypeError, KeyError, RecursionError):
                break
        return step, code, reply["ending"]

    def _ask_a_nursery(self, job: Job) -> Any:
        if self._closing:
            raise GradingError("Grading was stopped.")
        try:
            process = self._idle.get_nowait()
        except queue.Empty:
            process = subprocess.Popen(
                nursery.command("fork" if CAN_FORK else "spawn", str(self._scratch)),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=self._scratch,
                env=nursery.scrubbed_environment(),
                start_new_session=True,
            )
            self._nurseries.append(process)
        assert process.stdin is not None and process.stdout is not None
        try:
            process.stdin.write(json.dumps(asdict(job)).encode() + b"\n")
            process.stdin.flush()
            reply = json.loads(process.stdout.readline())
        except (OSError, ValueError):  # Where nothing prevents it, a student's code can kill its parent.
            return {"lines": [], "ending": "stopped"}
        self._idle.put(process)
        return reply


def _read(file: HandIn) -> Document:
    if file.path is None:
        raise Unreadable(file.problem)
    try:
        return read_document(file.path.read_bytes(), file.label.rsplit("/", 1)[-1])
    except OSError as error:
        raise Unreadable(f"It cannot be opened: {error.strerror}.") from error


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError("not text")
    return value[:LONGEST_TEXT].encode(errors="replace").decode()


def _result(name: str, sent: Any) -> Result:
    """A Result, rebuilt field by field so that each has the type that the reports expect."""
    board = sent["board"]
    if sent["status"] not in HEADLINES or not (board is None or (is_board(board) and len(board) <= 100)):
        raise ValueError("not a result")
    return Result(
        name,
        sent["status"],
        None if sent["mistake"] is None else _text(sent["mistake"]),
        cases=int(str(sent["cases"])),
        exhaustive=bool(sent["exhaustive"]),
        board=board and [_text(mark)[:1] for mark in board],
        squares=[square for square in sent["squares"] if type(square) is int and 1 <= square <= 100],
        blocks=[(_text(title), _text(text)) for title, text in sent["blocks"]],
        may_hang=bool(sent["may_hang"]),
        stood_in=list(map(_text, sent["stood_in"])),
        lines=list(map(_text, sent["lines"])),
        notes=list(map(_text, sent["notes"])),
        call=_text(sent["call"]),
        printed=_text(sent["printed"]),
        explanation=_text(sent["explanation"]),
        nudge=_text(sent["nudge"]),
        try_it=_text(sent["try_it"]),
        title=_text(sent["title"]),
    )
