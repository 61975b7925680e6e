"""The class: everybody on the lists with their files, and a row of its own for each hand-in that matches nobody."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from tictac.grading.concerns import Concern, Topic
from tictac.grading.intake.class_lists import Member
from tictac.grading.intake.matching import Match, Matcher
from tictac.grading.intake.names import in_natural_order, name_forms
from tictac.grading.intake.roster import Roster
from tictac.grading.intake.senders import HandIn, Sender
from tictac.views.words import listed

NAMELESS = (
    "The file's name does not say whose it is, so it has a row of its own. Put the student's name in front of it."
)


@dataclass(eq=False)
class Student:
    name: str
    platform: str | None = None
    id: str | None = None  # the platform's own
    ids: dict[str, str] = field(default_factory=dict)  # by kind. Only those that a grade may be sent to
    email: str = ""
    files: list[HandIn] = field(default_factory=list)
    late_files: set[HandIn] = field(default_factory=set)
    group_files: set[HandIn] = field(default_factory=set)
    may_be_a_group: bool = False  # Their id is on work under another name.
    is_listed: bool = False  # on a class list
    is_matched: bool = True  # False if there is a class list, and this is not known to be anybody on it
    doubts: list[tuple[Topic, str]] = field(default_factory=list)

    @property
    def shown_id(self) -> str:
        lasting = (self.ids[kind] for kind in ("canvas", "school", "id") if kind in self.ids)
        return next(lasting, self.id or self.ids.get("moodle", ""))


@dataclass
class Class:
    students: list[Student]
    concerns: list[Concern]
    is_anonymous: bool  # The platform has hidden who handed in.
    is_another_assignment: bool  # The download and the worksheet have different participants.


def identify(senders: Sequence[Sender], roster: Roster) -> Class:
    matcher = Matcher(senders, roster)
    matches = matcher.matches
    students: dict[object, Student] = {
        member: Student(member.name, ids=dict(member.ids), email=member.email, is_listed=True)
        for member in roster.members
    }
    for sender, match in matches.items():
        origin = sender.origin
        key = (origin.platform, origin.id, origin.name if origin.id_of == "participant" or not origin.id else "")
        owners: Sequence[object] = match.members or [sender if origin.is_nameless else key]
        for owner in owners:
            _hand_to(students.setdefault(owner, _stranger(sender, match, roster)), sender, match, owner)

    # Namesakes who cannot be told apart, but who have all handed in, are there already under the platform's ids.
    unsure = Counter((sender.download, *match.candidates) for sender, match in matches.items() if sender.origin.id)
    present = {member for (_, *members), count in unsure.items() if count >= len(members) for member in members}
    is_anonymous = any(sender.origin.is_anonymous for sender in senders)
    kept = [
        student
        for owner, student in students.items()
        if student.files or not (isinstance(owner, Member) and (is_anonymous or owner in present))
    ]
    if not roster.members:
        _note_likely_doubles(senders, kept)
    _tell_apart(kept)
    kept.sort(key=lambda student: in_natural_order(student.name))
    concerns = [Concern(topic, student.name, text) for student in kept for topic, text in student.doubts]
    if matcher.other_assignments and not matcher.is_another_assignment:
        others = dict.fromkeys(
            each.download.name for each in senders if each.download and each.download in matcher.other_assignments
        )
        text = f"The worksheet is not for {listed(others)}. That work was matched by name, and counts in its grades."
        concerns.append(Concern(Topic.UPLOAD, text=text))
    return Class(kept, concerns, is_anonymous, matcher.is_another_assignment)


def _stranger(sender: Sender, match: Match, roster: Roster) -> Student:
    names = {member.name for member in match.candidates}
    name = names.pop() if len(names) == 1 and sender.origin.id else sender.origin.name
    return Student(name or "student", is_matched=not roster.members)


def _hand_to(student: Student, sender: Sender, match: Match, owner: object) -> None:
    origin = sender.origin
    student.files += sender.files
    is_late_by_worksheet = (
        isinstance(owner, Member) and owner.is_late and origin.id_of == "participant" and match.by != "name"
    )
    student.late_files |= {file for file in sender.files if file.is_late or is_late_by_worksheet}
    if origin.platform and (student.platform is None or match.by == "id"):
        student.platform = origin.platform
        student.id = student.ids.get(origin.platform) if match.by == "group" else origin.id
    if origin.id_of == "member" and origin.id and not (match.by == "group" or match.is_disputed):
        student.ids[str(origin.platform)] = origin.id
    if match.by == "group":
        student.group_files |= set(sender.files)
    student.may_be_a_group |= match.by == "id" and bool(match.doubt)
    if origin.is_nameless and not match.members:
        student.doubts.append((Topic.WHO, NAMELESS))
    elif match.doubt:
        student.doubts.append((Topic.WHO if match.members else Topic.UNMATCHED, match.doubt))
    elif sender.is_out_of_place and not match.members:
        student.doubts.append((Topic.WHO, "It is among a platform's files, but is not named as they are."))
    if origin.is_a_guess:
        advice = "To be sure, give Canvas's gradebook export as --roster."
        student.doubts.append(
            (Topic.WHO, f"The file's name has several numbers, and {origin.id} was taken for the id. {advice}")
        )


def _note_likely_doubles(senders: Sequence[Sender], students: Sequence[Student]) -> None:
    """With no class list, one name in two downloads may be one person or two."""
    download_of = {file: sender.download for sender in senders for file in sender.files}
    downloads = {student: {download_of[file] for file in student.files} for student in students}
    by_form: defaultdict[str, list[Student]] = defaultdict(list)
    for student in students:
        for form in name_forms(student.name):
            by_form[form].append(student)
    for alike in by_form.values():
        everywhere = set().union(*(downloads[student] for student in alike))
        for student in alike:
            if downloads[student] and downloads[student] != everywhere:
                text = "The same name is in another download. If it is one person, a roster will join the two."
                student.doubts.append((Topic.WHO, text))


def _tell_apart(students: Sequence[Student]) -> None:
    namesakes = Counter(student.name for student in students)
    for student in students:
        detail = student.shown_id or student.email or ("" if student.is_matched else "unmatched")
        if namesakes[student.name] > 1 and detail:
            student.name += f" ({detail})"
    taken: Counter[str] = Counter()
    for student in students:
        taken[student.name] += 1
        student.name += f" ({taken[student.name]})" if taken[student.name] > 1 else ""
