"""A private exercise is checked in two halves. The student's process only answers, and the grader's compares."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from tictac.checker.cases import Call, Function
from tictac.checker.comparing.behaviour import Behaviour
from tictac.checker.comparing.running import try_cases
from tictac.checker.comparing.serializing import pack, unpack
from tictac.checker.exercise import Exercise
from tictac.checker.explaining import wording
from tictac.checker.explaining.diagnosis import SAMPLE_SIZE
from tictac.checker.explaining.errors import explanation
from tictac.checker.explaining.recorded import ActsAsRecorded
from tictac.checker.judge import Judge
from tictac.checker.result import Result
from tictac.checker.stand_ins import UnknownCaseError, stand_in
from tictac.runtime.failure import Miss
from tictac.runtime.reachable import Reach
from tictac.runtime.steps import step_counter
from tictac.runtime.tracebacks import error_miss

MOST_CHARACTERS = 2**22  # in all of one run's different behaviours
MOST_CALLS = 600_000
FULL = "the sheet is full"
ONLY_NONE = "Every answer is None. A function gives None if it ends without reaching a `return` that has a value."
SENT = ("value", "arguments", "raised", "printed", "unprompted", "asked", "is_lazy", "has_aliases")


def answer_sheets(judge: Judge, exercise: Exercise, function: Function) -> Iterator[dict[str, Any]]:
    """What the function does on each case: with the reference for any faulty earlier answer, and then as it is."""
    reach = Reach(function)
    if faulty := judge.faulty_helpers(exercise, function, reach):
        swaps = {each.name: stand_in(each, reach.value_of(each.name)) for each in faulty}
        notes = [wording.STOOD_IN[status].format(each.name) for each, status in faulty.items()]
        helped = _Sheet(exercise, function, reach, swaps)
        if not any(isinstance(error, UnknownCaseError) for error in helped.errors.values()):
            yield helped.as_data() | {"notes": notes}
    yield _Sheet(exercise, function, reach, {}).as_data()


class _Sheet:
    """The cases run just as any others do, with the same limits and repeats. But each is only noted, and passes."""

    def __init__(self, exercise: Exercise, function: Function, reach: Reach, swaps: Mapping[str, Any]) -> None:
        self.errors: dict[int, Exception] = {}  # by behaviour
        self._behaviours: list[Any] = []
        self._calls: list[int] = []  # a case's number and its behaviour's, for each call
        self._places: dict[str, int] = {}
        self._characters = 0
        cases = [_Noted(self, *each) for each in enumerate(cast(Sequence[Call], exercise.cases))]
        self._trial = try_cases(exercise, cases, function, reach, swaps)

    def note(self, number: int, seen: Behaviour) -> Miss | None:
        parts = [getattr(seen, name) for name in SENT]
        key = repr(parts)
        if key not in self._places or " at 0x" in key:  # An address says nothing of what is there.
            self._places[key] = len(self._behaviours)
            self._behaviours.append(list(map(pack, parts)))
            self._characters += len(str(self._behaviours[-1]))
        if seen.error is not None:
            self.errors.setdefault(self._places[key], seen.error)
        self._calls += [number, self._places[key]]
        is_full = self._characters > MOST_CHARACTERS or len(self._calls) > 2 * MOST_CALLS
        return Miss("conduct", fault=FULL) if is_full else None

    def as_data(self) -> dict[str, Any]:
        firsts = {type(error): error for error in reversed(self.errors.values())}
        errors = {kind.__name__: _texts(error_miss(error)) for kind, error in firsts.items()}
        data: dict[str, Any] = {"behaviours": self._behaviours, "calls": self._calls, "errors": errors}
        data |= {"stopped": None, "notes": []}
        if missing := firsts.get(ModuleNotFoundError):
            data["lacks"] = getattr(missing, "name", "")
        if (miss := self._trial.miss) and miss.fault != FULL:
            data["stopped"] = {"case": cast(_Noted, self._trial.case).number, **_texts(miss)}
        return data


class _Noted(Call):
    __slots__ = ("number", "sheet")

    def __init__(self, sheet: _Sheet, number: int, call: Call) -> None:
        super().__init__(call.returns, None, *call.args)
        self.sheet, self.number, self.board, self.details = sheet, number, call.board, call.details

    def run(self, function: Function) -> Miss | None:
        seen = self.observe(function, catches=True)
        if isinstance(seen.error, RecursionError):  # The limit may be to blame, so this is for `try_cases` to decide.
            raise seen.error
        return step_counter.stopped or self.sheet.note(self.number, seen)


def _texts(miss: Miss) -> dict[str, Any]:
    meaning = "" if miss.error is None else explanation(miss.error)
    texts = [miss.kind, miss.fault or "", wording.what_happened(miss), meaning, miss.printed]
    return {"texts": list(map(str, texts)), "blocks": miss.blocks}


def verdict(exercise: Exercise, sheet: Mapping[str, Any]) -> Result:
    """The sheet is not trusted. It passes only if it has every case, and is right each time. A malformed one raises."""
    cases = cast(Sequence[Call], exercise.cases)
    behaviours = [Behaviour(**dict(zip(SENT, unpack(each), strict=True))) for each in sheet["behaviours"]]
    misses: dict[int, Miss | None] = {}
    for number, place in dict.fromkeys(zip(sheet["calls"][::2], sheet["calls"][1::2], strict=True)):
        if type(number) is not int or number < 0:
            raise ValueError("not the number of a case")
        misses[number] = misses.get(number) or cases[number].compare(behaviours[place])
    right = sum(miss is None for miss in misses.values())
    result = Result(exercise.name, "failed", cases=right, notes=list(map(str, sheet["notes"])))
    if right == len(cases):
        return replace(result, status="passed", exhaustive=not exercise.samples, lines=[f"Checked {exercise.proof}."])
    if "lacks" in sheet:
        return replace(result, status="not judged", lines=[wording.NO_MODULE.format(sheet["lacks"])])
    if wrong := [number for number, miss in misses.items() if miss]:
        number = min(wrong)
        miss = cast(Miss, misses[number])
        told = sheet["errors"].get(miss.fault)
    elif told := sheet["stopped"]:
        kind, fault, did, *_ = map(str, told["texts"])
        number, miss = told["case"], Miss(cast(Any, "error" if kind == "value" else kind), did, fault=fault or None)
    else:
        lines = wording.too_slow(right, len(cases))
        return replace(result, status="not judged", untried=len(cases) - right, lines=lines)
    if told:
        result.explanation, result.printed = map(str, told["texts"][3:])
        miss.blocks = [(str(title), str(text)) for title, text in told["blocks"]]
    case = cases[number]
    wanted, squares = case.wanted(miss)
    result.cases, result.right = number + 1, [right, len({*misses, number}), len(cases)]
    result.board, result.squares = case.board, tuple(squares if miss.squares is None else miss.squares)
    result.lines = [wording.what_happened(miss), miss.wanted or wanted]
    result.blocks = miss.blocks + case.blocks(miss) + exercise.usage_blocks
    result.call = result.try_it = case.code(exercise.name)
    result.may_hang = miss.kind == "endless"
    spread = [(cases[each], its) for each, its in [*misses.items()][:: len(misses) // SAMPLE_SIZE + 1]]
    for mistake in exercise.mistakes:
        if cast(ActsAsRecorded, mistake.sign).fits(case, miss, spread):
            return replace(result, mistake=mistake.id, nudge=mistake.nudge.replace("{function}", "function"))
    if miss.kind == "value" and all(each.value is None for each in behaviours):
        result.mistake, result.nudge = "never-returns", ONLY_NONE
    return result
