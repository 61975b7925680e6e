"""`sloppy_move`: the rule player, with a given chance of a random move."""

from collections.abc import Callable
from typing import Any

from tictac.authoring import Mistake, domains, exercise
from tictac.authoring.boards import unfinished_boards
from tictac.authoring.cases import BoardCall, Case, Function, Miss, Reason
from tictac.authoring.mistakes import written
from tictac.authoring.randomness import RepeatedCall, seeds_random
from tictac.authoring.signs import Evidence, Sign, repeated
from tictac.game.board import Board
from tictac.game.moves import free_squares
from tictac.game.notation import parse_board
from tictac.game.players import sloppy_move
from tictac.lessons.lesson07_computer_player.player_cases import ANY_FREE, random_cases, rule_cases, simplest_first
from tictac.lessons.lesson07_computer_player.threats import blocks, wins

RATE_TRIES = 1_000
RATE_TOLERANCE = 0.09  # More than five standard deviations.
X_CAN_WIN = "XX./O../..O"
O_MUST_BLOCK = "X../.O./X.."
BLUNDER_RATES = [(X_CAN_WIN, 0.25), (X_CAN_WIN, 0.5), (X_CAN_WIN, 0.8), (O_MUST_BLOCK, 0.25), (O_MUST_BLOCK, 0.8)]


class BlunderRate(RepeatedCall):
    """On a board with one right move, that move must be missed about as often as `chance` says."""

    def __init__(self, board: Board, chance: float, right_move: int) -> None:
        super().__init__(RATE_TRIES, board, chance)
        self.right_move = right_move
        self.expected = chance * (1 - 1 / len(self.free))  # A random move can be the right one.

    def run(self, function: Function) -> Miss | None:
        blunders = 0
        for answer in self.answers(function):
            if isinstance(answer, Miss):
                return answer
            blunders += answer != self.right_move
        rate = blunders / self.calls
        if abs(rate - self.expected) <= RATE_TOLERANCE:
            return None
        did = f"Your function missed the best move, square {self.right_move}, in {blunders:,} of {self.calls:,} tries."
        return Miss("conduct", did, fault=("blunder rate", rate))

    def code_showing_conduct(self, name: str) -> str:
        """Twenty tries are too few to show a rate."""
        return repeated(self.call(name), 100)

    def wanted(self, miss: Miss) -> Reason:
        if miss.kind != "conduct":
            return self.once.wanted(miss)
        low, high = (round(self.calls * (self.expected + off)) for off in (-RATE_TOLERANCE, RATE_TOLERANCE))
        text = f"With a chance of `{self.args[1]}`, it should miss it between {low} and {high} times."
        return text, [self.right_move]


def _sloppy_cases() -> list[Case]:
    """Chances of 0 and 1 on every board, and chances in between before the boards get bigger."""
    extremes = simplest_first([*rule_cases(0), *random_cases(1)])
    rates = [_blunder_rate(code, chance) for code, chance in BLUNDER_RATES]
    return sorted([*extremes, *rates], key=lambda case: case.size)


def _blunder_rate(code: str, chance: float) -> BlunderRate:
    boards = unfinished_boards()
    board = boards[boards.index(parse_board(code))]  # The very same list, so that it is counted as one board.
    (right_move,) = wins(board) or blocks(board)
    return BlunderRate(board, chance, right_move)


task = exercise(
    sloppy_move,
    cases=_sloppy_cases,
    on=domains.UNFINISHED.and_bigger(),
    returns_squares=True,
    hints=[
        "You have both players already. All that is new is choosing between them.",
        "`random.random()` is somewhere from 0 to 1. How often is it below 0.3? How often is it below `chance`?",
        "If `random.random() < chance`, return `random_move(board)`. Otherwise return `rule_move(board)`.",
    ],
)


def _sloppy(blunders_when: str) -> str:
    choice = f"random_move(board) if {blunders_when} else rule_move(board)"
    return f"import random\ndef sloppy_move(board, chance):\n    return {choice}"


def _with_chance(change: Callable[[float], float]) -> Sign:
    """It is right when it is given the chance changed in this way."""

    def sign(evidence: Evidence) -> bool:
        def repaired(board: Board, chance: float) -> Any:
            return evidence.function(board, change(chance))

        # The sample may hold only chances of 0 and 1.
        in_between = _blunder_rate(X_CAN_WIN, 0.25)
        return evidence.observe(repaired, [in_between])[0].miss is None and evidence.passes_as(repaired)

    return sign


def _ignores_chance(evidence: Evidence) -> bool:
    """Whether it makes the very same moves, with the same seed, when told never to blunder as when told always to."""
    board = parse_board(X_CAN_WIN)
    free = frozenset(free_squares(board))
    never, always = (evidence.answers_to([BoardCall(ANY_FREE, free, board, chance)] * 50) for chance in (0, 1))
    return never == always and free.issuperset(never)


def _tosses_a_coin(evidence: Evidence) -> bool:
    half = _blunder_rate(X_CAN_WIN, 0.5)

    def acts_as_half(chance: float) -> bool:
        return evidence.observe(lambda board, _: evidence.function(board, chance), [half])[0].miss is None

    return acts_as_half(0.1) and acts_as_half(0.9)


task.add(
    Mistake(
        "seeded-in-each-call",
        "Every call gets the very same random numbers, because `random.seed` starts them again from the same "
        "place. A seed is for repeating a whole experiment. Does it belong inside a player?",
        _sloppy("random.seed(0) or random.random() < chance"),
        seeds_random(BoardCall(ANY_FREE, frozenset(), parse_board(X_CAN_WIN), 0.5)),
    ),
    Mistake(
        "chance-inverted",
        "It is careful when it should be random, and random when it should be careful. "
        "`chance` is the probability of the random move.",
        _sloppy("random.random() >= chance"),
        _with_chance(lambda chance: 1 - chance),
    ),
    Mistake(
        "chance-as-percent",
        "`chance` runs from 0 to 1, not from 0 to 100. Compare it with a random number on the same scale.",
        _sloppy("random.uniform(0, 100) < chance"),
        _with_chance(lambda chance: 100 * chance),
    ),
    Mistake(
        "chance-ignored",
        "It plays the same way whatever `chance` is. Which line should make that matter?",
        _sloppy("random.random() < 0.5"),
        _ignores_chance,
    ),
    Mistake(
        "chance-as-coin-toss",
        "Every chance between 0 and 1 acts like 0.5.",
        _sloppy("random.randint(0, 1) < chance"),
        _tosses_a_coin,
        causes=[
            (
                written.uses("randint", "randrange", "round"),
                "Is your random number only ever 0 or 1? It needs to be able to fall anywhere in between.",
            ),
        ],
    ),
)
