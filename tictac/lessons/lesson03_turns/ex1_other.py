"""`other`: the opponent's mark."""

import ast

from tictac.authoring import domains, exercise
from tictac.authoring.mistakes import written
from tictac.authoring.signs import all_of, any_of, like_any
from tictac.game.moves import other

_same_for_both = like_any('def other(mark): return "X"', 'def other(mark): return "O"')
_swaps_in_two_steps = any_of(
    all_of(written.TWO_IFS_IN_A_ROW, written.has_a(ast.Assign)),
    written.has(lambda node: isinstance(node, ast.Call) and ast.unparse(node).count(".replace(") > 1),
)


task = exercise(
    other,
    on=domains.BOTH_MARKS,
    hints=[
        "There are only two things that `mark` can be. What is the answer for each?",
        "Use `if` to compare `mark` with one of them. Comparing takes two equals signs.",
        'If `mark == "X"`, return `"O"`. Otherwise return `"X"`.',
    ],
)


@task.mistake(
    "always-true-or",
    'You get the same answer for both marks. Be careful with a test like `day == "Sat" or "Sun"`: Python reads '
    'it as `(day == "Sat") or "Sun"`, which always counts as true.',
    sign=all_of(written.ALWAYS_TRUE_OR, _same_for_both),
)
def _(mark):
    return "O" if mark == "X" or "O" else "X"  # noqa: SIM222


@task.mistake(
    "swaps-twice",
    "You get the same answer for both marks. Your code changes the mark in two steps, and the second sees "
    "what the first has done.",
    sign=all_of(_swaps_in_two_steps, _same_for_both),
)
def _(mark):
    if mark == "X":
        mark = "O"
    if mark == "O":
        mark = "X"
    return mark


@task.mistake(
    "same-for-both-marks",
    "You get the same answer for both marks. Which line should deal with this one?",
    sign=_same_for_both,
)
def _(mark):
    return "X" if mark == "X" else "X"  # noqa: RUF034


@task.mistake(
    "mark-unchanged",
    "You get back the mark that went in.",
    causes=[(written.COMPARES_FOR_NOTHING, "To give a name a new value, use one `=`; two only compare.")],
)
def _(mark):
    return mark
