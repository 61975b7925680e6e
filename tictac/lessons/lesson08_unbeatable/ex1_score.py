"""`score`: what a finished game is worth to X."""

from tictac.authoring import domains, exercise
from tictac.authoring.cases import same_number
from tictac.authoring.mistakes import written
from tictac.authoring.signs import all_of, every_miss, like_any
from tictac.game.rules import winner
from tictac.game.search import score
from tictac.lessons.lesson08_unbeatable.common import why_score

task = exercise(
    score,
    on=domains.FINISHED.and_bigger(),
    matches=same_number,
    why=why_score,
    hints=[
        "Which function tells you who has won?",
        "`winner(board)` has three possible answers, and each has its own score.",
        'If the winner is `"X"`, return 1. If it is `"O"`, return -1. Otherwise return 0.',
    ],
)


@task.mistake("sign-swapped", "Your scores are from O's point of view. In this course, high is good for X.")
def _(board):
    return {"X": -1, "O": 1, None: 0}[winner(board)]


@task.mistake(
    "draw-not-scored",
    "Both wins are right, and a draw is not. Which of your lines deals with it?",
    sign=every_miss(lambda case, miss: case.expected == 0),
    causes=[
        (
            all_of(written.uses("winner"), written.has_text("draw")),
            'Remember that `winner` gives None for a draw, and never `"draw"`.',
        ),
    ],
)
def _(board):
    return {"X": 1, "O": -1}.get(winner(board))


@task.mistake(
    "win-not-worth-one",
    "The sign is right, but not the amount. Every win counts the same here, however soon it comes.",
    sign=every_miss(lambda case, miss: miss.kind == "value" and miss.got * case.expected > 1),
)
def _(board):
    return {"X": 10, "O": -10, None: 0}[winner(board)]


@task.mistake(
    "score-follows-the-mover",
    "A win gets the same score whoever has won. The score is always from X's point of view.",
    sign=like_any(*(f"def score(board): return {value} if winner(board) else 0" for value in (1, -1))),
)
def _(board):
    return 1 if winner(board) else 0
