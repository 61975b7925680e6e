"""A run of games between two players. The terminal game and the widget are both thin views of this."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import partial
from time import monotonic

from tictac.game.board import Board, Mark, Square, new_board
from tictac.game.loop import Player, chosen_square, player_name
from tictac.game.moves import after_move, is_valid_move, other, whose_turn
from tictac.game.notation import require_playable
from tictac.game.players import easy, medium
from tictac.game.rules import Outcome, full_lines, outcome
from tictac.solver import move_values, perfect, solve
from tictac.views.keyboard import human
from tictac.views.words import listed

HUMAN = "human"
COMPUTERS = {"easy": easy, "medium": medium, "perfect": perfect}
WHO = [HUMAN, *COMPUTERS]
THINKING_SECONDS = 0.8
REVIEW_SECONDS = 3.0
DRAWS = "Draws"

Who = str | Player


class PlayerError(Exception):
    """A player function raised, or chose something that is not a free square."""


@dataclass(frozen=True)
class Review:
    """Where a finished game was lost. `move` counts from 1, and is None if no move is to blame."""

    move: int | None
    text: str
    better: Square | None = None  # what to have played at that move


class Match:
    def __init__(self, size: int = 3, in_a_row: int | None = None, x: Who = HUMAN, o: Who = "medium") -> None:
        self._earlier: defaultdict[str, Counter[str]] = defaultdict(Counter)  # by pairing
        self._counts = True  # whether the game on the board is in the tally
        self.players: dict[Mark, Who] = {"X": HUMAN, "O": HUMAN}
        self.moves: list[Square] = []
        self.boards = [new_board()]
        self.in_a_row = 3
        self.set_up(size, in_a_row, x, o)

    def set_up(self, size: int, in_a_row: int | None, x: Who, o: Who) -> None:
        """Start a game with other settings. Each pairing keeps its own tally."""
        require_playable(size, in_a_row)
        players = {"X": _known(x, "x"), "O": _known(o, "o")}
        self._put_away_game()
        self.size, self.in_a_row, self.players = size, in_a_row or size, players
        self.boards = [new_board(size)]

    def new_game(self) -> None:
        self.set_up(self.size, self.in_a_row, self.players["X"], self.players["O"])

    @property
    def board(self) -> Board:
        return self.boards[-1]

    @property
    def turn(self) -> Mark:
        return whose_turn(self.board)

    @property
    def outcome(self) -> Outcome | None:
        return outcome(self.board, self.in_a_row)

    @property
    def winning_squares(self) -> set[Square]:
        return {square for line in full_lines(self.board, other(self.turn), self.in_a_row) for square in line}

    @property
    def humans(self) -> list[Mark]:
        return [mark for mark, who in self.players.items() if who == HUMAN]

    @property
    def computer_is_next(self) -> bool:
        return self.outcome is None and self.turn not in self.humans

    def name(self, mark: Mark) -> str:
        """What to call a side: "You" and "Computer" when there is one of each, and otherwise its mark."""
        if len(self.humans) != 1:
            return mark
        return "You" if mark in self.humans else "Computer"

    @property
    def pairing(self) -> str:
        """Who is playing whom. A person who changes sides against the same computer is in the same pairing."""
        computers = [who if isinstance(who, str) else player_name(who) for who in self.players.values() if who != HUMAN]
        if len(computers) == 2:
            return f"{computers[0]} (X) against {computers[1]} (O)"
        return f"You against {computers[0]}" if computers else "Two people"

    @property
    def tally(self) -> dict[str, int]:
        """This pairing's wins, by name, and its draws. A game counts from when it ends, unless it is undone."""
        counts = self._earlier[self.pairing] + Counter(self._credit())
        return {name: counts[name] for name in (self.name("X"), self.name("O"), DRAWS)}

    def reset_tally(self) -> None:
        self._earlier[self.pairing].clear()
        self._counts = False

    def play(self, square: Square) -> None:
        """Make a move for whoever's turn it is."""
        if self.outcome is not None:
            raise ValueError("the game is over")
        if not is_valid_move(self.board, square):
            raise ValueError(f"{square} is not a free square")
        self.boards.append(after_move(self.board, square))
        self.moves.append(square)
        self._counts = True

    def play_computer(self) -> Square:
        """Make the computer's move, and return it."""
        who = self.players[self.turn]
        player = partial(COMPUTERS[who], in_a_row=self.in_a_row) if isinstance(who, str) else who

        def blamed(board: Board) -> Square:
            try:
                return player(board)
            except Exception as error:
                raise PlayerError(f"{player_name(player)} raised {type(error).__name__}: {error}") from error

        blamed.__name__ = player_name(player)
        try:
            self.play(chosen_square(blamed, self.board))
        except ValueError as error:
            raise PlayerError(str(error)) from error
        return self.moves[-1]

    @property
    def can_undo(self) -> bool:
        return self._last_human_move() is not None

    def undo(self) -> None:
        """Take back a person's last move, with any reply to it. With no person playing, take back one move."""
        kept = self._last_human_move()
        if kept is not None:
            del self.moves[kept:], self.boards[kept + 1 :]

    def hint(self) -> tuple[Square, str]:
        """The best move that can be found, and a sentence about it."""
        found = solve(self.board, self.in_a_row, THINKING_SECONDS)
        if found.square is None:
            raise ValueError("the game is over")
        prospects = {
            "win": "With best play, that wins.",
            "draw": "With best play on both sides, it ends in a draw.",
            "loss": "Every move loses against best play, but mistakes happen.",
            None: "It looks strong, but that is not proven.",
        }
        prospect = prospects[result_for(self.turn, found.value if found.proven else None)]
        return found.square, f"Try square {found.square}. {prospect}"

    def analysis(self, moves_made: int | None = None) -> dict[Square, str | None]:
        """For each free square, "win", "draw" or "loss" for the player to move; None where it is not proven."""
        board = self.board if moves_made is None else self.boards[moves_made]
        values = move_values(board, self.in_a_row, THINKING_SECONDS)
        return {square: result_for(whose_turn(board), value) for square, value in values.items()}

    def review(self) -> Review:
        """The move after which the loser of this finished game had no way back."""
        if self.outcome is None or self.outcome == "draw":
            return Review(None, "Nobody lost this game.")
        loser = other(self.outcome)
        deadline = monotonic() + REVIEW_SECONDS
        for made in range(len(self.moves) - 2, -1, -2):  # The loser's turns, from the last to the first.
            found = solve(self.boards[made], self.in_a_row, max(min(deadline - monotonic(), THINKING_SECONDS), 0))
            named = f"move {made + 1}, {loser} on square {self.moves[made]}"
            if not found.proven:
                return Review(made + 1, f"{loser} could no longer save the game after {named}. "
                              "Whether it was lost earlier is not proven.")  # fmt: skip
            result = result_for(loser, found.value)
            if result != "loss":
                kept = "won" if result == "win" else "held the draw"
                after = solve(self.boards[made + 1], self.in_a_row, THINKING_SECONDS)
                if after.proven and result_for(loser, after.value) == "loss":
                    text = f"The game was lost by {named}. Square {found.square} would have {kept}."
                    return Review(made + 1, text, found.square)
                return Review(None, f"{loser} could still have saved the game at {named}; the rest is not proven.")
        return Review(None, f"No move is to blame: {loser} was lost from the start, against best play.")

    def _last_human_move(self) -> int | None:
        undoable = self.humans or ["X", "O"]
        return max((made for made in range(len(self.moves)) if "XO"[made % 2] in undoable), default=None)

    def _credit(self) -> list[str]:
        result = self.outcome
        return [] if result is None or not self._counts else [DRAWS if result == "draw" else self.name(result)]

    def _put_away_game(self) -> None:
        self._earlier[self.pairing].update(self._credit())
        self.moves = []


def result_for(mark: Mark, value: int | None) -> str | None:
    """A value from X's point of view, as a result for this mark."""
    return None if value is None else {1: "win", 0: "draw", -1: "loss"}[value if mark == "X" else -value]


def _known(who: Who, side: str) -> Who:
    """A built-in player by its name, so that it can be told how many in a row win; any other as it is."""
    for name, player in {HUMAN: human, **COMPUTERS}.items():
        if who is player or who == name:
            return name
    if not callable(who):
        raise ValueError(f"{side} must be a player function or one of {listed(map(repr, WHO), 'or')}, not {who!r}")
    return who
