"""A folder with results and no store, as releases 3eb8b81 and fc25e01 wrote them: its marks are in results.json.

That does not say what work a mark was for. report.html has the code, and results.json has the verdict's text. One of
those stands for the work until a run has the same, and the mark is then tied to that run's work.
"""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from tictac.course.files import new_folder
from tictac.grading import GradingError
from tictac.grading.concerns import Concern, Topic
from tictac.grading.earlier import Entry, Results
from tictac.grading.gradebook import OWN, Gradebook, Mark, Row, digest
from tictac.grading.marks.applying import Marks
from tictac.grading.marks.people import Person
from tictac.grading.marks.store import MIGRATED, Edit, Store
from tictac.grading.replacing import RECORD, checksum, result_paths

CODE_COMPARED = 8_000  # characters, which is all that fc25e01 kept
BACKUP = "before-upgrade"


def migrate(folder: Path, store: Store) -> list[Path]:
    """Fills a new store. Returns the files that have no checksum, and so may have been changed by hand."""
    try:
        data = json.loads((folder / RECORD).read_bytes())
        listed, checksums = {RECORD, *data["files"]}, dict(data.get("checksums", {}))
        submissions = data["submissions"]
    except (OSError, ValueError, LookupError, TypeError):
        return []  # Then a results.json that is there is not ours, and it is never replaced.
    paths = {name: path for name, path in result_paths(folder).items() if name in listed}
    unchecked = {name: path for name, path in paths.items() if name not in checksums}
    checksums |= {name: checksum(path.read_bytes()) for name, path in unchecked.items()}
    store.put("files", {name: [checksums[name]] for name in paths})
    store.put("was migrated", True)
    results = Results.read(folder / RECORD)
    store.put("exercises", results.exercises)
    try:
        _take_marks(results, submissions, _codes_in(folder / "report.html", results), store)
    except (LookupError, TypeError, AttributeError) as error:
        raise GradingError(f"{folder / RECORD} is damaged, so the marks in it cannot be read.") from error
    return list(unchecked.values())


def back_up(folder: Path, paths: list[Path]) -> Iterator[Concern]:
    if paths:
        backup = new_folder(folder, f"{BACKUP}-") if (folder / BACKUP).exists() else folder / BACKUP
        for path in paths:
            (copy := backup / path.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, copy)
        text = f"Earlier results with no checksum may have edits of yours, so they are kept in {backup.name}/."
        yield Concern(Topic.KEPT, text=text)


def _take_marks(results: Results, submissions: Any, codes: dict[str, list[str]], store: Store) -> None:
    messages = {
        (each["student"], each["file"], name): verdict["message"]
        for each in submissions
        for name, verdict in each["exercises"].items()
        if verdict["status"] != "not attempted"
    }
    marks, imported = [], {}
    for entry in results.entries:
        name, standings = entry.student.name, entry.standings
        person = store.save_person(None, asdict(_person(entry)))
        texts = codes.get(name) or [messages.get((name, each.file, task), "") for task, each in standings.items()]
        statuses = [each.status for each in standings.values()]
        works = _evidence("code" if name in codes else "verdict", list(standings), texts, statuses)
        given = {"": (entry.given, entry.comment, "")} | {
            n: (s.given, s.comment, s.status) for n, s in standings.items()
        }
        for exercise, (points, comment, status) in given.items():
            if mark := Mark(person, exercise, works[exercise], OWN, points, comment, status):
                marks.append((None, mark))
                imported[f"{person} {exercise}"] = [[points, comment or None]]
    store.write(MIGRATED, marks)
    store.put("imported", imported)  # The adjustments.csv that they came from may be given again.


def _person(entry: Entry) -> Person:
    student = entry.student
    own = [f"{name}: {each.comment}" for name, each in entry.standings.items() if each.comment]
    return Person(
        student.name,
        {student.platform: student.id} if student.platform and student.id else {},
        student.email.casefold(),
        is_listed=bool(student.email),
        earlier_comments="\n".join([entry.comment, *own]).strip(),
    )


def _codes_in(report: Path, results: Results) -> dict[str, list[str]]:
    """Each student's code for each exercise. Nothing, if the report is gone or is of another run."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        found = re.findall(r'<script id="data" type="application/json">(.*?)</script>', report.read_text("utf-8"))
        data = json.loads(found[0])
        if [each["name"] for each in data["exercises"]] == results.exercises:
            rows = zip(data["students"], data["cells"], strict=True)
            return {student["name"]: [str(data["pieces"][cell[1]]) for cell in cells] for student, cells in rows}
    return {}


def _evidence(kind: str, names: list[str], texts: list[str], statuses: list[str]) -> dict[str, str]:
    each = {name: text[:CODE_COMPARED] or status for name, text, status in zip(names, texts, statuses, strict=True)}
    return {name: f"{kind}:{digest(value)}" for name, value in ({"": sorted(each.items())} | each).items()}


def tie_to_work(book: Gradebook, store: Store) -> None:
    marks = Marks(store.marks())
    store.write(MIGRATED, (edit for row in book.rows for edit in _tied(row, marks)))


def _tied(row: Row, marks: Marks) -> Iterator[Edit]:
    theirs, grades = marks.of(row.people), row.grades.values()
    if not any(":" in work and any(scopes.values()) for works in theirs.values() for work, scopes in works.items()):
        return
    texts = {
        "code": [each.answer.code if each.answer else "" for each in grades],
        "verdict": [str(each.answer.result) if each.answer else "" for each in grades],
    }
    for kind, its_texts in texts.items():
        for name, work in _evidence(kind, list(row.grades), its_texts, [each.status for each in grades]).items():
            by_work, now = theirs.get(name, {}), row.markables[name].work
            if (mark := by_work.get(work, {}).get(OWN)) and OWN not in by_work.get(now, {}):
                yield mark, replace(mark, points=None, comment="")
                yield None, replace(mark, work=now)
