"""marks.sqlite: an output folder's marks and their history, and its last run. No grading run replaces it."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass, replace
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from typing import Any

from tictac.grading import GradingError
from tictac.grading.gradebook import Mark, points_in

FILE_NAME = "marks.sqlite"
FORMAT = 1
WAIT_SECONDS = 60  # for another process that is writing
SCHEMA = """
CREATE TABLE people (id INTEGER PRIMARY KEY, details TEXT NOT NULL);
CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT, at TEXT NOT NULL, source TEXT NOT NULL, undoes INTEGER,
    edit TEXT UNIQUE, version INTEGER
);
CREATE TABLE marks (
    person INTEGER NOT NULL REFERENCES people, exercise TEXT NOT NULL, work TEXT NOT NULL, scope TEXT NOT NULL,
    points REAL, comment TEXT NOT NULL, verdict TEXT NOT NULL, id INTEGER PRIMARY KEY AUTOINCREMENT,
    old_points REAL, old_comment TEXT NOT NULL, change INTEGER NOT NULL REFERENCES changes
);
CREATE INDEX marks_by_key ON marks (person, exercise, work, scope);
CREATE INDEX marks_by_change ON marks (change);
CREATE TABLE documents (name TEXT PRIMARY KEY, json BLOB NOT NULL);
CREATE TABLE originals (digest TEXT PRIMARY KEY, contents BLOB NOT NULL)
"""
MARK_COLUMNS = "person, exercise, work, scope, points, comment, verdict, marks.id"
# Where a change came from. Any other source is the name of an imported file.
TYPED, UNDONE, SEEN, MIGRATED = "review", "undo", "seen", "migration"

Edit = tuple[Mark | None, Mark]  # before and after


@dataclass
class Change:
    """One act of the instructor's, which can be undone as one."""

    id: int
    at: str
    source: str
    edits: list[tuple[Mark, Mark]]


class Store:
    """Marks are only added. The last for a person, an exercise, a piece of work and a scope is the current one."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection.execute
        self._connection = connection

    @property
    def is_new(self) -> bool:
        return not self._sql("PRAGMA user_version").fetchone()[0]

    def create(self) -> None:
        """In a transaction, so that a store exists whole or not at all."""
        for statement in [*SCHEMA.split(";"), f"PRAGMA user_version = {FORMAT}"]:
            self._sql(statement)

    @contextmanager
    def transaction(self, keep: bool = True) -> Iterator[None]:
        self._sql("BEGIN IMMEDIATE")
        try:
            yield
            if keep:
                self._connection.commit()
        finally:
            self._connection.rollback()

    def get(self, name: str, default: Any = None) -> Any:
        found = self._sql("SELECT json FROM documents WHERE name = ?", [name]).fetchone()
        return json.loads(zlib.decompress(found[0])) if found else default

    def put(self, name: str, value: Any) -> None:
        self._sql("REPLACE INTO documents VALUES (?, ?)", [name, zlib.compress(json.dumps(value).encode(), 1)])

    @property
    def revision(self) -> list[int]:
        """The number of the last run, and of the last mark. Whatever is made from the store is as new as this."""
        return [self.get("runs", 0), self._sql("SELECT coalesce(max(id), 0) FROM marks").fetchone()[0]]

    def people(self) -> dict[int, dict[str, Any]]:
        return {id: json.loads(details) for id, details in self._sql("SELECT id, details FROM people")}

    def save_person(self, id: int | None, details: Mapping[str, Any]) -> int:
        return self._sql("REPLACE INTO people VALUES (?, ?)", [id, json.dumps(details)]).lastrowid or 0

    def original(self, digest: str) -> bytes:
        return zlib.decompress(self._sql("SELECT contents FROM originals WHERE digest = ?", [digest]).fetchone()[0])

    def keep_originals(self, files: Mapping[str, Path]) -> None:
        """The handed-in files that go back with feedback in them, by their digests."""
        self._sql("DELETE FROM originals")
        for digest, path in files.items():
            self._sql("INSERT INTO originals VALUES (?, ?)", [digest, zlib.compress(path.read_bytes(), 1)])

    def marks(self) -> list[Mark]:
        """The current ones, oldest first. One that was removed is there, and empty."""
        latest = "SELECT max(id) FROM marks GROUP BY person, exercise, work, scope"
        return list(map(_mark, self._sql(f"SELECT {MARK_COLUMNS} FROM marks WHERE id IN ({latest}) ORDER BY id")))

    def write(self, source: str, edits: Iterable[Edit], undoes: int | None = None) -> None:
        if edits := list(edits):
            self._add(self._new_change(source, undoes), edits)

    def write_typed(self, edit: str, version: int, edits: Iterable[Edit]) -> None:
        """Each key press sends a new version of one edit, which takes the place of the last in the history."""
        found = self._sql("SELECT id, version FROM changes WHERE edit = ?", [edit]).fetchone()
        if found and found[1] >= version:  # It was sent twice, or was overtaken.
            return
        change = found[0] if found else self._new_change(TYPED)
        first = {after.key: before for before, after in self.change(change).edits} if found else {}
        self._sql("UPDATE changes SET edit = ?, version = ? WHERE id = ?", [edit, version, change])
        for before, after in edits:
            where = "change = ? AND person = ? AND exercise = ? AND work = ? AND scope = ?"
            self._sql(f"DELETE FROM marks WHERE {where}", [change, *after.key])
            self._add(change, [(first.get(after.key, before), after)])

    def _new_change(self, source: str, undoes: int | None = None) -> int:
        values = [datetime.now(UTC).isoformat(timespec="seconds"), source, undoes]
        return self._sql("INSERT INTO changes (at, source, undoes) VALUES (?, ?, ?)", values).lastrowid or 0

    def _add(self, change: int, edits: Iterable[Edit]) -> None:
        for before, after in edits:
            old = (before.points, before.comment) if before else (None, "")
            self._sql(
                "INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?, ?, NULL, ?, ?, ?)", [*astuple(after)[:7], *old, change]
            )

    def change(self, id: int) -> Change:
        """Raises LookupError if there is none."""
        return self._changes("change = ?", [id])[0]

    def history(self, before: int, most: int) -> list[Change]:
        """The newest first."""
        chosen = "SELECT id FROM changes WHERE id < ? AND source NOT IN (?, ?) ORDER BY id DESC LIMIT ?"
        return self._changes(f"change IN ({chosen})", [before, SEEN, MIGRATED, most])

    def last_to_undo(self) -> int | None:
        made = """SELECT max(change) FROM marks JOIN changes ON changes.id = change
            WHERE source NOT IN (?, ?, ?) AND (points IS NOT old_points OR comment != old_comment)
            AND change NOT IN (SELECT undoes FROM changes WHERE undoes NOT NULL)"""
        found: int | None = self._sql(made, [SEEN, MIGRATED, UNDONE]).fetchone()[0]
        return found

    def _changes(self, condition: str, values: list[Any]) -> list[Change]:
        rows = self._sql(
            f"""SELECT change, at, source, old_points, old_comment, {MARK_COLUMNS}
            FROM marks JOIN changes ON changes.id = change WHERE {condition} ORDER BY change DESC, marks.id""",
            values,
        )

        def edit(row: Any) -> tuple[Mark, Mark]:
            after = _mark(row[5:])
            return replace(after, points=_points(row[3]), comment=row[4]), after

        return [Change(id, at, by, list(map(edit, its))) for (id, at, by), its in groupby(rows, lambda row: row[:3])]


def _points(number: float | None) -> float | None:
    return None if number is None else points_in([number])


def _mark(row: Any) -> Mark:
    return Mark(row[0], row[1], row[2], row[3], _points(row[4]), *row[5:])


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """Turns SQLite's errors into ours."""
    try:
        yield
    except sqlite3.OperationalError as error:  # such as a full disk
        raise GradingError(f"{folder / FILE_NAME} cannot be used: {error}. The marks in it are unchanged.") from error
    except (sqlite3.DatabaseError, zlib.error) as error:
        advice = "Put a backup in its place. Or move it away and grade again, to take the marks from results.json."
        raise GradingError(f"{folder / FILE_NAME} is damaged: {error}. {advice}") from error


@contextmanager
def open_store(folder: Path) -> Iterator[Store]:
    path = folder / FILE_NAME
    with explained(folder), closing(sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None)) as connection:
        if connection.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
            raise GradingError(f"{path} was written by a newer tictac. Install that version.")
        yield Store(connection)


@contextmanager
def graded_store(folder: Path) -> Iterator[Store]:
    """Of a folder that has been graded into."""
    if (folder / FILE_NAME).is_file():
        with open_store(folder) as store:
            if not store.is_new:
                yield store
                return
    if (folder / "results.json").is_file():
        raise GradingError(
            f"{folder} has no {FILE_NAME}, so how it was graded is not known. An earlier tictac may have written it. "
            "Run the same `tictac grade` command once more. That keeps your marks."
        )
    raise GradingError(f"{folder} is not a folder that `tictac grade` has written to.")


@contextmanager
def locked(folder: Path, purpose: str, refusal: str, seconds: float = 0) -> Iterator[None]:
    """One process at a time. SQLite's lock works on every system, and ends when its process does."""
    with closing(sqlite3.connect(folder / f".{purpose}.lock", timeout=seconds, isolation_level=None)) as connection:
        try:
            connection.execute("PRAGMA journal_mode = OFF")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_BUSY":
                raise
            raise GradingError(refusal) from error
        yield
