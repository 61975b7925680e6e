"""Adds up each student's files, and finds what the class as a whole got wrong."""

import hashlib
import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from tictac.checker.result import Result
from tictac.course.course import Course, Lesson
from tictac.course.published import fingerprint
from tictac.grading.concerns import Concern
from tictac.grading.intake.senders import HandIn
from tictac.grading.intake.students import Class, Student
from tictac.grading.judging.pool import WHOLE_PROGRAMS, Answer, JudgedFile
from tictac.grading.judging.worker import without_numbers
from tictac.referee.verdict import GROUPS

STATUSES = ["passed", "failed", "not attempted", "missing", "unreadable", "not judged"]
LONGEST_COMMENT = 10_000
ATTEMPT_RULE = (
    "Where a student has several files for one lesson, the one that {} counts. A tie goes to "
    "the one that attempts more, then to the later hand-in, then to the last by name. An exercise that the chosen "
    "file leaves unattempted is taken from the next best."
)


def points_in(amounts: Iterable[float]) -> float:
    """Their sum, as an int if it is whole, and without the dust that adding fractions leaves."""
    total = round(sum(amounts), 4)
    return int(total) if total == int(total) else total


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:20]


@dataclass(frozen=True)
class Column:
    """What a gradebook needs of an exercise."""

    name: str
    worth: float
    private: bool
    kind: Literal["exercise", "program", "manual"] = "exercise"


@dataclass(frozen=True)
class Section:
    """What it needs of a lesson."""

    name: str
    label: str
    title: str
    heading: str
    exercises: list[Column]


def _program_section(points: Mapping[str, float]) -> Section:
    columns = [Column(name, worth, False, "program") for name, worth in points.items()]
    return Section(WHOLE_PROGRAMS, "programs", "Whole programs", "Whole programs", columns)


PROGRAMS = _program_section(dict.fromkeys(GROUPS, 1))
BY_HAND = "Marked by hand"

# A mark's scope says whom it was given to at once. Any other scope is that of a shared mistake.
OWN, ANSWER = "", "answer"  # one student; all who gave this very answer


@dataclass(frozen=True)
class Mark:
    """Points, a comment, or both, from the instructor. With neither, it is false."""

    person: int
    exercise: str  # empty for the whole score
    work: str  # a digest of what it was given for
    scope: str
    points: float | None
    comment: str
    verdict: str = ""  # the check's, at the time
    id: int = 0  # A later mark has a higher one.

    @property
    def key(self) -> tuple[int, str, str, str]:
        return self.person, self.exercise, self.work, self.scope

    def __bool__(self) -> bool:
        return self.points is not None or bool(self.comment)


@dataclass(frozen=True)
class Alike:
    """Two students' code that has much in common."""

    students: Sequence[str]
    what: str
    share: float  # of the smaller one's code, apart from what is given or common
    lines: Sequence[Sequence[tuple[str, bool]]]  # for each of them: a line, and whether the other has its like


@dataclass(kw_only=True)
class Markable:
    """An answer, or all of a student's work. marks/applying.py fills in all but `work`."""

    work: str = ""
    marks: dict[str, Mark] = field(default_factory=dict)  # by scope
    given: float | None = None  # by those marks, in place of what the check gave
    comment: str = ""
    old: Mark | None = None  # one that was given for other work, and waits for a decision
    is_seen: bool = False  # The instructor has looked, and gone on.


@dataclass
class Grade(Markable):
    """One student's standing on one exercise."""

    status: str
    answer: Answer | None = None
    file: HandIn | None = None
    worth: float = 1
    code: str = ""  # the answer's, and that of the student's other files that belong with it

    @property
    def points(self) -> float:
        return points_in([self.worth * (self.status == "passed") if self.given is None else self.given])


@dataclass
class Row(Markable):
    student: Student
    files: list[JudgedFile]
    lessons: list[Section]  # those that count
    grades: dict[str, Grade] = field(default_factory=dict)
    page: str = ""  # the name of their feedback file
    people: list[int] = field(default_factory=list)  # in the store. New marks go to the first.
    shows_points: bool = True  # False for a group's copy, where the members' points differ
    is_zeroed: bool = False  # They handed in nothing, and the instructor wants that to count.

    @property
    def markables(self) -> dict[str, Markable]:
        return {**self.grades, "": self}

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
        return not self.waiting("program", "manual") and bool(statuses - {"missing", "unreadable", "not judged"})

    def waiting(self, *kinds: str) -> list[str]:
        """The columns of these kinds whose points the instructor has still to give."""
        names = (each.name for lesson in self.lessons for each in lesson.exercises if each.kind in kinds)
        unmarked = (name for name in names if self.grades[name].given is self.given is None)
        return [name for name in unmarked if self.grades[name].status == "not judged"]

    @property
    def is_to_judge(self) -> bool:
        return bool(self.waiting("exercise", "program", "manual"))

    @property
    def unreadable(self) -> list[JudgedFile]:
        return [marked for marked in self.files if marked.reason]

    @property
    def worth_reading(self) -> list[JudgedFile]:
        """The unreadable files that may hold work. A cover sheet beside a full set of lessons does not."""
        is_whole = bool(self.grades) and self.lessons_with("passed", "failed") == self.lessons_with(*STATUSES)
        return [marked for marked in self.unreadable if marked.may_be_work or not is_whole]

    @property
    def other_work(self) -> list[JudgedFile]:
        """Files for another assignment, if they stand where this one's work should be."""
        is_lacking = not self.grades or self.lessons_with("missing")
        return [marked for marked in self.files if marked.is_other_work and is_lacking]

    @property
    def late_files(self) -> list[HandIn]:
        """Those that counted."""
        graded = {grade.file for grade in self.grades.values() if grade.status != "unreadable"}
        return [file for file in self.student.files if file in graded and file in self.student.late_files]

    @property
    def wrong_lessons(self) -> list[str]:
        """Lessons that do not count, if they were handed in where one that counts was not."""
        theirs = {marked.lesson for marked in self.files if marked.lesson} if self.lessons_with("missing") else set()
        return sorted(theirs - set(self.lessons_with(*STATUSES)))

    def lessons_with(self, *statuses: str) -> list[str]:
        checked = (each for each in self.lessons if each.name != BY_HAND)
        return [each.name for each in checked if any(self.grades[e.name].status in statuses for e in each.exercises)]

    @property
    def set_aside(self) -> list[JudgedFile]:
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

    @property
    def scope(self) -> str:
        return f"mistake {self.id or self.example.result.call}"


@dataclass
class Gradebook:
    lessons: list[Section]
    rows: list[Row]
    protections: Collection[str]
    concerns: list[Concern]
    is_anonymous: bool
    is_another_assignment: bool
    has_own_course: bool
    versions: dict[str, str]  # of the instructor's own exercises, so that a regrade can tell which they have changed
    has_points: bool = False  # whether a score is anything but a count of passes
    alike: list[Alike] = field(default_factory=list)

    @cached_property
    def columns(self) -> dict[str, Column]:
        return {column.name: column for lesson in self.lessons for column in lesson.exercises}

    @cached_property
    def exercises(self) -> list[str]:
        return list(self.columns)

    def worth(self, name: str) -> float:
        """With no name, of the whole score."""
        return self.columns[name].worth if name else self.out_of

    @cached_property
    def counts(self) -> dict[str, Counter[str]]:
        return {name: Counter(row.grades[name].status for row in self.rows) for name in self.exercises}

    @cached_property
    def out_of(self) -> float:
        return points_in(map(self.worth, self.exercises))

    @property
    def private(self) -> list[str]:
        return [each.name for lesson in self.lessons for each in lesson.exercises if each.private]

    @property
    def attempt_rule(self) -> str:
        return ATTEMPT_RULE.format("earns the most points" if self.has_own_course else "passes the most exercises")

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


def sections_for(lessons: Sequence[Lesson], course: Course) -> list[Section]:
    """Those of these lessons, and then the course's other kinds of points."""
    sections = []
    for lesson in lessons:
        columns = [Column(each.name, course.worth(each.name), each.private) for each in lesson.exercises]
        sections.append(Section(lesson.name, lesson.label, lesson.title, lesson.heading, columns))
    if course.own and course.own.program:
        sections.append(_program_section(course.own.program))
    if course.own and course.own.manual:
        columns = [Column(name, worth, False, "manual") for name, worth in course.own.manual.items()]
        sections.append(Section(BY_HAND, "by hand", BY_HAND, BY_HAND, columns))
    return sections


def add_up(
    course: Course,
    people: Class,
    marked: Mapping[HandIn, JudgedFile],
    sections: list[Section],
    protections: Collection[str],
) -> Gradebook:
    graded = {each.name for section in sections for each in section.exercises}
    tables = (table for lesson in course.own_lessons for table in lesson.exercises)
    return Gradebook(
        sections,
        graded_rows(people.students, marked, sections),
        protections,
        people.concerns,
        people.is_anonymous,
        people.is_another_assignment,
        has_own_course=bool(course.own),
        versions={table.name: fingerprint(table) for table in tables if table.name in graded},
    )


def graded_rows(students: Sequence[Student], marked: Mapping[HandIn, JudgedFile], lessons: list[Section]) -> list[Row]:
    rows = [Row(student, [marked[file] for file in student.files], lessons) for student in students]
    pages: Counter[str] = Counter()
    for row in rows:
        for lesson in lessons:
            row.grades |= _to_mark_by_hand(row, lesson) if lesson.name == BY_HAND else _grades(row, lesson)
            for column in lesson.exercises:
                row.grades[column.name].worth = column.worth
        _note_work(row)
        row.page = _page_name(row.student.name, pages)
    return rows


def _to_mark_by_hand(row: Row, section: Section) -> dict[str, Grade]:
    readable = [each for each in row.files if each.code and not each.is_other_work]

    def grade(name: str) -> Grade:
        if not readable:
            return Grade("unreadable", file=row.unreadable[0].file) if row.unreadable else Grade("missing")
        result = Result(name, "not judged", title=f"{name} is marked by hand.")
        return Grade(result.status, Answer(result, readable[0].code), readable[0].file)

    return {column.name: grade(column.name) for column in section.exercises}


def _grades(row: Row, lesson: Section) -> dict[str, Grade]:
    names = {column.name: column.worth for column in lesson.exercises}

    def merit(marked: JudgedFile) -> tuple[float, int, int, int, str, str]:
        tried = [marked.answers[name].result for name in marked.attempted if name in names]
        passed = [names[result.name] for result in tried if result.status == "passed"]
        seen = len(marked.verdict.blocks) if marked.verdict is not None else 0  # A game, and not its helper file.
        return points_in(passed), len(passed), len(tried), seen, marked.file.time, marked.file.label

    def is_for_this_lesson(marked: JudgedFile) -> bool:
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


def _note_work(row: Row) -> None:
    """Marks are stored with these digests, so a change to how they are made would set every stored mark aside."""
    by_file = {marked.file: marked for marked in row.files}
    for column in (each for lesson in row.lessons for each in lesson.exercises):
        grade = row.grades[column.name]
        marked = by_file[grade.file] if grade.file else None
        if marked and grade.answer:
            whole_files = {each.file.label: each.code for each in row.files if each.code and each is not marked}
            others = marked.modules if column.kind == "exercise" else whole_files
            grade.code = "\n\n".join([grade.answer.code, *(f"━━ {name}\n{code}" for name, code in others.items())])
            code = [without_numbers(grade.answer.code), *sorted(map(without_numbers, others.values()))]
            grade.work = digest(code if grade.answer.code else marked.digest)
        else:
            grade.work = digest(marked.digest if marked and grade.status == "unreadable" else None)
    unread = sorted(marked.digest for marked in row.unreadable)
    row.work = digest(sorted((name, grade.work) for name, grade in row.grades.items()), unread)


def _page_name(name: str, taken: Counter[str]) -> str:
    """A file name that is safe on any system, and different from the others even if case is ignored."""
    name = name.encode(sys.getfilesystemencoding(), "replace").decode(sys.getfilesystemencoding())
    stem = re.sub(r"[^\w-]+", "_", name).strip("_-") or "student"
    stem = stem if len(stem) <= 50 else f"{stem[:30]}_{stem[-19:]}"  # A namesake's id is at the end.
    if re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d", stem):  # Windows keeps these for devices.
        stem += "_"
    taken[stem.casefold()] += 1
    return f"{stem}.html" if taken[stem.casefold()] == 1 else f"{stem}.{taken[stem.casefold()]}.html"
