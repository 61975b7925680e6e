"""`minimax`: what a board is worth when both players play their best."""

import ast

from tictac.authoring import Mistake, domains, exercise
from tictac.authoring.cases import Reason, same_number
from tictac.authoring.display import shown
from tictac.authoring.mistakes import written
from tictac.authoring.mistakes.families import WRONG_ANSWER_STORED, returns_in_first_round
from tictac.authoring.signs import Evidence, all_of, every_miss, first_miss, like_any, not_
from tictac.game.board import EMPTY, Board
from tictac.game.moves import free_squares, place_mark, whose_turn
from tictac.game.rules import outcome, winner
from tictac.game.search import best_move, minimax, score
from tictac.lessons.lesson08_unbeatable.common import ENDINGS, gain, why_score
from tictac.lessons.lesson08_unbeatable.search_mistakes import (
    CALLS_SPOIL_EACH_OTHER,
    boards_searched,
    piles_up,
    scores_unfinished_games,
)


def _why_value(board: Board) -> Reason:
    if outcome(board) is not None:
        return why_score(board)
    ending = ENDINGS[minimax(board)]
    if gain(board) < 0:
        return f"it is {whose_turn(board)}'s turn, but every move loses, so it ends in {ending}", free_squares(board)
    square = best_move(board)
    return f"it is {whose_turn(board)}'s turn, and the best move, square {square}, leads to {ending}", [square]


_MARK_NEVER_FLIPPED = """
def minimax(board, mark=None):
    if outcome(board) is not None:
        return score(board)
    mark = mark or whose_turn(board)
    values = [minimax(place_mark(board, mark, square), mark) for square in free_squares(board)]
    return max(values) if {chooser} == "X" else min(values)
"""


# With any other exception, a broken line is to blame, and not a missing one.
_NOTHING_TO_CHOOSE_FROM = first_miss(
    lambda case, miss: miss.kind == "value" or type(miss.error) in (ValueError, IndexError, UnboundLocalError)
)


task = exercise(
    minimax,
    on=domains.POSITIONS.endgames_first(),
    matches=same_number,
    why=_why_value,
    searches=True,
    hints=[
        "It has the same shape as `count_games`. What is the answer when the game is over?",
        "Otherwise, collect a list: the `minimax` of the board after each possible move.",
        "The player to move gets to choose from that list. Which end does X want? Which does O want?",
        "Return `score(board)` for a finished game. "
        "Otherwise return `max(values)` on X's turn and `min(values)` on O's.",
    ],
)


def _searching(
    over: str = "outcome(board) is not None",
    best: str = 'max(values) if me == "X" else min(values)',
    mark: str = "me",
    ask: str = "minimax",
    ending: str = "score(board)",
) -> str:
    return f"""
def minimax(board):
    if {over}:
        return {ending}
    me = whose_turn(board)
    values = [{ask}(place_mark(board, {mark}, square)) for square in free_squares(board)]
    return {best}
"""


def _wins_not_scored(evidence: Evidence) -> bool:
    """Whether it stops at a win, but then gives the winner's mark, or one value whoever has won."""
    won = [seen for seen in evidence.survey if winner(seen.case.board)]
    if {seen.case.expected for seen in won} != {1, -1} or any(seen.returned is None for seen in won):
        return False
    alike = len({shown(seen.returned) for seen in won}) == 1 and not _sign_follows_the_mover(evidence)
    unscored = alike or all(seen.returned == winner(seen.case.board) for seen in won)
    with_room = [seen.case for seen in won if EMPTY in seen.case.board]
    return unscored and not boards_searched(evidence, "minimax", with_room[0])


def _starts_at_zero(node: ast.AST) -> bool:
    return isinstance(node, ast.Assign) and ast.unparse(node.value) == "0"


def _only_draws_unscored(evidence: Evidence) -> bool:
    full = [seen for seen in evidence.survey if EMPTY not in seen.case.board]
    is_a_draw = outcome(evidence.case.board) == "draw"
    return is_a_draw and all((seen.miss is None) == (winner(seen.case.board) is not None) for seen in full)


def _no_ending_is_scored(evidence: Evidence) -> bool:
    """Whether each full board crashes it, or gets a value, such as a best so far, that ignores who has won."""
    full = [seen for seen in evidence.survey if EMPTY not in seen.case.board]
    wrong = all(seen.miss is not None for seen in full)
    if all(seen.returned is None and not (seen.miss and seen.miss.error) for seen in evidence.survey):
        return False  # It never returns anything, whether the game is over or not.
    return EMPTY not in evidence.case.board and wrong and len({shown(seen.returned) for seen in full}) == 1


def _sign_follows_the_mover(evidence: Evidence) -> bool:
    only_the_sign = every_miss(lambda case, miss: miss.got == -case.expected)(evidence)
    return only_the_sign and not evidence.is_deep and len({whose_turn(case.board) for case, _ in evidence.misses}) == 1


task.add(
    Mistake(
        "ending-not-scored",
        "Your search stops at a win, but what it returns there is not that game's value. "
        "A finished game can be worth 1, -1 or 0, and you have a function that says which: `score`.",
        _searching(ending="winner(board) or 0"),
        _wins_not_scored,
    ),
    Mistake(
        "draw-not-scored",
        "A win ends your search with the right value, but a draw does not.",
        _searching("winner(board) is not None"),
        all_of(_NOTHING_TO_CHOOSE_FROM, _only_draws_unscored),
        causes=[(not_(written.uses("outcome")), "Which function knows about both?")],
    ),
    Mistake(
        "no-test-for-the-end",
        "This game is already over, so there are no moves to choose from. Which line should stop here, and "
        "return the score?",
        _searching("False"),
        all_of(_NOTHING_TO_CHOOSE_FROM, _no_ending_is_scored),
    ),
    Mistake(
        "plays-on-after-a-win",
        "Your search goes on after somebody has won. A full board is only one of the ways that a game can end.",
        _searching('" " not in board'),
    ),
)


@task.mistake(piles_up, "minimax")
def _(board):
    if outcome(board) is not None:
        return score(board)
    me, trial, values = whose_turn(board), list(board), []
    for square in free_squares(board):
        trial[square - 1] = me
        values.append(minimax(trial))
    return max(values) if me == "X" else min(values)


task.add(
    Mistake(
        "both-want-the-same",
        "Your code chooses in the same way for both players. X wants the highest score, and O wants the lowest.",
        _searching(best="max(values)"),
        like_any(_searching(best="max(values)"), _searching(best="min(values)")),
    ),
    Mistake(
        "max-and-min-swapped",
        "Each player picks the move that is best for the other. Which score is good for X?",
        _searching(best='min(values) if me == "X" else max(values)'),
    ),
)


@task.mistake(
    "score-follows-the-mover",
    "The sign of your answer depends on whose turn it is. It should always be 1 for a win by X.",
    sign=_sign_follows_the_mover,
)
def _(board):
    if outcome(board) is not None:
        return -1 if winner(board) else 0
    return max(-minimax(place_mark(board, whose_turn(board), n)) for n in free_squares(board))


task.add(
    Mistake(
        "mark-never-changes",
        "The same player makes every move in your search. Ask each board whose turn it is.",
        _MARK_NEVER_FLIPPED.format(chooser="mark"),
        like_any(
            *(_MARK_NEVER_FLIPPED.format(chooser=chooser) for chooser in ("mark", "whose_turn(board)")),
            *(_searching(mark=mark) for mark in ('"X"', '"O"')),
            *(_searching(mark=mark, best=f"{best}(values)") for mark, best in (('"X"', "max"), ('"O"', "min"))),
        ),
    ),
    Mistake(
        "looks-one-move-ahead",
        "You see a win on the next move, but nothing further.",
        _searching(ask="score"),
        causes=[
            (
                scores_unfinished_games,
                "You judge each next board with `score`, which cannot look ahead as `minimax` does.",
            ),
            (
                written.has(_starts_at_zero),
                "Your best value starts at 0, so it stays 0 even when every move loses.",
            ),
        ],
    ),
)


@task.mistake(returns_in_first_round)
def _(board):
    if outcome(board) is not None:
        return score(board)
    me = whose_turn(board)
    values = [minimax(place_mark(board, me, square)) for square in free_squares(board)]
    for value in values:
        return value
    return max(values) if me == "X" else min(values)


@task.mistake(
    "shared-between-calls",
    "Each call is right by itself, but the calls spoil each other's work.",
    sign=CALLS_SPOIL_EACH_OTHER,
    causes=[
        WRONG_ANSWER_STORED,
        (
            not_(written.STORES_ANSWERS),
            "Make the scores, or the best so far, inside the function, so that each call has its own.",
        ),
    ],
)
def _():
    values = []

    def minimax(board):
        if outcome(board) is not None:
            return score(board)
        values.clear()
        for square in free_squares(board):
            values.append(minimax(place_mark(board, whose_turn(board), square)))
        return max(values) if whose_turn(board) == "X" else min(values)
