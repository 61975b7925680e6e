"""Ways to compare what a function returned with what was expected, as loosely as the contract allows."""

import math
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping, Set
from itertools import islice, repeat
from numbers import Integral, Real
from typing import Any

LONGEST_SEQUENCE = 10_000
MARGIN_AT_ZERO = 1e-12


def materialized(value: Any) -> Any:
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


def same(got: Any, expected: Any, whole: bool = True) -> bool:
    """Equal, and of a kind that a caller could use in its place. A tuple will do for a list, but 1 is not True.

    A float need only be close. If `whole`, 1.0 will not do for 1, since it cannot be an index.
    """
    if expected is None:
        return got is None
    if isinstance(expected, bool):
        return type(got).__name__ in ("bool", "bool_") and bool(got) is expected  # NumPy has its own.
    if isinstance(expected, int):
        return (is_whole(got) or (not whole and _is_number(got))) and bool(got == expected)
    if isinstance(expected, float):
        return _is_number(got) and _is_close(got, expected)
    if isinstance(expected, (list, tuple)):
        items = got if type(got) is list else None if isinstance(got, Iterator) else as_list(got)
        return items is not None and len(items) == len(expected) and all(map(same, items, expected, repeat(whole)))
    if isinstance(expected, dict):
        if not isinstance(got, Mapping) or set(got) != set(expected):
            return False
        return all(same(got[key], value, whole) for key, value in expected.items())
    if isinstance(expected, Set):
        return isinstance(got, Set) and _pair_off(list(got), list(expected), same if whole else same_number)
    return isinstance(got, type(expected)) and bool(got == expected)


def same_number(got: Any, expected: Any) -> bool:
    """For amounts, where 1.0 is as good as 1."""
    return same(got, expected, whole=False)


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _is_close(got: Any, expected: float) -> bool:
    try:
        # No share of 0 is any wider than 0, so it alone gets an absolute margin.
        is_close = math.isclose(got, expected, abs_tol=0 if expected else MARGIN_AT_ZERO)
        return is_close or (math.isnan(got) and math.isnan(expected))
    except OverflowError:
        return False


def _pair_off(got: list[Any], expected: list[Any], matches: Callable[[Any, Any], bool]) -> bool:
    """Whether each item has a partner of its own. Sorting nearly always puts that first among those left."""
    if len(got) != len(expected):
        return False
    waiting = sorted(got, key=_order, reverse=True)
    for item in sorted(expected, key=_order):
        partner = next((place for place in reversed(range(len(waiting))) if matches(waiting[place], item)), None)
        if partner is None:
            return False
        del waiting[partner]
    return True


def _order(value: Any) -> str:
    return str(list(value) if type(value) is tuple else value)


def one_of(got: Any, allowed: Collection[Any]) -> bool:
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


def same_items(got: Any, expected: Any) -> bool:
    """The same items in any order. A set will do."""
    return _in_any_order(got, expected, same_number)


def same_in_any_order(got: Any, expected: Any) -> bool:
    """Likewise, and so too for the lists among the items, but not the tuples."""
    return _in_any_order(got, expected, lambda a, b: same_number(a, b) if type(b) is tuple else same_in_any_order(a, b))


def _in_any_order(got: Any, expected: Any, matches: Callable[[Any, Any], bool]) -> bool:
    items, wanted = None if isinstance(got, Iterator) else _members(got), _members(expected)
    return same_number(got, expected) if items is None or wanted is None else _pair_off(items, wanted, matches)


def in_order(value: Any, depth: int = 3) -> Any:
    items = _members(value) if depth else None
    if items is None:
        return list(value) if type(value) is tuple else value
    return sorted((in_order(item, depth - 1) for item in items), key=str)


def _members(value: Any) -> list[Any] | None:
    return list(value) if isinstance(value, Set) else as_list(value)
