"""The short cuts, on positions too open for minimax, against searches that take none of them."""

import random
from functools import cache
from math import inf

import pytest

from tictac.game.board import new_board
from tictac.game.moves import after_move, free_squares
from tictac.game.rules import line_table, outcome
from tictac.solver import solve
from tictac.solver.blocking import BlockingSearch
from tictac.solver.limits import Budget
from tictac.solver.lines import board_lines, indexes, symmetries, union
from tictac.solver.pairing import best_pairing
from tictac.solver.position import read_position


def random_boards(size, in_a_row, marks, count):
    chance = random.Random(f"{size} {in_a_row} {marks}")
    while count:
        board = new_board(size)
        for _ in range(marks):
            board = after_move(board, chance.choice(free_squares(board)))
        if outcome(board, in_a_row) is None:
            count -= 1
            yield board


@cache
def plain_value(mine, theirs):
    """Negamax on each player's lines, knowing only that a threat must be blocked."""
    if any(line.bit_count() == 1 for line in mine):
        return 1
    threats = union(line for line in theirs if line.bit_count() == 1)
    moves = indexes(threats or union(mine | theirs))
    best = -1 if moves else 0
    for index in moves:
        left = frozenset(line for line in theirs if not line >> index & 1)
        best = max(best, -plain_value(left, frozenset(line & ~(1 << index) for line in mine)))
        if best == (1 if mine else 0):
            break
    return best


def plain_value_of(board, in_a_row):
    position = read_position(board, in_a_row)
    if (value := position.final_value()) is None:
        value = plain_value(frozenset(position.my_lines()), frozenset(position.their_lines()))
    return position.sign * value


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "in_a_row", "marks", "count"), [(4, 3, 2, 20), (4, 3, 3, 30), (5, 4, 11, 20), (6, 4, 21, 60)]
)
def test_values_and_moves_match_a_plain_search(size, in_a_row, marks, count):
    for board in random_boards(size, in_a_row, marks, count):
        solution = solve(board, in_a_row, inf)
        assert solution.value == plain_value_of(board, in_a_row), board
        assert solution.value == plain_value_of(after_move(board, solution.square), in_a_row), board


@pytest.mark.slow
def test_a_wall_holds_when_the_attacker_is_given_every_other_square():
    searched = 0
    for board in random_boards(5, 4, 9, 150):
        position = read_position(board, 4)
        lines = position.my_lines()
        wall = BlockingSearch(Budget(inf)).wall(lines, symmetries(5, position.mine, position.theirs))
        if wall is not None:
            searched += best_pairing(lines).shortfall > 0
            assert all(line & wall for line in lines), board
            assert plain_value(frozenset(line & wall for line in lines), frozenset()) == 0, board
    assert searched >= 10


def test_no_wall_is_claimed_on_3x3_where_only_threats_save_the_defender():
    assert BlockingSearch(Budget(inf)).wall(list(board_lines(3, 3)), symmetries(3)) is None


@pytest.mark.parametrize("size", range(3, 11))
def test_the_lines_are_those_of_the_reference_game(size):
    for in_a_row in range(3, size + 1):
        lines = [tuple(index + 1 for index in indexes(line)) for line in board_lines(size, in_a_row)]
        assert sorted(lines) == sorted(line_table(size, in_a_row))


def test_pairing_needs_two_squares_a_line():
    assert best_pairing(list(board_lines(5, 5))).shortfall == 0  # 12 lines and 25 squares
    assert best_pairing(list(board_lines(4, 4))).shortfall == 4  # 10 lines and 16 squares
