"""`winning_move`: a square on which a mark wins at once, or None."""

from typing import Any

from tictac.authoring import Mistake, domains, exercise
from tictac.authoring.cases import Miss, Reason
from tictac.authoring.mistakes import written
from tictac.authoring.mistakes.families import returns_in_first_round, yes_for_which
from tictac.authoring.signs import Evidence, all_of, every_miss, first_miss, like_any
from tictac.game.board import EMPTY, Board
from tictac.game.moves import free_squares, place_mark
from tictac.game.players import winning_move
from tictac.game.rules import has_won
from tictac.lessons.lesson07_computer_player.player_cases import is_taken
from tictac.lessons.lesson07_computer_player.threats import wins

_NO_MOVE = frozenset([None])


def _why_win(board: Board, mark: str) -> Reason:
    squares = wins(board, mark)
    return (f"that completes a line for {mark}" if squares else f"{mark} cannot win in one move"), sorted(squares)


task = exercise(
    winning_move,
    on=domains.UNFINISHED.and_bigger(),
    any_of=lambda board, mark: wins(board, mark) or _NO_MOVE,
    why=_why_win,
    returns_squares=True,
    hints=[
        "Pick one free square. How could you find out whether it would win, using functions that you have?",
        "`place_mark` gives you a new board to try it on, and `has_won` judges that board. Keep `board` as it is.",
        "Loop over `free_squares(board)`, and return the first square that wins. Return None only after the loop.",
    ],
)


def _would_complete_a_line(case: Any, miss: Miss) -> bool:
    board, mark = case.args
    return has_won(place_mark(board, mark, miss.got), mark)


def _has_trial_marks(case: Any, after: Board) -> bool:
    board, mark = case.args
    return {pair for pair in zip(board, after, strict=True) if pair[0] != pair[1]} == {(EMPTY, mark)}


def _trying(squares: str = "free_squares(board)", mark: str = "mark") -> str:
    return f"""
def winning_move(board, mark):
    for square in {squares}:
        if has_won(place_mark(board, {mark}, square), {mark}):
            return square
"""


def _piling_up(squares: str) -> str:
    return f"""
def winning_move(board, mark):
    for square in {squares}:
        board = place_mark(board, mark, square)
        if has_won(board, mark):
            return square
"""


def _tests_the_board_as_given(evidence: Evidence) -> bool:
    """Whether it asks who has won once for each free square, and never about a board with a move added."""
    board = evidence.case.board
    asked = [args[0] for name in ("has_won", "winner", "outcome") for args in evidence.calls_to(name)]
    return (
        evidence.miss.kind == "value"
        and len(asked) >= len(free_squares(board or []))
        and all(b == board for b in asked)
    )


@task.mistake(
    "leaves-a-trial-mark",
    "A mark that you were only trying out is still on the board. Take it back before every `return`, "
    "or try it on the new board that `place_mark` makes.",
    sign=first_miss(lambda case, miss: miss.kind == "changed" and _has_trial_marks(case, miss.got)),
)
def _(board, mark):
    for square in free_squares(board):
        board[square - 1] = mark
        if has_won(board, mark):
            return square
        board[square - 1] = " "


task.add(
    Mistake(
        "trial-marks-pile-up",
        "Each square is tried on top of the ones tried before. Every trial has to start from the board as it "
        "was given.",
        _piling_up("free_squares(board)"),
        like_any(_piling_up("free_squares(board)"), _piling_up("reversed(free_squares(board))")),
    ),
)


@task.mistake(returns_in_first_round)
def _(board, mark):
    for square in free_squares(board):
        if has_won(place_mark(board, mark, square), mark):
            return square
        return None


@task.mistake(
    "trial-board-not-tested",
    "Each time that you test for a win, it is on the board as it was given, with no mark added.",
    sign=_tests_the_board_as_given,
    causes=[(written.uses("place_mark"), "`place_mark` returns a new board: is that the one that you test?")],
)
def _(board, mark):
    for square in free_squares(board):
        place_mark(board, mark, square)
        if has_won(board, mark):
            return square


task.add(
    Mistake(
        "taken-square-chosen",
        "That square would complete a line, but somebody is already on it. Try only the free squares.",
        _trying("range(1, len(board) + 1)"),
        all_of(every_miss(is_taken), every_miss(_would_complete_a_line)),
    ),
    Mistake(
        "ignores-the-mark",
        "The answer should be for the mark that is asked about, whoever's turn it is. Use `mark` throughout.",
        _trying(mark='"O"'),
        like_any(
            *(_trying(mark=mark) for mark in ('"O"', '"X"', "whose_turn(board)")),
            _trying("free_squares(board) if mark == whose_turn(board) else []"),
        ),
    ),
)


@task.mistake(yes_for_which, "You say whether there is a winning move. The caller needs to know which square it is.")
def _(board, mark):
    return any(has_won(place_mark(board, mark, square), mark) for square in free_squares(board))
