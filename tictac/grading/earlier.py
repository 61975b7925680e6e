"""The results of an earlier run, and whose score differs from them now."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tictac.grading import GradingError
from tictac.grading.concerns import Concern, Topic
from tictac.grading.gradebook import Grade, Gradebook, Row, points_in
from tictac.grading.intake.names import name_forms
from tictac.grading.intake.students import Student
from tictac.grading.pairing import Rule, pair_up
from tictac.grading.platforms.registry import has_lasting_ids
from tictac.grading.replacing import RECORD
from tictac.grading.reports.output import FORMAT
from tictac.views.words import some_of


@dataclass
class Standing:
    """On one exercise."""

    status: str
    file: str | None
    worth: float
    given: float | None
    comment: str


@dataclass
class Entry:
    student: Student
    score: float | None
    given: float | None
    comment: str
    standings: dict[str, Standing] = field(default_factory=dict)


@dataclass
class Results:
    exercises: list[str]
    out_of: float
    versions: dict[str, str]
    entries: list[Entry]

    @classmethod
    def read(cls, path: Path) -> "Results":
        """From a folder of results, or its results.json."""
        try:
            path = path / RECORD if path.is_dir() else path
            data = json.loads(path.read_bytes())
            if data["format"] != FORMAT:
                raise GradingError(f"{path} was written by a newer tictac. Install that version.")
            points = {str(name): _number(data.get("points", {}).get(name, 1)) or 0 for name in data["exercises"]}
            entries = [_entry(each, points) for each in data["students"]]
            return cls(list(points), points_in(points.values()), dict(data.get("versions", {})), entries)
        except OSError as error:
            raise GradingError(f"{path} cannot be opened: {error.strerror}. Did tictac grade write there?") from error
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
            raise GradingError(f"{path} is damaged, or is not what tictac grade wrote.") from error

    @classmethod
    def if_any(cls, folder: Path) -> "Results | None":
        try:
            return cls.read(folder / RECORD)
        except GradingError:
            return None

    def is_for(self, book: Gradebook) -> bool:
        """Whether this is a regrade, and not another week's work in the same folder."""
        return not set(self.exercises).isdisjoint(book.exercises)

    def entries_of(self, book: Gradebook) -> list[tuple[Entry, Row | None]]:
        places = same_students([each.student for each in self.entries], [row.student for row in book.rows])
        return [(entry, book.rows[places[old]] if old in places else None) for old, entry in enumerate(self.entries)]


def _number(value: Any) -> float | None:
    return None if value is None else points_in([value])


def _entry(data: dict[str, Any], points: dict[str, float]) -> Entry:
    student = Student(str(data["student"]), data.get("platform"), data.get("id"), email=str(data.get("email") or ""))
    entry = Entry(student, _number(data["score"]), _number(data.get("given")), str(data.get("comment", "")))
    for name, each in data["exercises"].items():
        given, comment = _number(each.get("given")), str(each.get("comment", ""))
        entry.standings[name] = Standing(each["status"], each.get("file"), points[name], given, comment)
    return entry


def same_students(these: Sequence[Student], those: Sequence[Student]) -> dict[int, int]:
    """Who is in both lists, by their places: by an id, an email or else a name that just one in each has."""
    rules: list[Rule[Student]] = [
        (_identifiers, lambda one, other: True),
        (lambda student: [student.name], _may_be_one),
        (lambda student: name_forms(student.name), _may_be_one),
    ]
    return pair_up(these, those, rules)


def _identifiers(student: Student) -> set[tuple[str, str]]:
    found = {("email", student.email.casefold())} if student.email else set()
    return found | (
        {(str(student.platform), student.id)} if has_lasting_ids(student.platform) and student.id else set()
    )


def _may_be_one(one: Student, other: Student) -> bool:
    theirs = dict(_identifiers(other))
    return all(theirs.get(kind, value) == value for kind, value in _identifiers(one))


def changes(earlier: Results, book: Gradebook) -> Iterator[Concern]:
    if not earlier.is_for(book):
        return
    if earlier.out_of != book.out_of:
        yield Concern(Topic.REGRADE, text=f"Scores were out of {earlier.out_of}, and are now out of {book.out_of}.")
    pairs = earlier.entries_of(book)
    for entry, row in pairs:
        if row is None and entry.score is not None:
            yield Concern(Topic.REGRADE, text=f"{entry.student.name} had {entry.score}, and is not in this run.")
        elif row is not None and entry.score != (score := row.score if row.has_a_score else None):
            old, new = ("no score" if each is None else each for each in (entry.score, score))
            reasons = some_of(list(_reasons(entry, row, earlier, book)))
            yield Concern(Topic.REGRADE, row.student.name, f"from {old} to {new}{', since ' * bool(reasons)}{reasons}")
    known = {id(row) for _, row in pairs}
    for row in book.rows:
        if id(row) not in known and row.has_a_score:
            yield Concern(Topic.REGRADE, row.student.name, f"{row.score}, and was not in the last run")


def _reasons(entry: Entry, row: Row, earlier: Results, book: Gradebook) -> Iterator[str]:
    if entry.given != row.given:
        yield "the score that you set no longer counts" if row.given is None else "you set their score"
        return
    if not row.files and not row.is_adjusted and not any(each.file for each in entry.standings.values()):
        yield "they handed in nothing, and " + ("--zero-absent is on" if row.is_zeroed else "--zero-absent is off")
    for name in dict.fromkeys([*row.grades, *entry.standings]):
        old, new = entry.standings.get(name), row.grades.get(name)
        if old and new:
            yield from _reason(name, old, new, earlier.versions.get(name) != book.versions.get(name), entry)
        elif new and new.points:
            yield f"{name} now counts"
        elif old and (old.given or old.status == "passed"):
            yield f"{name} no longer counts"


def _reason(name: str, old: Standing, new: Grade, is_rewritten: bool, entry: Entry) -> Iterator[str]:
    statuses = (old.status, new.status)
    if old.given != new.given:
        yield f"your points for {name} no longer count" if new.given is None else f"you gave {new.given} for {name}"
    elif new.given is not None:
        return
    elif old.status != new.status and ("passed" in statuses or entry.score is None or new.answer is None):
        where = f" (in {new.file.label})" if new.file and new.file.label != old.file else ""
        yield f"{name} went from {old.status} to {new.status}{where}{' (you changed its answers)' * is_rewritten}"
    elif new.status == "passed" and old.worth != new.worth:
        yield f"{name} is worth {new.points}, not {old.worth}"
