"""Counts the steps that a learner's code takes, and stops it at a limit.

A step is one call, or one iteration of a `for` loop: about a tenth of a microsecond on a desktop. Costlier things
are charged as several steps, so that a limit stands for roughly the same wait whatever the code is doing.
"""

import sys
from collections.abc import Callable, Iterator
from itertools import chain, cycle, repeat, starmap
from threading import get_ident
from types import FrameType
from typing import Any, NoReturn

from tictac.runtime.failure import Miss, Stop

STEPS_PER_LOOK = 256  # The count is kept in C, and Python looks at it only this often.
WHILE_ROUNDS_PER_LOOK = 4  # Few, because a `while` loop can double a list on each iteration.
WHILE_ROUND_COST = 12
ITEMS_PER_STEP = 8  # Growing a list or string often copies all of it.
NEAR_RECURSION_LIMIT = 30  # calls short of it. There, catching RecursionError and trying again is very slow.
DEEP_STEP_COST = 400
SHORT_VALUE, LONGEST_VALUE = 100, 1_000_000
_LENGTH_OF: dict[type, Callable[[Any], int]] = {int: int.bit_length, str: len, list: len, tuple: len}


class StepCounter:
    """There is one of these, `step_counter`. The counters that `bytecode.instrumented` plants in code report to it."""

    def __init__(self) -> None:
        self.used = 0
        self.limit = 0
        self.stopped: Miss | None = None
        self.on_look: Callable[[], None] | None = None  # a further test, until `finish`
        self._thread: int | None = None
        self._longest = 0
        self._looked = self._were_all_short = False
        self.steps = self._counter(STEPS_PER_LOOK, self._charge_steps)
        self.while_rounds = self._counter(WHILE_ROUNDS_PER_LOOK, self._charge_while_loop)
        self.hooked_while_rounds = self._counter(WHILE_ROUNDS_PER_LOOK, self._charge_hooked_while_loop)

    @property
    def running(self) -> bool:
        """Whether this thread is being counted. Other threads run the same code freely."""
        return self._thread == get_ident()

    def start(self) -> None:
        """Count this thread from zero."""
        for counter in (self.steps, self.while_rounds, self.hooked_while_rounds):
            # Use up what the last run left, so that the same code always gets the same count.
            self._looked = False
            while not self._looked:
                next(counter)
        self.used = self.limit = self._longest = 0
        self.stopped, self._were_all_short = None, False
        self._thread = get_ident()

    def finish(self) -> None:
        self._thread = self.on_look = None

    def spend(self, steps: int) -> None:
        """Charge some steps. Once stopped it raises every time, so a bare `except:` gains nothing."""
        if not self.running:
            return
        self.used += steps
        if self.stopped is not None:
            raise Stop(self.stopped)
        if self.used > self.limit:
            self.halt(Miss("endless"))

    def halt(self, miss: Miss) -> NoReturn:
        """End the learner's call. The first reason given is the one that is reported."""
        self.stopped = self.stopped or miss
        raise Stop(self.stopped)

    def tripwire(self, miss: Miss) -> Iterator[None]:
        """A counter that halts at its first use."""
        return starmap(lambda: self.halt(miss) if self.running else None, repeat(()))

    def _counter(self, free_items: int, charge: Callable[[FrameType], None]) -> Iterator[None]:
        """Yields None for ever, and calls `charge` between batches."""

        def look() -> None:
            self._looked = True
            if self.running:
                charge(sys._getframe(1))
                if self.on_look is not None:
                    self.on_look()
            raise StopIteration  # This ends the look, and `chain` goes on to the next batch.

        # Built of C parts alone: a generator would be finished by the first Stop that it raised.
        return chain.from_iterable(cycle([(None,) * free_items, starmap(look, repeat(()))]))

    def _charge_steps(self, _frame: FrameType) -> None:
        try:
            require_stack_room(NEAR_RECURSION_LIMIT)
        except RecursionError:
            cost = DEEP_STEP_COST
        else:
            cost = 1
        self.spend(STEPS_PER_LOOK * cost)

    def _charge_hooked_while_loop(self, hook: FrameType) -> None:
        self._charge_while_loop(hook.f_back or hook)

    def _charge_while_loop(self, frame: FrameType) -> None:
        if self._were_all_short:  # Then even tenfold growth is safe for one more batch.
            self._were_all_short = False
            self.spend(WHILE_ROUNDS_PER_LOOK * WHILE_ROUND_COST)
            return
        values = [*frame.f_locals.values(), *map(frame.f_globals.get, frame.f_code.co_names)]
        longest = max([0, *[length(value) for value in values if (length := _LENGTH_OF.get(type(value)))]])
        grew, self._longest = longest > self._longest, longest
        self._were_all_short = longest <= SHORT_VALUE
        if grew and longest > LONGEST_VALUE:
            self.used = self.limit
        self.spend(WHILE_ROUNDS_PER_LOOK * WHILE_ROUND_COST + (longest // ITEMS_PER_STEP if grew else 0))


def require_stack_room(calls: int) -> None:
    """Raises RecursionError if there is no room for so many more calls."""
    if calls:
        require_stack_room(calls - 1)


step_counter = StepCounter()
