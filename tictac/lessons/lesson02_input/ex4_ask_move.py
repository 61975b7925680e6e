"""`ask_move`: keep asking a person until the reply is a valid move."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from tictac.authoring import Mistake, domains, exercise
from tictac.authoring.boards import unfinished_boards
from tictac.authoring.cases import Case, Function, Miss, Reason, board_source, changed_miss, same, written
from tictac.authoring.display import counted, listed, returned, shown
from tictac.authoring.mistakes.written import drops_result_of, has_a, uses
from tictac.authoring.running import step_counter
from tictac.authoring.signs import Evidence, Sign, all_of, first_miss, from_3x3, not_
from tictac.game.board import EMPTY, Board
from tictac.game.moves import ask_move, free_squares, is_valid_move, parse_move
from tictac.game.notation import parse_board
from tictac.lessons.lesson02_input.attempts import NOT_NUMBERS, WITH_SPACES

MOST_BAD_REPLIES = 120
ASKED_AGAIN = "asked again"  # the fault of going on after the good reply


@dataclass(frozen=True)
class StoppedEarly:
    """The fault of returning before the good reply."""

    times_asked: int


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
                did = f"The reply `{written(self.replies[-1])}` was a free square. Your function asked again."
                step_counter.halt(Miss("conduct", did, fault=ASKED_AGAIN))
            asked += 1
            return self.replies[asked - 1]

        board = list(self.board)
        got = function(board, ask)
        if board != self.board:
            return changed_miss(self.board, board)
        if asked < len(self.replies):
            times = {0: "without asking", 1: "after asking once"}.get(asked, f"after asking {asked} times")
            return Miss("conduct", f"Your function returned `{shown(got)}` {times}.", fault=StoppedEarly(asked))
        return None if same(got, self.expected) else Miss("value", returned(got), got)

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


_ASKS_ON = first_miss(lambda case, miss: miss.fault == ASKED_AGAIN and case.replies == ("1",))


task = exercise(
    ask_move,
    cases=lambda: list(_dialogues()),
    on=domains.UNFINISHED.and_bigger(),
    returns_squares=True,
    hints=[
        "You cannot know how many tries the person will need. Which kind of loop is right for that?",
        'Each time through the loop: get some text with `ask("Your move: ")`, then give it to `parse_move`.',
        "Use `while True:`. Inside it, ask and parse. "
        "If the result `is not None`, return it, which also ends the loop.",
    ],
)


def _stopped_at(case: Any, miss: Miss) -> str | None:
    """The bad reply after which it asked no more."""
    asked = miss.fault.times_asked if isinstance(miss.fault, StoppedEarly) else 0
    return case.replies[asked - 1] if asked else None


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


def _stops_if_told_again(evidence: Evidence) -> bool:
    """Whether it is right for a person who repeats a good reply. Then the only fault is a question too many."""
    talks = [Dialogue(evidence.case.board, *["1"] * times) for times in (2, 3)]
    return any(seen.miss is None for seen in evidence.observe(evidence.function, talks))


def _asking_until(test: str) -> str:
    return f"""
def ask_move(board, ask):
    while True:
        text = ask("Your move: ").strip()
        if text.isdigit() and {test}:
            return int(text)
"""


@task.mistake(
    "input-for-ask",
    "Call `ask(...)` where you would call `input(...)`. In a real game `ask` will be `input`; "
    "in a check it is a pretend person.",
    sign=first_miss(lambda case, miss: miss.kind == "input"),
)
def _(board, ask):
    return parse_move(input("Your move: "), board)


@task.mistake(
    "asks-once-and-spins",
    "After a bad reply, your loop goes on for ever without asking again. Which line should get the next "
    "reply, and is it reached?",
    sign=first_miss(lambda case, miss: miss.kind == "endless" and len(case.replies) > 1),
)
def _(board, ask):
    text = ask("Your move: ")
    while parse_move(text, board) is None:
        print("Try again.")
    return int(text)


@task.mistake(
    "gives-up-asking",
    "Your function stops before it has a valid move. A person can get it wrong any number of times, "
    "so the asking has to go on until `parse_move` returns a square.",
    sign=_gives_up,
)
def _(board, ask):
    square = parse_move(ask("Your move: "), board)
    if square is None:
        square = parse_move(ask("Try again: "), board)
    return square


task.add(
    Mistake(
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
)


@task.mistake(
    "later-reply-dropped",
    "It asks again, but the good reply is then lost. How should it get to your `return`?",
    sign=from_3x3(first_miss(_keeps_a_bad_reply)),
    causes=[
        (
            drops_result_of("ask_move"),
            "The function calls itself, and does not return the result of that call.",
        ),
    ],
)
def _(board, ask):
    square = parse_move(ask("Your move: "), board)
    if square is None:
        ask_move(board, ask)
    return square


@task.mistake(
    "asks-after-a-good-reply",
    "Each call of `ask` is a new question. Ask once each time through the loop, keep the reply in a variable, "
    "and leave the loop when it is good.",
    sign=all_of(_ASKS_ON, _stops_if_told_again),
)
def _(board, ask):
    while parse_move(ask("Your move: "), board) is None:
        print("Try again.")
    return parse_move(ask("Your move: "), board)


@task.mistake(
    "good-reply-refused",
    "Even a good reply does not end the asking. Follow this one through your code: "
    "which test should accept it, and which line should then return its number?",
    sign=_ASKS_ON,
    causes=[(not_(uses("int", "parse_move")), 'A reply is text, and `"1"` is not `1`.')],
)
def _(board, ask):
    while True:
        square = parse_move(ask("Your move: "), board)
        if square is None:
            return square


@task.mistake(
    "reply-thrown-away",
    "A good reply is accepted at first, but not after a bad one. Every call of `ask` takes a reply: is "
    "each one kept and tested?",
    sign=from_3x3(first_miss(lambda case, miss: miss.fault == ASKED_AGAIN and case.replies[1:] == ("5",))),
    causes=[(drops_result_of("ask"), "To show a message without asking, use `print`.")],
)
def _(board, ask):
    square = parse_move(ask("Your move: "), board)
    while square is None:
        ask("Try again: ")
    return square


@task.mistake(
    "crashes-on-non-numbers",
    "People type all sorts of things. You have a function that works for any text: `parse_move`.",
    sign=first_miss(lambda case, miss: isinstance(miss.error, ValueError) and len(case.replies) > 1),
)
def _(board, ask):
    while True:
        square = int(ask("Your move: "))
        if is_valid_move(board, square):
            return square
