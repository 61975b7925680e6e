"""Runs an exercise's cases on an answer, with as many steps as that kind of exercise allows."""

from collections.abc import Mapping, Sequence
from typing import Any

from tictac.checker.cases import Call, Case, Function, mixed
from tictac.checker.comparing.behaviour import CONTAINERS, INPUT, PRINTING
from tictac.checker.comparing.induction import SEARCH_CALL_STEPS, SEARCH_STEPS, try_search
from tictac.checker.comparing.trial import CALL_STEPS, CHECK_STEPS, Trial, run_cases
from tictac.checker.exercise import Exercise
from tictac.runtime.failure import Miss
from tictac.runtime.guard import PYTHONS_RECURSION, Guard
from tictac.runtime.memoizing import Memoizer
from tictac.runtime.reachable import Reach
from tictac.runtime.steps import step_counter

SLOWER = 20  # An answer that needs every case may take this many times the model's steps,
SECOND_TRY_STEPS = 150_000_000  # and at least this many for the cases that it did not finish at first.
SMALL = 20  # No right answer needs millions of steps for arguments of this size, if the model needs only a few.
COUNTING_STEPS, QUICK_COUNTING_STEPS = 20_000_000, 150_000
MISS_COST = 250  # Wording a miss takes as long as so many steps.


def try_cases(
    exercise: Exercise, cases: Sequence[Case], function: Function, reach: Reach, swaps: Mapping[str, Any]
) -> Trial:
    if not exercise.needs_every_case:
        if exercise.searches:
            return try_search(exercise, cases, function, reach, swaps, SEARCH_STEPS)
        with Guard(reach, swaps, exercise.reference) as guard:
            return run_cases(guard, function, cases)
    allowance = SLOWER * exercise.model_steps
    if exercise.searches:
        return try_search(exercise, cases, function, reach, swaps, max(allowance, CHECK_STEPS))
    # A wrong answer should not keep anybody waiting, so the slow cases come last.
    with Guard(reach, swaps, exercise.reference, deep=True) as guard:
        first = run_cases(guard, function, cases, may_be_slow=lambda case, _: _is_large(case), spare=CHECK_STEPS // 4)
    if _is_too_deep(first) and guard.depth < PYTHONS_RECURSION and _is_large(first.case):  # It may work elsewhere.
        return Trial(first.passed, [*first.untried, *cases[first.passed + len(first.untried) :]] or [*cases[-1:]])
    if first.miss or not first.untried:
        return first
    allowance = max(allowance, SECOND_TRY_STEPS)
    with Guard(reach, swaps, exercise.reference, shared=_memoizer(exercise, reach), deep=True) as guard:
        second = run_cases(guard, function, first.untried, allowance, allowance, lambda case, _: True, spare=-1)
    if _is_too_deep(second):  # The memoizer's own calls take up depth.
        return first
    second.passed += first.passed
    return second


def _is_too_deep(trial: Trial) -> bool:
    return trial.miss is not None and isinstance(trial.miss.error, RecursionError)


def _is_large(case: Any) -> bool:
    """Whether running out of steps on it is no sign of an endless loop."""
    return bool(case.details.is_costly) or (case.board is None and _size(case.args) > SMALL)


def _size(value: Any) -> float:
    if type(value) in CONTAINERS:
        return sum(map(_size, value.items() if type(value) is dict else value))
    return len(value) if type(value) is str else max(abs(value), 1) if type(value) in (int, float) else 1


def _memoizer(exercise: Exercise, reach: Reach) -> Memoizer | None:
    """A call that is skipped prints nothing, and asks nothing."""
    case = exercise.cases[0]
    return None if isinstance(case, Call) and {PRINTING, INPUT}.intersection(case.returns.judged) else Memoizer(reach)


def try_every_case(
    exercise: Exercise, function: Function, reach: Reach, swaps: Mapping[str, Any], is_quick: bool = False
) -> dict[Case, Miss | None]:
    """What a wrong answer does on each case, as far as the steps allow. The check itself stops at the first miss."""
    cases, misses = exercise.cases, 0
    outcomes: dict[Case, Miss | None] = {}
    budget = (
        QUICK_COUNTING_STEPS if is_quick and not (exercise.needs_every_case or exercise.searches) else COUNTING_STEPS
    )
    steps = SEARCH_CALL_STEPS if exercise.searches else CALL_STEPS
    shared = Memoizer(reach) if exercise.searches else None
    with Guard(reach, swaps, exercise.reference, shared=shared, deep=exercise.needs_every_case) as guard:
        for case in mixed(cases):
            if step_counter.used + misses * MISS_COST > budget:
                break
            if (miss := guard.attempt(case.run, function, steps)) is not None:
                misses, miss.error = misses + 1, None  # Its traceback would keep every frame alive.
                if miss.kind == "endless":
                    guard.reset()
            outcomes[case] = miss
    return outcomes
