"""What a list, a class or an object holds now, so that a change can be noticed and undone.

Only the built-in types' own methods are used. A learner's subclass may have replaced them with ones that refuse,
or that never end.
"""

from collections import OrderedDict, deque
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from operator import is_
from types import MemberDescriptorType
from typing import Any

CONTAINERS: tuple[Any, ...] = (OrderedDict, dict, list, deque, set, bytearray)  # An OrderedDict is a dict too.


class Snapshot:
    """`read` gives the contents as a flat list, and `write` takes such a list."""

    def __init__(self, subject: object, read: Callable[[], list[Any]], write: Callable[[list[Any]], object]) -> None:
        self.subject, self._read, self._write = subject, read, write
        self.contents = read()

    def has_changed(self) -> bool:
        now = self._read()
        return len(now) != len(self.contents) or not all(map(is_, now, self.contents))

    def restore(self) -> None:
        if self.has_changed():
            self._write(self.contents)


def of_container(container: Any) -> Snapshot:
    kind = next(kind for kind in CONTAINERS if issubclass(type(container), kind))
    is_dict = issubclass(kind, dict)

    def read() -> list[Any]:
        return list(chain.from_iterable(kind.items(container)) if is_dict else kind.__iter__(container))

    def write(contents: list[Any]) -> None:
        kind.clear(container)
        if is_dict:
            for key, value in _pairs(contents):
                kind.__setitem__(container, key, value)
        else:
            (set.update if kind is set else kind.extend)(container, contents)

    return Snapshot(container, read, write)


def of_class(kind: type) -> Snapshot:
    def write(contents: list[Any]) -> None:
        before = dict(_pairs(contents))
        for name in vars(kind).keys() - before.keys():
            type.__delattr__(kind, name)
        for name, value in before.items():
            if name not in vars(kind) or vars(kind)[name] is not value:
                type.__setattr__(kind, name, value)

    return Snapshot(kind, lambda: list(chain.from_iterable(vars(kind).items())), write)


def of_slots(thing: object) -> Snapshot:
    """The attributes that an object keeps in `__slots__`, and so not in a dict."""
    slotted = [base for base in type(thing).__mro__ if "__slots__" in vars(base)]
    slots = [slot for base in slotted for slot in vars(base).values() if type(slot) is MemberDescriptorType]

    def read() -> list[Any]:
        contents: list[Any] = []
        for slot in slots:
            with suppress(AttributeError):  # It has no value yet.
                contents += [slot, slot.__get__(thing)]
        return contents

    def write(contents: list[Any]) -> None:
        for slot, _ in _pairs(read()):
            slot.__delete__(thing)
        for slot, value in _pairs(contents):
            slot.__set__(thing, value)

    return Snapshot(thing, read, write)


def _pairs(contents: list[Any]) -> list[tuple[Any, Any]]:
    return list(zip(contents[::2], contents[1::2], strict=True))
