"""Runs a learner's test on one game, and keeps what it asked and how it ended."""

import random
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from tictac.authoring.cases import Function
from tictac.authoring.running import SEED, Stop, step_counter
from tictac.lessons.lesson12_bug_hunt.bugs import Bug
from tictac.lessons.lesson12_bug_hunt.games import Game, Question, functions_by, is_wrong

TRIES_WITH_CHANCE = 3  # A test that nearly always catches a bug must not be failed for one unlucky run.
PATIENCE = 2  # One call of a test may go through every position, so it gets this many times a call's usual steps.


@dataclass(repr=False)
class Run:
    """What a test did with one game."""

    asked: list[Question] = field(default_factory=list)
    error: BaseException | None = None
    hung: bool = False
    used_chance: bool = False

    @cached_property
    def wrong_answer(self) -> Question | None:
        """The last question that the game got wrong."""
        return next(filter(is_wrong, reversed(self.asked)), None)

    @property
    def caught(self) -> bool:
        """A failure counts only if the game had done something wrong."""
        return self.error is not None and self.wrong_answer is not None


def run_test(test: Function, functions: dict[str, Any], steps: int) -> Run:
    """Call a test on one game, under the guard, with an allowance of its own."""
    run, rng = Run(), random.getstate()
    step_counter.limit = step_counter.used + PATIENCE * steps
    try:
        test(Game(functions, run.asked))
    except (KeyboardInterrupt, SystemExit):
        raise
    except Stop:
        pass
    except BaseException as error:  # `pytest.raises` fails with something that is not an Exception.
        run.error = error
    if step_counter.stopped is not None:
        if step_counter.stopped.kind != "endless":
            raise Stop(step_counter.stopped)
        run.hung, run.error, step_counter.stopped = True, None, None
    run.used_chance = random.getstate() != rng
    step_counter.limit = step_counter.used + PATIENCE * steps  # Going back over the answers takes steps too.
    return run


def chase(test: Function, bug: Bug, steps: int) -> Run:
    """The run that decides whether a test catches a bug."""
    for attempt in range(TRIES_WITH_CHANCE):
        random.seed(SEED + attempt)
        run = run_test(test, functions_by(bug.author), steps)
        if run.caught or run.hung or not run.used_chance:
            break
    return run


def steps_left() -> int:
    return step_counter.limit - step_counter.used
