"""A class is tried with scripts: a few lines that make objects and use them, and then one question about them."""

import re
from collections.abc import Sequence
from functools import cache, partial
from types import CodeType
from typing import Any, NamedTuple

from tictac.authoring.boards import last_moves
from tictac.authoring.cases import Function, Miss, Reason, Via, ViaCall, board_source, error_miss, object_error
from tictac.authoring.display import shown
from tictac.authoring.pretend import plays, replies
from tictac.game.board import Board, Square, new_board
from tictac.game.notation import parse_board
from tictac.game.rules import Outcome
from tictac.lessons.lesson10_classes.puppets import puppet


class _AnyPlayer:
    """To `isinstance`, any version of `Player`: the learner's, an older one of theirs, or the reference."""

    def __instancecheck__(self, thing: object) -> bool:
        return any(base.__name__ == "Player" for base in type(thing).__mro__)


NAMES = {each.__name__: each for each in (new_board, parse_board, plays, puppet, replies)} | {"Player": _AnyPlayer()}


class Script(NamedTuple):
    """The very lines that the learner is given to paste. They can use NAMES, and `cells` for a copy of `board`."""

    steps: Sequence[str]
    question: str
    answer: Any
    why: str = ""
    board: Board | None = None


def scripts_for(kind: str) -> dict[str, Any]:
    """The keywords of `exercise` for a class of this name, whose cases are scripts."""
    via = Via(partial(_run, kind), miss=_miss, wanted=_wanted, code=partial(_code, kind), call=partial(_call, kind))
    return {"via": via, "expected": lambda script: script.answer}


def _run(kind: str, answer: Function, script: Script) -> Any:
    variables = {**NAMES, kind: answer, "cells": list(script.board or ())}
    try:
        for line in (*script.steps, script.question):
            got = eval(_compiled(line), variables)
    except Exception as error:
        object_error(error)  # Now, while any stand-in is in place.
        miss = error_miss(error)
        if line is script.question:
            miss.subject, miss.wanted = f"After that, `{line}`", _should_be("It", script)
        else:
            miss.subject, miss.wanted = f"`{line}`" if script.steps[1:] else "That", "It should run without an error."
        return miss
    return got


@cache
def _compiled(line: str) -> CodeType:
    # With this file's name, the line counts as tictac's and is never shown as the learner's own.
    try:
        return compile(line, __file__, "eval")
    except SyntaxError:
        return compile(line, __file__, "exec")


def _miss(case: ViaCall, got: Any) -> Miss:
    return Miss("conduct", f"After that, `{case.question}` was `{shown(got)}`.", got)


def _wanted(case: ViaCall, miss: Miss) -> Reason:
    return _should_be("It" if miss.kind == "conduct" else f"In the end, `{case.question}`", case.script), ()


def _should_be(subject: str, script: Script) -> str:
    uses_cells = any("(cells)" in line for line in (*script.steps, script.question))
    aside = " (`cells` is the board shown.)" if uses_cells else ""
    return f"{subject} should be `{shown(script.answer)}`{': ' if script.why else ''}{script.why}.{aside}"


def _call(kind: str, case: ViaCall, name: str, *more: str) -> str:
    return re.sub(rf"\b{kind}\(", f"{name}(", "; ".join([*case.steps, *more]))


def _code(kind: str, case: ViaCall, name: str) -> str:
    line = _call(kind, case, name, case.question)
    return line if case.board is None else line.replace("(cells)", f"({board_source(case.board)})")


def way_to(board: Board, result: Outcome | None) -> list[Square]:
    """Moves that lead to a board. Without the last one nobody has a line, so the rest can come in any order."""
    x, o = ([square for square, found in enumerate(board, start=1) if found == mark] for mark in "XO")
    if result in ("X", "O"):
        (x if len(x) > len(o) else o).sort(key=last_moves(board)[-1].__eq__)
    return [(x, o)[turn % 2][turn // 2] for turn in range(len(x) + len(o))]
