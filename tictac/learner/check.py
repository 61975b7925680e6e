"""What a learner calls in a notebook: `check`, `ready`, `hint` and `solution`."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tictac.checker.exercise import Exercise
from tictac.checker.result import Result
from tictac.course.published import FILE_NAME, course_here, why_no_course
from tictac.learner import progress
from tictac.learner.help import ladder
from tictac.runtime.failure import shown
from tictac.views import html
from tictac.views.picture import display
from tictac.views.words import listed, plain
from tictac.views.working import working


def check(function: Any, name: str | None = None) -> Result:
    """Judge a function or a class as the answer to the exercise of the same name, or to the exercise `name`."""
    course, variables = course_here(), callers_variables()
    if (
        isinstance(function, str)
        and name is None
        and callable(variables.get(function))
        and function in course.exercises
    ):
        function, name = variables[function], function  # The quotes that `hint` needs are easy to type here too.
    if name is None and _is_an_answers_object(function):
        kind = type(function).__name__
        return _not_checked(
            kind,
            f"`check` was given one `{kind}` object, and it needs the class itself: `check({kind})`.",
            "If that is what you wrote, a variable has taken that name, so run the class's cell again.",
        )
    if not callable(function):
        return _not_checked(
            name or "",
            f"`check` was given {shown(function)}, which is not a function.",
            "Give it the function's name alone, with no quotes, and no brackets after the name. "
            "If you did, a variable has taken that name, so run the function's cell again.",
        )
    name = name or _name_of(function, variables)
    if name not in course.exercises:
        keyword = "class" if isinstance(function, type) else "def"
        return _not_checked(
            name, _no_such_exercise(name), f"The name after `{keyword}` must be spelled as the task spells it."
        )
    own_name = getattr(function, "__name__", name)
    if own_name != name and variables.get(own_name) is function and variables.get(name) is not function:
        ladder.meant_for[own_name] = course.exercises[name]  # An experiment, and not their answer.
        result = course.new_judge().result(course.exercises[name], function, own_name)
        result.offers = ladder.offer("watch", own_name, variables) if result.case else []
        return result
    with working(f"Checking {name}..."):
        result = course.new_judge().result(course.exercises[name], function)
    progress.record(Path(), course.exercises[name], result.status)
    if result.status == "passed":
        result.offers = [("Compare:", f'solution("{name}")')] if course.exercises[name].has_solution else []
    elif not course.exercises[name].private:
        can_be_run = result.case is not None and result.miss is not None and result.miss.kind != "delegated"
        result.offers = ladder.next_step(course.exercises[name], variables, can_be_run)
    return result


def ready(*functions: Any) -> bool:
    """Whether all these answers are right, so that a cell can safely use them. If not, it says which to finish."""
    course, variables = course_here(), callers_variables()
    answers = {}
    for function in functions:
        if _is_an_answers_object(function):
            function = type(function)
            if not callable(variables.get(function.__name__, function)):  # As after `Board = Board(3)`.
                function = None
        name = _name_of(function, variables)
        if name not in course.exercises:
            display(note(_no_such_exercise(name) if callable(function) else "Run the exercise's own cell again first."))
            return False
        answers[name] = function
    judge = course.new_judge()
    with working("Checking your code..."):
        runs = {name: judge.run(course.exercises[name], function) for name, function in answers.items()}
    unfinished = {name for name, run in runs.items() if run.status != "passed"}
    unfinished -= {name for name, run in runs.items() if run.status == "not judged" and course.exercises[name].private}
    unfinished |= {helper for run in runs.values() for helper, status in run.stood_in.items() if status != "passed"}
    out_of_date = [sentence for run in runs.values() for sentence in run.out_of_date]
    if unfinished:
        names = listed(f"`{name}`" for name in course.exercises if name in unfinished)
        display(note(f"Finish {names} first, then run this cell again."))
    elif out_of_date:
        display(note(" ".join([*dict.fromkeys(out_of_date), "Then run this one."])))
    return not unfinished and not out_of_date


def exercises() -> list[Exercise]:
    """Every exercise, in the order of the course."""
    return list(course_here().exercises.values())


def hint(name: Any) -> html.Card:
    """The next hint for an exercise, with the ones before it."""
    exercise = exercise_called(name)
    if isinstance(exercise, html.Card):
        return exercise
    total = len(exercise.hints)
    if not total:
        return note(f"`{exercise.name}` has no hints. Try it on an example with `watch`, which shows each step.")
    used = ladder.taken[exercise.name]
    count = used["hint"] = min(used["hint"] + 1, total)
    lines = [f"Hint {number} of {total}: {text}" for number, text in enumerate(exercise.hints[:count], start=1)]
    if count < total:
        lines.append("Run this again for another.")
    elif not exercise.has_solution:
        lines.append(f"That is the last. Next, try `{ladder.next_step(exercise, callers_variables())[0][1]}`.")
    else:
        ((_, step),) = ladder.next_step(exercise, callers_variables())
        lines.append(f'For the whole answer: `solution("{exercise.name}")`.')
        lines += [f"For less than the whole answer, try `{step}` first."] if not step.startswith("solution") else []
    return html.Card("\n".join(map(plain, lines)), html.BLUE, *map(html.paragraph, lines))


def solution(name: Any) -> html.Card:
    """The model answer. In a notebook it stays folded until it is opened."""
    exercise = exercise_with_a_solution(name)
    if isinstance(exercise, html.Card):
        return exercise
    source = course_here().model_answer(exercise)
    summary = f"One way to write `{exercise.name}` (click to open). Yours can differ and be just as right."
    return html.Card(source.rstrip(), html.BLUE, html.folded(summary, html.preformatted(source)))


def exercise_called(name: Any) -> Exercise | html.Card:
    name = type(name) if _is_an_answers_object(name) else name
    name = name if isinstance(name, str) else getattr(name, "__name__", shown(name))
    return course_here().exercises.get(name) or note(_no_such_exercise(name))


def exercise_with_a_solution(name: Any) -> Exercise | html.Card:
    found = exercise_called(name)
    if isinstance(found, Exercise) and not found.has_solution:
        return note(f"`{found.name}` was set by your instructor, and its answer is not given out. Ask them for help.")
    return found


def exercise_of(function: Any, variables: Mapping[str, Any]) -> Exercise | None:
    """None if there is none with a check here."""
    name = _name_of(function, variables)
    found = course_here().exercises.get(name) or ladder.meant_for.get(name)
    return None if found and found.private else found


def _is_an_answers_object(thing: Any) -> bool:
    """Whether this is an object of a class that an exercise asks for."""
    return type(thing).__name__ in course_here().exercises


def callers_variables() -> Mapping[str, Any]:
    frame = sys._getframe(2)
    return {**frame.f_globals, **frame.f_locals}


def _name_of(function: Any, variables: Mapping[str, Any]) -> str:
    """Its own name; or, for a lambda or a wrapped function, the name that it is kept under."""
    own = str(getattr(function, "__name__", type(function).__name__))
    return (
        own
        if own in course_here().exercises
        else next((name for name in course_here().exercises if variables.get(name) is function), own)
    )


def _no_such_exercise(name: str) -> str:
    near = course_here().nearest_name(name)
    guess = f"Did you mean `{near}`?" if near else "`exercises()` lists them."
    if not near and not course_here().own:
        guess += f" If your instructor set it, put their `{FILE_NAME}` beside this notebook."
    return f"There is no exercise called `{name}`. {why_no_course(Path()) or guess}"


def _not_checked(name: str, *lines: str) -> Result:
    return Result(name, "not attempted", lines=list(lines), title="○ Nothing was checked.")


def note(text: str) -> html.Card:
    return html.Card(plain(text), html.GREY, html.paragraph(text))
