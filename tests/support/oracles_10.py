"""Oracles for lesson 10. They take the objects through seeded games, and share no script with the check."""

import random
from contextlib import redirect_stdout
from io import StringIO

import tictac


def _games():
    """Each game as its size and the boards that it passes through, with the move that is made from each."""
    rng = random.Random(10)
    for size in [3] * 60 + [4, 5, 6] * 4:
        cells, turns = tictac.new_board(size), []
        while tictac.outcome(cells) is None:
            square = rng.choice(tictac.free_squares(cells))
            turns.append((cells, square))
            cells = tictac.place_mark(cells, tictac.whose_turn(cells), square)
        yield size, turns, cells


def _oracle(assertions):
    def oracle(kind):
        try:
            with redirect_stdout(StringIO()):
                for size, turns, final in _games():
                    assertions(kind, size, turns, final)
        except Exception:
            return False
        return True

    return oracle


def _board(kind, size, turns, final):
    board, untouched = kind(size), kind(size)
    for cells, square in turns:
        assert (board.cells, board.turn(), board.result()) == (cells, tictac.whose_turn(cells), None)
        board.place(square)
    assert (board.cells, board.result()) == (final, tictac.outcome(final))
    assert untouched.cells == tictac.new_board(size)


def _plays(player, idle, turns, squares):
    assert [player(list(cells)) for cells, _ in turns] == squares
    assert (player.name, player.moves, idle.name, idle.moves) == ("busy", squares, "idle", [])


def _player(kind, size, turns, final):
    _plays(kind("busy"), kind("idle"), turns, [cells.index(" ") + 1 for cells, _ in turns])


def _person(kind, size, turns, final):
    squares = [square for _, square in turns]
    ask = tictac.replies(*(text for square in squares for text in ("no", str(square))))
    _plays(kind("busy", ask), kind("idle", None), turns, squares)


def _computer(kind, size, turns, final):
    squares = [square for _, square in turns]
    _plays(kind("busy", tictac.plays(*squares)), kind("idle", None), turns, squares)


def _game(kind, size, turns, final):
    strategy = tictac.plays(*(square for _, square in turns))
    left, right = tictac.Computer("left", strategy), tictac.Computer("right", strategy)
    game, scores = kind(left, right, size), {"left": 0, "right": 0, "draw": 0}
    for x, o in (left, right), (right, left), (right, left):
        left.moves, right.moves = [], []
        assert game.play(x).cells == final
        assert (x.moves, o.moves) == tuple([square for _, square in turns[first::2]] for first in (0, 1))
        scores[{"X": x.name, "O": o.name, "draw": "draw"}[tictac.outcome(final)]] += 1
        assert game.scores == scores


ORACLES = {
    "Board": _oracle(_board),
    "Player": _oracle(_player),
    "Person": _oracle(_person),
    "Computer": _oracle(_computer),
    "Game": _oracle(_game),
}
