"""The computer player that uses the solver."""

import random
from collections import deque
from collections.abc import Sequence

from tictac.solver import classic
from tictac.solver.analysis import Analysis
from tictac.solver.limits import Budget
from tictac.solver.lines import indexes, winning_squares
from tictac.solver.position import Position, read_position
from tictac.solver.winning import Answers, Win, WinSearch, answer_to

THINKING_SECONDS = 0.9
REMEMBERED_WINS = 16
_LEAST_LIKING = 0.85  # so that randomness reorders only moves that look about as good as each other

# Proving a win once does not mean that there will be time to prove it again on the next move.
# So keep the latest proofs, each with the position that it left to the opponent.
_recent_wins: deque[tuple[Position, Answers]] = deque(maxlen=REMEMBERED_WINS)


def perfect(board: Sequence[str], in_a_row: int | None = None) -> int:
    """A best move, chosen at random among equals; or a strong one, if a second is too short to tell.

    Raises ValueError, naming the cause, for a bad board or `in_a_row`, or if the game is over.
    """
    position = read_position(board, in_a_row)
    if position.final_value() is not None:
        raise ValueError("the game is over, so there is no move to choose")
    if position.size == classic.SIZE:
        return random.choice(classic.best_play(position.mine, position.theirs)[1]) + 1
    if wins := winning_squares(position.my_lines()):
        return random.choice(indexes(wins)) + 1

    taste = [random.uniform(_LEAST_LIKING, 1) for _ in board]
    search = WinSearch(position.size, Budget(THINKING_SECONDS), keep_answers=True)
    analysis = Analysis(position, search, taste)
    analysis.run()
    # The fresh search comes first, so that a seed gives the same move whatever was played before.
    win = analysis.win or _remembered_win(position)
    if win is None:
        return analysis.move + 1
    _recent_wins.append((position.after(win.move), win.answers))
    return win.move + 1


def _remembered_win(position: Position) -> Win | None:
    """How to go on, if this position is one reply on from a win that was proven earlier."""
    for earlier, answers in _recent_wins.copy():  # A copy, because another thread may be adding to it.
        reply = position.theirs & ~earlier.mine
        if reply.bit_count() == 1 and earlier.after(indexes(reply)[0]) == position:
            return answer_to(indexes(reply)[0], answers)
    return None
