"""Known mistakes, each with a wrong answer that is written as ordinary Python."""

import inspect
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import dropwhile
from textwrap import dedent
from typing import Any

from tictac.checker.exercise import Mistake
from tictac.checker.explaining.diagnosis import Sign

Function = Callable[..., Any]


class Mistakes(list[Mistake]):
    """In the order that they are looked for. `name` is what a wrong answer called `_` stands for."""

    def __init__(self, name: str = "_") -> None:
        super().__init__()
        self._name = name

    def mistake(self, id: str | Callable[..., Mistake], *args: Any, **options: Any) -> Callable[[Function], Function]:
        """Decorates a wrong answer. Give what `Mistake` takes; or a function that makes one, and what that takes."""

        def decorate(function: Function) -> Function:
            make = partial(Mistake, id) if isinstance(id, str) else id
            self.append(make(*args, wrong_answer=source_of(function, self._name), **options))
            return function

        return decorate

    def again(self, id: str, sign: Sign) -> Mistake:
        """One of these, to be known by another sign."""
        return replace(next(each for each in self if each.id == id), sign=sign)


def definition_text(function: Function) -> str:
    """With its decorators. `inspect.getsource` stops early at nested brackets in one, before Python 3.11.3."""
    lines, start = inspect.findsource(inspect.unwrap(function))
    heading = next(
        at
        for at in range(start, len(lines))
        if not lines[start].lstrip().startswith("@") or lines[at].lstrip().startswith("def ")
    )
    return dedent("".join([*lines[start:heading], *inspect.getblock(lines[heading:])]))


def source_of(function: Function, name: str) -> str:
    """A wrong answer as a learner's cell, so that it runs as theirs does, in a namespace of its own.

    A function with no parameters stands for a whole cell, such as a class, or a table and the function that uses it.
    """
    lines = definition_text(function).splitlines(keepends=True)
    heading, *body = dropwhile(lambda line: not line.startswith("def "), lines)
    text = "".join([heading.replace("def _(", f"def {name}(", 1), *body] if function.__code__.co_argcount else body)
    return re.sub(r"  # (noqa|type: ignore).*", "", dedent(text))
