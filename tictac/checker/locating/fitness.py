"""How far an edit goes towards a repair: the cases that it puts right, and how much further the code gets."""

from collections import Counter
from dataclasses import dataclass
from operator import ne
from typing import Any

from tictac.checker.cases import Case
from tictac.checker.locating.candidates import Tester
from tictac.checker.locating.editable import Change, Editable, Line, applied
from tictac.checker.locating.ingredients import NO_LINE
from tictac.runtime.failure import Miss, shown

PROBES = 6  # failing cases, and as many passing ones, that show whether an edit is a step forward
PROBE_STEPS = 20_000  # for each of the two groups. Costly cases make fewer probes.
REPEAT_COST = 0.3  # for each earlier edit that acts the same. The second mistake can hide the difference.
WARNING_COST = 1  # for each more that a linter would give
CLOSER_GAIN, SMALL_GAIN, RANK_COST = 0.7, 0.4, 0.6  # A case that is put right is a gain of 1.


@dataclass(eq=False)
class Partial:
    """An edit that may be a part of a repair."""

    change: Change
    cost: float
    failing: list[Case]
    broke: Line | None  # where it now raises an error
    changes_names: bool  # whether more or fewer are now unused or unset


class Fitness:
    """Use it under the tester's guard."""

    def __init__(self, tester: Tester, editable: Editable, answer: Any) -> None:
        self._tester, self._editable = tester, editable
        self._warnings = {each: editable.warnings(each) for each in editable.trees}
        self._seen: Counter[object] = Counter()
        groups: dict[bool, dict[Case, Miss | None]] = {True: {}, False: {}}
        steps = dict.fromkeys(groups, 0)
        for case in dict.fromkeys([tester.first_failing, *tester.sample[:60]]):
            miss, cost = tester.miss_on(case, answer), tester.steps_of_the_reference(case)
            group = groups[bool(miss)]
            if not group or (len(group) < PROBES and steps[bool(miss)] + cost < PROBE_STEPS):
                group[case] = miss
                steps[bool(miss)] += cost
        self._before = groups[True] | groups[False]
        self._wanted = {case: shown(getattr(case, "expected", "")) for case in groups[True]}
        self._got = {case: shown(miss and miss.got) for case, miss in groups[True].items()}
        self._witness = next((case for case, miss in groups[True].items() if tester.broken_line(miss)), None)
        self._broke = tester.broken_line(self._before[self._witness]) if self._witness else None
        self._ran = tester.lines_run(answer, self._witness) if self._witness else set()

    def of(self, change: Change, answer: Any) -> Partial | None:
        """None if the edit is a step back."""
        misses: dict[Case, Miss | None] = {}
        for case, old in self._before.items() if not isinstance(answer, Miss) else ():
            misses[case] = new = self._tester.miss_on(case, answer)
            if self._is_a_step_back(old, new, change, is_first=len(misses) == 1):
                return None
            if new and _never_ends(new):  # More of those would take too long.
                break
        if not misses:
            return None
        got = [shown(each.got) if each else "" for each in misses.values()]
        gains = list(map(self._gain, misses, misses.values(), got))
        tried = sum(self._before[case] is not None for case in misses)
        gain = sum(gains) * PROBES / max(tried, 1)
        if gain > 0 and self._witness in misses:
            gain *= self._share_earned(answer, misses[self._witness])
        lines = list(map(self._tester.broken_line, misses.values()))
        acts = (*lines, *got, *(each and (each.fault, repr(each.error)) for each in misses.values()))
        with applied([change]):
            warnings = self._editable.warnings(change[0]) - self._warnings[change[0]]
        cost = RANK_COST * change[1].rank + REPEAT_COST * self._seen[acts] + WARNING_COST * warnings - gain
        self._seen[acts] += 1
        failing = [case for case, miss in misses.items() if miss]
        if not failing and not self._tester.passes_the_sample(answer):
            failing = self._tester.failing[:1]
            lines = [self._tester.broken_line(self._tester.miss_on(failing[0], answer))]
        return Partial(
            change, cost, failing or self._tester.failing[:1], next(filter(None, lines), None), warnings != 0
        )

    def _is_a_step_back(self, old: Miss | None, new: Miss | None, change: Change, is_first: bool) -> bool:
        if new is None or new.kind not in ("error", "endless"):
            return False
        if old is None or _never_ends(new):
            return old is None or old.kind != "error" or _never_ends(old)
        if old.kind == "error" and is_first and old.blocks[-1:] == new.blocks[-1:]:
            return True
        was, now = self._tester.broken_line(old), self._tester.broken_line(new)
        if now is None:  # It can no longer even be called, or it lacks an attribute.
            return old.kind != "error" or (new.fault == "TypeError" and (was is not None or old.fault == new.fault))
        return now != was and (now[1] == NO_LINE or now == self._editable.line_at(change))

    def _share_earned(self, answer: Any, new: Miss | None) -> float:
        """It is easy to get past an error by running less of the code."""
        ran = self._tester.lines_run(answer, self._witness) if self._witness else set()
        if not ran or not self._ran:
            return 0.3 if new and new.kind == "error" else 1
        lost = len(self._ran - ran)
        return 0 if lost > 1 or self._broke not in ran else 1 - lost / 2

    def _gain(self, case: Case, new: Miss | None, got: str) -> float:
        old = self._before[case]
        if old is None or new is None:
            return (old is not None) - (new is not None)
        if _never_ends(new):
            return SMALL_GAIN / 4
        if old.kind == "error":
            was, now = self._tester.broken_line(old), self._tester.broken_line(new)
            is_the_right_type = new.kind == "value" and type(new.got) is type(getattr(case, "expected", ...))
            return SMALL_GAIN * (1.25 if is_the_right_type else 0.75 if new.kind != "error" or was != now else 0.25)
        if new.kind == "error":
            return -SMALL_GAIN / 2
        if old.kind == new.kind == "value" and old.got is None is not new.got:
            return SMALL_GAIN
        wanted = self._wanted[case]
        before, after = _distance(self._got[case], wanted), _distance(got, wanted)
        return CLOSER_GAIN * (before - after) / max(before, after, 1) if len(wanted) > 8 else 0


def _never_ends(miss: Miss) -> bool:
    return miss.kind == "endless" or isinstance(miss.error, RecursionError)


def _distance(got: str, wanted: str) -> int:
    """How many characters differ, place by place."""
    return sum(map(ne, got, wanted)) + abs(len(got) - len(wanted))
