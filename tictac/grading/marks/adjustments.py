"""`--adjust`: points and comments from a spreadsheet, which are added to the marks."""

import re
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from functools import reduce
from itertools import pairwise
from pathlib import Path
from typing import Any

from tictac.grading import GradingError
from tictac.grading.concerns import Concern, Topic
from tictac.grading.gradebook import LONGEST_COMMENT, OWN, Gradebook, points_in
from tictac.grading.intake.class_lists import TITLE_ROWS
from tictac.grading.intake.names import name_forms, printable, spelled, squashed
from tictac.grading.intake.students import Class, Student
from tictac.grading.marks.applying import described, own_edit
from tictac.grading.marks.store import Store
from tictac.grading.sheets import SEPARATORS, cell, is_unicode, numbered_rows, plain_id, without_guard
from tictac.views.words import counted, listed, some_of

COLUMNS = {"student": "student|name", "exercise": "exercise", "points": "points?|score", "comment": "comments?"}
REMOVE = "remove"
MOST_PROBLEMS = 20


@dataclass
class Adjustment:
    """An empty cell leaves that part of the mark as it is."""

    where: str  # the file and the row
    name: str
    exercise: str  # empty for the whole student
    points: float | str | None  # or REMOVE
    comment: str | None  # or REMOVE
    student: Student | None = None


@dataclass
class Adjustments:
    """One file."""

    path: Path
    rows: list[Adjustment]

    @classmethod
    def read(cls, path: Path, worths: Mapping[str, float]) -> "Adjustments":
        sheet = numbered_rows(path, is_strict=True)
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
                exercise = _exercise(exercise, list(worths))
                text = REMOVE if comment.lower() == REMOVE else "\n".join(comment.splitlines()) or None
                rows.append(Adjustment(where, name, exercise, _points(points, worths.get(exercise)), text))
            except GradingError as error:
                problems.append(f"{where}: {error}")
        _refuse(problems)
        return cls(path, rows)

    def find_students(self, people: Class) -> None:
        index, problems = _Index(people.students), []
        for row in self.rows:
            try:
                row.student = index.student_called(row.name)
                if swallowed := next(filter(index.is_a_row, (row.comment or "").split("\n")[1:]), None):
                    raise GradingError(f"A quote is not closed, so the comment holds another row: {swallowed[:60]}")
            except GradingError as error:
                problems.append(f"{row.where}: {error}")
                if len(problems) > MOST_PROBLEMS:
                    break
        first: dict[tuple[Student | None, str], Adjustment] = {}
        for row in (each for each in self.rows if each.student and each.points is not None):
            if (other := first.setdefault((row.student, row.exercise), row)).points != row.points:
                problems.append(f"{row.where}: It gives {row.points}, but {other.where} gives {other.points}.")
        _refuse(problems)

    def by_mark(self) -> dict[tuple[Student | None, str], list[Any]]:
        """The points and the comment for each student and exercise. Several rows' comments are joined."""
        marks: dict[tuple[Student | None, str], list[Any]] = {}
        for row in self.rows:
            points, comment = marks.get((row.student, row.exercise), [None, None])
            if row.comment and f"\n{row.comment}\n" not in f"\n{comment}\n":
                comment = row.comment if REMOVE in (comment or REMOVE, row.comment) else f"{comment}\n{row.comment}"
            marks[row.student, row.exercise] = [points if row.points is None else row.points, comment]
        return marks


def import_marks(files: Sequence[Adjustments], book: Gradebook, store: Store) -> Iterator[Concern]:
    """The book has the current marks applied. A later file's cell takes the place of an earlier one's.

    A row that has been imported before is skipped. Otherwise a command that is run again would undo
    what has been done in the review since, and would give old marks to new work.
    """
    _refuse(
        [
            f"{row.where}: {row.exercise} does not count in this run. --lessons chooses what does."
            for file in files
            for row in file.rows
            if row.exercise not in ("", *book.exercises)
        ]
    )
    wanted: dict[tuple[Student | None, str], list[Any]] = {}
    for file in files:
        for key, cells in file.by_mark().items():
            wanted.setdefault(key, []).append(cells)
        if not is_unicode(file.path):
            yield Concern(Topic.ENCODING, text=f"{file.path} was read as Windows-1252, so some letters may be wrong.")
    rows, imported, edits = {row.student: row for row in book.rows}, store.get("imported", {}), []
    for (student, name), its_rows in wanted.items():
        assert student is not None
        row, what = rows[student], name or "the whole score"
        own = row.markables[name].marks.get(OWN)
        now: list[Any] = [own.points, own.comment] if own else [None, ""]
        cells = reduce(_overlaid, its_rows)
        earlier = [each for person in row.people for each in imported.get(f"{person} {name}", [])]
        fresh = [each for each in its_rows if each not in earlier]
        imported.setdefault(f"{row.people[0]} {name}", []).extend(fresh)
        after = _mark_from(now, cells) if fresh else now
        if after != _mark_from(now, cells) and not row.markables[name].old:
            text = f"The row for {what} was imported before, so it was skipped. The mark stays: {described(*after)}."
            yield Concern(Topic.ADJUSTED, student.name, text)
        if after != now:
            edits.append(own_edit(row, name, *after))
            if any(old not in (None, "", new) for old, new in zip(now, after, strict=True)):
                text = f"The import changed {what} from {described(*now)} to {described(*after)}."
                yield Concern(Topic.ADJUSTED, student.name, text)
    store.write(f"import of {listed([file.path.name for file in files])}", edits)
    store.put("imported", imported)
    checksums = store.get("imported files", {}) | {str(file.path.absolute()): _checksum(file.path) for file in files}
    store.put("imported files", checksums)
    for path in (Path(name) for name, last in checksums.items() if _checksum(Path(name)) not in (last, None)):
        yield Concern(Topic.ADJUSTED, text=f"{path.name} has changed since it was imported. To use it, give --adjust.")


def _checksum(path: Path) -> int | None:
    with suppress(OSError):
        return zlib.crc32(path.read_bytes()) if path.is_file() else None
    return None


def _overlaid(under: list[Any], over: list[Any]) -> list[Any]:
    return [old if new is None else new for old, new in zip(under, over, strict=True)]


def _mark_from(now: list[Any], cells: list[Any]) -> list[Any]:
    points, comment = _overlaid(now, cells)
    return [None if points == REMOVE else points, "" if cells[1] == REMOVE else comment]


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

    def is_a_row(self, line: str) -> bool:
        """Whether a line of a comment reads as a student's row. Two stray quotes can close each other."""
        for cells in (line.split(separator) for separator in SEPARATORS):
            has_bare_cell = any(re.fullmatch(r"[\w.]*", each) for each in cells[1:-1])  # Prose has a space there.
            names = [*cells, *map(" ".join, pairwise(cells))]  # The name may be "Lee, Ann".
            if has_bare_cell and any(("loosely", squashed(name).lstrip("0")) in self._found for name in names):
                return True
        return False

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


def _points(text: str, worth: float | None) -> float | str | None:
    typed = unicodedata.normalize("NFKC", text).lstrip("'").strip().replace(",", ".").replace("\N{FRACTION SLASH}", "/")
    if not typed or typed.lower() == REMOVE:
        return typed.lower() or None
    number = r"(?:[0-9]{1,6}\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?0?[0-4])?"
    found = re.fullmatch(rf"({number})(?: */ *({number}))?", typed)
    # 3/4 is clear only where "3 out of 4" and "three quarters of a point" cannot both be meant. So in review.js.
    if found and (found[2] is None or float(found[2]) == worth):
        return points_in([float(found[1])])
    if found and worth == 1 and float(found[1]) <= float(found[2]) > 0:
        return points_in([float(found[1]) / float(found[2])])
    raise GradingError(f"{text} is not a number of points. Write what is earned in all, from 0 up, as in 2 or 1.5.")


def _nearest(text: str, names: Sequence[str]) -> str:
    spellings = {name.casefold(): name for name in names}
    return "".join(f" Did you mean {spellings[near]}?" for near in get_close_matches(text.casefold(), spellings, 1))


def _refuse(problems: list[str]) -> None:
    if problems:
        more = ["There are more."] if problems[MOST_PROBLEMS:] else []
        raise GradingError("\n".join([*map(printable, problems[:MOST_PROBLEMS]), *more]))
