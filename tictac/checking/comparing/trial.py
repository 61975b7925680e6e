"""Runs an exercise's cases on a function, within a budget of steps."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from tictac.checking.cases import Case, Function
from tictac.checking.comparing.covering import covering_set
from tictac.checking.comparing.failure import Miss
from tictac.checking.running.guard import Guard
from tictac.checking.running.steps import step_counter

CALL_STEPS = 3_000_000  # One call that takes more than this is taken to be endless.
CHECK_STEPS = 40_000_000  # The cases in their order. The model answers take less than a tenth of it.
COVERING_SHARE = 4  # Once that is spent, the covering set gets this many times as much,
GLANCE_STEPS = 1_500  # and each other case still gets this many: a shortcut answers at once.
LUCK_ROUNDS = 12  # How often a case is tried again when the function used chance on it,
LUCK_STEPS = 3_000_000  # and how many steps those further tries may take in all.
MEMORY_STEPS = 500_000  # The same, for the tries that rule out a result that depends on earlier calls.
LONGEST_STRETCH = 500  # Quick cases run this many at a time,
STRETCH_STEPS = 10_000  # or until they have taken this many steps.


@dataclass
class Trial:
    """How a run of cases went."""

    passed: int = 0
    untried: list[Case] = field(default_factory=list)  # cases that there were not enough steps for
    case: Case | None = None  # the first that failed,
    miss: Miss | None = None  # and how


def run_cases(
    guard: Guard,
    function: Function,
    cases: Sequence[Case],
    budget: int = CHECK_STEPS,
    call_steps: int = CALL_STEPS,
    may_be_slow: Callable[[Case, int], bool] = lambda case, dearest: False,
) -> Trial:
    """Try the cases in order until one fails. If the steps run out, the covering set is still tried in full.

    `may_be_slow` says whether a right answer could need over `call_steps`, given the most that a call has taken.
    """
    trial, dice = Trial(), DiceWatcher()
    lucky: list[Case] = []  # cases that passed, but with chance involved
    covering: set[Case] | None = None
    dearest, spare = 0, budget * COVERING_SHARE
    while (place := trial.passed + len(trial.untried)) < len(cases):
        start, steps = step_counter.used, call_steps
        if start > budget:
            if covering is None:
                guard.pause()
                covering = set(covering_set(cases))
                start = step_counter.used
            if cases[place] not in covering or spare < 0:
                steps = min(GLANCE_STEPS * cases[place].calls, call_steps)
        is_quick = covering is None and not lucky and dearest < 2 * STRETCH_STEPS
        stretch = cases[place : place + 1 + is_quick * min(place // 8, LONGEST_STRETCH)]
        passed, miss = _run_stretch(guard, function, stretch, steps)
        if covering is not None and steps == call_steps:
            spare -= step_counter.used - start
        trial.passed += passed
        if passed and dice.were_thrown():
            lucky += [case for case in stretch[:passed] if case.luck_can_pass]
        if miss is not None:
            case = stretch[passed]
            if miss.kind != "endless" or not (steps < call_steps or may_be_slow(case, dearest)):
                trial.case, trial.miss = case, miss
                return trial
            trial.untried.append(case)
            guard.start_afresh()  # The call was cut off part of the way through.
            dice = DiceWatcher()
        if step_counter.used - start > dearest:
            dearest = step_counter.used - start
    has_memory = guard.has_kept_something()
    _try_again(guard, function, trial, lucky * LUCK_ROUNDS, LUCK_STEPS)
    if has_memory:
        # The order of the cases may have suited it. So each is also the very first call, and follows other cases.
        untried = set(trial.untried)
        guard.pause()
        chosen = [case for case in covering_set(cases) if case not in untried]
        _try_again(guard, function, trial, chosen, MEMORY_STEPS, afresh=True)
        _try_again(guard, function, trial, [case for case in reversed(chosen) for _ in range(2)], MEMORY_STEPS)
    return trial


def _run_stretch(guard: Guard, function: Function, cases: Sequence[Case], steps: int) -> tuple[int, Miss | None]:
    """How many pass, and any miss. They share one attempt, which costs more than most calls do."""
    passed, printed, last_step = 0, guard.printed, step_counter.used + STRETCH_STEPS

    def run(function: Function) -> Miss | None:
        nonlocal passed
        for case in cases:
            printed.text = ""
            if (miss := case.run(function)) is not None or step_counter.stopped is not None:
                return miss
            passed += 1
            if step_counter.used > last_step:
                break
        return None

    miss = guard.attempt(run, function, steps)
    return passed, miss


def _try_again(
    guard: Guard, function: Function, trial: Trial, cases: Sequence[Case], steps: int, afresh: bool = False
) -> None:
    last_step = step_counter.used + steps
    for case in cases:
        if trial.miss is not None or step_counter.used > last_step:
            return
        if afresh:
            guard.start_afresh()
        miss = guard.attempt(case.run, function, steps)
        if miss is not None and miss.kind == "endless":
            guard.start_afresh()
        elif miss is not None:
            trial.case, trial.miss = case, miss


class DiceWatcher:
    """Notices any use of `random` by keeping a twin in step with it, which is cheaper than comparing states."""

    def __init__(self) -> None:
        self._twin = random.Random(0)
        self._twin.setstate(random.getstate())

    def were_thrown(self) -> bool:
        if random.random() == self._twin.random():
            return False
        self._twin.setstate(random.getstate())
        return True
