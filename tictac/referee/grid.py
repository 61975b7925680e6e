"""A board's size and winning lines. A square is an index from 0 here."""

from functools import cache

from tictac.game.board import EMPTY
from tictac.game.rules import line_table

Position = str  # a character for each square: "X", "O" or a space
Line = tuple[int, ...]

OTHER = {"X": "O", "O": "X"}
LARGEST = 6
IN_WORDS = {3: "three", 4: "four", 5: "five", 6: "six"}


def put(board: Position, square: int, mark: str) -> Position:
    return board[:square] + mark + board[square + 1 :]


def free(board: Position) -> list[int]:
    return [square for square, mark in enumerate(board) if mark == EMPTY]


class Grid:
    """Get one from `grid_of`. It avoids the reference's `outcome`, whose steps count while a program runs."""

    def __init__(self, size: int, in_a_row: int) -> None:
        self.size, self.in_a_row = size, in_a_row
        self.empty = EMPTY * size * size
        self.lines = [tuple(square - 1 for square in line) for line in line_table(size, in_a_row)]
        self._slices = [(line, slice(min(line), max(line) + 1, abs(line[1] - line[0]))) for line in self.lines]
        self._full = ("X" * in_a_row, "O" * in_a_row)
        self.result = cache(self._result)

    def line_in(self, board: Position) -> Line:
        return next((line for line, cut in self._slices if board[cut] in self._full), ())

    def _result(self, board: Position) -> str | None:
        line = self.line_in(board)
        return board[line[0]] if line else None if EMPTY in board else "draw"

    def can_be_won(self, board: Position, mover: str) -> bool:
        """By either player, with any help from the other."""
        moves = {mover: (board.count(EMPTY) + 1) // 2, OTHER[mover]: board.count(EMPTY) // 2}
        cuts = [board[cut] for _, cut in self._slices]
        return any(OTHER[mark] not in cut and cut.count(EMPTY) <= moves[mark] for cut in cuts for mark in moves)


@cache
def grid_of(size: int, in_a_row: int) -> Grid:
    return Grid(size, in_a_row)


CLASSIC = grid_of(3, 3)
