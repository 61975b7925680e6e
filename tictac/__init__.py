"""Learn Python by building tic-tac-toe. Importing this needs only the standard library.

Every kernel waits for this import, so the referee and the repair search are imported where they are first called.
"""

from typing import Any

import tictac.referee as _package  # noqa: F401  # Imported later, it would replace the function of that name.
from tictac.authoring.pretend import plays, replies, watched
from tictac.course.published import course_here as _course_here
from tictac.game.board import board_size, board_text, cell_text, new_board, row_and_column, rows
from tictac.game.early_exit import earliest_win, quick_winner, wins_through
from tictac.game.loop import play_game, tally
from tictac.game.moves import ask_move, free_squares, is_valid_move, other, parse_move, place_mark, whose_turn
from tictac.game.notation import board_code, parse_board
from tictac.game.players import easy, medium, random_move, rule_move, sloppy_move, winning_move
from tictac.game.positions import all_games, all_positions
from tictac.game.rules import has_won, outcome, row_lines, winner, winning_lines
from tictac.game.search import best_move, count_games, minimax, score
from tictac.learner.beat_my_ai import beat_my_ai
from tictac.learner.check import check, exercises, hint, ready, solution
from tictac.learner.course_map import progress
from tictac.learner.help.calls import explain_errors, locate, shuffled, watch
from tictac.learner.play import play, play_mine, remembering
from tictac.learner.referee import referee
from tictac.solver import perfect, solve
from tictac.views.charts import bar_chart, game_tree, results_chart
from tictac.views.keyboard import human
from tictac.views.picture import picture, show

__all__ = [
    "all_games",
    "all_positions",
    "ask_move",
    "bar_chart",
    "beat_my_ai",
    "best_move",
    "board_code",
    "board_size",
    "board_text",
    "cell_text",
    "check",
    "count_games",
    "earliest_win",
    "easy",
    "exercises",
    "explain_errors",
    "free_squares",
    "game_tree",
    "has_won",
    "hint",
    "human",
    "is_valid_move",
    "locate",
    "medium",
    "minimax",
    "new_board",
    "other",
    "outcome",
    "parse_board",
    "parse_move",
    "perfect",
    "picture",
    "place_mark",
    "play",
    "play_game",
    "play_mine",
    "plays",
    "progress",
    "quick_winner",
    "random_move",
    "ready",
    "referee",
    "remembering",
    "replies",
    "results_chart",
    "row_and_column",
    "row_lines",
    "rows",
    "rule_move",
    "score",
    "show",
    "shuffled",
    "sloppy_move",
    "solution",
    "solve",
    "tally",
    "watch",
    "watched",
    "whose_turn",
    "winner",
    "winning_lines",
    "winning_move",
    "wins_through",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    """A reference or a helper that is no part of the game, so that a new one needs no line here."""
    try:
        return _course_here().reference_names()[name]
    except KeyError:
        raise AttributeError(f"module 'tictac' has no attribute {name!r}") from None
