"""The numbers and texts that a person might try as a move, and why a number is good or bad."""

from tictac.authoring.cases import Reason
from tictac.game.board import EMPTY, Board

# Only text on which an answer with `isdecimal` and one with `try: int(...)` agree.
NOT_NUMBERS = ["x", "", "1.5", " ", "five", "5.0", "1 2", "5x", "2,3", "-", "-5", "-9", "12345", "100"]
WITH_SPACES = [" 5", "5 ", "  7  "]


def numbers_to_try(board: Board) -> list[int]:
    last = len(board)
    far_out = [-2, 1 - last, -last, last + 2, 100] if board.count(EMPTY) >= last - 1 else []
    return [*range(1, last + 1), 0, -1, last + 1, *far_out]


def number_in(text: str) -> int | None:
    return int(text) if text.strip().removeprefix("-").isdigit() else None


def why_square(board: Board, square: int) -> Reason:
    if not 1 <= square <= len(board):
        return f"there is no square {square}", ()
    return f"square {square} is {'free' if board[square - 1] == EMPTY else 'taken'}", [square]
