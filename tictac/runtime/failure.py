"""What a learner's function did wrong on one case."""

import re
import reprlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from tictac.game.board import Board

Kind = Literal["value", "changed", "conduct", "error", "endless", "input", "exit", "delegated"]
NESTED_CHECK = "nested check"


@dataclass(slots=True)
class Miss:
    """One wrong result. `conduct` is for a fault in how the function went about its job."""

    kind: Kind
    did: str = ""  # a sentence for the learner. Without one, wording.py makes it from the facts
    got: Any = None  # what came back
    wanted: str | None = None  # these three replace what the case itself would say and show
    board: Board | None = None
    squares: Sequence[int] | None = None
    blocks: list[tuple[str, str]] = field(default_factory=list)  # titled text, shown in a fixed-width font
    error: BaseException | None = None
    printed: str = ""
    code: Callable[[str], str] | None = None  # replaces `Case.code`, as when a long case fails part of the way through
    fault: Any = None  # which fault it is, where a case can find several of one kind. Signs read this
    subject: str = ""  # what went wrong, if that is narrower than the whole answer: "The callback for square 5"


class Stop(BaseException):
    """Ends a learner's call. It is not an Exception, so that `except Exception` lets it through."""

    def __init__(self, miss: Miss) -> None:
        super().__init__(miss.kind)
        self.miss = miss


_short = reprlib.Repr()
_short.maxlist = _short.maxtuple = _short.maxset = 26
_short.maxstring = _short.maxother = 90
_short.maxlevel = 3
LONGEST_SHOWN = 260


def shown(value: object) -> str:
    """A value as Python writes it, cut short, and without memory addresses (they change on each run)."""
    try:
        text = repr(value) if type(value) is dict and len(value) < 6 and _is_plain(value) else _short.repr(value)
    except ValueError:  # Python refuses to write out an enormous whole number.
        return "an enormous number"
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", text)
    return text if len(text) <= LONGEST_SHOWN else text[:LONGEST_SHOWN] + "..."


def _is_plain(table: dict[Any, Any]) -> bool:
    """Whether it is safe to write out in its own order; reprlib would sort it."""
    return all(type(item) in (str, int) for item in [*table, *table.values()])
