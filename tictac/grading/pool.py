"""Has each file judged on one of the machine's cores. Whatever comes back from a student's process is distrusted."""

import hashlib
import json
import os
import queue
import re
import subprocess
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from tictac.checking import private
from tictac.checking.finding.documents import Document, Unreadable, read_document
from tictac.checking.finding.own_modules import own_modules
from tictac.checking.result import Result
from tictac.course import published
from tictac.course.course import Course
from tictac.grading import GradingError, launcher, received
from tictac.grading.confinement import MEMORY_BYTES, PROTECTIONS
from tictac.grading.marking import Job
from tictac.grading.names import FileNames
from tictac.grading.senders import HandIn
from tictac.helping.locating import FOUND
from tictac.referee.verdict import Verdict

DEFAULT_SECONDS = 30.0
CAN_FORK = hasattr(os, "fork")
MOST_FATAL_STATEMENTS = 5
ENDINGS = {
    "time": ("out-of-time", "It ran for too long and was stopped. One step may be enormous, or may wait for ever."),
    "output": ("crashed", "It sent out too much, and was stopped."),
    "stopped": ("crashed", "It made Python itself stop, or ran out of memory."),
    "checker": (
        "crashed",
        "The checker itself failed on it. That may be no fault of the code, so ask your instructor.",
    ),
}
NOT_WORK = re.compile(r"(?i).*\.(pdf|docx?|odt|rtf|txt|html?|png|jpe?g|gif|heic|csv|xlsx?|pptx?|mp4|mov)")
TRIAL_ANSWER = "def {}(*args): return NotImplemented"


@dataclass(frozen=True)
class Limits:
    seconds: float = DEFAULT_SECONDS  # of CPU, for one exercise
    jobs: int | None = None  # files at a time
    memory: int = MEMORY_BYTES
    locates: bool = False  # whether to look for the line of each slip, which costs several times as much as the check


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
    lesson: str | None = None  # the one that it mainly is, whether or not that counts
    named_lesson: str | None = None  # the one in its name
    our_fault: str = ""  # an error in the checker itself
    verdict: Verdict | None = None  # if it was refereed as a whole program

    def keep(self, answer: Answer) -> None:
        """A pass stands, whatever a later attempt does."""
        earlier = self.answers.get(answer.result.name)
        if earlier is None or earlier.result.status != "passed":
            self.answers[answer.result.name] = answer

    @property
    def attempted(self) -> list[str]:
        return [name for name, answer in self.answers.items() if answer.result.status in ("passed", "failed")]

    @property
    def may_be_work(self) -> bool:
        return self.lesson is not None or not NOT_WORK.fullmatch(self.file.label)


class Pool:
    def __init__(self, course: Course, scratch: Path, wanted: Sequence[str], limits: Limits) -> None:
        self._course, self._file_names = course, FileNames(course)
        self._scratch, self._wanted, self._limits = scratch, list(wanted), limits
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self._size = limits.jobs or cores or 1
        self._idle: queue.SimpleQueue[subprocess.Popen[bytes]] = queue.SimpleQueue()
        self._launchers: list[subprocess.Popen[bytes]] = []
        self._closing = False
        self._failures: dict[tuple[str, str], tuple[Job, list[Answer]]] = {}  # by exercise and code, if to be located
        self.protections = set(PROTECTIONS)  # those that every process had
        self._verdicts: dict[tuple[str, bytes], Result] = {}  # on answer sheets. Every right answer sends the same one.
        self._own = str(scratch / published.FILE_NAME) if course.own else ""
        if self._own:
            Path(self._own).write_bytes(json.dumps(published.keeping(course.own, published.FOR_ANSWERING)).encode())

    def mark_all(self, hand_ins: Sequence[list[HandIn]], on_file: Callable[[], None]) -> dict[HandIn, Marked]:
        """Files that were handed in together can import each other."""
        by_label = [{file.label: file for file in files} for files in hand_ins]
        files = [(file, beside) for files, beside in zip(hand_ins, by_label, strict=True) for file in files]
        return self._mark_each(files, on_file)

    def mark_one(self, file: HandIn, beside: Sequence[HandIn]) -> Marked:
        return self._mark_each([(file, {each.label: each for each in beside})], lambda: None)[file]

    def _mark_each(
        self, files: list[tuple[HandIn, dict[str, HandIn]]], on_file: Callable[[], None]
    ) -> dict[HandIn, Marked]:
        marked = {}
        with ThreadPoolExecutor(self._size) as threads:
            try:
                threads.submit(self._try_an_answer).result()
                for each in threads.map(lambda pair: self._mark(*pair), files):
                    marked[each.file] = each
                    on_file()
                list(threads.map(self._locate, self._failures.values()))
            finally:
                self._closing = True
                threads.shutdown(wait=False, cancel_futures=True)
                for process in self._launchers:
                    process.terminate()
                threads.shutdown()
                for process in self._launchers:
                    with suppress(OSError):
                        process.communicate()
        return marked

    def _try_an_answer(self) -> None:
        """If the checker cannot judge this, it could judge nobody."""
        marked, name = Marked(HandIn("", None, None)), next(iter(self._course.exercises))
        self._run(Job([TRIAL_ANSWER.format(name)], True, [], {}, [name], DEFAULT_SECONDS, self._limits.memory), marked)
        if name not in marked.answers:
            raise _our_failure(marked.our_fault or "it gave no verdict on a trial answer")

    def _mark(self, file: HandIn, beside: dict[str, HandIn]) -> Marked:
        named = self._lesson_named_in(file)
        marked = Marked(file, lesson=named, named_lesson=named)
        try:
            document = _read(file)
        except Unreadable as error:
            marked.reason = str(error)
            return marked
        modules = own_modules(file.label, document.cells, beside, lambda label: _read(beside[label]).cells)
        limits = self._limits
        job = Job(
            document.cells, document.is_script, document.prose, modules, self._wanted, limits.seconds, limits.memory
        )
        self._judge(document, job, marked)
        for name, answer in marked.answers.items() if limits.locates and not job.is_program else ():
            exercise = self._course.exercises[name]
            if answer.result.status == "failed" and answer.result.call and not exercise.private:
                again = replace(job, wanted=[name], done=[], model=self._course.model_answer(exercise))
                self._failures.setdefault((name, answer.code), (again, []))[1].append(answer)
        return marked

    def _locate(self, failure: tuple[Job, list[Answer]]) -> None:
        """One student's file stands for all who wrote just the same."""
        job, answers = failure
        marked = Marked(HandIn("", None, None))
        self._run(job, marked)
        for located in marked.answers.values():
            for answer in answers:
                answer.result.blocks += [each for each in located.result.blocks[-1:] if each[0].startswith(FOUND)]

    def _lesson_named_in(self, file: HandIn) -> str | None:
        return self._file_names.lesson_in(file.label)

    def _judge(self, document: Document, job: Job, marked: Marked) -> None:
        project = _project_in(document, self._course)
        marked.lesson = project or _lesson_in(document, self._course) or marked.lesson
        if project:  # The learner picks their own names there, so a `winner` is no answer to lesson 04.
            job.wanted = [name for name in job.wanted if self._course.exercises[name].lesson == project]
        while True:
            step, code, ending = self._run(job, marked)
            if ending is None:
                return
            mistake, sentence = ENDINGS[ending]
            if step in self._course.exercises and step not in job.fatal:
                marked.keep(Answer(Result(step, "failed", mistake, lines=[sentence]), code))
            elif (
                not step
                or step in job.fatal
                or len(set(job.fatal) - self._course.exercises.keys()) >= MOST_FATAL_STATEMENTS
            ):
                marked.answers, marked.reason = {}, f"Its code could not be loaded. {sentence}"
                return
            job.fatal.append(step)
            job.done = list(marked.answers)

    def _run(self, job: Job, marked: Marked) -> tuple[str, str, str | None]:
        """One process's go at a job. Returns the step that it was on, that step's code, and how it died, if it did."""
        reply = self._ask_a_launcher(job)
        step = code = ""
        if reply is None:
            return step, code, "stopped"
        # The first line is sent before any of the student's code has run, so what goes wrong there is ours.
        first = json.loads(reply["lines"][0]) if reply["lines"] else {"error": "a new process ended before it began"}
        if "error" in first:
            raise _our_failure(first["error"])
        self.protections.intersection_update(first["protections"])
        decided: dict[tuple[str, str], Result] = {}  # on each attempt at a private exercise, by its code
        for line in reply["lines"][1:]:
            try:
                message = json.loads(line)
                if "step" in message:
                    step, code = received.text(message["step"]), received.text(message["code"])
                elif "sheet" in message:
                    result = self._verdict_on(step, message["sheet"], line)
                    decided.setdefault((step, code), result)
                    if result:
                        marked.keep(Answer(result, code))
                elif "result" in message:
                    result = received.result(step, message["result"])
                    if self._course.exercises[step].private and result.status in ("passed", "not judged"):
                        result = decided[step, code]  # That process has no say in it.
                    marked.keep(Answer(result, code))
                elif "verdict" in message:
                    marked.verdict = received.verdict(message["verdict"])
                elif "error" in message:
                    marked.our_fault = received.text(message["error"])
                    return step, code, "checker"
                elif message["finished"]:
                    return step, code, None
            except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
                break
        return step, code, reply["ending"]

    def _verdict_on(self, name: str, sheet: Any, line: str) -> Result:
        key = (name, hashlib.sha256(line.encode()).digest())
        if key not in self._verdicts:
            self._verdicts[key] = received.result(name, private.verdict(self._course.exercises[name], sheet).as_data())
        return self._verdicts[key]

    def _ask_a_launcher(self, job: Job) -> Any:
        """None if the student's code may have killed it."""
        if self._closing:
            raise GradingError("Grading was stopped.")
        try:
            process = self._idle.get_nowait()
        except queue.Empty:
            process = subprocess.Popen(
                launcher.command("fork" if CAN_FORK else "spawn", str(self._scratch), self._course.package, self._own),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                cwd=self._scratch,
                env=launcher.scrubbed_environment(),
                start_new_session=True,
            )
            self._launchers.append(process)
        assert process.stdin is not None and process.stdout is not None
        with suppress(OSError):  # If it has stopped, it says why below.
            process.stdin.write(json.dumps(asdict(job)).encode() + b"\n")
            process.stdin.flush()
        complaint = ""
        for line in process.stdout:
            if line.startswith(b'{"lines"') and line.endswith(b"\n"):
                self._idle.put(process)
                return json.loads(line)
            complaint = line.decode(errors="replace").strip() or complaint
        if complaint or "programs" in self.protections:
            raise _our_failure(complaint or "its process was killed")
        return None


def _our_failure(cause: str) -> GradingError:
    return GradingError(
        f"The checker cannot run here, so nobody was graded. This is no student's fault. The cause: {cause}"
    )


def _project_in(document: Document, course: Course) -> str | None:
    refereed = re.findall(r"""(?m)^referee\(["']?(\w+)""", "\n".join(document.cells))
    exercises = (course.exercises[name] for name in refereed if name in course.exercises)
    return next((exercise.lesson for exercise in exercises if exercise.verdict_on), None)


def _lesson_in(document: Document, course: Course) -> str | None:
    defined = dict.fromkeys(re.findall(r"(?m)^(?:def|class) +(\w+)", "\n".join(document.cells)))
    counts = Counter(course.exercises[name].lesson for name in defined if name in course.exercises)
    return max(counts, key=counts.__getitem__, default=None)


def _read(file: HandIn) -> Document:
    if file.path is None:
        raise Unreadable(file.problem)
    try:
        return read_document(file.path.read_bytes(), file.label.rsplit("/", 1)[-1])
    except OSError as error:
        raise Unreadable(f"It cannot be opened: {error.strerror}.") from error
