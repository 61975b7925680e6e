"""A game's answer in words, and why a right game gives it."""

from tictac.authoring.cases import Reason
from tictac.authoring.display import counted, listed, shown, squares_named
from tictac.game.board import EMPTY, Board, Square, board_size
from tictac.game.moves import free_squares, other, whose_turn
from tictac.game.rules import full_lines
from tictac.lessons.lesson12_bug_hunt.games import Question, completing_squares, good_squares


def what_it_said(question: Question) -> str:
    call = f"`game.{question.function}({', '.join(['board', *map(shown, question.square)])})`"
    answer = question.answer
    if isinstance(answer, type):
        return f"{call} raised `{answer.__name__}`"
    if isinstance(answer, list):
        return f"{call} gave a new board with an {answer[question.square[0] - 1]} added"
    return f"{call} gave `{shown(answer)}`"


def why_it_is_right(question: Question) -> Reason:
    board = list(question.board)
    if question.function == "outcome":
        return _why_outcome(board, question.answer)
    if question.function == "ai_move":
        return _why_ai_move(board)
    if isinstance(question.answer, list):
        return f"it is {whose_turn(board)}'s turn, and the old board is left as it was", question.square
    return _why_valid(board, question.square[0])


def _why_valid(board: Board, square: Square) -> Reason:
    if not 1 <= square <= len(board):
        return f"the squares go from 1 to {len(board)}", ()
    return f"square {square} is {'free' if board[square - 1] == EMPTY else 'taken'}", [square]


def _why_outcome(board: Board, answer: str | None) -> Reason:
    if answer == "draw":
        return "the board is full, and nobody has a line", ()
    if answer is None:
        free = counted(len(free_squares(board)), "free square")
        return f"nobody has a line of {board_size(board)}, and with {free} the game goes on", ()
    line = full_lines(board, answer)[0]
    return f"{answer} has {squares_named(line)}", line


def _why_ai_move(board: Board) -> Reason:
    me, squares = whose_turn(board), good_squares(board)
    if completing_squares(board, me):
        aim = "it can win"
    elif completing_squares(board, other(me)):
        aim = "it cannot win at once, so it blocks"
    else:
        aim = "it does best"
    return f"it is {me}'s turn, and {aim} on square {listed(squares, 'or')}", squares
