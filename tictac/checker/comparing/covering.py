"""A few cases that between them have every kind of position, for an answer that is too slow to be given them all."""

from collections.abc import Collection, Hashable, Sequence

from tictac.checker.cases import Case
from tictac.game.board import EMPTY
from tictac.game.rules import full_lines

LINES, LAST_MOVE_WINS, DRAWS = "every line for both marks", "wins on the last move", "draws"
OPENINGS, DEPTHS = "every first move", "every stage of a game"
KINDS = [LINES, LAST_MOVE_WINS, DRAWS, OPENINGS, DEPTHS]

Feature = tuple[str, Hashable]  # its kind, or "" if a message does not speak of it; and which of that kind it is


def covering_set(cases: Sequence[Case]) -> list[Case]:
    """The first case to have each feature, in their order."""
    chosen: list[Case] = []
    seen: set[Feature] = set()
    for case in cases:
        if new := _features(case) - seen:
            seen |= new
            chosen.append(case)
    return chosen


def kinds_covered(cases: Sequence[Case], untried: Collection[Case]) -> dict[str, bool]:
    """For each kind of position that these cases have, whether all of that kind was tried."""
    left_out = set(untried)
    tried = {feature for case in cases if case not in left_out for feature in _features(case)}
    missed = {kind for case in untried for kind, _ in _features(case) - tried}
    return {kind: kind not in missed for kind in KINDS if kind in missed or any(kind == each for each, _ in tried)}


def _features(case: Case) -> set[Feature]:
    expected = getattr(case, "expected", None)
    answer = expected if type(expected) is str and len(expected) < 5 else type(expected) is not bool or expected
    sort = (type(case), case.size, answer, expected is None)
    if case.board is None:
        return {("", sort)}
    marks = len(case.board) - case.board.count(EMPTY)
    lines = (
        [(mark, line) for mark in "XO" for line in full_lines(case.board, mark)] if marks >= 2 * case.size - 1 else []
    )
    features: set[Feature] = {("", sort), *((LINES, (sort, line)) for line in lines)}
    if EMPTY not in case.board:
        features.add((LAST_MOVE_WINS if lines else DRAWS, sort))
    if case.size == 3:
        features.add((DEPTHS, (sort, marks)))
        features |= {(OPENINGS, case.board.index("X"))} if marks == 1 and "X" in case.board else set()
    return features
