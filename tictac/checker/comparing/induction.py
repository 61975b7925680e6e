"""Checks a search of the game tree on every position, without waiting for it to search.

The cases go from the fullest boards to the emptiest. So when a search calls itself, it asks a question that it has
answered already, and the `Memoizer` hands that answer straight back. The small endgames run with no such aid, and a
failure is confirmed by a call that has none either.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from tictac.checker.cases import BoardCall, Case, Function
from tictac.checker.comparing.trial import Trial, run_cases
from tictac.checker.exercise import Exercise
from tictac.game.board import EMPTY
from tictac.game.rules import has_won, outcome, winner
from tictac.game.search import score
from tictac.runtime.guard import Guard
from tictac.runtime.memoizing import Memoizer
from tictac.runtime.reachable import Reach

UNAIDED_FREE_SQUARES = 3
QUICK_FREE_SQUARES = 6  # With more free squares than this, running out of steps need not mean an endless loop,
MOST_GROWTH = 50  # unless the call has taken this many times as much as any before it. One more square costs 9 times.
SEARCH_STEPS = 4_000_000
COVERING_STEPS = 16_000_000
SEARCH_CALL_STEPS = 15_000_000

Table = dict[tuple[str, ...], Any]


class WiderCall(BoardCall):
    """A call of a search that takes more than a board. Unless it is `aided`, every inner call really runs."""

    __slots__ = ()

    @property
    def aided(self) -> bool:
        return False


def free_count(case: Case) -> int:
    return 0 if case.board is None else case.board.count(EMPTY)


def try_search(
    exercise: Exercise, cases: Sequence[Case], function: Function, reach: Reach, swaps: Mapping[str, Any], budget: int
) -> Trial:
    # Most of a search's time goes on these, and the ready-made ones depend on nothing but the board.
    rules = [rule for rule in (has_won, winner, outcome, score) if reach.value_of(rule.__name__) is rule]
    swaps = {rule.__name__: _repeating_itself(rule) for rule in rules} | dict(swaps)

    def run(cases: Sequence[Case], shared: Memoizer | None = None) -> Trial:
        def may_be_slow(case: Case, most_steps: int) -> bool:
            is_in_proportion = most_steps * MOST_GROWTH > SEARCH_CALL_STEPS or (shared is not None and shared.gave_up)
            return free_count(case) > QUICK_FREE_SQUARES and is_in_proportion

        with Guard(reach, swaps, exercise.reference, shared=shared) as guard:
            return run_cases(guard, function, cases, budget, SEARCH_CALL_STEPS, may_be_slow, COVERING_STEPS)

    whole = Trial()
    for aided, group in groupby(cases, _is_aided):
        alike = list(group)
        part = run(alike, Memoizer(reach) if aided else None)
        if aided and part.case is not None and part.miss is not None and part.miss.kind != "endless":
            real = run([part.case])
            if real.miss is None:  # So the failure needs earlier calls, or comes of the sharing.
                part = run(alike)
            elif real.miss.kind != "endless":
                part.miss = real.miss
        whole = Trial(whole.passed + part.passed, whole.untried + part.untried, part.case, part.miss)
        if whole.miss is not None:
            break
    return whole


def _is_aided(case: Case) -> bool:
    return case.aided if isinstance(case, WiderCall) else free_count(case) > UNAIDED_FREE_SQUARES


def _repeating_itself(real: Function) -> Function:
    """The function, except that it runs only once for each board and set of further arguments."""
    answers: dict[tuple[Any, ...], Any] = {}

    def answer(*args: Any, **options: Any) -> Any:
        try:
            question = (*args[0], args[1:], *options.items())
            known = question in answers
        except (TypeError, IndexError):  # The arguments cannot be a key.
            return real(*args, **options)
        if not known:
            answers[question] = real(*args, **options)
        return answers[question]

    return answer


def answer_table(cases: Sequence[Case]) -> Table:
    """The one right answer for each board that has one."""
    calls = (case for case in cases if isinstance(case, BoardCall))
    return {tuple(call.board): call.expected for call in calls if not isinstance(call.expected, frozenset)}


def answering_from(table: Table, real: Function) -> Function:
    def answer(*args: Any, **options: Any) -> Any:
        if len(args) == 1 and not options and type(args[0]) is list:
            try:
                return table[tuple(args[0])]
            except (KeyError, TypeError):
                pass
        return real(*args, **options)

    answer.__dict__ = getattr(real, "__dict__", {})  # Some keep a memo or a count as `minimax.calls`.
    return answer
