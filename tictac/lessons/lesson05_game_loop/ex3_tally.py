"""`tally`: how many games X won, O won, and were drawn."""

import ast
from itertools import product
from typing import Any

from tictac.authoring import exercise
from tictac.authoring.cases import Call, Case, Miss, Returns
from tictac.authoring.mistakes import written
from tictac.authoring.mistakes.families import returns_in_first_round
from tictac.authoring.signs import any_of, every_miss, like_any, not_
from tictac.game.loop import tally


def _tally_cases() -> list[Case]:
    seasons = [list(season) for games in (1, 2, 3, 0, 4) for season in product(["X", "O", "draw"], repeat=games)]
    seasons.append(["X", "draw", "O", "X", "X", "draw"] * 4)
    return [Call(Returns(judged=["result"]), tally(season), season) for season in seasons]


task = exercise(
    tally,
    cases=_tally_cases,
    on="on {cases} lists of results",
    hints=[
        "What should the answer be if no games were played at all? Start with that dictionary.",
        "Each item in the list is also a key of the dictionary. Loop over the list.",
        "For each `result`, do `counts[result] += 1`. Return `counts` after the loop.",
    ],
)


def _counts_the_first_game(case: Any, miss: Miss) -> bool:
    outcomes = case.args[0]
    return miss.kind == "value" and (miss.got == tally(outcomes[:1]) if outcomes else miss.got is None)


@task.mistake(
    "missing-keys",
    "The counts are right, but all three keys should be there, even those whose count is 0.",
    sign=every_miss(lambda case, miss: dict(miss.got) == {k: n for k, n in case.expected.items() if n}),
)
def _(outcomes):
    return {result: outcomes.count(result) for result in outcomes}


@task.mistake(
    returns_in_first_round,
    sign=any_of(
        every_miss(_counts_the_first_game),
        like_any('def tally(outcomes): return {"X": outcomes.count("X"), "O": 0, "draw": 0}'),
    ),
)
def _(outcomes):
    for result in outcomes:
        return {"X": 0, "O": 0, "draw": 0, result: 1}


@task.mistake(
    "count-stuck-at-one",
    "No count gets past 1.",
    causes=[(not_(written.has_a(ast.Add)), "`+= 1` adds one; `= 1` and `=+ 1` both just set it to 1.")],
)
def _(outcomes):
    return {key: int(key in outcomes) for key in ["X", "O", "draw"]}
