"""Lesson 02: reading a move that a person types."""

import ast
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from tictac.checking.answers import same
from tictac.checking.cases import (
    BoardCall,
    Case,
    Function,
    Reason,
    Returns,
    board_source,
    changed_miss,
    written,
)
from tictac.checking.diagnosis import Evidence, Sign, Symptom, all_of, every_miss, first_miss, fixed_by, from_3x3, not_
from tictac.checking.exercise import Exercise, Mistake
from tictac.checking.meter import meter
from tictac.checking.miss import Miss, shown
from tictac.course.boards import EVERY_POSITION, EVERY_UNFINISHED, every_board, unfinished_boards
from tictac.course.common_mistakes import returns_in_first_round
from tictac.course.written import drops_result_of, has, has_a, has_text, is_call_of, uses
from tictac.game.board import EMPTY, Board
from tictac.game.moves import ask_move, free_squares, is_valid_move, parse_move
from tictac.game.notation import parse_board
from tictac.views.picture import is_board
from tictac.views.words import counted, listed

LESSON = "02_input"
TITLE = "Reading a move"

# Only text on which an answer with `isdecimal` and one with `try: int(...)` agree.
NOT_NUMBERS = ["x", "", "1.5", " ", "five", "5.0", "1 2", "5x", "2,3", "-", "-5", "-9", "12345", "100"]
MOST_BAD_REPLIES = 120
WITH_SPACES = [" 5", "5 ", "  7  "]


def _why_square(board: Board, square: int) -> Reason:
    if not 1 <= square <= len(board):
        return f"there is no square {square}", ()
    return f"square {square} is {'free' if board[square - 1] == EMPTY else 'taken'}", [square]


def _why_text(text: str, board: Board) -> Reason:
    number = _number_in(text)
    return ("that text is not a whole number", ()) if number is None else _why_square(board, number)


def _number_in(text: str) -> int | None:
    return int(text) if text.strip().removeprefix("-").isdigit() else None


_FREE = Returns(why=lambda board: ("", free_squares(board)))
_VALID = Returns(why=_why_square)
_PARSED = Returns(why=_why_text, board_place=1)


def _numbers_to_try(board: Board) -> list[int]:
    last = len(board)
    far_out = [-2, 1 - last, -last, last + 2, 100] if board.count(EMPTY) >= last - 1 else []
    return [*range(1, last + 1), 0, -1, last + 1, *far_out]


def _valid_move_cases() -> list[Case]:
    return [BoardCall(_VALID, is_valid_move(b, n), b, n) for b in every_board() for n in _numbers_to_try(b)]


def _parse_cases() -> list[Case]:
    cases: list[Case] = []
    for place, board in enumerate(every_board()):
        odd_texts = [*NOT_NUMBERS, *WITH_SPACES]
        if board.count(EMPTY) < len(board) - 1:  # The odd texts take turns, once the first boards have had them all.
            odd_texts = [odd_texts[place % len(odd_texts)]]
        for text in [*map(str, _numbers_to_try(board)), *odd_texts]:
            cases.append(BoardCall(_PARSED, parse_move(text, board), text, board))
    return cases


class Dialogue(Case):
    """A person gives these replies. Only the last is a valid move."""

    __slots__ = ("board", "replies")
    board: Board

    def __init__(self, board: Board, *replies: str) -> None:
        self.board = board
        self.replies = replies

    @property
    def expected(self) -> int:
        return int(self.replies[-1])

    def run(self, function: Function) -> Miss | None:
        asked = 0

        def ask(prompt: object = "") -> str:
            nonlocal asked
            if asked == len(self.replies):
                meter.halt(Miss("conduct", f"{self._story()} Your function asked again.", "asked again"))
            asked += 1
            return self.replies[asked - 1]

        board = list(self.board)
        got = function(board, ask)
        if board != self.board:
            return changed_miss(self.board, board)
        if asked < len(self.replies):
            times = {0: "without asking", 1: "after asking once"}.get(asked, f"after asking {asked} times")
            return Miss("conduct", f"Your function returned `{shown(got)}` {times}.", asked)
        return None if same(got, self.expected) else Miss("value", f"You returned `{shown(got)}`.", got)

    def _story(self) -> str:
        return f"The reply `{written(self.replies[-1])}` was a free square."

    def code(self, name: str) -> str:
        return f"{name}({board_source(self.board)}, replies({', '.join(map(written, self.replies))}))"

    def wanted(self, miss: Miss) -> Reason:
        bad = self.replies[:-1]
        refused = listed(f"`{written(text)}`" for text in bad) if len(bad) < 5 else counted(len(bad), "bad move")
        start = f"It should refuse {refused}, asking again each time, and then" if bad else "It should ask once, and"
        return f"{start} return `{self.expected}`.", [self.expected]


def _dialogues() -> Iterator[Dialogue]:
    for board in unfinished_boards():
        free = [str(square) for square in free_squares(board)]
        taken = [str(square) for square, mark in enumerate(board, start=1) if mark != EMPTY]
        outside = ["0", "-1", str(len(board) + 1)]
        yield from (Dialogue(board, square) for square in free)
        if not taken:
            yield from (Dialogue(board, bad, "5") for bad in [*outside, *NOT_NUMBERS])
            yield from (Dialogue(board, text) for text in WITH_SPACES)
            yield from (Dialogue(board, *(NOT_NUMBERS * 9)[:count], "5") for count in (2, 3, 5, 12, MOST_BAD_REPLIES))
        yield Dialogue(board, *taken, *outside[:1], free[-1])


def _number(case: Any) -> int | None:
    """The number that a case of `is_valid_move` or `parse_move` is about."""
    first, second = case.args
    return _number_in(first) if isinstance(first, str) else int(second)


def _wrong_numbers(test: Callable[[int, Board, Miss], object]) -> Sign:
    """Among the whole numbers, every one that it gets wrong passes `test`, and the first failure is one."""

    def fits(case: Any, miss: Miss) -> bool:
        number = _number(case)
        return number is None or bool(test(number, case.board, miss))

    return all_of(first_miss(lambda case, miss: _number(case) is not None), every_miss(fits))


def _accepted(miss: Miss) -> bool:
    return miss.kind == "value" and miss.got is not None and miss.got is not False


def _refused(miss: Miss) -> bool:
    return miss.kind == "value" and not _accepted(miss)


def _crashed_outside(number: int, board: Board, miss: Miss) -> bool:
    return isinstance(miss.error, IndexError) and not 1 <= number <= len(board)


def _wrapped_round(number: int, board: Board, miss: Miss) -> bool:
    return _accepted(miss) and -len(board) < number < 1 and board[number - 1] == EMPTY


def _range_mistakes(answer: Callable[[str], str]) -> list[Mistake]:
    """The slips that both checks of a square share. `answer` wraps a wrong condition in a whole function."""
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
            _wrong_numbers(lambda number, board, miss: number == len(board) and _refused(miss)),
        ),
        Mistake(
            "first-square-refused",
            "Every square works except the first. Does your test of the range include its bottom end?",
            answer('1 < square <= len(board) and board[square - 1] == " "'),
            _wrong_numbers(lambda number, board, miss: number == 1 and _refused(miss)),
        ),
        Mistake(
            "taken-square-accepted",
            "The number is in range, but somebody is already there. A square has to be free, of both marks.",
            answer("1 <= square <= len(board)"),
            _wrong_numbers(lambda n, board, miss: _accepted(miss) and 1 <= n <= len(board) and board[n - 1] != EMPTY),
        ),
    ]


_PARSE = """
def parse_move(text, board):
    if not text.strip().lstrip("-").isdigit():
        return None
    square = int(text)
    return square if {} else None
"""


def _only_empty_text_crashes(evidence: Evidence) -> bool:
    crashed_on = [case.args[0] for case, miss in evidence.misses if isinstance(miss.error, ValueError)]
    return isinstance(evidence.miss.error, ValueError) and not "".join(crashed_on).strip()


def _with_numbers_on_the_board(function: Function) -> Function:
    return lambda board, square: function([n if mark == EMPTY else mark for n, mark in enumerate(board, 1)], square)


def _goes_on_without_a_number(case: Any, miss: Miss) -> bool:
    no_number = isinstance(miss.error, UnboundLocalError) or "NoneType" in str(miss.error)
    return no_number and not case.args[0].isdecimal()


def _passes_text_on(evidence: Evidence) -> bool:
    return any(is_board(board) and isinstance(square, str) for board, square in evidence.calls_to("is_valid_move"))


def _accepts_any_number(evidence: Evidence) -> bool:
    board, numbers = parse_board("XO./.../..."), [1, 2, 3, 10, 100]
    calls = [BoardCall(_PARSED, None, str(number), board) for number in numbers]
    return _accepted(evidence.miss) and evidence.answers_to(calls) == numbers


def _repeats_the_first(case: Any, miss: Miss) -> bool:
    count = len(case.expected)
    return any(miss.got == [case.expected[0] - offset] * count for offset in (0, 1))


def _stopped_at(case: Any, miss: Miss) -> str | None:
    """The bad reply after which it asked no more."""
    return case.replies[miss.got - 1] if miss.kind == "conduct" and miss.got not in (0, "asked again") else None


def _can_keep_asking(evidence: Evidence) -> bool:
    """Whether there is some bad reply that it refuses any number of times."""
    board = parse_board("X../.../...")
    talks = [Dialogue(board, *[bad] * MOST_BAD_REPLIES, "5") for bad in ("x", "0", "1", "100")]
    return any(seen.miss is None for seen in evidence.observe(evidence.function, talks))


def _gives_up(evidence: Evidence) -> bool:
    return _stopped_at(evidence.case, evidence.miss) is not None and not _can_keep_asking(evidence)


def _lets_through(test: Callable[[int, Board], bool]) -> Sign:
    """The reply that wrongly ended the asking is a number that passes `test`."""
    return first_miss(lambda case, miss: test(int(_stopped_at(case, miss) or ""), case.board))


def _keeps_a_bad_reply(case: Any, miss: Miss) -> bool:
    """It asked as often as it should, but what it returns is nothing, or comes from an earlier reply."""
    bad = case.replies[:-1]
    return miss.kind == "value" and bool(bad) and (miss.got is None or str(miss.got) in bad)


_ASKS_ON = first_miss(lambda case, miss: miss.got == "asked again" and case.replies == ("1",))


def _stops_if_told_again(evidence: Evidence) -> bool:
    """Whether it is right for a person who repeats a good reply. Then the only fault is a question too many."""
    talks = [Dialogue(evidence.case.board, *["1"] * times) for times in (2, 3)]
    return any(seen.miss is None for seen in evidence.observe(evidence.function, talks))


def _test_is_not_called(evidence: Evidence) -> bool:
    return any(
        uses(test)(evidence) and not has(partial(is_call_of, name=test))(evidence)
        for test in ("isdecimal", "isdigit", "isnumeric")
    )


def _asking_until(test: str) -> str:
    return f"""
def ask_move(board, ask):
    while True:
        text = ask("Your move: ").strip()
        if text.isdigit() and {test}:
            return int(text)
"""


EXERCISES = [
    Exercise(
        free_squares,
        LESSON,
        lambda: [BoardCall(_FREE, free_squares(board), board) for board in every_board()],
        EVERY_POSITION,
        hints=[
            "How would you tell whether one square, say square 5, is free?",
            "Go through every square number, from 1 up to and including `len(board)`, "
            "and collect the free ones in a list.",
            'Start with `free = []`. In the loop, `if board[square - 1] == " ":` then append `square`. '
            "Return after the loop.",
        ],
        mistakes=[
            Mistake(
                "lists-taken-squares",
                "Those are the squares that are taken. You want the others.",
                'def free_squares(board): return [n + 1 for n in range(len(board)) if board[n] != " "]',
            ),
            Symptom(
                "last-square-left-out",
                "The last square is never in your list.",
                'def free_squares(board): return [n for n in range(1, len(board)) if board[n - 1] == " "]',
                causes=[
                    (uses("range"), "`range` stops just before its second number."),
                ],
            ),
            Mistake(
                "first-match-repeated",
                "`.index` always finds the first match, so you get the same square each time. "
                "Loop over the square numbers, and not over the marks.",
                'def free_squares(board): return [board.index(mark) + 1 for mark in board if mark == " "]',
                all_of(uses("index"), every_miss(_repeats_the_first)),
            ),
            Mistake(
                "marks-for-squares",
                "You have collected what is in the squares. Collect their numbers.",
                'def free_squares(board): return [mark for mark in board if mark == " "]',
            ),
            returns_in_first_round(
                """
                def free_squares(board):
                    for square in range(1, len(board) + 1):
                        return [square] if board[square - 1] == " " else []
                """,
                first_miss(lambda case, miss: len(case.expected) == 9 and miss.got in ([1], 1)),
            ),
        ],
    ),
    Exercise(
        is_valid_move,
        LESSON,
        _valid_move_cases,
        EVERY_POSITION,
        hints=[
            "A number can fail in three ways: too small, too big, or taken. Which of them does your code catch?",
            "You have already written a function that lists the squares which are allowed.",
            "`5 in [2, 5, 7]` is True. Return whether `square` is in the list of free squares.",
        ],
        mistakes=[
            *_range_mistakes("def is_valid_move(board, square): return {}".format),
            Mistake(
                "looks-among-the-marks",
                "You look for the square's number in the board, but a board holds only marks and spaces. "
                "The numbers in the picture are not in the list. Which function gives you a list of numbers?",
                "def is_valid_move(board, square): return square in board",
                fixed_by(_with_numbers_on_the_board),
            ),
        ],
    ),
    Exercise(
        parse_move,
        LESSON,
        _parse_cases,
        EVERY_POSITION,
        hints=[
            "There are two questions. Is the text a whole number? If so, is that number a valid move?",
            "`text = text.strip()` takes the spaces off. `text.isdecimal()` then says whether `int` is safe to use.",
            "If the stripped text is not all digits, return None at once. "
            "After that, `square = int(text)` cannot fail.",
            "Finish with `is_valid_move(board, square)`: if it is True, return `square`, and otherwise None.",
        ],
        mistakes=[
            Symptom(
                "text-not-converted",
                '`is_valid_move` is given text, and it needs a number: `"5"` is not `5`.',
                "def parse_move(text, board): return int(text) if is_valid_move(board, text) else None",
                _passes_text_on,
                causes=[
                    (
                        uses("int"),
                        "`int` makes a new value and leaves the text as it was. Which of the two do you pass on?",
                    ),
                ],
            ),
            Symptom(
                "carries-on-after-refusing",
                "Your code gets no number out of this text, and then goes on to a line that needs one. Where should "
                "it stop and answer None?",
                """
                def parse_move(text, board):
                    if text.strip().isdecimal():
                        square = int(text)
                    return square if is_valid_move(board, square) else None
                """,
                every_miss(_goes_on_without_a_number),
                causes=[
                    (uses("print"), "Printing a message does not end a function."),
                ],
            ),
            Symptom(
                "empty-reply-crashes",
                "Letters are refused, but an empty reply gets through.",
                """
                def parse_move(text, board):
                    if text.strip() in "123456789" and is_valid_move(board, int(text)):
                        return int(text)
                """,
                _only_empty_text_crashes,
                causes=[
                    (has_text(r"\d{9,}"), 'Beware of `text in "123456789"`: it is True for `""`, and for `"12"` too.'),
                ],
            ),
            Symptom(
                "crashes-on-non-numbers",
                "People type all sorts of things. Find out whether the text is a whole number before `int` sees it, "
                "or catch the error with `try`. If you have a test already, does text that fails it go no further?",
                "def parse_move(text, board): return int(text) if is_valid_move(board, int(text)) else None",
                first_miss(lambda case, miss: isinstance(miss.error, ValueError) and case.expected is None),
                causes=[
                    (
                        _test_is_not_called,
                        "A test needs its round brackets: without them, `text.isdecimal` always counts as true.",
                    ),
                ],
            ),
            Symptom(
                "spaces-refused",
                "A stray space is easy to type and hard to see. Are the spaces off the text by the time that you test "
                "it?",
                """
                def parse_move(text, board):
                    if text.isdigit() and is_valid_move(board, int(text)):
                        return int(text)
                """,
                every_miss(lambda case, miss: _refused(miss) and case.args[0] in WITH_SPACES),
                causes=[
                    (drops_result_of("strip"), "`.strip()` makes a new string, and leaves the old one as it was."),
                ],
            ),
            Mistake(
                "fraction-accepted",
                "A number with a decimal point is not a square. Refuse it, and do not round it.",
                """
                def parse_move(text, board):
                    try:
                        square = int(float(text))
                    except ValueError:
                        return None
                    return square if is_valid_move(board, square) else None
                """,
                first_miss(lambda case, miss: "." in case.args[0] and _accepted(miss)),
            ),
            Mistake(
                "any-number-accepted",
                "The text becomes a number, but then any number will do, even one that is taken or off the board. "
                "Which of your functions can tell, and does its answer decide what you return?",
                "def parse_move(text, board): return int(text) if text.strip().isdecimal() else None",
                _accepts_any_number,
            ),
            Mistake(
                "yes-for-which",
                "You say whether the move is valid. The caller needs to know which square it is.",
                "def parse_move(text, board): return text.strip().isdigit() and is_valid_move(board, int(text))",
                first_miss(lambda case, miss: miss.got is True),
            ),
            *_range_mistakes(_PARSE.format),
        ],
    ),
    Exercise(
        ask_move,
        LESSON,
        lambda: list(_dialogues()),
        EVERY_UNFINISHED,
        hints=[
            "You cannot know how many tries the person will need. Which kind of loop suits that?",
            'Each time round: get some text with `ask("Your move: ")`, then hand it to `parse_move`.',
            "Use `while True:`. Inside it, ask and parse. "
            "If the result `is not None`, return it, which also ends the loop.",
        ],
        mistakes=[
            Mistake(
                "input-for-ask",
                "Call `ask(...)` where you would call `input(...)`. In a real game `ask` will be `input`; "
                "in a check it is a pretend person.",
                'def ask_move(board, ask): return parse_move(input("Your move: "), board)',
                first_miss(lambda case, miss: miss.kind == "input"),
            ),
            Mistake(
                "asks-once-and-spins",
                "After a bad reply, your loop goes on for ever without asking again. Which line should get the next "
                "reply, and is it reached?",
                """
                def ask_move(board, ask):
                    text = ask("Your move: ")
                    while parse_move(text, board) is None:
                        print("Try again.")
                    return int(text)
                """,
                first_miss(lambda case, miss: miss.kind == "endless" and len(case.replies) > 1),
            ),
            Mistake(
                "gives-up-asking",
                "Your function stops before it has a valid move. A person can get it wrong any number of times, "
                "so the asking has to go on until `parse_move` is happy.",
                """
                def ask_move(board, ask):
                    square = parse_move(ask("Your move: "), board)
                    if square is None:
                        square = parse_move(ask("Try again: "), board)
                    return square
                """,
                _gives_up,
            ),
            Symptom(
                "counts-from-the-end",
                "There is no square below 1. You have a function that knows which replies are good: `parse_move`.",
                _asking_until('int(text) <= len(board) and board[int(text) - 1] == " "'),
                _lets_through(lambda number, board: number < 1),
                causes=[
                    (
                        has_a(ast.Subscript),
                        "Python does not complain, because an index below 0 counts from the end of the list.",
                    ),
                ],
            ),
            Mistake(
                "taken-square-accepted",
                "That reply is in range, but somebody is already there. "
                "You have a function that knows which replies are good: `parse_move`.",
                _asking_until("1 <= int(text) <= len(board)"),
                _lets_through(lambda number, board: 1 <= number <= len(board)),
            ),
            Symptom(
                "later-reply-dropped",
                "It asks again, but the good reply is then lost. How should it get to your `return`?",
                """
                def ask_move(board, ask):
                    square = parse_move(ask("Your move: "), board)
                    if square is None:
                        ask_move(board, ask)
                    return square
                """,
                from_3x3(first_miss(_keeps_a_bad_reply)),
                causes=[
                    (
                        drops_result_of("ask_move"),
                        "The function calls itself, and does not return the result of that call.",
                    ),
                ],
            ),
            Mistake(
                "asks-after-a-good-reply",
                "Each call of `ask` is a new question. Ask once each time round, keep the reply in a variable, "
                "and leave the loop when it is good.",
                """
                def ask_move(board, ask):
                    while parse_move(ask("Your move: "), board) is None:
                        print("Try again.")
                    return parse_move(ask("Your move: "), board)
                """,
                all_of(_ASKS_ON, _stops_if_told_again),
            ),
            Symptom(
                "good-reply-refused",
                "Even a good reply does not end the asking. Follow this one through your code: "
                "which test should accept it, and which line should then return its number?",
                """
                def ask_move(board, ask):
                    while True:
                        square = parse_move(ask("Your move: "), board)
                        if square is None:
                            return square
                """,
                _ASKS_ON,
                causes=[(not_(uses("int", "parse_move")), 'A reply is text, and `"1"` is not `1`.')],
            ),
            Symptom(
                "reply-thrown-away",
                "A good reply is accepted at first, but not after a bad one. Every call of `ask` takes a reply: is "
                "each one kept and tested?",
                """
                def ask_move(board, ask):
                    square = parse_move(ask("Your move: "), board)
                    while square is None:
                        ask("Try again: ")
                    return square
                """,
                from_3x3(first_miss(lambda case, miss: miss.got == "asked again" and case.replies[1:] == ("5",))),
                causes=[
                    (drops_result_of("ask"), "To show a message without asking, use `print`."),
                ],
            ),
            Mistake(
                "crashes-on-non-numbers",
                "People type all sorts of things. You have a function that copes with any text: `parse_move`.",
                """
                def ask_move(board, ask):
                    while True:
                        square = int(ask("Your move: "))
                        if is_valid_move(board, square):
                            return square
                """,
                first_miss(lambda case, miss: isinstance(miss.error, ValueError) and len(case.replies) > 1),
            ),
        ],
    ),
]
