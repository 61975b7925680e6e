"""With few cases, an edit can fit them all and still be wrong. So more are made, on which right answers agree."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

from tictac.checker.cases import NO_DETAILS, Call, Case, Function
from tictac.checker.comparing.equality import one_of
from tictac.checker.locating.candidates import Tester
from tictac.runtime.failure import Miss

FEW_CASES = 30
MOST_EXTRA = 150
JURY = 7  # right answers that must all agree
STEPS = 20_000


def extra_cases(cases: Sequence[Case], right_answers: Sequence[Function], tester: Tester) -> list[Case]:
    """Under the tester's guard."""
    calls = [case for case in cases if type(case) is Call and case.details == NO_DETAILS]
    if not right_answers or not 0 < len(calls) == len(cases) < FEW_CASES or calls[0].returns.matches is one_of:
        return []
    returns, agreed = calls[0].returns, []
    for args in _arguments([call.args for call in calls]):
        seen = tester.attempt(Call(returns, None, *args).observe, right_answers[0], STEPS)
        if not isinstance(seen, Miss):
            case = Call(returns, seen.value, *args)
            if all(tester.attempt(case.run, each, STEPS) is None for each in right_answers[:JURY]):
                agreed.append(case)
    return list(agreed)


def _arguments(known: list[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """Values from different cases together, and lists with items left out. A list that was sorted stays so."""
    longest = max(map(len, known))
    columns = [[args[place] for args in known if len(args) == longest] for place in range(longest)]
    lists = (each for column in columns for each in column if type(each) in (list, tuple))
    items = [item for each in lists for item in each[:MOST_EXTRA]]
    options = []
    for column in columns:
        values = [part for each in column for part in _parts(each)]
        values += [item for item in items if type(item) is type(column[0])]
        options.append(list({repr(each): each for each in values}.values()))
    rng = random.Random(0)
    drawn = (tuple(map(rng.choice, options)) for _ in range(MOST_EXTRA))
    return list({repr(each): each for each in drawn}.values())


def _parts(value: Any) -> Iterator[Any]:
    yield value
    if type(value) in (list, tuple, str):
        for cut in range(1, min(len(value), 8)):
            yield from (value[:cut], value[cut:], value[:cut] + value[cut + 1 :])
