"""An instructor's lessons: each of their notebooks, and a plain one for each file whose exercises are in none."""

import inspect
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from tictac.checker.exercise import Exercise
from tictac.checker.judge import Judge
from tictac.checker.loading.dependencies import needed_for
from tictac.checker.loading.documents import Unreadable, decode, read_document
from tictac.checker.loading.loader import Loader
from tictac.checker.loading.statements import parse
from tictac.course import files, published
from tictac.course.course import OwnCourse, OwnLesson, Table, load_course
from tictac.course.instructor.notebooks import Notebook, learner_copy, plain_lesson, tidy, with_rules
from tictac.course.instructor.sources import Declared, python_files, starter_files
from tictac.course.instructor.tables import told, verdict_on
from tictac.course.published import course_with, exercise_from


def lessons_in(folder: Path, tables: Mapping[Declared, Table], problems: list[str]) -> list[OwnLesson]:
    """In the order of their names."""
    exercises = {table.name: exercise_from(table, "") for table in tables.values()}
    waiting = {table.name: (declared, table) for declared, table in tables.items()}
    everything = OwnLesson("", "", list(tables.values()), {"cells": []})
    lessons: dict[Path, OwnLesson] = {}
    published.in_use.append(course_with(OwnCourse("", [], {}, [everything])))  # for a notebook's imports
    try:
        for path in sorted(each for each in folder.glob("*.ipynb") if not each.name.startswith(".")):
            try:
                cells = read_document(path.read_bytes(), path.name).cells
                lesson = with_rules(json.loads(decode(path.read_bytes())), exercises)
                notebook = tidy(learner_copy(lesson, load_course().exercises | exercises))
            except (Unreadable, ValueError, LookupError, TypeError, AttributeError) as error:
                problems.append(f"{path}:1: {error if isinstance(error, Unreadable) else 'The notebook is damaged.'}")
                continue
            problems += (f"{path}, code cell {cell}: {text}" for cell, text in _problems(cells, exercises, folder))
            names = [name for name in dict.fromkeys(map(files.answered_exercise, cells)) if name in exercises]
            problems += [f"{path}: {name} is in an earlier notebook too." for name in names if name not in waiting]
            own = [waiting.pop(name)[1] for name in names if name in waiting]
            lessons[path] = OwnLesson(path.stem, _title(notebook, path), own, notebook)
    finally:
        published.in_use.pop()
    for path in python_files(folder):
        if own_ones := [pair for pair in waiting.values() if pair[0].path == path]:
            problems += [
                f"{each.at()}: {each.exercise.name} needs a docstring, which is the task that learners read."
                for each, _ in own_ones
                if not each.exercise.reference.__doc__ and not starter_files(folder)
            ]
            title, _, introduction = inspect.cleandoc(own_ones[0][0].variables["__doc__"] or path.stem).partition("\n")
            tasks = [(exercises[table.name], each.exercise.reference) for each, table in own_ones]
            notebook = plain_lesson(title.rstrip("."), introduction.strip(), tasks)
            own = [table for _, table in own_ones]
            lessons[path] = OwnLesson(path.stem, title.rstrip("."), own, notebook)
    homes = {path.stem.casefold(): "tictac" for path in load_course().notebooks.glob("*.ipynb")}
    for path, own_lesson in lessons.items():
        if home := homes.get(path.stem.casefold()):
            names = [table.name for table in own_lesson.exercises]
            advice = (
                f"Rename this file, or give {names[0]} a cell there that ends in check({names[0]})."
                if home != "tictac" and names
                else "Rename it."
            )
            problems.append(f"{path}:1: There is a lesson called {path.stem} already, in {home}. {advice}")
        homes[path.stem.casefold()] = path.name
    return sorted(
        lessons.values(),
        key=lambda lesson: [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", lesson.name)],
    )


def _title(notebook: Notebook, path: Path) -> str:
    texts = (cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "markdown")
    found = re.search(r"(?m)^# +(?:\w+ · )?(.+)", "\n".join(texts))
    return found[1].strip() if found else path.stem


def _problems(cells: list[str], exercises: Mapping[str, Exercise], folder: Path) -> Iterator[tuple[int, str]]:
    program = parse(cells)
    answered = [files.answered_exercise(cell) or "" for cell in cells]
    unavailable = {path.stem for path in python_files(folder)}
    for broken in program.broken:
        if any(map(broken.defines, exercises)):
            yield broken.cell, f"An answer has a syntax error, so it cannot be taken out: {broken.message}."
    for each in program.statements:
        for name in each.binds & exercises.keys():
            if each.is_import and exercises[name].private:
                yield each.cell, f"{name} is private, so learners cannot import it."
            elif not each.is_import and answered[each.cell - 1] != name:
                yield each.cell, f"Learners would be given this {name}. An answer's cell must end in check({name})."
        if each.is_import and each.package in unavailable:
            yield each.cell, f"Learners are not given {each.package}.py, so they cannot import from it."
    variables = {"__name__": "__main__", **load_course().given}
    loader, ran = Loader({}, lambda _statement: True), set()
    for cell, name in enumerate(answered, start=1):
        if name in exercises:
            for each in needed_for([name], program, ()):
                if each.cell <= cell and each not in ran:
                    ran.add(each)
                    loader.run(each, variables)
            if not (result := verdict_on(variables.get(name), exercises[name], Judge(lambda _: [], {}))):
                yield cell, f"This answer to {name} does not pass. {told(result)}"
