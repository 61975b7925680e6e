"""`best_move`: a square that keeps the best result within reach."""

from typing import Any

from tictac.authoring import Mistake, domains, exercise
from tictac.authoring.cases import Miss, Reason, one_of
from tictac.authoring.display import shown
from tictac.authoring.mistakes import written
from tictac.authoring.signs import Evidence, Sign, all_of, any_of, every_miss, like_any
from tictac.game.board import EMPTY, Board
from tictac.game.moves import after_move, free_squares, whose_turn
from tictac.game.search import best_move, best_moves, minimax
from tictac.lessons.lesson08_unbeatable.common import ENDINGS, gain
from tictac.lessons.lesson08_unbeatable.search_mistakes import piles_up, scores_unfinished_games


def _why_move(board: Board) -> Reason:
    ending = ENDINGS[minimax(board)]
    return f"it is {whose_turn(board)}'s turn, and with best play that leads to {ending}", best_moves(board)


def _with_where_it_leads(call: Any, miss: Miss) -> Reason:
    """The best move, and where the worse one leads."""
    text, squares = call.should_be(miss)
    if miss.kind == "value" and one_of(miss.got, frozenset(free_squares(call.board))):
        text += f" Square {miss.got} leads to {ENDINGS[minimax(after_move(call.board, miss.got))]}."
    return text, squares


task = exercise(
    best_move,
    on=domains.UNFINISHED.endgames_first(),
    any_of=best_moves,
    wanted=_with_where_it_leads,
    why=_why_move,
    searches=True,
    returns_squares=True,
    hints=[
        "`minimax` tells you how good a board is. Which boards do you need to ask it about?",
        "Make two lists in the same order: the free squares, and the `minimax` of the board after each of them.",
        "The best value is the `max` on X's turn and the `min` on O's. `values.index(best)` says where it is.",
        "That place in the list of values is also the place of your answer in the list of squares.",
    ],
)


def _choosing(choice: str, ask: str = "minimax") -> str:
    return f"""
def best_move(board):
    me = whose_turn(board)
    free = free_squares(board)
    values = [{ask}(place_mark(board, me, square)) for square in free]
    best = max(values) if me == "X" else min(values)
    return {choice}
"""


def _is_legal(case: Any, miss: Miss) -> bool:
    return miss.kind == "value" and one_of(miss.got, frozenset(free_squares(case.board)))


def _worst_move(case: Any, miss: Miss) -> bool:
    gains = [gain(case.board, square) for square in free_squares(case.board)]
    return _is_legal(case, miss) and gain(case.board, miss.got) == min(gains)


def _picks_the_worst_for(*marks: str) -> Sign:
    """On these players' turns, and only theirs, it goes wrong whenever it can, by picking the worst move."""

    def sign(evidence: Evidence) -> bool:
        could_err = [case for case in evidence.passes if len(case.expected) < case.board.count(EMPTY)]
        spared = {whose_turn(case.board) for case in could_err}
        erred = {whose_turn(case.board) for case, _ in evidence.misses}
        return every_miss(_worst_move)(evidence) and erred == set(marks) and not spared & erred

    return sign


def _no_move_unless_winning(evidence: Evidence) -> bool:
    no_move = every_miss(lambda case, miss: gain(case.board) < 1 and not _is_legal(case, miss))
    unset = evidence.miss.kind == "value" or isinstance(evidence.miss.error, UnboundLocalError)
    placeholders = {(miss.fault, shown(miss.got)) for _, miss in evidence.misses}
    return unset and len(placeholders) == 1 and not evidence.is_deep and bool(evidence.passes) and no_move(evidence)


def _always_at_one_end(evidence: Evidence) -> bool:
    """Whether its choice depends only on whose turn it is: always the first free square, or always the last."""
    ends: dict[str, set[int]] = {"X": {0, -1}, "O": {0, -1}}
    for seen in evidence.survey:
        free = free_squares(seen.case.board)
        ends[whose_turn(seen.case.board)] &= {end for end in (0, -1) if free[end] == seen.returned}
    return all(ends.values())


task.add(
    Mistake(
        "returns-the-score",
        "That is how good the best move is. The caller needs the square where it is played.",
        _choosing("best"),
    ),
    Mistake(
        "place-for-square",
        "That is the best move's place in your list, and not its square. Look it up in the list of free squares.",
        _choosing("values.index(best)"),
        like_any(_choosing("values.index(best)"), _choosing("values.index(best) + 1")),
    ),
)


@task.mistake(piles_up, "minimax")
def _(board):
    me, trial, values = whose_turn(board), list(board), {}
    for square in free_squares(board):
        trial[square - 1] = me
        values[square] = minimax(trial)
    return (max if me == "X" else min)(values, key=values.get)


task.add(
    Mistake(
        "looks-one-move-ahead",
        "You ask `score` about games that are not over, and it cannot look ahead. "
        "Which function says how a board will end with best play?",
        _choosing("free[values.index(best)]", ask="score"),
        scores_unfinished_games,
    ),
    Mistake(
        "placeholder-move",
        "No move is chosen here. Even a player who cannot win has to move.",
        _choosing('None if best == (-1 if me == "X" else 1) else free[values.index(best)]'),
        _no_move_unless_winning,
        causes=[(written.ORDERS_TWO_VALUES, "Is any move here better than the value that you start with?")],
    ),
    Mistake(
        "max-and-min-swapped",
        "Each player picks the move that is best for the other. Which score is good for X?",
        _choosing('free[values.index(min(values) if me == "X" else max(values))]'),
        _picks_the_worst_for("X", "O"),
    ),
    Mistake(
        "both-want-the-same",
        "It plays well for one mark, and picks the worst move for the other. X wants the highest score, "
        "and O wants the lowest.",
        _choosing("free[values.index(max(values))]"),
        any_of(_picks_the_worst_for("O"), _picks_the_worst_for("X")),
    ),
    Mistake(
        "scores-not-matched-to-moves",
        "Your choice follows the order of the free squares. Does each move get its right score, and do the "
        "scores decide which is chosen?",
        _choosing("free[-1] if me == 'X' else free[0]"),
        any_of(
            _always_at_one_end,
            like_any(*(_choosing(f"free[sorted(values, reverse={r}).index(best)]") for r in (False, True))),
        ),
        causes=[
            (
                written.drops_result_of("sort"),
                "If you sort the scores, they are no longer in the same order as the squares.",
            ),
        ],
    ),
    Mistake(
        "centre-shortcut",
        "It takes the centre here, though the search knows better. Does a shortcut come before the search?",
        _choosing("5 if 5 in free else free[values.index(best)]"),
        all_of(
            written.has_constant(lambda value: value == 5),
            every_miss(lambda case, miss: miss.got == 5 and _is_legal(case, miss)),
        ),
    ),
    Mistake(
        "throws-away-wins",
        "Your move does not lose, but it turns a win into a draw. Never losing is not the same as playing best.",
        _choosing('next((n for n, v in zip(free, values) if v != (-1 if me == "X" else 1)), free[0])'),
        every_miss(lambda case, miss: _is_legal(case, miss) and gain(case.board, miss.got) == 0),
    ),
)
