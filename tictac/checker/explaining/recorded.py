"""A known mistake whose wrong answer has no source, but only a record of what it did on each case."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from tictac.checker.cases import Case
from tictac.checker.comparing.equality import in_order, same_in_any_order, same_items
from tictac.checker.comparing.serializing import Column, unpack_column
from tictac.checker.exercise import Exercise
from tictac.checker.explaining.diagnosis import Evidence, failure_signature
from tictac.runtime.failure import Miss

ORDER_FREE = {same_items: 1, same_in_any_order: 3}  # how deep


def outcome(case: Any, miss: Miss | None) -> str:
    if miss is not None and miss.kind == "value" and case.returns.matches in ORDER_FREE:
        miss = replace(miss, got=in_order(miss.got, ORDER_FREE[case.returns.matches]))
    return str(failure_signature(case, miss))


@dataclass
class ActsAsRecorded:
    """A sign. The record of a slow wrong answer stops short of the last case."""

    exercise: Exercise
    record: Column

    @cached_property
    def _outcomes(self) -> dict[Case, str]:
        return dict(zip(self.exercise.cases, unpack_column(self.record), strict=False))

    def fits(self, case: Case, miss: Miss, others: Iterable[tuple[Case, Miss | None]]) -> bool:
        known = self._outcomes
        return known.get(case) == outcome(case, miss) and all(
            known[other] == outcome(other, its) for other, its in others if other in known
        )

    def __call__(self, evidence: Evidence) -> bool:
        first = evidence.case, evidence.miss
        return self.fits(*first, ()) and self.fits(*first, ((seen.case, seen.miss) for seen in evidence.survey))
