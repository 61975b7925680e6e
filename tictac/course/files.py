"""The course's files: where the notebooks are, what is in them, and how to write a file safely."""

import ast
import json
import os
import re
import shutil
import sys
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import resources
from pathlib import Path

from tictac.checker.loading.statements import Statement, parse

PACKAGE = Path(str(resources.files("tictac"))).resolve()
# A wheel carries the notebooks inside the package. In a clone they are beside it.
_LESSONS = PACKAGE / "_lessons" if (PACKAGE / "_lessons").is_dir() else PACKAGE.parent
NOTEBOOKS = _LESSONS / "notebooks"
SOLUTIONS = _LESSONS / "solutions"
TRIES_TO_REPLACE = 50


def package_files() -> dict[str, Path]:
    """Every file that the wheel has, by its name there, wherever this copy keeps it."""
    files = {
        f"tictac/{path.relative_to(PACKAGE).as_posix()}": path
        for path in sorted(PACKAGE.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }
    lessons = [path for folder in (NOTEBOOKS, SOLUTIONS) for path in sorted(folder.glob("*.ipynb"))]
    return files | {f"tictac/_lessons/{path.parent.name}/{path.name}": path for path in lessons}


def answered_exercise(source: str) -> str | None:
    """The exercise that a cell answers: it defines something, and ends by checking it."""
    try:
        *before, last = ast.parse(source).body
    except (SyntaxError, ValueError):
        return None
    defined = [node.name for node in before if isinstance(node, (ast.FunctionDef, ast.ClassDef))]
    return next((name for name in defined if ast.unparse(last) in (f"check({name})", f"referee({name!r})")), None)


@cache
def model_answers(lesson: str) -> dict[str, str]:
    """The source of each model answer in a lesson, without the line that checks it."""
    answers: dict[str, dict[str, str]] = {}
    for source in code_cells(SOLUTIONS / f"{lesson}.ipynb"):
        if name := answered_exercise(source):
            # A program is built over several cells, each of which replaces some of its functions.
            parts = answers.setdefault(name, {})
            for part in source.rstrip().rpartition("\n")[0].strip().split("\n\n\n"):
                heading = part.split("(")[0]
                parts.pop(heading, None)
                parts[heading] = part
    return {name: "\n\n\n".join(parts.values()) + "\n" for name, parts in answers.items()}


def packages_imported(notebook: Path | bytes) -> set[str]:
    """What a lesson imports, apart from tictac and the standard library."""
    imports = (statement for statement in statements_in(notebook) if statement.is_import)
    return {statement.package for statement in imports} - sys.stdlib_module_names - {"tictac"}


def statements_in(notebook: Path | bytes) -> list[Statement]:
    return parse(code_cells(notebook)).statements


def code_cells(notebook: Path | bytes) -> list[str]:
    cells = json.loads(notebook if isinstance(notebook, bytes) else notebook.read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def leading_to(notebook: bytes, link: str | None, others: Collection[str]) -> bytes:
    """One of our lessons in a course that has only some: it ends with this link, and links to no file but `others`."""
    contents = json.loads(notebook)
    for cell in (each for each in contents["cells"] if each["cell_type"] == "markdown"):
        text = re.sub(r"(?m)^Next: \[.*", lambda _: f"Next: {link}" if link else "", "".join(cell["source"]))
        cell["source"] = re.sub(
            r"\[([^]]*)\]\((\w+\.ipynb)\)", lambda found: found[0 if found[2] in others else 1], text.rstrip()
        )
    return json.dumps(contents, indent=1).encode()


def new_folder(parent: Path, prefix: str) -> Path:
    """Not by `tempfile`. On Windows, that loops where it may not write, and what is moved out of it stays private."""
    folder = parent / f"{prefix}{os.urandom(6).hex()}"
    folder.mkdir()
    return folder


@contextmanager
def scratch_in(parent: Path) -> Iterator[Path]:
    folder = new_folder(parent, ".tictac-")
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def write_whole(path: Path, contents: bytes) -> None:
    """Write a file so that it is either all there or not changed, whatever interrupts."""
    draft = path.with_name(f".tictac-{os.urandom(6).hex()}{path.suffix}")  # A folder for it is slow on the site.
    try:
        draft.write_bytes(contents)
        replace_file(draft, path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def replace_file(source: Path, target: Path) -> None:
    """Windows refuses while another program has the target open, as a reader or a virus scanner does for a moment."""
    for _ in range(TRIES_TO_REPLACE if sys.platform == "win32" else 0):
        try:
            return os.replace(source, target)
        except PermissionError:
            time.sleep(0.02)
    os.replace(source, target)
