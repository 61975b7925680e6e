"""Adds up each student's files, and finds what the class as a whole got wrong."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from tictac.course.course import Lesson
from tictac.grading.concerns import Concern
from tictac.grading.pool import Answer, Marked
from tictac.grading.programs import PROGRAMS
from tictac.grading.senders import HandIn
from tictac.grading.students import Class, Student

STATUSES = ["passed", "failed", "not attempted", "missing", "unreadable", "not judged"]
ATTEMPT_RULE = (
    "Where a student has several files for one lesson, the one that passes the most exercises counts. A tie goes to "
    "the one that attempts more, then to the later hand-in, then to the last by name. An exercise that the chosen "
    "file leaves unattempted is taken from the next best."
)


@dataclass
class Grade:
    """One student's standing on one exercise."""

    status: str
    answer: Answer | None = None
    file: HandIn | None = None


@dataclass
class Row:
    student: Student
    files: list[Marked]
    lessons: list[Lesson]  # those that count
    grades: dict[str, Grade] = field(default_factory=dict)
    page: str = ""  # the name of their feedback file

    @property
    def score(self) -> int:
        return sum(grade.status == "passed" for grade in self.grades.values())

    @property
    def has_a_score(self) -> bool:
        """False if nothing of theirs could be judged. A zero would then say more than is known."""
        statuses = {grade.status for grade in self.grades.values()}
        if "not judged" in statuses and self.lessons == [PROGRAMS]:  # Nor is half of a program's score known.
            return False
        return bool(statuses - {"missing", "unreadable", "not judged"})

    @property
    def is_to_judge(self) -> bool:
        return bool(self.lessons_with("not judged"))

    @property
    def unreadable(self) -> list[Marked]:
        return [marked for marked in self.files if marked.reason]

    @property
    def worth_reading(self) -> list[Marked]:
        """The unreadable files that may hold work. A cover sheet beside a full set of lessons does not."""
        is_whole = bool(self.grades) and self.lessons_with("passed", "failed") == self.lessons_with(*STATUSES)
        return [marked for marked in self.unreadable if marked.may_be_work or not is_whole]

    @property
    def late_files(self) -> list[HandIn]:
        """Those that counted."""
        counted = {grade.file for grade in self.grades.values() if grade.status != "unreadable"}
        return [file for file in self.student.files if file in counted and file in self.student.late_files]

    @property
    def wrong_lessons(self) -> list[str]:
        """Lessons that do not count, if they were handed in where one that counts was not."""
        theirs = {marked.lesson for marked in self.files if marked.lesson} if self.lessons_with("missing") else set()
        return sorted(theirs - set(self.lessons_with(*STATUSES)))

    def lessons_with(self, *statuses: str) -> list[str]:
        return [
            each.name for each in self.lessons if any(self.grades[e.name].status in statuses for e in each.exercises)
        ]

    @property
    def set_aside(self) -> list[Marked]:
        """Files with an attempt in them that another file's took the place of."""
        return [
            marked
            for marked in self.files
            if any(name in self.grades and self.grades[name].file is not marked.file for name in marked.attempted)
        ]


@dataclass
class SharedMistake:
    exercise: str
    id: str | None
    example: Answer
    rows: list[Row]


@dataclass
class Gradebook:
    lessons: list[Lesson]
    rows: list[Row]
    protections: Collection[str]
    concerns: list[Concern]
    is_anonymous: bool
    is_another_assignment: bool

    @cached_property
    def exercises(self) -> list[str]:
        return [exercise.name for lesson in self.lessons for exercise in lesson.exercises]

    @cached_property
    def counts(self) -> dict[str, Counter[str]]:
        return {name: Counter(row.grades[name].status for row in self.rows) for name in self.exercises}

    @property
    def is_of_programs(self) -> bool:
        return self.lessons == [PROGRAMS]

    @cached_property
    def statuses(self) -> list[str]:
        """Those worth a column. Only a whole program can be not judged."""
        return STATUSES if any(counts["not judged"] for counts in self.counts.values()) else STATUSES[:-1]

    def scaled(self, row: Row, out_of: float) -> float:
        return round(out_of * row.score / len(self.exercises), 2)

    def hardest(self) -> list[str]:
        """The exercises, by the share that passed of the students whose work on that lesson could be read."""

        def share_passed(name: str) -> float:
            counts = self.counts[name]
            judged = counts["passed"] + counts["failed"] + counts["not attempted"]
            return counts["passed"] / judged if judged else 1

        return sorted(self.exercises, key=share_passed)

    def shared_mistakes(self) -> list[SharedMistake]:
        """The failures, grouped by mistake; those with no name, by the call that fails. The most common come first."""
        groups: dict[tuple[str, str], SharedMistake] = {}
        for name in self.exercises:
            for row in self.rows:
                answer = row.grades[name].answer
                if answer is not None and answer.result.status == "failed":
                    for result in [answer.result, *answer.result.also]:
                        group = SharedMistake(name, result.mistake, Answer(result, answer.code), [])
                        groups.setdefault((name, result.mistake or result.call), group).rows.append(row)
        return sorted(groups.values(), key=lambda group: -len(group.rows))


def add_up(
    people: Class, marked: Mapping[HandIn, Marked], lessons: list[Lesson], protections: Collection[str]
) -> Gradebook:
    rows = [Row(student, [marked[file] for file in student.files], lessons) for student in people.students]
    pages: Counter[str] = Counter()
    for row in rows:
        for lesson in lessons:
            row.grades |= _grades(row, lesson)
        row.page = _page_name(row.student.name, pages)
    return Gradebook(lessons, rows, protections, people.concerns, people.is_anonymous, people.is_another_assignment)


def _grades(row: Row, lesson: Lesson) -> dict[str, Grade]:
    names = [exercise.name for exercise in lesson.exercises]

    def merit(marked: Marked) -> tuple[int, int, int, str, str]:
        tried = [marked.answers[name].result for name in marked.attempted if name in names]
        passed = sum(result.status == "passed" for result in tried)
        seen = len(marked.verdict.blocks) if marked.verdict is not None else 0  # A game, and not its helper file.
        return passed, len(tried), seen, marked.file.time, marked.file.label

    def is_for_this_lesson(marked: Marked) -> bool:
        return not marked.answers.keys().isdisjoint(names) or marked.named_lesson == lesson.name

    attempts = sorted((m for m in row.files if not m.reason and is_for_this_lesson(m)), key=merit, reverse=True)
    is_all_unreadable = len(row.unreadable) == len(row.files)
    unreadable = [
        marked.file
        for marked in row.unreadable
        if marked.lesson == lesson.name or (marked.lesson is None and (marked.may_be_work or is_all_unreadable))
    ]
    if not attempts:
        return {name: Grade("unreadable", file=unreadable[0]) if unreadable else Grade("missing") for name in names}
    grades: dict[str, Grade] = defaultdict(lambda: Grade("not attempted", file=attempts[0].file))
    for marked in reversed(attempts):
        for name, answer in marked.answers.items():
            if answer.result.status != "not attempted":
                grades[name] = Grade(answer.result.status, answer, marked.file)
    return {name: grades[name] for name in names}


def _page_name(name: str, taken: Counter[str]) -> str:
    """A file name that is safe on any system, and different from the others even if case is ignored."""
    name = name.encode(sys.getfilesystemencoding(), "replace").decode(sys.getfilesystemencoding())
    stem = re.sub(r"[^\w-]+", "_", name).strip("_-") or "student"
    stem = stem if len(stem) <= 50 else f"{stem[:30]}_{stem[-19:]}"  # A namesake's id is at the end.
    if re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d", stem):  # Windows keeps these for devices.
        stem += "_"
    taken[stem.casefold()] += 1
    return f"{stem}.html" if taken[stem.casefold()] == 1 else f"{stem}.{taken[stem.casefold()]}.html"
