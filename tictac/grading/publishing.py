"""Writes a folder's results from its store: the last run, with the marks as they are now."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tictac.grading.gradebook import Gradebook
from tictac.grading.last_run import Run, load_run
from tictac.grading.marks.applying import Marks
from tictac.grading.marks.people import people_in
from tictac.grading.marks.store import FILE_NAME, WAIT_SECONDS, Store, locked, open_store
from tictac.grading.platforms.platform import Stored
from tictac.grading.platforms.registry import PLATFORMS
from tictac.grading.replacing import replace_results
from tictac.grading.reports.follow_up import still_to_mark, to_follow_up
from tictac.grading.reports.output import result_files


@dataclass
class Outcome:
    book: Gradebook  # with its marks, and all its concerns
    sheets: dict[str, bytes | None]  # These two are by platform.
    stored: dict[str, Stored]


class Publisher:
    def __init__(self, folder: Path, store: Store) -> None:
        self._folder, self._store = folder, store
        self._run: Run | None = None
        self.revision: list[int] = [0, 0]  # of the store, when it was last read
        self.marks = Marks([])

    def current(self) -> Run:
        """The last run, with the current marks applied."""
        revision = self._store.revision  # Read first: if the store then changes, it is read again next time.
        if self._run is None or revision[0] != self.revision[0]:
            self._run = load_run(self._store, self._folder)
        if revision != self.revision:
            self.marks = Marks(self._store.marks())
            self.marks.apply(self._run.book)
        self.revision = revision
        return self._run

    def outcome(self) -> Outcome:
        run, people = self.current(), people_in(self._store)
        book = replace(run.book, concerns=[*run.book.concerns, *self.marks.concerns(run.book, people)])
        book.concerns += [concern for row in book.rows for concern in to_follow_up(row)]
        book.concerns += still_to_mark(book)
        store, notes = self._store, self._store.get("platforms' notes", {})
        earlier = {id: each.earlier_comments for id, each in people.items()} if store.get("was migrated") else None
        stored = {
            each.name: Stored(run.settings.get(each.name), notes.get(each.name, {}), store.original, earlier)
            for each in PLATFORMS
        }
        return Outcome(book, {each.name: each.grades(book, stored[each.name]) for each in PLATFORMS}, stored)

    def publish(self) -> tuple[Gradebook, list[str]]:
        """Returns the gradebook, and the names of the uploads."""
        with locked(self._folder, "writing", f"Another tictac is writing to {self._folder}.", WAIT_SECONDS):
            outcome = self.outcome()
            uploads = dict(_uploads(outcome))
            notes = {name: each.notes for name, each in outcome.stored.items()}

            def remember(files: dict[str, list[str]], **more: Any) -> None:
                with self._store.transaction():
                    for name, value in {"files": files, "platforms' notes": notes, **more}.items():
                        self._store.put(name, value)

            files = result_files(outcome.book, uploads)
            remember(
                replace_results(self._folder, files, self._store.get("files", {}), remember), published=self.revision
            )
        return outcome.book, list(uploads)

    @property
    def is_published(self) -> bool:
        return bool(self._store.get("published") == self._store.revision)


def _uploads(outcome: Outcome) -> Iterator[tuple[str, bytes]]:
    for platform in PLATFORMS:
        if sheet := outcome.sheets[platform.name]:
            yield f"{platform.name}.csv", sheet
        if feedback := platform.feedback(outcome.book, outcome.stored[platform.name]):
            yield f"{platform.name}-feedback.zip", feedback


def bring_up_to_date(folder: Path) -> None:
    """A process may have been killed after it saved a mark, and before it wrote the results."""
    if (folder / FILE_NAME).is_file():
        with open_store(folder) as store:
            if not store.is_new and not (publisher := Publisher(folder, store)).is_published:
                publisher.publish()
