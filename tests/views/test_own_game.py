"""`play_mine`: a game on the learner's own functions."""

import re

import pytest

import tictac
from tests.support.learner import notebook
from tests.views.test_widgets import click, words
from tictac.course.files import model_answers


def mine(*cells, options=""):
    return notebook(*cells, f"game = play_mine({options})")["game"]


@pytest.mark.parametrize("lesson", ["01_board", "02_input", "03_turns", "04_winning", "05_game_loop", "06_early_exit"])
def test_a_game_runs_on_each_lessons_answers(lesson):
    game = mine(*model_answers(lesson).values())
    click(game, 1, 1, 5, 9, 2, 8, 7, 3, 4, 6, 6)
    assert words(game.status).startswith("X wins")
    assert "yours" in words(game.details) and "1 X 0 O 0 draw" in words(game.details)


def test_stubs_are_filled_by_the_reference():
    game = mine("def has_won(board, mark): ...", "def new_board(size): ...", model_answers("04_winning")["winner"])
    click(game, 1, 4, 2, 5, 3)
    assert words(game.status).startswith("X wins")
    assert "new_board ready-made" in words(game.details) and "winner yours" in words(game.details)


LOOP = model_answers("05_game_loop")["play_game"]
HASTY = "def outcome(board): return winner(board) if ' ' in board else 'draw'"
DRAW, LAST_MOVE_WIN = [1, 2, 3, 5, 4, 6, 8, 7, 9], [1, 2, 3, 4, 5, 6, 8, 7, 9]


@pytest.mark.parametrize(
    ("cells", "clicks", "said", "to_check"),
    [
        (
            [LOOP.replace("outcome(", "winner("), model_answers("02_input")["free_squares"]],
            DRAW,
            "asked O for another move, but the game is over: nobody has a line, and the board is full",
            "play_game",
        ),
        ([HASTY], LAST_MOVE_WIN, "it is a draw. But X has won, with squares 1, 5 and 9", "outcome"),
        ([HASTY, LOOP], LAST_MOVE_WIN, "it is a draw. But X has won", "outcome"),
        ([LOOP.replace("board = place_mark", "place_mark")], [3], "with nothing on square 3", "play_game"),
        ([LOOP.replace("outcome(board) is None", "True")], [1, 4, 2, 5, 3], "the game is over: X has won", "play_game"),
        ([LOOP.replace("while", "if")], [1], "ended the game, but nobody has a line", "play_game"),
        ([LOOP.replace("player_o(", "player_x(")], [1], "asked X for a move, but it is O's turn", "play_game"),
        (["def whose_turn(board): return 'X'", LOOP], [1], "asked X for a move", "whose_turn"),
        (["def whose_turn(board): return 'X'"], [1], "but it is O's turn", "whose_turn"),
        (["def is_valid_move(board, square): return square != 9"], [9], "but that square is free", "is_valid_move"),
        (["def is_valid_move(board, square): return True"], [1, 1], "but that square is taken", "is_valid_move"),
        (["def parse_move(text, board): return int(text) - 1"], [5], "should be the number 5", "parse_move"),
        (["def new_board(size): return [''] * size**2"], [], "A new board should be empty", "new_board"),
        (["def place_mark(board, mark, square): return [mark] * 9"], [5], "on square 1", "place_mark"),
        (["def winning_lines(size): return row_lines(size)"], [1, 2, 4, 5, 7], "But X has won", "winning_lines"),
        (["def tally(outcomes): return {'X': 0, 'O': 0, 'draw': 0}"], [1, 4, 2, 5, 3], "games so far make", "tally"),
    ],
)
def test_the_game_stops_where_it_parts_from_the_rules(cells, clicks, said, to_check):
    game = mine(*cells)
    for square in clicks:
        assert "stopped" not in words(game.status)
        click(game, square)
    assert said in words(game.details)
    assert re.findall(r"check\((\w+)\)", words(game.status)) == [to_check]
    moves = list(game.match.moves)
    click(game, *range(1, 10))
    assert game.match.moves == moves


def test_the_ready_made_computer_is_not_asked_to_move_on_a_full_board():
    game = mine(LOOP.replace("outcome(", "winner("), "def best_move(b): return tictac.best_move(b)\nimport tictac")
    game.opponent.value = "O"
    while "stopped" not in words(game.status):
        click(game, tictac.best_move(game.match.board))
    assert "the board is full" in words(game.details) and "check(play_game)" in words(game.status)


def test_a_computer_that_takes_a_taken_square_is_named():
    game = mine("def random_move(board): return 5", options="computer='O'")
    click(game, 5)
    assert "which is not a free square" in words(game.details) and "check(random_move)" in words(game.status)


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("def winner(board):\n    return board[9]", "In winner, line 2: return board[9]"),
        ("def winner(board):\n    while True: pass", "winner did not finish"),
        ("def place_mark(board, mark, square): return 5", "place_mark gave 5"),
        ("def play_game(player_x, player_o, size):\n    while True: pass", "play_game did not finish"),
        ("def winning_lines(size): return 3", "could not use what winning_lines returned"),
        ("def tally(outcomes): return 3", "not a dictionary"),
    ],
)
def test_trouble_appears_beside_the_board(cell, said):
    game = mine(cell)
    click(game, 5)
    assert said in words(game.details)


def test_a_new_game_picks_up_mended_code():
    variables = notebook("def whose_turn(board): return 1 / 0", "game = play_mine()")
    exec(model_answers("03_turns")["whose_turn"], variables)
    variables["game"].new_game()
    click(variables["game"], 5)
    assert words(variables["game"].status).startswith("O to move")


def test_the_learners_minimax_answers_each_board_only_once(capsys):
    answers = model_answers("08_unbeatable")
    noisy = answers["minimax"].replace("    if outcome", "    print('asked')\n    if outcome")
    variables = notebook(noisy, answers["best_move"], "game = play_mine(computer='X')")
    assert len(variables["game"].match.moves) == 1
    player = tictac.remembering(variables["best_move"])
    assert [player(tictac.new_board(3)), player(tictac.parse_board("X../.../..."))] == [1, 5]
    assert capsys.readouterr().out.count("asked") == 5477
