"""How a game ends with best play, in numbers and in words."""

from tictac.authoring.cases import Reason
from tictac.authoring.mistakes.lines import why_winner
from tictac.game.board import Board
from tictac.game.moves import after_move, whose_turn
from tictac.game.search import minimax, score

ENDINGS = {1: "a win for X", 0: "a draw", -1: "a win for O"}


def why_score(board: Board) -> Reason:
    return f"the game is over, and it is {ENDINGS[score(board)]}", why_winner(board)[1]


def gain(board: Board, square: int | None = None) -> int:
    """The value of a board, or of a move on it, for the player whose turn it is."""
    value = minimax(board if square is None else after_move(board, square))
    return value if whose_turn(board) == "X" else -value
