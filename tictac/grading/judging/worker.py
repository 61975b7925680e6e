"""What happens inside a student's process: load one file, judge its answers, and report each as a line of JSON."""

import re
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

from tictac.authoring.boards import every_board
from tictac.checker import private
from tictac.checker.comparing.forbidding import FORBIDDEN_NAME
from tictac.checker.comparing.running import try_every_case
from tictac.checker.loading import load_failures
from tictac.checker.loading.attempts import Attempt, Replay
from tictac.checker.loading.loader import Loader
from tictac.checker.loading.statements import Program, Statement, parse
from tictac.checker.locating.describing import description
from tictac.checker.locating.repair import Repair
from tictac.checker.locating.search import find_repair
from tictac.checker.result import Result
from tictac.course import published
from tictac.course.course import Course, load_course
from tictac.course.files import package_files
from tictac.learner.workspace.export import is_supplied
from tictac.referee.drivers.files import judge_file
from tictac.referee.drivers.function import PythonProgram
from tictac.referee.judge import judge as judge_program
from tictac.referee.judge import replay
from tictac.referee.plans import covering, through_every_position
from tictac.referee.repairing import repair_program
from tictac.referee.verdict import Verdict
from tictac.sandbox.protocol import WorkerSpec

LONGEST_CODE_SHOWN = 50_000  # characters of one answer to an exercise. A whole program is never cut.
# A definition that is not a stub. This is only a guess at which cases to have ready: a process can make any for itself.
WRITTEN = re.compile(r'(?:def|class) +(\w+)(?!\w|.{0,200}\s+"""[^"]{0,2000}"""\s+\.\.\.)')
REFEREE = "the referee"
SLOW_IMPORTS = ("IPython.display", "ipywidgets", "pytest")
NOT_IN_THE_SANDBOX = ("tictac/_lessons/solutions/", "tictac/web/js/")
TIMER_SECONDS = 1  # A game is quick, so the timer is started again only this often.


@dataclass
class FileTask:
    cells: list[str]
    is_script: bool
    prose: list[str]
    modules: dict[str, list[str]]  # the student's other files that this one uses
    wanted: list[str]  # the exercises that count
    seconds: float
    done: list[str] = field(default_factory=list)  # judged by an earlier process, which then died
    fatal: list[str] = field(default_factory=list)  # the exercises and statements that killed one
    describes: bool = False  # whether to say what the failing cases have in common
    right_answers: list[str] | None = None  # given if the program, or the one wanted exercise, is to be repaired
    is_program: bool = False  # for the referee, in place of the exercises
    replies: list[str] | None = None  # to its opening questions
    seed: int | None = None  # given if the replies are only to be played once


def needs_of(task: FileTask) -> list[str]:
    """What the sandbox can have ready for this task. Each is a name of ours, and never a student's text."""
    if task.is_program:
        return [REFEREE]
    code = "\n".join(task.cells)
    written = set(WRITTEN.findall(code))
    exercises = [name for name in task.wanted if name in written]
    return exercises + [module for module in SLOW_IMPORTS if exercises and re.search(rf"(from|import) +{module}", code)]


def grader_spec(course: Course) -> WorkerSpec:
    def files() -> dict[str, Path]:
        return {name: path for name, path in package_files().items() if not name.startswith(NOT_IN_THE_SANDBOX)}

    own = course.own and published.as_data(course.own, published.FOR_ANSWERING)
    return WorkerSpec(f"{__name__}:Grader", [own], files, ["ipywidgets", "pyte", "pytest"])


class Grader:
    """The sandbox's worker. `own` is an instructor's course, if there is one."""

    def __init__(self, own: published.Data | None) -> None:
        self._course = published.course_from(own) if own else load_course()
        published.in_use.append(self._course)
        _ = self._course.demonstrations  # They are read from files.

    @staticmethod
    def warm_up() -> None:
        """A first check imports and builds much that any other needs."""
        course = load_course()
        first = next(iter(course.exercises.values()))
        course.new_judge().run(first, first.reference)
        _ = course.demonstrations, every_board()

    def prepare(self, need: str) -> None:
        if need == REFEREE:
            covering(), through_every_position()
        elif need in SLOW_IMPORTS:
            with suppress(ImportError):
                import_module(need)
        else:
            _ = self._course.exercises[need].proof  # This makes the cases.

    def run(self, task: dict[str, Any], send: Callable[..., None], start_timer: Callable[[], None]) -> None:
        _judge(self._course, FileTask(**task), send, start_timer)


def _judge(course: Course, task: FileTask, send: Callable[..., None], start_timer: Callable[[], None]) -> None:
    def begin(step: str, code: str = "") -> None:
        if rest := code[LONGEST_CODE_SHOWN:]:  # The checksum makes a change down there count as other work.
            note = f"{len(rest):,} more characters are not shown. Their checksum is {zlib.crc32(rest.encode()):08x}."
            code = f"{code[:LONGEST_CODE_SHOWN]}\n[{note}]"
        send(step=step, code=code)
        start_timer()

    def may_run(statement: Statement) -> bool:
        step = f"line {statement.node.lineno} of cell {statement.cell}: {statement.source[:60]}"
        if step not in task.fatal:
            begin(step)
        return step not in task.fatal

    def judge_answers() -> None:
        program = parse(task.cells, task.is_script)
        loader = Loader(task.modules, may_run)
        with loader.own_modules(program):
            file = _File(course, task, program, loader, send)
            for name in task.wanted:
                is_ours = task.is_script and is_supplied(name, task.cells[0])
                result = None if is_ours or name in task.done + task.fatal else file.verdict(name, begin)
                if result is not None:
                    send(result=result.as_data())

    def referee() -> None:
        began = time.monotonic()

        def on_run() -> None:  # The limit on time is for one game. The referee has its own for them all.
            nonlocal began
            if time.monotonic() > began + min(task.seconds / 4, TIMER_SECONDS):
                began = time.monotonic()
                begin("")

        def play(program: PythonProgram) -> Verdict:
            if task.seed is not None:
                return replay(program, task.replies or [], task.seed)
            verdict = judge_program(program, task.replies)
            if task.right_answers is not None and verdict.faults:
                send(repair=_as_data(repair_program(program, task.replies)))
            return verdict

        send(verdict=judge_file(task.cells, task.is_script, task.modules, play, on_run).as_data())

    begin("")
    (referee if task.is_program else judge_answers)()


class _File:
    """One file, run from top to bottom."""

    def __init__(
        self, course: Course, task: FileTask, program: Program, loader: Loader, send: Callable[..., None]
    ) -> None:
        self._course, self._job, self._program, self._send = course, task, program, send
        self._variables = {"__name__": "__main__", "get_ipython": _Nothing(), **self._course.given}
        wanted = {name: self._course.exercises[name] for name in task.wanted}
        self._replay = Replay(program, wanted, loader, self._variables, self._course.demonstrations)
        named = {
            name for each in program.statements for name in each.checks | (each.binds if each.is_definition else set())
        }
        self._lessons = {self._course.exercises[name].lesson for name in named & self._course.exercises.keys()}
        self._checked = {name for each in program.statements for name in each.checks}
        definitions = (
            each for each in program.statements if each.is_definition and each.binds.isdisjoint(self._course.exercises)
        )
        self._own_definitions = [each for each in definitions if each.source not in self._course.demonstrations]

    def verdict(self, name: str, begin: Callable[[str, str], None]) -> Result | None:
        """None if the file has nothing to do with this exercise. `begin` is told the code that the verdict is on."""
        attempts = self._replay.attempts(name)
        failures: list[tuple[Result, Attempt]] = []
        for attempt in attempts:
            if failures and attempt.function is failures[-1][1].function and attempt.state.is_as_found():
                continue  # Nothing that it uses has changed since it failed.
            begin(name, self._code_of(name, attempt))
            if judged := self._judged(name, attempt):
                return judged
            failures.append((judged, attempt))
        result, code = self._never_made(name, attempts) or (None, "")
        if result is None and failures:
            # With no check to go by, a name that was missing at first is no fault if it turned up later.
            result, attempt = failures[0] if failures[0][1].is_checked else failures[-1]
            code = self._code_of(name, attempt)
        elif result is None and (stub := self._replay.stubs.get(name)):
            result = self._course.new_judge().result(self._course.exercises[name], stub.function)
            code = self._code_of(name, stub)
        if result is not None:
            begin(name, code)
        return result

    def _judged(self, name: str, attempt: Attempt) -> Result:
        self._replay.go_back_to(name, attempt)
        for fatal in {each.name for each in self._course.before(self._course.exercises[name])} & {*self._job.fatal}:
            self._variables[fatal] = _out_of_order  # So the reference stands in, for whatever calls it.
        judge, exercise = self._course.new_judge(), self._course.exercises[name]
        result = judge.result(exercise, attempt.function)
        if result or result.mistake == FORBIDDEN_NAME:
            return result
        if exercise.private:  # Only the grader knows what is right, so every attempt goes to it.
            for sheet in private.answer_sheets(judge, exercise, attempt.function):
                self._send(sheet=sheet)
            steps = self._replay.steps_behind(attempt, provided=())
            lacking = [step for step in steps if step.miss and load_failures.lacks_a_module(step.miss)]
            return load_failures.did_not_load(name, lacking[0], min(lacking[0].binds)) if lacking else result
        run = judge.run(exercise, attempt.function)
        if self._job.right_answers is not None:
            repair = find_repair(judge, exercise, attempt.function, self._job.right_answers)
            self._send(repair=_as_data(repair))
        elif run.reach is not None and result.case is not None:
            outcomes = try_every_case(exercise, attempt.function, run.reach, run.swaps, not self._job.describes)
            result.right = [sum(miss is None for miss in outcomes.values()), len(outcomes), len(exercise.cases)]
            result.notes += [description(exercise, outcomes)] if self._job.describes and not result.mistake else []
        return load_failures.with_real_cause(result, attempt, self._replay.steps, self._program)

    def _never_made(self, name: str, attempts: list[Attempt]) -> tuple[Result, str] | None:
        """The verdict and the code, if the learner's last attempt at this exercise never became a function."""
        statements = self._program.statements
        after = statements.index(attempts[-1].made_by.statement) + 1 if attempts else 0
        for broken in reversed(self._program.broken):
            is_an_attempt = broken.checks(name) or (broken.defines(name) and not broken.source.startswith(name))
            if broken.position >= after and is_an_attempt:
                return load_failures.syntax_error(name, broken), numbered(broken.source.split("\n"), broken.first_line)
        if attempts:
            return None
        for step in reversed(self._replay.steps):
            is_meant = step.statement.is_definition or name in self._checked
            if (
                step.miss
                and is_meant
                and (name in step.binds or ("*" in step.binds and name not in self._replay.stubs))
            ):
                return load_failures.did_not_load(name, step), _lines_of([step.statement])
        if found := load_failures.in_prose(name, self._job.prose, self._course.demonstrations):
            return found[0], numbered(found[1].split("\n"), 1)
        is_its_lesson = self._course.exercises[name].lesson in self._lessons
        written = [each for each in self._own_definitions if is_its_lesson or each.binds <= self._checked]
        misnamed = load_failures.misnamed(self._course.exercises[name], written, self._program) if written else None
        return misnamed and (misnamed[0], _lines_of([misnamed[1]]))

    def _code_of(self, name: str, attempt: Attempt) -> str:
        """The answer, with the student's own helpers and tables."""
        steps = self._replay.steps_behind(attempt, provided=self._course.related(self._course.exercises[name]))
        return _lines_of([step.statement for step in steps if step is attempt.made_by or not step.statement.is_import])


def _as_data(repair: Repair | None) -> dict[str, Any]:
    """The place to show comes first."""
    shown_first = [*repair.places[repair.start :], *repair.places[: repair.start]] if repair else []
    places = [[each.number, each.kind, each.line] for each in shown_first]
    return {"places": places, "source": repair and repair.source}


def _lines_of(statements: list[Statement]) -> str:
    """With the numbers that they have in their cells, since a message names a line by that."""
    spans = ((each.lines, each.line_numbers) for each in statements)
    return "\n\n".join(
        dict.fromkeys(numbered(lines[span.start - 1 : span.stop - 1], span.start) for lines, span in spans)
    )


def numbered(lines: list[str], first: int) -> str:
    return "\n".join(f"{number:>3}  {line}".rstrip() for number, line in enumerate(lines, start=first))


def without_numbers(code: str) -> list[str]:
    """An answer is the same one when it moves down the page, or gains an empty line."""
    return [line for each in code.split("\n") if (line := re.sub(r"^ *\d+(  |$)", "", each).rstrip())]


def listing(cells: list[str]) -> str:
    return "\n\n".join(numbered(cell.split("\n"), 1) for cell in cells if cell.strip())


def _out_of_order(*_args: object) -> None:
    raise RuntimeError("this function could not be run")


class _Nothing:
    """Stands in for IPython, in a script that was exported from a notebook."""

    def __call__(self, *_args: object, **_options: object) -> "_Nothing":
        return self

    def __getattr__(self, name: str) -> "_Nothing":
        return self
