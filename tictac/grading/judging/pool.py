"""Has each file judged on one of the machine's cores. Whatever comes back from a student's process is distrusted."""

import hashlib
import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from tictac.authoring.programs import ProgramExercise
from tictac.checker import private
from tictac.checker.loading.documents import Document, Unreadable, read_document
from tictac.checker.loading.load_failures import DID_NOT_LOAD
from tictac.checker.loading.own_modules import own_modules
from tictac.checker.locating.donors import nearest
from tictac.checker.locating.repair import sentence_for
from tictac.checker.result import Result
from tictac.course.course import Course
from tictac.grading import GradingError
from tictac.grading.intake.names import FileNames
from tictac.grading.intake.senders import HandIn
from tictac.grading.intake.unpacking import is_zip
from tictac.grading.judging import received
from tictac.grading.judging.other_work import USES_TICTAC, defined_in, is_other_work
from tictac.grading.judging.worker import LONGEST_CODE_SHOWN, FileTask, grader_spec, listing, needs_of, without_numbers
from tictac.referee.verdict import GROUPS, Verdict, not_played
from tictac.sandbox.choosing import open_sandbox
from tictac.sandbox.protocol import MEMORY_BYTES, MOST_OUTPUT, Job, SandboxError

DEFAULT_SECONDS = 30.0
LOCATING_SECONDS = 60.0  # The search has its own, lower limit.
MOST_FOR_A_PRIVATE_EXERCISE = 16 * 2**20  # Its answer to every case comes back, for each attempt.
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
WHOLE_PROGRAMS = "programs"  # in place of a lesson's name
NOT_WORK = re.compile(r"(?i).*\.(pdf|docx?|odt|rtf|txt|html?|png|jpe?g|gif|heic|csv|xlsx?|pptx?|mp4|mov)")
TRIAL_ANSWER = "def {}(*args): return NotImplemented"


@dataclass(frozen=True)
class Limits:
    sandbox: str  # from `choosing.choose`
    seconds: float = DEFAULT_SECONDS  # of CPU, for one exercise
    jobs: int | None = None  # files at a time
    memory: int = MEMORY_BYTES
    locates: bool = False  # whether to look for repairs, which takes much longer than the checks


@dataclass(frozen=True)
class Refereeing:
    """Says that each file is to be played as a whole game."""

    replies: list[str] | None = None  # to its opening questions
    seed: int | None = None  # given if the replies are only to be played once


@dataclass
class Answer:
    result: Result
    code: str
    lines: list[int] | None = None  # that a repair touches, if one was looked for
    repair: str | None = None  # Only the instructor may see it: it can have a classmate's code in it.

    @cached_property
    def html(self) -> str:
        return self.result._repr_html_()

    @cached_property
    def text(self) -> str:
        return str(self.result)


@dataclass
class JudgedFile:
    """One file's verdicts, or why it has none."""

    file: HandIn
    answers: dict[str, Answer] = field(default_factory=dict)
    reason: str | None = None
    lesson: str | None = None  # the one that it mainly is, whether or not that counts
    named_lesson: str | None = None  # the one in its name
    our_fault: str = ""  # an error in the checker itself
    verdict: Verdict | None = None  # if it was refereed as a whole program
    digest: str = ""  # of its bytes
    encoding: str = ""  # if that had to be guessed
    modules: dict[str, str] = field(default_factory=dict)  # the code of the student's other files that it uses
    code: str = ""  # all of it, if it is a script, or is refereed or marked by hand
    repair: tuple[list[tuple[int, str, str]], str | None] = ([], None)  # its places and its source, if asked for
    is_other_work: bool = False  # It is for another assignment, so it has no answers.

    def keep(self, answer: Answer) -> None:
        """A pass stands, whatever a later attempt does."""
        earlier = self.answers.get(answer.result.name)
        if earlier is None or earlier.result.status != "passed":
            self.answers[answer.result.name] = answer

    @property
    def attempted(self) -> list[str]:
        return [name for name, answer in self.answers.items() if answer.result.status != "not attempted"]

    @property
    def goes_back(self) -> bool:
        """Whether Canvas is given this very file again, with feedback in it."""
        origin = self.file.origin
        return bool(origin and origin.attachment) and not is_zip(self.file.entry) and not self.reason

    @property
    def may_be_work(self) -> bool:
        return self.lesson is not None or not NOT_WORK.fullmatch(self.file.label)


class Pool:
    def __init__(
        self, course: Course, scratch: Path, wanted: Sequence[str], limits: Limits, refereeing: Refereeing | None = None
    ) -> None:
        self._refereeing = refereeing
        self._course, self._file_names = course, FileNames(course)
        self._own_lessons = {lesson.name for lesson in course.own_lessons}
        self._wanted, self._limits = list(wanted), limits
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self._size = limits.jobs or cores or 1
        self._failures: dict[
            tuple[str, str], tuple[FileTask, list[Answer]]
        ] = {}  # by exercise and code, if to be located
        self._verdicts: dict[tuple[str, bytes], Result] = {}  # on answer sheets. Every right answer sends the same one.
        self._right_answers: defaultdict[str, list[str]] = defaultdict(list)  # the class's own
        self._has_tried_an_answer = False
        self.sandbox = open_sandbox(limits.sandbox, scratch, grader_spec(course))

    def mark_all(self, hand_ins: Sequence[list[HandIn]], on_file: Callable[[], None]) -> dict[HandIn, JudgedFile]:
        """Files that were handed in together can import each other."""
        by_label = [{file.label: file for file in files} for files in hand_ins]
        files = [(file, beside) for files, beside in zip(hand_ins, by_label, strict=True) for file in files]
        return self._mark_each(files, on_file)

    def mark_one(self, file: HandIn, beside: Sequence[HandIn]) -> JudgedFile:
        return self._mark_each([(file, {each.label: each for each in beside})], lambda: None)[file]

    def _mark_each(
        self, files: list[tuple[HandIn, dict[str, HandIn]]], on_file: Callable[[], None]
    ) -> dict[HandIn, JudgedFile]:
        marked = {}
        with ThreadPoolExecutor(self._size) as threads:
            try:
                for each in threads.map(lambda pair: self._mark(*pair), files):
                    marked[each.file] = each
                    on_file()
                passing = (a for each in marked.values() for a in each.answers.values() if a.result.status == "passed")
                for answer in passing if self._failures else ():
                    self._right_answers[answer.result.name].append("\n".join(without_numbers(answer.code)))
                list(threads.map(self._locate, self._failures.values()))
            finally:
                threads.shutdown(wait=False, cancel_futures=True)
                self.sandbox.stop()
                threads.shutdown()
                self.sandbox.close()
        return marked

    def _try_an_answer(self) -> None:
        """If the checker cannot judge this, it could judge nobody. That must not be taken for a student's fault."""
        if self._has_tried_an_answer:
            return
        marked, name = JudgedFile(HandIn("", None, None)), next(iter(self._course.exercises))
        self._run_once(FileTask([TRIAL_ANSWER.format(name)], True, [], {}, [name], DEFAULT_SECONDS), marked)
        if name not in marked.answers:
            raise _our_failure(marked.our_fault or "it gave no verdict on a trial answer")
        self._has_tried_an_answer = True

    def _mark(self, file: HandIn, beside: dict[str, HandIn]) -> JudgedFile:
        named = self._file_names.lesson_in(file.label) if self._wanted else None
        marked = JudgedFile(file, lesson=named, named_lesson=named)
        with suppress(OSError):
            marked.digest = hashlib.sha256(file.path.read_bytes() if file.path else file.label.encode()).hexdigest()[
                :20
            ]
        try:
            document = _read(file)
        except Unreadable as error:
            marked.reason = str(error)
            return marked
        modules = own_modules(file.label, document.cells, beside, lambda label: _read(beside[label]).cells)
        marked.encoding = document.guessed_encoding
        marked.modules = {name: listing(cells) for name, cells in modules.items()}
        limits = self._limits
        task = FileTask(document.cells, document.is_script, document.prose, modules, self._wanted, limits.seconds)
        task.describes = limits.locates
        if document.is_script or (self._course.own and self._course.own.manual):
            marked.code = listing(document.cells)
        if self._wanted:
            self._judge(document, task, marked)
        results = {name: answer.result for name, answer in marked.answers.items()}
        is_a_lesson = not document.is_script and marked.lesson and not _project_in(document, self._course)
        if self._refereeing and not (is_a_lesson and marked.lesson not in self._own_lessons):
            self._referee(document, task, marked, self._refereeing)
        elif self._wanted and is_other_work("\n".join(document.cells), results, self._course):
            marked.answers, marked.lesson, marked.named_lesson, marked.is_other_work = {}, None, None, True
        if limits.locates:
            self._note_failures(marked, task, results.keys())
        return marked

    def _note_failures(self, marked: JudgedFile, task: FileTask, exercises: Collection[str]) -> None:
        faults = marked.verdict.faults if marked.verdict is not None else []
        task = replace(task, done=[], seconds=max(task.seconds, LOCATING_SECONDS))
        for name, answer in marked.answers.items():
            if answer.result.status != "failed":
                continue
            answer.lines = []
            if name in exercises:
                exercise, again = self._course.exercises[name], replace(task, wanted=[name])
                can_be_run = not exercise.private and (answer.result.call or isinstance(exercise, ProgramExercise))
            else:
                can_be_run = bool(faults) and answer.result.mistake == faults[0].id
                replies = self._refereeing.replies if self._refereeing else None
                again = replace(task, wanted=[], is_program=True, replies=replies)
            if can_be_run:
                self._failures.setdefault((name, answer.code), (again, []))[1].append(answer)

    def _locate(self, failure: tuple[FileTask, list[Answer]]) -> None:
        """One student's file stands for all who wrote just the same.

        That process is given classmates' code. So no text from it reaches the student, but for lines of their own.
        """
        task, answers = failure
        name, own_lines = answers[0].result.name, without_numbers(answers[0].code)
        right_answers = []
        if has_cases := not task.is_program and self._course.exercises[name].has_cases:
            model = self._course.model_answer(self._course.exercises[name])
            right_answers = [model] * bool(model) + nearest("\n".join(own_lines), sorted(self._right_answers[name]))
        located = JudgedFile(HandIn("", None, None))
        self._run(replace(task, right_answers=right_answers), located)
        places, source = located.repair
        for answer in answers if places else ():
            number, kind, text = places[0]
            line = f"{number:>3}  {text}" if text in map(str.strip, own_lines) else ""
            answer.result.blocks = [*answer.result.blocks, (sentence_for(number, kind, len(places), has_cases), line)]
            answer.lines, answer.repair = sorted(number for number, _, _ in places), source

    def _referee(self, document: Document, task: FileTask, marked: JudgedFile, how: Refereeing) -> None:
        _, _, ending = self._run(replace(task, wanted=[], is_program=True, replies=how.replies, seed=how.seed), marked)
        if ending or marked.verdict is None:
            marked.verdict = not_played(ENDINGS[ending or "stopped"][1])
        marked.code, marked.lesson = listing(document.cells), marked.lesson or WHOLE_PROGRAMS
        for group in GROUPS:
            marked.answers[group] = Answer(marked.verdict.as_result(group, (group,)), marked.code)

    def _judge(self, document: Document, task: FileTask, marked: JudgedFile) -> None:
        project = _project_in(document, self._course)
        marked.lesson = project or _lesson_in(document, self._course) or marked.lesson
        if project:  # The learner picks their own names there, so a `winner` is no answer to lesson 04.
            task.wanted = [name for name in task.wanted if self._course.exercises[name].lesson == project]
        while True:
            step, code, ending = self._run(task, marked)
            if ending is None:
                return
            mistake, sentence = ENDINGS[ending]
            if step in self._course.exercises and step not in task.fatal:
                is_open = ending == "time" and self._course.exercises[step].needs_every_case  # It may be right.
                marked.keep(
                    Answer(Result(step, "not judged" if is_open else "failed", mistake, lines=[sentence]), code)
                )
            elif (
                not step
                or step in task.fatal
                or len(set(task.fatal) - self._course.exercises.keys()) >= MOST_FATAL_STATEMENTS
            ):
                marked.answers, marked.reason = {}, f"Its code could not be loaded. {sentence}"
                return
            task.fatal.append(step)
            task.done = list(marked.answers)

    def _run(self, task: FileTask, marked: JudgedFile) -> tuple[str, str, str | None]:
        """Runs a task in one process. Returns its last step, that step's code, and how it died, if it did."""
        step, code, ending = self._run_once(task, marked)
        if ending is not None:
            self._try_an_answer()
        return step, code, ending

    def _run_once(self, task: FileTask, marked: JudgedFile) -> tuple[str, str, str | None]:
        private = sum(self._course.exercises[name].private for name in task.wanted)
        most_output = MOST_OUTPUT + private * MOST_FOR_A_PRIVATE_EXERCISE
        try:
            reply = self.sandbox.run(Job(vars(task), task.seconds, self._limits.memory, most_output, needs_of(task)))
        except SandboxError as error:
            raise _our_failure(str(error)) from error
        step = code = ""
        decided: dict[tuple[str, str], Result] = {}  # on each attempt at a private exercise, by its code
        for line in reply.lines:
            try:
                message = json.loads(line)
                if "step" in message:
                    step, code = received.text(message["step"]), received.text(message["code"], 2 * LONGEST_CODE_SHOWN)
                elif "sheet" in message:
                    result = self._verdict_on(step, message["sheet"], line)
                    decided.setdefault((step, code), result)
                    if result:
                        marked.keep(Answer(result, code))
                elif "result" in message:
                    result = received.result(step, message["result"])
                    is_open = result.status == "not judged" and result.mistake != DID_NOT_LOAD
                    if self._course.exercises[step].private and (result or is_open):
                        result = decided[step, code]  # That process has no say in it.
                    marked.keep(Answer(result, code))
                elif "repair" in message:
                    marked.repair = marked.repair if marked.repair[0] else received.repair(message["repair"])
                elif "verdict" in message:
                    marked.verdict = received.verdict(message["verdict"])
                elif "error" in message:
                    marked.our_fault = received.text(message["error"])
                    return step, code, "checker"
                elif message["finished"]:
                    return step, code, None
            except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
                break
        return step, code, reply.ending

    def _verdict_on(self, name: str, sheet: Any, line: str) -> Result:
        key = (name, hashlib.sha256(line.encode()).digest())
        if key not in self._verdicts:
            self._verdicts[key] = received.result(name, private.verdict(self._course.exercises[name], sheet).as_data())
        return self._verdicts[key]


def _our_failure(cause: str) -> GradingError:
    return GradingError(
        f"The checker cannot run here, so nobody was graded. This is no student's fault. The cause: {cause}"
    )


def _project_in(document: Document, course: Course) -> str | None:
    refereed = re.findall(r"""(?m)^referee\(["']?(\w+)""", "\n".join(document.cells))
    exercises = (course.exercises[name] for name in refereed if name in course.exercises)
    return next((exercise.lesson for exercise in exercises if isinstance(exercise, ProgramExercise)), None)


def _lesson_in(document: Document, course: Course) -> str | None:
    code = "\n".join(document.cells)
    lessons = course.lessons if USES_TICTAC.search(code) else course.given_out  # A helper may have a name of ours.
    homes = {exercise.name: lesson.name for lesson in lessons for exercise in lesson.exercises}
    counts = Counter(homes[name] for name in defined_in(code) if name in homes)
    return max(counts, key=counts.__getitem__, default=None)


def _read(file: HandIn) -> Document:
    if file.path is None:
        raise Unreadable(file.problem)
    try:
        return read_document(file.path.read_bytes(), file.label.rsplit("/", 1)[-1])
    except OSError as error:
        raise Unreadable(f"It cannot be opened: {error.strerror}.") from error
