"""The boards that exercises are checked on: every 3×3 position, then a fixed set of bigger ones."""

import random
from collections.abc import Iterator
from functools import cache

from tictac.game.board import EMPTY, Board, Square, new_board
from tictac.game.moves import after_move, free_squares, other, place_mark, whose_turn
from tictac.game.positions import position_outcomes
from tictac.game.rules import Line, Outcome, line_table, outcome
from tictac.solver.classic import best_play as best_play  # for a lesson that needs many values quickly

SIZES = range(3, 11)  # for exercises that take a size and no board
BIGGER_SIZES = (4, 5)
RANDOM_GAMES = 3
SEED = 4520


@cache
def with_outcomes() -> list[tuple[Board, Outcome | None]]:
    """Every board with its outcome, the simplest first. The cases share these lists, and never hand them out."""
    small = [(list(position), result) for position, result in position_outcomes().items()]
    return small + [(board, outcome(board)) for size in BIGGER_SIZES for board in _bigger_boards(size)]


def every_board() -> list[Board]:
    return [board for board, _ in with_outcomes()]


def unfinished_boards() -> list[Board]:
    return [board for board, result in with_outcomes() if result is None]


def endgames_first(boards: list[Board]) -> list[Board]:
    """Just the 3×3 boards, with the fullest first: for a search, those are the simplest."""
    return sorted((board for board in boards if len(board) == 9), key=lambda board: board.count(EMPTY))


def last_moves(board: Board) -> list[Square]:
    """The squares that can have been the last move."""
    mover = other(whose_turn(board))
    squares = [square for square, mark in enumerate(board, start=1) if mark == mover]
    return [square for square in squares if _is_unfinished(place_mark(board, EMPTY, square))]


def _is_unfinished(board: Board) -> bool:
    return (position_outcomes().get(tuple(board), "unreachable") if len(board) == 9 else outcome(board)) is None


def _bigger_boards(size: int) -> list[Board]:
    rng = random.Random(SEED + size)
    boards = [board for line in line_table(size) for mark in "XO" for board in _boards_for(line, mark, size, rng)]
    for _ in range(RANDOM_GAMES):
        boards += _random_game(size, rng)
    boards += _full_boards(size, rng)
    unique = dict.fromkeys(map(tuple, boards))
    return sorted(map(list, unique), key=lambda board: -board.count(EMPTY))


def _boards_for(line: Line, mark: str, size: int, rng: random.Random) -> Iterator[Board]:
    """The line won, then with each of its squares missing in turn, then blocked."""
    yield _with_replies(size, dict.fromkeys(line, mark), line, rng)
    for gap in line:
        yield _with_replies(size, {square: mark for square in line if square != gap}, line, rng)
    yield _with_replies(size, dict.fromkeys(line, mark) | {rng.choice(line): other(mark)}, line, rng)


def _with_replies(size: int, marks: dict[Square, str], line: Line, rng: random.Random) -> Board:
    """A board with these marks, and as many of the opponent's, off the line, as make it a real position."""
    start = [marks.get(square, EMPTY) for square in range(1, size * size + 1)]
    leader = max("XO", key=start.count)
    won = start.count(leader) == size
    # A winner has moved last. Otherwise it may be either player's turn.
    x_lead = int(leader == "X") if won else rng.randrange(2)
    needed = abs(start.count("X") - start.count("O") - x_lead)
    spare = [square for square in free_squares(start) if square not in line]
    while True:
        board = list(start)
        for square in rng.sample(spare, needed):
            board[square - 1] = other(leader)
        if not any(all(board[square - 1] == other(leader) for square in each) for each in line_table(size)):
            return board


def _random_game(size: int, rng: random.Random) -> list[Board]:
    boards = [new_board(size)]
    while outcome(boards[-1]) is None:
        boards.append(after_move(boards[-1], rng.choice(free_squares(boards[-1]))))
    return boards


def _full_boards(size: int, rng: random.Random) -> list[Board]:
    """A draw, and a win by the move that fills the board."""
    last_mover = "X" if size % 2 else "O"
    found: dict[Outcome | None, Board] = {}
    board = list(("XO" * size * size)[: size * size])
    while not {"draw", last_mover} <= found.keys():
        rng.shuffle(board)
        if last_moves(board):
            found.setdefault(outcome(board), list(board))
    return [found["draw"], found[last_mover]]
