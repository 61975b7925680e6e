"""Lesson 04: who has won?"""

import ast
from collections.abc import Callable
from typing import Any

from tictac.checking.answers import as_groups, as_list, is_whole, same_groups
from tictac.checking.cases import BoardCall, Case, Reason, Returns, SizeCall
from tictac.checking.diagnosis import (
    Evidence,
    Sign,
    Symptom,
    every_miss,
    first_miss,
    from_3x3,
    like_any,
)
from tictac.checking.exercise import Exercise, Mistake
from tictac.checking.miss import Miss, shown
from tictac.course import lines, written
from tictac.course.boards import EVERY_POSITION, EVERY_SIZE, SIZES, with_outcomes
from tictac.course.common_mistakes import (
    one_row_repeated,
    only_one_mark,
    returns_in_first_round,
    wrong_winner,
    yes_for_which,
)
from tictac.game.board import EMPTY, Board, new_board
from tictac.game.moves import place_mark
from tictac.game.rules import has_won, row_lines, winner, winning_lines

LESSON = "04_winning"
TITLE = "Who has won?"

_GROUPS = Returns(same_groups)


class LinesCall(SizeCall):
    """A call that returns lines. The message picks out one line that is missing or does not belong."""

    def __init__(self, expected: list[list[int]], size: int) -> None:
        super().__init__(_GROUPS, expected, size)
        self.board = new_board(size)

    def wanted(self, miss: Miss) -> Reason:
        got = as_groups(miss.got) if miss.kind == "value" else None
        if got is None:
            return f"It should be a list of {len(self.expected)} lists of squares, such as `{self.expected[0]}`.", ()
        missing = [line for line in self.expected if line not in got]
        strays = [line for line in got if line not in self.expected]
        if strays:
            also = f", and `{missing[0]}` is missing" if missing else ""
            return f"`{shown(strays[0])}` does not belong there{also}.", strays[0]
        if missing:
            also = f", along with {len(missing) - 1} more" if missing[1:] else ""
            return f"`{missing[0]}` is missing{also}.", missing[0]
        repeated = next(line for line in got if got.count(line) > 1)
        return f"`{repeated}` should be there only once.", repeated


def _why_has_won(board: Board, mark: str) -> Reason:
    return lines.why_winner(board) if has_won(board, mark) else (f"{mark} has no full line", ())


_HAS_WON = Returns(why=_why_has_won)
_WINNER = Returns(why=lines.why_winner)


def _has_won_cases() -> list[Case]:
    return [BoardCall(_HAS_WON, result == mark, board, mark) for board, result in with_outcomes() for mark in "XO"]


def _winner_cases() -> list[Case]:
    return [BoardCall(_WINNER, None if result == "draw" else result, board) for board, result in with_outcomes()]


def _table_has(test: Callable[[lines.Lines, lines.Lines, int], object]) -> Sign:
    """`test` is given the lines that are missing from the first wrong table, those that are stray, and the size."""

    def fits(case: Any, miss: Miss) -> object:
        got, expected = set(map(tuple, as_groups(miss.got) or [])), set(map(tuple, case.expected))
        return got and test(expected - got, got - expected, case.size)

    return first_miss(fits)


def _wrongly_nested(case: Any, miss: Miss) -> bool:
    """Whether a bare square, or a whole list of lines, sits where a line should."""
    return as_groups(miss.got) is None and any(is_whole(item) or as_groups(item) for item in as_list(miss.got) or [])


def _table(result: str) -> str:
    return f"""
def winning_lines(size):
    across = row_lines(size)
    down = [[row[n] for row in across] for n in range(size)]
    falling = [across[n][n] for n in range(size)]
    rising = [across[n][size - 1 - n] for n in range(size)]
    return {result}
"""


_IS_FULL = "all(board[square - 1] == mark for square in line)"


def _has_won(test: str = _IS_FULL, table: str = "table", kept: str = "", then: str = "") -> str:
    return f"""
def has_won(board, mark):
    size = board_size(board)
    table = winning_lines(size)
    results = []
    for line in {table}:
        results.append({test})
        {then}
    return any(results{kept})
"""


def _winner(table: str = "table", kept: str = "", then: str = "") -> str:
    helper = _has_won(table=table, kept=kept, then=then).replace("has_won", "fills_a_line")
    return helper + 'def winner(board): return next((m for m in "XO" if fills_a_line(board, m)), None)'


def _blind_spots(answer: Callable[..., str]) -> list[Mistake]:
    """The ways to get the lines wrong. `answer` makes a wrong answer from a `table`, or from the results `kept`."""
    return [
        returns_in_first_round(answer(then="return results[0]"), lines.FIRST_LINE_ONLY),
        Symptom(
            "last-line-decides",
            "Only one of the lines ever counts.",
            answer(kept="[-1:]"),
            lines.LAST_LINE_ONLY,
            causes=[
                (
                    written.has_a(ast.For, ast.While),
                    "Is each line tested inside your loop, and is a win kept once it has been found?",
                ),
            ],
        ),
        Mistake(
            "columns-forgotten",
            "A win down a column is never noticed. Which part of your code should see it, and which squares does that "
            "part really look at?",
            answer(table="table[:size] + table[-2:]"),
            lines.NO_COLUMNS,
        ),
        Mistake(
            "diagonals-forgotten",
            "Rows and columns work, but neither diagonal is noticed.",
            answer(table="table[:-2]"),
            lines.NO_DIAGONALS,
        ),
        Mistake(
            "one-diagonal-missing",
            "One diagonal works, and this one is never noticed. Which part of your code should see it, and which "
            "squares does that part really look at?",
            answer(table="table[:-1]"),
            lines.ONE_DIAGONAL,
        ),
        Mistake(
            "line-left-out",
            "A win along this line is never noticed, though others are. Which part of your code should see it, and "
            "which squares does that part really look at?",
            answer(table="table[:4] + table[5:]"),
            lines.SOME_LINE,
        ),
        Symptom(
            "line-mistyped",
            "Some squares that are not a whole line count as one, every time that a mark fills them.",
            answer(table="table[:-1] + [[3, 5, 9]]"),
            from_3x3(lines.has_a_stray_line),
            causes=[
                (written.NOTHING_UNUSED, "Check which squares each of your lines has, one by one."),
            ],
        ),
    ]


def _empty_line_decides(case: Any, miss: Miss) -> bool:
    return miss.kind == "value" and lines.has_empty_line(case.board) and miss.got in (None, EMPTY)


def _reports_a_draw(case: Any, miss: Miss) -> bool:
    is_draw = case.expected is None and EMPTY not in case.board
    return is_draw and miss.kind == "value" and miss.got not in ("X", "O")


def _counts_across_lines(evidence: Evidence) -> bool:
    """A count that is never reset meets a lone mark once for each line through it, so three lines make a win."""
    lone_marks = [BoardCall(_HAS_WON, False, place_mark(new_board(3), "X", square), "X") for square in range(1, 10)]
    return evidence.answers_to(lone_marks) == [square in (1, 3, 5, 7, 9) for square in range(1, 10)]


def _compares_mark_with_numbers(evidence: Evidence) -> bool:
    compared_with = []

    class WatchedSquare(int):
        def __eq__(self, other: object) -> bool:
            compared_with.append(other)
            return super().__eq__(other)

        __hash__ = int.__hash__

    def watched_lines(size: int) -> list[list[int]]:
        return [[WatchedSquare(square) for square in line] for line in winning_lines(size)]

    evidence.observe(evidence.function, [evidence.case], helpers={"winning_lines": watched_lines})
    return any(isinstance(other, str) and other in ("X", "O") for other in compared_with)


def _sets_a_flag(node: ast.AST) -> bool:
    return isinstance(node, ast.Assign) and (isinstance(node.value, ast.Compare) or ast.unparse(node.value) == "True")


def _has_a_default_winner(evidence: Evidence) -> bool:
    """Whether every win is right, and every other board is given to one and the same player."""
    default = evidence.miss.got
    return default in ("X", "O") and all(seen.returned == (seen.case.expected or default) for seen in evidence.survey)


EXERCISES = [
    Exercise(
        row_lines,
        LESSON,
        lambda: [LinesCall(row_lines(size), size) for size in SIZES],
        EVERY_SIZE,
        hints=[
            "On 3×3 the rows start at squares 1, 4 and 7. How do you get those from the row numbers 0, 1 and 2?",
            "Row number `row` starts at `row * size + 1`, and `list(range(first, stop))` counts on from there.",
            "For each `row` in `range(size)`, work out `first`, "
            "then append `list(range(first, first + size))` to a list.",
        ],
        mistakes=[
            one_row_repeated(
                """
                def row_lines(size):
                    table, line = [], []
                    for square in range(1, size * size + 1):
                        line.append(square)
                        if square % size == 0:
                            table.append(line)
                    return table
                """
            ),
            Symptom(
                "flat-list",
                "That is one flat list. Each row has to be a list of its own, inside the answer.",
                "def row_lines(size): return list(range(1, size * size + 1))",
                first_miss(lambda case, miss: as_list(miss.got) == list(range(1, case.size**2 + 1))),
                causes=[
                    (
                        written.JOINS_LISTS,
                        "If you join the rows with `+`, it pours one list into another; `.append` puts it in as a "
                        "single item.",
                    ),
                ],
            ),
            Mistake(
                "row-and-column-swapped",
                "Those are the columns. Along a row, the squares go up in ones.",
                "def row_lines(size): return [list(range(n, size * size + 1, size)) for n in range(1, size + 1)]",
            ),
            Mistake(
                "rows-overlap",
                "Each of your rows starts just one square after the one before. How far apart should their starts be?",
                "def row_lines(size): return [list(range(n, n + size)) for n in range(1, size + 1)]",
            ),
            Symptom(
                "stops-one-short",
                "Each row is one short.",
                "def row_lines(size): return [list(range(n * size + 1, n * size + size)) for n in range(size)]",
                causes=[
                    (written.uses("range"), "`range` stops just before its second number."),
                ],
            ),
            returns_in_first_round(
                """
                def row_lines(size):
                    for first in range(1, size * size, size):
                        return [list(range(first, first + size))]
                """,
                first_miss(lambda case, miss: miss.got in (case.expected[:1], case.expected[0])),
            ),
        ],
    ),
    Exercise(
        winning_lines,
        LESSON,
        lambda: [LinesCall(winning_lines(size), size) for size in SIZES],
        EVERY_SIZE,
        hints=[
            "Start with the rows, which you have. How big is the step from one square to the next down a column?",
            "A column starts at one of the squares 1 to `size`, "
            "and goes up in steps of `size` as far as `size * size`.",
            "One diagonal starts at 1, with steps of `size + 1`. The other starts at `size`, with steps of `size - 1`. "
            "Take care that it stops at the bottom left.",
            "The second diagonal is `list(range(size, size * size, size - 1))`. Append each column and diagonal "
            "to the list of rows, and return it.",
        ],
        mistakes=[
            Mistake(
                "lines-not-nested",
                "Each item should be one line: a list of squares. `.append(line)` adds one line; "
                "`+` joins two lists of lines.",
                _table("across + down + falling + rising"),
                first_miss(_wrongly_nested),
            ),
            Mistake(
                "diagonals-forgotten",
                "The rows and columns are all there. Which two lines are neither?",
                _table("across + down"),
                _table_has(lambda missing, stray, size: missing == lines.diagonals_of(size) and not stray),
            ),
            Mistake(
                "one-diagonal-missing",
                "One diagonal is missing. Which line of your code should add it?",
                _table("across + down + [falling, falling]"),
                _table_has(lambda missing, stray, size: missing and missing < lines.diagonals_of(size) and not stray),
            ),
            Mistake(
                "columns-forgotten",
                "None of the columns is there. Which line of your code should add them?",
                _table("across + across + [falling, rising]"),
                _table_has(lambda missing, stray, size: missing == lines.columns_of(size) and not stray),
            ),
            Mistake(
                "diagonal-overshoots",
                "That diagonal takes one step too many, from the bottom left to the bottom right. Stop it sooner.",
                _table("across + down + [falling, list(range(size, size * size + 1, size - 1))]"),
                _table_has(lambda missing, stray, size: stray == {tuple(range(size, size * size + 1, size - 1))}),
            ),
            Symptom(
                "stops-one-short",
                "Some lines lack the very last square.",
                _table("across + [list(range(n, size * size, size)) for n in range(1, size + 1)] + [falling, rising]"),
                _table_has(lambda missing, stray, size: stray and {(*line, size * size) for line in stray} == missing),
                causes=[
                    (written.uses("range"), "`range` stops just before its second number."),
                ],
            ),
            Mistake(
                "line-left-out",
                "All your lines are real, but some are missing. Which line of your code should add this one, and does "
                "it run for it?",
                _table("across + down[:-1] + [falling, rising]"),
                _table_has(lambda missing, stray, size: missing and len(missing) < size and not stray and size == 3),
            ),
        ],
    ),
    Exercise(
        has_won,
        LESSON,
        _has_won_cases,
        EVERY_POSITION,
        hints=[
            "Take one line, such as `[1, 2, 3]`. How would you find out whether the mark is on all of its squares?",
            "Make a list of what is on the line's squares. The line is full when `.count(mark)` equals the size.",
            "Do that for each line in `winning_lines(size)`. One full line is enough to return True. "
            "When can you be sure that the answer is False?",
            "`return True` goes inside the loop, under an `if`. `return False` goes after the loop, not in an `else`.",
        ],
        mistakes=[
            Mistake(
                "compares-mark-with-numbers",
                "Your code looks for the mark in the line itself. A line, such as `[1, 4, 7]`, holds only square "
                "numbers. How do you find out what the board has on each of those squares?",
                _has_won("all(square == mark for square in line)"),
                _compares_mark_with_numbers,
            ),
            *_blind_spots(_has_won),
            Mistake(
                "empty-line-wins",
                "Three free squares are all alike too. It is not enough for the squares to match each other: "
                "what must they match?",
                _has_won("len({board[square - 1] for square in line}) == 1"),
            ),
            Mistake(
                "any-for-all",
                "One mark on a line is enough to make your function say yes. It takes all of the line's squares.",
                _has_won("any(board[square - 1] == mark for square in line)"),
            ),
            Symptom(
                "only-last-square-counts",
                "Only the last square of each line makes any difference. What becomes of the tests of the others?",
                _has_won("board[line[0] - 1] and board[line[1] - 1] and board[line[-1] - 1] == mark"),
                causes=[
                    (written.has_a(ast.And), "`a and b and c == mark` compares only `c`."),
                    (written.has(_sets_a_flag), "A flag that is set afresh for each square remembers only the last."),
                ],
            ),
            Mistake(
                "count-not-reset",
                "Marks from different lines are being added together. Does your count start again for each line?",
                """
                def has_won(board, mark):
                    count = 0
                    for line in winning_lines(board_size(board)):
                        for square in line:
                            if board[square - 1] == mark:
                                count += 1
                        if count == len(line):
                            return True
                    return False
                """,
                _counts_across_lines,
            ),
            Mistake(
                "ignores-the-mark",
                "Your answer is the same whichever mark is asked about. Where does your code use `mark`?",
                _has_won('all(board[square - 1] == "X" for square in line)'),
                like_any(
                    *(
                        f"def has_won(board, mark): return winner(board) in {marks}"
                        for marks in ("['X']", "['O']", "['X', 'O']")
                    )
                ),
            ),
        ],
    ),
    Exercise(
        winner,
        LESSON,
        _winner_cases,
        EVERY_POSITION,
        hints=[
            "You have a function that answers for one mark. How many marks are there to ask about?",
            'If `has_won(board, "X")`, you know what to return. What next?',
            "Ask about X, then about O, returning the mark as soon as one has won. If neither has, return None.",
        ],
        mistakes=[
            Mistake(
                "empty-line-wins",
                "This board has a line of free squares, and they are all alike too. Does your code stop at that line?",
                """
                def winner(board):
                    for line in winning_lines(board_size(board)):
                        marks = [board[square - 1] for square in line]
                        if marks.count(marks[0]) == len(marks):
                            return None if marks[0] == " " else marks[0]
                """,
                from_3x3(every_miss(_empty_line_decides)),
            ),
            only_one_mark('def winner(board): return "X" if has_won(board, "X") else None'),
            wrong_winner(
                "You notice the win, but name the other player.",
                'def winner(board): return "O" if has_won(board, "X") else "X" if has_won(board, "O") else None',
            ),
            yes_for_which(
                "You say whether somebody has won. The caller needs to know who.",
                'def winner(board): return has_won(board, "X") or has_won(board, "O")',
            ),
            Mistake(
                "winner-by-default",
                "Every real win is right, but when nobody has won you still name a player. "
                "If one player has not won, does it follow that the other has?",
                'def winner(board): return "O" if has_won(board, "O") else "X"',
                _has_a_default_winner,
            ),
            Mistake(
                "draw-is-not-a-winner",
                "`winner` says only who has won, and in a draw nobody has. Draws come in the next lesson.",
                """
                def winner(board):
                    for mark in "XO":
                        if has_won(board, mark):
                            return mark
                    return None if " " in board else "draw"
                """,
                every_miss(_reports_a_draw),
            ),
            *_blind_spots(_winner),
        ],
    ),
]
