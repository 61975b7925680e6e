"""Reads a course folder, checks all of it, and gives the course as data."""

import ast
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tictac.checker.loading.documents import read_document
from tictac.course import files
from tictac.course.course import Course, CourseError, OwnCourse, OwnLesson, load_course
from tictac.course.instructor.lessons import lessons_in
from tictac.course.instructor.settings import Settings
from tictac.course.instructor.sources import Declared, declared_in, importing_from, starter_code
from tictac.course.instructor.tables import problems_with, table_of
from tictac.course.published import course_with, fingerprint
from tictac.views.words import counted

SHORTEST_LEAK = 16  # characters of a model answer, without its spaces


def read_course(folder: Path) -> Course:
    """A CourseError lists every problem, each with its file and line."""
    try:
        settings = Settings.read(folder)
        with _second_run(folder) as second_run:
            try:
                with importing_from(folder):
                    lessons, problems = _checked(folder, settings, second_run)
            finally:
                second_run.kill()
    except OSError as error:
        raise CourseError(f"{error.filename or folder} cannot be read: {error.strerror}.") from error
    if problems:
        problems = list(dict.fromkeys(problems))
        raise CourseError("\n".join([f"The course has {counted(len(problems), 'problem')}.", *problems]))
    course = course_with(settings.course(lessons, starter_code(folder)))
    worths = [course.worth(each.name) for lesson in course.graded_lessons or [] for each in lesson.exercises]
    if not sum([*worths, *settings.table("program").values(), *settings.table("manual").values()]):
        raise CourseError(f"{settings.path}:1: No exercise is worth any points. Declare one, or name some lessons.")
    return course


def _checked(
    folder: Path, settings: Settings, second_run: "subprocess.Popen[bytes]"
) -> tuple[list[OwnLesson], list[str]]:
    ours = load_course()
    problems: list[str] = []
    declared = declared_in(folder, problems)
    names = None if problems else [*ours.exercises, *(each.exercise.name for each in declared)]
    problems += [*settings.problems(names), *_clashes(declared, settings)]
    tables = {}
    for each in declared:
        try:
            tables[each] = table_of(each)
        except CourseError as error:
            problems.append(str(error))
    others = json.loads(second_run.communicate()[0].rpartition(b"\n")[2] or b"{}")
    for each, table in tables.items():
        if others.get(table.name) != fingerprint(table):
            problems.append(
                each.use_of_chance()
                or f"{each.at()}: {table.name} gives other answers on a second run. Does it use chance, the time or "
                "the order of a set? If several answers are right, use any_of= or any_order=."
            )
        else:
            problems += problems_with(each, table, ours.reference_names())
    if problems:
        return [], problems
    lessons = lessons_in(folder, tables, problems)
    problems += _leaked_answers(declared, lessons, folder)
    return lessons, problems


def _clashes(declared: list[Declared], settings: Settings) -> Iterator[str]:
    """A name of ours is free for them, unless their learners are also given the lesson that has it."""
    homes = {"check": "tictac"}
    with suppress(CourseError):
        lessons = course_with(OwnCourse("", settings.lessons, {}, [])).given_out
        homes |= {
            e.name: f"lesson {each.label}, which your course includes" for each in lessons for e in each.exercises
        }
    homes |= {name: f"[{key}] in {settings.path.name}" for key in ("program", "manual") for name in settings.table(key)}
    for each in declared:
        name = each.exercise.name
        if name in homes:
            yield f"{each.at()}: The name {name} is taken already, in {homes[name]}. Keep only one of the two."
        homes.setdefault(name, each.at())


def _leaked_answers(declared: list[Declared], lessons: list[OwnLesson], folder: Path) -> Iterator[str]:
    """A model answer that has been pasted into a hint, a nudge or a lesson's text."""
    texts = ["".join(cell["source"]) for lesson in lessons for cell in lesson.notebook["cells"]]
    for table in (table for lesson in lessons for table in lesson.exercises if not table.private):
        texts += [*table.hints, *(each.nudge for each in table.mistakes)]
    texts += [table.traits["usage"] for lesson in lessons for table in lesson.exercises]
    given_out = _bare("".join([*texts, *starter_code(folder).values()]))
    answers = [(each.at(), each.path.read_bytes().decode(errors="replace"), each.definition) for each in declared]
    for lesson in (each for each in lessons if (folder / f"{each.name}.ipynb").exists()):
        path, names = folder / f"{lesson.name}.ipynb", [table.name for table in lesson.exercises]
        for number, cell in enumerate(read_document(path.read_bytes(), path.name).cells, start=1):
            nodes = ast.parse(cell).body if files.answered_exercise(cell) in names else []
            functions = [
                node for node in nodes if isinstance(node, (ast.FunctionDef, ast.ClassDef)) and node.name in names
            ]
            answers += [(f"{path}, code cell {number}", cell, each) for each in functions]
    for place, source, definition in answers:
        if definition and (body := definition.body[ast.get_docstring(definition) is not None :]):
            answer = _bare("".join(ast.get_source_segment(source, each) or "" for each in body))
            lines = _bare("".join(source.splitlines()[body[0].lineno - 1 : definition.end_lineno]))  # with comments
            if len(answer) >= SHORTEST_LEAK and (answer in given_out or lines in given_out):
                where = "a hint, a nudge, a lesson or a starter file"
                yield f"{place}: The model answer to {definition.name} is in {where}."


def _bare(code: str) -> str:
    return re.sub(r"""[\s"'#]""", "", code)


def _second_run(folder: Path) -> "subprocess.Popen[bytes]":
    """In another process, since random numbers and the order of a set can be the same all through one."""
    start = f"import sys; sys.path.insert(0, {str(files.PACKAGE.parent)!r}); from {__name__} import _print_fingerprints"
    return subprocess.Popen(
        [sys.executable, "-PB", "-c", f"{start}; _print_fingerprints(sys.argv[1])", str(folder)],
        env=os.environ | {"PYTHONHASHSEED": "random"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )


def _print_fingerprints(folder: str) -> None:
    found = {}
    with importing_from(Path(folder)):
        for each in declared_in(Path(folder), []):
            with suppress(CourseError):
                found[each.exercise.name] = fingerprint(table_of(each))
    print(f"\n{json.dumps(found)}", end="")
