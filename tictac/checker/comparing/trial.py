"""Runs an exercise's cases on a function, within a budget of steps."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from tictac.checker.cases import Case, Function
from tictac.checker.comparing.covering import covering_set
from tictac.runtime.failure import Miss
from tictac.runtime.guard import Guard
from tictac.runtime.steps import step_counter

CALL_STEPS = 3_000_000  # One call that takes more than this is taken to be endless.
CHECK_STEPS = 40_000_000  # The cases in their order. The model answers take less than a tenth of it.
COVERING_SHARE = 4  # Once that is spent, the covering set gets this many times as much,
SHORTCUT_STEPS = 1_500  # and each other case still gets this many: a shortcut answers at once.
RANDOM_ROUNDS = 12  # How often a case is tried again when the function used randomness on it,
RANDOM_TRIES = 2_000  # or more often, until there are this many tries in all;
RANDOM_STEPS = 3_000_000  # and how many steps those further tries may take in all.
FEW_CASES = 100  # With more, luck cannot carry an answer whose randomness is out of sight.
MEMORY_STEPS = 500_000  # The same, for the tries that rule out a result that depends on earlier calls.
LARGEST_BATCH = 500  # Quick cases run this many at a time,
BATCH_STEPS = 10_000  # or until they have taken this many steps.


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
    may_be_slow: Callable[[Case, int], bool] = lambda case, most_steps: False,
    spare: int | None = None,
) -> Trial:
    """Try the cases in order until one fails. If the steps run out, the covering set is still tried in full.

    `may_be_slow` says whether a right answer could need over `call_steps`, given the most that a call has taken.
    `spare` is the steps for the covering set.
    """
    trial, rng = Trial(), RandomWatcher()
    random_passes: list[Case] = []  # cases that passed, but with randomness involved
    covering: set[Case] | None = None
    most_steps, spare = 0, budget * COVERING_SHARE if spare is None else spare
    while (place := trial.passed + len(trial.untried)) < len(cases):
        start, steps = step_counter.used, call_steps
        if start > budget:
            if covering is None:
                guard.pause()
                covering = set(covering_set(cases))
                start = step_counter.used
            if cases[place] not in covering or spare < 0:
                steps = min(SHORTCUT_STEPS * cases[place].calls, call_steps)
        is_quick = covering is None and not random_passes and most_steps < 2 * BATCH_STEPS
        batch = cases[place : place + 1 + is_quick * min(place // 8, LARGEST_BATCH)]
        passed, miss = _run_batch(guard, function, batch, steps)
        if covering is not None and steps == call_steps:
            spare -= step_counter.used - start
        trial.passed += passed
        if passed and (rng.was_used() or (guard.reach.hides_randomness and len(cases) < FEW_CASES)):
            random_passes += [case for case in batch[:passed] if case.may_pass_at_random]
        if miss is not None:
            case = batch[passed]
            if miss.kind != "endless" or not (steps < call_steps or may_be_slow(case, most_steps)):
                trial.case, trial.miss = case, miss
                return trial
            trial.untried.append(case)
            guard.reset()  # The call was cut off part of the way through.
            rng = RandomWatcher()
        if step_counter.used - start > most_steps:
            most_steps = step_counter.used - start
    has_memory = guard.has_kept_something()
    rounds = max(RANDOM_ROUNDS, RANDOM_TRIES // len(cases) if cases and cases[0].calls == 1 else 0)
    _try_again(guard, function, trial, random_passes * rounds, RANDOM_STEPS)
    if has_memory:
        # The order of the cases may have suited it. So each is also the very first call, and follows other cases.
        untried = set(trial.untried)
        guard.pause()
        chosen = [case for case in covering_set(cases) if case not in untried]
        _try_again(guard, function, trial, chosen, MEMORY_STEPS, reset_first=True)
        _try_again(guard, function, trial, [case for case in reversed(chosen) for _ in range(2)], MEMORY_STEPS)
    return trial


def _run_batch(guard: Guard, function: Function, cases: Sequence[Case], steps: int) -> tuple[int, Miss | None]:
    """How many pass, and any miss. They share one attempt, which costs more than most calls do."""
    passed, printed, last_step = 0, guard.printed, step_counter.used + BATCH_STEPS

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
    guard: Guard, function: Function, trial: Trial, cases: Sequence[Case], steps: int, reset_first: bool = False
) -> None:
    last_step = step_counter.used + steps
    for case in cases:
        if trial.miss is not None or step_counter.used > last_step:
            return
        if reset_first:
            guard.reset()
        miss = guard.attempt(case.run, function, steps)
        if miss is not None and miss.kind == "endless":
            guard.reset()
        elif miss is not None:
            trial.case, trial.miss = case, miss


class RandomWatcher:
    """Notices any use of `random`, by comparing one draw with a copy's. That is cheaper than comparing states."""

    def __init__(self) -> None:
        self._twin = random.Random(0)
        self._twin.setstate(random.getstate())

    def was_used(self) -> bool:
        if random.random() == self._twin.random():
            return False
        self._twin.setstate(random.getstate())
        return True
