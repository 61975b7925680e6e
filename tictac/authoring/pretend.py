"""Stand-ins for a person, which let a learner repeat a failing case, or try code without typing."""

from collections.abc import Callable, Iterator
from typing import Any

from tictac.game.board import EMPTY, Board, Square
from tictac.game.loop import Player

PATIENCE = 1_000


def replies(*texts: str) -> Callable[..., str]:
    """A pretend `input` that gives these replies one after another, and prints the conversation."""
    waiting = list(texts)

    def ask(prompt: object = "") -> str:
        if not waiting:
            raise EOFError("asked again, but there are no more replies")
        print(f"{prompt}{waiting[0]}")
        return waiting.pop(0)

    return ask


def plays(*squares: Square) -> Player:
    """A player that takes the first of these squares that is still free."""
    shown: list[Board] = []

    def player(board: Board) -> Square:
        # The line that repeats a failing game must not hang, even if the loop never makes its move.
        shown[:] = [*shown, list(board)] if shown[:1] == [list(board)] else [list(board)]
        if len(shown) > PATIENCE:
            raise EOFError(f"asked for a move on the same board {PATIENCE} times in a row")
        for square in squares:
            if board[square - 1] == EMPTY:
                return square
        raise EOFError(f"asked for another move, but plays({', '.join(map(str, squares))}) has none left")

    return player


class WatchedBoard(list[str]):
    """A board that notes, in `looked_at`, each square that is read by indexing it or looping over it."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.looked_at: list[Square] = []

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        squares = range(1, len(self) + 1)[index]
        self.looked_at += squares if isinstance(squares, range) else [squares]
        return found

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))

    def __reversed__(self) -> Iterator[str]:
        return map(self.__getitem__, reversed(range(len(self))))


def watched(board: Board) -> WatchedBoard:
    """A copy of a board that keeps a list, `.looked_at`, of the squares that code has read."""
    return WatchedBoard(board)
