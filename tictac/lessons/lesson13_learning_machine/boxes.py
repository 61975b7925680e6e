"""Writing out, comparing and copying boxes and machines, and the sign for a fault, for all five exercises."""

import json
from collections.abc import Mapping
from typing import Any

from tictac.authoring.cases import same
from tictac.authoring.display import shown
from tictac.game.matchboxes import Machine

LONGEST_BOX = 25


def in_full(value: Any, depth: int = 3) -> str:
    """A box or a machine as Python code. `shown` would cut it short, perhaps before the square in question."""
    if not isinstance(value, Mapping) or len(value) > LONGEST_BOX or not depth:
        return json.dumps(value) if type(value) is str and len(value) < 90 else shown(value)
    return "{" + ", ".join(f"{in_full(key, 0)}: {in_full(item, depth - 1)}" for key, item in value.items()) + "}"


def same_box(got: Any, expected: Mapping[int, int]) -> bool:
    """`same`, with a short way through for the usual box: a check compares tens of thousands of them."""
    if type(got) is dict and {*map(type, got), *map(type, got.values())} == {int}:
        return got == expected
    return same(got, expected)


def copy_of(machine: Machine) -> Machine:
    return {label: dict(box) for label, box in machine.items()}
