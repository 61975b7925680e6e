"""`winner`: the mark that has won, or None."""

from typing import Any

from tictac.authoring import domains, exercise
from tictac.authoring.boards import with_outcomes
from tictac.authoring.cases import BoardCall, Case, Miss, Returns
from tictac.authoring.mistakes import lines
from tictac.authoring.mistakes.families import only_one_mark, wrong_winner, yes_for_which
from tictac.authoring.signs import Evidence, every_miss, from_3x3
from tictac.game.board import EMPTY, board_size
from tictac.game.rules import full_lines, has_won, winner, winning_lines
from tictac.lessons.lesson04_winning.blind_spots import blind_spots, has_won_answer


def _winner_cases() -> list[Case]:
    """The domain's own cases, made directly, which is quicker: docs/figures.md times the first check of `winner`."""
    returns = Returns(why=lines.why_winner)
    return [BoardCall(returns, None if result == "draw" else result, board) for board, result in with_outcomes()]


task = exercise(
    winner,
    on=domains.POSITIONS.and_bigger(),
    cases=_winner_cases,
    hints=[
        "You have a function that answers for one mark. How many marks are there to ask about?",
        'If `has_won(board, "X")`, you know what to return. What next?',
        "Ask about X, then about O, returning the mark as soon as one has won. If neither has, return None.",
    ],
)


def _winner(table: str = "table", kept: str = "", then: str = "") -> str:
    helper = has_won_answer(table=table, kept=kept, then=then, name="fills_a_line")
    return helper + 'def winner(board): return next((m for m in "XO" if fills_a_line(board, m)), None)'


def _empty_line_decides(case: Any, miss: Miss) -> bool:
    return miss.kind == "value" and bool(full_lines(case.board, EMPTY)) and miss.got in (None, EMPTY)


def _reports_a_draw(case: Any, miss: Miss) -> bool:
    is_draw = case.expected is None and EMPTY not in case.board
    return is_draw and miss.kind == "value" and miss.got not in ("X", "O")


def _has_a_default_winner(evidence: Evidence) -> bool:
    """Whether every win is right, and every other board is given to one and the same player."""
    default = evidence.miss.got
    return default in ("X", "O") and all(seen.returned == (seen.case.expected or default) for seen in evidence.survey)


@task.mistake(
    "empty-line-wins",
    "This board has a line of free squares, and they are all the same too. Does your code stop at that line?",
    sign=from_3x3(every_miss(_empty_line_decides)),
)
def _(board):
    for line in winning_lines(board_size(board)):
        marks = [board[square - 1] for square in line]
        if marks.count(marks[0]) == len(marks):
            return None if marks[0] == " " else marks[0]


@task.mistake(only_one_mark)
def _(board):
    return "X" if has_won(board, "X") else None


@task.mistake(wrong_winner, "You notice the win, but name the other player.")
def _(board):
    return "O" if has_won(board, "X") else "X" if has_won(board, "O") else None


@task.mistake(yes_for_which, "You say whether somebody has won. The caller needs to know who.")
def _(board):
    return has_won(board, "X") or has_won(board, "O")


@task.mistake(
    "winner-by-default",
    "Every real win is right, but when nobody has won you still name a player. "
    "If one player has not won, does that mean that the other has?",
    sign=_has_a_default_winner,
)
def _(board):
    return "O" if has_won(board, "O") else "X"


@task.mistake(
    "draw-is-not-a-winner",
    "`winner` says only who has won, and in a draw nobody has. Draws come in the next lesson.",
    sign=every_miss(_reports_a_draw),
)
def _(board):
    for mark in "XO":
        if has_won(board, mark):
            return mark
    return None if " " in board else "draw"


task.add(*blind_spots(_winner))
