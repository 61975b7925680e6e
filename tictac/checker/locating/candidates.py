"""Tries an edited answer: first on the cases that have failed, which turns nearly all of them down in one call."""

import ast
from collections.abc import Callable, Collection, Sequence
from itertools import chain, islice
from types import CodeType
from typing import Any

from tictac.checker.cases import Case, mixed
from tictac.checker.comparing.induction import UNAIDED_FREE_SQUARES, free_count
from tictac.checker.comparing.trial import CALL_STEPS
from tictac.checker.exercise import Exercise
from tictac.checker.judge import Judge, Run
from tictac.checker.loading.statements import Statement
from tictac.checker.locating.counters import COUNTERS, counted_new_board, counted_range, without_counters
from tictac.checker.locating.editable import NOT_COMPILED, Editable, Line, Trees
from tictac.game import rules
from tictac.game.board import new_board
from tictac.runtime.failure import Miss
from tictac.runtime.guard import Guard
from tictac.runtime.steps import step_counter

NODE_COST = 15  # What it costs to compile one node, in steps;
DECORATOR_COST = 3_000  # to decorate a class, which `dataclass` does by compiling;
CALL_COST = 150  # to make one call;
CHECK_COST = 2_500_000  # and at most, to make a whole check.
SAMPLE_SIZE = 150
SLACK, LEAST_STEPS = 30, 12_000  # An edit may take this many times the reference's steps on a case, and this many more.


class Tester:
    """Its methods run under `guard`, apart from `proves`. All of its work is counted in steps."""

    def __init__(self, judge: Judge, exercise: Exercise, run: Run, editable: Editable) -> None:
        assert run.reach is not None and run.trial.case is not None
        self._judge, self._exercise, self._run, self._editable = judge, exercise, run, editable
        self._code, self._compile = editable.code, editable.compiled
        self.guard = Guard(run.reach, run.swaps, instead=[(rules, "range", counted_range)])
        self.spent = 0
        self.first_failing = run.trial.case
        self.failing = [run.trial.case]
        cases = [case for case in exercise.cases if not exercise.searches or free_count(case) <= UNAIDED_FREE_SQUARES]
        self.sample = list(islice(mixed(cases), SAMPLE_SIZE))
        self._compiled = {each: self._compile(each, tree) for each, tree in editable.trees.items()}
        classes = (each for each in editable.trees.values() if isinstance(each, ast.ClassDef))
        self._decorating = DECORATOR_COST * sum(len(each.decorator_list) for each in classes)
        self._needed: dict[int, int] = {}

    def made(self, trees: Trees, edited: Collection[Statement]) -> Any:
        """The answer that these trees make, or a Miss."""
        self.spent += sum(self._editable.sizes[each] for each in edited) * NODE_COST + self._decorating
        try:
            codes = self._compiled | {each: self._compile(each, trees[each]) for each in edited}
        except NOT_COMPILED:
            return Miss("error")
        self.guard.reset(reseed=False)
        return self.attempt(self._define, list(codes.values()), CALL_STEPS // 30)

    def passes_the_sample(self, answer: Any) -> bool:
        return self.miss_on_the_sample(answer) is None

    def miss_on_the_sample(self, answer: Any) -> Miss | None:
        if isinstance(answer, Miss):
            return answer
        for place, case in enumerate(chain(self.failing, self.sample)):
            if (miss := self.miss_on(case, answer)) is not None:
                if place:  # It is likely to turn down the next edit too.
                    self.try_first(case)
                return miss
        return None

    def try_first(self, case: Case) -> None:
        self.failing = [case, *(each for each in self.failing if each is not case)]

    def miss_on(self, case: Case, answer: Any) -> Miss | None:
        miss: Miss | None = self.attempt(case.run, answer, self._steps_for(case))
        return miss

    def proves(self, trees: Trees) -> bool:
        """By the whole check."""
        self.spent += min(CHECK_COST, CHECK_COST // 20 + 500 * len(self._exercise.cases))
        with self.guard:  # The tables are made with counters in them, and the functions without.
            codes = [
                self._compile(each, without_counters(tree) if each.makes_functions else tree, not each.makes_functions)
                for each, tree in trees.items()
            ]
            answer = self.attempt(lambda codes: self._define(codes, has_stand_ins=False), codes, CALL_STEPS)
        run = self._judge.run(self._exercise, answer)
        self.failing += [run.trial.case] if run.trial.case else []
        return run.status == "passed" and not run.trial.untried

    def lines_run(self, answer: Any, case: Case) -> set[Line]:
        """It is empty if that cannot be told."""
        ran: set[Line] = set()

        def traced(case: Case) -> Miss | None:
            with self._editable.noting_lines(ran):
                return case.run(answer)

        if self._exercise.searches:  # Its cases have a tracer of their own.
            return ran
        miss = self.attempt(traced, case, min(self._steps_for(case), 100_000))
        return set() if miss and miss.kind == "endless" else ran

    def broken_line(self, miss: Miss | None) -> Line | None:
        return self._editable.line_of(miss.error if miss else None)

    def attempt(self, action: Callable[[Any], Any], argument: Any, steps: int) -> Any:
        start = step_counter.used
        outcome = self.guard.attempt(action, argument, steps)
        self.spent += min(step_counter.used - start, steps) + CALL_COST
        self.guard.pause()
        return outcome

    def _define(self, codes: Sequence[CodeType], has_stand_ins: bool = True) -> Any:
        """The answer, made anew among copies of the notebook's variables."""
        variables = self._code.variables | COUNTERS
        if has_stand_ins:
            variables.setdefault("range", counted_range)
            variables |= {"new_board": counted_new_board} if variables.get("new_board") is new_board else {}
        else:  # The check chooses its own.
            found = self.guard.reach.variables.items()
            variables |= {each.name: value for each, value in found if each.name in self._run.swaps}
        for code in codes:
            exec(code, variables)
        return variables[self._code.name]

    def steps_of_the_reference(self, case: Case) -> int:
        if id(case) not in self._needed:
            start = step_counter.used
            self.attempt(case.run, self._exercise.reference, CALL_STEPS)
            self._needed[id(case)] = step_counter.used - start
        return self._needed[id(case)]

    def _steps_for(self, case: Case) -> int:
        return self.steps_of_the_reference(case) * SLACK + LEAST_STEPS * case.calls
