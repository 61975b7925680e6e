"""Which stored person each row of a run is. Names, emails and class lists can change between runs."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace

from tictac.grading.gradebook import Row, digest
from tictac.grading.intake.names import name_forms, spelled
from tictac.grading.judging.pool import JudgedFile
from tictac.grading.marks.store import Store
from tictac.grading.pairing import Rule, pair_up


@dataclass
class Person:
    """All that has been seen of somebody, in any run."""

    name: str
    ids: dict[str, str] = field(default_factory=dict)  # by kind
    email: str = ""
    sources: list[str] = field(default_factory=list)  # what their own work was handed in as
    shared: list[str] = field(default_factory=list)  # the same, for their groups' work
    contents: list[str] = field(default_factory=list)  # the digests of their files
    is_listed: bool = False  # on a class list
    is_unknown: bool = False  # This is only some files, and whose they are is not known.
    signature: str = ""  # of just how the last run had them
    parts: list[int] = field(default_factory=list)  # the people who turned out to be them, or their group
    earlier_comments: str = ""  # what a release before the store gave to Moodle

    @property
    def bare_name(self) -> str:
        return re.sub(r" \([^()]*\)$", "", self.name)  # A namesake has an id after their name.


def people_in(store: Store) -> dict[int, Person]:
    return {id: Person(**details) for id, details in store.people().items()}


def link_people(rows: Sequence[Row], store: Store) -> None:
    """Sets each row's `people`, and stores what this run has shown of them."""
    stored = people_in(store)
    ids, known, seen = list(stored), list(stored.values()), list(map(_person_in, rows))
    pairs = pair_up(seen, known, RULES)
    # A row that was only a hand-in can become part of a student, or of each in a group, when a class list is given.
    present = {ids[place] for place in pairs.values()}
    left: defaultdict[str, list[int]] = defaultdict(list)
    for place, person in enumerate(known):
        for key in person.sources + person.contents * person.is_unknown:
            left[key] += [place] * (ids[place] not in present and not person.is_listed)
    owners = Counter(key for person in seen for key in {*person.sources, *person.contents})
    for place, (row, person) in enumerate(zip(rows, seen, strict=True)):
        old = known[pairs[place]] if place in pairs else Person("")
        gained = [key for key in person.sources + person.contents if key not in old.contents and owners[key] == 1]
        merged = _merged(old, person) if place in pairs else person
        merged.parts = sorted(
            {*old.parts, *(ids[left[key][0]] for key in gained + person.shared if len(left[key]) == 1)}
        )
        row.people = [store.save_person(ids[pairs[place]] if place in pairs else None, asdict(merged))]
        row.people += [part for part in merged.parts if part not in present]


def _person_in(row: Row) -> Person:
    student = row.student
    own = [marked for marked in row.files if marked.file not in student.group_files]
    origins = [origin for marked in own if (origin := marked.file.origin) and origin.id]
    person = Person(
        student.name,
        student.ids | {str(each.platform): str(each.id) for each in origins if each.id_of != "member"},
        student.email.casefold(),
        sorted({key for marked in own for key in _sources_of(marked)}),
        sorted({key for marked in row.files if marked.file in student.group_files for key in _sources_of(marked)}),
        sorted({marked.digest for marked in own} - {""}),
        student.is_listed,
        not student.is_matched or any(each.file.origin and each.file.origin.is_nameless for each in own),
    )
    person.signature = digest(person.name, sorted(person.ids.items()), person.email, person.sources, person.shared)
    return person


def _sources_of(marked: JudgedFile) -> list[str]:
    origin = marked.file.origin
    if origin is None:
        return []
    if origin.is_nameless:  # The next download may give this name to another student's file.
        return [f"file {origin.name} {marked.digest}"]
    name = "" if origin.id_of == "member" else spelled(origin.name)
    return [f"{origin.platform} {origin.id} {name}", *[f"attachment {origin.attachment}"] * bool(origin.attachment)]


def _merged(old: Person, new: Person) -> Person:
    return replace(
        new,
        ids=old.ids | new.ids,
        email=new.email or old.email,
        sources=sorted({*old.sources, *new.sources} - {*new.shared}),
        shared=sorted({*old.shared, *new.shared}),
        contents=new.contents or old.contents,
        is_listed=old.is_listed or new.is_listed,
        is_unknown=old.is_unknown and new.is_unknown,
        parts=old.parts,
        earlier_comments=old.earlier_comments,
    )


def _is_no_group(one: Person, other: Person) -> bool:
    """With no class list, a group has one row, and Canvas puts a member's id on it. It is not that member."""
    return all(a.is_listed or set(a.sources).isdisjoint(b.shared) for a, b in [(one, other), (other, one)])


def _ids_agree(one: Person, other: Person) -> bool:
    return _is_no_group(one, other) and all(other.ids.get(kind, id) == id for kind, id in one.ids.items())


def _all_agree(one: Person, other: Person) -> bool:
    """For a name, which is weak evidence. An email can change, but then the work must be the same."""
    emails_differ = one.email and other.email and one.email != other.email
    has_no_name = any(key.startswith("file ") for key in one.sources + other.sources)
    return _ids_agree(one, other) and not has_no_name and (not emails_differ or one.contents == other.contents)


def _lasting_ids(person: Person) -> list[tuple[str, str]]:
    """With no worksheet, Moodle's number may be a group's. A column headed just ID may only count the rows."""
    return [(kind, id) for kind, id in person.ids.items() if kind != "id" and (kind != "moodle" or person.is_listed)]


RULES: list[Rule[Person]] = [
    (lambda person: [person.signature], lambda one, other: True),
    (_lasting_ids, _is_no_group),
    (lambda person: [person.email] if person.email else [], lambda one, other: True),
    (lambda person: [key for key in person.sources if key.startswith("attachment ")], _is_no_group),
    (lambda person: person.sources, _ids_agree),
    (
        lambda person: person.contents,
        lambda one, other: (one.is_unknown or other.is_unknown) and _ids_agree(one, other),
    ),
    (lambda person: [person.name], _all_agree),
    (lambda person: name_forms(person.bare_name), _all_agree),
]
