"""Says which student each hand-in belongs to. Where the evidence is lacking or disagrees, it goes to nobody else."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from tictac.grading.class_lists import Member
from tictac.grading.concerns import Concern, Topic
from tictac.grading.names import in_natural_order, name_forms
from tictac.grading.roster import Roster
from tictac.grading.senders import HandIn, Sender
from tictac.views.words import some_of


@dataclass(eq=False)
class Student:
    name: str
    platform: str | None = None
    id: str | None = None  # the platform's own
    ids: dict[str, str] = field(default_factory=dict)  # by kind. Only those that a grade may be sent to
    email: str = ""
    files: list[HandIn] = field(default_factory=list)
    late_files: set[HandIn] = field(default_factory=set)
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
    is_anonymous: bool  # Canvas has hidden who handed in.
    is_another_assignment: bool  # Moodle's download and its worksheet have different participants.


@dataclass
class _Match:
    members: list[Member] = field(default_factory=list)  # who gets the grade
    candidates: list[Member] = field(default_factory=list)  # or else, who it might have been
    by: str = ""  # "id", "name" or "group"
    doubt: str = ""
    is_disputed: bool = False  # Its id and its name point at different people.


def identify(senders: Sequence[Sender], roster: Roster) -> Class:
    on_canvas = [each.origin for each in senders if each.origin.platform == "canvas"]
    roster.take_ids_for_canvas((each.name, each.id) for each in on_canvas if each.id)
    votes, for_groups = _worksheet_votes(senders, roster), _group_votes(senders, roster)
    matches = {}
    for sender in senders:
        id_holds = sender.origin.platform != "moodle" or votes[sender.download] > 0
        matches[sender] = _match(sender, roster, id_holds, for_groups[sender.download])
    _refuse_shared_names(matches)

    students: dict[object, Student] = {
        member: Student(member.name, ids=dict(member.ids), email=member.email) for member in roster.members
    }
    for sender, match in matches.items():
        origin = sender.origin
        # Only Moodle's ids are not one person's for good.
        key = (origin.platform, origin.id, origin.name if origin.platform == "moodle" or not origin.id else "")
        owners: Sequence[object] = match.members or [key]
        for owner in owners:
            _hand_to(students.setdefault(owner, _stranger(sender, match, roster)), sender, match, owner)

    # Namesakes who cannot be told apart, but who have all handed in, are there already under the platform's ids.
    unsure = Counter((sender.download, *match.candidates) for sender, match in matches.items() if sender.origin.id)
    present = {member for (_, *members), count in unsure.items() if count >= len(members) for member in members}
    is_anonymous = any(origin.is_anonymous for origin in on_canvas)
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
    return Class(kept, concerns, is_anonymous, is_another_assignment=bool(votes) and max(votes.values()) < 0)


def _worksheet_votes(senders: Sequence[Sender], roster: Roster) -> Counter[object]:
    """For each of Moodle's downloads, how many more of its names have the worksheet's id for them than have another.

    Participant ids differ from one assignment to the next, so they hold only in the download that the worksheet is for.
    """
    votes: Counter[object] = Counter()
    for sender in senders:
        name = sender.origin.name
        if sender.origin.platform == "moodle":
            holder = roster.with_id("moodle", sender.origin.id)
            agrees = holder is not None and _could_be(holder, name, roster)
            is_elsewhere = any("moodle" in each.ids for each in roster.named(name)) and not roster.groups_named(name)
            votes[sender.download] += 1 if agrees else -is_elsewhere
    return votes


def _could_be(holder: Member, name: str, roster: Roster) -> bool:
    """With no name on the list to go by, a Moodle id must at least be a participant's, and not a group's."""
    return roster.could_be(holder, name) or (not holder.names and "moodle" not in holder.ids)


def _group_votes(senders: Sequence[Sender], roster: Roster) -> Counter[object]:
    """For each download, how many more of its names are groups' than are students'."""
    votes: Counter[object] = Counter()
    for sender in (each for each in senders if each.download):
        name = sender.origin.name
        votes[sender.download] += bool(roster.groups_named(name)) - bool(roster.named(name))
    return votes


def _match(sender: Sender, roster: Roster, id_holds: bool, group_votes: int) -> _Match:
    name, platform, id = sender.origin.name, sender.origin.platform, sender.origin.id
    if not roster.members or sender.origin.is_anonymous:
        return _Match()
    is_exact = platform not in (None, "canvas")
    named, groups = roster.named(name, is_exact), roster.groups_named(name, is_exact)
    if named and groups and group_votes:
        named, groups = ([], groups) if group_votes > 0 else (named, [])
    # Canvas gives a group's work the id of one member. Moodle gives it the group's, which is nobody's.
    kind = platform if platform and id and id_holds and not (groups and platform == "moodle") else ""
    holder = roster.with_id(kind, id) if kind else None
    if holder and not groups and _could_be(holder, name, roster):
        return _Match([holder], by="id")
    if holder and platform == "canvas" and not named and not groups:
        advice = "If that is a group, its other members get the grade only from a roster with a Group column."
        return _Match([holder], by="id", doubt=f"Their id is on work named {name}. {advice}")
    if holder and not (groups := [group for group in groups if holder in group]):
        return _Match(doubt=f"Its id, {id}, is listed for {holder.name}. It was given to nobody.", is_disputed=True)

    named = [each for each in named if each is holder or kind not in each.ids]  # The rest have another id of this kind.
    if len(named) + len(groups) == 1:
        return _Match(named, by="name") if named else _Match(groups[0], by="group")
    if named or groups:
        options = [_described(member) for member in named] + [f"the group of {group[0].name}" for group in groups]
        return _Match(candidates=named, doubt=f"It could be any of {some_of(options)}. It was given to none of them.")
    advice = " If it is a group, give a roster with a Group column." if platform == "moodle" else ""
    return _Match(doubt=f"It matches nobody on the class list.{advice}")


def _described(member: Member) -> str:
    detail = member.email or next(iter(member.ids.values()), "")
    return f"{member.name} ({detail})" if detail else member.name


def _refuse_shared_names(matches: dict[Sender, _Match]) -> None:
    """Two ids are two people, though the list has just one of that name."""
    claims: defaultdict[object, list[Sender]] = defaultdict(list)
    for sender, match in matches.items():
        if match.by in ("id", "name") and sender.origin.id:
            scope = sender.download if sender.origin.platform == "moodle" else sender.origin.platform
            claims[match.members[0], scope].append(sender)
    shared = {matches[each[0]].members[0] for each in claims.values() if len({s.origin.id for s in each}) > 1}
    for sender, match in matches.items():
        if match.by == "name" and match.members[0] in shared:
            doubt = "More than one student has handed in under this name, and the class list has only one."
            matches[sender] = _Match(candidates=match.members, doubt=doubt)


def _stranger(sender: Sender, match: _Match, roster: Roster) -> Student:
    names = {member.name for member in match.candidates}
    name = names.pop() if len(names) == 1 and sender.origin.id else sender.origin.name
    return Student(name or "student", is_matched=not roster.members)


def _hand_to(student: Student, sender: Sender, match: _Match, owner: object) -> None:
    origin = sender.origin
    student.files += sender.files
    is_late_on_moodle = (
        isinstance(owner, Member) and owner.is_late and origin.platform == "moodle" and match.by != "name"
    )
    student.late_files |= {file for file in sender.files if file.is_late or is_late_on_moodle}
    if origin.platform and (student.platform is None or match.by == "id"):
        student.platform = origin.platform
        student.id = student.ids.get(origin.platform) if match.by == "group" else origin.id
    if origin.platform == "canvas" and origin.id and not (match.by == "group" or match.is_disputed):
        student.ids["canvas"] = origin.id
    if match.doubt:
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
