"""Known mistakes, each with a wrong answer that is written as ordinary Python."""

import linecache
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import takewhile
from textwrap import dedent
from typing import Any

from tictac.checking.exercise import Mistake
from tictac.checking.explaining.diagnosis import Sign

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


def source_of(function: Function, name: str) -> str:
    """A wrong answer as a learner's cell, so that it runs as theirs does, in a namespace of its own.

    A function with no parameters stands for a whole cell, such as a class, or a table and the function that uses it.
    """
    code = function.__code__
    lines = linecache.getlines(code.co_filename, function.__globals__)[code.co_firstlineno - 1 :]
    # `inspect.getsource` would do, but for hundreds of mistakes it would add a wait to every lesson's first cell.
    heads = (place for place, line in enumerate(lines) if line.lstrip().startswith(f"def {code.co_name}("))
    start = next(heads, None)
    if start is None:
        raise ValueError(f"A wrong answer to {name} must be a `def` in a file, so that its source can be read.")
    margin = re.match(r"\s*", lines[start])[0]  # type: ignore[index]
    body = "".join(
        takewhile(lambda line: not line.strip() or line.startswith((f"{margin} ", f"{margin})")), lines[start + 1 :])
    )
    text = body if code.co_argcount == 0 else lines[start].replace("def _(", f"def {name}(", 1) + body
    return re.sub(r"  # (noqa|type: ignore).*", "", dedent(text))
