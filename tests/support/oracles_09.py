"""Oracles for lesson 09. They use neither the checker's cases nor the lesson's references."""

import random
from functools import cache
from itertools import combinations, pairwise
from math import isqrt

import tictac


@cache
def _boards():
    """The unfinished boards of some seeded games."""
    rng = random.Random(9)
    boards = []
    for size in [3] * 40 + [4] * 6 + [5] * 2:
        board = tictac.new_board(size)
        while tictac.outcome(board) is None:
            boards.append(board)
            board = tictac.place_mark(board, tictac.whose_turn(board), rng.choice(tictac.free_squares(board)))
    return boards


def _endgames():
    return [board for board in _boards() if board.count(" ") <= 5]


def _turned(board):
    size = isqrt(len(board))
    return [mark for column in range(size) for mark in board[column::size][::-1]]


def _smallest_twin(board):
    size = isqrt(len(board))
    twins = [board, [mark for column in range(size) for mark in board[column::size]]]
    for _ in range(6):
        twins.append(_turned(twins[-2]))
    return min(map(tuple, twins))


def _noting(function, asked):
    return lambda board: asked.append(board) or function(board)


def _caches(function):
    for board in _endgames():
        known, asked = {}, []
        if not function(list(board), known, str) == known.get(str(board)) == tictac.minimax(board):
            return False
        if function(list(board), known, _noting(str, asked)) != known[str(board)] or set(map(str, asked)) != {
            str(board)
        }:
            return False
    return True


def _prunes(function):
    if any(function(list(board), -2, 2, tictac.free_squares) != tictac.minimax(board) for board in _endgames()):
        return False
    asked = []
    function(tictac.parse_board("OX./.X./..."), -2, 2, _noting(tictac.free_squares, asked))
    return 1 < len(asked) < 400  # Without pruning, over 550 boards need their moves listed.


def _orders(function):
    for board in _boards():
        squares, every_line = function(list(board)), tictac.winning_lines(isqrt(len(board)))
        counts = [sum(square in line for line in every_line) for square in squares]
        if sorted(squares) != tictac.free_squares(board) or any(first < second for first, second in pairwise(counts)):
            return False
    return True


def _lists_lines(function):
    for size, length in [(3, 3), (4, 3), (6, 4), (9, 5), (10, 3)]:
        lines = []
        for first, last in combinations(range(size * size), 2):
            gaps = {last // size - first // size, abs(last % size - first % size)}
            if gaps - {0} == {length - 1}:
                lines.append(list(range(first + 1, last + 2, (last - first) // (length - 1))))
        if sorted(map(sorted, function(size, length))) != sorted(lines):
            return False
    return True


ORACLES = {
    "cached_minimax": _caches,
    "rotated": lambda function: all(function(list(board)) == _turned(board) for board in _boards()),
    "canonical": lambda function: all(function(list(board)) == _smallest_twin(board) for board in _boards()),
    "alpha_beta": _prunes,
    "ordered_moves": _orders,
    "short_lines": _lists_lines,
}
