"""Moodle: its download, its offline grading worksheet, and feedback files."""

import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from tictac.grading import GradingError
from tictac.grading.concerns import Concern, Topic
from tictac.grading.gradebook import Gradebook, Row, digest
from tictac.grading.intake.class_lists import PARTICIPANT, Member, column_kinds, member_of
from tictac.grading.intake.names import squashed
from tictac.grading.intake.origin import Origin
from tictac.grading.intake.roster import Roster
from tictac.grading.options import Options
from tictac.grading.platforms.platform import Platform, Stored
from tictac.grading.platforms.returning import PAGE, zipped
from tictac.grading.reports import pages
from tictac.grading.sheets import amount, cell, is_unicode, read_sheet, sheet_bytes

ENTRY = re.compile(r"(?P<name>.+?)(?:_(?P<id>[0-9]+))?_assignsubmission_(?P<plugin>[a-z]+).*")
# Headings and values, squashed. In another language, the grade's column is found by what it and its neighbours hold.
GRADE = re.compile("grade|bewertung|note|calificacion|nota|valutazione|cijfer")
MAXIMUM = re.compile("maximumgrade|bestwertung|notemaximale|calificacionmaxima|notamaxima|votomassimo|maximumcijfer")
STATUS = re.compile("status|statut|estado|estatus|stato")
CAN_CHANGE = re.compile("gradecanbechanged|bewertungkanngeandertwerden|lanotepeutetremodifiee")
COMMENTS = re.compile(".*(feedback|comment|coment|kommentar|retroalimenta).*")
NO = {"no", "nein", "non"}
NO_SUBMISSION = re.compile("nosubmission|keineabgabe|pasdetravail|sinentrega")
LATE = re.compile(r"\blate\b|spät|retard", re.IGNORECASE)
# Moodle exports a comment as plain text, so ours are found again by words that stay.
OPENING, CLOSING = "[tictac]", "[/tictac]"
OURS = re.compile(r'(?s)(<p>)?\[tictac\].*?\[/tictac\](</p>)?|<p class="tictac">(?:[^<]|<br */?>)*</p>')
DATED = (
    "Rows of moodle.csv that have changed have a new date, so that Moodle takes them over an earlier upload. "
    "If you have typed in Moodle since you downloaded the worksheet, regrade with a new one as --worksheet."
)


class Moodle(Platform):
    name = "moodle"

    def read_download(self, names: Sequence[str], roster: Roster) -> dict[str, Origin]:
        return {
            found.string: Origin(
                found["name"], self.name, found["id"], id_of="participant", is_typed=found["plugin"] == "onlinetext"
            )
            for found in filter(None, map(ENTRY.fullmatch, names))
        }

    def settings(self, options: Options) -> Any:
        return asdict(Worksheet.read(options.worksheet)) if options.worksheet else None

    def members(self, settings: Any) -> list[Member]:
        return Worksheet(**settings).members() if settings else []

    def grades(self, book: Gradebook, stored: Stored) -> bytes | None:
        if stored.settings:
            sent = Sent(stored.notes, is_unknown=stored.earlier_comments is not None)
            return Worksheet(**stored.settings).filled_in(book, sent, stored.earlier_comments or {})
        if any(self.name in (*row.student.ids, row.student.platform) for row in book.rows):
            book.concerns.append(
                Concern(Topic.UPLOAD, text="There is no moodle.csv. Give the worksheet as --worksheet.")
            )
        return None

    def feedback(self, book: Gradebook, stored: Stored) -> bytes | None:
        """Only a worksheet tells a participant's id from a group's, which would send the file to somebody else."""
        rows = [row for row in book.rows if "moodle" in row.student.ids and (row.files or row.comments)]
        if book.is_another_assignment:
            return None

        def entry(row: Row) -> str:
            name = re.sub(r'[_/\\:*?"<>|.]+', " ", row.student.name).strip() or "student"
            return f"{name}_{row.student.ids['moodle']}_assignsubmission_file_/{PAGE}"

        return zipped((entry(row), pages.feedback(book, row).encode()) for row in rows)


@dataclass
class Sent:
    """What earlier versions of moodle.csv held. Any of them may have been uploaded."""

    rows: dict[str, list[str]]  # by participant: a digest of the row, when that last changed, and "c" if ever commented
    is_unknown: bool  # An earlier release wrote one, and kept no record.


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
        titles = max(rows[: entries[0][0]], key=lambda row: sum(map(bool, row)))  # There may be notes around it.
        heading = [title.strip() for title in titles]
        body: dict[str, list[str]] = {}
        for place, id in entries:
            row = rows[place] + [""] * (len(heading) - len(rows[place]))
            row[ids] = row[ids].strip()
            if body.setdefault(id, row) != row:
                raise GradingError(f"{path} has two different rows for {row[ids]}.")
        return cls(heading, body, ids, *_grade_columns(path, heading, list(body.values())), is_unicode(path))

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

    def filled_in(self, book: Gradebook, sent: Sent, earlier_comments: Mapping[int, str]) -> bytes | None:
        """With scores scaled to the maximum grade, and comments. It adds to the gradebook's concerns, and to `sent`."""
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
                if graded.score > book.out_of:
                    book.concerns.append(
                        Concern(Topic.LEFT_OUT, name, f"Moodle skips {new}, which is above {maximum}.")
                    )
                elif old and amount(old) != points:
                    book.concerns.append(Concern(Topic.CHANGED, name, f"from {old} to {new}, in Moodle"))
                row[self.grade_column] = new
                filled += 1
        filled += sum(self._comment(book, each, rows, earlier_comments.get(each.people[0], "")) for each in book.rows)
        if not filled:
            return _not_written(book, "nobody on the worksheet has a grade to give.")
        if not self.is_unicode:
            text = "The worksheet is not in UTF-8, so letters in its comments may be wrong. Save it as CSV UTF-8."
            book.concerns.append(Concern(Topic.UPLOAD, text=text))
        table = [self.heading, *rows.values()]
        if self._date(book, rows, sent) and self._can_leave_comments_alone(rows, sent):
            table = [[each for place, each in enumerate(row) if place != self._comment_column] for row in table]
        return sheet_bytes(table)

    @property
    def _comment_column(self) -> int | None:
        return max((place for place in _columns(self.heading, COMMENTS) if place > self.maximum_column), default=None)

    def _date(self, book: Gradebook, rows: dict[str, list[str]], sent: Sent) -> bool:
        """Moodle skips a row whose "Last modified (grade)" is before its own, which an earlier upload has moved on."""
        dates = [place for place, title in enumerate(self.heading) if title.endswith((")", "\uff09"))]
        now, comments, is_any_dated = datetime.now(UTC).isoformat(timespec="seconds"), self._comment_column, False
        for id, row in rows.items():
            comment = "" if comments is None else row[comments]
            version = digest(amount(row[self.grade_column]), comment)
            is_as_downloaded = row == self.rows[id]
            last, date, was_commented = sent.rows.get(
                id, ["" if sent.is_unknown and not is_as_downloaded else version, "", ""]
            )
            date = date if last == version else now
            sent.rows[id] = [version, date, was_commented or "c" * (OPENING in comment)]
            is_any_dated |= bool(date)
            if date and dates and dates[-1] > self.maximum_column:
                row[dates[-1]] = date
        if is_any_dated and dates:
            book.concerns.append(Concern(Topic.UPLOAD, text=DATED))
        return is_any_dated and bool(dates)

    def _can_leave_comments_alone(self, rows: dict[str, list[str]], sent: Sent) -> bool:
        """A dated row's empty cell would erase what has been typed in Moodle since. With no such column, nothing is."""
        column = self._comment_column
        has_any = column is None or any(row[column] for row in [*rows.values(), *self.rows.values()])
        return not (has_any or sent.is_unknown or any(each[2] for each in sent.rows.values()))

    def _comment(self, book: Gradebook, graded: Row, rows: dict[str, list[str]], unmarked: str) -> bool:
        """Ours take the place of our earlier ones. `unmarked` are those that an earlier release added at the end."""
        row, column = rows.get(graded.student.ids.get("moodle", "")), self._comment_column
        if graded.comments and column is None:
            text = "The worksheet has no column for your comments. Turn on Feedback comments, and download it again."
            book.concerns.append(Concern(Topic.UPLOAD, text=text))
        if row is None or column is None:
            return False
        theirs = OURS.sub("", row[column])
        if unmarked and theirs == row[column]:
            theirs = re.sub(r"\s*".join(map(re.escape, unmarked.split())) + r"\s*\Z", "", theirs)
        if theirs == row[column] and not graded.comments:
            return False
        # Moodle exports plain text, but takes the cell for HTML.
        row[column] = theirs if re.search(r"</\w+>|<br", theirs) else _as_html(theirs.strip())
        if graded.comments:
            text = "\n".join(graded.comments).replace(CLOSING, CLOSING.replace("/", " /"))
            row[column] += f"<p>{OPENING}<br>\n{_as_html(text)}<br>\n{CLOSING}</p>"
        return True


def _as_html(text: str) -> str:
    """The line break stays beside its tag, so that lines are still apart when Moodle takes the tags out."""
    return "<br>\n".join(html.escape(line, quote=False) for line in text.splitlines())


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
