"""Which games to play. A plan is the squares of one game, in order."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

from tictac.game.board import EMPTY
from tictac.referee.grid import CLASSIC, OTHER, Grid, Line, Position, free, put

Plan = tuple[int, ...]

QUIET_DRAW = (0, 4, 8, 1, 7, 6, 2, 5, 3)
RANDOM_GAMES, DRAWS, LAST_MOVE_WINS = 40, 6, 6
MOST_TRIES = 3_000  # in the search for one full board


def board_after(plan: Sequence[int], grid: Grid) -> Position:
    marks = {square: "XO"[turn % 2] for turn, square in enumerate(plan)}
    return "".join(marks.get(square, EMPTY) for square in range(len(grid.empty)))


@cache
def through_every_position() -> list[Plan]:
    """Few games that between them reach all 5,478 positions."""
    levels: list[dict[Position, list[tuple[int, Position]]]] = [{CLASSIC.empty: []}]  # each, with the ways into it
    onward: dict[Position, list[tuple[int, Position]]] = {}
    for mark in "XOXOXOXOX":
        level: dict[Position, list[tuple[int, Position]]] = {}
        for board in levels[-1]:
            if not CLASSIC.result(board):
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
def covering(grid: Grid = CLASSIC) -> list[Plan]:
    """The quickest win on each line for each player, wins on the last move, and draws. A bigger board gets more."""
    if grid is not CLASSIC:
        return _for_a_bigger_board(grid)
    chosen: dict[object, Plan] = {}
    for plan in sorted(through_every_position(), key=len):
        board = board_after(plan, grid)
        chosen.setdefault((grid.result(board), grid.line_in(board) or plan[-1], len(plan) == 9), plan)
    return list(chosen.values())


def quiet_game(grid: Grid) -> Plan:
    """As long a game as there is, and a draw if there can be one."""
    if grid is CLASSIC:
        return QUIET_DRAW
    return max(covering(grid), key=lambda plan: (len(plan), grid.result(board_after(plan, grid)) == "draw"))


def _for_a_bigger_board(grid: Grid) -> list[Plan]:
    rng, size = random.Random(0), grid.size
    # Near misses: a line with one square left out, and squares whose numbers are evenly spaced but which are no line.
    gapped = [line[:gap] + line[gap + 1 :] for line in grid.lines for gap in [rng.randrange(len(line))]]
    spaced = (
        tuple(range(start, start + step * grid.in_a_row, step))
        for start, step in product(range(size * size), (1, size - 1, size + 1))
    )
    wrapped = [each for each in spaced if each[-1] < size * size and each not in grid.lines]
    plans = [taking(squares, mark, grid, rng) for squares in grid.lines for mark in "XO"]
    plans += [taking(squares, "XO"[number % 2], grid, rng) for number, squares in enumerate(gapped + wrapped)]
    plans += [taking((), "X", grid, rng, is_careful=False) for _ in range(RANDOM_GAMES)]
    endings = [*[()] * DRAWS, *rng.choices(grid.lines, k=LAST_MOVE_WINS)]
    return list(dict.fromkeys([*plans, *filter(None, (_filling(line, grid, rng) for line in endings))]))


def taking(squares: Line, taker: str, grid: Grid, rng: random.Random, is_careful: bool = True) -> Plan:
    """A whole game, in which one player starts by taking these squares. Otherwise each avoids a line while it can."""
    board, plan = grid.empty, list[int]()
    while not grid.result(board):
        mark, waiting = "XO"[len(plan) % 2], [each for each in squares if board[each] == EMPTY]
        others = [each for each in rng.sample(free(board), board.count(EMPTY)) if each not in waiting] or waiting
        harmless = (each for each in others if not (is_careful and grid.line_in(put(board, each, mark))))
        plan.append(waiting[0] if waiting and mark == taker else next(harmless, others[0]))
        board = put(board, plan[-1], mark)
    return tuple(plan)


def _filling(line: Line, grid: Grid, rng: random.Random) -> Plan | None:
    """A game that fills the board, and whose last move makes this line. With no line, it is a draw."""
    count, tries = len(grid.empty), iter(range(MOST_TRIES))
    last, start = "OX"[count % 2], grid.empty
    for square in line[:-1]:
        start = put(start, square, last)

    def filled(board: Position, squares: list[int]) -> Position | None:
        marks = board + last * bool(line)
        if grid.line_in(board) or marks.count("X") > (count + 1) // 2 or marks.count("O") > count // 2:
            return None
        if not squares or next(tries, None) is None:
            return None if squares else board
        return next(
            filter(None, (filled(put(board, squares[0], each), squares[1:]) for each in rng.sample("XO", 2))), None
        )

    if (board := filled(start, [each for each in range(count) if each not in line])) is None:
        return None
    moves = {mark: [each for each in rng.sample(range(count), count) if board[each] == mark] for mark in "XO"}
    moves[last] += line[-1:]
    return tuple(moves["XO"[turn % 2]][turn // 2] for turn in range(count))


class Explorer:
    """Chooses moves against a computer: whichever has been tried least, so that its games keep differing."""

    def __init__(self, grid: Grid) -> None:
        self.tried: Counter[tuple[Position, int]] = Counter()
        self._grid, self._rng = grid, random.Random(0)

    def choose(self, board: Position, mark: str, aim: str) -> int:
        """Aiming at a "win" or a "draw" reaches the endings that aimless moves seldom do."""
        grid = self._grid

        def cost(square: int) -> float:
            if aim == "draw":
                return quietness(board, square, mark, grid)
            if aim == "win" and grid is CLASSIC:
                return _value(put(board, square, mark), OTHER[mark])
            cuts = ([board[each] for each in line] for line in grid.lines if square in line)
            return -sum(8 ** cut.count(mark) for cut in cuts if OTHER[mark] not in cut) if aim == "win" else 0

        squares = self._rng.sample(free(board), board.count(EMPTY))
        square = min(squares, key=lambda each: (cost(each), self.tried[board, each]))
        self.tried[board, square] += 1
        return square

    def has_tried_everything(self) -> bool:
        return all(self.tried[board, square] for board in {board for board, _ in self.tried} for square in free(board))


def quietness(board: Position, square: int, mark: str, grid: Grid) -> int:
    """The least is a move that keeps the game going: a block if there is one, and no win."""
    return 2 * (grid.result(put(board, square, mark)) == mark) + (
        grid.result(put(board, square, OTHER[mark])) != OTHER[mark]
    )


@cache
def _value(board: Position, mark: str) -> int:
    """For `mark`, who is to move: 1 for a win, 0 for a draw and -1 for a loss."""
    if ended := CLASSIC.result(board):
        return 0 if ended == "draw" else -1
    return max(-_value(put(board, square, mark), OTHER[mark]) for square in free(board))
