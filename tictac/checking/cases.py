"""A case is one thing to try on a learner's function. Most are a single call; a lesson can add other kinds."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from tictac.checking.comparing.equality import same, settled
from tictac.checking.comparing.failure import Miss
from tictac.checking.explaining import wording
from tictac.game.board import Board, board_size, new_board
from tictac.game.notation import board_code

Function = Callable[..., Any]
Reason = tuple[str, Sequence[int]]  # words that explain an answer, and the squares to mark in the picture
PLAIN = (list, str)


class Case(ABC):
    """`run` is called under the guard. The other methods are called afterwards, for the message."""

    __slots__ = ()
    board: Board | None = None
    calls = 1  # roughly how many times `run` calls the function
    luck_can_pass = True  # whether a wrong answer that uses chance might pass this case by luck

    @abstractmethod
    def run(self, function: Function) -> Miss | None:
        """Try the function, and say what it did wrong, if anything."""

    @abstractmethod
    def code(self, name: str) -> str:
        """A line that the learner can paste to repeat this case."""

    def code_showing_conduct(self, name: str) -> str | None:
        """The line to paste for a `conduct` miss, where the usual line would not show it."""
        return None

    def call(self, name: str) -> str:
        """The call, for saying what the check ran."""
        return self.code(name)

    @abstractmethod
    def wanted(self, miss: Miss) -> Reason:
        """A sentence that says what should have happened, and the squares in question."""

    def blocks(self, miss: Miss) -> list[tuple[str, str]]:
        """Any titled text to show beneath the board."""
        return []

    @property
    def size(self) -> int:
        """The size of the board that the case is about."""
        return 3 if self.board is None else board_size(self.board)


@dataclass(frozen=True)
class Returns:
    """How the calls of one exercise are judged and explained. `why` is given the call's arguments."""

    matches: Callable[[Any, Any], bool] = same
    why: Callable[..., Reason] | None = None
    board_place: int = 0  # how many arguments come before the board
    wanted: "Callable[[Any, Miss], Reason] | None" = None  # given the call and the miss, replaces "It should be..."
    blocks: "Callable[[Any, Miss], list[tuple[str, str]]] | None" = None  # likewise, adds text beneath the board
    on_empty_board: bool = False  # for a call with a size: squares are pointed out on an empty board of that size


class Call(Case):
    """One call with a known answer. A frozenset for `expected` means that any one of its items will do.

    `ask` needs only the arguments, and `compare` only what `ask` gives. So they can run in different processes.
    """

    __slots__ = ("args", "expected", "returns")

    def __init__(self, returns: Returns, expected: Any, *args: Any) -> None:
        self.returns = returns
        self.expected = expected
        self.args = args

    def run(self, function: Function) -> Miss | None:
        return self.compare(*ask(function, self.args))

    def compare(self, got: Any, args_after: Sequence[Any]) -> Miss | None:
        return self.judge(got)

    def judge(self, got: Any) -> Miss | None:
        got = settled(got)
        if self.returns.matches(got, self.expected):
            return None
        return Miss("value", wording.returned(got), got)  # Worded now: the guard may yet undo a change to it.

    def code(self, name: str) -> str:
        return f"{name}({', '.join(map(written, self.args))})"

    def wanted(self, miss: Miss) -> Reason:
        return self.returns.wanted(self, miss) if self.returns.wanted else self.should_be(miss)

    def blocks(self, miss: Miss) -> list[tuple[str, str]]:
        return self.returns.blocks(self, miss) if self.returns.blocks else []

    def should_be(self, miss: Miss) -> Reason:
        options = sorted(self.expected, key=_none_last) if isinstance(self.expected, frozenset) else [self.expected]
        verb = "be" if miss.kind == "value" else "return"
        why, squares = self.returns.why(*self.args) if self.returns.why else ("", ())
        return wording.should_be(verb, options, why), squares


class SizeCall(Call):
    """A call whose last argument is the size of a board."""

    def __init__(self, returns: Returns, expected: Any, *args: Any) -> None:
        super().__init__(returns, expected, *args)
        self.board = new_board(self.size) if returns.on_empty_board else None

    @property
    def size(self) -> int:
        return int(self.args[-1])


class BoardCall(Call):
    """A call that is given a board, and must leave it as it was."""

    __slots__ = ("_is_text", "board")
    board: Board

    def __init__(self, returns: Returns, expected: Any, *args: Any) -> None:
        self.returns = returns
        self.expected = expected
        self.args = args
        self.board = args[returns.board_place]
        # Marks and boards need no allowances, as numbers do: nothing but text equals text.
        self._is_text = type(expected[0] if type(expected) is list and expected else expected) is str

    def run(self, function: Function) -> Miss | None:
        # This runs up to a hundred thousand times in a check, so the usual outcome takes a short way through.
        args = list(self.args)
        board = args[self.returns.board_place] = self.board.copy()
        got = function(*args)
        if (
            got is self.expected or (self._is_text and type(got) in PLAIN and got == self.expected)
        ) and board == self.board:
            return None
        return self.compare(got, args)

    def compare(self, got: Any, args_after: Sequence[Any]) -> Miss | None:
        miss, board = self.judge(got), args_after[self.returns.board_place]
        return miss if board == self.board else changed_miss(self.board, board)

    def code(self, name: str) -> str:
        args = [board_source(self.board) if arg is self.board else written(arg) for arg in self.args]
        return f"{name}({', '.join(args)})"


def ask(function: Function, args: Sequence[Any]) -> tuple[Any, list[Any]]:
    """What a function returns for copies of these arguments, and what the copies hold afterwards."""
    copies = list(map(_copied, args))
    return settled(function(*copies)), copies


def _copied(value: Any) -> Any:
    if type(value) is list and (not value or type(value[0]) is str):  # A board, most likely.
        return list(value)
    return deepcopy(value) if type(value) in (list, dict, set) else value


def _none_last(option: Any) -> tuple[bool, Any]:
    return option is None, option


def changed_miss(before: Board, after: list[Any]) -> Miss:
    """The miss for a function that changed the board that it was given."""
    pairs = enumerate(zip(before, after, strict=False), start=1)
    squares = [square for square, (old, new) in pairs if not same(new, old)]
    return Miss("changed", got=list(after), wanted=wording.LEAVE_THE_BOARD, squares=squares)


def board_source(board: Board) -> str:
    """Python code that makes this board."""
    return f'parse_board("{board_code(board)}")'


def written(value: Any) -> str:
    """A value as Python code, with the double quotes that the lessons use."""
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)
