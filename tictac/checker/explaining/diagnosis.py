"""Names a mistake from what a function does. How it is written is used only to confirm a cause.

A mistake's sign is a question put to the `Evidence`. The helpers at the bottom build the usual kinds.
"""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from types import FunctionType
from typing import Any

from tictac.checker.cases import BoardCall, Case, Function, board_source, mixed
from tictac.checker.comparing.equality import as_groups, as_list, same_groups, tidy_lines
from tictac.checker.comparing.induction import UNAIDED_FREE_SQUARES, answer_table, answering_from, free_count
from tictac.checker.exercise import Exercise, Mistake
from tictac.checker.explaining.source import Definition, definition_of
from tictac.runtime.failure import Miss, shown
from tictac.runtime.guard import Guard
from tictac.runtime.reachable import MISSING, Reach
from tictac.runtime.recording import Recorder
from tictac.runtime.steps import step_counter

SAMPLE_SIZE = 900
SURVEY_STEPS = 1_200_000
SURVEY_CALL_STEPS = 40_000
SEARCH_CALL_STEPS = 1_200_000
DEEPEST_SURVEYED = 5  # free squares. With more, a search is too slow to run again for each sign.

Sign = Callable[["Evidence"], bool]
Adapter = Callable[[Function], Function]


@dataclass(frozen=True)
class Observation:
    """What happened on one case."""

    case: Any
    miss: Miss | None
    returned: Any = None


@dataclass
class Evidence:
    """A function's first failure, and the means to find out more about it."""

    exercise: Exercise
    function: Function
    reach: Reach
    swaps: dict[str, Function]
    case: Any
    miss: Miss
    names: dict[str, Any]
    sign_errors: dict[str, Exception] = field(default_factory=dict)

    def recognise(self, mistakes: Sequence[Mistake]) -> Mistake | None:
        """The first mistake whose sign shows, with its nudge as that fits this code."""
        for mistake in mistakes:
            if self._shows(mistake, mistake.sign or like_any(mistake.wrong_answer)):
                cause = next((sentence for sign, sentence in mistake.causes if self._shows(mistake, sign)), None)
                return replace(mistake, nudge=f"{mistake.nudge} {cause}") if cause else mistake
        return None

    def _shows(self, mistake: Mistake, sign: Sign) -> bool:
        try:
            return sign(self)
        except (TypeError, ValueError, LookupError, AttributeError) as error:
            # A learner can return anything, and a sign that cannot read it does not fit it. But the fault may be the
            # sign's own, so the error is kept for whoever wonders why a mistake was not named.
            self.sign_errors[mistake.id] = error
            return False

    @cached_property
    def own_functions(self) -> list[FunctionType]:
        """The function and its helpers, without the earlier exercises, which have had checks of their own."""
        earlier = self.names.keys() - {self.exercise.name}
        functions = self.reach.functions
        return [each for each in functions if each is self.function or each.__qualname__.split(".")[0] not in earlier]

    @cached_property
    def definitions(self) -> list[Definition]:
        return [found for function in self.own_functions if (found := definition_of(function.__code__))]

    @property
    def is_deep(self) -> bool:
        """Whether a search is right near the end of the game, and goes wrong only where it takes long to run."""
        return self.exercise.searches and free_count(self.case) > DEEPEST_SURVEYED

    @cached_property
    def sample(self) -> list[Case]:
        """The failing case, then a spread of others. 3×3 is kept apart, so that one mistake cannot hide another."""
        cases = [case for case in self.exercise.cases if case is not self.case]
        if self.exercise.searches:
            cases = [case for case in cases if free_count(case) <= UNAIDED_FREE_SQUARES]
        elif self.case.board is not None:
            small = self.case.size == 3
            cases = [case for case in cases if (len(case.board or ()) == 9) == small]
        return [self.case, *islice(mixed(cases), SAMPLE_SIZE)]

    @cached_property
    def survey(self) -> list[Observation]:
        """What the function does on the sample, as far as the steps allow."""
        if self.is_deep:
            return [Observation(self.case, self.miss, self.miss.got), *self.observe(self.function, self.sample[1:])]
        return self.observe(self.function, self.sample)

    @cached_property
    def misses(self) -> list[tuple[Any, Miss]]:
        later = [(seen.case, seen.miss) for seen in self.survey[1:] if seen.miss is not None]
        return [(self.case, self.miss), *later]

    @cached_property
    def passes(self) -> list[Any]:
        return [seen.case for seen in self.survey[1:] if seen.miss is None]

    def observe(
        self,
        function: Function,
        cases: Sequence[Case],
        until_miss: bool = False,
        reach: Reach | None = None,
        helpers: Mapping[str, Function] | None = None,
    ) -> list[Observation]:
        """Run cases from a fresh start. `function` is the learner's, or a wrapper around it, or is in `reach`.

        `helpers` stand in for the functions of those names that the learner's code uses.
        """
        returned = None

        def recorded(*args: Any) -> Any:
            nonlocal returned
            returned = function(*args)
            return returned

        seen = []
        with Guard(reach or self.reach, {} if reach else {**self.swaps, **(helpers or {})}) as guard:
            for case in cases:
                returned = None
                steps = SEARCH_CALL_STEPS if self.exercise.searches else SURVEY_CALL_STEPS + 400 * case.calls
                miss = guard.attempt(case.run, recorded, steps)
                seen.append(Observation(case, miss, returned))
                if step_counter.used > SURVEY_STEPS or (until_miss and miss is not None):
                    break
        return seen

    def answers_to(self, cases: Sequence[Case]) -> list[Any]:
        """What the function returns on cases that a sign has chosen for itself."""
        return [seen.returned for seen in self.observe(self.function, cases)]

    def helper(self, name: str) -> Any:
        """What the learner's code finds under this name during the check, or MISSING."""
        return self.swaps.get(name, self.reach.value_of(name))

    def calls_to(self, name: str, answer: Function | None = None, case: Case | None = None) -> list[tuple[Any, ...]]:
        """The arguments of each call to a helper on one case, the failing one by default. `answer` replies for it."""
        helper = Recorder(answer or self.helper(name))
        if self.reach.named(name):
            self.observe(self.function, [case or self.case], helpers={name: helper})
        return helper.calls

    def passes_with(self, helpers: Mapping[str, Function]) -> bool:
        """Whether the function gets the sample right once these stand in for its helpers."""
        return any(map(self.reach.named, helpers)) and self.passes_as(self.function, helpers)

    def passes_as(self, function: Function, helpers: Mapping[str, Function] | None = None) -> bool:
        """Whether a wrapper around the learner's function gets the sample right, where the function alone does not."""
        if self.is_deep or self.miss.kind == "changed":  # A wrapper that copies the board would hide that.
            return False
        wrapped = self.observe(function, self.sample, until_miss=True, helpers=helpers)
        # A mistake that needs bad luck, or an earlier call, may not show again. That is no credit to the wrapper.
        return wrapped[-1].miss is None and any(seen.miss is not None for seen in self.survey[: len(wrapped)])

    def acts_like(self, source: str, borrowing: str | None = None) -> bool:
        """Whether the function goes wrong in just the places, and just the ways, that this code does.

        The code uses the reference's helpers, except for the learner's own of the name `borrowing`.
        """
        if self.is_deep:
            return False
        namespace = dict(self.names)
        if borrowing and self.helper(borrowing) is not MISSING:
            namespace[borrowing] = self.helper(borrowing)
        exec(compile(source, "<wrong answer>", "exec"), namespace)
        twin = namespace[self.exercise.name]
        reach = Reach(twin)
        if failure_signature(self.case, self.observe(twin, [self.case], reach=reach)[0].miss) != failure_signature(
            self.case, self.miss
        ):
            return False
        pairs = zip(self.observe(twin, self.sample, reach=reach), self.survey, strict=False)
        return all(
            failure_signature(its.case, its.miss) == failure_signature(ours.case, ours.miss) for its, ours in pairs
        )

    def is_right_one_call_at_a_time(self) -> bool:
        """Whether a recursive function is right on each call alone, when its own calls are answered for it."""
        if self.miss.kind == "endless" or self.uses_randomness:
            return False
        aid = answering_from(answer_table(self.exercise.cases), self.function)
        cases = self.sample  # Under the guard, the reference may run only inside an attempt.
        with Guard(self.reach, {**self.swaps, self.exercise.name: aid}) as guard:
            for case in cases:
                guard.reset(reseed=False)
                if guard.attempt(case.run, self.function, SURVEY_CALL_STEPS) is not None:
                    return False
        return True

    @cached_property
    def uses_randomness(self) -> bool:
        """Whether the failing case, run again and again from a fresh start, comes out differently."""
        outcomes = set()
        with Guard(self.reach, self.swaps) as guard:
            for _ in range(1 if self.case.calls > 1 or self.miss.kind == "endless" else 30):
                guard.reset(reseed=False)
                outcomes.add(
                    failure_signature(self.case, guard.attempt(self.case.run, self.function, SEARCH_CALL_STEPS))
                )
                if step_counter.used > SURVEY_STEPS:
                    break
        return len(outcomes) > 1

    @cached_property
    def polluted_by(self) -> Case | None:
        """If the failing case is fine by itself, an earlier case after which it goes wrong."""
        if self.is_deep or self.observe(self.function, [self.case])[0].miss is not None or self.uses_randomness:
            return None
        earlier = self.exercise.cases[: self.exercise.cases.index(self.case)]
        for case in [*earlier[:-9:-1], *earlier[:8]]:
            if self.observe(self.function, [case, self.case])[-1].miss is not None:
                return case
        return None

    def differs_with_the_same_seed(self) -> bool:
        """Whether the failing case, run twice with the same seed, comes out in two ways."""
        if self.is_deep or self.miss.kind == "endless":
            return False
        outcomes = set()
        with Guard(self.reach, self.swaps) as guard:
            for _ in range(2):
                random.seed(0)
                outcomes.add(
                    failure_signature(self.case, guard.attempt(self.case.run, self.function, SEARCH_CALL_STEPS))
                )
        return len(outcomes) > 1 and not self.reach.generators and not self.uses_randomness

    def line_that_repeats_it(self, name: str) -> str:
        """Code for the learner to paste."""
        line: str = (self.miss.code or self.case.code)(name)
        if self.miss.kind == "changed" and isinstance(self.case, BoardCall):
            source = board_source(self.case.board)
            return f"board = {source}; {line.replace(source, 'board')}; board"
        if self.miss.kind == "conduct" and (showing := self.case.code_showing_conduct(name)):
            return str(showing)
        if self.polluted_by is not None:
            return f"{self.polluted_by.code(name)}; {line}"
        return repeated(line) if self.uses_randomness else line


def repeated(call: str, times: int = 20) -> str:
    """A line that prints what a call returns, again and again. A call that prints already is left to do so."""
    if call.startswith("for "):
        return call
    steps, semicolon, call = call.rpartition("; ")
    shown_call = call if call.startswith("print(") else f'print({call}, end=" ")'
    return f"for attempt in range({times}): {steps}{semicolon}{shown_call}"


def failure_signature(case: Any, miss: Miss | None) -> object:
    """What two functions must share to count as going wrong in the same way."""
    if miss is None:
        return None
    got = miss.got
    if isinstance(got, str):
        return miss.kind, miss.fault, tuple(tidy_lines(got))
    if getattr(getattr(case, "returns", None), "matches", None) is same_groups:
        got = as_groups(got) or got
    return miss.kind, miss.fault, shown(_lists(got))


def _lists(value: Any, depth: int = 2) -> Any:
    items = as_list(value) if depth else None
    return value if items is None else [_lists(item, depth - 1) for item in items]


def first_miss(test: Callable[[Any, Miss], object]) -> Sign:
    """The failure that is shown passes `test(case, miss)`."""
    return lambda evidence: bool(test(evidence.case, evidence.miss))


def has_fault(fault: str) -> Sign:
    return first_miss(lambda case, miss: miss.fault == fault)


def every_miss(test: Callable[[Any, Miss], object]) -> Sign:
    """Every failure found passes `test(case, miss)`."""
    return lambda evidence: first_miss(test)(evidence) and all(test(*found) for found in evidence.misses)


def fixed_by(*adapters: Adapter) -> Sign:
    """Undoing the mistake from outside, with one of these wrappers, makes the function right."""
    return lambda evidence: any(evidence.passes_as(adapter(evidence.function)) for adapter in adapters)


def on_result(repair: Callable[[Any], Any]) -> Adapter:
    """A wrapper that repairs what the function returns."""
    return lambda function: lambda *args: repair(function(*args))


def like_any(*sources: str, borrowing: str | None = None) -> Sign:
    """The function acts just as one of these wrong answers does."""
    return lambda evidence: any(evidence.acts_like(source, borrowing) for source in sources)


def all_of(*signs: Sign) -> Sign:
    return lambda evidence: all(sign(evidence) for sign in signs)


def any_of(*signs: Sign) -> Sign:
    return lambda evidence: any(sign(evidence) for sign in signs)


def not_(sign: Sign) -> Sign:
    return lambda evidence: not sign(evidence)


def from_3x3(sign: Sign) -> Sign:
    """For a mistake that would show on the smallest board. A function that got past 3×3 has some other fault."""
    return lambda evidence: evidence.case.size == 3 and sign(evidence)
