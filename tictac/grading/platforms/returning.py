"""Files to give back to students: their own with feedback in them, and a zip for the class."""

import io
import json
import re
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

from tictac.checker.loading.documents import decode_source
from tictac.grading.gradebook import Grade, Gradebook, Row, graded_rows
from tictac.grading.intake.names import without_codes
from tictac.grading.intake.senders import HandIn
from tictac.grading.intake.students import Student
from tictac.grading.reports import pages

PAGE = "feedback.html"
MARK = "tictac_feedback"  # in the metadata of a cell of ours, so that a later hand-in's are replaced


def for_the_group(file: HandIn, members: list[Row]) -> Row:
    """Canvas gives a group's file to every member. So it has only the group's work, and the marks that all have."""
    assert file.origin is not None
    group_id, first = file.origin.id, members[0]
    files = {each.file: each for each in first.files if each.file.origin and each.file.origin.id == group_id}
    [group] = graded_rows([Student(file.origin.name, files=list(files))], files, first.lessons)
    is_all_known = len(members) > 1
    for name, target in group.markables.items():
        theirs = [member.markables[name] for member in members]
        is_common = is_all_known and all(each.work == target.work for each in theirs)
        lines = [line for line in theirs[0].comment.split("\n") if all(line in e.comment.split("\n") for e in theirs)]
        target.comment = "\n".join(lines).strip() if is_common else ""
        if is_common and all(each.given == theirs[0].given for each in theirs):
            target.given = theirs[0].given
        else:
            group.shows_points = False
    return group


def annotated(book: Gradebook, row: Row, file: HandIn, contents: bytes) -> bytes:
    text, summary = decode_source(contents)[0], without_codes("\n".join(_summary(book, row, file)))
    details = {
        name: without_codes(_details(grade))
        for name, grade in row.grades.items()
        if grade.file is file and grade.answer and (grade.status != "passed" or grade.comment)
    }
    try:
        return json.dumps(_with_feedback(json.loads(text, strict=False), summary, details)).encode()
    except (ValueError, LookupError, TypeError, AttributeError):  # It is a script.
        lines = "\n\n".join(["Feedback", summary, *details.values()]).splitlines()
        return "\n".join([*(f"# {line}".rstrip() for line in lines), "", text]).encode(errors="replace")


def _summary(book: Gradebook, row: Row, file: HandIn) -> Iterator[str]:
    if not row.shows_points:
        yield "Your own score is in your grades."
    else:
        yield f"Score: {row.score} of {book.out_of}" if row.has_a_score else "There is no score yet."
    yield from [f"From your instructor: {row.comment}"] * bool(row.comment)
    yield ""
    for name, grade in row.grades.items():
        elsewhere = ", in another of your files" if grade.file and grade.file is not file else ""
        points = f" ({grade.points} of {grade.worth:g})" * row.shows_points
        yield f"{pages.SYMBOLS[grade.status]} {name}: {grade.status}{elsewhere}{points}"
        if grade.comment and not (grade.answer and grade.file is file):
            yield f"  From your instructor: {grade.comment}"


def _details(grade: Grade) -> str:
    assert grade.answer is not None
    return grade.answer.text + f"\n\nFrom your instructor: {grade.comment}" * bool(grade.comment)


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


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes | None:
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w") as archive:
        for name, data in files:
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 1)  # Undated, so it repeats exactly.
    return contents.getvalue() if archive.namelist() else None
