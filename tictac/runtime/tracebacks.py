"""An exception in a learner's code, and the lines of theirs that it passed through."""

import linecache
import re
import traceback
from types import FrameType

from tictac.runtime.failure import Miss
from tictac.runtime.reachable import is_library

LONGEST_ERROR = 200

Place = tuple[FrameType, int]


def error_miss(error: BaseException) -> Miss:
    """The miss for an exception."""
    return with_place(Miss("error", error=error, fault=type(error).__name__), error)


def with_place(miss: Miss, error: BaseException) -> Miss:
    """The miss, with the learner's own line added. If that is in a helper, the line that called it comes first."""
    if miss.kind in ("endless", "conduct"):  # The line where it happened to be stopped may be innocent.
        return miss
    places = learners_places(error)
    shown_places = [places[0], places[-1]] if is_in_a_helper(places) else places[-1:]
    miss.blocks = [
        (f"In {function_name(frame)}, line {number}:", linecache.getline(frame.f_code.co_filename, number).strip())
        for frame, number in shown_places
    ]
    if miss.error is not None:
        title, line = miss.blocks.pop() if miss.blocks else ("Python says:", "")
        miss.blocks.append((title, f"{line}\n{headline_of(miss.error)}".strip()))
    return miss


def headline_of(error: BaseException) -> str:
    if isinstance(error, RecursionError):  # Its text depends on where exactly the limit was met.
        return "RecursionError: maximum recursion depth exceeded"
    try:
        text = str(error)
    except BaseException:  # The learner's own kind of exception can have a faulty `__str__`.
        text = ""
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", text)  # An address changes on each run.
    return f"{type(error).__name__}: {text}".removesuffix(": ")[:LONGEST_ERROR]


def learners_places(error: BaseException) -> list[Place]:
    """The lines of the learner's own that the error passed through, the outermost first."""
    places = traceback.walk_tb(error.__traceback__)
    return [(frame, line) for frame, line in places if line and not is_library(frame.f_code.co_filename)]


def is_in_a_helper(places: list[Place]) -> bool:
    return bool(places) and function_name(places[0][0]) != function_name(places[-1][0])


def function_name(frame: FrameType) -> str:
    """A comprehension or a lambda counts as part of the function that it is in. A method comes with its class."""
    return frame.f_code.co_qualname.split(".<locals>.<")[0].split(".<locals>.")[-1]
