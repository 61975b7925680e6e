"""For a known mistake that its wrong answer alone does not identify: the `Evidence`, and ways to build a sign."""

from tictac.checker.explaining.diagnosis import (
    Evidence,
    Observation,
    Sign,
    all_of,
    any_of,
    every_miss,
    first_miss,
    fixed_by,
    from_3x3,
    has_fault,
    like_any,
    not_,
    on_result,
    repeated,
)
from tictac.checker.explaining.source import can_end_without_a_value, nodes_on_line

__all__ = [
    "Evidence",
    "Observation",
    "Sign",
    "all_of",
    "any_of",
    "can_end_without_a_value",
    "every_miss",
    "first_miss",
    "fixed_by",
    "from_3x3",
    "has_fault",
    "like_any",
    "nodes_on_line",
    "not_",
    "on_result",
    "repeated",
]
