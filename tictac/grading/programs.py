"""Whole programs, for the referee: a class of them, which is graded as one lesson of two exercises; or just one."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from tictac.checking.exercise import Exercise
from tictac.checking.finding.documents import Document
from tictac.course.course import Course, Lesson
from tictac.grading.marking import LONGEST_CODE_SHOWN, Job, numbered
from tictac.grading.pool import ENDINGS, Answer, Limits, Marked, Pool
from tictac.grading.senders import HandIn
from tictac.referee.verdict import GROUPS, Verdict, not_played


def _exercise(group: str) -> Exercise:
    return Exercise(type(group, (), {}), "programs", list, "", [])


PROGRAMS = Lesson("programs", "Whole programs", list(map(_exercise, GROUPS)))


class ProgramPool(Pool):
    def __init__(self, course: Course, scratch: Path, limits: Limits, replies: Sequence[str] | None = None) -> None:
        super().__init__(course, scratch, [], limits)
        self._replies = None if replies is None else list(replies)

    def _judge(self, document: Document, job: Job, marked: Marked) -> None:
        job.is_program, job.replies = True, self._replies
        _, _, ending = self._run(job, marked)
        if ending or marked.verdict is None:
            marked.verdict = not_played(ENDINGS[ending or "stopped"][1])
        code = "\n\n".join(numbered(cell.split("\n"), 1) for cell in document.cells if cell.strip())
        marked.lesson = PROGRAMS.name
        for group in GROUPS:
            marked.answers[group] = Answer(marked.verdict.as_result(group, (group,)), code[: 2 * LONGEST_CODE_SHOWN])

    def _lesson_named_in(self, file: HandIn) -> None:
        return None


def referee_file(course: Course, path: Path, replies: Sequence[str] | None) -> Verdict:
    """It can import the scripts beside it."""
    file = HandIn(path.name, path, None)
    beside = [HandIn(each.relative_to(path.parent).as_posix(), each, None) for each in _scripts_near(path)]
    with tempfile.TemporaryDirectory(prefix="tictac-referee-", ignore_cleanup_errors=True) as folder:
        marked = ProgramPool(course, Path(folder), Limits(jobs=1), replies).mark_one(file, beside)
    advice = "For a program in another language, use --command."
    return not_played(f"{marked.reason} {advice}") if marked.verdict is None else marked.verdict


def _scripts_near(path: Path) -> list[Path]:
    return [each for pattern in ("*.py", "[!.]*/*.py") for each in path.parent.glob(pattern) if each != path]
