"""Adds up each student's files, and finds what the class as a whole got wrong."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from tictac.course.course import Course, Lesson
from tictac.course.published import fingerprint
from tictac.grading.concerns import Concern
from tictac.grading.pool import Answer, Marked
from tictac.grading.programs import PROGRAMS
from tictac.grading.senders import HandIn
from tictac.grading.students import Class, Student

STATUSES = ["passed", "failed", "not attempted", "missing", "unreadable", "not judged"]
ATTEMPT_RULE = (
    "Where a student has several files for one lesson, the one that {} counts. A tie goes to "
    "the one that attempts more, then to the later hand-in, then to the last by name. An exercise that the chosen "
    "file leaves unattempted is taken from the next best."
)


def points_in(amounts: Iterable[float]) -> float:
    """Their sum, as an int if it is whole, and without the dust that adding fractions leaves."""
    total = round(sum(amounts), 4)
    return int(total) if total == int(total) else total


@dataclass
class Grade:
    """One student's standing on one exercise."""

    status: str
    answer: Answer | None = None
    file: HandIn | None = None
    worth: float = 1
    given: float | None = None  # by the instructor, in place of what the check gave
    comment: str = ""

    @property
    def points(self) -> float:
        return points_in([self.worth * (self.status == "passed") if self.given is None else self.given])


@dataclass
class Row:
    student: Student
    files: list[Marked]
    lessons: list[Lesson]  # those that count
    grades: dict[str, Grade] = field(default_factory=dict)
    page: str = ""  # the name of their feedback file
    given: float | None = None  # by the instructor, as their whole score
    comment: str = ""
    is_zeroed: bool = False  # They handed in nothing, and the instructor wants that to count.

    @property
    def score(self) -> float:
        return points_in((each.points for each in self.grades.values()) if self.given is None else [self.given])

    @property
    def comments(self) -> list[str]:
        own = [f"{name}: {grade.comment}" for name, grade in self.grades.items() if grade.comment]
        return [self.comment, *own] if self.comment else own

    @property
    def is_adjusted(self) -> bool:
        return self.given is not None or any(grade.given is not None for grade in self.grades.values())

    @property
    def yields_to_the_platform(self) -> bool:
        """A zero for being absent must not undo an excuse, or a grade that was entered by hand."""
        return self.is_zeroed and not self.is_adjusted

    @property
    def has_a_score(self) -> bool:
        """False if nothing of theirs could be judged. A zero would then say more than is known."""
        if self.given is not None or self.is_zeroed:
            return True
        statuses = {grade.status if grade.given is None else "given" for grade in self.grades.values()}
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
    course: Course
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

    @cached_property
    def out_of(self) -> float:
        return points_in(map(self.course.worth, self.exercises))

    @cached_property
    def has_points(self) -> bool:
        """Whether a score is anything but a count of passes."""
        return bool(self.course.own) or any(row.is_adjusted or row.comments for row in self.rows)

    @cached_property
    def versions(self) -> dict[str, str]:
        """Of the instructor's own exercises, so that a regrade can tell which they have changed."""
        tables = (table for lesson in self.course.own.get("lessons", []) for table in lesson["exercises"])
        return {table["name"]: fingerprint(table) for table in tables if table["name"] in self.exercises}

    @property
    def private(self) -> list[str]:
        return [each.name for lesson in self.lessons for each in lesson.exercises if each.private]

    @property
    def attempt_rule(self) -> str:
        return ATTEMPT_RULE.format("earns the most points" if self.course.own else "passes the most exercises")

    @property
    def is_of_programs(self) -> bool:
        return self.lessons == [PROGRAMS]

    @cached_property
    def statuses(self) -> list[str]:
        """Those worth a column. It is rare for an answer to be not judged."""
        return STATUSES if any(counts["not judged"] for counts in self.counts.values()) else STATUSES[:-1]

    def scaled(self, row: Row, out_of: float) -> float:
        return round(out_of * row.score / (self.out_of or 1), 2)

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
    course: Course, people: Class, marked: Mapping[HandIn, Marked], lessons: list[Lesson], protections: Collection[str]
) -> Gradebook:
    rows = [Row(student, [marked[file] for file in student.files], lessons) for student in people.students]
    pages: Counter[str] = Counter()
    for row in rows:
        for lesson in lessons:
            row.grades |= _grades(row, lesson, course)
        for name, grade in row.grades.items():
            grade.worth = course.worth(name)
        row.page = _page_name(row.student.name, pages)
    return Gradebook(
        course, lessons, rows, protections, people.concerns, people.is_anonymous, people.is_another_assignment
    )


def _grades(row: Row, lesson: Lesson, course: Course) -> dict[str, Grade]:
    names = [exercise.name for exercise in lesson.exercises]

    def merit(marked: Marked) -> tuple[float, int, int, int, str, str]:
        tried = [marked.answers[name].result for name in marked.attempted if name in names]
        passed = [course.worth(result.name) for result in tried if result.status == "passed"]
        seen = len(marked.verdict.blocks) if marked.verdict is not None else 0  # A game, and not its helper file.
        return points_in(passed), len(passed), len(tried), seen, marked.file.time, marked.file.label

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
