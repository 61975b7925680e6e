"""What the review's page can ask for. A request names a person and their work, so it is safe across a regrade."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from tictac.grading.gradebook import LONGEST_COMMENT, OWN, Grade, Gradebook, Mark, Row, points_in
from tictac.grading.marks.applying import described, own_edit
from tictac.grading.marks.people import people_in
from tictac.grading.marks.store import SEEN, TYPED, UNDONE, Change, Edit, Store
from tictac.grading.publishing import Publisher
from tictac.grading.reports import pages
from tictac.views.words import counted, some_of

MOST_POINTS = 1_000_000
CHANGES_AT_A_TIME = 50
RUNS_KEPT = 3
NO_LIMIT = 2**62


class BadRequest(Exception):
    """What is wrong with a request."""


class Review:
    def __init__(self, folder: Path, store: Store) -> None:
        self._store = store
        self.publisher = Publisher(folder, store)
        self._books: dict[int, Gradebook] = {}  # by run. A page that is open goes on showing the run that it loaded.

    def answer(self, request: Any) -> dict[str, Any]:
        actions = {"mark": self._mark, "seen": self._seen, "again": self._again, "undo": self._undo}
        try:
            run, last_mark = map(int, request["revision"])
            reply = self._history(request) if request["action"] == "history" else {}
            if request["action"] not in ("poll", "history"):
                with self._store.transaction():
                    reply = {"said": actions[request["action"]](request)}
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
            raise BadRequest("The request is not one that the review's page makes.") from error
        book, revision = self.publisher.current().book, self.publisher.revision
        self._books = dict([*(self._books | {revision[0]: book}).items()][-RUNS_KEPT:])
        if (shown := self._books.get(run)) and revision[1] != last_mark:
            if shown is not book:
                self.publisher.marks.apply(shown)
            reply["marks"] = list(map(pages.marks_of, shown.rows))
        return reply | {
            "revision": [run, revision[1]],
            "mustReload": shown is None,
            "isRegraded": revision[0] != run,
            "isPublished": self.publisher.is_published,
            "canUndo": self._store.last_to_undo() is not None,
        }

    def _rows(self) -> dict[int, Row]:
        return {row.people[0]: row for row in self.publisher.current().book.rows}

    def _now(self, rows: dict[int, Row], person: int, exercise: str, work: str, scope: str) -> Mark:
        """The current mark, which may be empty, as the first of a student's people would hold it."""
        row = rows.get(person)
        found = self.publisher.marks.of(row.people if row else [person]).get(exercise, {}).get(work, {}).get(scope)
        target = row.markables.get(exercise) if row else None
        verdict = target.status if isinstance(target, Grade) and target.work == work else ""
        return Mark(
            person, exercise, work, scope, found.points if found else None, found.comment if found else "", verdict
        )

    def _targets(self, request: Any, scope: str) -> Iterator[Mark]:
        rows, exercise = self._rows(), _text(request["exercise"])
        for person, work in request["targets"]:
            if person not in rows and person not in people_in(self._store):
                raise BadRequest("There is no such student.")
            yield self._now(rows, person, exercise, _text(work), scope)

    def _mark(self, request: Any) -> None:
        values = request["values"]
        given: dict[str, Any] = {}
        if "points" in values:
            points = values["points"]
            if points is not None and not (type(points) in (int, float) and 0 <= points <= MOST_POINTS):
                raise BadRequest("Points are a number from 0 up.")
            given["points"] = None if points is None else points_in([points])
        if "comment" in values:
            given["comment"] = _text(values["comment"]).strip()
        edits = [(mark, replace(mark, **given)) for mark in self._targets(request, _text(request["scope"]))]
        self._store.write_typed(_text(request["edit"]), int(request["version"]), edits)

    def _seen(self, request: Any) -> None:
        self._store.write(SEEN, [(None, mark) for mark in self._targets(request, SEEN)])

    def _again(self, request: Any) -> str:
        rows, name = self._rows(), request["exercise"]
        edits: list[Edit] = []
        for mark in self._targets(request, OWN):
            target = rows[mark.person].markables[name]
            if target.old and target.work == mark.work:
                edits.append(own_edit(rows[mark.person], name, target.old.points, target.old.comment))
        self._store.write(TYPED, edits)
        return "The earlier mark counts again." if edits else "There is no earlier mark to apply."

    def _undo(self, request: Any) -> str:
        id = request.get("change") or self._store.last_to_undo()
        if id is None:
            return "There is nothing to undo."
        change, rows = self._store.change(int(id)), self._rows()
        edits = [(self._now(rows, *before.key), before) for before, _ in change.edits]
        self._store.write(UNDONE, edits, undoes=change.id)
        return "Undone: " + self._words(change, self._names())

    def _names(self) -> dict[int, str]:
        return {id: person.name for id, person in people_in(self._store).items()}

    def _history(self, request: Any) -> dict[str, Any]:
        changes, names = self._store.history(int(request.get("before", NO_LIMIT)), CHANGES_AT_A_TIME + 1), self._names()
        shown = [
            {"id": each.id, "at": each.at, "text": self._words(each, names)} for each in changes[:CHANGES_AT_A_TIME]
        ]
        return {"history": {"changes": shown, "hasMore": len(shown) < len(changes), "isFirst": "before" not in request}}

    def _words(self, change: Change, names: dict[int, str]) -> str:
        who = some_of(list(dict.fromkeys(names[after.person] for _, after in change.edits)), 3)
        kinds = {(after.exercise, after.points, after.comment) for _, after in change.edits}
        source = "" if change.source == TYPED else f" ({change.source})"
        if len(kinds) > 1:
            return f"{counted(len(change.edits), 'mark')} for {who}{source}."
        before, after = change.edits[0]
        values = (described(mark.points, mark.comment) for mark in (before, after))
        return "{}, {}: from {} to {}{}.".format(who, after.exercise or "the whole score", *values, source)


def _text(value: Any) -> str:
    if len(value) > LONGEST_COMMENT:
        raise BadRequest(f"A comment can have {LONGEST_COMMENT:,} characters.")
    return str.encode(value, errors="replace").decode()
