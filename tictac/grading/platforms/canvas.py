"""Canvas: its download, grades on the scale of the assignment that they are for, and files to give back."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from statistics import median_low
from typing import Any

from tictac.grading.concerns import Concern, Topic
from tictac.grading.gradebook import Gradebook, Row
from tictac.grading.intake.class_lists import POINTS_POSSIBLE, column_kinds
from tictac.grading.intake.names import spelled, squashed
from tictac.grading.intake.origin import Origin
from tictac.grading.intake.roster import Roster
from tictac.grading.intake.unpacking import is_zip
from tictac.grading.judging.pool import JudgedFile
from tictac.grading.options import Options
from tictac.grading.platforms.platform import Platform, Stored
from tictac.grading.platforms.returning import PAGE, annotated, for_the_group, zipped
from tictac.grading.reports import pages
from tictac.grading.sheets import amount, as_text, cell, plain_id, read_sheet, sheet_bytes
from tictac.views.words import some_of

DEFAULT_HEADING = "tictac"
# What follows a name. The numbers in ann_2026_04_winning are no user and attachment.
CANVAS_FILE = r"_(?:(?P<typed>link|text)\.html|(?!\d\d_[a-z]+[_.])(?P<attachment>[1-9][0-9]*)_.+)"
CANVAS = re.compile(rf"_(?P<late>LATE_)?(?P<id>[0-9]+){CANVAS_FILE}")
CANVAS_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<id>[0-9A-Za-z]+){CANVAS_FILE}")


class Canvas(Platform):
    name = "canvas"
    has_lasting_ids = True

    def read_download(self, names: Sequence[str], roster: Roster) -> dict[str, Origin]:
        return _origins(names, roster)

    def settings(self, options: Options) -> Any:
        known = [asdict(each) for path in options.roster for each in assignments_in(path)]
        return {"known": known, "name": options.assignment, "out_of": options.out_of}

    def grades(self, book: Gradebook, stored: Stored) -> bytes | None:
        book.concerns += _group_concerns(book)
        known = [Assignment(**each) for each in stored.settings["known"]]
        return _sheet(book, known, stored.settings["name"], stored.settings["out_of"])

    def feedback(self, book: Gradebook, stored: Stored) -> bytes | None:
        return _feedback(book, stored.original)


@dataclass
class Assignment:
    heading: str  # An export adds the assignment's id: "Week 3 (4567)".
    points: float | None = None
    grades: dict[str, str] = field(default_factory=dict)  # by user id

    def is_called(self, name: str) -> bool:
        return spelled(name) in (spelled(self.heading), spelled(re.sub(r"\(\d+\)$", "", self.heading)))


def _origins(names: Sequence[str], roster: Roster) -> dict[str, Origin]:
    """In team_1_1001_55501_3_turns, the user could be 1, 1001 or 55501. The roster and the other entries tell which."""
    readings = {name: found for name in names if (found := _readings(name))}
    if 2 * len(readings) < sum("." in name for name in names):  # Any name with two numbers in it could fit by chance.
        return {}
    clear = [found[0] for found in readings.values() if len(found) == 1]
    id_length = median_low([len(each.id or "") for each in clear] or [0])
    attachment_length = median_low([len(each.attachment) for each in clear if each.attachment] or [0])

    def evidence(origin: Origin) -> tuple[bool, int, bool]:
        holder = roster.with_id("canvas", origin.id)
        is_named = bool(roster.named(origin.name) or roster.groups_named(origin.name))
        oddness = abs(len(origin.id or "") - id_length) if id_length else 0
        oddness += abs(len(origin.attachment) - attachment_length) if origin.attachment and attachment_length else 0
        return is_named, -oddness, holder is not None

    origins = {}
    for name, found in readings.items():
        most = max(map(evidence, found))
        best = [each for each in found if evidence(each) == most]
        likely = next((each for each in best if len(each.id or "") > 2), best[0])  # A short number is a team's.
        origins[name] = replace(likely, is_a_guess=len(best) > 1)
    return origins


def _readings(entry: str) -> list[Origin]:
    def origin(name: str, found: re.Match[str]) -> Origin:
        return Origin(
            name,
            Canvas.name,
            found["id"],
            id_of="member",
            is_squashed=True,
            may_fit_by_chance=True,
            is_late=bool(found["late"]),
            is_typed=bool(found["typed"]),
            is_anonymous=found.re is CANVAS_ANONYMOUS,
            attachment=found["attachment"] or "",
        )

    if found := CANVAS_ANONYMOUS.fullmatch(entry):
        return [origin(f"anon_{found['id']}", found)]
    readings: list[Origin] = []
    for underscore in re.finditer("_", entry):
        name = entry[: underscore.start()]
        found = CANVAS.fullmatch(entry, underscore.start())
        if name != name.lower() or " " in name or "." in name or (readings and not found):
            break
        readings += [origin(name, found)] if found else []
    return readings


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


def _sheet(book: Gradebook, known: Sequence[Assignment], name: str | None, out_of: float | None) -> bytes | None:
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
    elif (name or known) and not (out_of or any(each.points for each in fitting)):
        refusal = "it is not known what the assignment is worth, and Canvas does not scale grades. Give --out-of."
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
            "points, or regrade with --out-of and what it is worth."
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


def _feedback(book: Gradebook, original: Callable[[str], bytes]) -> bytes | None:
    """Canvas shows each file under the name that the student gave theirs, so it has to be of the same kind."""
    readers: dict[str, tuple[JudgedFile, dict[int, Row]]] = {}
    for row in book.rows:
        for marked in row.files:
            if marked.file.origin and marked.file.origin.attachment:
                readers.setdefault(marked.file.entry, (marked, {}))[1][id(row)] = row

    def returned(marked: JudgedFile, rows: list[Row]) -> bytes | None:
        is_shared = marked.file in rows[0].student.group_files or rows[0].student.may_be_a_group
        row = for_the_group(marked.file, rows) if is_shared else rows[0]
        if is_zip(marked.file.entry):
            return zipped([(PAGE, pages.feedback(book, row).encode())])
        return annotated(book, row, marked.file, original(marked.digest)) if marked.goes_back else None

    files = ((name, returned(marked, list(rows.values()))) for name, (marked, rows) in readers.items())
    return zipped((name, contents) for name, contents in files if contents)


def _group_concerns(book: Gradebook) -> Iterator[Concern]:
    readers = Counter(file for row in book.rows for file in row.student.group_files)
    for row in book.rows:
        theirs = [each.file for each in row.files if each.file.origin and each.file.origin.attachment]
        if row.comments and any(row.student.may_be_a_group or readers[file] == 1 for file in theirs):
            text = (
                "Their file may go to a group that is not all known, so your comments are not in canvas-feedback.zip."
            )
            yield Concern(Topic.UPLOAD, row.student.name, text)
