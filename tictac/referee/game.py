"""One game against a program: the referee types moves, and holds each board that is printed against its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tictac.game.board import EMPTY
from tictac.referee.drivers.program import Program, Transcript, shape
from tictac.referee.grid import OTHER, Position, free, put
from tictac.referee.learning.setup import Setup
from tictac.referee.plans import Plan

# The next square and the replies to type for it, or None to stop there.
Chooser = Callable[["Game"], tuple[int, Sequence[str]] | None]


class Half(str):
    """A reply to one of a move's two questions. It is left out if the program asks the other."""

    place = 0
    starts_the_move = False  # whether it is the first of the right replies, after some bad ones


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
        self.right_from: int | None = None  # the screen on which a `Half` started the move
        self._row = ""  # the last first half that was typed
        self._to_type = list(reversed(setup.opening))
        self._screens = 0
        self.transcript = program.run(self._reply, seed)
        if self.transcript.ending != "asks" and not self._to_type:
            self._look(self.transcript.screens[-1])
        self.result = setup.grid.result(self.board) if self.turns else None

    @property
    def board(self) -> Position:
        return self.turns[-1].board

    def end_in_a_draw(self, turn: Turn) -> None:
        """The program ended the game there, so what was typed afterwards was no part of it."""
        self.result, run, end = "draw", self.transcript, turn.screen
        del self.turns[self.turns.index(turn) + 1 :]
        if end < len(run.replies):
            self.transcript = replace(run, screens=run.screens[: end + 1], replies=run.replies[:end], ending="asks")

    def screen(self, turn: Turn) -> str:
        return self.transcript.screens[turn.screen]

    def is_repeated_in(self, run: Transcript) -> bool:
        """Whether that run starts with this same game. Chance that cannot be seeded may have made another."""
        reader, screens = self.setup.reader, self.transcript.screens
        before, now = (
            [(reader.boards(screen), list(map(shape, reader.words(screen)))) for screen in each]
            for each in (screens, run.screens[: len(screens)])
        )
        return before == now

    def _reply(self, screen: str) -> str | None:
        to_type = self._to_type
        if not to_type:
            if not self._look(screen) or (choice := self.choose(self)) is None:
                return None
            self.squares.append(choice[0])
            to_type += choice[1][::-1]
        if type(to_type[-1]) is Half and not self._skip_to_the_half_asked(screen):
            return None
        self._screens += 1
        return to_type.pop()

    def _skip_to_the_half_asked(self, screen: str) -> bool:
        """False if what is left to type cannot make the move."""
        asked = self.setup.half_asked(screen)
        while self._to_type and isinstance(reply := self._to_type[-1], Half):
            if reply.starts_the_move:
                self.right_from = self._screens
            if asked in (None, reply.place):
                self._row = self._row if reply.place else reply
                return True
            if reply.place == 0 and reply != self._row:
                return False
            self._to_type.pop()
        return bool(self._to_type)

    def _look(self, screen: str) -> bool:
        """Note a turn, and say whether the game can go on."""
        setup, turns = self.setup, self.turns
        if not turns:
            opened = [each for each in setup.reader.boards(screen) if setup.has_computer and len(each.strip()) == 1]
            turns.append(Turn(self._screens, opened[-1] if opened else setup.grid.empty, True))
            return True
        square, boards = self.squares[-1], setup.reader.boards(screen)
        board = put(turns[-1].board, square, self.mark)
        if len(turns) == 1 and board not in boards and self._is_a_toss(setup.reader.board(screen) or board, square):
            self.mark = self.first_mark = OTHER[self.mark]
            board = put(turns[-1].board, square, self.mark)
        turns.append(turn := Turn(self._screens, board, board in boards))
        if not setup.has_computer:
            self.mark = OTHER[self.mark]
        if setup.grid.result(board):
            return False
        if turn.is_shown and len(boards) == 1 and not setup.has_computer:
            return True
        self._look_closer(turn, boards, setup.reader.board(screen))
        return not (self.stray or self.awaits_computer or setup.grid.result(turn.board))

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
        if (
            not turn.is_shown and shown != self.setup.grid.empty
        ):  # An empty board is a new game, or a guide to the squares.
            self.stray = shown

    def _is_a_toss(self, shown: Position, square: int) -> bool:
        """Whether the first move has the other mark, as it may where a toss decides who is who."""
        mark = OTHER[self.mark]
        return shown[square] == mark and shown.count(mark) == 1 and (self.mark in shown) == self.setup.has_computer


def following(plan: Plan) -> Chooser:
    def choose(game: Game) -> tuple[int, Sequence[str]] | None:
        done = len(game.squares)
        if done < len(plan) and game.turns[-1].board[plan[done]] == EMPTY:
            return plan[done], game.setup.moves[plan[done]]
        return None

    return choose
