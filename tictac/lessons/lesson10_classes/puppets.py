"""Given to the learner: a player whose moves are fixed in advance."""

from dataclasses import dataclass

from tictac.game.board import EMPTY, Board, Square
from tictac.game.classes import Player

PATIENCE = 100


@dataclass(frozen=True)
class Stuck:
    """Why a puppet gave up. It goes in the error, where a sign can read it and a learner sees its sentence."""

    name: str

    def __str__(self) -> str:
        return f"{self.name} was asked for a move on the same board {PATIENCE} times in a row"


@dataclass(frozen=True)
class OutOfMoves:
    """The other reason for a puppet to give up."""

    name: str

    def __str__(self) -> str:
        return f"{self.name} was asked for another move, and has none left"


class _Puppet(Player):
    def __init__(self, name: str, squares: tuple[Square, ...]) -> None:
        super().__init__(name)
        self._squares = squares
        self._last_shown: Board = []
        self._repeats = 0

    def __repr__(self) -> str:
        return f"<the player called {self.name}>"

    def choose(self, cells: Board) -> Square:
        # The line that repeats a failing game must not hang, even if the loop never makes its move.
        self._repeats = self._repeats + 1 if list(cells) == self._last_shown else 1
        self._last_shown = list(cells)
        if self._repeats >= PATIENCE:
            raise EOFError(Stuck(self.name))
        for square in self._squares:
            if cells[square - 1] == EMPTY:
                return square
        raise EOFError(OutOfMoves(self.name))


def puppet(name: str, *squares: Square) -> Player:
    """A ready-made `Player` that always takes the first of these squares that is still free."""
    return _Puppet(name, squares)
