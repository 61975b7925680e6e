"""`has_won`: whether one mark fills a line."""

import ast

from tictac.authoring import Mistake, domains, exercise
from tictac.authoring.cases import BoardCall, Reason, Returns
from tictac.authoring.domains import known_outcome
from tictac.authoring.mistakes import lines, written
from tictac.authoring.signs import Evidence, like_any
from tictac.game.board import Board, board_size, new_board
from tictac.game.moves import place_mark
from tictac.game.rules import has_won, winning_lines
from tictac.lessons.lesson04_winning.blind_spots import blind_spots, has_won_answer


def _why_has_won(board: Board, mark: str) -> Reason:
    return lines.why_winner(board) if has_won(board, mark) else (f"{mark} has no full line", ())


task = exercise(
    has_won,
    on=domains.POSITIONS.and_bigger(),
    expected=lambda board, mark: known_outcome(board) == mark,
    why=_why_has_won,
    hints=[
        "Take one line, such as `[1, 2, 3]`. How would you find out whether the mark is on all of its squares?",
        "Make a list of what is on the line's squares. The line is full when `.count(mark)` equals the size.",
        "Do that for each line in `winning_lines(size)`. One full line is enough to return True. "
        "When can you be sure that the answer is False?",
        "`return True` goes inside the loop, under an `if`. `return False` goes after the loop, not in an `else`.",
    ],
)


def _counts_across_lines(evidence: Evidence) -> bool:
    """A count that is never reset meets a lone mark once for each line through it, so three lines make a win."""
    lone_marks = [BoardCall(Returns(), False, place_mark(new_board(3), "X", square), "X") for square in range(1, 10)]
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


task.add(
    Mistake(
        "compares-mark-with-numbers",
        "Your code looks for the mark in the line itself. A line, such as `[1, 4, 7]`, holds only square "
        "numbers. How do you find out what the board has on each of those squares?",
        has_won_answer("all(square == mark for square in line)"),
        _compares_mark_with_numbers,
    ),
    *blind_spots(has_won_answer),
    Mistake(
        "empty-line-wins",
        "Three free squares are all the same too. It is not enough for the squares to match each other: "
        "what must they match?",
        has_won_answer("len({board[square - 1] for square in line}) == 1"),
    ),
    Mistake(
        "any-for-all",
        "One mark on a line is enough to make your function say yes. It needs the mark on all of the line's squares.",
        has_won_answer("any(board[square - 1] == mark for square in line)"),
    ),
    Mistake(
        "only-last-square-counts",
        "Only the last square of each line makes any difference. What happens to the tests of the others?",
        has_won_answer("board[line[0] - 1] and board[line[1] - 1] and board[line[-1] - 1] == mark"),
        causes=[
            (written.has_a(ast.And), "`a and b and c == mark` compares only `c`."),
            (written.has(_sets_a_flag), "A flag that is set again for each square remembers only the last."),
        ],
    ),
)


@task.mistake(
    "count-not-reset",
    "Marks from different lines are being added together. Does your count start again for each line?",
    sign=_counts_across_lines,
)
def _(board, mark):
    count = 0
    for line in winning_lines(board_size(board)):
        for square in line:
            if board[square - 1] == mark:
                count += 1
        if count == len(line):
            return True
    return False


task.add(
    Mistake(
        "ignores-the-mark",
        "Your answer is the same whichever mark is asked about. Where does your code use `mark`?",
        has_won_answer('all(board[square - 1] == "X" for square in line)'),
        like_any(
            *(
                f"def has_won(board, mark): return winner(board) in {marks}"
                for marks in ("['X']", "['O']", "['X', 'O']")
            )
        ),
    )
)
