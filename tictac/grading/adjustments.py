"""The instructor's last word: their own points and comments, for one exercise or for a whole student."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from tictac.grading import GradingError
from tictac.grading.class_lists import TITLE_ROWS
from tictac.grading.concerns import Concern, Topic
from tictac.grading.earlier import Results
from tictac.grading.gradebook import Gradebook, points_in
from tictac.grading.names import name_forms, printable, spelled, squashed
from tictac.grading.sheets import cell, numbered_rows, plain_id, without_guard
from tictac.grading.students import Class, Student
from tictac.views.words import counted, listed, some_of

COLUMNS = {"student": "student|name", "exercise": "exercise", "points": "points?|score", "comment": "comments?"}
LONGEST_COMMENT = 10_000
MOST_PROBLEMS = 20


@dataclass
class Adjustment:
    where: str  # the file and the row
    name: str
    exercise: str  # empty for the whole student
    points: float | None
    comment: str
    student: Student | None = None


@dataclass
class Adjustments:
    rows: list[Adjustment]
    notes: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, path: Path, exercises: Sequence[str]) -> "Adjustments":
        sheet = numbered_rows(path)
        top = max(list(sheet)[:TITLE_ROWS], key=lambda number: sum(map(bool, _kinds(sheet[number]))))
        columns = _columns(path, sheet[top])
        rows, problems = [], []
        for number, row in sheet.items():
            if number <= top or row == sheet[top]:
                continue
            name, exercise, points, comment = (
                without_guard(cell(row, columns[kind])) if kind in columns else "" for kind in COLUMNS
            )
            where = f"{path}, row {number}"
            try:
                if any(map(str.strip, row[len(sheet[top]) :])):
                    raise GradingError("It has more cells than there are headings. Put quotes round a comment.")
                if len(comment) > LONGEST_COMMENT:
                    raise GradingError(f"The comment is longer than {LONGEST_COMMENT:,} characters.")
                comment = comment.replace("\r\n", "\n")
                rows.append(Adjustment(where, name, _exercise(exercise, exercises), _points(points), comment))
            except GradingError as error:
                problems.append(f"{where}: {error}")
        _refuse(problems)
        return cls(rows)

    @classmethod
    def kept_from(cls, earlier: Results, book: Gradebook) -> "Adjustments":
        """A regrade that forgets --adjust must not undo them."""
        kept, lost = cls([]), []
        for entry, row in earlier.entries_of(book) if earlier.is_for(book) else []:
            made = {"": (entry.given, entry.comment)} | {n: (s.given, s.comment) for n, s in entry.standings.items()}
            for exercise, (points, comment) in made.items():
                if points is None and not comment:
                    continue
                if row is not None and exercise in ("", *row.grades):
                    kept.rows.append(Adjustment("", row.student.name, exercise, points, comment, row.student))
                else:
                    lost.append(f"{entry.student.name} ({exercise or 'the whole score'})")
        if kept.rows:
            kept.notes.append(f"Kept from the last run: {len(kept.rows)}. A file given as --adjust takes their place.")
        if lost:
            kept.notes.append(f"Not kept, as the student or the exercise is not in this run: {some_of(lost)}.")
        return kept

    def find_students(self, people: Class) -> None:
        index, problems = _Index(people.students), []
        for row in self.rows:
            try:
                row.student = index.student_called(row.name)
            except GradingError as error:
                problems.append(f"{row.where}: {error}")
                if len(problems) > MOST_PROBLEMS:
                    break
        first: dict[tuple[Student | None, str], Adjustment] = {}
        for row in (each for each in self.rows if each.student and each.points is not None):
            if (other := first.setdefault((row.student, row.exercise), row)).points != row.points:
                problems.append(f"{row.where}: It gives {row.points}, but {other.where} gives {other.points}.")
        _refuse(problems)

    def apply(self, book: Gradebook) -> None:
        _refuse(
            [
                f"{each.where}: {each.exercise} does not count in this run. --lessons chooses what does."
                for each in self.rows
                if each.exercise not in ("", *book.exercises)
            ]
        )
        rows = {row.student: row for row in book.rows}
        book.concerns += [Concern(Topic.ADJUSTED, text=note) for note in self.notes]
        for each in self.rows:
            assert each.student is not None
            row = rows[each.student]
            target = row.grades[each.exercise] if each.exercise else row
            target.given = target.given if each.points is None else each.points
            if f"\n{each.comment}\n" not in f"\n{target.comment}\n":
                target.comment = f"{target.comment}\n{each.comment}".strip()
            worth = book.course.worth(each.exercise) if each.exercise else book.out_of
            if (each.points or 0) > worth:
                text = f"{each.points} for {each.exercise or 'the whole score'}, which is worth only {worth:g}."
                book.concerns.append(Concern(Topic.ADJUSTED, row.student.name, text))


def give_zeros(book: Gradebook) -> None:
    for row in book.rows:
        row.is_zeroed = not row.files
    strays = [row.student.name for row in book.rows if row.files and not row.student.is_matched]
    if strays and any(row.is_zeroed for row in book.rows):
        text = f"A student who is given 0 may have handed in what matches nobody: {some_of(strays)}."
        book.concerns.append(Concern(Topic.UPLOAD, text=text))


class _Index:
    """Every way to name a student, the most exact first."""

    def __init__(self, students: Sequence[Student]) -> None:
        self._names = [student.name for student in students]
        self._found: defaultdict[tuple[str, str], dict[Student, None]] = defaultdict(dict)
        for student in students:
            bare = re.sub(r" \([^()]*\)$", "", student.name)  # A namesake has an id after their name.
            details = [student.email, student.id or "", *student.ids.values()]
            loosely = {*name_forms(student.name), *name_forms(bare), *(squashed(each).lstrip("0") for each in details)}
            exactly = [("exactly", student.name), ("spelled", spelled(student.name))]
            for key in [*exactly, *(("loosely", each) for each in loosely if each)]:
                self._found[key][student] = None

    def student_called(self, text: str) -> Student:
        for key in self._keys(printable(" ".join(text.split()))):
            found = list(self._found.get(key, ()))
            if len(found) > 1:
                raise GradingError(f"{text} could be {some_of([each.name for each in found], last='or')}.")
            if found:
                return found[0]
        if not text:
            raise GradingError("It names no student.")
        raise GradingError(f"There is no student called {text}.{_nearest(text, self._names)}")

    def _keys(self, text: str) -> Iterator[tuple[str, str]]:
        yield from [("exactly", text), ("spelled", spelled(text)), ("loosely", squashed(text))]
        yield "loosely", squashed(plain_id(text)).lstrip("0")


def _kinds(heading: list[str]) -> list[str]:
    return [next((k for k, words in COLUMNS.items() if re.fullmatch(words, squashed(each))), "") for each in heading]


def _columns(path: Path, heading: list[str]) -> dict[str, int]:
    """A column may be left out, but not if a heading that is unknown may have been meant for it."""
    kinds = _kinds(heading)
    unknown = [title.strip() for title, kind in zip(heading, kinds, strict=True) if title.strip() and not kind]
    lacking = [kind for kind in COLUMNS if kind not in kinds]
    if twice := [kind for kind in COLUMNS if kinds.count(kind) > 1]:
        raise GradingError(f"{path} has two columns for the {twice[0]}.")
    if "student" in lacking or {"points", "comment"} <= set(lacking) or (unknown and lacking):
        problem = f"{path} has no column headed {listed(lacking, 'or')}"
        others = f", and has {counted(len(unknown), 'other')}: {some_of(unknown)}" if unknown else ""
        raise GradingError(printable(f"{problem}{others}. Its headings should be {listed(COLUMNS)}."))
    return {kind: place for place, kind in enumerate(kinds) if kind}


def _exercise(text: str, exercises: Sequence[str]) -> str:
    if not text or text in exercises:
        return text
    alike = [name for name in exercises if squashed(name) == squashed(text)]
    if len(alike) != 1:
        raise GradingError(f"No exercise that counts is called {text}.{_nearest(text, exercises)}")
    return alike[0]


def _points(text: str) -> float | None:
    number = unicodedata.normalize("NFKC", text).lstrip("'").strip().replace(",", ".")
    if number and not re.fullmatch(r"([0-9]{1,6}\.?[0-9]*|\.[0-9]+)([eE][+-]?0?[0-4])?", number):
        raise GradingError(f"{text} is not a number of points. Write what is earned in all, from 0 up, as in 2 or 1.5.")
    return points_in([float(number)]) if number else None


def _nearest(text: str, names: Sequence[str]) -> str:
    spellings = {name.casefold(): name for name in names}
    return "".join(f" Did you mean {spellings[near]}?" for near in get_close_matches(text.casefold(), spellings, 1))


def _refuse(problems: list[str]) -> None:
    if problems:
        more = ["There are more."] if problems[MOST_PROBLEMS:] else []
        raise GradingError("\n".join([*map(printable, problems[:MOST_PROBLEMS]), *more]))
