"""What a stuck learner calls: `watch`, `locate` and `shuffled`. Each lesson calls `explain_errors`."""

import linecache
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from inspect import signature
from pathlib import Path
from typing import Any

from tictac.checking.cases import board_source, written
from tictac.checking.comparing.failure import Miss, shown
from tictac.checking.comparing.induction import SEARCH_CALL_STEPS
from tictac.checking.comparing.trial import CALL_STEPS
from tictac.checking.exercise import Exercise
from tictac.checking.explaining import wording
from tictac.checking.explaining.errors import explanation
from tictac.checking.finding import load_failures
from tictac.checking.finding.loading import Loader
from tictac.checking.finding.statements import parse
from tictac.checking.result import Result
from tictac.checking.running.guard import Guard
from tictac.checking.running.reachable import Reach
from tictac.course import files, ladder
from tictac.course.published import course_here
from tictac.course.tutor import callers_variables, exercise_of, exercise_with_a_solution, note, unknown_python
from tictac.helping import cell_errors, output_cap
from tictac.helping.locating import Slip, find_slip
from tictac.helping.own_code import own_functions
from tictac.helping.stepper import stepper
from tictac.helping.tracing import Trace
from tictac.views import html
from tictac.views.picture import is_board
from tictac.views.words import plain
from tictac.views.working import working


def watch(function: Any, *arguments: Any) -> html.Card:
    """Step through a function on the case that it fails, or on any arguments that you give."""
    course, variables = course_here(), callers_variables()
    function = variables.get(function, function) if isinstance(function, str) else function
    if problem := unknown_python() or _not_a_function("watch", function):
        return note(problem)
    exercise, name = exercise_of(function, variables), getattr(function, "__name__", "it")
    reach = Reach(function, *arguments)
    functions = own_functions(function, reach, course.exercises)
    if not functions:
        return note(f"`{name}` is ready-made. `watch` shows only code that you have written.")
    trace = Trace(functions)
    steps = SEARCH_CALL_STEPS if exercise and exercise.searches else CALL_STEPS
    if arguments or exercise is None:
        with Guard(reach) as guard:
            got = guard.attempt(
                lambda args: shown(trace.record(lambda: trace.watching(function)(*args))), arguments, steps
            )
            printed = guard.printed.text
        if isinstance(got, Miss) and not _fits(function, arguments):
            call = ", ".join([name, *signature(function).parameters])
            return note(f"Give `watch` one value for each parameter of `{name}`, like this: `watch({call})`.")
        given = ", ".join(board_source(each) if _is_plain_board(each) else shown(each) for each in arguments)
        ending = _what_went_wrong(got) if isinstance(got, Miss) else [f"It returned `{got}`."]
        return stepper(trace, f"Watching {name}({given})", ending + _printing(printed), [])

    judge = course.new_judge()
    with working(f"Checking {name}..."):
        run, result = judge.run(exercise, function), judge.result(exercise, function, name)
    if result.case is None or run.reach is None:
        example = "" if exercise.verdict_on else exercise.cases[len(exercise.cases) // 2].code(name)
        call = f" To see it at work, give it something to work on: `watch({name}, {example[len(name) + 1 :]}`"
        return note(f"{result.headline} It has no failing case to show." + call * example.startswith(f"{name}("))
    case = result.case
    with Guard(run.reach, run.swaps) as guard:
        guard.attempt(lambda answer: trace.record(lambda: case.run(answer)), trace.watching(function), steps)
    ending = [*result.lines, *filter(None, [result.explanation]), *_printing(result.printed)]
    return stepper(trace, f"Watching {result.call or name}", ending, _after("watch", exercise, function, variables))


def _after(step: str, exercise: Exercise, function: Any, variables: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Note that this step was taken, and offer the next. An experiment under another name counts for nothing."""
    if variables.get(exercise.name) is not function:
        return []
    ladder.taken[exercise.name][step] += 1
    return ladder.next_step(exercise, variables)


def _fits(function: Any, arguments: Sequence[Any]) -> bool:
    try:
        signature(function).bind(*arguments)
    except TypeError:
        return False
    return True


def _is_plain_board(thing: Any) -> bool:
    return type(thing) is list and is_board(thing) and all(mark in (" ", "X", "O") for mark in thing)


def _what_went_wrong(miss: Miss) -> list[str]:
    return [wording.what_happened(miss, "It"), *filter(None, [miss.error and explanation(miss.error)])]  # type: ignore[list-item]


def _printing(printed: str) -> list[str]:
    return [f"It printed `{written(printed.strip()[:200])}`."] if printed.strip() else []


def _not_a_function(verb: str, thing: Any) -> str | None:
    advice = "Give it the function's name alone, with no brackets after the name."
    return None if callable(thing) else f"`{verb}` was given {shown(thing)}, which is not a function. {advice}"


class Located(html.Card):
    """`line` is the text of the line to look at, and `number` its place in its cell; or None, if none was proved."""

    def __init__(self, sentences: Sequence[str], offers: Sequence[tuple[str, str]], slip: Slip | None = None) -> None:
        self.line = slip.line if slip else None
        self.number = slip.number if slip else None
        listing = slip.listing if slip else ""
        text = [*map(plain, sentences), listing, *(f"{label} {code}" for label, code in offers)]
        parts = [*map(html.paragraph, sentences), html.preformatted(listing) if slip else ""]
        super().__init__(
            "\n".join(filter(None, text)), html.BLUE if slip else html.GREY, *parts, html.labelled_code(offers)
        )


def locate(function: Any, name: str | None = None) -> Located:
    """Point at a line of your answer, if one small change to it would make the whole check pass."""
    course, variables = course_here(), callers_variables()
    function = variables.get(function, function) if isinstance(function, str) else function
    if problem := unknown_python() or _not_a_function("locate", function):
        return Located([problem], [])
    exercise = course.exercises.get(name) if name else exercise_of(function, variables)
    if exercise is not None and exercise.private:
        return Located([f"`{exercise.name}` is checked only after you hand it in, so no line can be proved here."], [])
    if exercise is None or exercise.verdict_on:
        sentence = "`locate` works on the function that a task asks for, since it needs `check` to prove a change."
        return Located([sentence, "For any other function, `watch` shows each step that it takes."], [])
    judge = course.new_judge()
    with working("Looking for the line..."):
        status = judge.run(exercise, function).status
        model = course.model_answer(exercise)
        slip = find_slip(judge, exercise, function, model, course.exercises)
    if status != "failed":
        return Located([f"{wording.HEADLINES[status].format(exercise.name)} There is no line to look for."], [])
    offers = _after("locate", exercise, function, variables)
    if slip is not None:
        return Located([slip.sentence], offers, slip)
    sentence = (
        "No one small change was found that makes it pass, so there is no line to point at. There may be two slips, "
        "or a step may be missing. `watch` shows where it first does what you did not expect."
    )
    return Located([sentence], offers)


def shuffled(name: Any) -> Any:
    """The model answer's lines, out of order, to put right."""
    from tictac.helping.puzzle import Puzzle  # Not at the top: it needs ipywidgets.

    exercise = exercise_with_a_solution(name)
    if isinstance(exercise, html.Card):
        return exercise
    ladder.taken[exercise.name]["shuffled"] += 1
    model = course_here().model_answer(exercise)
    return Puzzle(exercise.name, model, lambda source: _judged(exercise, source))


def _judged(exercise: Exercise, source: str) -> Result:
    """It runs among the lesson's imports and the reference's functions, and leaves the notebook alone."""
    course, program = course_here(), parse([source])
    if program.broken:
        return load_failures.syntax_error(exercise.name, program.broken[0])
    variables = {"__name__": "__main__", **course.reference_names()}
    imports = [each for each in files.statements_in(course.notebooks / f"{exercise.lesson}.ipynb") if each.is_import]
    del variables[exercise.name]
    loader = Loader({}, lambda _statement: True)
    for statement in imports + program.statements:
        linecache.cache.pop(statement.filename, None)  # It is named after a list that may since have been freed.
        if (step := loader.run(statement, variables)).miss:
            return load_failures.did_not_load(exercise.name, step)
    return course.new_judge().result(exercise, variables.get(exercise.name))


def explain_errors(notebook: str | None = None) -> None:
    """From now on, explain each traceback in a plain sentence, and cap a cell's output. `notebook` is its file."""
    ipython = sys.modules.get("IPython")
    shell: Any = ipython and ipython.get_ipython()
    if shell is None:
        return
    notebook = shell.tictac_notebook = notebook or getattr(shell, "tictac_notebook", None)
    first_cell = shell.user_ns.get("In", [""])[-1]

    def cells() -> list[str]:
        with suppress(OSError, ValueError, KeyError, TypeError):
            return files.code_cells(Path(Path(notebook).name))  # type: ignore[arg-type]
        lessons = map(files.code_cells, course_here().learners_copies().values())
        return max(lessons, key=lambda cells: SequenceMatcher(None, "".join(cells[:1]), first_cell).ratio())

    cell_errors.switch_on(shell, cells)
    output_cap.switch_on(shell)
