"""Which edit of a repair removes the failure. The others may only bring the code nearer to the donor's style."""

from collections.abc import Callable, Sequence
from typing import Any

from tictac.checker.locating.candidates import Tester
from tictac.checker.locating.editable import Change
from tictac.runtime.failure import Miss, shown


def main_change(changes: Sequence[Change], make: Callable[[Sequence[Change]], Any], tester: Tester) -> Change:
    """The first one without which the answer fails most like it did before. Use it under the tester's guard."""

    def failure_with(some: Sequence[Change]) -> Miss | None:
        answer = make(some)
        return answer if isinstance(answer, Miss) else tester.miss_on(tester.first_failing, answer)

    before = failure_with([])

    def likeness(change: Change) -> tuple[bool, bool, bool]:
        after = failure_with([each for each in changes if each is not change])
        if before is None or after is None:
            return False, False, True
        return _facts(after) == _facts(before), after.kind == before.kind != "error", after.kind != "error"

    return max(sorted(changes, key=lambda each: each[1].line), key=likeness)


def _facts(miss: Miss) -> tuple[object, ...]:
    return miss.kind, miss.did, shown(miss.got), repr(miss.error)
