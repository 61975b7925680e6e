"""All that a caller can see of one call: its result or exception, what it prints and reads, and its arguments."""

import builtins
import io
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tictac.checker.comparing.equality import materialized, tidy_lines
from tictac.checker.comparing.serializing import LONGEST_TEXT
from tictac.runtime.failure import Miss
from tictac.runtime.safe_builtins import Printed
from tictac.runtime.steps import step_counter

# The parts of a behaviour that an exercise may judge. The last three are about the result.
RESULT, EXCEPTIONS, PRINTING, INPUT, ARGUMENTS = "result", "exceptions", "printing", "input", "arguments"
ALIASES, LAZINESS, COPYING = "aliases", "laziness", "copying"
ASPECTS = (RESULT, EXCEPTIONS, PRINTING, INPUT, ARGUMENTS, ALIASES, LAZINESS, COPYING)
PROMPT = re.compile(r".+|.*[:?>] *\n")  # a printed line that `input()` follows
CONTAINERS = frozenset({list, tuple, dict, set})


@dataclass(slots=True)
class Behaviour:
    value: Any = None
    arguments: Sequence[Any] | None = None  # as it left them, if it changed any
    raised: Sequence[str] = ()  # the names of an exception's class, and then of its bases
    printed: str = ""
    unprompted: str | None = None  # the same without its prompts, if it printed those and did not give them to `input`
    asked: int = 0  # how many replies it read
    is_lazy: bool = False  # Its result was an iterator, and `value` has the items.
    has_aliases: bool = False
    error: Exception | None = None
    given: Sequence[Any] = ()  # the very objects that it was called with

    def prints_as(self, other: "Behaviour") -> bool:
        own, others = ([each.printed, *[each.unprompted] * (each.unprompted is not None)] for each in (self, other))
        return any(printed_lines(str(one)) == printed_lines(str(two)) for one in own for two in others)


def printed_lines(text: str) -> list[str]:
    """Without what cannot be seen: spaces at their ends, and empty lines above and below."""
    return tidy_lines(re.sub(r"\A\s*\n", "", text))


def observe(
    function: Callable[..., Any],
    args: Sequence[Any],
    replies: Sequence[str] | None = None,
    captures: bool = False,
    catches: bool = False,
) -> Behaviour:
    """Call it on copies of the arguments. Printing is recorded if it `captures`, and an exception if it `catches`."""
    copies = list(map(copied, args))
    seen = Behaviour(given=copies)
    console = _Console(replies, captures) if captures or replies is not None else None
    try:
        got = function(*copies)
        seen.value = materialized(got)
        seen.is_lazy = seen.value is not got
    except Exception as error:
        if not catches:
            raise
        seen.error, seen.raised = error, [kind.__name__ for kind in type(error).__mro__[:-2]]
    finally:
        if console is not None:
            console.finish(seen)
    if copies != list(args):
        seen.arguments = copies
    return seen


class _Console(io.TextIOBase):
    """Stands in for the keyboard and the screen, until `finish`."""

    def __init__(self, replies: Sequence[str] | None, captures: bool) -> None:
        self._replies, self._output = replies or (), Printed(LONGEST_TEXT)
        self._prompts: list[tuple[int, str]] = []  # each with how much had been printed
        self._real = sys.stdout, sys.stdin, builtins.input
        if captures:
            sys.stdout = self._output
        if replies is not None:
            sys.stdin, builtins.input = self, self._input

    def _input(self, prompt: object = "", /) -> str:
        if len(self._prompts) == len(self._replies):
            step_counter.halt(Miss("conduct", "Your code asked again, after the last reply.", fault=INPUT))
        self._prompts.append((len(self._output.text), str(prompt)))
        return self._replies[len(self._prompts) - 1]

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        return self._input() + "\n"

    def finish(self, seen: Behaviour) -> None:
        sys.stdout, sys.stdin, builtins.input = self._real
        seen.printed, seen.asked = self._output.text[:LONGEST_TEXT], len(self._prompts)
        text = seen.printed
        for place in sorted({place for place, prompt in self._prompts if not prompt}, reverse=True):
            start = text.rfind("\n", 0, max(place - 1, 0)) + 1
            if PROMPT.fullmatch(text[start:place]):
                text = seen.unprompted = text[:start] + text[place:]


def copied(value: Any) -> Any:
    """A deep copy of plain data. It is made for every call, and `deepcopy` takes ten times as long."""
    kind = type(value)
    if kind is list or kind is tuple:
        return kind(value if CONTAINERS.isdisjoint(map(type, value)) else map(copied, value))
    if kind is dict:
        return {key: copied(item) for key, item in value.items()}
    return set(value) if kind is set else value


def has_aliases(value: Any) -> bool:
    """Whether one list, set or dictionary stands in it twice, so that a change in one place would show in the other."""
    if type(value) not in CONTAINERS:
        return False
    met: set[int] = set()
    for part in _containers_in(value):
        if id(part) in met and type(part) is not tuple:
            return True
        met.add(id(part))
    return False


def _containers_in(value: Any) -> Iterator[Any]:
    waiting = [value]
    while waiting:
        yield (part := waiting.pop())
        waiting += [each for each in (part.values() if type(part) is dict else part) if type(each) in CONTAINERS]
