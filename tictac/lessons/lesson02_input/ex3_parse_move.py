"""`parse_move`: from typed text to a free square, or None."""

from functools import partial
from typing import Any

from tictac.authoring import domains, exercise
from tictac.authoring.boards import every_board
from tictac.authoring.cases import BoardCall, Case, Miss, Reason, Returns
from tictac.authoring.display import is_board
from tictac.authoring.mistakes.written import drops_result_of, has, has_text, is_call_of, uses
from tictac.authoring.signs import Evidence, every_miss, first_miss
from tictac.game.board import EMPTY, Board
from tictac.game.moves import is_valid_move, parse_move
from tictac.game.notation import parse_board
from tictac.lessons.lesson02_input.attempts import NOT_NUMBERS, WITH_SPACES, number_in, numbers_to_try, why_square
from tictac.lessons.lesson02_input.range_mistakes import accepted, range_mistakes, refused_answer


def _why_text(text: str, board: Board) -> Reason:
    number = number_in(text)
    return ("that text is not a whole number", ()) if number is None else why_square(board, number)


_PARSED = Returns(why=_why_text, board_place=1)


def _parse_cases() -> list[Case]:
    cases: list[Case] = []
    for place, board in enumerate(every_board()):
        odd_texts = [*NOT_NUMBERS, *WITH_SPACES]
        if board.count(EMPTY) < len(board) - 1:  # The odd texts take turns, once the first boards have had them all.
            odd_texts = [odd_texts[place % len(odd_texts)]]
        for text in [*map(str, numbers_to_try(board)), *odd_texts]:
            cases.append(BoardCall(_PARSED, parse_move(text, board), text, board))
    return cases


_PARSE = """
def parse_move(text, board):
    if not text.strip().lstrip("-").isdigit():
        return None
    square = int(text)
    return square if {} else None
"""


task = exercise(
    parse_move,
    cases=_parse_cases,
    on=domains.POSITIONS.and_bigger(),
    returns_squares=True,
    hints=[
        "There are two questions. Is the text a whole number? If so, is that number a valid move?",
        "`text = text.strip()` removes the spaces. `text.isdecimal()` then says whether `int` is safe to use.",
        "If the stripped text is not all digits, return None at once. After that, `square = int(text)` cannot fail.",
        "Finish with `is_valid_move(board, square)`: if it is True, return `square`, and otherwise None.",
    ],
)


def _only_empty_text_crashes(evidence: Evidence) -> bool:
    crashed_on = [case.args[0] for case, miss in evidence.misses if isinstance(miss.error, ValueError)]
    return isinstance(evidence.miss.error, ValueError) and not "".join(crashed_on).strip()


def _goes_on_without_a_number(case: Any, miss: Miss) -> bool:
    no_number = isinstance(miss.error, UnboundLocalError) or "NoneType" in str(miss.error)
    return no_number and not case.args[0].isdecimal()


def _passes_text_on(evidence: Evidence) -> bool:
    return any(is_board(board) and isinstance(square, str) for board, square in evidence.calls_to("is_valid_move"))


def _accepts_any_number(evidence: Evidence) -> bool:
    board, numbers = parse_board("XO./.../..."), [1, 2, 3, 10, 100]
    calls = [BoardCall(_PARSED, None, str(number), board) for number in numbers]
    return accepted(evidence.miss) and evidence.answers_to(calls) == numbers


def _test_is_not_called(evidence: Evidence) -> bool:
    return any(
        uses(test)(evidence) and not has(partial(is_call_of, name=test))(evidence)
        for test in ("isdecimal", "isdigit", "isnumeric")
    )


@task.mistake(
    "text-not-converted",
    '`is_valid_move` is given text, and it needs a number: `"5"` is not `5`.',
    sign=_passes_text_on,
    causes=[
        (
            uses("int"),
            "`int` makes a new value and leaves the text as it was. Which of the two do you pass on?",
        ),
    ],
)
def _(text, board):
    return int(text) if is_valid_move(board, text) else None


@task.mistake(
    "carries-on-after-refusing",
    "Your code gets no number out of this text, and then goes on to a line that needs one. Where should "
    "it stop and answer None?",
    sign=every_miss(_goes_on_without_a_number),
    causes=[(uses("print"), "Printing a message does not end a function.")],
)
def _(text, board):
    if text.strip().isdecimal():
        square = int(text)
    return square if is_valid_move(board, square) else None


@task.mistake(
    "empty-reply-crashes",
    "Letters are refused, but an empty reply is accepted.",
    sign=_only_empty_text_crashes,
    causes=[(has_text(r"\d{9,}"), 'Be careful with `text in "123456789"`: it is True for `""`, and for `"12"` too.')],
)
def _(text, board):
    if text.strip() in "123456789" and is_valid_move(board, int(text)):
        return int(text)


@task.mistake(
    "crashes-on-non-numbers",
    "People type all sorts of things. Find out whether the text is a whole number before `int` sees it, "
    "or catch the error with `try`. If you have a test already, does text that fails it go no further?",
    sign=first_miss(lambda case, miss: isinstance(miss.error, ValueError) and case.expected is None),
    causes=[
        (
            _test_is_not_called,
            "A test needs its round brackets: without them, `text.isdecimal` always counts as true.",
        ),
    ],
)
def _(text, board):
    return int(text) if is_valid_move(board, int(text)) else None


@task.mistake(
    "spaces-refused",
    "An extra space is easy to type and hard to see. Are the spaces removed before you test the text?",
    sign=every_miss(lambda case, miss: refused_answer(miss) and case.args[0] in WITH_SPACES),
    causes=[(drops_result_of("strip"), "`.strip()` makes a new string, and leaves the old one as it was.")],
)
def _(text, board):
    if text.isdigit() and is_valid_move(board, int(text)):
        return int(text)


@task.mistake(
    "fraction-accepted",
    "A number with a decimal point is not a square. Refuse it, and do not round it.",
    sign=first_miss(lambda case, miss: "." in case.args[0] and accepted(miss)),
)
def _(text, board):
    try:
        square = int(float(text))
    except ValueError:
        return None
    return square if is_valid_move(board, square) else None


@task.mistake(
    "any-number-accepted",
    "The text becomes a number, but then any number is accepted, even one that is taken or off the board. "
    "Which of your functions can tell, and does its answer decide what you return?",
    sign=_accepts_any_number,
)
def _(text, board):
    return int(text) if text.strip().isdecimal() else None


@task.mistake(
    "yes-for-which",
    "You say whether the move is valid. The caller needs to know which square it is.",
    sign=first_miss(lambda case, miss: miss.got is True),
)
def _(text, board):
    return text.strip().isdigit() and is_valid_move(board, int(text))


task.add(*range_mistakes(_PARSE.format))
