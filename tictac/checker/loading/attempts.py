"""Goes through a saved file from top to bottom, and keeps each attempt at an exercise with the state that it had.

So an answer can be judged as it stood where the learner checked it, whatever later cells did to its names.
"""

import builtins
import random
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from tictac.checker.exercise import Exercise
from tictac.checker.loading.dependencies import needed_for
from tictac.checker.loading.loader import Loader, Step
from tictac.checker.loading.statements import Program
from tictac.checker.stand_ins import is_unwritten, takes_the_arguments
from tictac.runtime.guard import SEED
from tictac.runtime.reachable import MISSING, Reach

MOST_KEPT = 20  # of one exercise's attempts and checks, counting back from the end of the file
MOST_LATER_ATTEMPTS = 3  # that are judged after its last check


@dataclass(eq=False)
class Attempt:
    function: Any
    made_by: Step
    state: Reach
    position: int  # how many steps had run
    is_checked: bool = False


class Replay:
    """One run of a file, in `variables`. `exercises` are those to look for."""

    def __init__(
        self,
        program: Program,
        exercises: Mapping[str, Exercise],
        loader: Loader,
        variables: dict[str, Any],
        demonstrations: Collection[str],
    ) -> None:
        self.steps: list[Step] = []
        self.stubs: dict[str, Attempt] = {}  # or else an import of the reference that was then checked
        self._exercises, self._variables = exercises, variables
        self._attempts: defaultdict[str, list[Attempt]] = defaultdict(list)
        self._made_by: dict[str, Step] = {}
        needed = set(needed_for(exercises, program, demonstrations))
        to_come = Counter(name for each in program.statements for name in each.binds | each.checks)
        random.seed(SEED)
        for statement in program.statements:
            to_come.subtract(statement.binds | statement.checks)
            made: set[str] = set()
            if statement in needed:
                # A subclass must load even if its base is missing or further down. The judge supplies the real one.
                for base in statement.bases & exercises.keys() - variables.keys():
                    variables[base] = type(base, (), {"__module__": "__main__"})
                self.steps.append(step := loader.run(statement, variables))
                made = step.binds if step.miss is None else step.binds - statement.binds
                self._made_by |= dict.fromkeys(made, step)
                self._complete_attempts(made)
            for name in (made | statement.checks) & exercises.keys() & self._made_by.keys():
                if to_come[name] < MOST_KEPT:
                    self._note(name, name in statement.checks)
        self._at_the_end = {name: self._as_things_stand(self._fitting(name)[-1]) for name in self._attempts}

    def attempts(self, name: str) -> list[Attempt]:
        """Those to judge, in turn, until one passes: the last that was checked, and then any later and better."""
        if name not in self._attempts:
            return []
        made = self._fitting(name)
        checked = [attempt for attempt in made if attempt.is_checked][-1:]
        later = made[made.index(checked[0]) + 1 :][-MOST_LATER_ATTEMPTS:] if checked else made[-1:]
        # Cells are often run out of order, so what an answer needs may stand below it.
        return [*checked, *later, self._at_the_end[name]]

    def go_back_to(self, name: str, attempt: Attempt) -> None:
        attempt.state.restore()
        self._variables[name] = attempt.function

    def steps_behind(self, attempt: Attempt, provided: Collection[str] = (), with_calls: bool = True) -> list[Step]:
        """The steps that made an attempt and what it uses, in order, apart from the `provided` functions.

        Without `with_calls`, a statement that is just a call is left out, though it changed the attempt's data.
        """
        steps = self.steps[: attempt.position]
        place = {step: number for number, step in enumerate(steps)}
        binders: defaultdict[str, list[Step]] = defaultdict(list)
        for step in steps:
            for name in step.binds:
                binders[name].append(step)
        data = attempt.state.data_ids()
        changers = [step for step in steps if not data.isdisjoint(map(id, step.changed))]
        changers = [step for step in changers if with_calls or step.binds or not step.statement.is_a_call]
        waiting = [(step, attempt.position) for step in (attempt.made_by, *changers)]
        # What a function reaches through a wrapper or a table is looked up at the check too.
        for variable in attempt.state.variables if not attempt.made_by.statement.is_definition else ():
            waiting += [
                (step, attempt.position) for step in binders[variable.name][-1:] if variable.name not in provided
            ]
        seen = set(waiting)
        while waiting:
            step, used_at = waiting.pop()
            # A function looks a name up when it is called, and any other statement does so at once.
            moments = {place[step]} if step.uses else set()
            moments |= {used_at} if step.statement.makes_functions else set()
            for name in step.statement.reads:
                for moment in moments:
                    maker = next((each for each in reversed(binders[name]) if place[each] < moment), None)
                    is_provided = (
                        name in provided and maker and (maker.statement.is_definition or maker.statement.is_import)
                    )
                    if maker and not is_provided and (maker, moment) not in seen:
                        seen.add((maker, moment))
                        waiting.append((maker, moment))
        return sorted({step for step, _ in seen}, key=place.__getitem__)

    def _note(self, name: str, is_checked: bool) -> None:
        function = self._variables.get(name)
        if not callable(function) or type(function).__name__ == name:  # As after `Player = Player("Ann")`.
            return
        is_ours = function is self._exercises[name].reference or _is_tictacs(function)
        if is_ours or is_unwritten(function, self._exercises[name]):
            if is_checked or not is_ours:
                self.stubs[name] = Attempt(function, self._made_by[name], Reach(), len(self.steps))
        else:
            self._attempts[name].append(
                Attempt(function, self._made_by[name], Reach(function), len(self.steps), is_checked)
            )

    def _complete_attempts(self, made: set[str]) -> None:
        """An attempt that is not checked is taken as it stands once the names that it lacked are there."""
        for attempts in self._attempts.values():
            last = attempts[-1]
            lacking = (each.name for each, value in last.state.variables.items() if value is MISSING)
            if not last.is_checked and made.intersection(lacking) - vars(builtins).keys():
                attempts[-1] = self._as_things_stand(last)

    def _as_things_stand(self, attempt: Attempt) -> Attempt:
        return Attempt(attempt.function, attempt.made_by, Reach(attempt.function), len(self.steps))

    def _fitting(self, name: str) -> list[Attempt]:
        """A function with other parameters, beside one with the task's, is a challenge that has reused the name."""
        made = self._attempts[name]
        return [each for each in made if takes_the_arguments(each.function, self._exercises[name])] or made


def _is_tictacs(function: Any) -> bool:
    """An instructor's exercise may have the name of one of tictac's functions."""
    return str(getattr(function, "__module__", "")).startswith("tictac.")
