"""Runs an instructor's Python files, and finds the exercises that they declare."""

import ast
import dis
import inspect
import io
import linecache
import random
import re
import sys
import traceback
from collections.abc import Collection, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from tictac.checker.exercise import Exercise
from tictac.checker.loading.documents import decode_source
from tictac.checker.loading.statements import parse
from tictac.course.course import load_course
from tictac.runtime.reachable import Reach, code_within

STARTER = "starter"  # the folder of files that students start from
ON_LOADING = 'Your file is run when it is loaded. Put its game under `if __name__ == "__main__":`.'


@dataclass(eq=False)
class Declared:
    exercise: Exercise
    path: Path
    variables: dict[str, Any]  # of its file
    models: Collection[Any] = ()  # all of the course's
    starting_point: str = ""  # its definition in the starter files

    @cached_property
    def definition(self) -> ast.FunctionDef | ast.ClassDef | None:
        nodes = ast.walk(ast.parse(self.path.read_bytes()))
        found = (node for node in nodes if isinstance(node, (ast.FunctionDef, ast.ClassDef)))
        return next((node for node in found if node.name == self.exercise.name), None)

    def use_of_chance(self) -> str:
        """A refusal that names the line, if the model answer uses `random`."""
        for function in Reach(self.exercise.reference).functions:
            for step in (step for code in code_within(function.__code__) for step in dis.get_instructions(code)):
                value = function.__globals__.get(step.argval) if step.opname == "LOAD_GLOBAL" else None
                is_import = step.opname == "IMPORT_NAME" and step.argval == "random"
                if step.positions and (
                    is_import or value is random or type(getattr(value, "__self__", 0)) is random.Random
                ):
                    place = self.path.with_name(Path(function.__code__.co_filename).name)
                    return (
                        f"{place}:{step.positions.lineno}: {self.exercise.name} uses chance, so it has no one right "
                        "answer. Give any_of= a function that lists the right results. If it prints or changes an "
                        "argument, give via= a function that calls it and returns what must always hold."
                    )
        return ""

    def at(self, words: str = "") -> str:
        """The file, and the line of its `def`; or of the next that has these words."""
        definition = self.definition
        start = definition.lineno if definition else 1
        lines = enumerate(linecache.getlines(str(self.path))[start - 1 :], start)
        return f"{self.path}:{next((number for number, line in lines if words in line), start)}"


def python_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.py") if not path.name.startswith(".") and path.is_file())


def starter_files(folder: Path) -> dict[str, bytes]:
    paths = {path.relative_to(folder / STARTER).as_posix(): path for path in sorted((folder / STARTER).rglob("*"))}
    return {
        name: path.read_bytes()
        for name, path in paths.items()
        if path.is_file() and not re.search(r"(^|/)(\.|__pycache__)", name)
    }


def starter_code(folder: Path) -> dict[str, str]:
    return {name: decode_source(data)[0] for name, data in starter_files(folder).items() if name.endswith(".py")}


@contextmanager
def importing_from(folder: Path) -> Iterator[None]:
    """The files can import each other. Nothing of them is left behind, on the disk or among the modules."""
    names = {path.stem for path in python_files(folder)} - sys.modules.keys()
    was_writing, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    sys.path.append(str(folder))
    sys.path_importer_cache.pop(str(folder), None)
    linecache.checkcache()
    keyboard, sys.stdin = sys.stdin, io.StringIO()
    try:
        with redirect_stdout(io.StringIO()):
            yield
    finally:
        sys.stdin = keyboard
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
    for path in (each for each in python_files(folder) if b"exercise" in each.read_bytes()):
        try:
            variables = vars(_run(path))
        except (Exception, SystemExit) as error:
            problems.append(failure(error, folder, f"{path}:1") + f" {ON_LOADING}" * isinstance(error, EOFError))
            continue
        problems += _written_twice(path)
        for value in variables.values():
            if isinstance(value, Exercise) and value not in ours:
                home = getattr(inspect.unwrap(value.reference), "__globals__", {}).get("__file__", "")
                if value not in found or Path(home).name == path.name:  # Another file may have imported it.
                    found.pop(value, None)
                    found[value] = Declared(value, path, variables)
    statements = parse(list(starter_code(folder).values()), is_script=True).statements
    starts = {name: each.source for each in statements if isinstance(each.node, ast.FunctionDef) for name in each.binds}
    for declared in found.values():
        declared.models = [each.reference for each in found]
        declared.starting_point = starts.get(declared.exercise.name, "")
        # The models find each other under their names, just as they would with no decorator.
        variables = declared.variables
        variables |= {name: each.reference for name, each in variables.items() if isinstance(each, Exercise)}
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
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            if node.name in lines:
                yield f"{path}:{node.lineno}: {node.name} is an exercise already, on line {lines[node.name]}."
            elif any(ast.unparse(each).partition("(")[0].endswith("exercise") for each in node.decorator_list):
                lines[node.name] = node.lineno
