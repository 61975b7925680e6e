"""Ways to compare what a function returned with what was expected, as loosely as the contract allows."""

import math
from collections import deque
from collections.abc import Iterator, Mapping
from itertools import islice
from numbers import Integral, Real
from typing import Any

LONGEST_SEQUENCE = 10_000


def settled(value: Any) -> Any:
    """The value with any lazy sequence, such as a generator, read into a list."""
    return list(islice(value, LONGEST_SEQUENCE)) if isinstance(value, Iterator) else value


def as_list(value: Any) -> list[Any] | None:
    """A list for anything that does a list's job, such as a tuple or a range, and otherwise None."""
    if isinstance(value, (list, tuple, range, deque, Iterator)):
        return list(islice(value, LONGEST_SEQUENCE))
    return as_list(value.tolist()) if hasattr(value, "ndim") and value.ndim else None


def is_whole(value: Any) -> bool:
    """Whether a value can serve as a square or an index. 5.0 cannot, and True only by accident."""
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def same(got: Any, expected: Any) -> bool:
    """Equal, where a tuple may stand for a list, but 1 is not True and 1.0 is not 1. A float need only be close."""
    if expected is None:
        return got is None
    if isinstance(expected, bool):
        return type(got).__name__ in ("bool", "bool_") and bool(got) is expected  # NumPy has its own.
    if isinstance(expected, int):
        return is_whole(got) and bool(got == expected)
    if isinstance(expected, float):
        is_a_number = isinstance(got, float) or (is_whole(got) and abs(got) < 10**300)
        return is_a_number and (
            math.isclose(got, expected, abs_tol=1e-12) or (math.isnan(got) and math.isnan(expected))
        )
    if isinstance(expected, (list, tuple)):
        items = got if type(got) is list else as_list(got)
        return items is not None and len(items) == len(expected) and all(map(same, items, expected))
    if isinstance(expected, dict):
        if not isinstance(got, Mapping) or set(got) != set(expected):
            return False
        return all(same(got[key], value) for key, value in expected.items())
    return isinstance(got, type(expected)) and bool(got == expected)


def same_number(got: Any, expected: int) -> bool:
    """For an amount, where 1.0 is as good as 1."""
    return isinstance(got, Real) and not isinstance(got, bool) and bool(got == expected)


def one_of(got: Any, allowed: frozenset[Any]) -> bool:
    """For a move, or any answer where several are equally good."""
    return got in allowed if got is None or is_whole(got) else any(same(got, each) for each in allowed)


def tidy_lines(text: str) -> list[str]:
    """The lines, without spaces at their ends or blank lines at the bottom."""
    return [line.rstrip() for line in text.rstrip().split("\n")]


def same_text(got: Any, expected: str) -> bool:
    return isinstance(got, str) and tidy_lines(got) == expected.split("\n")


def as_groups(value: Any) -> list[list[int]] | None:
    """A collection of collections of whole numbers, each sorted and then all sorted; otherwise None."""
    outer = _members(value)
    groups = [] if outer is None else [_members(group) for group in outer]
    if outer is None or any(group is None or not all(map(is_whole, group)) for group in groups):
        return None
    return sorted(sorted(group or []) for group in groups)


def same_groups(got: Any, expected: list[list[int]]) -> bool:
    """The same groups of numbers, in any order, inside and out."""
    return as_groups(got) == as_groups(expected)


def same_in_any_order(got: Any, expected: Any) -> bool:
    """The same items in any order, and likewise for the lists among them, but not the tuples. A set will do."""
    depth, items = 1, _members(expected) or []
    while items and all(isinstance(each, (list, set, frozenset)) for each in items):
        depth, items = depth + 1, [inner for each in items for inner in each]
    return same(in_order(got, depth), in_order(expected, depth))


def in_order(value: Any, depth: int = 3) -> Any:
    items = _members(value) if depth else None
    if items is None:
        return list(value) if type(value) is tuple else value
    return sorted((in_order(item, depth - 1) for item in items), key=str)


def _members(value: Any) -> list[Any] | None:
    return list(value) if isinstance(value, (set, frozenset)) else as_list(value)
