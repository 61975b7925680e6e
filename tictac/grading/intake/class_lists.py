"""Reads a list of who is in the class: one typed by hand, or one that a platform exported."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from tictac.grading import GradingError
from tictac.grading.intake.names import name_forms, printable, squashed
from tictac.grading.sheets import plain_id, read_sheet

# Headings, squashed.
COLUMNS = {
    "name": r"(student|full|display|sortable)?name|student|vollstandigername|nomcomplet|nombre(completo)?"
    r"|nome(completo)?|(volledige)?naam",
    "first": r"(first|given|fore)names?|first|vorname|prenom|voornaam",
    "last": r"(last|sur|family)name|last|nachname|familienname|nom(defamille)?|apellidos?|cognome|sobrenome|achternaam",
    "canvas": r"canvas(user)?id",
    "id": r"(user)?id|identifier|identifiant|identificador",  # Its kind is not said.
    "school": r"(student|sis|sisuser|orgdefined)id(number)?|idn[uo]mm?b?er|student(number|no)|matrikelnummer",
    "email": r"email(address|adresse)?|adresse(email|decourriel)|courriel|(direccionde)?correo(electronico)?",
    "login": r"username|user|login|(sis)?loginid|netid|github(username)?|rosteridentifier|anmeldename",
    "group": r"(group|team)(name)?|gruppe|groupe|grupo|gruppo|groep|skupina|групп[аы]",
    "groups": r"groups|gruppen|groupes|grupos",
}
PARTICIPANT = re.compile(r"(\D+?)\s*([0-9]+)")  # Moodle's "Participant 123", in any language
POINTS_POSSIBLE = "pointspossible"
CANVAS_ROWS = {POINTS_POSSIBLE, "studenttest", "teststudent"}
TOTALS = re.compile(r"((grand|sub)?totals?|sum|summe|gesamt|insgesamt|average|count|anzahl)(students)?|students")
NOTE = re.compile(r"[^\w\"'].*|.*:.*|(\S+\s+){6}.*")  # A line of its own that is nobody's name.
TITLE_ROWS = 10


@dataclass(eq=False)
class Member:
    name: str
    names: set[str] = field(default_factory=set)  # every way that the list writes it
    ids: dict[str, str] = field(default_factory=dict)  # by kind: "canvas", "moodle", "school", or "id" if unknown
    logins: set[str] = field(default_factory=set)
    email: str = ""
    groups: set[str] = field(default_factory=set)
    anonymous_name: str = ""  # what Moodle calls everybody under anonymous marking
    is_late: bool = False  # These two are by the worksheet.
    has_handed_in: bool = True

    @property
    def forms(self) -> set[str]:
        return {form for name in self.names for form in name_forms(name)}


def read_class_list(path: Path) -> list[Member]:
    rows = read_sheet(path)
    top = max(range(len(rows[:TITLE_ROWS])), key=lambda place: sum(map(bool, column_kinds(rows[place]))))
    kinds, body = column_kinds(rows[top]), [row for row in rows[top + 1 :] if row != rows[top]]
    if not any(kinds) and all(_is_just_a_name(row) for row in rows):
        kinds, body = ["name"], [[",".join(row).strip(", ")] for row in rows]
    elif set(kinds) <= {"", "group", "groups"}:
        raise GradingError(
            f"{path} has no heading that says which column names the students. "
            "Head one column Name, Student, Username, Email or ID."
        )
    if any(POINTS_POSSIBLE in map(squashed, row) for row in body[:TITLE_ROWS]) or "sisuserid" in map(
        squashed, rows[top]
    ):
        kinds = ["canvas" if kind == "id" else kind for kind in kinds]
    members = [member_of(kinds, row) for row in body if _is_a_student(row)]
    members = [member for member in members if member.name and squashed(member.name) not in CANVAS_ROWS]
    if not members:
        raise GradingError(f"{path} has headings, but no students under them.")
    return members


def column_kinds(heading: list[str]) -> list[str]:
    return [next((k for k, words in COLUMNS.items() if re.fullmatch(words, squashed(each))), "") for each in heading]


def member_of(kinds: list[str], row: list[str]) -> Member:
    cells = [(kind, printable(" ".join(value.split()))) for kind, value in zip(kinds, row, strict=False)]
    values = {kind: [value for its_kind, value in cells if its_kind == kind and value] for kind in COLUMNS}
    if not values["name"] and values["id"] and re.fullmatch(r"\D+ \D+", values["id"][0]):  # as in GitHub Classroom's
        values["name"], values["id"] = values["id"], []
    names, first, last = values["name"], " ".join(values["first"]), " ".join(values["last"])
    if len(names) == 1 and bool(first) != bool(last) and not set((first + last).split()) < _words(names[0]):
        names, first, last = [], first or names[0], last or names[0]  # Beside "Vorname", "Name" is the family name.
    names = [name for name in (*names, f"{first} {last}".strip()) if name]

    emails = values["email"] or [value for _, value in cells if re.fullmatch(r"[^@\s]+@[^@\s]+", value)]
    logins = emails + values["login"]
    member = Member("", set(names), email=next(iter(emails), ""))
    member.logins = {form.casefold() for login in logins for form in (login, login.split("@")[0])} - {""}
    member.groups = {*values["group"], *(each.strip() for value in values["groups"] for each in value.split(","))}
    for kind in ("canvas", "school", "id"):
        for value in values[kind][:1]:
            participant = PARTICIPANT.fullmatch(value)
            if kind == "id" and participant and len(participant[1]) > len("student"):  # and so not S123
                member.ids["moodle"], member.anonymous_name = participant[2], squashed(participant[1])
            else:
                member.ids[kind] = plain_id(value)
    member.name = next(iter(names + logins + values["id"] + values["school"] + values["canvas"]), "")
    return member


def _words(name: str) -> set[str]:
    return set(name.replace(",", " ").split())


def _is_just_a_name(row: list[str]) -> bool:
    """Such as "Ann Lee"; or "Lee, Ann", which the comma has cut in two."""
    return all(not value or value.startswith(" ") for value in row[1:]) and sum(map(bool, row)) <= 3


def _is_a_student(row: list[str]) -> bool:
    filled = [value.strip() for value in row if value.strip()]
    letters = "".join(filter(str.isalpha, squashed("".join(filled))))
    is_a_total = TOTALS.fullmatch(letters) or squashed(filled[0]) in ("total", "totals")
    return not is_a_total and not (len(filled) == 1 and NOTE.fullmatch(filled[0]))
