"""Plain data in a form that JSON can hold, so that it can go to a file or another process and come back the same."""

import json
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from itertools import count
from numbers import Real
from typing import Any, TypedDict

from tictac.checker.comparing.equality import as_list, is_whole
from tictac.runtime.failure import shown

MOST_PARTS = 5_000  # of one value
DEEPEST = 12
LONGEST_TEXT = 20_000
KINDS = {"tuple": tuple, "set": set, "frozenset": frozenset}


@dataclass(frozen=True, repr=False)
class NotPlain:
    """Stands for any other value, or one that is too big. No right answer equals it."""

    text: str

    def __repr__(self) -> str:
        return self.text


def pack(value: Any) -> Any:
    parts = count()

    def packed(value: Any, depth: int) -> Any:
        if depth > DEEPEST or next(parts) > MOST_PARTS:
            raise OverflowError
        if value is None or type(value) is bool or (type(value) is str and len(value) <= LONGEST_TEXT):
            return value
        if type(value) is list and len(value) <= 100 and all(type(each) is str and len(each) == 1 for each in value):
            return list(value)  # Most values are boards.
        if type(value) is list:
            return [packed(item, depth + 1) for item in value]
        if type(value).__name__ in ("bool", "bool_"):  # NumPy's
            return bool(value)
        if isinstance(value, str) and len(value) <= LONGEST_TEXT:
            return "".join(value)
        if is_whole(value) and int(value).bit_length() < 10_000:
            return int(value)
        if isinstance(value, Mapping):
            return {"dict": [[packed(part, depth + 1) for part in item] for item in value.items()]}
        for name, kind in KINDS.items():
            if isinstance(value, kind):
                items = [packed(item, depth + 1) for item in value]
                return {name: items if kind is tuple else sorted(items, key=repr)}
        if isinstance(value, Set):
            return packed(set(value), depth)
        if isinstance(value, Real) and not is_whole(value):
            return float(value)
        if not isinstance(value, Iterator) and (listed := as_list(value)) is not None:
            return [packed(item, depth + 1) for item in listed]
        raise TypeError

    try:
        return packed(value, 0)
    except (TypeError, OverflowError):
        return {"other": shown(value)}


def is_plain(packed: Any) -> bool:
    return not (isinstance(packed, dict) and "other" in packed)


def unpack(packed: Any) -> Any:
    """What `pack` could not have made raises TypeError, ValueError, KeyError or RecursionError."""
    if type(packed) is list:
        return [unpack(item) if type(item) in (list, dict) else item for item in packed]
    if type(packed) is not dict:
        return packed
    ((name, items),) = packed.items()
    if name == "other":
        return NotPlain(str(items))
    return dict(unpack(items)) if name == "dict" else KINDS[name](unpack(items))


class Column(TypedDict):
    """A value for each case. Most come many times over, so each is kept once."""

    values: list[Any]
    order: list[int]
    is_packed: bool


def pack_column(values: Iterable[Any]) -> Column:
    places: dict[str, int] = {}
    values = list(values)
    texts = {key: json.dumps(value) for key, value in {id(value): value for value in values}.items()}
    order = [places.setdefault(texts[id(value)], len(places)) for value in values]
    is_packed = any("{" in each for each in places)  # If not, JSON has them just as they were.
    return {"values": json.loads(f"[{','.join(places)}]"), "order": order, "is_packed": is_packed}


def unpack_column(column: Column) -> list[Any]:
    values = unpack(column["values"]) if column["is_packed"] else column["values"]
    return [values[place] for place in column["order"]]
