"""Finds a small repair that makes the whole check pass: one edit, a few from a right answer, or two of any kind.

All of it is counted in steps, so the same code gets the same repair on any machine.
"""

import ast
import math
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, combinations, islice, product
from typing import Any

from tictac.checker.exercise import Exercise
from tictac.checker.judge import Judge, Run
from tictac.checker.loading.statements import parse
from tictac.checker.locating.candidates import Tester
from tictac.checker.locating.cause import main_change
from tictac.checker.locating.counters import copied, with_counters
from tictac.checker.locating.donors import edits_towards
from tictac.checker.locating.editable import ERROR_BONUS, Change, Editable, Line, Trees, applied
from tictac.checker.locating.edits import LIKELY, POSSIBLE, UNLIKELY
from tictac.checker.locating.extra_cases import FEW_CASES, JURY, extra_cases
from tictac.checker.locating.fitness import PROBES, Fitness, Partial
from tictac.checker.locating.own_code import own_code
from tictac.checker.locating.pruning import IllTyped
from tictac.checker.locating.repair import Repair

ONE_EDIT_STEPS, DONOR_STEPS, TWO_EDIT_STEPS = 10_000_000, 5_000_000, 32_000_000
LARGEST_SHARE = 0.5  # of the answer's tokens, for a repair of several edits. More than that is a new answer.
SMALL_SHARE = 0.15  # After a repair as small as this, no smaller one is looked for.
USUAL_STATEMENTS = ["$new = []", "$new = 0", "$new = 1", "$new = {}", "$new = board_size(board)", "import $module"]
USUAL_STATEMENTS += [
    "from random import $new",
    "$old += 1",
    "$old.append($any)",
    "$old.append($any + 1)",
    "return $any",
]
EDIT_COST, EDITOR_COST = 100, 900  # in steps, to think of one edit; and for each node, to collect the ingredients
REUSE_COST = 8  # in steps, to rank an edit again
THOROUGH_PLACES = 2  # So many of the best first edits always get second ones that are made for them.
BATCH, ROUND_STEPS = 150, 3_000_000
# Shares of the steps for two edits: for scoring more first edits, and then for trying second ones.
STAGES = ((0.1, 0.15), (0.08, 0.27), (0.05, 0.35))
SECOND_EDITS = (1, 4, 22, 60, 120)  # for each rank, roughly how many must be tried to find one that is right


def find_repair(judge: Judge, exercise: Exercise, answer: Any, right_answers: Sequence[str]) -> Repair | None:
    """None if the answer passes, or no repair was proved. `right_answers` are sources, the most alike first."""
    if not exercise.has_cases:
        repair: Repair | None = exercise.repair_without_cases(answer)
        return repair
    run = judge.run(exercise, answer)
    if run.status != "failed" or run.reach is None or run.trial.case is None:
        return None
    code = own_code(answer, run.reach, [each.name for each in judge.helpers(exercise, answer, run.reach)])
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
        with self._tester.guard:
            miss = self._tester.miss_on(self._tester.first_failing, answer)
            self._broke = self._tester.broken_line(miss)
            # If it passes now, the failure needs earlier calls.
            self._ran = self._tester.lines_run(answer, self._tester.first_failing) if miss else set()
        self._limit, self._ill_typed = 0, IllTyped(editable)
        self._every: list[Change] = []  # of the answer as it was written

    def first_proved(self) -> Repair | None:
        tester = self._tester
        with tester.guard:
            towards = (self._towards(each) for each in self._donors if len(self._exercise.cases) < FEW_CASES)
            answers = (self._made(trees, changes) for trees, changes in towards)
            jury = list(islice(filter(tester.passes_the_sample, answers), JURY))
            tester.sample += extra_cases(self._exercise.cases, jury, tester)
        self._allow(ONE_EDIT_STEPS)
        self._every = self._changes()
        changes = self._editable.ranked(self._every, self._ran, self._broke)
        if repair := self._first_of((), changes, self._broke):
            return repair
        repair = self._from_a_donor()
        # Two edits could fit an instructor's handful of cases by chance.
        is_thorough = len(tester.sample) > PROBES or not self._exercise.needs_every_case
        if is_thorough and not (repair and repair.changed_share <= SMALL_SHARE):
            found = filter(None, [repair, self._with_two(changes, STAGES[:1] if repair else STAGES)])
            return min(found, key=lambda each: each.changed_share, default=None)
        return repair

    def _allow(self, steps: int) -> None:
        self._limit = self._tester.spent + steps

    def _while_allowed(self, things: Iterable[Any]) -> Iterator[Any]:
        """What it does not reach is left in `things`."""
        for thing in things if self._tester.spent <= self._limit else ():
            yield thing
            if self._tester.spent > self._limit:
                return

    def _batches(self, changes: Iterable[Change]) -> Iterator[Iterator[Change]]:
        """The guard is left after each, so that nothing that the edits make can pile up."""
        waiting = self._while_allowed(changes)
        while first := next(waiting, None):
            yield chain([first], islice(waiting, BATCH))

    def _changes(self, likely_only: bool = False) -> list[Change]:
        changes = self._editable.changes(self._model, likely_only, spare=USUAL_STATEMENTS)
        self._tester.spent += EDIT_COST * len(changes) + EDITOR_COST * sum(self._editable.sizes.values())
        return changes

    def _made(self, trees: Trees, changes: Sequence[Change], made_already: Sequence[Change] = ()) -> Any:
        with applied(changes):
            return self._tester.made(trees, {statement for statement, _ in [*made_already, *changes]})

    def _first_of(self, made: Sequence[Change], changes: Iterable[Change], broke: Line | None) -> Repair | None:
        """The first change that, with those that are `made` already, is a repair."""
        tester = self._tester

        def passes(change: Change) -> bool:
            miss = tester.miss_on_the_sample(self._made(self._trees, [change], made))
            self._ill_typed.note(change, miss, broke)
            return miss is None

        for batch in self._batches(changes):
            with tester.guard:
                found = next(filter(passes, batch), None)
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
                trees[statement] = copied(tree)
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
                if repair.changed_share > LARGEST_SHARE or not self._tester.proves(trees):
                    continue
            with self._tester.guard:
                statement, edit = main_change(needed, partial(self._made, trees, made_already=needed), self._tester)
            return repair.starting_at(statement, edit.line)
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

    def _with_two(self, changes: list[Change], stages: Sequence[tuple[float, float]]) -> Repair | None:
        """A best-first search. The better the first edit, the less likely the second ones that are tried after it."""
        with self._tester.guard:
            fitness = Fitness(self._tester, self._editable, self._made(self._trees, []))
        firsts: list[Partial] = []
        seconds: dict[tuple[Partial, int], Iterator[Change]] = {}
        waiting = self._ill_typed.left_out_of(each for each in changes if self._rank_of(each, self._broke) <= POSSIBLE)
        for scoring, trying in stages:
            self._allow(int(TWO_EDIT_STEPS * scoring))
            for batch in self._batches(waiting):
                with self._tester.guard:
                    firsts += filter(None, (fitness.of(each, self._made(self._trees, [each])) for each in batch))
            self._limit += int(TWO_EDIT_STEPS * trying)
            firsts.sort(key=lambda each: each.cost)
            weights = [place * (2 + each.cost - firsts[0].cost) for place, each in enumerate(firsts, start=1)]
            rounds = product(range(len(firsts)), range(len(SECOND_EDITS)))
            for place, rank in self._while_allowed(sorted(rounds, key=lambda r: weights[r[0]] * SECOND_EDITS[r[1]])):
                with applied([(first := firsts[place]).change]):
                    if (first, rank) not in seconds:
                        seconds |= self._second_edits(first, rank, place)
                    self._tester.try_first(first.failing[0])
                    limit = self._limit
                    if place:  # One whose every try is slow must not use up the steps of those after it.
                        self._limit = min(limit, self._tester.spent + ROUND_STEPS)
                    if repair := self._first_of([first.change], seconds[first, rank], first.broke):
                        return repair
                    self._limit = limit
        return None

    def _second_edits(self, first: Partial, rank: int, place: int) -> dict[tuple[Partial, int], Iterator[Change]]:
        """Those of this rank, and of the others that are made with it. Each is on a line that all failing cases run."""
        with self._tester.guard:
            answer = self._made(self._trees, [], [first.change])
            runs = [ran for case in first.failing[:3] if (ran := self._tester.lines_run(answer, case))]
        edit, likely_only = first.change[1], rank <= LIKELY
        # To think of them all again takes as long as a hundred tries.
        if place >= THOROUGH_PLACES and edit.is_within_a_statement and not first.changes_names:
            limit = UNLIKELY if likely_only else math.inf
            every = [each for each in self._every if each[1].rank < limit and each[1].line != edit.line]
            self._tester.spent += REUSE_COST * len(every)
        else:
            every = self._changes(likely_only)
        changes = self._editable.ranked(every, set.intersection(*runs) if runs else set(), first.broke)
        last = len(SECOND_EDITS) - 1
        ranks = range(LIKELY + 1) if rank <= LIKELY else range(POSSIBLE, last + 1)
        groups: defaultdict[int, list[Change]] = defaultdict(list)
        for each in changes:
            least = POSSIBLE if each[1].rank >= UNLIKELY else 0  # Those are not made with the likely ones.
            groups[min(max(self._rank_of(each, first.broke), least), last)].append(each)
        edited = self._editable.line_at(first.change)
        return {(first, each): self._ill_typed.left_out_of(groups[each], edited) for each in ranks}

    def _rank_of(self, change: Change, broke: Line | None) -> int:
        return max(0, int(change[1].rank - ERROR_BONUS * (self._editable.line_at(change) == broke)))
