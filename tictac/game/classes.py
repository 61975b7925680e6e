"""The game again, as objects. Each keeps its own state, so any number of games can go on at once."""

from collections.abc import Callable

from tictac.game.board import Board as Cells
from tictac.game.board import Mark, Square, new_board
from tictac.game.moves import ask_move, free_squares, place_mark, whose_turn
from tictac.game.rules import Outcome, outcome


class Board:
    """One game's board. `cells` is the list of marks that the earlier lessons call a board."""

    def __init__(self, size: int = 3) -> None:
        self.cells = new_board(size)

    def turn(self) -> Mark:
        """The mark that moves next."""
        return whose_turn(self.cells)

    def place(self, square: Square) -> None:
        """Put the next mark on a free square."""
        self.cells = place_mark(self.cells, self.turn(), square)

    def result(self) -> Outcome | None:
        """How the game ended ("X", "O" or "draw"), or None while it goes on."""
        return outcome(self.cells)


class Player:
    """What all players have in common. One can be called like a function, so it fits wherever a player does."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.moves: list[Square] = []

    def choose(self, cells: Cells) -> Square:
        """The first free square. Each kind of player replaces this with its own way to choose."""
        return free_squares(cells)[0]

    def __call__(self, cells: Cells) -> Square:
        """Choose a square, add it to the moves, and return it."""
        square = self.choose(cells)
        self.moves.append(square)
        return square


class Person(Player):
    """A player who is asked for each move, through `ask(prompt)`."""

    def __init__(self, name: str, ask: Callable[[str], str]) -> None:
        super().__init__(name)
        self.ask = ask

    def choose(self, cells: Cells) -> Square:
        return ask_move(cells, self.ask)


class Computer(Player):
    """A player that follows a strategy: any function from a list of marks to a square."""

    def __init__(self, name: str, strategy: Callable[[Cells], Square]) -> None:
        super().__init__(name)
        self.strategy = strategy

    def choose(self, cells: Cells) -> Square:
        return self.strategy(cells)


class Game:
    """Two players with different names, who play as often as they like. `scores` is the tally."""

    def __init__(self, one: Player, two: Player, size: int = 3) -> None:
        self.one = one
        self.two = two
        self.size = size
        self.scores = {one.name: 0, two.name: 0, "draw": 0}

    def play(self, starter: Player) -> Board:
        """Play once, with `starter` as X. Count the result, and return the final board."""
        players = {"X": starter, "O": self.two if starter is self.one else self.one}
        board = Board(self.size)
        while (result := board.result()) is None:
            board.place(players[board.turn()](board.cells))
        self.scores["draw" if result == "draw" else players[result].name] += 1
        return board
