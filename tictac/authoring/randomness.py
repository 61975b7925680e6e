"""Cases for players that use randomness. The tolerances are so wide that a right answer never fails by bad luck."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping
from math import ceil, floor, sqrt
from typing import Any

from tictac.checker.cases import BoardCall, Case, Function, Reason, Returns
from tictac.checker.comparing.equality import one_of
from tictac.checker.explaining.diagnosis import Evidence, Sign, repeated
from tictac.game.board import Board
from tictac.game.moves import free_squares
from tictac.runtime.failure import Miss
from tictac.views.words import squares_named

TRIES_PER_SQUARE = 25  # An even choice then leaves out a given square about once in 10^11 checks.
STANDARD_DEVIATIONS = 6

# The faults that `Variety` finds.
NEVER_VARIES = "never varies"
LEAVES_SQUARES_OUT = "leaves squares out"


class RepeatedCall(Case):
    """The same call many times over. Each answer must be a free square."""

    board: Board
    may_pass_at_random = False

    def __init__(self, calls: int, board: Board, *rest: Any) -> None:
        self.board = board
        self.calls = calls
        self.free = free_squares(board)
        self.once = BoardCall(Returns(one_of), frozenset(self.free), board, *rest)
        self.args = self.once.args

    def answers(self, function: Function) -> Iterator[int | Miss]:
        """The square that each call chooses, or what was wrong with that call."""
        for _ in range(self.calls):
            seen = self.once.observe(function)
            yield self.once.compare(seen) or seen.value

    def call(self, name: str) -> str:
        return self.once.code(name)

    def code(self, name: str) -> str:
        return repeated(self.call(name))


class Variety(RepeatedCall):
    """Every free square must be chosen sooner or later."""

    def __init__(self, board: Board, *rest: Any) -> None:
        super().__init__(TRIES_PER_SQUARE * len(free_squares(board)), board, *rest)

    def run(self, function: Function) -> Miss | None:
        chosen = set()
        for answer in self.answers(function):
            if isinstance(answer, Miss):
                return answer
            chosen.add(answer)
            if len(chosen) == len(self.free):
                return None
        never = sorted(set(self.free) - chosen)
        if len(chosen) == 1:
            fault, did = NEVER_VARIES, f"chose {squares_named(chosen)} every time"
        else:
            fault, did = LEAVES_SQUARES_OUT, f"never chose {squares_named(never)}"
        did = f"In {self.calls} tries, your function {did}."
        return Miss("conduct", did, got=frozenset(chosen), squares=never, fault=fault)

    def wanted(self, miss: Miss) -> Reason:
        return "It should choose at random, from all of the free squares and no others.", ()


def likely_counts(share: float, tries: int) -> range:
    """How often something with this probability may come up. Luck leaves this range about once in 10^8 times."""
    expected = share * tries
    spread = STANDARD_DEVIATIONS * sqrt(expected * (1 - share))
    return range(max(floor(expected - spread), 0), min(ceil(expected + spread), tries) + 1)


def out_of_proportion(seen: Counter[int], weights: Mapping[int, int]) -> tuple[int, range] | None:
    """The square that is furthest from its share of the weights, and its likely counts, if luck cannot explain it."""
    tries, total = seen.total(), sum(weights.values())
    likely = {square: likely_counts(weight / total, tries) for square, weight in weights.items()}
    strays = [square for square in weights if seen[square] not in likely[square]]
    if not strays:
        return None
    worst = max(strays, key=lambda square: abs(seen[square] * total - tries * weights[square]))
    return worst, likely[worst]


def seeds_random(case: Case) -> Sign:
    """On this case, a call leaves `random` in the same state, whatever state it found it in."""

    def sign(evidence: Evidence) -> bool:
        states: list[object] = []

        def noting(*args: Any) -> None:
            random.seed(1001 + len(states))
            evidence.function(*args)
            states.append(random.getstate())

        evidence.observe(noting, [case] * 2)
        return states[0] == states[1]

    return sign
