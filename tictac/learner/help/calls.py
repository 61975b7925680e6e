"""What a stuck learner calls: `watch`, `locate` and `shuffled`. Each lesson calls `explain_errors`."""

import linecache
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from inspect import signature
from pathlib import Path
from typing import Any

from tictac.checker.cases import board_source, written
from tictac.checker.comparing.induction import SEARCH_CALL_STEPS
from tictac.checker.comparing.running import try_every_case
from tictac.checker.comparing.trial import CALL_STEPS
from tictac.checker.exercise import Exercise
from tictac.checker.explaining import wording
from tictac.checker.explaining.errors import explanation
from tictac.checker.loading import load_failures
from tictac.checker.loading.loader import Loader
from tictac.checker.loading.statements import parse
from tictac.checker.locating.own_code import own_functions
from tictac.checker.locating.repair import Repair, sentence_for
from tictac.checker.result import Result
from tictac.course import files
from tictac.course.published import course_here
from tictac.learner.check import callers_variables, exercise_of, exercise_with_a_solution, note
from tictac.learner.help import cell_errors, ladder, output_cap, unseen_results
from tictac.learner.help.stepper import stepper
from tictac.learner.help.tracing import Trace
from tictac.runtime.failure import Miss, shown
from tictac.runtime.guard import Guard
from tictac.runtime.reachable import Reach
from tictac.views import html
from tictac.views.picture import is_board
from tictac.views.words import plain
from tictac.views.working import working


def watch(function: Any, *arguments: Any) -> html.Card:
    """Step through a function on the case that it fails, or on any arguments that you give."""
    course, variables = course_here(), callers_variables()
    function = variables.get(function, function) if isinstance(function, str) else function
    if problem := _not_a_function("watch", function):
        return note(problem)
    exercise, name = exercise_of(function, variables), getattr(function, "__name__", "it")
    reach = Reach(function, *arguments)
    functions = own_functions(function, reach, course.related(exercise))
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
        example = "" if not exercise.has_cases else exercise.cases[len(exercise.cases) // 2].code(name)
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


NO_LINE = "There is no line to look for."
NOT_FOUND = "No small change that fixes it was found, so there is no line to point at."


class Located(html.Card):
    """`lines` has the text of each line that the repair touches, and `numbers` their places in their cells.

    `line` and `number` are the one that is shown; or None, if no repair was proved.
    """

    def __init__(
        self, sentences: Sequence[str], offers: Sequence[tuple[str, str]], repair: Repair | None = None
    ) -> None:
        places, shown = (repair.places, repair.shown) if repair else ((), None)
        self.lines, self.numbers = [each.line for each in places], [each.number for each in places]
        self.line, self.number = shown and shown.line, shown and shown.number
        listing = shown.listing if shown else ""
        text = [*map(plain, sentences), listing, *(f"{label} {code}" for label, code in offers)]
        parts = [*map(html.paragraph, sentences), html.preformatted(listing) if places else ""]
        super().__init__(
            "\n".join(filter(None, text)), html.BLUE if places else html.GREY, *parts, html.labelled_code(offers)
        )


def locate(function: Any, name: str | None = None) -> Located:
    """Point at a line of your answer, if a few small changes would make the whole check pass."""
    from tictac.checker.locating.describing import description
    from tictac.checker.locating.search import find_repair

    course, variables = course_here(), callers_variables()
    function = variables.get(function, function) if isinstance(function, str) else function
    if problem := _not_a_function("locate", function):
        return Located([problem], [])
    exercise = course.exercises.get(name) if name else exercise_of(function, variables)
    if exercise is not None and exercise.private:
        return Located([f"`{exercise.name}` is checked only after you hand it in, so no line can be proved here."], [])
    if exercise is None or not exercise.has_cases:
        return _in_a_program(function, exercise, variables)
    judge = course.new_judge()
    with working("Looking for the line..."):
        run, models = judge.run(exercise, function), list(filter(None, [course.model_answer(exercise)]))
        repair = find_repair(judge, exercise, function, models)
        can_describe = run.status == "failed" and repair is None
        outcomes = try_every_case(exercise, function, run.reach, run.swaps) if can_describe and run.reach else {}
    if run.status != "failed":
        return Located([f"{wording.HEADLINES[run.status].format(exercise.name)} {NO_LINE}"], [])
    offers = _after("locate", exercise, function, variables)
    if repair is not None:
        first, count = repair.shown, len(repair.places)
        again = [f"After that, run `locate({exercise.name})` again."] * (count > 1)
        return Located([sentence_for(first.number, first.kind, count, True), *again], offers, repair)
    advice = "`watch` shows where it first does something that you did not expect."
    return Located(list(filter(None, [NOT_FOUND, description(exercise, outcomes), advice])), offers)


def _in_a_program(main: Any, exercise: Exercise | None, variables: Mapping[str, Any]) -> Located:
    from tictac.referee.faults import KINDS
    from tictac.referee.judge import judge_function
    from tictac.referee.repairing import repair_function

    name = getattr(main, "__name__", "")
    if exercise is None and name not in ladder.refereed:
        sentence = "`locate` works on the function that a task asks for, or on a game that `referee` has played."
        return Located([sentence, "For any other function, `watch` shows each step that it takes."], [])
    replies = ladder.refereed.get(name)
    with working("Looking for the line. This can take half a minute..."):
        verdict = judge_function(main, replies)
        repair = repair_function(main, replies) if verdict.faults else None
    if not verdict.faults:
        return Located([f"{verdict.headline} {NO_LINE}"], [])
    offers = _after("locate", exercise, main, variables) if exercise else []
    fault = f"The first fault: {KINDS[verdict.faults[0].id].headline}"
    if repair is None:
        return Located(
            [fault, NOT_FOUND, "Type the replies that the referee shows, and find the first thing that goes wrong."],
            offers,
        )
    return Located([fault, sentence_for(repair.shown.number, repair.shown.kind, 1, False)], offers, repair)


def shuffled(name: Any) -> Any:
    """The model answer's lines, out of order, to put right."""
    from tictac.learner.help.puzzle import Puzzle  # Not at the top: it needs ipywidgets.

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
    """From now on, explain each traceback, cap a cell's output and show each check. `notebook` is its file."""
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
    unseen_results.switch_on(shell)
