"""An instructor's course as plain data, in which each exercise is a table of cases. `instructor/` makes it.

Its only code is any `via=` function, so no model answer can leave the instructor's folder. Only the grader has it all.
"""

import builtins
import hashlib
import json
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache, partial
from inspect import Parameter, Signature
from itertools import repeat
from pathlib import Path
from typing import Any, cast

from tictac.authoring.mistakes.shared import FOR_ANSWERS
from tictac.checker.cases import BoardCall, Call, Details, Function, Returns, SizeCall
from tictac.checker.comparing import equality
from tictac.checker.comparing.behaviour import Behaviour, copied
from tictac.checker.comparing.serializing import Column, unpack_column
from tictac.checker.exercise import Exercise, InstructorExercise, Mistake, PrivateExercise
from tictac.checker.explaining.recorded import ActsAsRecorded
from tictac.checker.stand_ins import UnknownCaseError
from tictac.course import files
from tictac.course.course import Course, CourseError, Lesson, OwnCourse, OwnLesson, RecordedMistake, Table, load_course

FILE_NAME = "tictac-course.json"
FORMAT = 2  # Format 1 lacks only fields that have a default.
CALLS = {kind.__name__: kind for kind in (Call, BoardCall, SizeCall)}
COMPARISONS: dict[str, Any] = {
    name: getattr(equality, name)
    for name in ("same", "same_items", "same_in_any_order", "one_of", "same_number", "same_text", "same_groups")
}
# What is left of a private exercise for a learner, and for the process that runs a student's code.
FOR_LEARNERS: tuple[str, ...] = ("name", "parameters", "private")
FOR_ANSWERING: tuple[str, ...] = (
    *FOR_LEARNERS,
    "arguments",
    "traits",
    "judged",
    "boards",
    "counts",
    "replies",
    "costly",
    "methods",
    "via",
)
FOR_ANSWERING += ("call", "board_place")

Data = dict[str, Any]
in_use: list[Course] = []  # A grader's process is told its course, and must not look for one.


def as_data(own: OwnCourse, of_private: tuple[str, ...] | None = None) -> Data:
    """`of_private` has the keys to keep of a private exercise. The default is all of them."""

    def cut(table: Table) -> Data:
        data = vars(table) | {"mistakes": list(map(vars, table.mistakes))}
        kept = of_private if of_private and table.private else data
        return {key: data[key] for key in kept if data[key] is not None}

    lessons = [vars(each) | {"exercises": list(map(cut, each.exercises))} for each in own.lessons]
    return {"format": FORMAT, **vars(own), "lessons": lessons}


def fingerprint(table: Table) -> str:
    """It changes when what is right does."""
    expected: Any = table.expected
    if table.comparison in ("same_items", "same_in_any_order"):
        expected = [repr(equality.in_order(each)) for each in unpack_column(expected)]
    others = filter(None, [table.effects, table.replies, table.traits.get("forbidden")])
    return hashlib.sha256(json.dumps([table.arguments, expected, table.comparison, *others]).encode()).hexdigest()[:16]


def course_from(data: Data) -> Course:
    if data["format"] > FORMAT:
        raise CourseError("It was made by a newer tictac. Install that version.")

    def table(fields: Data) -> Table:
        return replace(Table(**fields), mistakes=[RecordedMistake(**each) for each in fields.get("mistakes", [])])

    lessons = [OwnLesson(**each | {"exercises": list(map(table, each["exercises"]))}) for each in data["lessons"]]
    fields: Data = {key: data[key] for key in data.keys() - {"format"}} | {"lessons": lessons}
    return course_with(OwnCourse(**fields))


def course_with(own: OwnCourse) -> Course:
    ours = load_course()
    lessons = [
        Lesson(each.name, each.title, [exercise_from(t, each.name) for t in each.exercises]) for each in own.lessons
    ]
    theirs = {each.name for lesson in lessons for each in lesson.exercises}  # Such a name means their exercise.
    kept = [replace(lesson, exercises=[e for e in lesson.exercises if e.name not in theirs]) for lesson in ours.lessons]
    given = {name: helper for name, helper in ours.given.items() if name not in theirs}
    return Course(kept + lessons, given, ours.notebooks, own)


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


def exercise_from(table: Table, lesson: str) -> Exercise:
    scope = table.proof.replace("{", "{{").replace("}", "}}")
    kind = PrivateExercise if table.private else InstructorExercise
    exercise = kind(None, lesson, partial(_cases, table), scope, table.hints, shared=FOR_ANSWERS, **table.traits)
    exercise.can_stand_in = not (table.private or table.via or table.replies)
    exercise.reference = (
        _looking_up(exercise, table) if table.methods is None else type(table.name, (), dict.fromkeys(table.methods))
    )
    exercise.mistakes = [
        Mistake(each.id, each.nudge, "", ActsAsRecorded(exercise, each.record)) for each in table.mistakes
    ]
    return exercise


def _cases(table: Table) -> list[Call]:
    def values(column: Column | None) -> Iterable[Any]:
        return repeat(None) if column is None else unpack_column(column)

    arguments: list[Any] = list(zip(*map(unpack_column, table.arguments), strict=True))
    if table.counts:
        arguments = [args[:count] for args, count in zip(arguments or repeat(()), values(table.counts), strict=False)]
    reasons = cache(lambda: dict(zip(map(repr, arguments), values(table.reasons), strict=True)))
    is_lenient = table.comparison == "same" and not table.traits.get("returns_squares")
    returns = Returns(
        equality.same_number if is_lenient else COMPARISONS[table.comparison],
        (lambda *args: reasons()[repr(args)]) if table.reasons else None,
        table.board_place,
        on_empty_board=table.on_empty_board,
        judged=frozenset(table.judged),
        via=_via(table) if table.via else None,
    )
    call = CALLS[table.call]
    cases = [call(returns, each, *args) for each, args in zip(values(table.expected), arguments, strict=False)]
    columns = (table.boards, table.effects, table.replies, table.costly)
    for case, board, effects, replies, is_costly in zip(cases * any(columns), *map(values, columns), strict=False):
        case.board = board or case.board
        if effects or replies is not None or is_costly:
            case.details = Details(Behaviour(**effects or {}), replies, bool(is_costly))
    return cases


def _via(table: Table) -> Function:
    variables: dict[str, Any] = {"__name__": "tictac.via"}
    # Its file is said to be ours, so that a message never takes its lines for the learner's.
    exec(compile(table.traits["usage"], str(files.PACKAGE / "via"), "exec"), variables)
    return cast(Function, variables[table.via])


def _looking_up(exercise: Exercise, table: Table) -> Function:
    """A ready-made answer, which can stand in for the learner's under a later exercise."""
    name = table.name
    signature = Signature([Parameter(each, Parameter.POSITIONAL_OR_KEYWORD) for each in table.parameters])

    @cache
    def cases() -> dict[str, Call]:
        return {repr(case.args): case for case in cast(list[Call], exercise.cases)}

    def reference(*args: Any, **options: Any) -> Any:
        args = signature.bind_partial(*args, **options).args if options else args
        if (case := cases().get(repr(args))) is None:
            raise UnknownCaseError(f"the ready-made {name} knows only the cases that its check tries")
        model = case.details.model
        if model.printed:
            print(model.printed, end="")
        if model.raised:
            raise vars(builtins).get(model.raised[0], Exception)
        for given, after in zip(args, model.arguments or (), strict=False):
            if given != after:
                given.clear()
                (given.extend if type(given) is list else given.update)(copied(after))
        return copied(case.options[0])

    reference.__name__ = reference.__qualname__ = name
    vars(reference)["__signature__"] = signature
    return reference
