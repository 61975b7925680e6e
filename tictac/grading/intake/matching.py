"""Who on the class list each sender is. Where the evidence is lacking or disagrees, the answer is nobody."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from tictac.grading.intake.class_lists import Member
from tictac.grading.intake.names import spelled, squashed
from tictac.grading.intake.roster import Roster
from tictac.grading.intake.senders import Sender
from tictac.views.words import some_of


@dataclass
class Match:
    members: list[Member] = field(default_factory=list)  # who gets the grade
    candidates: list[Member] = field(default_factory=list)  # or else, who it might have been
    by: str = ""  # "id", "name" or "group"
    doubt: str = ""
    is_disputed: bool = False  # Its id and its name point at different people.


class Matcher:
    """What holds for a whole download is settled first, by a count of its entries."""

    def __init__(self, senders: Sequence[Sender], roster: Roster) -> None:
        self._roster = roster
        for platform in dict.fromkeys(each.origin.platform for each in senders if each.origin.id_of == "member"):
            roster.identify_id_column([each.origin for each in senders if each.origin.platform == platform])
        self._anonymous_names = {member.anonymous_name for member in roster.members} - {""}
        self._group_votes: Counter[object] = Counter()
        fits: defaultdict[object, Counter[bool | None]] = defaultdict(Counter)
        for sender in (each for each in senders if each.download):
            name = sender.origin.name
            self._group_votes[sender.download] += bool(roster.groups_named(name)) - bool(roster.named(name))
            if sender.origin.id_of == "participant":
                fits[sender.download][self._fits_the_worksheet(sender)] += 1
        # Participant ids differ from one assignment to the next, so they hold only in the worksheet's own download.
        self._own = {download for download, count in fits.items() if count[True] >= max(count[False], 1)}
        self.other_assignments = {download for download, count in fits.items() if count[False]} - self._own
        self.is_another_assignment = bool(self.other_assignments) and not self._own
        self.matches = {sender: self._match(sender) for sender in senders}
        self._refuse_shared_names()

    def _fits_the_worksheet(self, sender: Sender) -> bool | None:
        """None if this entry of a download says nothing either way."""
        name, kind = sender.origin.name, str(sender.origin.platform)
        holder = self._roster.with_id(kind, sender.origin.id)
        if groups := self._roster.groups_named(name):
            listed = [member for group in groups for member in group if kind in member.ids]
            return any(member.has_handed_in for member in listed) if listed else None
        if holder and self._roster.could_be(holder, name):
            return True
        is_listed = any(kind in each.ids for each in self._roster.named(name))
        return False if is_listed or squashed(name) in self._anonymous_names else None

    def _match(self, sender: Sender) -> Match:
        roster, origin = self._roster, sender.origin
        name, platform, id = origin.name, origin.platform, origin.id
        if not roster.members or origin.is_anonymous:
            return Match()
        is_exact = platform is not None and not origin.is_squashed
        named, groups = roster.named(name, is_exact), roster.groups_named(name, is_exact)
        if named and groups and (votes := self._group_votes[sender.download]):
            named, groups = ([], groups) if votes > 0 else (named, [])
        id_holds = origin.id_of != "participant" or (sender.download in self._own and not groups)
        kind = platform if platform and id and id_holds else ""
        holder = roster.with_id(kind, id) if kind else None
        if holder and not groups and (roster.could_be(holder, name) or (origin.id_of == "member" and not holder.names)):
            return Match([holder], by="id")
        if holder and origin.id_of == "member" and not named and not groups:
            advice = "If that is a group, its other members get the grade only from a roster with a Group column."
            return Match([holder], by="id", doubt=f"Their id is on work named {name}. {advice}")
        if holder and not (groups := [group for group in groups if holder in group]):
            advice = " If the names differ only in an accent, save the list as CSV UTF-8." * (not name.isascii())
            return Match(
                doubt=f"Its id, {id}, is listed for {holder.name}, so it went to nobody.{advice}", is_disputed=True
            )

        named = [each for each in named if each is holder or kind not in each.ids]  # The rest have another id.
        if len(named) + len(groups) == 1:
            return Match(named, by="name") if named else Match(groups[0], by="group")
        if named or groups:
            options = [_described(member) for member in named] + [f"the group of {group[0].name}" for group in groups]
            advice = "" if platform else " To settle it, name the folder just as one of those, or by email."
            return Match(
                candidates=named, doubt=f"It could be {some_of(options, last='or')}, so it went to nobody.{advice}"
            )
        may_be_a_group = origin.id_of == "participant" and squashed(name) not in self._anonymous_names
        advice = " If it is a group, give a roster with a Group column." if may_be_a_group else ""
        return Match(doubt=f"It matches nobody on the class list.{advice}")

    def _refuse_shared_names(self) -> None:
        """Two ids are two people, though the list has just one of that name. So may Lê Thu and Lê Thư be."""
        claims: defaultdict[tuple[Member, object], set[str]] = defaultdict(set)
        for sender, match in self.matches.items():
            origin = sender.origin
            if match.by in ("id", "name") and origin.id:
                scope = sender.download if origin.id_of == "participant" else origin.platform
                claims[match.members[0], scope].add(origin.id)
            elif match.by == "name" and not origin.platform:
                claims[match.members[0], squashed(origin.name)].add(spelled(origin.name).replace(" ", ""))
        shared = {member for (member, _), ways in claims.items() if len(ways) > 1}
        doubt = "More than one student has handed in under this name, and the class list has only one."
        for sender, match in self.matches.items():
            if match.by == "name" and match.members[0] in shared:
                self.matches[sender] = Match(candidates=match.members, doubt=doubt)


def _described(member: Member) -> str:
    detail = next(iter(member.ids.values()), member.email)
    return f"{member.name} ({detail})" if detail else member.name
