"""`outcome`: a win, a draw, or a game that goes on."""

from tictac.authoring import domains, exercise
from tictac.authoring.cases import Reason
from tictac.authoring.domains import known_outcome
from tictac.authoring.mistakes import written
from tictac.authoring.mistakes.families import only_one_mark
from tictac.authoring.mistakes.lines import why_winner
from tictac.authoring.signs import every_miss
from tictac.game.board import EMPTY, Board
from tictac.game.rules import has_won, outcome, winner


def _why_outcome(board: Board) -> Reason:
    if winner(board) is not None:
        return why_winner(board)
    return f"nobody has won, and {'there is still room to play' if EMPTY in board else 'the board is full'}", ()


task = exercise(
    outcome,
    on=domains.POSITIONS.and_bigger(),
    expected=known_outcome,
    why=_why_outcome,
    hints=[
        "There are three situations: somebody has won, the board is full, or neither. Can two be true at once?",
        "The last move can fill the board and win as well, so ask `winner(board)` first.",
        'If the winner is not None, return it. Then, if no square is free, return `"draw"`. Otherwise return None.',
    ],
)


@task.mistake(
    "draw-before-win",
    "The move that filled this board also won the game, and you call it a draw. A win has to come first.",
)
def _(board):
    return "draw" if " " not in board else winner(board)


@task.mistake("no-winner-is-a-draw", "Nobody has won yet, but they still could. What else has to be true for a draw?")
def _(board):
    return winner(board) or "draw"


@task.mistake(
    "draw-never-ends",
    "Nobody has won, and nobody can move. None would tell the game to continue. Which line should return "
    '`"draw"` here?',
    causes=[(written.ALWAYS_TRUE_OR, 'Be careful: an earlier test like `day == "Sat" or "Sun"` is always true.')],
)
def _(board):
    return winner(board)


@task.mistake(
    "draw-misspelled",
    'The idea is right. Other code will look for exactly `"draw"`, in small letters.',
    sign=every_miss(lambda case, miss: case.expected == "draw" and isinstance(miss.got, str) and len(miss.got) > 1),
)
def _(board):
    return winner(board) or (None if " " in board else "Draw")


@task.mistake(only_one_mark)
def _(board):
    return "O" if has_won(board, "O") else None if " " in board else "draw"
