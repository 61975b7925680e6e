"""Runs the notebooks in solutions/ to refresh their outputs, and makes the learner's copies in notebooks/.

python -m tools.build_lessons          every lesson
python -m tools.build_lessons 04 05    only those whose names start like this
"""

import ast
import copy
import hashlib
import json
import re
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from tictac.checking.running.stand_ins import parameters_of
from tictac.course.course import load_course
from tictac.course.files import NOTEBOOKS, SOLUTIONS, answered_exercise

Notebook = dict[str, Any]

REFERENCE = Path(__file__).parents[1] / "docs" / "reference.md"
CELL_SECONDS = 120
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
BLANK_PAGE = "# Your code goes here, above the last line.\n"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def stub(source: str) -> str:
    """An answer's cell with only the `def` lines and docstrings left, and the check. A whole program has no outline."""
    name = answered_exercise(source)
    if name is None:
        return source
    exercise = load_course().exercises[name]
    if exercise.verdict_on:
        return f'{exercise.starting_point or BLANK_PAGE}\n\n\nreferee("{name}")'
    answer = next(node for node in ast.parse(source).body if getattr(node, "name", None) == name)
    return f"{_outline(answer, source.splitlines())}\n\n\ncheck({name})"


def _outline(node: Any, lines: list[str]) -> str:
    first = node.body[0]
    heading = "\n".join(lines[node.lineno - 1 : first.end_lineno if ast.get_docstring(node) else node.lineno])
    methods = [inner for inner in node.body if isinstance(inner, ast.FunctionDef)]
    if isinstance(node, ast.ClassDef) and methods:
        return "\n\n".join([heading, *(_outline(method, lines) for method in methods)])
    return f"{heading}\n{' ' * first.col_offset}..."


def learner_copy(lesson: Notebook) -> Notebook:
    notebook = copy.deepcopy(lesson)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(source=stub(cell["source"]), outputs=[], execution_count=None)
        else:
            cell["source"] = re.sub(r"\n<!-- shows: .* -->", "", cell["source"])  # That is for the tests.
    return notebook


def tidy(notebook: Notebook) -> None:
    """Take out whatever would differ from one build, or one machine, to the next."""
    notebook.update(metadata=nbformat.from_dict(METADATA), nbformat_minor=5)
    ids: set[str] = set()
    for cell in notebook["cells"]:
        cell_id = hashlib.sha256(cell["source"].encode()).hexdigest()[:8]
        while cell_id in ids:
            cell_id += "x"
        ids.add(cell_id)
        cell.update(id=cell_id, metadata={})
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)  # It names a widget that died with its kernel.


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
    (NOTEBOOKS / path.name).write_text(as_text(learner_copy(lesson)), encoding="utf-8", newline="\n")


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
