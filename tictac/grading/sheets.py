"""CSV files, read as spreadsheets really save them and written so that they open safely."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from tictac.checker.loading.documents import decode
from tictac.grading import GradingError

SEPARATORS = ",;\t|"
LARGEST_SHEET = 50 * 2**20


def read_sheet(path: Path) -> list[list[str]]:
    """The rows that have anything in them, from the first column that has. Each cell is just as it was saved."""
    return list(numbered_rows(path).values())


def numbered_rows(path: Path, is_strict: bool = False) -> dict[int, list[str]]:
    """The same, by the number that a spreadsheet shows beside each. `is_strict` refuses a quote that is left open."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_SHEET + 1)
    except OSError as error:
        raise GradingError(f"{path} cannot be opened: {error.strerror}.") from error
    if len(data) > LARGEST_SHEET:
        raise GradingError(f"{path} is larger than {LARGEST_SHEET // 2**20} MB.")
    text = decode(data)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")) or "\0" in text:
        raise GradingError(f"{path} is not a CSV file. Save it from your spreadsheet as CSV.")
    if data.strip() and not text:
        raise GradingError(f"{path} is in an encoding that is not known. Save it from your spreadsheet as CSV UTF-8.")
    declared = re.match(r'"?sep=(.)"?[^\r\n]*[\r\n]+', text)  # Excel's way to name the separator.
    text = text[declared.end() :] if declared else text
    csv.field_size_limit(LARGEST_SHEET)  # A worksheet holds whatever students typed as online text.
    try:
        readings = {each: _rows(text, each) for each in (declared[1] if declared else SEPARATORS)}
        separator, rows = max(readings.items(), key=lambda each: _regularity(each[1]))
    except csv.Error as error:
        raise GradingError(f"{path} cannot be read as CSV: {error}.") from error
    if is_strict:
        _require_closed_quotes(path, text, separator)
    if not rows:
        raise GradingError(f"{path} has nothing in it.")
    margin = min(next(place for place, value in enumerate(row) if value.strip()) for row in rows.values())
    return {number: row[margin:] for number, row in rows.items()}


def _reader(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    has_spaced_quotes = f'{separator} "' in text
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=has_spaced_quotes, strict=strict
    )


def _rows(text: str, separator: str) -> dict[int, list[str]]:
    return {number: row for number, row in enumerate(_reader(text, separator), start=1) if any(map(str.strip, row))}


def _require_closed_quotes(path: Path, text: str, separator: str) -> None:
    """An open quote makes the rows below it part of one cell."""
    read = 0
    try:
        for _ in _reader(re.sub(rf'" +(?=[{re.escape(separator)}\r\n]|\Z)', '"', text), separator, strict=True):
            read += 1
    except csv.Error as error:
        advice = 'Put quotes round the whole cell, and write a quote inside it twice, as in "Say ""hello"" first".'
        raise GradingError(f"{path}, row {read + 1}: A quote is not closed at the end of its cell. {advice}") from error


def is_unicode(path: Path) -> bool:
    data = path.read_bytes()
    return b"\0" in data or data.decode(errors="ignore").encode() == data  # Only UTF-16 has zeros in it.


def _regularity(rows: dict[int, list[str]]) -> tuple[int, int]:
    """The right separator cuts the most rows, the heading among them, into the same number of columns."""
    widths = Counter(len(row) for row in rows.values() if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def cell(row: list[str], column: int) -> str:
    """A row may be cut short where the rest of it is empty."""
    return row[column].strip() if column < len(row) else ""


def amount(text: str) -> float | None:
    """The number in a cell, in any country's style. Platforms write two decimals, so three digits are thousands."""
    text = unicodedata.normalize("NFKC", text).strip()
    if re.fullmatch(r"[0-9]([.,][0-9]+)?[eE][+-]?[0-9]{1,2}", text):
        return float(text.replace(",", "."))
    found = re.fullmatch(r"([0-9]{1,9}|[1-9][0-9]{0,2}(?:[.,\s'][0-9]{3})+)(?:[.,]([0-9]{1,2}|[0-9]{4,}))?", text)
    return float(f"{re.sub(r'[^0-9]', '', found[1])}.{found[2] or 0}") if found else None


def plain_id(text: str) -> str:
    """An id without what a spreadsheet does to it when it takes it for a number."""
    text = unicodedata.normalize("NFKC", text).strip().lstrip("#'")
    if rounded := re.fullmatch(r"[0-9][.,]([0-9]+)[eE]\+([0-9]{1,2})", text):
        if len(rounded[1]) < int(rounded[2]):
            raise GradingError(
                f"A spreadsheet has cut the id {text} short. Format its column as text, and save it again."
            )
        return str(round(amount(text) or 0))
    return re.sub(r"[.,]0{1,2}$|(?<=\d)[,. '](?=\d{3}\b)", "", text)


def sheet_bytes(rows: Iterable[Iterable[object]], for_excel: bool = False) -> bytes:
    """Excel takes a file for UTF-8 only if it starts with a byte-order mark."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig" if for_excel else "utf-8")


def without_guard(value: str) -> str:
    """What `as_text` was given."""
    return value[1:] if as_text(value[1:]) == value else value


def as_text(value: str) -> str:
    """A spreadsheet would run a value that starts like a formula. An apostrophe keeps it text."""
    return f"'{value}" if re.match(r"\s*[=+@]|\s*-.|[\t\r]", value) else value
