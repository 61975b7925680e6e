"""The games that `training_game` is tried on.

Most use a machine with one square in each box. That fixes the game, however the learner's code uses randomness.
"""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tictac.authoring.cases import Case, Function, Miss, Reason
from tictac.authoring.display import wording
from tictac.authoring.randomness import out_of_proportion
from tictac.game.board import Square, new_board
from tictac.game.matchboxes import FIRST_BEADS, Machine
from tictac.game.moves import after_move, free_squares
from tictac.game.notation import board_code
from tictac.game.rules import outcome
from tictac.lessons.lesson13_learning_machine.boxes import copy_of, in_full
from tictac.lessons.lesson13_learning_machine.referee import Referee

QUICK_WIN, QUICK_LOSS = (1, 4, 2, 5, 3), (1, 4, 2, 5, 9, 6)
DRAW, LAST_MOVE_WIN = (1, 5, 9, 2, 8, 7, 3, 6, 4), (1, 2, 3, 4, 5, 6, 8, 7, 9)
BIGGER_GAMES = [
    (4, (1, 5, 2, 6, 3, 7, 4)),
    (4, (1, 13, 2, 14, 3, 15, 5, 16)),
    (4, (1, 3, 2, 4, 7, 5, 8, 6, 9, 11, 10, 12, 15, 13, 16, 14)),
    (5, (5, 1, 9, 2, 13, 3, 17, 4, 21)),
]
RANDOM_GAMES = 120
GAMES_FROM_NOTHING = 20
OPENINGS = 300
UNFAIR = "unfair"


class Training(Case):
    """One game, or several in a row on the same machine. O takes the first of its replies that is free."""

    may_pass_at_random = False

    def __init__(self, machine: Machine, replies: Sequence[Square], size: int, games: int = 1) -> None:
        self.machine, self.replies, self.games, self._size = machine, replies, games, size
        self.calls = 10 * games  # A game takes the steps of many plain calls.

    @property
    def size(self) -> int:
        return self._size

    def run(self, function: Function) -> Miss | None:
        random.seed(self.games)  # The case then goes the same way alone as it does after others.
        machine = copy_of(self.machine)
        for game in range(self.games):
            referee = Referee(machine, self.replies, self.size)
            if miss := referee.verdict(machine, function(machine, referee.opponent, self.size)):
                return replace(miss, did=f"In game {game + 1}: {wording.what_happened(miss)}") if game else miss
        return None

    def _game(self, name: str, machine: str) -> str:
        return f"{name}({machine}, plays({', '.join(map(str, self.replies))}), {self.size})"

    def call(self, name: str) -> str:
        return self._game(name, "machine")

    def code(self, name: str) -> str:
        return self.code_showing_conduct(name) if self.games > 1 else self._game(name, in_full(self.machine))

    def code_showing_conduct(self, name: str) -> str:
        return f"boxes = {in_full(self.machine)}; {', '.join([self._game(name, 'boxes')] * self.games)}, boxes"

    def blocks(self, miss: Miss) -> list[tuple[str, str]]:
        boxes = "\n".join(f"{in_full(label)}: {in_full(box)}" for label, box in self.machine.items())
        return [("At the start, the machine held:", boxes or "no boxes")]

    def wanted(self, miss: Miss) -> Reason:
        return "It should play the game to its end, learn from it, and return its outcome.", ()


class Openings(Training):
    """The first move must follow the beads, in many games from the same start."""

    def __init__(self) -> None:
        self.box = {1: 1, 5: 4}
        super().__init__({board_code(new_board(3)): self.box}, range(1, 10), 3)
        self.calls *= OPENINGS

    def run(self, function: Function) -> Miss | None:
        random.seed(OPENINGS)
        seen: Counter[int] = Counter()
        for _ in range(OPENINGS):
            machine = copy_of(self.machine)
            referee = Referee(machine, self.replies, self.size)
            if miss := referee.verdict(machine, function(machine, referee.opponent, self.size)):
                return miss
            seen[referee.moves[0][1]] += 1
        stray = out_of_proportion(seen, self.box)
        if stray is None:
            return None
        square, likely = stray
        did = f"In {OPENINGS} games from this start, it opened on square {square} in {seen[square]}."
        wanted = f"That has {self.box[square]} of the 5 beads, so it should be between {likely[0]} and {likely[-1]}."
        return Miss("conduct", did, wanted=wanted, fault=UNFAIR)

    def code_showing_conduct(self, name: str) -> str:
        game = f"boxes = {in_full(self.machine)}; {self._game(name, 'boxes')}"
        return f'for attempt in range(20): {game}; print(boxes["{next(iter(self.machine))}"])'


def _rigged(moves: Sequence[Square], size: int = 3, beads: int = FIRST_BEADS, games: int = 1) -> Training:
    """A machine that can only play this game."""
    board, machine = new_board(size), {}
    for made, square in enumerate(moves):
        if made % 2 == 0:
            machine[board_code(board)] = {square: beads}
        board = after_move(board, square)
    return Training(machine, moves[1::2], size, games)


def _random_game(rng: random.Random) -> list[Square]:
    board, moves = new_board(3), []
    while outcome(board) is None:
        moves.append(rng.choice(free_squares(board)))
        board = after_move(board, moves[-1])
    return moves


def training_cases() -> list[Case]:
    rng = random.Random(1961)
    cases: list[Case] = [_rigged(moves) for moves in (QUICK_WIN, QUICK_LOSS, DRAW, LAST_MOVE_WIN)]
    cases.insert(1, _rigged(QUICK_WIN, games=2))  # Early, before a history that is never emptied has grown long.
    cases += [_rigged(QUICK_LOSS, beads=1), Training({}, range(1, 10), 3)]
    cases += [_rigged(moves) for moves in sorted((_random_game(rng) for _ in range(RANDOM_GAMES)), key=len)]
    cases += [Training({}, rng.sample(range(1, 10), 9), 3, games=3) for _ in range(GAMES_FROM_NOTHING)]
    return [*cases, Openings(), *(_rigged(moves, size) for size, moves in BIGGER_GAMES), Training({}, range(1, 17), 4)]
