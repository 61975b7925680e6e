"""A known mistake whose wrong answer has no source, but only a record of what it did on each case."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from tictac.checking.cases import Case
from tictac.checking.comparing.equality import in_order, same_in_any_order
from tictac.checking.comparing.failure import Miss
from tictac.checking.comparing.plain import unpack_column
from tictac.checking.exercise import Exercise
from tictac.checking.explaining.diagnosis import Evidence, gist


def outcome(case: Any, miss: Miss | None) -> str:
    if miss is not None and miss.kind == "value" and case.returns.matches is same_in_any_order:
        miss = replace(miss, got=in_order(miss.got))
    return str(gist(case, miss))


@dataclass
class ActsAsRecorded:
    """A sign. The record of a slow wrong answer stops short of the last case."""

    exercise: Exercise
    record: Mapping[str, Any]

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
