"""One game against a program: the referee types moves, and holds each board that is printed against its own."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tictac.game.board import EMPTY
from tictac.referee.board_reader import NO_MARKS, Position
from tictac.referee.plans import OTHER, Plan, free, put, result
from tictac.referee.program import Program
from tictac.referee.setup import Setup

# The next square and the replies to type for it, or None to stop there.
Chooser = Callable[["Game"], tuple[int, Sequence[str]] | None]


class Turn(NamedTuple):
    """The game as it stands on one screen."""

    screen: int  # which of the transcript's
    board: Position
    is_shown: bool  # whether the program printed just this board


class Game:
    """It is played as it is made. It stops at the end, or as soon as the program's board is not what it should be."""

    def __init__(self, program: Program, setup: Setup, choose: Chooser, seed: int = 0) -> None:
        self.setup, self.choose = setup, choose
        self.turns: list[Turn] = []
        self.squares: list[int] = []  # those that the referee played
        self.mark = self.first_mark = setup.first_mark  # the referee's next, and its first
        self.stray: Position | None = None  # what was shown in place of the last turn's board
        self.awaits_computer = False  # whether the last turn's board lacks the computer's reply
        self._to_type = list(reversed(setup.opening))
        self._screens = 0
        self.transcript = program.run(self._reply, seed)
        if self.transcript.ending != "asks" and not self._to_type:
            self._look(self.transcript.screens[-1])

    @property
    def board(self) -> Position:
        return self.turns[-1].board

    def screen(self, turn: Turn) -> str:
        return self.transcript.screens[turn.screen]

    def _reply(self, screen: str) -> str | None:
        if not self._to_type:
            if not self._look(screen) or (choice := self.choose(self)) is None:
                return None
            self.squares.append(choice[0])
            self._to_type += reversed(choice[1])
        self._screens += 1
        return self._to_type.pop()

    def _look(self, screen: str) -> bool:
        """Note a turn, and say whether the game can go on."""
        reader = self.setup.reader
        if not self.turns:
            opened = reader.board(screen) if self.setup.has_computer else None
            board = opened if opened and opened.count(EMPTY) == 8 else NO_MARKS
            self.turns.append(Turn(self._screens, board, True))
            return True
        square, boards = self.squares[-1], reader.boards(screen)
        if len(self.turns) == 1 and (shown := reader.board(screen)) and self._is_a_toss(shown, square):
            self.mark = self.first_mark = shown[square]
        board = put(self.turns[-1].board, square, self.mark)
        is_shown = board in boards
        if not self.setup.has_computer:
            self.mark = OTHER[self.mark]
        if not result(board) and (self.setup.has_computer or not is_shown or len(boards) > 1):
            shown = reader.board(screen)
            fills_the_last = board.count(EMPTY) == 1 and not self.setup.has_computer  # as some programs do themselves
            if self.setup.has_computer or fills_the_last:
                mark = self.mark if fills_the_last else OTHER[self.mark]
                answered = [each for each in reversed(boards) if each in [put(board, at, mark) for at in free(board)]]
                if answered and shown and answered[0].count(EMPTY) <= shown.count(EMPTY):
                    board, is_shown = answered[0], True
                else:
                    self.awaits_computer = self.setup.has_computer
                    is_shown = is_shown and shown == board
            if not is_shown and shown != NO_MARKS:
                self.stray = shown
        self.turns.append(Turn(self._screens, board, is_shown))
        return not (self.stray or self.awaits_computer or result(board))

    def _is_a_toss(self, shown: Position, square: int) -> bool:
        """Whether the first move has the other mark, as it may where chance decides who is who."""
        mark = OTHER[self.mark]
        return shown[square] == mark and shown.count(mark) == 1 and (self.mark in shown) == self.setup.has_computer


def following(plan: Plan) -> Chooser:
    def choose(game: Game) -> tuple[int, Sequence[str]] | None:
        done = len(game.squares)
        if done < len(plan) and game.turns[-1].board[plan[done]] == EMPTY:
            return plan[done], game.setup.moves[plan[done]]
        return None

    return choose
