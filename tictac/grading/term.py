"""Several weeks' results, added up to one gradebook."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

from tictac.course.files import write_whole
from tictac.grading import GradingError
from tictac.grading.earlier import Results, same_students
from tictac.grading.gradebook import PROGRAMS, points_in
from tictac.grading.intake.names import in_natural_order, printable
from tictac.grading.intake.senders import labels_of
from tictac.grading.intake.students import Student
from tictac.grading.platforms.registry import has_lasting_ids
from tictac.grading.publishing import bring_up_to_date
from tictac.grading.replacing import RECORD
from tictac.grading.sheets import as_text, sheet_bytes
from tictac.views.words import counted, listed, some_of


@dataclass
class _Term:
    student: Student
    scores: dict[str, float | None] = field(default_factory=dict)  # by week, for those that they are in


def write_total(folders: Sequence[Path], out: Path) -> list[str]:
    """Returns what to tell the instructor."""
    places = [path.parent if path.name == RECORD else path for path in map(Path.resolve, folders)]
    if twice := [path for path, place in zip(folders, places, strict=True) if places.count(place) > 1]:
        raise GradingError(f"{twice[0]} is given twice, so it would count twice.")
    if out.exists():
        raise GradingError(f"{out} exists already. Delete it, or choose another --out.")
    for place in places:
        bring_up_to_date(place)
    weeks = dict(zip(labels_of(places), map(Results.read, folders), strict=True))
    terms = _joined(weeks)
    out_of = points_in(week.out_of for week in weeks.values())
    headings = [as_text(f"{name} (out of {week.out_of})") for name, week in weeks.items()]
    table: list[list[object]] = [["student", *headings, "score", "out of", "id", "email"]]
    for term in terms:
        student, scores = term.student, [term.scores.get(name) for name in weeks]
        known = [score for score in scores if score is not None]
        details = [as_text(student.id or "") if has_lasting_ids(student.platform) else "", as_text(student.email)]
        table.append([as_text(student.name), *scores, points_in(known) if known else "", out_of, *details])
    try:
        write_whole(out, sheet_bytes(table, for_excel=True))
    except OSError as error:
        raise GradingError(f"{out} cannot be written: {error.strerror}.") from error
    return [f"Wrote {out}: {counted(len(terms), 'student')}, out of {out_of}.", *map(printable, _doubts(weeks, terms))]


def _joined(weeks: dict[str, Results]) -> list[_Term]:
    terms: list[_Term] = []
    for name, week in weeks.items():
        places = same_students([each.student for each in week.entries], [each.student for each in terms])
        for place, entry in enumerate(week.entries):
            if place not in places:
                terms.append(_Term(entry.student))
            term = terms[places.get(place, -1)]
            term.scores[name] = entry.score
            term.student.email = term.student.email or entry.student.email
            if has_lasting_ids(entry.student.platform) and entry.student.id:
                term.student.platform, term.student.id = entry.student.platform, entry.student.id
    return sorted(terms, key=lambda term: in_natural_order(term.student.name))


def _doubts(weeks: dict[str, Results], terms: list[_Term]) -> Iterator[str]:
    for one, other in combinations(weeks, 2):
        shared = set(weeks[one].exercises) & set(weeks[other].exercises) - {each.name for each in PROGRAMS.exercises}
        if shared:
            yield f"Counted twice, in {one} and in {other}: {some_of(sorted(shared))}."
    for term in terms:
        if absent := [name for name in weeks if name not in term.scores]:
            yield f"{term.student.name} is not in {listed(absent)}. Are they there under another name?"
        if blank := [name for name, score in term.scores.items() if score is None]:
            yield f"{term.student.name} has no score in {listed(blank)}, which adds nothing."
