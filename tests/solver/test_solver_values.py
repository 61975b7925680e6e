"""`solve` and `move_values` against plain minimax and the known values."""

import random
from dataclasses import FrozenInstanceError
from math import inf

import pytest

from tictac.game.board import new_board
from tictac.game.moves import after_move, free_squares, other, whose_turn
from tictac.game.notation import parse_board
from tictac.game.players import winning_squares
from tictac.game.positions import all_positions
from tictac.game.rules import outcome
from tictac.game.search import minimax
from tictac.solver import Solution, limits, move_values, perfect, solve


def seeded_positions(size, in_a_row, free, count):
    """Unfinished games with this many free squares. Wins are avoided and blocked, to keep them open."""
    chance = random.Random(f"{size} {in_a_row} {free}")
    while count:
        board = new_board(size)
        while len(free_squares(board)) > free and outcome(board, in_a_row) is None:
            mark = whose_turn(board)
            wins = winning_squares(board, mark, in_a_row)
            quiet = [square for square in free_squares(board) if square not in wins]
            blocks = winning_squares(board, other(mark), in_a_row)
            board = after_move(board, chance.choice(blocks or quiet or wins))
        if outcome(board, in_a_row) is None:
            count -= 1
            yield board


def assert_agrees_with_minimax(board, in_a_row):
    expected = {square: minimax(after_move(board, square), in_a_row) for square in free_squares(board)}
    value = minimax(board, in_a_row)
    solution = solve(board, in_a_row, inf)
    assert (solution.value, solution.proven, expected[solution.square]) == (value, True, value), board
    assert move_values(board, in_a_row, inf) == expected, board
    assert expected[perfect(board, in_a_row)] == value, board


def test_every_unfinished_3x3_position():
    random.seed(0)
    boards = [board for board in all_positions() if outcome(board) is None]
    assert len(boards) == 4520
    for board in boards:
        assert_agrees_with_minimax(board, None)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "in_a_row", "free", "count"),
    [(4, 3, 10, 5), (4, 3, 7, 40), (4, 4, 9, 5), (4, 4, 6, 40), (5, 4, 9, 5), (5, 4, 6, 40), (5, 5, 7, 10)],
)
def test_seeded_bigger_positions(size, in_a_row, free, count):
    random.seed(0)
    for board in seeded_positions(size, in_a_row, free, count):
        assert_agrees_with_minimax(board, in_a_row)


@pytest.mark.parametrize(
    ("size", "in_a_row", "value"),
    [(3, 3, 0), (4, 3, 1), (4, 4, 0), (5, 4, 0), (5, 5, 0), (6, 4, 1), (6, 5, 0)],
)
def test_known_values_of_empty_boards(size, in_a_row, value):
    solution = solve(new_board(size), in_a_row, inf)
    assert (solution.value, solution.proven) == (value, True)


@pytest.mark.parametrize(
    ("text", "in_a_row", "value"),
    [
        ("XXX/OO./...", None, 1),
        ("OOO/XX./X..", None, -1),
        ("XOX/XOO/OXX", None, 0),
        ("XOX/OXO/OXX", None, 1),
        ("XXX./OO../..../....", 3, 1),
    ],
)
def test_a_finished_game_has_a_value_and_no_moves(text, in_a_row, value):
    board = parse_board(text, in_a_row)
    assert solve(board, in_a_row) == Solution(value, None, True)
    assert move_values(board, in_a_row) == {}


def test_with_no_time_it_claims_nothing_and_takes_a_central_square():
    solution = solve(new_board(10), 5, 0)
    assert (solution.value, solution.proven) == (0, False)
    assert solution.square in (45, 46, 55, 56)
    assert move_values(new_board(10), 5, 0) == dict.fromkeys(range(1, 101))


def test_with_no_time_it_still_wins_and_blocks():
    assert solve(parse_board("XXX../OOO../...../...../.....", 4), 4, 0) == Solution(1, 4, True)
    assert solve(parse_board("XXX../...../.OO../...../.....", 4), 4, 0).square == 4


def test_hard_squares_do_not_starve_an_easy_one(monkeypatch):
    ticks = iter(range(10**9))
    monkeypatch.setattr(limits, "monotonic", lambda: next(ticks) / 5000)  # The same on any machine.
    board = new_board(10)
    for square in (95, 44, 96, 47, 97, 25):
        board = after_move(board, square)
    values = move_values(board, 5, 0.5)
    assert values[98] == 1  # Four with both ends open, and nearly the last square to be looked at.
    assert None in values.values()


def test_it_repeats_itself_and_leaves_the_board_and_random_alone():
    board = parse_board("...../.X.../..O../...../.....", 4)
    before, state = list(board), random.getstate()
    first = solve(board, 4, inf)
    move_values(board, 4, 0.01)
    assert solve(tuple(board), 4, inf) == first
    assert (board, random.getstate()) == (before, state)


def test_a_solution_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        solve(new_board(3)).value = 1
