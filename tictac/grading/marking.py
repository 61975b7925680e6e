"""What happens inside a student's process: load one file, judge its answers, and report each as a line of JSON."""

import json
import os
import signal
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from tictac.checking import private
from tictac.checking.finding import load_failures
from tictac.checking.finding.attempts import Attempt, Replay
from tictac.checking.finding.loading import Loader
from tictac.checking.finding.statements import Program, Statement, parse
from tictac.checking.result import Result
from tictac.course.course import Course
from tictac.grading.confinement import confine
from tictac.helping.locating import find_slip
from tictac.referee.files import judge_file
from tictac.workspace.export import is_supplied

STALL_SECONDS = 4.0  # of CPU in a single built-in operation
LONGEST_CODE_SHOWN = 8_000


@dataclass
class Job:
    cells: list[str]
    is_script: bool
    prose: list[str]
    modules: dict[str, list[str]]  # the student's other files that this one uses
    wanted: list[str]  # the exercises that count
    seconds: float
    memory: int  # bytes
    done: list[str] = field(default_factory=list)  # judged by an earlier process, which then died
    fatal: list[str] = field(default_factory=list)  # the exercises and statements that killed one
    model: str | None = None  # given if the line of the one wanted exercise's slip is to be looked for
    is_program: bool = False  # for the referee, in place of the exercises
    replies: list[str] | None = None  # to its opening questions


def mark(course: Course, job: Job, scratch: str, channel: int) -> None:
    """Confine this process, and then judge the job. The process is good for nothing else afterwards."""

    def send(**message: Any) -> None:
        line = json.dumps(message).encode() + b"\n"
        while line:
            line = line[os.write(channel, line) :]

    def begin(step: str, code: str = "") -> None:
        send(step=step, code=code[:LONGEST_CODE_SHOWN])
        _start_the_clock(job.seconds)

    def may_run(statement: Statement) -> bool:
        step = f"line {statement.node.lineno} of cell {statement.cell}: {statement.source[:60]}"
        if step not in job.fatal:
            begin(step)
        return step not in job.fatal

    def judge_answers() -> None:
        program = parse(job.cells, job.is_script)
        loader = Loader(job.modules, may_run)
        with loader.own_modules(program):
            file = _File(course, job, program, loader, send)
            for name in job.wanted:
                is_ours = job.is_script and is_supplied(name, job.cells[0])
                result = None if is_ours or name in job.done + job.fatal else file.verdict(name, begin)
                if result is not None:
                    send(result=result.as_data())

    def referee() -> None:
        began = time.monotonic()

        def on_run() -> None:  # The limit on time is for one game. The referee has its own for them all.
            nonlocal began
            if time.monotonic() > began + min(job.seconds / 4, 1):
                began = time.monotonic()
                begin("")

        send(verdict=judge_file(job.cells, job.is_script, job.modules, job.replies, on_run).as_data())

    try:
        _ = course.demonstrations  # They are read from files, which is about to be forbidden.
        send(protections=confine(scratch, job.memory))
        begin("")
        (referee if job.is_program else judge_answers)()
        send(finished=True)
    except MemoryError:
        raise
    except Exception as error:  # A student's own errors are all caught by the guard.
        send(error=f"{type(error).__name__}: {error}")


class _File:
    """One file, run from top to bottom."""

    def __init__(self, course: Course, job: Job, program: Program, loader: Loader, send: Callable[..., None]) -> None:
        self._course, self._job, self._program, self._send = course, job, program, send
        self._variables = {"__name__": "__main__", "get_ipython": _Nothing(), **self._course.given}
        wanted = {name: self._course.exercises[name] for name in job.wanted}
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
            begin(name, self._code_of(attempt))
            if judged := self._judged(name, attempt):
                return judged
            failures.append((judged, attempt))
        result, code = self._never_made(name, attempts) or (None, "")
        if result is None and failures:
            # With no check to go by, a name that was missing at first is no fault if it turned up later.
            result, attempt = failures[0] if failures[0][1].is_checked else failures[-1]
            code = self._code_of(attempt)
        elif result is None and (stub := self._replay.stubs.get(name)):
            result = self._course.new_judge().result(self._course.exercises[name], stub.function)
            code = self._code_of(stub)
        if result is not None:
            begin(name, code)
        return result

    def _judged(self, name: str, attempt: Attempt) -> Result:
        self._replay.go_back_to(name, attempt)
        for fatal in self._course.exercises.keys() & self._job.fatal:
            self._variables[fatal] = _out_of_order  # So the reference stands in, for whatever leans on it.
        judge, exercise = self._course.new_judge(), self._course.exercises[name]
        result = judge.result(exercise, attempt.function)
        if result:
            return result
        if exercise.private:  # Only the grader knows what is right, so every attempt goes to it.
            for sheet in private.answer_sheets(judge, exercise, attempt.function):
                self._send(sheet=sheet)
            return result
        if self._job.model is not None and (
            slip := find_slip(judge, exercise, attempt.function, self._job.model, self._course.exercises)
        ):
            result.blocks.append((slip.sentence, f"{slip.number:>3}  {slip.line}"))
        return load_failures.with_real_cause(result, attempt, self._replay.steps, self._program)

    def _never_made(self, name: str, attempts: list[Attempt]) -> tuple[Result, str] | None:
        """The verdict and the code, if the learner's last go at this exercise never became a function."""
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

    def _code_of(self, attempt: Attempt) -> str:
        """The answer, with the student's own helpers and tables."""
        steps = self._replay.steps_behind(attempt, provided=self._course.exercises)
        return _lines_of([step.statement for step in steps if step is attempt.made_by or not step.statement.is_import])


def _lines_of(statements: list[Statement]) -> str:
    """With the numbers that they have in their cells, since a message names a line by that."""
    spans = ((each.lines, each.line_numbers) for each in statements)
    return "\n\n".join(
        dict.fromkeys(numbered(lines[span.start - 1 : span.stop - 1], span.start) for lines, span in spans)
    )


def numbered(lines: list[str], first: int) -> str:
    return "\n".join(f"{number:>3}  {line}".rstrip() for number, line in enumerate(lines, start=first))


def _out_of_order(*_args: object) -> None:
    raise RuntimeError("this function could not be run")


class _Nothing:
    """Stands in for IPython, in a script that was exported from a notebook."""

    def __call__(self, *_args: object, **_options: object) -> "_Nothing":
        return self

    def __getattr__(self, name: str) -> "_Nothing":
        return self


def _start_the_clock(seconds: float) -> None:
    """Have the system end this process after so much CPU time, or sooner if Python stops responding."""
    if sys.platform == "win32":
        return  # There, only the wait for the next line is limited.
    deadline = time.process_time() + seconds

    def wind_up(*_signal: object) -> None:
        signal.setitimer(signal.ITIMER_PROF, max(min(STALL_SECONDS, deadline - time.process_time()), 0.001))

    # A handler written in Python runs only between steps, so it cannot wind the clock during a loop in C.
    signal.signal(signal.SIGVTALRM, wind_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.5, 0.5)
    wind_up()
