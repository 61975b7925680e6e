"""Lesson 08: minimax."""

import ast
from collections.abc import Callable
from itertools import groupby, pairwise
from typing import Any

from tictac.checking.answers import one_of, same_number
from tictac.checking.cases import BoardCall, Case, Reason, Returns
from tictac.checking.diagnosis import Evidence, Sign, Symptom, all_of, any_of, every_miss, first_miss, like_any, not_
from tictac.checking.exercise import Exercise, Mistake
from tictac.checking.miss import Miss, shown
from tictac.course import written
from tictac.course.boards import endgames_first, every_board, unfinished_boards, with_outcomes
from tictac.course.common_mistakes import WRONG_ANSWER_STORED, returns_in_first_round
from tictac.course.lines import why_winner
from tictac.game.board import EMPTY, Board
from tictac.game.moves import after_move, free_squares, whose_turn
from tictac.game.rules import outcome, winner
from tictac.game.search import best_move, best_moves, count_games, minimax, score
from tictac.views.words import counted, listed

LESSON = "08_unbeatable"
TITLE = "The unbeatable player"
ENDINGS = {1: "a win for X", 0: "a draw", -1: "a win for O"}
EVERY_3X3 = "on every 3×3 position (all {positions} of them)"


def _why_score(board: Board) -> Reason:
    return f"the game is over, and it is {ENDINGS[score(board)]}", why_winner(board)[1]


def _why_count(board: Board) -> Reason:
    if outcome(board) is not None:
        return "the game is over, and that counts as one way", why_winner(board)[1]
    counts = {square: count_games(after_move(board, square)) for square in free_squares(board)}
    parts = [f"{counted(count, 'game')} if {whose_turn(board)} takes square {n}" for n, count in counts.items()]
    return f"there {'is' if counts[min(counts)] == 1 else 'are'} {listed(parts)}", ()


def _why_value(board: Board) -> Reason:
    if outcome(board) is not None:
        return _why_score(board)
    ending = ENDINGS[minimax(board)]
    if _gain(board) < 0:
        return f"it is {whose_turn(board)}'s turn, but every move loses, so it ends in {ending}", free_squares(board)
    square = best_move(board)
    return f"it is {whose_turn(board)}'s turn, and the best move, square {square}, leads to {ending}", [square]


def _why_move(board: Board) -> Reason:
    ending = ENDINGS[minimax(board)]
    return f"it is {whose_turn(board)}'s turn, and with best play that leads to {ending}", best_moves(board)


_SCORE = Returns(same_number, _why_score)
_COUNT = Returns(same_number, _why_count)
_VALUE = Returns(same_number, _why_value)
_MOVE = Returns(one_of, _why_move)


class MoveCall(BoardCall):
    """A call for the best move. The message says where a worse one leads."""

    __slots__ = ()

    def wanted(self, miss: Miss) -> Reason:
        text, squares = super().wanted(miss)
        if miss.kind == "value" and one_of(miss.got, frozenset(free_squares(self.board))):
            text += f" Square {miss.got} leads to {ENDINGS[minimax(after_move(self.board, miss.got))]}."
        return text, squares


def _search_cases(returns: Returns, answer: Callable[[Board], int]) -> list[Case]:
    return [BoardCall(returns, answer(board), board) for board in endgames_first(every_board())]


def _move_cases() -> list[Case]:
    return [MoveCall(_MOVE, frozenset(best_moves(board)), board) for board in endgames_first(unfinished_boards())]


def _counting(
    over: str = "outcome(board) is not None", base: int = 1, total: str = "sum(counts)", mark: str = "me"
) -> str:
    return f"""
def count_games(board):
    if {over}:
        return {base}
    me = whose_turn(board)
    counts = [count_games(place_mark(board, {mark}, square)) for square in free_squares(board)]
    return {total}
"""


def _searching(
    over: str = "outcome(board) is not None",
    best: str = 'max(values) if me == "X" else min(values)',
    mark: str = "me",
    ask: str = "minimax",
) -> str:
    return f"""
def minimax(board):
    if {over}:
        return score(board)
    me = whose_turn(board)
    values = [{ask}(place_mark(board, {mark}, square)) for square in free_squares(board)]
    return {best}
"""


def _choosing(choice: str) -> str:
    return f"""
def best_move(board):
    me = whose_turn(board)
    free = free_squares(board)
    values = [minimax(place_mark(board, me, square)) for square in free]
    best = max(values) if me == "X" else min(values)
    return {choice}
"""


_COUNT_NEVER_FLIPPED = """
def count_games(board, mark=None):
    if outcome(board) is not None:
        return 1
    mark = mark or whose_turn(board)
    return sum(count_games(place_mark(board, mark, square), mark) for square in free_squares(board))
"""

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


# A None comes of a `return` that is missed, perhaps only when the answer has been stored already.
_CALLS_SPOIL_EACH_OTHER = all_of(
    written.SHARED_STATE,
    first_miss(lambda case, miss: miss.got is not None or miss.error),
    Evidence.is_right_one_call_at_a_time,
)


def _gain(board: Board, square: int | None = None) -> int:
    """The value of a board, or of a move on it, for the player whose turn it is."""
    value = minimax(board if square is None else after_move(board, square))
    return value if whose_turn(board) == "X" else -value


def _is_legal(case: Any, miss: Miss) -> bool:
    return miss.kind == "value" and one_of(miss.got, frozenset(free_squares(case.board)))


def _worst_move(case: Any, miss: Miss) -> bool:
    gains = [_gain(case.board, square) for square in free_squares(case.board)]
    return _is_legal(case, miss) and _gain(case.board, miss.got) == min(gains)


def _picks_the_worst_for(*marks: str) -> Sign:
    """On these players' turns, and only theirs, it goes wrong whenever it can, by picking the worst move."""

    def sign(evidence: Evidence) -> bool:
        could_err = [case for case in evidence.passes if len(case.expected) < case.board.count(EMPTY)]
        spared = {whose_turn(case.board) for case in could_err}
        erred = {whose_turn(case.board) for case, _ in evidence.misses}
        return every_miss(_worst_move)(evidence) and erred == set(marks) and not spared & erred

    return sign


def _boards_searched(evidence: Evidence, search: str, case: Case | None = None) -> list[Board]:
    """The boards that one call asks a search about. The search is not run, so it adds none of its own."""
    return [args[0] for args in evidence.calls_to(search, lambda *args: 0, case)]


def _piles_up(search: str, wrong_answer: str) -> Mistake:
    def adds_a_mark(before: Board, after: Board) -> bool:
        return [old for old, new in zip(before, after, strict=True) if old != new] == [EMPTY]

    def sign(evidence: Evidence) -> bool:
        boards = [board for board, _ in groupby(_boards_searched(evidence, search))]
        piled = len(boards) > 1 and all(adds_a_mark(*pair) for pair in pairwise([evidence.case.board or [], *boards]))
        return piled and evidence.miss.kind != "changed"

    nudge = (
        "Each move is tried on top of the ones tried before. Every trial should start from the board that you were "
        "given: does your loop replace `board`, or use one trial board for them all?"
    )
    return Mistake("trial-marks-pile-up", nudge, wrong_answer, sign)


def _wins_not_scored(evidence: Evidence) -> bool:
    """Whether it stops at a win, but then gives the winner's mark, or one value whoever has won."""
    won = [seen for seen in evidence.survey if winner(seen.case.board)]
    if {seen.case.expected for seen in won} != {1, -1} or any(seen.returned is None for seen in won):
        return False
    alike = len({shown(seen.returned) for seen in won}) == 1 and not _sign_follows_the_mover(evidence)
    unscored = alike or all(seen.returned == winner(seen.case.board) for seen in won)
    with_room = [seen.case for seen in won if EMPTY in seen.case.board]
    return unscored and not _boards_searched(evidence, "minimax", with_room[0])


def _scores_unfinished_games(evidence: Evidence) -> bool:
    if evidence.is_deep or _boards_searched(evidence, "minimax"):
        return False
    scored = [args[0] for args in evidence.calls_to("score")]
    return any(outcome(board) is None for board in scored)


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


def _no_move_unless_winning(evidence: Evidence) -> bool:
    no_move = every_miss(lambda case, miss: _gain(case.board) < 1 and not _is_legal(case, miss))
    unset = evidence.miss.kind == "value" or isinstance(evidence.miss.error, UnboundLocalError)
    placeholders = {shown(miss.got) for _, miss in evidence.misses}
    return unset and len(placeholders) == 1 and not evidence.is_deep and bool(evidence.passes) and no_move(evidence)


def _always_at_one_end(evidence: Evidence) -> bool:
    """Whether its choice depends only on whose turn it is: always the first free square, or always the last."""
    ends: dict[str, set[int]] = {"X": {0, -1}, "O": {0, -1}}
    for seen in evidence.survey:
        free = free_squares(seen.case.board)
        ends[whose_turn(seen.case.board)] &= {end for end in (0, -1) if free[end] == seen.returned}
    return all(ends.values())


EXERCISES = [
    Exercise(
        score,
        LESSON,
        lambda: [BoardCall(_SCORE, score(board), board) for board, result in with_outcomes() if result is not None],
        "on every finished 3×3 position (all {positions} of them) and on {bigger} bigger boards",
        hints=[
            "Which function tells you who has won?",
            "`winner(board)` has three possible answers, and each has its own score.",
            'If the winner is `"X"`, return 1. If it is `"O"`, return -1. Otherwise return 0.',
        ],
        mistakes=[
            Mistake(
                "sign-swapped",
                "Your scores are from O's point of view. In this course, high is good for X.",
                'def score(board): return {"X": -1, "O": 1, None: 0}[winner(board)]',
            ),
            Symptom(
                "draw-not-scored",
                "Both wins are right, and a draw is not. Which of your lines deals with it?",
                'def score(board): return {"X": 1, "O": -1}.get(winner(board))',
                every_miss(lambda case, miss: case.expected == 0),
                causes=[
                    (
                        all_of(written.uses("winner"), written.has_text("draw")),
                        'Remember that `winner` gives None for a draw, and never `"draw"`.',
                    ),
                ],
            ),
            Mistake(
                "win-not-worth-one",
                "The sign is right, but not the amount. Every win counts the same here, however soon it comes.",
                'def score(board): return {"X": 10, "O": -10, None: 0}[winner(board)]',
                every_miss(lambda case, miss: miss.kind == "value" and miss.got * case.expected > 1),
            ),
            Mistake(
                "score-follows-the-mover",
                "A win gets the same score whoever has won. The score is always from X's point of view.",
                "def score(board): return 1 if winner(board) else 0",
                like_any(*(f"def score(board): return {value} if winner(board) else 0" for value in (1, -1))),
            ),
        ],
    ),
    Exercise(
        count_games,
        LESSON,
        lambda: _search_cases(_COUNT, count_games),
        EVERY_3X3,
        searches=True,
        hints=[
            "Start with the smallest job. If the game is already over, what is the answer?",
            "Suppose that you knew the count for the board after each possible move. How would you combine them?",
            "For each free square, make the next board with `place_mark` and `whose_turn`, "
            "and trust `count_games` to count that one.",
            "If `outcome(board) is not None`, return 1. Otherwise start `total` at 0, add `count_games(after)` "
            "for each move, and return `total` after the loop.",
        ],
        mistakes=[
            Mistake(
                "finished-game-not-counted",
                "A game that is over has been played out in exactly one way. Follow this board through your code: "
                "why does its count not come to 1?",
                _counting(base=0),
                first_miss(lambda case, miss: miss.got == 0 and EMPTY not in case.board),
            ),
            Mistake(
                "plays-on-after-a-win",
                "Your count goes on after somebody has won. A full board is only one of the ways that a game can end.",
                _counting('" " not in board'),
            ),
            _piles_up(
                "count_games",
                """
                def count_games(board):
                    if outcome(board) is not None:
                        return 1
                    trial, total = list(board), 0
                    for square in free_squares(board):
                        trial[square - 1] = whose_turn(board)
                        total += count_games(trial)
                    return total
                """,
            ),
            Mistake(
                "counts-every-board",
                "You are counting the boards along the way, as well as the endings. Where does the extra 1 come from?",
                _counting(total="1 + sum(counts)"),
            ),
            Mistake(
                "one-move-decides",
                "Your count is always 1. Is a `return` reached too soon, or is some move's count left out of the "
                "total?",
                _counting(total="counts[0]"),
            ),
            Mistake(
                "mark-never-changes",
                "The same player makes every move in your count. Ask each board whose turn it is.",
                _counting(mark='"X"'),
                like_any(_counting(mark='"X"'), _counting(mark='"O"'), _COUNT_NEVER_FLIPPED),
            ),
            Symptom(
                "shared-between-calls",
                "Each call is right by itself, but the calls spoil each other's work.",
                """
                def count_games(board):
                    global total
                    if outcome(board) is not None:
                        return 1
                    total = 0
                    for square in free_squares(board):
                        count = count_games(place_mark(board, whose_turn(board), square))
                        total += count
                    return total
                """,
                _CALLS_SPOIL_EACH_OTHER,
                causes=[
                    WRONG_ANSWER_STORED,
                    (
                        not_(written.STORES_ANSWERS),
                        "Make the total a variable of the function's own, and not a global.",
                    ),
                ],
            ),
        ],
    ),
    Exercise(
        minimax,
        LESSON,
        lambda: _search_cases(_VALUE, minimax),
        EVERY_3X3,
        searches=True,
        hints=[
            "It has the same shape as `count_games`. What is the answer when the game is over?",
            "Otherwise, collect a list: the `minimax` of the board after each possible move.",
            "The player to move gets to choose from that list. Which end does X want? Which does O want?",
            "Return `score(board)` for a finished game. "
            "Otherwise return `max(values)` on X's turn and `min(values)` on O's.",
        ],
        mistakes=[
            Mistake(
                "ending-not-scored",
                "Your search stops at a win, but what it returns there is not that game's value. "
                "A finished game can be worth 1, -1 or 0, and you have a function that says which: `score`.",
                _searching().replace("score(board)", "winner(board) or 0"),
                _wins_not_scored,
            ),
            Symptom(
                "draw-not-scored",
                "A win ends your search with the right value, but a draw does not.",
                _searching("winner(board) is not None"),
                all_of(_NOTHING_TO_CHOOSE_FROM, _only_draws_unscored),
                causes=[
                    (not_(written.uses("outcome")), "Which function knows about both?"),
                ],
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
            _piles_up(
                "minimax",
                """
                def minimax(board):
                    if outcome(board) is not None:
                        return score(board)
                    me, trial, values = whose_turn(board), list(board), []
                    for square in free_squares(board):
                        trial[square - 1] = me
                        values.append(minimax(trial))
                    return max(values) if me == "X" else min(values)
                """,
            ),
            Mistake(
                "both-want-the-same",
                "Both players choose the same end of the list. X wants the highest score, and O wants the lowest.",
                _searching(best="max(values)"),
                like_any(_searching(best="max(values)"), _searching(best="min(values)")),
            ),
            Mistake(
                "max-and-min-swapped",
                "Each player picks the move that is best for the other. Which score is good for X?",
                _searching(best='min(values) if me == "X" else max(values)'),
            ),
            Mistake(
                "score-follows-the-mover",
                "The sign of your answer depends on whose turn it is. It should always be 1 for a win by X.",
                """
                def minimax(board):
                    if outcome(board) is not None:
                        return -1 if winner(board) else 0
                    return max(-minimax(place_mark(board, whose_turn(board), n)) for n in free_squares(board))
                """,
                _sign_follows_the_mover,
            ),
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
            Symptom(
                "looks-one-move-ahead",
                "You see a win on the next move, but nothing further.",
                _searching(ask="score"),
                causes=[
                    (
                        _scores_unfinished_games,
                        "You judge each next board with `score`, which cannot look ahead as `minimax` does.",
                    ),
                    (
                        written.has(_starts_at_zero),
                        "A best so far that starts at 0 hides a loss, when every move is worse than that.",
                    ),
                ],
            ),
            returns_in_first_round(
                _searching().replace("    return max", "    for value in values: return value\n    return max")
            ),
            Symptom(
                "shared-between-calls",
                "Each call is right by itself, but the calls spoil each other's work.",
                """
                values = []
                def minimax(board):
                    if outcome(board) is not None:
                        return score(board)
                    values.clear()
                    for square in free_squares(board):
                        values.append(minimax(place_mark(board, whose_turn(board), square)))
                    return max(values) if whose_turn(board) == "X" else min(values)
                """,
                _CALLS_SPOIL_EACH_OTHER,
                causes=[
                    WRONG_ANSWER_STORED,
                    (
                        not_(written.STORES_ANSWERS),
                        "Make the scores, or the best so far, inside the function, so that each call has its own.",
                    ),
                ],
            ),
        ],
    ),
    Exercise(
        best_move,
        LESSON,
        _move_cases,
        "on every unfinished 3×3 position (all {positions} of them)",
        searches=True,
        hints=[
            "`minimax` tells you how good a board is. Which boards do you need to ask it about?",
            "Make two lists in step: the free squares, and the `minimax` of the board after each of them.",
            "The best value is the `max` on X's turn and the `min` on O's. `values.index(best)` says where it is.",
            "That place in the list of values is also the place of your answer in the list of squares.",
        ],
        mistakes=[
            Mistake(
                "returns-the-score",
                "That is how good the best move is. The caller needs the square where it is played.",
                _choosing("best"),
            ),
            Mistake(
                "place-for-square",
                "That is the best move's place in your list, and not its square. "
                "Look it up in the list of free squares.",
                _choosing("values.index(best)"),
                like_any(_choosing("values.index(best)"), _choosing("values.index(best) + 1")),
            ),
            _piles_up(
                "minimax",
                """
                def best_move(board):
                    me, trial, values = whose_turn(board), list(board), {}
                    for square in free_squares(board):
                        trial[square - 1] = me
                        values[square] = minimax(trial)
                    return (max if me == "X" else min)(values, key=values.get)
                """,
            ),
            Mistake(
                "looks-one-move-ahead",
                "You ask `score` about games that are not over, and it cannot look ahead. "
                "Which function says how a board will end with best play?",
                _choosing("free[values.index(best)]").replace("minimax", "score"),
                _scores_unfinished_games,
            ),
            Symptom(
                "placeholder-move",
                "No move is chosen here. Even a player who cannot win has to move.",
                _choosing('None if best == (-1 if me == "X" else 1) else free[values.index(best)]'),
                _no_move_unless_winning,
                causes=[
                    (written.ORDERS_TWO_VALUES, "Is any move here better than the value that you start with?"),
                ],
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
            Symptom(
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
                        "If you sort the scores, they no longer line up with the squares.",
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
                "Your move does not lose, but it lets a win slip to a draw. "
                "Never losing is not the same as playing best.",
                _choosing('next((n for n, v in zip(free, values) if v != (-1 if me == "X" else 1)), free[0])'),
                every_miss(lambda case, miss: _is_legal(case, miss) and _gain(case.board, miss.got) == 0),
            ),
        ],
    ),
]
