"""The squares that win at once, and those that must be blocked: this lesson's quick oracle."""

from functools import cache

from tictac.game.board import EMPTY, Board, Square, board_size
from tictac.game.moves import other, whose_turn
from tictac.game.rules import line_table


@cache
def _wins_on(position: tuple[str, ...]) -> dict[str, frozenset[Square]]:
    """For each mark, the squares that win at once."""
    found: dict[str, set[Square]] = {"X": set(), "O": set()}
    for line in line_table(board_size(list(position))):
        marks = [position[square - 1] for square in line]
        if marks.count(EMPTY) == 1 and len(set(marks)) == 2:
            found[max(marks)].add(line[marks.index(EMPTY)])
    return {mark: frozenset(squares) for mark, squares in found.items()}


def wins(board: Board, mark: str | None = None) -> frozenset[Square]:
    return _wins_on(tuple(board))[mark or whose_turn(board)]


def blocks(board: Board) -> frozenset[Square]:
    return wins(board, other(whose_turn(board)))
