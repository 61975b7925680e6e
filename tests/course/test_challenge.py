import random

import pytest

import tictac as t
from tests.support.learner import notebook
from tictac.course.files import model_answers
from tictac.game.moves import after_move

SEARCH = model_answers("08_unbeatable")


def challenged(*cells):
    return t.beat_my_ai(notebook(*cells)["player"])


def test_a_plain_minimax_is_proved_unbeatable():
    result = challenged(*SEARCH.values(), "player = best_move")
    assert (result.proven, result.beaten) == (True, False) and "this is a proof" in repr(result)


@pytest.mark.parametrize(
    "changes",
    [
        {"place_mark(board,": "place_mark(copy.deepcopy(board),"},
        {"minimax": "quick_value", "best_move": "quick_move", "score(board)": "score(board) * (1 + board.count(' '))"},
    ],
    ids=["slow", "under new names"],
)
def test_any_plain_search_is_proved(changes):
    source = SEARCH["minimax"] + SEARCH["best_move"] + "player = best_move"
    for old, new in changes.items():
        source = source.replace(old, new)
    assert challenged("import copy", source).proven


@pytest.mark.slow
def test_a_player_that_runs_out_of_steps_is_not_called_beatable():
    result = challenged("def player(board):\n    for _ in range(10**8): pass\n    return best_move(board)")
    assert (result.beaten, result.proven) == (False, False)
    assert "may only be slow" in repr(result) and "beaten" not in repr(result)


def test_a_move_left_in_a_global_is_not_spoiled_by_the_memory():
    search = SEARCH["minimax"].replace("    if outcome", "    global choice\n    if outcome")
    choose = "    choice = free_squares(board)[values.index((max if mark == 'X' else min)(values))]\n"
    search = search.replace("    if mark ==", f"{choose}    if mark ==")
    assert challenged(search, "def player(board):\n    minimax(board)\n    return choice").proven


@pytest.mark.parametrize(
    ("minimax", "words"),
    [("def minimax(board): ...", "Your minimax is not written yet"), ("", "leans on the ready-made minimax")],
)
def test_leaning_on_our_search_is_said(minimax, words):
    assert words in repr(challenged(minimax, SEARCH["best_move"], "player = best_move"))
    assert "ready-made" not in repr(challenged(SEARCH["minimax"], SEARCH["best_move"], "player = best_move"))


def test_the_shortest_loss_is_replayed_with_the_losing_move():
    result = challenged("def player(board): return free_squares(board)[0]")
    assert (result.beaten, result.proven, result.mark, len(result.moves)) == (True, False, "O", 5)
    boards = [t.new_board(3)]
    for square in result.moves:
        assert t.whose_turn(boards[-1]) == "X" or square == t.free_squares(boards[-1])[0]
        boards.append(after_move(boards[-1], square))
    assert t.winner(boards[-1]) == "X"
    assert t.minimax(boards[result.losing_move - 1]) < 1 == t.minimax(boards[result.losing_move])
    assert result._repr_html_().count("<img") == 5 and "The losing move" in result._repr_html_()


def test_one_weak_spot_as_x_is_found():
    result = challenged("def player(board): return 9 if board_code(board) == 'XXO/.O./...' else best_move(board)")
    assert (result.mark, result.moves, result.losing_move) == ("X", [1, 5, 2, 3, 9, 7], 5)


@pytest.mark.slow
def test_a_fork_beats_the_rules_and_chance_is_left_as_it_was():
    state = random.getstate()
    result = t.beat_my_ai(t.medium)
    assert (result.beaten, len(result.moves)) == (True, 7) and "uses chance" in repr(result)
    assert random.getstate() == state


@pytest.mark.slow
@pytest.mark.parametrize(
    "cell",
    [
        "player = perfect",
        "import random\ndef player(board): return best_move(board) if random.random() > 1e-9 else 0",
        "import secrets\ndef player(board): return best_move(board) if secrets.randbelow(10**12) else 0",
    ],
)
def test_chance_gets_no_proof(cell):
    result = challenged(cell)
    assert (result.beaten, result.proven) == (False, False) and "not a proof" in repr(result)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return 5", "chose 5, which is not free"),
        ("return board[99]", "IndexError"),
        ("while 'X' in board: pass\n    return 1", "did not finish choosing"),
        ("...", "Finish player first"),
    ],
)
def test_a_faulty_player_is_explained(body, words):
    result = challenged(f"def player(board):\n    {body}")
    assert not result.proven and words in repr(result)
