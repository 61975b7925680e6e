"""Grades in the form that Canvas's gradebook imports, on the scale of the assignment that they are for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tictac.grading.class_lists import POINTS_POSSIBLE, column_kinds
from tictac.grading.concerns import Concern, Topic
from tictac.grading.gradebook import Gradebook
from tictac.grading.names import spelled, squashed
from tictac.grading.sheets import amount, as_text, cell, plain_id, read_sheet, sheet_bytes
from tictac.views.words import some_of

DEFAULT_HEADING = "tictac"


@dataclass
class Assignment:
    heading: str  # An export adds the assignment's id: "Week 3 (4567)".
    points: float | None = None
    grades: dict[str, str] = field(default_factory=dict)  # by user id

    def is_called(self, name: str) -> bool:
        return spelled(name) in (spelled(self.heading), spelled(re.sub(r"\(\d+\)$", "", self.heading)))


def assignments_in(path: Path) -> list[Assignment]:
    """Those in a gradebook export. None, if the file is some other class list."""
    rows = read_sheet(path)
    points = next((row for row in rows if POINTS_POSSIBLE in map(squashed, row)), None)
    heading = next((row for row in rows if "id" in column_kinds(row)), None) if points else None
    if points is None or heading is None:
        return []
    ids = column_kinds(heading).index("id")
    return [
        Assignment(title.strip(), worth, {plain_id(cell(row, ids)): cell(row, place) for row in rows})
        for place, title in enumerate(heading)
        if (worth := amount(cell(points, place))) is not None
    ]


def canvas_sheet(book: Gradebook, known: Sequence[Assignment], name: str | None, out_of: float | None) -> bytes | None:
    """None if Canvas has no part in this run, or could not take the file. It adds to the gradebook's concerns."""

    def warn(text: str) -> None:
        book.concerns.append(Concern(Topic.UPLOAD, text=text))

    if not any(row.student.platform == "canvas" or "canvas" in row.student.ids for row in book.rows):
        return None
    fitting = [each for each in known if name is None or each.is_called(name)]
    graded = [row for row in book.rows if row.has_a_score]
    sent = [row for row in graded if "canvas" in row.student.ids]
    senders = [row.student.id for row in book.rows if row.student.platform == "canvas"]
    refusal = ""
    if book.is_anonymous:
        refusal = "the download is anonymous, and Canvas would take its ids for other students'. Use grades.csv."
    elif known and senders and not any(id in each.grades for id in senders for each in known):
        refusal = "nobody in the download is in the export, which must be another course's."
    elif known and len(fitting) != 1 and ((name and fitting) or not out_of):
        refusal = f"it is not clear which assignment it is for. Give --assignment as {_headings(fitting or known)}."
    elif not sent:
        refusal = "nobody with a Canvas id has a grade to give."
    if refusal:
        warn(f"There is no canvas.csv, because {refusal}")
        return None

    assignment = fitting[0] if len(fitting) == 1 else Assignment(name or DEFAULT_HEADING)
    worth = out_of or assignment.points or book.out_of
    if known and len(fitting) != 1:
        warn(f"The export has no assignment called {assignment.heading}. Give --assignment as {_headings(known)}.")
    elif known and name is None:
        warn(f"canvas.csv is for {assignment.heading}, which is the only assignment in the export.")
    if not (out_of or assignment.points):
        warn(
            f"canvas.csv is out of {worth:g}, and Canvas will not scale it. Make the assignment worth {worth:g} "
            "points, or grade again with --out-of and what it is worth."
        )
    elif assignment.points and assignment.points != worth:
        warn(f"canvas.csv is out of {worth:g}, but the export says that the assignment is worth {assignment.points:g}.")

    # A row with no score is left out, since a blank would clear a grade that was given by hand.
    table = [["Student", "ID", "Section", assignment.heading], ["Points Possible", "", "", _number(worth)]]
    for row in graded:
        student, points = row.student, book.scaled(row, worth)
        id = student.ids.get("canvas")
        old = assignment.grades.get(id or "")
        if old and amount(old) != 0 and row.yields_to_the_platform:
            book.concerns.append(Concern(Topic.LEFT_OUT, student.name, f"Canvas has {old}, which stays."))
        elif id:
            table.append([as_text(student.name), as_text(id), "", _number(points)])
            if old and amount(old) != points:
                book.concerns.append(Concern(Topic.CHANGED, student.name, f"from {old} to {table[-1][-1]}, in Canvas"))
        elif student.is_matched:
            advice = "The export has nobody of this name." if known else "Give the gradebook export as --roster."
            book.concerns.append(Concern(Topic.LEFT_OUT, student.name, f"Their Canvas id is not known. {advice}"))
    return sheet_bytes(table)


def _headings(assignments: Sequence[Assignment]) -> str:
    return some_of([f'"{each.heading}"' for each in assignments], last="or")


def _number(points: float) -> str:
    return f"{points:.2f}".rstrip("0").rstrip(".")
