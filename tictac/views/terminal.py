"""The game in a terminal."""

import sys
import time

from rich.console import Console
from rich.text import Text

from tictac.game.board import board_text
from tictac.game.moves import parse_move
from tictac.views.keyboard import refusal
from tictac.views.match import Match

STYLES = {"X": "bold bright_blue", "O": "bold bright_red"}
WATCHING_PAUSE = 0.5  # seconds between moves when two computers play
COMMANDS = "Type a square's number to play it, or: hint, undo, quit."


class TerminalGame:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
        self.news = ""

    def run(self) -> None:
        """Play until the person has had enough."""
        try:
            if not self.console.is_terminal:  # A screen gets the welcome again with each redraw.
                self._welcome()
            self._play_one_game()
            while self._wants_another():
                self.match.new_game()
                self._play_one_game()
        except (EOFError, KeyboardInterrupt):
            self.console.print()
        self.console.print("Thanks for playing.")

    def _play_one_game(self) -> None:
        match = self.match
        self.news = ""
        while match.outcome is None:
            if match.computer_is_next:
                mark = match.turn
                self.news = f"The computer ({mark}) chose square {match.play_computer()}."
                if not match.humans and match.outcome is None:
                    self._draw()
                    time.sleep(WATCHING_PAUSE if self.console.is_terminal else 0)
            else:
                self._draw()
                self._take_a_turn()
        self._draw()
        self.console.print("Score: " + ", ".join(f"{name} {wins}" for name, wins in match.tally.items()))
        self.console.print("draw" if match.outcome == "draw" else f"{match.outcome} wins", style="bold")

    def _take_a_turn(self) -> None:
        match = self.match
        while True:
            text = self._ask(f"{match.turn}, your move: ")
            if text in ("hint", "h"):
                self.console.print(match.hint()[1])
            elif text in ("help", "?"):
                self.console.print(COMMANDS)
            elif text in ("undo", "u"):
                if match.can_undo:
                    match.undo()
                    self.news = "Move taken back."
                    return
                self.console.print("There is no move of yours to take back.")
            elif (square := parse_move(text, match.board)) is not None:
                self.news = f"{match.turn} took square {square}."
                match.play(square)
                return
            else:
                self.console.print(refusal(text, match.board))

    def _wants_another(self) -> bool:
        while (reply := self._ask("Play again? (y/n) ")) not in ("y", "yes", "n", "no"):
            self.console.print("Type y or n.")
        return reply.startswith("y")

    def _ask(self, prompt: str) -> str:
        if sys.stdin is None:  # It was closed before the game began, so nothing can ever be typed.
            raise EOFError
        text = input(prompt).strip().lower()
        if text in ("quit", "q", "exit"):
            raise EOFError
        if not self.console.is_terminal:
            self.console.print()  # Nothing echoes the line break that came down the pipe.
        return text

    def _welcome(self) -> None:
        match = self.match
        sides = ", ".join(
            f"{mark} is {'a person' if mark in match.humans else f'the computer ({who})'}"
            for mark, who in match.players.items()
        )
        self.console.print("Welcome to tic-tac-toe!", style="bold")
        self.console.print(f"Get {match.in_a_row} in a row to win. {sides}.")
        if match.humans:
            self.console.print(COMMANDS)
        self.console.print("For other players or a bigger board, see: tictac play --help", style="dim")

    def _draw(self) -> None:
        if self.console.is_terminal:
            self.console.clear()
            self._welcome()
        self.console.print()
        self.console.print(self._grid())
        self.console.print(f"\n{self.news}" if self.news else "")

    def _grid(self) -> Text:
        match = self.match
        grid = Text(board_text(match.board))
        grid.highlight_regex(r"[-+|\d]+", "dim")
        places = [place for place, character in enumerate(grid.plain) if character in STYLES]
        taken = [square for square, mark in enumerate(match.board, start=1) if mark in STYLES]
        winning = match.winning_squares
        for place, square in zip(places, taken, strict=True):
            extra = " reverse" if square in winning else " underline" if square == match.moves[-1] else ""
            grid.stylize(STYLES[match.board[square - 1]] + extra, place, place + 1)
        return grid
