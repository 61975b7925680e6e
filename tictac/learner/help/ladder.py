"""The steps of help, from the least to the most, and which one a learner has come to on each exercise."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from tictac.checker.exercise import Exercise

WORDS = {
    "watch": "See what your code does:",
    "hint": "Get a hint:",
    "locate": "Find the line:",
    "shuffled": "Put the lines in order:",
    "solution": "See the answer:",
}
OFFERS_OF_WATCH = 2  # A learner who has passed it over so often is offered a hint instead.

taken: defaultdict[str, Counter[str]] = defaultdict(Counter)  # by exercise, how often each step has been used
refereed: dict[str, Sequence[str] | None] = {}  # each game that the referee has played, with its opening replies
meant_for: dict[str, Exercise] = {}  # for each function that was checked under an exercise's name, and not its own


def next_step(exercise: Exercise, variables: Mapping[str, Any], can_be_run: bool = True) -> list[tuple[str, str]]:
    """One offer, as a label and a line to type. `variables` are the notebook's."""
    name, used = exercise.name, taken[exercise.name]
    has_cases = can_be_run and exercise.has_cases
    is_open = {
        "watch": has_cases and not used["watch"] and used["watch offered"] < OFFERS_OF_WATCH,
        "hint": used["hint"] < len(exercise.hints),
        "locate": can_be_run and not exercise.private and not used["locate"],
        "shuffled": exercise.has_solution and not used["shuffled"],
        "solution": exercise.has_solution,
    }
    step = next((step for step in WORDS if is_open[step]), "watch")
    used[f"{step} offered"] += 1
    return offer(step, name, variables)


def offer(step: str, name: str, variables: Mapping[str, Any]) -> list[tuple[str, str]]:
    line = f"{step}({name})" if step in ("watch", "locate") else f'{step}("{name}")'
    is_imported = str(getattr(variables.get(step), "__module__", "")).startswith(
        "tictac."
    )  # A saved lesson may lack it.
    return [
        (WORDS[step], line if is_imported or step in ("hint", "solution") else f"from tictac import {step}; {line}")
    ]
