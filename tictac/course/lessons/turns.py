"""Lesson 03: taking turns."""

import ast
from typing import Any

from tictac.checking.cases import BoardCall, Call, Case, Reason, Returns
from tictac.checking.diagnosis import Symptom, all_of, any_of, every_miss, first_miss, like_any, not_
from tictac.checking.exercise import Exercise, Mistake
from tictac.checking.miss import Miss
from tictac.course import written
from tictac.course.boards import EVERY_UNFINISHED, unfinished_boards
from tictac.course.common_mistakes import MARK_NOT_TAKEN_BACK
from tictac.game.board import EMPTY, Board
from tictac.game.moves import free_squares, other, place_mark, whose_turn

LESSON = "03_turns"
TITLE = "Taking turns"


def _why_turn(board: Board) -> Reason:
    return f"X goes first, and so far X has {board.count('X')} and O has {board.count('O')}", ()


_PLACED = Returns(why=lambda board, mark, square: (f"the same board, with {mark} on square {square}", [square]))
_TURN = Returns(why=_why_turn)


def _placements() -> list[Case]:
    return [
        BoardCall(_PLACED, place_mark(board, mark, square), board, mark, square)
        for board in unfinished_boards()
        for mark in (whose_turn(board), other(whose_turn(board)))
        for square in free_squares(board)
    ]


_same_for_both = like_any('def other(mark): return "X"', 'def other(mark): return "O"')


_has_3_or_9 = written.has_constant(lambda value: value in (3, 9))
_swaps_in_two_steps = any_of(
    all_of(written.TWO_IFS_IN_A_ROW, written.has_a(ast.Assign)),
    written.has(lambda node: isinstance(node, ast.Call) and ast.unparse(node).count(".replace(") > 1),
)


def _places_something_else(case: Any, miss: Miss) -> bool:
    board, _, square = case.args
    placed = miss.got[square - 1]
    return isinstance(placed, str) and placed != EMPTY and list(miss.got) == place_mark(board, placed, square)


EXERCISES = [
    Exercise(
        other,
        LESSON,
        lambda: [Call(Returns(), other(mark), mark) for mark in "XO"],
        "for both marks",
        hints=[
            "There are only two things that `mark` can be. What is the answer for each?",
            "Use `if` to compare `mark` with one of them. Comparing takes two equals signs.",
            'If `mark == "X"`, return `"O"`. Otherwise return `"X"`.',
        ],
        mistakes=[
            Mistake(
                "always-true-or",
                'You get the same answer for both marks. Beware of a test like `day == "Sat" or "Sun"`: Python reads '
                'it as `(day == "Sat") or "Sun"`, which always counts as true.',
                'def other(mark): return "O" if mark == "X" or "O" else "X"',
                all_of(written.ALWAYS_TRUE_OR, _same_for_both),
            ),
            Mistake(
                "swaps-twice",
                "You get the same answer for both marks. Your code changes the mark in two steps, and the second sees "
                "what the first has done.",
                """
                def other(mark):
                    if mark == "X":
                        mark = "O"
                    if mark == "O":
                        mark = "X"
                    return mark
                """,
                all_of(_swaps_in_two_steps, _same_for_both),
            ),
            Mistake(
                "same-for-both-marks",
                "You get the same answer for both marks. Which line should deal with this one?",
                'def other(mark): return "X" if mark == "X" else "X"',
                _same_for_both,
            ),
            Symptom(
                "mark-unchanged",
                "You get back the mark that went in.",
                "def other(mark): return mark",
                causes=[
                    (written.COMPARES_FOR_NOTHING, "To give a name a new value, use one `=`; two only compare."),
                ],
            ),
        ],
    ),
    Exercise(
        place_mark,
        LESSON,
        _placements,
        EVERY_UNFINISHED,
        hints=[
            "There are three steps: copy, change, return. Which board do you change?",
            "`after = board` gives the same list a second name. `after = board.copy()` makes a second list.",
            "Square 1 is at index 0, so set `after[square - 1] = mark`. Then return `after`.",
        ],
        mistakes=[
            Symptom(
                "changes-the-board",
                "The board that you are given has to stay as it was.",
                """
                def place_mark(board, mark, square):
                    after = board
                    after[square - 1] = mark
                    return after
                """,
                first_miss(lambda case, miss: miss.kind == "changed"),
                causes=[
                    MARK_NOT_TAKEN_BACK,
                    (
                        written.GIVES_A_SECOND_NAME,
                        "The mark has to go on a copy, and `after = board` copies nothing: it gives the same list a "
                        "second name.",
                    ),
                    (not_(written.TAKES_A_MARK_BACK), "The mark has to go on a copy."),
                ],
            ),
            Symptom(
                "mark-not-placed",
                "The board comes back with nothing added. Which line puts the mark on the very list that you return?",
                "def place_mark(board, mark, square): return list(board)",
                causes=[
                    (written.COMPARES_FOR_NOTHING, "That takes one `=`; two only compare."),
                ],
            ),
            Mistake(
                "inserts-a-square",
                "Your board has grown by a square. The mark should replace what is there, not push it along.",
                "def place_mark(board, mark, square): return board[: square - 1] + [mark] + board[square - 1 :]",
                every_miss(lambda case, miss: len(miss.got) == len(case.board) + 1),
            ),
            Mistake(
                "earlier-marks-lost",
                "The new mark is there, but the earlier ones have gone. Every other square should be as it is on the "
                "board that you are given.",
                """
                def place_mark(board, mark, square):
                    after = new_board(board_size(board))
                    after[square - 1] = mark
                    return after
                """,
            ),
            Mistake(
                "ignores-the-mark",
                "The square is right, but what goes on it is not the mark that was asked for. That is in the `mark` "
                "parameter.",
                'def place_mark(board, mark, square): return board[: square - 1] + ["X"] + board[square:]',
                every_miss(_places_something_else),
            ),
        ],
    ),
    Exercise(
        whose_turn,
        LESSON,
        lambda: [BoardCall(_TURN, whose_turn(board), board) for board in unfinished_boards()],
        EVERY_UNFINISHED,
        hints=[
            "Play three or four moves on paper. "
            "Each time that it is X's turn, how do the numbers of Xs and Os compare?",
            '`board.count("X")` tells you how many Xs there are.',
            'If there are as many Xs as Os, return `"X"`. Otherwise X is one ahead, so return `"O"`.',
        ],
        mistakes=[
            Mistake(
                "o-starts",
                "You have the two players the wrong way round on every 3×3 board. Who moves when the board is empty?",
                'def whose_turn(board): return "O" if board.count("X") == board.count("O") else "X"',
            ),
            Symptom(
                "parity-of-free-squares",
                "It is right on 3×3 and backwards on 4×4. Nine is odd and sixteen is even.",
                'def whose_turn(board): return "X" if board.count(" ") % 2 == 1 else "O"',
                causes=[
                    (_has_3_or_9, "Does a number in your code fit only the 3×3 board?"),
                    (not_(_has_3_or_9), "So the number of free squares is a poor guide. What else could you count?"),
                ],
            ),
            Mistake(
                "counts-one-mark",
                "Your answer follows from the marks of just one player. It takes both to tell who is next.",
                'def whose_turn(board): return "X" if board.count("X") % 2 == 0 else "O"',
                like_any(*(f'def whose_turn(board): return "XO"[board.count("{mark}") % 2]' for mark in "XO")),
            ),
        ],
    ),
]
