"""A private exercise is checked in two halves. The student's process only answers, and the grader's compares."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, cast

from tictac.checking.cases import Call, Function, ask
from tictac.checking.comparing.failure import Miss
from tictac.checking.comparing.induction import SEARCH_CALL_STEPS
from tictac.checking.comparing.plain import pack, unpack
from tictac.checking.comparing.trial import CALL_STEPS, CHECK_STEPS
from tictac.checking.exercise import Exercise
from tictac.checking.explaining import wording
from tictac.checking.explaining.diagnosis import SAMPLE_SIZE
from tictac.checking.explaining.errors import explanation
from tictac.checking.explaining.recorded import ActsAsRecorded
from tictac.checking.judge import Judge
from tictac.checking.result import Result
from tictac.checking.running.guard import Guard
from tictac.checking.running.reachable import Reach
from tictac.checking.running.sharing import SharedWork
from tictac.checking.running.stand_ins import UnknownCaseError, stand_in
from tictac.checking.running.steps import step_counter

ALL_STEPS = 2 * CHECK_STEPS
MOST_CHARACTERS = 2**22  # in all of one run's different answers
TOO_SLOW = "It is right on the {:,} cases that were tried, out of {:,}, but the rest would take it too long."
ONLY_NONE = "Every answer is None. A function gives None if it ends without reaching a `return` that has a value."


def answer_sheets(judge: Judge, exercise: Exercise, function: Function) -> Iterator[dict[str, Any]]:
    """What the function returns on each case: with the reference for any faulty earlier answer, and then as it is."""
    reach = Reach(function)
    if faulty := judge.faulty_helpers(exercise, function, reach):
        swaps = {each.name: stand_in(each, reach.value_of(each.name)) for each in faulty}
        notes = [wording.STOOD_IN[status].format(each.name) for each, status in faulty.items()]
        with suppress(UnknownCaseError):
            yield _answer_sheet(exercise, function, reach, swaps) | {"notes": notes}
    yield _answer_sheet(exercise, function, reach, {})


def _answer_sheet(exercise: Exercise, function: Function, reach: Reach, swaps: Mapping[str, Any]) -> dict[str, Any]:
    sheet: dict[str, Any] = {"values": [], "order": [], "stopped": None, "notes": []}
    places: dict[str, int] = {}
    characters = 0

    def answer(args: Sequence[Any]) -> None:
        nonlocal characters
        got, after = ask(function, args)
        reply = [got, None if after == list(args) else after]
        if (key := repr(reply)) not in places or " at 0x" in key:  # An address says nothing of what is there.
            places[key] = len(sheet["values"])
            sheet["values"].append([pack(part) for part in reply])
            characters += len(str(sheet["values"][-1]))
        sheet["order"].append(places[key])

    cases, steps = cast(Sequence[Call], exercise.cases), SEARCH_CALL_STEPS if exercise.searches else CALL_STEPS
    with Guard(reach, swaps, shared=SharedWork(reach) if exercise.searches else None) as guard:
        miss = None
        for case in cases:
            miss = guard.attempt(answer, case.args, steps)
            if miss is not None or step_counter.used > ALL_STEPS or characters > MOST_CHARACTERS:
                break
    if miss is not None and swaps and isinstance(miss.error, UnknownCaseError):
        raise miss.error
    if miss is not None:
        meaning = "" if miss.error is None else explanation(miss.error)
        texts = [miss.kind, miss.fault or "", wording.what_happened(miss), meaning, miss.printed]
        sheet["stopped"] = {"texts": list(map(str, texts)), "blocks": miss.blocks}
    return sheet


def verdict(exercise: Exercise, sheet: Mapping[str, Any]) -> Result:
    """The sheet is not trusted. It passes only by holding every case's right answer. A malformed one raises."""
    cases, replies = cast(Sequence[Call], exercise.cases), unpack(sheet["values"])
    order, notes = sheet["order"][: len(cases)], list(map(str, sheet["notes"]))

    def compared(case: Call, place: int) -> Miss | None:
        got, after = replies[place]
        return case.compare(got, after if type(after) is list else case.args)

    def seen() -> Iterator[tuple[Call, Miss | None]]:
        return zip(cases, map(compared, cases, order), strict=False)

    place, case, miss = next(
        ((place, case, miss) for place, (case, miss) in enumerate(seen()) if miss), (len(order), None, None)
    )
    result = Result(exercise.name, "failed", cases=place + 1, notes=notes)
    if place == len(cases):
        return replace(result, status="passed", cases=place, exhaustive=not exercise.samples, lines=[_proof(exercise)])
    if case is None or miss is None:
        if sheet["stopped"] is None:
            return replace(result, status="not judged", cases=place, lines=[TOO_SLOW.format(place, len(cases))])
        kind, fault, did, result.explanation, result.printed = map(str, sheet["stopped"]["texts"])
        case, miss = cases[place], Miss(cast(Any, "error" if kind == "value" else kind), did, fault=fault or None)
        result.blocks = [(str(title), str(text)) for title, text in sheet["stopped"]["blocks"]]
    wanted, squares = case.wanted(miss)
    result.board, result.squares = case.board, tuple(squares if miss.squares is None else miss.squares)
    result.lines = [wording.what_happened(miss), miss.wanted or wanted]
    result.call = result.try_it = case.code(exercise.name)
    result.may_hang = miss.kind == "endless"
    for mistake in exercise.mistakes:
        spread = islice(zip(cases, order, strict=False), 0, None, len(order) // SAMPLE_SIZE + 1)
        if cast(ActsAsRecorded, mistake.sign).fits(case, miss, ((each, compared(each, at)) for each, at in spread)):
            return replace(result, mistake=mistake.id, nudge=mistake.nudge.replace("{function}", "function"))
    if miss.kind == "value" and all(got is None for got, _ in replies):
        result.mistake, result.nudge = "never-returns", ONLY_NONE
    return result


def _proof(exercise: Exercise) -> str:
    return f"Checked {exercise.proof}."
