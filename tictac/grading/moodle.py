"""Moodle's offline grading worksheet: who is on it, and the same sheet with the grades filled in."""

import html
import re
from dataclasses import dataclass
from pathlib import Path

from tictac.grading import GradingError
from tictac.grading.class_lists import PARTICIPANT, Member, column_kinds, member_of
from tictac.grading.concerns import Concern, Topic
from tictac.grading.gradebook import Gradebook, Row
from tictac.grading.names import squashed
from tictac.grading.sheets import amount, cell, read_sheet, sheet_bytes

# Headings and values, squashed. In another language, the grade's column is found by what it and its neighbours hold.
GRADE = re.compile("grade|bewertung|note|calificacion|nota|valutazione|cijfer")
MAXIMUM = re.compile("maximumgrade|bestwertung|notemaximale|calificacionmaxima|notamaxima|votomassimo|maximumcijfer")
STATUS = re.compile("status|statut|estado|estatus|stato")
CAN_CHANGE = re.compile("gradecanbechanged|bewertungkanngeandertwerden|lanotepeutetremodifiee")
COMMENTS = re.compile(".*(feedback|comment|coment|kommentar|retroalimenta).*")
NO = {"no", "nein", "non"}
NO_SUBMISSION = re.compile("nosubmission|keineabgabe|pasdetravail|sinentrega")
LATE = re.compile(r"\blate\b|spät|retard", re.IGNORECASE)


@dataclass
class Worksheet:
    heading: list[str]
    rows: dict[str, list[str]]  # by participant id
    id_column: int
    grade_column: int
    maximum_column: int
    is_unicode: bool

    @classmethod
    def read(cls, path: Path) -> "Worksheet":
        rows = read_sheet(path)
        headed = (place for row in rows for place, title in enumerate(row) if squashed(title) == "identifier")
        ids = next(headed, 0)
        entries = [
            (place, found[2])
            for place, row in enumerate(rows)
            if (found := PARTICIPANT.fullmatch(cell(row, ids))) and sum(map(bool, row)) > 2
        ]
        if not entries or entries[0][0] == 0:
            raise GradingError(
                f"{path} is not a Moodle grading worksheet: its first column should have a heading, "
                'and then entries such as "Participant 123".'
            )
        titles = max(rows[: entries[0][0]], key=lambda row: sum(map(bool, row)))  # There may be notes round it.
        heading = [title.strip() for title in titles]
        body: dict[str, list[str]] = {}
        for place, id in entries:
            row = rows[place] + [""] * (len(heading) - len(rows[place]))
            row[ids] = row[ids].strip()
            if body.setdefault(id, row) != row:
                raise GradingError(f"{path} has two different rows for {row[ids]}.")
        return cls(
            heading, body, ids, *_grade_columns(path, heading, list(body.values())), _is_unicode(path.read_bytes())
        )

    def members(self) -> list[Member]:
        kinds = ["" if place == self.id_column else kind for place, kind in enumerate(column_kinds(self.heading))]
        status = _columns(self.heading, STATUS)
        if not status and not {"name", "last"} & set(kinds) and self.grade_column > 2:
            kinds[1] = "name"  # Under anonymous marking there is no such column, and the status comes first.
        members = []
        for id, row in self.rows.items():
            member = member_of(kinds, row)
            member.ids["moodle"], member.anonymous_name = id, squashed(row[self.id_column].removesuffix(id))
            member.name = member.name or row[self.id_column]
            member.is_late = any(LATE.search(row[column]) for column in status)
            member.has_handed_in = not any(NO_SUBMISSION.match(squashed(row[column])) for column in status)
            members.append(member)
        return members

    def filled_in(self, book: Gradebook) -> bytes | None:
        """With scores scaled to the maximum grade, and comments. It adds to the gradebook's concerns."""
        if book.is_another_assignment:
            return _not_written(book, "the worksheet is for another assignment: it does not agree with the download.")
        rows, filled = {id: list(row) for id, row in self.rows.items()}, 0
        for graded in (each for each in book.rows if each.has_a_score):
            name, row = graded.student.name, rows.get(graded.student.ids.get("moodle", ""))
            if row is None:
                book.concerns += [Concern(Topic.LEFT_OUT, name, "No row of the worksheet.")] * graded.student.is_matched
            elif any(squashed(row[column]) in NO for column in _columns(self.heading, CAN_CHANGE)):
                book.concerns.append(Concern(Topic.LEFT_OUT, name, "The worksheet says that this grade is locked."))
            elif (old := cell(row, self.grade_column)) and amount(old) != 0 and graded.yields_to_the_platform:
                book.concerns.append(Concern(Topic.LEFT_OUT, name, f"Moodle has {old}, which stays."))
            else:
                maximum = cell(row, self.maximum_column)
                points = book.scaled(graded, amount(maximum) or 0)
                new = f"{points:.2f}".replace(".", "," if re.search(r",\d\d?$", maximum) else ".")
                if old and amount(old) != points:
                    book.concerns.append(Concern(Topic.CHANGED, name, f"from {old} to {new}, in Moodle"))
                row[self.grade_column] = new
                filled += 1
        filled += sum(self._comment(book, each, rows) for each in book.rows)
        if not filled:
            return _not_written(book, "nobody on the worksheet has a grade to give.")
        if not self.is_unicode:
            text = "The worksheet is not in UTF-8, so letters in its comments may be wrong. Save it as CSV UTF-8."
            book.concerns.append(Concern(Topic.UPLOAD, text=text))
        return sheet_bytes([self.heading, *rows.values()])

    def _comment(self, book: Gradebook, graded: Row, rows: dict[str, list[str]]) -> bool:
        """Moodle takes the cell for HTML. What is in it already stays, but for the comments of an earlier run."""
        row = rows.get(graded.student.ids.get("moodle", ""))
        columns = [place for place in _columns(self.heading, COMMENTS) if place > self.maximum_column]
        if graded.comments and not columns:
            text = "The worksheet has no column for your comments. Turn on Feedback comments, and download it again."
            book.concerns.append(Concern(Topic.UPLOAD, text=text))
        if row is None or not columns:
            return False
        row[columns[-1]] = re.sub(r'<p class="tictac">(?:[^<]|<br */?>)*</p>', "", row[columns[-1]])
        for comment in graded.comments:
            paragraph = '<p class="tictac">{}</p>'.format("<br>".join(map(html.escape, comment.splitlines())))
            if _words_of(paragraph) not in _words_of(row[columns[-1]]):
                row[columns[-1]] += paragraph
        return bool(graded.comments)


def _words_of(markup: str) -> str:
    return " {} ".format(" ".join(html.unescape(re.sub(r"<[^<>]*>", " ", markup)).split()))


def _is_unicode(data: bytes) -> bool:
    return b"\0" in data or data.decode(errors="ignore").encode() == data  # Only UTF-16 has zeros in it.


def _not_written(book: Gradebook, reason: str) -> bytes | None:
    book.concerns.append(Concern(Topic.UPLOAD, text=f"There is no moodle.csv, because {reason}"))
    return None


def _columns(heading: list[str], words: re.Pattern[str]) -> list[int]:
    return [place for place, title in enumerate(heading) if words.fullmatch(squashed(title))]


def _grade_columns(path: Path, heading: list[str], rows: list[list[str]]) -> tuple[int, int]:
    """Moodle writes the grade, then its maximum, and then words such as whether it can be changed."""
    values = [[cell(row, place) for row in rows] for place in range(len(heading) + 1)]
    constant = [place for place, each in enumerate(values) if len(set(map(amount, each))) == 1 and amount(each[0])]
    grades, maximums = _columns(heading, GRADE), _columns(heading, MAXIMUM)
    if not (grades and maximums):
        maximums = [
            place
            for place in constant
            if place > 1
            and place - 1 not in constant
            and all(not value or amount(value) is not None for value in values[place - 1])
            and all(value and amount(value) is None for value in values[place + 1])
        ]
        grades = [place - 1 for place in maximums]
    if len(grades) > 1 or len(maximums) > 1:
        titles = " or ".join(repr(heading[place]) for place in (grades if len(grades) > 1 else maximums))
        raise GradingError(f"{path} could have its grades in {titles}. Use the worksheet as Moodle wrote it.")
    if not maximums or maximums[0] not in constant:
        raise GradingError(
            f"{path} has no column with the maximum grade, as one plain number on every row, beside the grade's. "
            "The assignment must be graded in points, and the columns must be as Moodle wrote them."
        )
    return grades[0], maximums[0]
