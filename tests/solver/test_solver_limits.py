"""Bad input, bounded memory, threads and imports."""

import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from math import inf, nan

import pytest

from tictac.game.board import new_board
from tictac.game.moves import after_move
from tictac.solver import blocking, lines, move_values, perfect, player, solve, winning
from tictac.solver.limits import Table


@pytest.mark.parametrize("function", [solve, move_values, perfect])
@pytest.mark.parametrize(
    ("board", "in_a_row", "cause"),
    [
        (None, None, "list of marks, not NoneType"),
        ("XO./.X./...", None, "list of marks, not str"),
        ([], None, "size must be .* not 0"),
        (new_board(2), None, "size must be .* not 2"),
        (new_board(11), None, "size must be .* not 11"),
        ([" "] * 10, None, "must be square.* has 10"),
        (list("x        "), None, "square 1 holds 'x'"),
        ([" "] * 8 + [[]], None, r"square 9 holds \[\]"),
        (list("O        "), None, "X has 0 and O has 1"),
        (list("XX       "), None, "X has 2 and O has 0"),
        (list("XXXOOO   "), None, "both won"),
        (list("XXXOO O  "), None, "O moved after X had won"),
        (list("XXX OO O        "), 3, "O moved after X had won"),
        *[(new_board(4), bad, f"in a row .* not {bad!r}") for bad in (0, 2, 5, 3.0, "3", True)],
    ],
)
def test_a_bad_board_or_line_length_is_named(function, board, in_a_row, cause):
    with pytest.raises(ValueError, match=cause):
        function(board, in_a_row)


@pytest.mark.parametrize("function", [solve, move_values])
@pytest.mark.parametrize("seconds", [-1, -inf, nan, None, "1", True])
def test_bad_seconds_are_named(function, seconds):
    with pytest.raises(ValueError, match=f"seconds must be .* not {seconds!r}"):
        function(new_board(3), None, seconds)


def test_seconds_may_be_too_big_for_a_float():
    assert solve(new_board(4), 3, 10**400).proven


def test_perfect_refuses_a_finished_game():
    with pytest.raises(ValueError, match="the game is over"):
        perfect(list("XXXOO    "))


@pytest.mark.slow
def test_small_tables_stay_small_and_change_no_value(monkeypatch):
    board = after_move(after_move(after_move(new_board(5), 1), 13), 8)
    expected = move_values(board, 4, inf)
    sizes = []
    remember = Table.remember

    def watched_remember(table, key, value):
        remember(table, key, value)
        sizes.append(len(table))

    monkeypatch.setattr(Table, "remember", watched_remember)
    monkeypatch.setattr(winning, "TABLE_ENTRIES", 100)
    monkeypatch.setattr(blocking, "TABLE_ENTRIES", 100)
    assert move_values(board, 4, inf) == expected
    assert max(sizes) == 100 < len(sizes)


def test_what_outlives_a_call_is_bounded():
    random.seed(0)
    for _ in range(3 * player.REMEMBERED_WINS):
        perfect(new_board(4), 3)
    assert len(player._recent_wins) == player.REMEMBERED_WINS

    capacity = lines.indexes.cache_info().maxsize
    for squares in range(capacity + 10):
        lines.square_weights([squares])
        lines.indexes(squares)
    assert lines.indexes.cache_info().currsize == capacity
    assert lines._weight_on_each_square.cache_info().currsize == capacity


def test_threads_get_the_answers_that_they_would_get_alone():
    jobs = [(after_move(new_board(4), square), in_a_row) for square in range(1, 17) for in_a_row in (3, 4)]

    def answers(job):
        return solve(*job, inf), move_values(*job, inf)

    alone = [answers(job) for job in jobs]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(answers, jobs)) == alone
    finally:
        sys.setswitchinterval(interval)


def test_it_imports_only_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); import tictac.solver; "
        "print(*{name.split('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    output = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert output.split() == ["tictac"]
