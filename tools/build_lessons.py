"""Runs the notebooks in solutions/ to refresh their outputs, and makes the learner's copies in notebooks/.

python -m tools.build_lessons          every lesson
python -m tools.build_lessons 04 05    only those whose names start like this
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from tictac.checker.stand_ins import parameters_of
from tictac.course.course import load_course
from tictac.course.files import NOTEBOOKS, SOLUTIONS
from tictac.course.instructor.notebooks import Notebook, learner_copy, tidy

REFERENCE = Path(__file__).parents[1] / "docs" / "reference.md"
CELL_SECONDS = 120


def read(path: Path) -> Notebook:
    notebook: Notebook = nbformat.read(path, as_version=4)
    return notebook


def as_text(notebook: Notebook) -> str:
    return str(nbformat.writes(nbformat.from_dict(json.loads(json.dumps(notebook))))) + "\n"


def build(path: Path) -> None:
    lesson: Any = read(path)
    NotebookClient(lesson, timeout=CELL_SECONDS, kernel_name="python3", coalesce_streams=True).execute()
    tidy(lesson)
    path.write_text(as_text(lesson), encoding="utf-8", newline="\n")
    (NOTEBOOKS / path.name).write_text(
        as_text(learner_copy(lesson, load_course().exercises)), encoding="utf-8", newline="\n"
    )


def exercise_table() -> str:
    rows = ["| Lesson | Exercises |", "|---|---|"]
    for lesson in load_course().lessons:
        calls = (f"`{each.name}({', '.join(parameters_of(each))})`" for each in lesson.exercises)
        rows.append(f"| {lesson.label} | {', '.join(calls)} |")
    return "\n".join(rows) + "\n"


def main(starts: list[str]) -> None:
    paths = [path for path in sorted(SOLUTIONS.glob("*.ipynb")) if path.name.startswith(tuple(starts or [""]))]
    if not paths:
        sys.exit(f"No notebook in {SOLUTIONS} has a name that starts like that.")
    for path in paths:
        print(path.name, flush=True)
        build(path)
    text = re.sub(r"\| Lesson \| Exercises \|\n(\|.*\n)+", exercise_table(), REFERENCE.read_text(encoding="utf-8"))
    REFERENCE.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
