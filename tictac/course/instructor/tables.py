"""Runs a model answer, and each known wrong one, on every case, and keeps what they did as a table."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, cast

from tictac.checker import private
from tictac.checker.cases import NO_DETAILS, Call
from tictac.checker.comparing.behaviour import INPUT, PRINTING
from tictac.checker.comparing.equality import one_of, same_number
from tictac.checker.comparing.induction import SEARCH_CALL_STEPS, free_count
from tictac.checker.comparing.serializing import LONGEST_TEXT, Column, is_plain, pack, pack_column, unpack
from tictac.checker.comparing.trial import CALL_STEPS, CHECK_STEPS
from tictac.checker.exercise import Exercise, Mistake
from tictac.checker.explaining.recorded import outcome
from tictac.checker.judge import Judge
from tictac.checker.result import Result
from tictac.checker.stand_ins import is_stub, parameters_of
from tictac.course.course import CourseError, RecordedMistake, Table
from tictac.course.instructor.shipping import via_source
from tictac.course.instructor.sources import Declared, failure
from tictac.course.published import CALLS, COMPARISONS, exercise_from
from tictac.runtime.failure import Miss
from tictac.runtime.guard import Guard
from tictac.runtime.memoizing import Memoizer, is_recursive
from tictac.runtime.reachable import Reach, code_within
from tictac.runtime.steps import step_counter
from tictac.views.words import plain

MOST_CASES = 200_000
MODEL_STEPS = 2 * CHECK_STEPS
PLAIN_DATA = (
    "Cases and results must be plain data: None, booleans, numbers, text, lists, tuples, sets and dictionaries. "
    "For anything else, give via= a function that uses the answer and returns plain data."
)
TRAITS = ("searches", "samples", "returns_squares", "forbidden", "model_steps", "usage")
EFFECTS = ("arguments", "raised", "printed", "unprompted", "asked")
STOPPED = {
    "input": 'waits for typing. Say what is typed, as in replies=["x", "5"]',
    "conduct": "asks for more replies than a case has. Add some to replies=",
    "exit": "shuts Python down. Leave out the case or the reply that does that",
}


def table_of(declared: Declared) -> Table:
    """Without its mistakes. A problem raises CourseError."""
    exercise, name = declared.exercise, declared.exercise.name
    cases = _checked_cases(declared)
    returns, kind = cases[0].returns, type(cases[0])

    def column(values: Iterable[Any]) -> Column:
        keyed = [((type(value), _key(value)), value) for value in values]  # Most values come many times over.
        packed = {key: pack(value) for key, value in dict(keyed).items()}
        for case, (key, _) in zip(cases, keyed, strict=True):
            if not is_plain(packed[key]):
                odd = f"{case.code(name)} has {packed[key]['other']}, which is not plain data, or is very big."
                raise CourseError(f"{declared.at()}: {odd} {PLAIN_DATA}")
        return pack_column(packed[key] for key, _ in keyed)

    def if_any(values: Iterable[Any]) -> Column | None:
        values = list(values)
        return column(values) if any(each is not None for each in values) else None

    reasons = None
    if why := returns.why:
        given = _guarded(declared, lambda: [why(*unpack(pack(case.args))) for case in cases])
        if not all(isinstance(each, tuple) and len(each) == 2 and isinstance(each[0], str) for each in given):
            raise CourseError(f"{declared.at()}: The why= of {name} must return some words and a list of squares.")
        reasons = column([(words, list(squares)) for words, squares in given])
    via, exercise.usage = via_source(declared, returns.via) if returns.via else ("", "")
    counts = [len(case.args) for case in cases]
    is_class = isinstance(exercise.reference, type)
    is_lenient = returns.matches is same_number and not exercise.returns_squares
    return Table(
        name,
        [] if is_class else parameters_of(exercise),
        private=getattr(exercise, "is_declared_private", False),
        hints=list(exercise.hints),
        proof=exercise.proof.replace("on 1 cases", "on its one case"),
        traits={each: getattr(exercise, each) for each in TRAITS} | {"starting_point": declared.starting_point},
        call=kind.__name__,
        comparison="same" if is_lenient else returns.matches.__name__,
        board_place=returns.board_place,
        on_empty_board=returns.on_empty_board,
        arguments=[column((*case.args, *[None] * (n + 1))[n] for case in cases) for n in range(max(counts))],
        expected=column(case.expected for case in cases),
        reasons=reasons,
        judged=sorted(returns.judged),
        boards=if_any(case.board for case in cases) if kind is Call else None,
        counts=column(counts) if min(counts) < max(*counts, 1) else None,
        replies=if_any(case.details.replies for case in cases),
        costly=if_any(case.details.is_costly or None for case in cases),
        effects=if_any(
            {key: its for key in EFFECTS if (its := getattr(c.details.model, key)) != getattr(NO_DETAILS.model, key)}
            or None
            for c in cases
        ),
        methods=[each for each, member in vars(exercise.reference).items() if callable(member)] if is_class else None,
        via=via,
    )


def _checked_cases(declared: Declared) -> Sequence[Call]:
    exercise, name, at = declared.exercise, declared.exercise.name, declared.at()
    if not exercise.has_cases or not name.isidentifier():
        raise CourseError(f"{at}: {name} cannot be given out. For a whole game, use [program] in course.toml.")
    if is_stub(exercise.reference):
        raise CourseError(f"{at}: {name} has no model answer yet, so an empty stub would pass.")
    if isinstance(exercise.hints, str) or not all(isinstance(hint, str) for hint in exercise.hints):
        raise CourseError(f"{at}: The hints of {name} must be a list of sentences.")
    cases = cast(Sequence[Call], _guarded(declared, lambda: exercise.cases))
    exercise.model_steps = step_counter.used
    if not 0 < len(cases) <= MOST_CASES:
        raise CourseError(f"{at}: {name} has {len(cases):,} cases. It needs from 1 to {MOST_CASES:,}.")
    kind, returns = type(cases[0]), getattr(cases[0], "returns", None)
    if kind not in CALLS.values() or any(type(case) is not kind or case.returns != returns for case in cases):
        raise CourseError(f"{at}: The cases of {name} are not all plain calls. {PLAIN_DATA}")
    if returns is None or returns.matches not in COMPARISONS.values() or returns.wanted or returns.blocks:
        advice = "Compare with any_order=, any_of= or via=, and explain with why=."
        raise CourseError(f"{at}: {name} has matches=, wanted= or blocks=, which cannot be given out. {advice}")
    if all(case.details.model.raised for case in cases):
        raise CourseError(f"{at}: The model answer to {name} raises an exception on every case. Check its cases.")
    if any(len(case.details.model.printed) >= LONGEST_TEXT for case in cases):
        raise CourseError(f'{at}: {name} prints {LONGEST_TEXT:,} characters or more. Give ignore=["printing"].')
    if returns.matches is one_of and (bare := [c for c in cases if not (c.expected or c.details.model.raised)]):
        raise CourseError(f"{at}: any_of= gives nothing for {bare[0].code(name)}. To allow None, give [None].")
    exercise.searches = exercise.searches or (
        all(case.board and len(case.board) == 9 for case in cases)
        and not {PRINTING, INPUT}.intersection(returns.judged)
        and is_recursive(Reach(exercise.reference))
    )
    return sorted(cases, key=free_count) if exercise.searches else cases


def _guarded(declared: Declared, action: Any) -> Any:
    """Even a model answer can loop for ever, or wait for typing."""
    exercise = declared.exercise
    reach = Reach(action, exercise.make_cases, exercise.reference, *declared.variables.values())
    # Only a search of positions is memoized, and only if no call that is skipped could have printed or asked.
    is_search = "position" in exercise.scope and not _talks(Reach(exercise.reference))
    with Guard(
        reach, as_played=True, shared=Memoizer(reach) if exercise.searches or is_search else None, deep=True
    ) as guard:
        result = guard.attempt(lambda run: run(), action, MODEL_STEPS)
    if not isinstance(result, Miss):
        return result
    if result.error is not None:
        raise CourseError(failure(result.error, declared.path.parent, declared.at()))
    cause = STOPPED.get(result.kind, "never ends, or is too slow. Give it fewer cases, or smaller ones")
    raise CourseError(f"{declared.at()}: The model answer to {exercise.name} {cause}.")


def _key(value: Any) -> object:
    try:
        return repr(value)
    except ValueError:  # Python refuses to write out an enormous whole number.
        return id(value)


def _talks(reach: Reach) -> bool:
    return any(map(reach.named, ("print", "input", "sys")))


def verdict_on(function: Any, exercise: Exercise, judge: Judge) -> Result:
    """Reached just as a student's will be."""
    if (result := judge.result(exercise, function)).status != "not judged" or not exercise.private:
        return result
    *_, sheet = private.answer_sheets(judge, exercise, function)
    return private.verdict(exercise, json.loads(json.dumps(sheet)))


def problems_with(declared: Declared, table: Table, names: Mapping[str, Any]) -> Iterator[str]:
    """Adds the records of its mistakes to the table. `names` are what a wrong answer can use."""
    exercise, name = exercise_from(table, ""), table.name
    judge = Judge(lambda _: [], dict(names))
    if not (result := verdict_on(declared.exercise.reference, exercise, judge)):
        fault = f"{declared.at()}: The model answer to {name} does not pass its own check. {told(result)}"
        yield declared.use_of_chance() or fault
    if table.private and (unknown := _untold_printing(exercise, declared.exercise.reference)):
        yield (
            f"{declared.at()}: {name} is private, so learners see no example of what it prints. But it prints "
            f'{unknown!r}, which its docstring lacks. Show the output there, or give ignore=["printing"].'
        )
    if not table.via and verdict_on(lambda *args: next(iter([None])), exercise, judge):
        yield f"{declared.at()}: The answer to {name} is always None, so an empty stub would pass. Is a return missing?"
    for mistake in declared.exercise.mistakes:
        at = declared.at(mistake.id)
        if mistake.id in [each.id for each in table.mistakes]:
            yield f"{at}: {name} has two mistakes called {mistake.id}."
        try:
            outcomes = _record(mistake, exercise, {**names, **declared.variables})
        except (Exception, SystemExit) as error:
            yield f"{at}: The wrong answer for {mistake.id} cannot be run. {type(error).__name__}: {error}"
            continue
        if set(outcomes) == {outcome(None, None)}:
            yield f"{at}: The wrong answer for {mistake.id} passes the check of {name}, so it is not wrong."
        table.mistakes.append(RecordedMistake(mistake.id, mistake.nudge, pack_column(outcomes)))


def _untold_printing(exercise: Exercise, reference: Any) -> str:
    """A word or a sign from the model's own code, which a learner could only guess."""
    parts = [reference, *vars(reference).values()] if isinstance(reference, type) else [reference]
    task = " ".join(each.__doc__ or "" for each in parts if callable(each))
    codes = (code for function in Reach(reference).functions for code in code_within(function.__code__))
    own_text = " ".join(each for code in codes for each in code.co_consts if isinstance(each, str))
    for case in cast(Sequence[Call], exercise.cases):
        model = case.details.model
        known = f"{task} {case.args} {case.details.replies} {case.expected}"
        for word in re.findall(r"[^\W\d]+|[^\w\s.-]", model.printed if model.unprompted is None else model.unprompted):
            if word in own_text and word not in known:
                return str(word)
    return ""


def told(result: Result) -> str:
    return plain(" ".join([f"For {result.call}:" * bool(result.call), *result.lines])).strip()


def _record(mistake: Mistake, exercise: Exercise, variables: dict[str, Any]) -> list[str]:
    exec(compile(mistake.wrong_answer, "<wrong answer>", "exec"), variables)
    function, outcomes = variables[exercise.name], []
    reach, cases = Reach(function), exercise.cases
    steps = SEARCH_CALL_STEPS if exercise.searches else CALL_STEPS
    with Guard(reach, shared=Memoizer(reach) if exercise.searches else None, deep=True) as guard:
        for case in cases:
            miss = guard.attempt(case.run, function, steps)
            guard.pause()
            outcomes.append(outcome(case, miss))
            if step_counter.used > CHECK_STEPS // 2:
                break
    return outcomes
