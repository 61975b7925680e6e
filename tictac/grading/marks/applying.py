"""Which marks count in a run: those that were given for the work that it has."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from tictac.grading import GradingError
from tictac.grading.concerns import Concern, Topic
from tictac.grading.gradebook import ANSWER, OWN, Grade, Gradebook, Mark, Markable, Row
from tictac.grading.marks.people import Person
from tictac.grading.marks.store import SEEN, Edit
from tictac.views.words import counted, some_of

LONGEST_QUOTE = 60


class Marks:
    """The current marks, by person."""

    def __init__(self, marks: Iterable[Mark]) -> None:
        self._by_person: defaultdict[int, list[Mark]] = defaultdict(list)
        for mark in marks:
            self._by_person[mark.person].append(mark)

    def of(self, people: Sequence[int]) -> dict[str, dict[str, dict[str, Mark]]]:
        """By exercise, work and scope."""
        found: dict[str, dict[str, dict[str, Mark]]] = {}
        for mark in sorted((mark for each in people for mark in self._by_person[each]), key=lambda mark: mark.id):
            found.setdefault(mark.exercise, {}).setdefault(mark.work, {})[mark.scope] = mark
        return found

    def apply(self, book: Gradebook) -> None:
        for row in book.rows:
            theirs = self.of(row.people)
            for name, target in row.markables.items():
                _apply(theirs.get(name, {}), target, bool(row.files))
        book.has_points = book.has_own_course or any(row.is_adjusted or row.comments for row in book.rows)

    def concerns(self, book: Gradebook, people: Mapping[int, Person]) -> Iterator[Concern]:
        """After `apply`."""
        unused = {mark.id: mark for marks in self._by_person.values() for mark in marks if mark}
        for row in book.rows:
            yield from _concerns_about(row, book)
            theirs = [mark for each in row.people for mark in self._by_person[each] if mark.exercise in row.markables]
            current = {name: target.work for name, target in row.markables.items()}
            for mark in theirs:
                if row.files or mark.work == current[mark.exercise]:
                    unused.pop(mark.id, None)
        if dropped := sorted({mark.exercise for mark in unused.values()} - {"", *book.exercises}):
            yield Concern(Topic.KEPT, text=f"Your marks for {some_of(dropped)}, which this run does not count.")
        counts = Counter(mark.person for mark in unused.values() if mark.exercise not in dropped)
        for person, count in counts.items():
            text = f"{counted(count, 'mark')} for {people[person].name}, whose work is not in this run."
            yield Concern(Topic.KEPT, text=text)

    def require_exercises(self, before: Collection[str], now: Collection[str], folder: Path) -> None:
        """A whole score is for all the exercises that counted."""
        marked = {mark.exercise for marks in self._by_person.values() for mark in marks if mark}
        if lost := [name for name in before if name not in now and not marked.isdisjoint({name, ""})]:
            raise GradingError(
                f"{folder} has your marks for {some_of(lost)}, which this run would not count. Nothing was changed.\n"
                f"To grade it again as before, or to add late work, use: tictac regrade {folder} [PATH...]\n"
                "For another assignment, choose another --out. To go on without those exercises, give --set-aside."
            )


def _apply(by_work: dict[str, dict[str, Mark]], target: Markable, has_handed_in: bool) -> None:
    current = by_work.get(target.work, {})
    target.marks = {scope: mark for scope, mark in current.items() if mark}
    target.given, target.comment = _combined(target.marks)
    target.is_seen = SEEN in current
    # A mark for other work is offered until something is done about this work.
    last_act = max((mark.id for mark in current.values()), default=0)
    others = [mark for work, marks in by_work.items() for mark in marks.values() if work != target.work and mark]
    latest = max(others, key=lambda mark: mark.id, default=None)
    target.old = None
    if latest and latest.id > last_act and has_handed_in:
        points, comment = _combined(by_work[latest.work])
        target.old = replace(latest, points=points, comment=comment)


def _combined(marks: dict[str, Mark]) -> tuple[float | None, str]:
    """The points of the narrowest scope count. The comments go from the widest to the student's own."""
    ordered = sorted(marks.values(), key=lambda mark: ({ANSWER: 1, OWN: 2}.get(mark.scope, 0), mark.id))
    points = [mark.points for mark in ordered if mark.points is not None]
    return points[-1] if points else None, "\n".join(dict.fromkeys(mark.comment for mark in ordered if mark.comment))


def own_edit(row: Row, name: str, points: float | None, comment: str) -> Edit:
    """Gives a student this mark, for the work that they have now."""
    target = row.markables[name]
    verdict = target.status if isinstance(target, Grade) else ""
    return target.marks.get(OWN), Mark(row.people[0], name, target.work, OWN, points, comment, verdict)


def described(points: float | None, comment: str) -> str:
    words = " ".join(comment.split())
    quote = f"“{words[:LONGEST_QUOTE]}{'…' * (len(words) > LONGEST_QUOTE)}”" if words else ""
    return ", ".join(filter(None, ["" if points is None else str(points), quote])) or "no mark"


def _concerns_about(row: Row, book: Gradebook) -> Iterator[Concern]:
    student = row.student.name
    for name, target in row.markables.items():
        what, worth = name or "the whole score", book.worth(name)
        if old := target.old:
            text = f"{what}. Your mark ({described(old.points, old.comment)}) does not count now."
            yield Concern(Topic.OLD_MARK, student, text, name)
        if (target.given or 0) > worth:
            yield Concern(Topic.ADJUSTED, student, f"{target.given} for {what}, which is worth only {worth:g}.")
        verdicts = [mark.verdict for mark in target.marks.values() if mark.points == target.given is not None]
        if isinstance(target, Grade) and verdicts and target.status not in verdicts:
            text = f"{name} went from {verdicts[0]} to {target.status}, but your {target.given} for it still stands."
            yield Concern(Topic.ADJUSTED, student, text)
