"""No wrong answer passes because the steps ran out, because work was shared, or because of the cases' order."""

import pytest

import tictac
from tests.support.course import EXERCISES
from tests.support.learner import checked
from tictac.checker.comparing.covering import covering_set
from tictac.course.files import model_answers
from tictac.game.rules import full_lines

pytestmark = pytest.mark.slow

WINNER = model_answers("04_winning")["winner"]
SLOW_WINNER = WINNER.replace("    for mark", "    for i in range(20000): pass\n    for mark")
IN_A_HELPER = """
def best_move(board):
    def search(board, sign):
        if outcome(board):
            return sign * score(board), None
        squares = free_squares(board)
        SLIP
        return max((-search(place_mark(board, whose_turn(board), s), -sign)[0], s) for s in squares)
    return search(board, 1 if whose_turn(board) == "X" else -1)[1]
"""
SEARCH = """
def minimax(board):
    {declare}
    if outcome(board) or {too_deep}:
        return score(board)
    {down}
    values = [minimax(place_mark(board, whose_turn(board), n)) for n in free_squares(board)]
    {up}
    return max(values) if whose_turn(board) == "X" else min(values)
"""


def test_the_covering_set_has_every_kind_of_position():
    boards = [case.board for case in covering_set(EXERCISES["winner"].cases) if case.size == 3]
    lines = {(mark, line) for board in boards for mark in "XO" for line in full_lines(board, mark)}
    assert len(lines) == 16 and len(boards) < 60
    assert {tictac.outcome(board) for board in boards if " " not in board} == {"X", "draw"}
    assert {board.count(" ") for board in boards} == set(range(10))
    assert sum(board.count(" ") == 8 for board in boards) == 9


def test_a_slow_answer_is_still_tried_on_full_boards():
    result = checked(
        "winner", SLOW_WINNER.replace("    for mark", "    if ' ' not in board: return None\n    for mark")
    )
    assert result.status == "failed" and " " not in result.board


def test_a_slow_right_answer_is_told_just_what_was_tried():
    result = checked("winner", SLOW_WINNER)
    assert (result.status, result.exhaustive) == ("passed", False)
    assert result.lines == [
        f"It is right on the {result.cases:,} cases that were tried, out of 5,888. The rest would take it too long.",
        "They include every line for both marks, wins on the last move, draws, every first move "
        "and every stage of a game.",
    ]


def test_what_could_not_be_covered_is_said(monkeypatch):
    monkeypatch.setattr("tictac.checker.comparing.trial.COVERING_SHARE", 0)
    assert "do not include every line for both marks, wins on the last move, draws or" in str(
        checked("winner", SLOW_WINNER)
    )


def test_a_search_in_a_nested_helper_is_proved_everywhere():
    assert checked("best_move", IN_A_HELPER.replace("SLIP", "")).exhaustive


@pytest.mark.parametrize("spoiler", ["", "random.random(); "], ids=["shared", "too chancy to share"])
def test_a_search_that_is_wrong_only_at_the_opening_fails(spoiler):
    slip = spoiler + "squares = squares[:3] if len(squares) == 8 else squares"
    result = checked("best_move", "import random", IN_A_HELPER.replace("SLIP", slip))
    assert (result.status, result.board) == ("failed", tictac.parse_board("X../.../..."))


def test_an_endless_loop_at_the_opening_is_not_taken_for_a_slow_search():
    result = checked("best_move", IN_A_HELPER.replace("SLIP", "while len(squares) == 9: pass"))
    assert result.status == "failed" and "did not finish" in str(result)


@pytest.mark.parametrize(
    ("set_up", "declare", "too_deep", "down", "up"),
    [
        ("depth = 0", "global depth", "depth == 4", "depth += 1", "depth -= 1"),
        ("path = []", "", "len(path) == 4", "path.append(1)", "path.pop()"),
        ("class At: depth = 0", "", "At.depth == 4", "At.depth += 1", "At.depth -= 1"),
    ],
)
def test_sharing_is_not_fooled_by_a_depth_kept_outside(set_up, declare, too_deep, down, up):
    source = SEARCH.format(declare=declare, too_deep=too_deep, down=down, up=up)
    assert checked("minimax", set_up, source).status == "failed"


def test_a_global_that_the_caller_sets_is_part_of_the_question():
    cell = """
    def value(board):
        if outcome(board):
            return score(board) * (1 if me == "X" else -1)
        values = [value(place_mark(board, whose_turn(board), n)) for n in free_squares(board)]
        return max(values) if whose_turn(board) == me else min(values)
    def best_move(board):
        global me
        me = whose_turn(board)
        return max(free_squares(board), key=lambda n: value(place_mark(board, me, n)))
    """
    assert checked("best_move", cell).exhaustive


def test_a_shared_answer_is_the_callers_own_to_change():
    cell = """
    def search(board):
        if outcome(board):
            return {"value": score(board)}
        options = []
        for n in free_squares(board):
            options.append(search(place_mark(board, whose_turn(board), n)))
            assert "mine" not in options[-1]
            options[-1] |= {"square": n, "mine": True}
        best = (max if whose_turn(board) == "X" else min)(options, key=lambda option: option["value"])
        return {"value": best["value"], "square": best["square"]}
    def best_move(board):
        return search(board)["square"]
    """
    assert checked("best_move", cell).exhaustive


@pytest.mark.parametrize(
    "cell",
    [
        "new = True\ndef whose_turn(board):\n    global new\n    if new:\n        new = False\n        return 'X'",
        "seen = []\ndef whose_turn(board):\n    if not seen:\n        seen.append(1)\n        return 'X'",
        "seen = []\ndef whose_turn(board):\n    if board in seen[-1:]: return 'X'\n    seen[:] = [board]",
    ],
)
def test_a_result_that_depends_on_earlier_calls_is_caught(cell):
    result = checked("whose_turn", cell + "\n    return 'XO'[board.count('X') - board.count('O')]")
    assert (result.status, result.mistake) == ("failed", "keeps-state")
