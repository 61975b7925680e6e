"""Feedback for a whole class, as the one zip that Canvas or Moodle hands back to each student."""

import io
import json
import re
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

from tictac.checking.finding.documents import decode
from tictac.grading import pages
from tictac.grading.gradebook import Grade, Gradebook, Row
from tictac.grading.intake import is_zip
from tictac.grading.senders import HandIn

PAGE = "feedback.html"
MARK = "tictac_feedback"  # in the metadata of a cell of ours, so that a later hand-in's are replaced


def moodle_feedback(book: Gradebook) -> bytes | None:
    """Only a worksheet tells a participant's id from a group's, which would send the file to somebody else."""
    rows = [row for row in book.rows if "moodle" in row.student.ids and (row.files or row.comments)]
    if book.is_another_assignment:
        return None

    def entry(row: Row) -> str:
        name = re.sub(r'[_/\\:*?"<>|.]+', " ", row.student.name).strip() or "student"
        return f"{name}_{row.student.ids['moodle']}_assignsubmission_file_/{PAGE}"

    return _zipped((entry(row), pages.feedback(book, row).encode()) for row in rows)


def canvas_feedback(book: Gradebook) -> bytes | None:
    """Canvas shows each file under the name that the student gave theirs, so it has to be of the same kind."""
    owners: dict[str, tuple[Row, HandIn]] = {}
    for row in book.rows:
        for file in (marked.file for marked in row.files):
            if (origin := file.origin) and origin.attachment and not origin.is_anonymous:
                is_theirs = row.student.ids.get("canvas") == origin.id  # A group's file has one member's id.
                if is_theirs or file.entry not in owners:
                    owners[file.entry] = row, file
    returned = ((name, _returned(book, row, file)) for name, (row, file) in owners.items())
    return _zipped((name, contents) for name, contents in returned if contents)


def _returned(book: Gradebook, row: Row, file: HandIn) -> bytes | None:
    if is_zip(file.entry):
        return _zipped([(PAGE, pages.feedback(book, row).encode())])
    if file.path is None or any(marked.file is file for marked in row.unreadable):
        return None
    text, summary = decode(file.path.read_bytes()), "\n".join(_summary(book, row, file))
    details = {
        name: _details(grade)
        for name, grade in row.grades.items()
        if grade.file is file and grade.answer and (grade.status != "passed" or grade.comment)
    }
    try:
        return json.dumps(_with_feedback(json.loads(text, strict=False), summary, details), indent=1).encode()
    except (ValueError, LookupError, TypeError, AttributeError):  # It is a script.
        lines = "\n\n".join(["Feedback", summary, *details.values()]).splitlines()
        return "\n".join([*(f"# {line}".rstrip() for line in lines), "", text]).encode(errors="replace")


def _summary(book: Gradebook, row: Row, file: HandIn) -> Iterator[str]:
    yield f"Score: {row.score} of {book.out_of}" if row.has_a_score else "There is no score yet."
    yield from [f"From your instructor: {row.comment}"] * bool(row.comment)
    yield ""
    for name, grade in row.grades.items():
        elsewhere = ", in another of your files" if grade.file and grade.file is not file else ""
        yield f"{pages.SYMBOLS[grade.status]} {name}: {grade.status}{elsewhere} ({grade.points} of {grade.worth:g})"
        if grade.comment and not (grade.answer and grade.file is file):
            yield f"  From your instructor: {grade.comment}"


def _details(grade: Grade) -> str:
    assert grade.answer is not None
    return (
        f"{grade.answer.result}\n\nFrom your instructor: {grade.comment}" if grade.comment else str(grade.answer.result)
    )


def _with_feedback(notebook: dict[str, Any], summary: str, details: dict[str, str]) -> dict[str, Any]:
    """The summary goes at the top, and each exercise's feedback under the last cell that defines it."""
    cells = [cell for cell in notebook["cells"] if not cell.get("metadata", {}).get(MARK)]
    sources = ["".join(cell.get("source", "")) if cell.get("cell_type") == "code" else "" for cell in cells]
    homes = {
        name: place for place, text in enumerate(sources) for name in re.findall(r"(?m)^(?:def|class) +(\w+)", text)
    }
    added = [(-1, "Feedback", summary)]
    added += [(homes.get(name, -1), f"Feedback on `{name}`", text) for name, text in details.items()]
    for number, (place, title, text) in reversed(list(enumerate(sorted(added, key=lambda each: each[0])))):
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])  # So that all of it stays text.
        cell = {
            "cell_type": "markdown",
            "metadata": {MARK: True},
            "source": f"### {title}\n\n{fence}text\n{text}\n{fence}",
        }
        cells.insert(place + 1, cell | ({"id": f"feedback-{number}"} if notebook.get("nbformat_minor", 0) >= 5 else {}))
    return notebook | {"cells": cells}


def _zipped(files: Iterable[tuple[str, bytes]]) -> bytes | None:
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w") as archive:
        for name, data in files:
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # Undated, so a regrade is the same.
    return contents.getvalue() if archive.namelist() else None
