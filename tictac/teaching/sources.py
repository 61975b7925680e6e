"""Runs an instructor's Python files, and finds the exercises that they declare."""

import ast
import inspect
import io
import linecache
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from tictac.checking.exercise import Exercise
from tictac.course.course import load_course


@dataclass(eq=False)
class Declared:
    exercise: Exercise
    path: Path
    variables: dict[str, Any]  # of its file

    @property
    def definition(self) -> ast.FunctionDef | None:
        nodes = ast.walk(ast.parse(self.path.read_bytes()))
        found = [node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == self.exercise.name]
        return found[-1] if found else None

    def at(self, words: str = "") -> str:
        """The file, and the line of its `def`; or of the next that has these words."""
        definition = self.definition
        start = definition.lineno if definition else 1
        lines = enumerate(linecache.getlines(str(self.path))[start - 1 :], start)
        return f"{self.path}:{next((number for number, line in lines if words in line), start)}"


def python_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.py") if not path.name.startswith(".") and path.is_file())


@contextmanager
def importing_from(folder: Path) -> Iterator[None]:
    """The files can import each other. Nothing of them is left behind, on the disk or among the modules."""
    names = {path.stem for path in python_files(folder)} - sys.modules.keys()
    was_writing, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    sys.path.append(str(folder))
    sys.path_importer_cache.pop(str(folder), None)
    linecache.checkcache()
    try:
        with redirect_stdout(io.StringIO()):
            yield
    finally:
        sys.path.remove(str(folder))
        sys.dont_write_bytecode = was_writing
        for name in names:
            if is_in(folder, str(getattr(sys.modules.get(name), "__file__", ""))):
                del sys.modules[name]


def is_in(folder: Path, filename: str) -> bool:
    return bool(filename) and Path(filename).resolve().parent == folder.resolve()


def declared_in(folder: Path, problems: list[str]) -> list[Declared]:
    """In the order of the files' names, and then of their lines."""
    found: dict[Exercise, Declared] = {}
    ours = set(load_course().exercises.values())
    for path in python_files(folder):
        try:
            variables = vars(_run(path))
        except (Exception, SystemExit) as error:
            problems.append(failure(error, folder, f"{path}:1"))
            continue
        problems += _written_twice(path)
        for value in variables.values():
            if isinstance(value, Exercise) and value not in ours:
                home = getattr(inspect.unwrap(value.reference), "__globals__", {}).get("__file__", "")
                if value not in found or Path(home).name == path.name:  # Another file may have imported it.
                    found.pop(value, None)
                    found[value] = Declared(value, path, variables)
    return list(found.values())


def failure(error: BaseException, folder: Path, otherwise: str) -> str:
    """An exception, with the last of the instructor's lines that it came through."""
    places = [(each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)]
    places += [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
    own = [f"{folder / Path(name).name}:{line}" for name, line in places if is_in(folder, name) and name[0] != "<"]
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    notes = getattr(error, "__notes__", [])
    return " ".join([f"{own[-1] if own else otherwise}: {type(error).__name__}: {text}", *notes])


def _run(path: Path) -> ModuleType:
    known = find_spec(path.stem) if path.stem.isidentifier() and path.stem != "__main__" else None
    is_importable = known is not None and is_in(path.parent, known.origin or "")
    if is_importable:
        return __import__(path.stem)
    spec = spec_from_file_location(path.stem, path)  # Its name is a library's too, or has a space in it.
    assert spec is not None and spec.loader is not None
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _written_twice(path: Path) -> Iterator[str]:
    """The second would take the place of the first without a word."""
    lines: dict[str, int] = {}
    for node in ast.parse(path.read_bytes()).body:
        if isinstance(node, ast.FunctionDef):
            if node.name in lines:
                yield f"{path}:{node.lineno}: {node.name} is an exercise already, on line {lines[node.name]}."
            elif any(ast.unparse(each).partition("(")[0].endswith("exercise") for each in node.decorator_list):
                lines[node.name] = node.lineno
