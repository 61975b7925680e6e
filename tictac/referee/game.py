"""One game against a program: the referee types moves, and holds each board that is printed against its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tictac.game.board import EMPTY
from tictac.referee.board_reader import NO_MARKS, Position
from tictac.referee.plans import OTHER, Plan, free, put, result
from tictac.referee.program import Program
from tictac.referee.setup import Setup

# The next square and the replies to type for it, or None to stop there.
Chooser = Callable[["Game"], tuple[int, Sequence[str]] | None]


@dataclass(slots=True)
class Turn:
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
        setup, turns = self.setup, self.turns
        if not turns:
            opened = setup.reader.board(screen) if setup.has_computer else None
            turns.append(Turn(self._screens, opened if opened and opened.count(EMPTY) == 8 else NO_MARKS, True))
            return True
        square, boards = self.squares[-1], setup.reader.boards(screen)
        board = put(turns[-1].board, square, self.mark)
        if len(turns) == 1 and board not in boards and self._is_a_toss(setup.reader.board(screen) or board, square):
            self.mark = self.first_mark = OTHER[self.mark]
            board = put(turns[-1].board, square, self.mark)
        turns.append(turn := Turn(self._screens, board, board in boards))
        if not setup.has_computer:
            self.mark = OTHER[self.mark]
        if result(board):
            return False
        if turn.is_shown and len(boards) == 1 and not setup.has_computer:
            return True
        self._look_closer(turn, boards, setup.reader.board(screen))
        return not (self.stray or self.awaits_computer or result(turn.board))

    def _look_closer(self, turn: Turn, boards: list[Position], shown: Position | None) -> None:
        """The program may have added a mark: its computer's, or the last of the game, which some fill in themselves."""
        has_computer = self.setup.has_computer
        if has_computer or turn.board.count(EMPTY) == 1:
            mark = OTHER[self.mark] if has_computer else self.mark
            possible = [put(turn.board, square, mark) for square in free(turn.board)]
            answered = [board for board in boards if board in possible]
            if answered and shown and answered[-1].count(EMPTY) == shown.count(EMPTY):
                turn.board, turn.is_shown = answered[-1], True
            else:
                self.awaits_computer = has_computer
                turn.is_shown = turn.is_shown and shown == turn.board
        if not turn.is_shown and shown != NO_MARKS:  # An empty board is a new game, or a guide to the squares.
            self.stray = shown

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
