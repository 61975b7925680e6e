"""`via=Via(...)`: a function that uses the answer and returns plain data to compare, with messages of its own.

A plain function as `via=` needs none of this. It makes ordinary calls.
"""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tictac.checker.cases import Case, Function, Reason, board_source, written
from tictac.checker.comparing.behaviour import copied
from tictac.checker.comparing.equality import same
from tictac.checker.explaining.object_errors import object_error
from tictac.runtime.failure import Miss, shown


@dataclass(frozen=True)
class Via:
    """The function, with words for the messages. Each of the other functions is given the case first.

    `function` may return a `Miss`, where it cannot get as far as a result. If it is a generator, each value is
    compared as it comes, and the first wrong one ends the case.
    """

    function: Function
    matches: Callable[[Any, Any], bool] = same
    miss: Callable[[Any, Any], Miss] | None = None  # given a wrong result; from a generator, all its values so far
    wanted: Callable[[Any, Miss], Reason] | None = None
    code: Callable[[Any, str], str] | None = None  # the line to paste, given the answer's name
    call: Callable[[Any, str], str] | None = None  # a shorter form, for "The check ran..."
    calls: Callable[[Any], int] = lambda case: 1  # how many calls' worth of steps a case is allowed

    @cached_property
    def is_generator(self) -> bool:
        return inspect.isgeneratorfunction(self.function)

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.function).parameters)[1:]


class ViaCall(Case):
    """Each argument is also an attribute, under its parameter's name. So is each field of a first argument."""

    __slots__ = ("args", "board", "expected", "via")
    board: Any

    def __init__(self, via: Via, expected: Any, *args: Any) -> None:
        self.via, self.expected, self.args = via, expected, args
        self.board = self._given("board", None)

    def __getattr__(self, name: str) -> Any:
        if name in self.__slots__ or (value := self._given(name, self)) is self:
            raise AttributeError(name)
        return value

    def _given(self, name: str, otherwise: Any) -> Any:
        if name in self.via.parameters:
            return self.args[self.via.parameters.index(name)]
        return getattr(self.args[0], name, otherwise) if self.args else otherwise

    @property
    def size(self) -> int:
        size = self._given("size", None)
        return size if type(size) is int else super().size

    @property
    def calls(self) -> int:  # type: ignore[override]
        return self.via.calls(self)

    def run(self, function: Function) -> Miss | None:
        try:
            got = self.via.function(function, *map(copied, self.args))
            if self.via.is_generator:
                return self._first_wrong(got)
        except Exception as error:
            object_error(error)  # Now, while any stand-in is in place.
            raise
        if isinstance(got, Miss):
            return got
        return None if self.via.matches(got, self.expected) else self._miss(got)

    def _first_wrong(self, values: Iterable[Any]) -> Miss | None:
        got = []
        for value in values:
            if isinstance(value, Miss):
                return value
            got.append(value)
            if len(got) > len(self.expected) or not self.via.matches(value, self.expected[len(got) - 1]):
                return self._miss(got)
        return None if len(got) == len(self.expected) else self._miss(got)

    def _miss(self, got: Any) -> Miss:
        # Not a "value": the mistakes that read those take them for what the answer itself returned.
        return self.via.miss(self, got) if self.via.miss else Miss("conduct", f"That gave `{shown(got)}`.", got)

    def code(self, name: str) -> str:
        if self.via.code:
            return self.via.code(self, name)
        args = [board_source(arg) if arg is self.board else written(arg) for arg in self.args]
        return f"{self.via.function.__name__}({', '.join([name, *args])})"

    def call(self, name: str) -> str:
        return self.via.call(self, name) if self.via.call else self.code(name)

    def wanted(self, miss: Miss) -> Reason:
        return self.via.wanted(self, miss) if self.via.wanted else (f"It should give `{shown(self.expected)}`.", ())
