"""Everybody on the class lists, once each, and the ways to look one up."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from tictac.grading.intake.class_lists import Member
from tictac.grading.intake.names import spelled, squashed
from tictac.grading.intake.origin import Origin

Key = tuple[str, str]  # its kind, and its value


class Roster:
    def __init__(self, *lists: Sequence[Member]) -> None:
        self.members: list[Member] = []
        self._index: defaultdict[Key, dict[Member, None]] = defaultdict(dict)
        self._groups: defaultdict[str, dict[str, None]] = defaultdict(dict)  # each spelling, by its squashed form
        for members in lists:
            self._add_list(members)

    def with_id(self, kind: str, id: str | None) -> Member | None:
        found = self._find((kind, _number(id))) if id else []
        return found[0] if len(found) == 1 else None

    def named(self, name: str, is_exact: bool = False) -> list[Member]:
        """Who a file's name could mean. A platform spells a name or a login exactly, and a person may not."""
        exactly = self._find(("login", name.casefold()), ("spelled", spelled(name))) if is_exact else []
        if not exactly and (by_login := self._find(("login", name.casefold()))):  # a.lee is not alee, but may be A Lee.
            return list(dict.fromkeys(by_login + self._find(("form", squashed(name)))))
        return exactly or self._find(("loosely", _number(name)))

    def groups_named(self, name: str, is_exact: bool = False) -> list[list[Member]]:
        groups = list(self._groups.get(squashed(name), ()))
        exactly = [each for each in groups if is_exact and spelled(each) == spelled(name)]
        return [self._find(("group", each)) for each in exactly or groups]

    def could_be(self, member: Member, name: str) -> bool:
        """Whether a platform could have put this name beside the member's id."""
        with_group = {squashed(group + each) for group in member.groups for each in member.names}  # as old Moodles do
        return squashed(name) in {member.anonymous_name, *member.forms, *with_group}

    def identify_id_column(self, origins: Sequence[Origin]) -> None:
        """A column headed just "ID" has a platform's ids if it agrees with every name and id in that one's download."""
        senders = {(each.name, each.id) for each in origins}
        known = [(self.with_id("id", id), named) for name, id in senders if (named := self.named(name))]
        is_no_accident = sum(len(named) == 1 for _, named in known) > 1  # Namesakes, or one student, prove nothing.
        if is_no_accident and all(holder in named for holder, named in known):
            for member in self.members:
                if "id" in member.ids:
                    member.ids.setdefault(str(origins[0].platform), member.ids.pop("id"))
                    self._file(member)

    def _add_list(self, members: Sequence[Member]) -> None:
        once: dict[object, Member] = {}
        for member in members:  # A student in two sections or groups has two rows.
            once.setdefault((member.name, *member.ids.items(), *sorted(member.logins)), member).groups |= member.groups
        namesakes = Counter(form for member in once.values() for form in member.forms)
        earlier = {member: self._listed_before(member, namesakes) for member in once.values()}
        for member, same in earlier.items():
            if not same:
                self.members.append(member)
                self._file(member)
            elif len(same) == 1:  # Of several, it is not known which, so nothing is added to any.
                (known,) = same
                known.name = known.name if known.names else member.name
                known.names |= member.names
                known.ids = member.ids | known.ids
                known.logins |= member.logins
                known.groups = known.groups or member.groups
                known.email = known.email or member.email
                self._file(known)

    def _listed_before(self, member: Member, namesakes: Counter[str]) -> list[Member]:
        """Who this is on the earlier lists: by an id or an email, or else by name."""
        ids = {kind: _number(id) for kind, id in member.ids.items() if kind != "id"}
        if same := self._find(*ids.items(), ("login", member.email.casefold())):
            return same
        named = self._find(*(("form", form) for form in member.forms))
        named = [each for each in named if ids.keys().isdisjoint(each.ids)]  # Another id means another person.
        return named if named and len(named) >= max(namesakes[form] for form in member.forms) else []

    def _file(self, member: Member) -> None:
        numbers = [squashed(member.ids[kind]) for kind in ("school", "id") if kind in member.ids]
        loosely = {*member.forms, *member.logins, *numbers}
        details = [*map(squashed, member.ids.values()), squashed(member.email)]
        loosely |= {both for form in member.forms for detail in details for both in (form + detail, detail + form)}
        keys = [(kind, _number(id)) for kind, id in member.ids.items()]
        keys += [("loosely", _number(each)) for each in loosely] + [("form", each) for each in member.forms]
        keys += [("login", each) for each in member.logins] + [("spelled", spelled(each)) for each in member.names]
        keys += [("group", each.casefold()) for each in member.groups]
        for key in keys:
            if key[1]:
                self._index[key][member] = None
        for group in filter(squashed, member.groups):
            self._groups[squashed(group)][group.casefold()] = None

    def _find(self, *keys: Key) -> list[Member]:
        return list({member: None for key in keys for member in self._index.get(key, ())})


def _number(id: str) -> str:
    """A spreadsheet drops the zeros from the front of a number."""
    return squashed(id).lstrip("0")
