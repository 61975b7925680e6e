"""The source of a `via=` function, with all that it needs from its file. Learners are given this, and no model."""

import ast
from pathlib import Path

from tictac.checker.cases import Function
from tictac.checker.explaining.source import definition_of
from tictac.checker.loading.documents import decode_source
from tictac.checker.loading.statements import Statement, parse
from tictac.course.course import CourseError
from tictac.course.instructor.sources import Declared, is_in, python_files
from tictac.runtime.reachable import Reach


def via_source(declared: Declared, via: Function) -> tuple[str, str]:
    """Its name, and the source that defines it."""
    code, folder = getattr(via, "__code__", None), declared.path.parent
    node = definition_of(code) if code and is_in(folder, code.co_filename) and not code.co_freevars else None
    if code is None or node is None:
        raise CourseError(
            f"{declared.at()}: via= takes a plain function, written at the top level of one of your files."
        )
    path = folder / Path(code.co_filename).name
    name = node.name if isinstance(node, ast.FunctionDef) else f"use_{declared.exercise.name}"
    statements = parse([decode_source(path.read_bytes())[0]], is_script=True, is_main=False).statements
    if isinstance(node, ast.Lambda):
        statements += parse([f"def {name}({ast.unparse(node.args)}):\n    return {ast.unparse(node.body)}"]).statements
    secrets = {each.__qualname__.partition(".")[0] for each in Reach(*declared.models).functions}
    secrets |= {each.__name__ for each in declared.models} | {each.stem for each in python_files(folder)}
    needed: set[Statement] = set()
    waiting = [name]
    while waiting:
        wanted = waiting.pop()
        for each in (each for each in statements if wanted in each.binds and each not in needed):
            if wanted in secrets or each.package in secrets:
                raise CourseError(
                    f"{path}:{node.lineno}: {name} uses {wanted}, which is part of your model answers. Learners are "
                    "given a via= function, so let it use only its parameters, and helpers of its own."
                )
            needed.add(each)
            waiting += each.reads
    return name, "\n\n\n".join(each.source for each in statements if each in needed)
