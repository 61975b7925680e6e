"""Finds who is in both of two lists."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from typing import TypeVar

T = TypeVar("T")
# The keys that two must share, and whether they can be one person if they do.
Rule = tuple[Callable[[T], Collection[Hashable]], Callable[[T, T], bool]]


def pair_up(these: Sequence[T], those: Sequence[T], rules: Sequence[Rule[T]]) -> dict[int, int]:
    """By their places. Each rule in turn pairs those that are left, where each fits just one in the other list."""
    pairs: dict[int, int] = {}
    for keys_of, may_be_one in rules:
        taken = set(pairs.values())
        holders: defaultdict[Hashable, list[int]] = defaultdict(list)
        for place, each in enumerate(those):
            for key in keys_of(each) if place not in taken else ():
                holders[key].append(place)
        fits: dict[int, set[int]] = {}
        claims: defaultdict[int, int] = defaultdict(int)
        for place, each in enumerate(these):
            alike = {other for key in keys_of(each) for other in holders.get(key, ())} if place not in pairs else set()
            fits[place] = {other for other in alike if may_be_one(each, those[other])}
            for other in fits[place]:
                claims[other] += 1
        pairs |= {place: other for place, its in fits.items() for other in its if len(its) == claims[other] == 1}
    return pairs
