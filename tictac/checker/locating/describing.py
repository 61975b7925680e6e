"""What a wrong answer's failing cases have in common, and what it gets right. Each claim is true of every case."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from tictac.checker.cases import Call, Case
from tictac.checker.comparing.equality import is_whole, one_of
from tictac.checker.exercise import Exercise
from tictac.checker.stand_ins import parameters_of
from tictac.game.board import EMPTY
from tictac.game.moves import whose_turn
from tictac.game.rules import full_lines
from tictac.runtime.failure import Miss, shown
from tictac.views.words import counted, squares_named, with_article

LEAST_PRECISION = 0.5  # A condition under which most cases pass says little.
LEAST_RECALL = 0.25  # So does one that holds for few of the failures.
FEW_GROUPS = 10  # Fewer cases than this, with no call or board of their own, are groups of trials.


def description(exercise: Exercise, outcomes: Mapping[Case, Miss | None]) -> str:
    """`outcomes` may lack some cases. Then it speaks only of those that it has."""
    failing = {case for case, miss in outcomes.items() if miss is not None}
    if not failing:
        return ""
    tried = counted(len(outcomes), "case") + " that were tried" * (len(outcomes) < len(exercise.cases))
    misses = [miss for miss in outcomes.values() if miss is not None]
    if len(failing) == len(outcomes):
        return f"It fails on all {tried}. {_how(misses)}".strip()
    names, holders = parameters_of(exercise), defaultdict(set)
    for case in outcomes:
        for condition in _conditions(case, names):
            holders[condition].add(case)
    covering = [each for each, cases in holders.items() if failing <= cases and len(cases) < len(outcomes)]
    certain = [
        each for each, cases in holders.items() if cases <= failing and len(cases) >= LEAST_RECALL * len(failing)
    ]
    only = min(covering, key=lambda each: len(holders[each]), default=None)
    always = max(certain, key=lambda each: len(holders[each]), default=None)
    if only and len(failing) >= LEAST_PRECISION * len(holders[only]):
        when = f"It fails only when {only}."
    else:
        when = f"It always fails when {always}." if always else f"It fails only when {only}." if only else ""
    right = f"It is already right on {len(outcomes) - len(failing):,} of the {tried}."
    if not any(isinstance(case, Call) or case.board for case in outcomes) and len(outcomes) < FEW_GROUPS:
        right = ""  # The check has counted the trials already.
    return " ".join(filter(None, [right, when, _how(misses) if misses[1:] else ""]))


def _how(misses: list[Miss]) -> str:
    ways = {f"stops with {with_article(str(each.fault))}" if each.kind == "error" else each.kind for each in misses}
    if ways == {"value"} and len(results := {shown(each.got) for each in misses}) == 1:
        return f"Each time that it fails, it returns `{results.pop()}`."
    if ways == {"endless"}:
        return "Each time that it fails, it does not finish."
    return f"Each time that it fails, it {way}." if len(ways) == 1 and " " in (way := ways.pop()) else ""


def _conditions(case: Case, names: list[str]) -> Iterator[str]:
    """The simplest come first."""
    if (board := case.board) is not None:
        yield from ["the board is empty"] * (board.count(EMPTY) == len(board)) + ["the board is full"] * (
            EMPTY not in board
        )
        yield f"the board is {case.size}×{case.size}"
        yield from ["the board is bigger than 3×3"] * (case.size > 3)
        for mark in "XO":
            for line in full_lines(board, mark):
                yield from (f"{who} has {squares_named(line)}" for who in (mark, "one player"))
                yield from (f"{who} has a line" for who in (mark, "one player"))
        yield f"it is {whose_turn(board)}'s turn"
    if not isinstance(case, Call) or case.returns.via:
        return
    given = [(f"`{name}`", value) for name, value in zip(names, case.args, strict=False) if value is not board]
    for name, value in given:
        yield from (f"{name} {words}" for words in _traits(value))
        for other, items in given:
            if is_whole(value) and type(items) in (list, tuple) and all(map(is_whole, items)):
                holds = {
                    f"no item of {other} is as large as {name}": all(value > each for each in items),
                    f"no item of {other} is as small as {name}": all(value < each for each in items),
                    f"{name} is in {other}": value in items,
                    f"{name} is not in {other}": value not in items,
                    f"{name} is the length of {other}": value == len(items),
                }
                yield from (words for words, is_true in holds.items() if is_true)
    if case.returns.matches is not one_of and (case.expected is None or type(case.expected) in (bool, str, int)):
        yield f"the right answer is `{shown(case.expected)}`"


def _traits(value: Any) -> Iterator[str]:
    if type(value) in (list, tuple, str, set, dict):
        yield "is not empty" if value else "is empty"
        yield from ["has just one item"] * (len(value) == 1 and type(value) is not str)
        yield from ["has an item more than once"] * (
            type(value) in (list, tuple) and len(set(map(repr, value))) < len(value)
        )
        yield f"is {with_article(type(value).__name__)}"
    elif type(value) in (int, float):
        yield "is negative" if value < 0 else "is above 0" if value else "is 0"
    if value is None or (type(value) in (int, bool, str) and len(repr(value)) < 12):
        yield f"is `{shown(value)}`"
