"""The games that `play_game` is tried on, and the faults that they can find."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from tictac.authoring.boards import last_moves, with_outcomes
from tictac.authoring.cases import Case, Function, Miss, Reason, as_list, same
from tictac.authoring.display import counted, is_board, returned, shown
from tictac.authoring.mistakes.lines import why_winner
from tictac.authoring.running import step_counter
from tictac.game.board import EMPTY, Board, Square, board_size, new_board
from tictac.game.moves import after_move, free_squares, other, place_mark, whose_turn
from tictac.game.rules import outcome, winner
from tictac.lessons.lesson05_game_loop.common import REPEATS_ALLOWED


class FaultKind(Enum):
    PLAYED_ALONE = auto()  # it made moves without asking the players
    STOPPED = auto()  # it returned before the game was over
    STALE_BOARD = auto()  # a player was shown the board without the last move
    WRONG_BOARD = auto()
    WRONG_PLAYER = auto()
    PLAYED_ON = auto()  # it asked for a move when the game was over


@dataclass(frozen=True)
class GameFault:
    """How a game went wrong, and after how many moves."""

    kind: FaultKind
    moves_made: int


class ScriptedGame(Case):
    """Two players with their moves fixed. Each must be shown the right board, on their own turn."""

    board: Board

    def __init__(self, moves: list[Square], size: int) -> None:
        self.moves = moves
        self.boards = [new_board(size)]
        for square in moves:
            self.boards.append(after_move(self.boards[-1], square))
        self.board = self.expected = self.boards[-1]

    def run(self, function: Function) -> Miss | None:
        made = repeats = 0

        def player(mark: str) -> Callable[[Board], Square]:
            def move(board: Board) -> Square:
                nonlocal made, repeats
                seen = as_list(board)
                on_turn = mark == "XO"[made % 2]
                if on_turn and made < len(self.moves) and seen == self.boards[made]:
                    made, repeats = made + 1, 0
                elif not on_turn and made and seen == self.boards[made - 1] and repeats < REPEATS_ALLOWED:
                    repeats += 1
                else:
                    step_counter.halt(self._out_of_order(mark, board, made))
                return self.moves[made - 1]

            return move

        got = function(player("X"), player("O"), self.size)
        if same(got, self.board):
            return None
        if not made and is_board(got) and {"X", "O"} & set(got):
            did = "Your game made its moves without calling `player_x` or `player_o`."
            wanted = "It should start by asking `player_x` for a move on this board."
            return self._miss(FaultKind.PLAYED_ALONE, made, did, wanted)
        if made < len(self.moves) and (is_board(got) or got is None):
            did = f"Your game stopped after {counted(made, 'move')}."
            wanted = f"It is not over yet: {whose_turn(self.boards[made])} should move next."
            return self._miss(FaultKind.STOPPED, made, did, wanted)
        return Miss("value", returned(got), got)

    def _out_of_order(self, mark: str, board: Any, made: int) -> Miss:
        now = self.boards[made]
        if as_list(board) != now:
            did = f"After {counted(made, 'move')}, `player_{mark.lower()}` was given `{shown(board)}`."
            kind = FaultKind.STALE_BOARD if made and as_list(board) == self.boards[made - 1] else FaultKind.WRONG_BOARD
            return self._miss(kind, made, did, "The board should now look like this.")
        did = f"Your loop asked `player_{mark.lower()}` for a move on this board."
        if made < len(self.moves):
            return self._miss(FaultKind.WRONG_PLAYER, made, did, f"It is {other(mark)}'s turn.")
        ending = "it is a draw" if winner(now) is None else f"{winner(now)} has won"
        return Miss(
            "conduct", did, wanted=f"It should have stopped: {ending}.", fault=GameFault(FaultKind.PLAYED_ON, made)
        )

    def _miss(self, kind: FaultKind, made: int, did: str, wanted: str) -> Miss:
        """A miss part of the way through the game, shown on the board as it should be by then."""
        return Miss("conduct", did, wanted=wanted, board=self.boards[made], squares=(), fault=GameFault(kind, made))

    def code(self, name: str) -> str:
        x_moves, o_moves = (", ".join(map(str, self.moves[first::2])) for first in (0, 1))
        return f"{name}(plays({x_moves}), plays({o_moves}), {self.size})"

    def wanted(self, miss: Miss) -> Reason:
        return "It should return the final board, which is this one.", why_winner(self.board)[1]


def scripted_games() -> list[ScriptedGame]:
    """Enough games to pass through every 3×3 position, and one to each bigger final board. The shortest come first."""
    visited: set[tuple[str, ...]] = set()
    games = []
    for board, result in reversed(with_outcomes()):
        if tuple(board) not in visited and (len(board) == 9 or result is not None):
            game = ScriptedGame([*_way_to(board, visited), *_way_on(board)], board_size(board))
            visited.update(map(tuple, game.boards))
            games.append(game)
    return sorted(games, key=lambda game: (game.size, len(game.moves), game.moves))


def _way_to(board: Board, visited: set[tuple[str, ...]]) -> list[Square]:
    """Moves that lead to a board, by way of positions that no game has visited if there are any."""
    moves: list[Square] = []
    while "X" in board:
        square = min(reversed(last_moves(board)), key=lambda last: tuple(place_mark(board, EMPTY, last)) in visited)
        moves.insert(0, square)
        board = place_mark(board, EMPTY, square)
    return moves


def _way_on(board: Board) -> Iterator[Square]:
    while outcome(board) is None:
        square = free_squares(board)[0]
        yield square
        board = after_move(board, square)
