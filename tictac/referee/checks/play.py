"""What went wrong in a set of games. Whether a game is over is told by what the program does, and not by its words."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from tictac.game.board import EMPTY
from tictac.referee.checks.words import claims_in, names_in
from tictac.referee.drivers.program import Program, last_line, shape
from tictac.referee.faults import CannotTell, FaultFound
from tictac.referee.game import Game, Turn
from tictac.referee.grid import IN_WORDS, OTHER, Position, free, put
from tictac.referee.learning.setup import Setup

_A_MARK = re.compile(r"\b[XOxo]\b")


class Baseline:
    """What a program says in the middle of a game, and what it says at the end."""

    def __init__(self, setup: Setup, games: Sequence[Game]) -> None:
        self._words = setup.reader.words
        # A screen was surely a request for a move if the move that followed it was then shown.
        self._asking = {setup.question}
        for game in games:
            screens, turns = game.transcript.screens, game.turns
            self._asking.update([screens[turn.screen] for turn, after in pairwise(turns) if after.is_shown])
        self._usual = set(self._words("\n".join(set("\n".join(self._asking).split("\n")))))
        self._changing = {each for each, count in Counter(map(shape, self._usual)).items() if count > 1}
        self._question_in, self._question = cache(self._last_words), cache(self._question_of)
        self._questions = set(map(self._question, self._asking))
        self._is_news = cache(lambda line: line not in self._usual and shape(line) not in self._changing)
        self.news = cache(self._news)
        finished = (game for game in games if len(game.turns) > 1 and game.result)
        endings = {game.screen(game.turns[-1]) for game in finished if self.asks_to_move(game.screen(game.turns[-2]))}
        self._closing = set(map(shape, set().union(*map(self.news, endings))))

    def is_usual(self, line: str) -> bool:
        return line in self._usual

    def varies(self, line: str) -> bool:
        """Whether its numbers change during a game."""
        return shape(line) in self._changing

    def _news(self, screen: str) -> tuple[str, ...]:
        """The lines that it does not print during a game."""
        return tuple(filter(self._is_news, self._words(screen)))

    def asks_to_move(self, screen: str) -> bool:
        """Whether it ends with the same question as a request for a move does."""
        return self._question(screen) in self._questions

    def goes_on(self, game: Game, turn: Turn) -> bool:
        """Whether the move after this turn was shown on the same board."""
        return any(before is turn and after.is_shown for before, after in pairwise(game.turns))

    def is_closing(self, screen: str) -> bool:
        return screen not in self._asking and not self._closing.isdisjoint(map(shape, self.news(screen)))

    def _question_of(self, screen: str) -> str:
        return self._question_in(last_line(screen)) or self._last_words(screen)

    def _last_words(self, text: str) -> str:
        lines = self._words(text)
        return shape(_A_MARK.sub("", lines[-1])) if lines else ""


class Rules:
    def __init__(self, program: Program, setup: Setup, games: Sequence[Game]) -> None:
        self._program, self._setup, self._grid = program, setup, setup.grid
        self.baseline = Baseline(setup, games)
        self._probed: dict[object, bool] = {}

    def fault_in(self, game: Game) -> FaultFound | None:
        """The first, apart from a wrong result, which shows only when games are compared."""
        transcript, last = game.transcript, game.turns[-1]
        unanswered = [turn for turn, after in pairwise(game.turns) if not after.is_shown]
        for turn in unanswered:
            if self._has_closed(game, turn):
                return self._early_end(game, turn, False)
        if not game.result and not game.stray:
            is_the_end = last.screen == len(transcript.screens) - 1
            has_failed = is_the_end and transcript.error
            if (is_the_end and transcript.ending == "finished") or (self._has_closed(game, last) and not has_failed):
                return self._early_end(game, last, game.awaits_computer)
        if not game.stray and unanswered and unanswered[0] is not game.turns[-2]:
            raise CannotTell("In some games it did not show its board, or showed one that could not be read.")
        if transcript.ending == "denied":
            raise CannotTell(f"It needs something that it does not have here. {transcript.error[-1][1]}")
        if transcript.ending in ("error", "endless"):
            what = "stopped with an error" if transcript.ending == "error" else "kept running without asking again"
            return FaultFound("crash", game, len(transcript.screens) - 1, game.board, f"After the last move it {what}.")
        if game.stray:
            return self._wrong_board(game, game.stray)
        if game.result:
            return self._missed_ending(game) if transcript.ending == "asks" else None
        if game.awaits_computer and last.is_shown and not self.baseline.news(game.screen(last)):
            message = "The computer did not move, and the person was asked again."
            return FaultFound("computer-illegal", game, last.screen, game.board, message)
        if game.awaits_computer and self._could_finish(game) and not self.baseline.asks_to_move(game.screen(last)):
            return None
        raise CannotTell("In some games it asked something else in place of a move, or did not show its board.")

    def _has_closed(self, game: Game, turn: Turn) -> bool:
        """Whether it said what it says at the end of a game, and then did not go on with this one."""
        screen = game.screen(turn)
        return self.baseline.is_closing(screen) and (
            not self.baseline.asks_to_move(screen)
            or self._setup.is_window
            or self._has_a_new_board(screen)
            or (game.transcript.ending == "finished" and turn in game.turns[-2:])
        )

    def _has_a_new_board(self, screen: str) -> bool:
        """Its computer may have moved there already."""
        return any(len(each.strip()) <= self._setup.has_computer for each in self._setup.reader.boards(screen))

    def _early_end(self, game: Game, turn: Turn, computer_is_next: bool) -> FaultFound | None:
        mark = "X" if turn.board.count("X") < turn.board.count("O") else "O"
        marks = "XO" if turn.board.count("X") == turn.board.count("O") else mark
        if computer_is_next and self._could_finish(game):
            return None  # It may have made the last move, and not have shown it.
        if len(marks) > 1:
            marks = game.first_mark if game.turns[0].board == self._grid.empty else OTHER[game.first_mark]
        if not self._grid.can_be_won(turn.board, marks):
            game.end_in_a_draw(turn)  # It is no fault to call one that is certain.
            return None
        left = turn.board.count(EMPTY)
        message = (
            f"It ended here, though nobody has a line and {left} {'squares are' if left > 1 else 'square is'} free."
        )
        return FaultFound("early-end", game, turn.screen, turn.board, message)

    def _could_finish(self, game: Game) -> bool:
        """Whether its computer may have ended the game with a move that it did not show."""
        names, news = names_in(game), self.baseline.news(game.screen(game.turns[-1]))
        claims = (each for line in news for each in claims_in(line, names))
        if any(each.is_sure and each.has_won and each.mark == game.mark for each in claims):
            return False
        return any(self._grid.result(put(game.board, square, OTHER[game.mark])) for square in free(game.board))

    def _wrong_board(self, game: Game, shown: Position) -> FaultFound:
        board, last = game.board, game.turns[-1]
        if not self.baseline.asks_to_move(game.screen(game.turns[-2])):
            raise CannotTell("In some games it asked something else in place of a move.")
        wrong = [square for square in range(len(board)) if shown[square] != board[square]]
        if self._setup.has_computer:
            taken = [square for square in wrong if board[square] == game.mark and shown[square] != EMPTY]
            if taken:
                message = "The computer put its mark on a square that was taken."
                return FaultFound("computer-illegal", game, last.screen, shown, message, taken)
        square = game.squares[-1]
        then = "the computer should then add one mark" if self._setup.has_computer else "change nothing else"
        message = (
            f"The last move should put {self._setup.called(board[square])} on the square that it names, and {then}."
        )
        return FaultFound("wrong-turn", game, last.screen, shown, f"It showed this board. {message}", [square])

    def _missed_ending(self, game: Game) -> FaultFound | None:
        last, line = game.turns[-1], self._grid.line_in(game.board)
        screen = game.screen(last)
        if not self.baseline.asks_to_move(screen):
            return None
        news = self.baseline.news(screen)
        is_cleared = self._has_a_new_board(screen)
        if self._setup.is_window and EMPTY not in game.board and (news or is_cleared):
            return None  # A window always waits for a click.
        if news or is_cleared or (line and self._setup.is_window):  # It may have begun a new game, or ask with a "> ".
            key = (tuple(map(shape, news)), EMPTY in game.board, is_cleared, news or line)
            if key not in self._probed:
                self._probed[key] = self._plays_on(game)
            if not self._probed[key]:
                return None
        if line:
            more = "it still takes clicks" if self._setup.is_window else "it asked for another move"
            message = f"{self._setup.called(game.board[line[0]])} has {IN_WORDS[len(line)]} in a row, and {more}."
            return FaultFound("missed-win", game, last.screen, game.board, message, line)
        more = "it does not say that the game is over" if self._setup.is_window else "it asked for a move"
        return FaultFound("missed-draw", game, last.screen, game.board, f"No square is free, and {more}.")

    def _plays_on(self, game: Game) -> bool:
        """Whether one more move goes onto the same board; or, if that is full, is refused as a taken square is."""
        setup, board, transcript = self._setup, game.board, game.transcript
        square = next(iter(free(board)), game.squares[0])
        more = self._program.replay([*transcript.replies, *setup.moves[square]], transcript.seed)
        if EMPTY in board:
            shown = setup.reader.board(more.screens[-1]) or self._grid.empty
            return shown[square] != EMPTY and all(old in (EMPTY, new) for old, new in zip(board, shown, strict=True))
        twice = self._program.replay([*game.setup.opening, *setup.moves[square] * 2], transcript.seed)
        refusals = [list(map(shape, self.baseline.news(each.screens[-1]))) for each in (twice, more)]
        return more.ending == "asks" and bool(refusals[0]) and set(refusals[0]) <= set(refusals[1])


def misplaced(setup: Setup, games: Sequence[Game]) -> list[FaultFound]:
    """Where the free squares are numbered, a number must put its mark on the square that showed it."""
    if (
        setup.is_window
        or len(setup.notation.parts) > 1
        or len(set(setup.labels)) < len(setup.labels)
        or not all(map(str.isdigit, setup.labels))
    ):
        return []
    return [
        FaultFound(
            "wrong-turn",
            game,
            game.turns[1].screen,
            game.turns[1].board,
            f"The move was `{typed}`, and the mark went on the square that showed {setup.labels[square]}.",
            [square],
        )
        for game in games
        if game.turns[1:] and (typed := setup.moves[square := game.squares[0]][0]) != setup.labels[square]
        if typed.isdigit()
    ]
