"""Which games to play. A square is an index from 0 here, and a plan is the squares of one game, in order."""

import random
from collections import Counter
from collections.abc import Iterator
from functools import cache

from tictac.game.board import EMPTY
from tictac.game.rules import line_table
from tictac.referee.board_reader import NO_MARKS, Position

Plan = tuple[int, ...]

OTHER = {"X": "O", "O": "X"}
LINES = [tuple(square - 1 for square in line) for line in line_table(3)]
QUIET_DRAW = (0, 4, 8, 1, 7, 6, 2, 5, 3)


def put(board: Position, square: int, mark: str) -> Position:
    return board[:square] + mark + board[square + 1 :]


@cache
def free(board: Position) -> list[int]:
    return [square for square in range(9) if board[square] == EMPTY]


def line_in(board: Position) -> tuple[int, ...]:
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != EMPTY:
            return a, b, c
    return ()


@cache
def result(board: Position) -> str | None:
    """As `outcome` gives it. This is asked tens of thousands of times, while the reference's steps are counted."""
    line = line_in(board)
    return board[line[0]] if line else None if EMPTY in board else "draw"


@cache
def results_ahead(board: Position, mark: str) -> frozenset[str]:
    """Every way in which the game could end, with `mark` to move."""
    if ended := result(board):
        return frozenset([ended])
    return frozenset().union(*(results_ahead(put(board, square, mark), OTHER[mark]) for square in free(board)))


@cache
def through_every_position() -> list[Plan]:
    """Few games that between them reach all 5,478 positions."""
    levels: list[dict[Position, list[tuple[int, Position]]]] = [{NO_MARKS: []}]  # each position, with the ways into it
    onward: dict[Position, list[tuple[int, Position]]] = {}
    for mark in "XOXOXOXOX":
        level: dict[Position, list[tuple[int, Position]]] = {}
        for board in levels[-1]:
            if not result(board):
                onward[board] = [(square, put(board, square, mark)) for square in free(board)]
                for square, after in onward[board]:
                    level.setdefault(after, []).append((square, board))
        levels.append(level)
    backward = {board: ways for level in levels for board, ways in level.items()}
    seen: set[Position] = set()

    def walk(board: Position, ways: dict[Position, list[tuple[int, Position]]]) -> Iterator[int]:
        while steps := ways.get(board):
            for step in steps:
                if step[1] not in seen:
                    break
            square, board = step
            seen.add(board)
            yield square

    plans = []
    for level in sorted(levels, key=len, reverse=True):  # Each position of the widest level needs a game of its own.
        for board in level:
            if board not in seen:
                seen.add(board)
                plans.append((*reversed([*walk(board, backward)]), *walk(board, onward)))
    return plans


@cache
def covering() -> list[Plan]:
    """The quickest win on each line for each player, a ninth-move win on each line, and draws."""
    chosen: dict[object, Plan] = {}
    for plan in sorted(through_every_position(), key=len):
        board = "".join("XO"[plan.index(square) % 2] if square in plan else EMPTY for square in range(9))
        chosen.setdefault((result(board), line_in(board) or plan[-1], len(plan) == 9), plan)
    return list(chosen.values())


class Explorer:
    """Chooses moves against a computer: whichever has been tried least, so that its games keep differing."""

    def __init__(self) -> None:
        self.tried: Counter[tuple[Position, int]] = Counter()
        self._dice = random.Random(0)

    def choose(self, board: Position, mark: str, well: bool) -> int:
        """Playing `well` reaches the wins and draws that aimless moves seldom do."""
        squares = self._dice.sample(free(board), len(free(board)))
        square = min(
            squares, key=lambda each: (well and _value(put(board, each, mark), OTHER[mark]), self.tried[board, each])
        )
        self.tried[board, square] += 1
        return square

    def has_tried_everything(self) -> bool:
        return all(self.tried[board, square] for board in {board for board, _ in self.tried} for square in free(board))


@cache
def _value(board: Position, mark: str) -> int:
    """For `mark`, who is to move: 1 for a win, 0 for a draw and -1 for a loss."""
    if ended := result(board):
        return 0 if ended == "draw" else -1
    return max(-_value(put(board, square, mark), OTHER[mark]) for square in free(board))
