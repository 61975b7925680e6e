"""Oracles that say whether a changed model answer still does its job. Each takes a function, and returns a bool.

They share nothing with the checker's cases or its ways of comparing: they make their own boards, by
playing seeded games, and compare with the reference directly.
"""

import copy
import random
from collections import Counter
from functools import cache
from importlib import import_module
from itertools import pairwise, product
from pathlib import Path

import tictac
from tictac.checker.cases import Call
from tictac.game.moves import after_move

SIZES = range(3, 13)
TEXTS = ["", " ", "q", "2.5", "3 4", " 2", "4 ", "\t6\n", "07", *map(str, range(-3, 28))]


@cache
def _games():
    """Seeded games, each as its list of boards. Half are played with some sense, so that big boards are won too."""
    rng = random.Random(2024)
    games = []
    for size, count in (3, 120), (4, 30), (5, 12):
        for number in range(count):
            aim = rng.choice(tictac.winning_lines(size)) if number % 2 else []
            keen = rng.choice("XO")
            boards = [tictac.new_board(size)]
            while tictac.outcome(board := boards[-1]) is None:
                free = tictac.free_squares(board)
                wanted = [square for square in free if (square in aim) == (tictac.whose_turn(board) == keen)]
                boards.append(after_move(board, rng.choice(wanted or free)))
            games.append(boards)
    return games


def _boards(test=lambda board: True):
    return [list(board) for board in dict.fromkeys(tuple(b) for game in _games() for b in game) if test(board)]


def _unfinished():
    return _boards(lambda board: tictac.outcome(board) is None)


def _endgames():
    return _boards(lambda board: board.count(" ") <= 4)


def _moves(game):
    return [next(n + 1 for n in range(len(new)) if old[n] != new[n]) for old, new in pairwise(game)]


def _agrees(name, calls, tidy=lambda answer: answer):
    """An oracle for an exercise with one right answer. `repr` tells 1 from True and from 1.0."""

    def oracle(function):
        for args in calls():
            given = copy.deepcopy(args)
            if repr(tidy(function(*given))) != repr(tidy(getattr(tictac, name)(*args))) or given != args:
                return False
        return True

    return oracle


def _chooses(calls, allowed):
    return lambda function: all(function(list(board), *rest) in allowed(board, *rest) for board, *rest in calls())


def _wins(board, mark):
    return [n for n in tictac.free_squares(board) if tictac.has_won(tictac.place_mark(board, mark, n), mark)]


def _rule_squares(board):
    me = tictac.whose_turn(board)
    return _wins(board, me) or _wins(board, tictac.other(me)) or tictac.free_squares(board)


def _best_squares(board):
    return [n for n in tictac.free_squares(board) if tictac.minimax(after_move(board, n)) == tictac.minimax(board)]


def _plays_like(name, allowed, *rests):
    """An oracle for a player that uses chance: only allowed moves, and each about as often as from the reference."""

    def oracle(function):
        random.seed(1)
        for rest in rests:
            if not _chooses(lambda rest=rest: [(board, *rest) for board in _unfinished()], allowed)(function):
                return False
            for code in "X../.O./...", "OX./.X./...", "XXX./OO../O.../....":
                board = tictac.parse_board(code)
                ours, right = (Counter(f(board, *rest) for _ in range(600)) for f in (function, getattr(tictac, name)))
                if any(abs(ours[square] - right[square]) > 75 for square in ours | right):
                    return False
        return True

    return oracle


def _asks_until_valid(function):
    rng = random.Random(3)
    for board in _unfinished():
        good = rng.choice(tictac.free_squares(board))
        bad = [text for text in rng.sample(TEXTS, 4) if tictac.parse_move(text, board) is None]
        waiting = [*bad, str(good)]
        if function(board, lambda prompt, waiting=waiting: waiting.pop(0)) != good or waiting:
            return False
    return True


def _plays_each_game(function):
    for game in _games():
        moves = _moves(game)
        if function(tictac.plays(*moves[::2]), tictac.plays(*moves[1::2]), tictac.board_size(game[0])) != game[-1]:
            return False
    return True


def _wins_quickly(function):
    for game in _games():
        for turns, (board, square) in enumerate(zip(game[1:], _moves(game), strict=True), start=1):
            size, watched = tictac.board_size(board), tictac.watched(board)
            lines = [line for line in tictac.winning_lines(size) if square in line and turns >= 2 * size - 1]
            if function(watched, square, turns) != tictac.winner(board) or set(watched.looked_at).difference(*lines):
                return False
    return True


def _sizes():
    return [(size,) for size in SIZES]


def _each(boards, *options):
    """Calls with each board, and each of the options as a second argument if there are any."""
    return lambda: list(product(boards(), options) if options else product(boards()))


def _any_order(lines):
    return sorted(map(sorted, lines))


def _trimmed(text):
    return [line.rstrip() for line in text.rstrip().split("\n")]


def by_its_calls(exercise):
    """For an exercise with no oracle here. It borrows the checker's arguments, but compares for itself."""
    calls = [case.args for case in exercise.cases if isinstance(case, Call)]
    assert calls, "an exercise with cases of its own kind needs an oracle in tests/support/oracles.py"
    return _agrees(exercise.name, lambda: calls)


def _one_answer(**calls):
    return {name: _agrees(name, each) for name, each in calls.items()}


ORACLES = _one_answer(
    count_squares=_sizes,
    new_board=_sizes,
    row_and_column=lambda: [(square + 1, size) for size in SIZES for square in range(size * size)],
    rows=_each(_boards),
    free_squares=_each(_boards),
    is_valid_move=_each(_boards, *range(-3, 28)),
    parse_move=lambda: list(product(TEXTS, _boards()[::5])),
    other=lambda: [("X",), ("O",)],
    place_mark=lambda: [(b, mark, n) for b in _unfinished() for mark in "XO" for n in tictac.free_squares(b)],
    whose_turn=_each(_unfinished),
    has_won=_each(_boards, "X", "O"),
    winner=_each(_boards),
    outcome=_each(_boards),
    earliest_win=_sizes,
    wins_through=lambda: [(board, n + 1) for board in _boards() for n in range(len(board)) if board[n] != " "],
    score=_each(lambda: _boards(tictac.outcome)),
    count_games=_each(_endgames),
    minimax=_each(_endgames),
) | {
    "board_text": _agrees("board_text", _each(_boards), _trimmed),
    "ask_move": _asks_until_valid,
    "row_lines": _agrees("row_lines", _sizes, _any_order),
    "winning_lines": _agrees("winning_lines", _sizes, _any_order),
    "play_game": _plays_each_game,
    "tally": _agrees("tally", lambda: [([tictac.outcome(game[-1]) for game in _games()[:n]],) for n in range(60)]),
    "quick_winner": _wins_quickly,
    "random_move": _plays_like("random_move", tictac.free_squares, ()),
    "winning_move": _chooses(_each(_unfinished, "X", "O"), lambda board, mark: _wins(board, mark) or [None]),
    "rule_move": _plays_like("rule_move", _rule_squares, ()),
    "sloppy_move": _plays_like(
        "sloppy_move",
        lambda board, chance: tictac.free_squares(board) if chance else _rule_squares(board),
        *[(0,), (0.3,), (0.7,), (1,)],
    ),
    "best_move": _chooses(_each(lambda: [b for b in _endgames() if tictac.outcome(b) is None]), _best_squares),
}

# A later lesson keeps its oracles in a file of its own, such as oracles_09.py.
for _path in sorted(Path(__file__).parent.glob("oracles_*.py")):
    ORACLES |= import_module(f"tests.support.{_path.stem}").ORACLES
