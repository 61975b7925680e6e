"""Runs a model answer, and each known wrong one, on every case, and keeps what they did as a table."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from tictac.checking import private
from tictac.checking.cases import Call
from tictac.checking.comparing.failure import Miss
from tictac.checking.comparing.induction import SEARCH_CALL_STEPS
from tictac.checking.comparing.plain import is_plain, pack, pack_column, unpack
from tictac.checking.comparing.trial import CALL_STEPS, CHECK_STEPS
from tictac.checking.exercise import Exercise, Mistake
from tictac.checking.explaining.recorded import outcome
from tictac.checking.judge import Judge
from tictac.checking.result import Result
from tictac.checking.running.guard import Guard
from tictac.checking.running.reachable import Reach
from tictac.checking.running.sharing import SharedWork
from tictac.checking.running.stand_ins import is_stub, parameters_of
from tictac.checking.running.steps import step_counter
from tictac.course.course import CourseError
from tictac.course.published import CALLS, COMPARISONS, Data, exercise_from
from tictac.teaching.sources import Declared, failure
from tictac.views.words import plain

MOST_CASES = 200_000
MODEL_STEPS = 2 * CHECK_STEPS
ONLY_CALLS = (
    "An exercise of your own is a function that takes and returns plain data: None, booleans, numbers, text, lists, "
    "tuples, sets and dictionaries. Compare with any_order= or any_of=, and explain with why=."
)


def table_of(declared: Declared) -> Data:
    """Without its mistakes. A problem raises CourseError."""
    exercise, name = declared.exercise, declared.exercise.name
    if isinstance(exercise.reference, type) or exercise.verdict_on or not name.isidentifier():
        raise CourseError(f"{declared.at()}: {name} cannot be given out. {ONLY_CALLS}")
    if is_stub(exercise.reference):
        raise CourseError(f"{declared.at()}: {name} has no model answer yet, so an empty stub would pass.")
    if isinstance(exercise.hints, str) or not all(isinstance(hint, str) for hint in exercise.hints):
        raise CourseError(f"{declared.at()}: The hints of {name} must be a list of sentences.")
    cases = cast(Sequence[Call], _guarded(declared, lambda: exercise.cases))
    if not 0 < len(cases) <= MOST_CASES:
        raise CourseError(f"{declared.at()}: {name} has {len(cases):,} cases. It needs from 1 to {MOST_CASES:,}.")
    kind, parameters, returns = type(cases[0]), parameters_of(exercise), getattr(cases[0], "returns", None)
    if kind not in CALLS.values() or any(type(case) is not kind or case.returns != returns for case in cases):
        raise CourseError(f"{declared.at()}: The cases of {name} are not all plain calls. {ONLY_CALLS}")
    if returns is None or returns.matches not in COMPARISONS.values() or returns.wanted or returns.blocks:
        raise CourseError(f"{declared.at()}: {name} has matches=, wanted= or blocks=, which are code. {ONLY_CALLS}")
    if any(len(case.args) != len(parameters) for case in cases):
        raise CourseError(f"{declared.at()}: Each case of {name} needs one value for each parameter.")

    def column(values: Sequence[Any]) -> dict[str, Any]:
        once = {id(value): value for value in values}
        packed = {key: pack(value) for key, value in once.items()}
        for case, value in zip(cases, values, strict=True):
            if not is_plain(packed[id(value)]):
                odd = f"{case.code(name)} has {packed[id(value)]['other']}, which is not plain data, or is very big."
                raise CourseError(f"{declared.at()}: {odd} {ONLY_CALLS}")
        return pack_column(packed[id(value)] for value in values)

    table = {
        "name": name,
        "parameters": parameters,
        "private": exercise.private,
        "hints": list(exercise.hints),
        "proof": exercise.proof,
        "traits": {each: getattr(exercise, each) for each in ("searches", "samples", "returns_squares")},
        "call": kind.__name__,
        "comparison": returns.matches.__name__,
        "board_place": returns.board_place,
        "on_empty_board": returns.on_empty_board,
        "arguments": [column([case.args[place] for case in cases]) for place in range(len(parameters))],
        "expected": column([case.expected for case in cases]),
    }
    if why := returns.why:
        reasons = _guarded(declared, lambda: [why(*unpack(pack(case.args))) for case in cases])
        if not all(isinstance(each, tuple) and len(each) == 2 and isinstance(each[0], str) for each in reasons):
            raise CourseError(f"{declared.at()}: The why= of {name} must return some words and a list of squares.")
        table["reasons"] = column([(words, list(squares)) for words, squares in reasons])
    return table


def _guarded(declared: Declared, action: Any) -> Any:
    """Even a model answer can loop for ever, or wait for typing."""
    models = [each.reference for each in declared.variables.values() if isinstance(each, Exercise)]
    reach = Reach(action, declared.exercise.make_cases, *models, *declared.variables.values())
    with Guard(reach, as_played=True, shared=SharedWork(reach) if declared.exercise.searches else None) as guard:
        result = guard.attempt(lambda run: run(), action, MODEL_STEPS)
    if not isinstance(result, Miss):
        return result
    if result.error is not None:
        raise CourseError(failure(result.error, declared.path.parent, declared.at()))
    causes = {"input": "waits for typing", "exit": "shuts Python down"}
    cause = causes.get(result.kind, "never ends, or is too slow. A search needs searches=True")
    raise CourseError(f"{declared.at()}: The model answer to {declared.exercise.name} {cause}.")


def verdict_on(function: Any, exercise: Exercise, judge: Judge) -> Result:
    """Reached just as a student's will be."""
    if not exercise.private:
        return judge.result(exercise, function)
    *_, sheet = private.answer_sheets(judge, exercise, function)
    return private.verdict(exercise, json.loads(json.dumps(sheet)))


def problems_with(declared: Declared, table: Data, names: Mapping[str, Any]) -> Iterator[str]:
    """Adds the records of its mistakes to the table. `names` are what a wrong answer can use."""
    exercise, name = exercise_from(table, ""), table["name"]
    judge = Judge(lambda _: [], dict(names))
    if not (result := verdict_on(declared.exercise.reference, exercise, judge)):
        yield f"{declared.at()}: The model answer to {name} does not pass its own check. {told(result)}"
    if verdict_on(lambda *args: next(iter([None])), exercise, judge):
        yield f"{declared.at()}: The answer to {name} is always None, so an empty stub would pass. Is a return missing?"
    table["mistakes"] = []
    for mistake in declared.exercise.mistakes:
        at = declared.at(mistake.id)
        if mistake.id in [each["id"] for each in table["mistakes"]]:
            yield f"{at}: {name} has two mistakes called {mistake.id}."
        try:
            outcomes = _record(mistake, exercise, {**names, **declared.variables})
        except (Exception, SystemExit) as error:
            yield f"{at}: The wrong answer for {mistake.id} cannot be run. {type(error).__name__}: {error}"
            continue
        if set(outcomes) == {outcome(None, None)}:
            yield f"{at}: The wrong answer for {mistake.id} passes the check of {name}, so it is not wrong."
        table["mistakes"].append({"id": mistake.id, "nudge": mistake.nudge, "record": pack_column(outcomes)})


def told(result: Result) -> str:
    return plain(" ".join([f"For {result.call}:" * bool(result.call), *result.lines])).strip()


def _record(mistake: Mistake, exercise: Exercise, variables: dict[str, Any]) -> list[str]:
    exec(compile(mistake.wrong_answer, "<wrong answer>", "exec"), variables)
    function, outcomes = variables[exercise.name], []
    reach, cases = Reach(function), exercise.cases
    steps = SEARCH_CALL_STEPS if exercise.searches else CALL_STEPS
    with Guard(reach, shared=SharedWork(reach) if exercise.searches else None) as guard:
        for case in cases:
            miss = guard.attempt(case.run, function, steps)
            guard.pause()
            outcomes.append(outcome(case, miss))
            if step_counter.used > CHECK_STEPS // 2:
                break
    return outcomes
