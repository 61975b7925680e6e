"""Finds a small repair that makes the whole check pass: one edit, a few from a right answer, or two of any kind.

All of it is counted in steps, so the same code gets the same repair on any machine.
"""

import ast
import copy
import warnings
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, combinations, islice, repeat
from typing import Any

from tictac.checker.cases import Case
from tictac.checker.exercise import Exercise
from tictac.checker.judge import Judge, Run
from tictac.checker.loading.statements import parse
from tictac.checker.locating.candidates import Tester
from tictac.checker.locating.counters import with_counters
from tictac.checker.locating.donors import edits_towards
from tictac.checker.locating.editable import ERROR_BONUS, Change, Editable, Line, Trees, applied
from tictac.checker.locating.edits import templates_from
from tictac.checker.locating.extra_cases import FEW_CASES, JURY, extra_cases
from tictac.checker.locating.own_code import own_code
from tictac.checker.locating.repair import Repair
from tictac.runtime.failure import Miss, shown

ONE_EDIT_STEPS, DONOR_STEPS, TWO_EDIT_STEPS = 14_000_000, 5_000_000, 40_000_000
LARGEST_SHARE = 0.5  # of the answer's tokens, for a repair of several edits. More than that is a new answer.
SMALL_SHARE = 0.15  # After a repair as small as this, no smaller one is looked for.
USUAL_STATEMENTS = ["{new} = []", "{new} = 0", "{new} = {{}}", "{new} = board_size(board)", "import {new}"]
USUAL_STATEMENTS += ["{old} += 1", "{old}.append({any})", "{old}.append({any} + 1)", "return {any}"]
EDIT_COST = 120  # in steps, to think of one
BATCH = 60
PROBES = 6  # failing cases, and as many passing ones, that show whether an edit is a step forward
LIKELY, POSSIBLE = 1, 2  # ranks of edits
SECOND_EDITS = {0: 1, LIKELY: 4, POSSIBLE: 16}  # roughly how many there are of each rank
REPEAT_COST = 0.3  # for each earlier edit that acts the same. The second slip can hide the difference.
FIXED_ERROR_GAIN, SMALL_GAIN, RANK_COST = 0.7, 0.4, 0.6  # A case that is put right is a gain of 1.


def find_repair(
    judge: Judge, exercise: Exercise, answer: Any, right_answers: Sequence[str], checked_apart: Collection[str]
) -> Repair | None:
    """None if the answer passes, or no repair was proved. `right_answers` are sources, the most alike first."""
    if not exercise.has_cases:
        repair: Repair | None = exercise.repair_without_cases(answer)
        return repair
    run = judge.run(exercise, answer)
    if run.status != "failed" or run.reach is None or run.trial.case is None:
        return None
    code = own_code(answer, run.reach, checked_apart)
    if code is None or (editable := Editable(code)).is_too_long:
        return None
    with warnings.catch_warnings(action="ignore"):  # Python suspects many of the edits.
        return _Search(judge, exercise, run, editable, answer, right_answers).first_proved()


class _Search:
    def __init__(
        self, judge: Judge, exercise: Exercise, run: Run, editable: Editable, answer: Any, right_answers: Sequence[str]
    ) -> None:
        self._exercise, self._editable, self._tester = exercise, editable, Tester(judge, exercise, run, editable)
        self._trees = editable.trees
        self._donors = [[each.node for each in parse([source], True).statements] for source in right_answers]
        self._model = ast.Module(self._donors[0] if self._donors else [], [])
        self._spare = [*USUAL_STATEMENTS, *templates_from([self._model])]
        self._ran, self._broke = self._tester.lines_run(answer)
        self._limit = 0

    def first_proved(self) -> Repair | None:
        tester = self._tester
        with tester.guard:
            towards = (self._towards(each) for each in self._donors if len(self._exercise.cases) < FEW_CASES)
            answers = (self._made(trees, changes) for trees, changes in towards)
            jury = list(islice(filter(tester.passes_the_sample, answers), JURY))
            tester.sample += extra_cases(self._exercise.cases, jury, tester)
        self._allow(ONE_EDIT_STEPS)
        changes = self._changes(self._ran, self._broke)
        if repair := self._first_of((), changes):
            return repair
        repair = self._from_a_donor()
        # Two edits could fit an instructor's handful of cases by chance.
        is_thorough = len(tester.sample) > PROBES or not self._exercise.needs_every_case
        if is_thorough and not (repair and repair.changed_share <= SMALL_SHARE):
            found = filter(None, [repair, self._with_two(changes)])
            return min(found, key=lambda each: each.changed_share, default=None)
        return repair

    def _allow(self, steps: int) -> None:
        self._limit = self._tester.spent + steps

    def _while_allowed(self, things: Iterable[Any]) -> Iterator[Any]:
        for thing in things:
            if self._tester.spent > self._limit:
                return
            yield thing

    def _changes(self, ran: set[Line], broke: Line | None) -> list[Change]:
        changes = self._editable.changes(ran, broke, self._model, spare=self._spare)
        self._tester.spent += EDIT_COST * len(changes)
        return changes

    def _made(self, trees: Trees, changes: Sequence[Change], made_already: Sequence[Change] = ()) -> Any:
        with applied(changes):
            return self._tester.made(trees, {statement for statement, _ in [*made_already, *changes]})

    def _first_of(self, made: Sequence[Change], changes: Iterable[Change]) -> Repair | None:
        """The first change that, with those that are `made` already, is a repair."""
        tester, waiting = self._tester, self._while_allowed(changes)
        while first := next(waiting, None):
            with tester.guard:  # It is left after each batch, so that nothing that the edits make can pile up.
                batch = chain([first], islice(waiting, BATCH))
                found = next((c for c in batch if tester.passes_the_sample(self._made(self._trees, [c], made))), None)
            with applied([found] if found else []):
                repair = found and self._editable.as_repair(self._trees, [*made, found])
                if repair and (not made or repair.changed_share <= LARGEST_SHARE) and tester.proves(self._trees):
                    return repair
        return None

    def _towards(self, donor: list[ast.stmt]) -> tuple[Trees, list[Change]]:
        theirs = {node.name: node for node in donor if isinstance(node, (ast.FunctionDef, ast.ClassDef))}
        trees, changes = dict(self._trees), []
        for statement, tree in self._trees.items():
            if type(other := theirs.get(getattr(tree, "name", ""))) is type(tree) and other is not None:
                trees[statement] = copy.deepcopy(tree)
                changes += [(statement, edit) for edit in edits_towards(trees[statement], with_counters(other))]
        self._tester.spent += 40_000
        return trees, changes

    def _from_a_donor(self) -> Repair | None:
        self._allow(DONOR_STEPS)
        found = []
        for trees, changes in map(self._towards, self._while_allowed(self._donors)):
            with self._tester.guard:
                needed = self._fewest(trees, changes)
            if needed:
                with applied(needed):
                    found.append((self._editable.as_repair(trees, needed), trees, needed))
        found.sort(key=lambda each: (each[0].changed_share, len(each[0].places)))
        for repair, trees, needed in found[:3]:
            with applied(needed):
                if repair.changed_share <= LARGEST_SHARE and self._tester.proves(trees):
                    return repair
        return None

    def _fewest(self, trees: Trees, changes: list[Change]) -> list[Change]:
        """A few of them that are enough. Some can only be left out together, such as a variable and its use."""

        def are_enough(some: Sequence[Change]) -> bool:
            return bool(some) and self._tester.passes_the_sample(self._made(trees, some))

        changes = sorted(changes, key=lambda each: -each[1].rank)
        if alone := next((each for each in reversed(changes) if are_enough([each])), None):
            return [alone]
        if not are_enough(changes):
            return []
        while True:
            groups = chain(combinations(changes, 1), combinations(changes, 2) if len(changes) < 9 else ())
            fewer = ([each for each in changes if all(each is not other for other in group)] for group in groups)
            if not (enough := next(filter(are_enough, self._while_allowed(fewer)), None)):
                return changes
            changes = enough

    def _with_two(self, changes: list[Change]) -> Repair | None:
        self._allow(TWO_EDIT_STEPS)
        firsts = self._steps_forward([each for each in changes if each[1].rank <= POSSIBLE])
        # The better the first edit, the less likely the second ones that are tried after it.
        rounds = [(place, rank) for place in range(len(firsts)) for rank in (0, LIKELY, POSSIBLE)]
        rounds.sort(key=lambda each: (each[0] + 1) * SECOND_EDITS[each[1]])
        seconds: dict[int, list[Change]] = {}
        for place, rank in self._while_allowed(rounds):
            first, broke = firsts[place]
            with applied([first]):
                # If it now stops with an error, that line is the place to look.
                if place not in seconds:
                    every = self._changes({broke} if broke and broke != self._broke else set(), broke)
                    seconds[place] = [each for each in every if self._rank_of(each, broke) <= POSSIBLE]
                chosen = (each for each in seconds[place] if self._rank_of(each, broke) == rank)
                if repair := self._first_of([first], chosen):
                    return repair
        return None

    def _rank_of(self, change: Change, broke: Line | None) -> int:
        is_there = (self._editable.code.filenames[change[0]], change[1].line) == broke
        return max(0, int(change[1].rank - ERROR_BONUS * is_there))

    def _steps_forward(self, changes: list[Change]) -> list[tuple[Change, Line | None]]:
        """Those that put most cases right, or get furthest before an error. Each with the line of that error."""
        tester = self._tester
        with tester.guard:
            answer = self._made(self._trees, [])
            outcomes = {case: tester.miss_on(case, answer) for case in [*tester.failing[-1:], *tester.sample[:60]]}
            probes = [case for case, miss in outcomes.items() if miss][:PROBES]
            probes += [case for case, miss in outcomes.items() if not miss][:PROBES]
        scored: list[tuple[float, int, Change, Line | None]] = []
        seen: Counter[object] = Counter()
        waiting = enumerate(self._while_allowed(changes))
        while batch := list(islice(waiting, BATCH)):
            with tester.guard:
                for order, change in batch:
                    misses = self._probe(self._made(self._trees, [change]), probes, outcomes)
                    if len(misses) < len(probes):
                        continue
                    gain = sum(map(self._gain, map(outcomes.get, probes), misses, repeat(change)))
                    lines = list(map(tester.broken_line, misses))
                    acts = (*lines, *(each and (each.fault, shown(each.got), repr(each.error)) for each in misses))
                    cost = RANK_COST * change[1].rank + REPEAT_COST * seen[acts] - gain
                    seen[acts] += 1
                    scored.append((cost, order, change, next(filter(None, lines), None)))
        return [each[2:] for each in sorted(scored, key=lambda each: each[:2])]

    def _probe(self, answer: Any, probes: list[Case], before: dict[Case, Miss | None]) -> list[Miss | None]:
        """It stops at a sign that the edit is a step back."""
        misses: list[Miss | None] = []
        for case in probes if not isinstance(answer, Miss) else ():
            miss, old = self._tester.miss_on(case, answer), before[case]
            was_stopped = old is not None and old.kind in ("error", "endless")
            if miss and miss.kind == "error" and (not was_stopped or (not misses and _is_the_same(miss, old))):
                break
            if miss and miss.kind == "endless":
                break
            misses.append(miss)
        return misses

    def _gain(self, old: Miss | None, new: Miss | None, change: Change) -> float:
        if old is None or new is None:
            return (old is not None) - (new is not None)
        was, now = self._tester.broken_line(old), self._tester.broken_line(new)
        is_past_an_error = was is not None and was != now and (now is None or now[1] != change[1].line)
        has_a_result = old.kind == new.kind == "value" and old.got is None is not new.got
        if is_past_an_error and was == (self._editable.code.filenames[change[0]], change[1].line):
            return FIXED_ERROR_GAIN
        return SMALL_GAIN * (is_past_an_error or has_a_result)


def _is_the_same(one: Miss, other: Miss | None) -> bool:
    return other is not None and (one.kind, one.blocks[-1:]) == (other.kind, other.blocks[-1:])
