"""Oracles for the matchbox machine. Each works out the right answer for itself, from the lesson's words."""

import copy
import random
from collections import Counter

import tictac

GAINS = {"X": 3, "draw": 1, "O": -1}


def _boards():
    rng = random.Random(13)
    for size in [3] * 20 + [4, 5]:
        board = tictac.new_board(size)
        while tictac.outcome(board) is None:
            yield list(board)
            board = tictac.place_mark(board, tictac.whose_turn(board), rng.choice(tictac.free_squares(board)))


def _fresh(board):
    return {index + 1: 3 for index, mark in enumerate(board) if mark == " "}


def _makes_boxes(function):
    return all(function(board) == _fresh(board) for board in _boards())


def _finds_boxes(function):
    machine, expected = {}, {}
    for board in _boards():
        label = tictac.board_code(board)
        expected.setdefault(label, _fresh(board))
        box = function(machine, board)
        if machine != expected or box is not machine[label]:
            return False
        box[min(box)] += 1
        expected[label][min(box)] += 1
    return True


def _draws_fairly(function):
    random.seed(13)
    for box in {6: 1}, {8: 1, 2: 2}, {1: 4, 3: 1, 14: 5}:
        given = dict(box)
        seen = Counter(function(given) for _ in range(4000))
        shares = {square: beads / sum(box.values()) for square, beads in box.items()}
        if given != box or any(abs(seen[square] / 4000 - shares.get(square, 0)) > 0.04 for square in [*seen, *box]):
            return False
    return True


def _reinforces(function):
    rng = random.Random(13)
    for result in list(GAINS) * 40:
        history = [({n: rng.randint(1, 5) for n in (2, 4, 6)}, rng.choice([2, 4, 6])) for _ in range(4)]
        expected = [({**box, n: box[n] + GAINS[result] or 1}, n) for box, n in history]
        function(history, result)
        if history != expected:
            return False
    return True


def _trains(function):
    """With the same dice, the same games and the same beads as the reference."""
    machine = {}
    for seed, size in enumerate([3] * 60 + [4] * 3):
        twin = copy.deepcopy(machine)
        random.seed(seed)
        expected = tictac.training_game(twin, tictac.easy, size)
        random.seed(seed)
        if function(machine, tictac.easy, size) != expected or machine != twin:
            return False
    return True


ORACLES = {
    "new_matchbox": _makes_boxes,
    "find_matchbox": _finds_boxes,
    "draw_bead": _draws_fairly,
    "reinforce": _reinforces,
    "training_game": _trains,
}
