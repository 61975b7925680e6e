"""A case is one thing to try on a learner's function. Most are a single call; a lesson can add other kinds."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, zip_longest
from math import gcd, isfinite
from typing import Any

from tictac.checker.comparing.behaviour import (
    ALIASES,
    ARGUMENTS,
    COPYING,
    EXCEPTIONS,
    INPUT,
    LAZINESS,
    PRINTING,
    RESULT,
    Behaviour,
    has_aliases,
    observe,
    printed_lines,
)
from tictac.checker.comparing.equality import materialized, one_of, same, same_number
from tictac.checker.explaining import wording
from tictac.game.board import Board, board_size, new_board
from tictac.game.notation import board_code
from tictac.runtime.failure import Miss, shown
from tictac.runtime.tracebacks import error_miss
from tictac.views.words import counted, with_article

Function = Callable[..., Any]
Reason = tuple[str, Sequence[int]]  # words that explain an answer, and the squares to mark in the picture
PLAIN = (list, str)
LINES_SHOWN = 16
MIXING_STRIDE = 7919  # a prime


class Case(ABC):
    """`run` is called under the guard. The other methods are called afterwards, for the message."""

    __slots__ = ()
    board: Board | None = None
    calls = 1  # roughly how many times `run` calls the function
    may_pass_at_random = True  # whether a wrong answer that uses randomness might pass this case by luck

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
    judged: Collection[str] = frozenset({RESULT, ARGUMENTS})  # aspects of its behaviour
    via: Function | None = None  # is called in place of the answer, with that as its first argument


@dataclass(frozen=True, slots=True)
class Details:
    """What only some calls have."""

    model: Behaviour  # what the model answer did, apart from its result
    replies: Sequence[str] | None = None  # for `input`
    is_costly: bool = False  # whether the model answer took many steps


NO_DETAILS = Details(Behaviour())


class Call(Case):
    """One call, which must do what the model answer does. With `one_of`, `expected` is a choice of results.

    `observe` needs no right answer, and `compare` runs no code. So they can be in different processes.
    """

    __slots__ = ("args", "board", "details", "expected", "returns")

    def __init__(self, returns: Returns, expected: Any, *args: Any) -> None:
        self.returns = returns
        self.expected = expected
        self.args = args
        self.board = None
        self.details = NO_DETAILS

    def run(self, function: Function) -> Miss | None:
        return self.compare(self.observe(function, bool(self.details.model.raised)))

    def observe(self, function: Function, catches: bool = False) -> Behaviour:
        via, judged = self.returns.via, self.returns.judged
        action = function if via is None else partial(via, function)
        seen = observe(action, self.args, self.details.replies, PRINTING in judged, catches)
        seen.has_aliases = ALIASES in judged and has_aliases(
            [seen.value, seen.given] if COPYING in judged else seen.value
        )
        return seen

    def compare(self, seen: Behaviour) -> Miss | None:
        model, judged = self.details.model, self.returns.judged
        if model.raised or seen.raised:
            miss = self._judge_exception(seen)
        else:
            miss = self._judge_arguments(seen) or (self._judge_result(seen) if RESULT in judged else None)
        if miss is None and INPUT in judged and seen.asked != model.asked:
            did, wanted = (counted(each.asked, "question") for each in (seen, model))
            return Miss("conduct", f"Your code asked {did}.", seen.asked, f"It should ask {wanted}.", fault=INPUT)
        if miss is None and PRINTING in judged and not seen.prints_as(model):
            return _printing_miss(seen.printed, model.printed)
        return miss

    def _judge_exception(self, seen: Behaviour) -> Miss | None:
        wanted = self.details.model.raised
        if not seen.raised:
            return Miss("conduct", "Your code raised no exception.", fault=EXCEPTIONS)
        if wanted and wanted[0] in seen.raised:
            return None
        did = f"Your code stopped with {with_article(seen.raised[0])}."
        blocks = error_miss(seen.error).blocks if seen.error else []
        return Miss("conduct" if wanted else "error", did, blocks=blocks, fault=seen.raised[0])

    def _judge_arguments(self, seen: Behaviour) -> Miss | None:
        wanted, after = self.details.model.arguments, seen.arguments or self.args
        if wanted is None and (seen.arguments is None or ARGUMENTS not in self.returns.judged):
            return None
        for place, (got, right) in enumerate(zip(after, wanted or self.args, strict=True)):
            if not same_number(got, right):
                if wanted is None and self.board is not None and self.board == right:
                    return changed_miss(self.board, got)
                which = f"argument {place + 1}" if after[1:] else "the argument"
                did = f"After the call, {which} is `{shown(got)}`."
                verb = "stay" if same_number(self.args[place], right) else "be changed to"
                return Miss("conduct", did, got, f"It should {verb} `{shown(right)}`.", fault=ARGUMENTS)
        return None

    def _judge_result(self, seen: Behaviour) -> Miss | None:
        if miss := self.judge(seen.value):
            return miss
        if seen.is_lazy and LAZINESS in self.returns.judged:
            return Miss("conduct", wording.LAZY, wanted=wording.NOT_LAZY, fault=LAZINESS)
        if seen.has_aliases and COPYING in self.returns.judged:
            return Miss("conduct", wording.NOT_A_COPY, wanted=wording.NOT_ALIASED, fault=ALIASES)
        if seen.has_aliases:
            return Miss("conduct", wording.ALIASED, wanted=wording.NOT_ALIASED, fault=ALIASES)
        return None

    def judge(self, got: Any) -> Miss | None:
        got = materialized(got)
        if self.returns.matches(got, self.expected):
            return None
        if self.returns.via:  # Not a "value": the mistakes that read those take them for what the answer returned.
            return Miss("conduct", f"That gave `{shown(got)}`.", got)
        return Miss("value", wording.returned(got), got)  # Worded now: the guard may yet undo a change to it.

    @property
    def options(self) -> list[Any]:
        """The results that would do."""
        if self.returns.matches is one_of:
            return sorted(self.expected, key=lambda each: (each is None, len(repr(each)), repr(each)))
        return [self.expected]

    def code(self, name: str) -> str:
        args = [board_source(arg) if self.board and arg == self.board else written(arg) for arg in self.args]
        if self.returns.via:
            name, args = self.returns.via.__name__, [name, *args]
        return f"{name}({', '.join(args)})"

    def wanted(self, miss: Miss) -> Reason:
        return self.returns.wanted(self, miss) if self.returns.wanted else self.should_be(miss)

    def blocks(self, miss: Miss) -> list[tuple[str, str]]:
        blocks = self.returns.blocks(self, miss) if self.returns.blocks else []
        if (replies := self.details.replies) is not None:
            blocks.append(("The replies, in turn:", ", ".join(map(written, replies[: self.details.model.asked + 3]))))
        return blocks

    def should_be(self, miss: Miss) -> Reason:
        if raised := self.details.model.raised:
            return f"It should raise {wording.exception_named(raised[0])}.", ()
        if miss.fault == INPUT:
            return f"It should ask {counted(self.details.model.asked, 'question')}.", ()
        if RESULT not in self.returns.judged:
            return "It should run to its end.", ()
        verb = "give" if self.returns.via else "be" if miss.kind == "value" else "return"
        why, squares = self.returns.why(*self.args) if self.returns.why else ("", ())
        return wording.should_be(verb, self.options, why), squares


def _printing_miss(got: str, wanted: str) -> Miss:
    pairs = enumerate(zip_longest(printed_lines(got), printed_lines(wanted)), start=1)
    number = next(number for number, (one, other) in pairs if one != other)
    first = max(number - LINES_SHOWN // 2, 1) - 1
    excerpts = ["\n".join(printed_lines(text)[first : first + LINES_SHOWN]) for text in (got, wanted)]
    where = f", from line {first + 1}" if first else ""
    blocks = [(f"It printed{where}:", excerpts[0]), (f"It should print{where}:", excerpts[1])]
    did = f"Line {number} of what your code printed is not right." if got.strip() else "Your code printed nothing."
    should = "Every letter, and every space inside a line, counts." if wanted.strip() else "It should print nothing."
    return Miss("conduct", did, got, should, blocks=[each for each in blocks if each[1]], fault=PRINTING)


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

    __slots__ = ("_is_text",)
    board: Board

    def __init__(self, returns: Returns, expected: Any, *args: Any) -> None:
        self.returns = returns
        self.expected = expected
        self.args = args
        self.board = args[returns.board_place]
        self.details = NO_DETAILS
        # Marks and boards need no allowances, as numbers do: nothing but text equals text.
        self._is_text = type(expected[0] if type(expected) is list and expected else expected) is str

    def run(self, function: Function) -> Miss | None:
        # This runs up to a hundred thousand times in a check, so the usual outcome takes a short way through.
        args = [*self.args]
        board = args[self.returns.board_place] = self.board.copy()
        got, expected = function(*args), self.expected
        if (
            got is expected
            or (self._is_text and type(got) in PLAIN and got == expected)
            or (type(got) is int and self.returns.matches is one_of and got in expected)
        ) and board == self.board:
            return None
        value = materialized(got)
        is_aliased = ALIASES in self.returns.judged and has_aliases(value)
        after = None if board == self.board else args
        return self.compare(Behaviour(value, after, is_lazy=value is not got, has_aliases=is_aliased))


def mixed(cases: Sequence[Case]) -> Iterator[Case]:
    """Each case once, in a fixed order of which any start is a fair sample."""
    stride = next(each for each in count(MIXING_STRIDE) if gcd(each, len(cases) or 1) == 1)
    return (cases[place * stride % len(cases)] for place in range(len(cases)))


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
    if type(value) is float and not isfinite(value):
        return f'float("{value}")'
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)
