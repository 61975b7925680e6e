"""`referee`, as a learner calls it in a notebook."""

import inspect
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tictac.authoring.programs import ProgramExercise
from tictac.checker.stand_ins import is_stub, is_unwritten
from tictac.course.published import course_here
from tictac.learner import progress
from tictac.learner.help import ladder
from tictac.runtime.failure import shown
from tictac.views.working import working

if TYPE_CHECKING:
    from tictac.referee.verdict import Verdict


def referee(main: Any, replies: str | Sequence[str] | None = None) -> "Verdict":
    """Play a whole game: a function with no parameters, or its name. `replies` are for its opening questions."""
    from tictac.referee.judge import judge_function
    from tictac.referee.learning.replies import split_replies
    from tictac.referee.verdict import not_played

    name = main if isinstance(main, str) else getattr(main, "__name__", "main")
    notes = []
    if isinstance(main, str):
        caller = sys._getframe(1)
        variables = {**caller.f_globals, **caller.f_locals}
        main = variables.get(name, _nothing)
        others = [each for each, value in variables.items() if callable(value) and each not in course_here().exercises]
        alike = get_close_matches(name, set(others) - {name}, 1, 0.85)
        notes = [f"There is a `{each}`, but the referee looks only for `{name}`." for each in alike]
    if problem := _why_not(main, name):
        return not_played(" ".join([problem, *notes]))
    ladder.refereed[name] = split_replies(replies) if isinstance(replies, str) else replies
    with working(f"Playing {name}..."):
        verdict = judge_function(main, ladder.refereed[name])
    verdict.notes += notes
    exercise = course_here().exercises.get(name)
    if isinstance(exercise, ProgramExercise) and main is not exercise.reference:
        if not is_unwritten(main, exercise):
            progress.record(Path(), exercise, "passed" if verdict else "failed")
        verdict.offers = [("Compare:", f'solution("{name}")') if verdict else (ladder.WORDS["hint"], f'hint("{name}")')]
        if verdict.faults and ladder.taken[name]["hint"]:
            verdict.offers += ladder.offer("locate", name, sys._getframe(1).f_globals)
        # If it is being built, what it lacks is only the next step.
        if verdict.played and not verdict and not exercise.starting_point:
            ticks = [stage[0] == "✓" for stage in verdict.stages()]
            verdict.title = f"{sum(ticks)} of {len(ticks)} milestones reached."
    return verdict


def _nothing() -> None:
    """Stands for a name that has no value yet."""


def _why_not(main: Any, name: str) -> str | None:
    if main is _nothing:
        return f"There is no `{name}` yet. Write a function that starts `def {name}():`, and run its cell."
    if not callable(main):
        return f"`referee` was given {shown(main)}. Give it the name of your function, with no brackets after the name."
    if is_stub(main):
        return f"`{name}` does nothing yet."
    try:
        inspect.signature(main).bind()
    except TypeError:
        return f"`{name}` must have no parameters, since the referee calls it as `{name}()`. Make the board inside it."
    except ValueError:  # One of Python's own, which has no signature to read.
        return f"`{name}` is not a function of yours."
    return None
