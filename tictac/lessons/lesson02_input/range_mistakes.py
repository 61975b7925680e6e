"""The mistakes in testing a square's number, which `is_valid_move` and `parse_move` share."""

from collections.abc import Callable
from typing import Any

from tictac.authoring import Mistake
from tictac.authoring.cases import Miss
from tictac.authoring.signs import Sign, all_of, every_miss, first_miss
from tictac.game.board import EMPTY, Board
from tictac.lessons.lesson02_input.attempts import number_in


def _number(case: Any) -> int | None:
    """The number that a case of `is_valid_move` or `parse_move` is about."""
    first, second = case.args
    return number_in(first) if isinstance(first, str) else int(second)


def _wrong_numbers(test: Callable[[int, Board, Miss], object]) -> Sign:
    """Among the whole numbers, every one that it gets wrong passes `test`, and the first failure is one."""

    def fits(case: Any, miss: Miss) -> bool:
        number = _number(case)
        return number is None or bool(test(number, case.board, miss))

    return all_of(first_miss(lambda case, miss: _number(case) is not None), every_miss(fits))


def accepted(miss: Miss) -> bool:
    return miss.kind == "value" and miss.got is not None and miss.got is not False


def refused_answer(miss: Miss) -> bool:
    return miss.kind == "value" and not accepted(miss)


def _crashed_outside(number: int, board: Board, miss: Miss) -> bool:
    return isinstance(miss.error, IndexError) and not 1 <= number <= len(board)


def _wrapped_round(number: int, board: Board, miss: Miss) -> bool:
    return accepted(miss) and -len(board) < number < 1 and board[number - 1] == EMPTY


def range_mistakes(answer: Callable[[str], str]) -> list[Mistake]:
    """The mistakes that both checks of a square share. `answer` wraps a wrong condition in a whole function."""
    return [
        Mistake(
            "indexes-before-checking",
            "The board is read with a number that is not a square. A test of the range has to come first, and it has "
            "to keep this number out.",
            answer('board[square - 1] == " " and 1 <= square <= len(board)'),
            _wrong_numbers(_crashed_outside),
        ),
        Mistake(
            "counts-from-the-end",
            "Python lets an index below 0 count from the end of the list, so `board[-1]` is the last square and "
            "there is no error. What is the smallest square?",
            answer('square <= len(board) and board[square - 1] == " "'),
            _wrong_numbers(lambda *facts: _wrapped_round(*facts) or _crashed_outside(*facts)),
        ),
        Mistake(
            "last-square-refused",
            "Every square works except the last. Does your test of the range include its top end?",
            answer('1 <= square < len(board) and board[square - 1] == " "'),
            _wrong_numbers(lambda number, board, miss: number == len(board) and refused_answer(miss)),
        ),
        Mistake(
            "first-square-refused",
            "Every square works except the first. Does your test of the range include its bottom end?",
            answer('1 < square <= len(board) and board[square - 1] == " "'),
            _wrong_numbers(lambda number, board, miss: number == 1 and refused_answer(miss)),
        ),
        Mistake(
            "taken-square-accepted",
            "The number is in range, but somebody is already there. A square has to be free, of both marks.",
            answer("1 <= square <= len(board)"),
            _wrong_numbers(lambda n, board, miss: accepted(miss) and 1 <= n <= len(board) and board[n - 1] != EMPTY),
        ),
    ]
