"""An instructor's course as plain data, in which each exercise is a table of cases. `teaching/` makes it.

There is no code in it, so no model answer can leave the instructor's folder. Only the grader has all of it.
"""

import hashlib
import json
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from inspect import Parameter, Signature
from pathlib import Path
from typing import Any

from tictac.authoring.mistakes.shared import FOR_ANSWERS
from tictac.checking.cases import BoardCall, Call, Case, Returns, SizeCall
from tictac.checking.comparing import equality
from tictac.checking.comparing.plain import pack, unpack, unpack_column
from tictac.checking.exercise import Exercise, Mistake
from tictac.checking.explaining.recorded import ActsAsRecorded
from tictac.checking.running.stand_ins import UnknownCaseError
from tictac.course import files
from tictac.course.course import Course, CourseError, Lesson, load_course

FILE_NAME = "tictac-course.json"
FORMAT = 1
CALLS = {kind.__name__: kind for kind in (Call, BoardCall, SizeCall)}
COMPARISONS: dict[str, Any] = {
    name: getattr(equality, name)
    for name in ("same", "same_in_any_order", "one_of", "same_number", "same_text", "same_groups")
}
# What is left of a private exercise for a learner, and for the process that runs a student's code.
FOR_LEARNERS = ("name", "parameters", "private")
FOR_ANSWERING = (*FOR_LEARNERS, "arguments", "traits")

Data = dict[str, Any]
in_use: list[Course] = []  # A grader's process is told its course, and must not look for one.


def keeping(data: Data, of_private: tuple[str, ...]) -> Data:
    def cut(exercise: Data) -> Data:
        return {key: value for key, value in exercise.items() if key in of_private or not exercise["private"]}

    return data | {"lessons": [each | {"exercises": list(map(cut, each["exercises"]))} for each in data["lessons"]]}


def fingerprint(table: Data) -> str:
    """It changes when what is right does."""
    if table["comparison"] == "same_in_any_order":
        table = table | {"expected": [repr(equality.in_order(each)) for each in unpack_column(table["expected"])]}
    return hashlib.sha256(
        json.dumps([table[key] for key in ("arguments", "expected", "comparison")]).encode()
    ).hexdigest()[:16]


def course_from(data: Data) -> Course:
    if data["format"] != FORMAT:
        raise CourseError("It was made by a newer tictac. Install that version.")
    ours = load_course()
    own = [
        Lesson(each["name"], each["title"], [exercise_from(table, each["name"]) for table in each["exercises"]])
        for each in data["lessons"]
    ]
    return Course(ours.package, ours.lessons + own, ours.given, ours.notebooks, data)


def course_here() -> Course:
    """The course that a learner is doing: their instructor's, if its file is in this folder or in the site."""
    return in_use[-1] if in_use else course_in(Path())


def course_in(folder: Path) -> Course:
    return _looked_for(folder)[0]


def why_no_course(folder: Path) -> str:
    """What is wrong with the file of an instructor's course, if there is one that cannot be used."""
    return _looked_for(folder)[1]


def _looked_for(folder: Path) -> tuple[Course, str]:
    for path in (folder / FILE_NAME, files.PACKAGE / FILE_NAME):
        try:
            details = path.stat()
        except OSError:
            continue
        return _read(path.absolute(), details.st_mtime_ns, details.st_size)
    return load_course(), ""


@lru_cache(maxsize=2)
def _read(path: Path, *_version: int) -> tuple[Course, str]:
    try:
        return course_from(json.loads(path.read_bytes())), ""
    except (CourseError, OSError, ValueError, LookupError, TypeError, RecursionError) as error:
        reason = error if isinstance(error, CourseError) else "It is damaged. Ask your instructor for a new copy."
        return load_course(), f"{FILE_NAME} cannot be used. {reason}"


def exercise_from(table: Mapping[str, Any], lesson: str) -> Exercise:
    def make_cases() -> list[Case]:
        arguments = list(zip(*map(unpack_column, table.get("arguments", [])), strict=True))
        if "expected" not in table:
            return [Call(Returns(), None, *args) for args in arguments]
        reasons = cache(lambda: dict(zip(map(repr, arguments), unpack_column(table["reasons"]), strict=True)))
        returns = Returns(
            COMPARISONS[table["comparison"]],
            (lambda *args: reasons()[repr(args)]) if "reasons" in table else None,
            table["board_place"],
            on_empty_board=table["on_empty_board"],
        )
        call = CALLS[table["call"]]
        return [
            call(returns, each, *args) for each, args in zip(unpack_column(table["expected"]), arguments, strict=True)
        ]

    scope = table.get("proof", "").replace("{", "{{").replace("}", "}}")
    exercise = Exercise(None, lesson, make_cases, scope, table.get("hints", []), **table.get("traits", {}))
    exercise.shared, exercise.private, exercise.has_solution = FOR_ANSWERS, table["private"], False
    exercise.reference = _looking_up(exercise, table)
    exercise.mistakes = [
        Mistake(each["id"], each["nudge"], "", ActsAsRecorded(exercise, each["record"]))
        for each in table.get("mistakes", [])
    ]
    return exercise


def _looking_up(exercise: Exercise, table: Mapping[str, Any]) -> Callable[..., Any]:
    """A ready-made answer, which can stand in for the learner's under a later exercise."""
    name = table["name"]
    signature = Signature([Parameter(each, Parameter.POSITIONAL_OR_KEYWORD) for each in table["parameters"]])

    @cache
    def answers() -> dict[str, Any]:
        return {repr(case.args): case.expected for case in exercise.cases if isinstance(case, Call)}

    def reference(*args: Any, **options: Any) -> Any:
        question = repr(tuple(unpack(pack(each)) for each in signature.bind(*args, **options).args))
        if question not in answers():
            raise UnknownCaseError(f"the ready-made {name} knows only the cases that its check tries")
        answer = answers()[question]
        return unpack(pack(min(answer, key=repr) if table["comparison"] == "one_of" else answer))

    reference.__name__ = reference.__qualname__ = name
    vars(reference)["__signature__"] = signature
    return reference
