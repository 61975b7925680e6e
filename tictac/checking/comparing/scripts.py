"""The case for a class: a few lines that make objects and use them, and then one question about them."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from types import CodeType
from typing import Any

from tictac.checking.cases import Case, Function, Reason, board_source
from tictac.checking.comparing.equality import same
from tictac.checking.comparing.failure import Miss, shown
from tictac.checking.explaining.errors import error_miss
from tictac.checking.explaining.object_errors import object_error
from tictac.game.board import Board


class Script(Case):
    """Runs the very lines that the learner is then given to paste.

    They call the class `name`, and may use whatever is in `given`. `cells` stands for a copy of `board`.
    """

    __slots__ = ("board", "expected", "given", "name", "question", "steps", "why")

    def __init__(
        self,
        name: str,
        given: Mapping[str, Any],
        steps: Sequence[str],
        question: str,
        expected: Any,
        why: str = "",
        board: Board | None = None,
    ) -> None:
        self.name, self.given, self.steps, self.question = name, given, steps, question
        self.expected, self.why, self.board = expected, why, board

    def run(self, function: Function) -> Miss | None:
        variables = {**self.given, self.name: function, "cells": list(self.board or ())}
        try:
            for line in (*self.steps, self.question):
                got = eval(_compiled(line), variables)
        except Exception as error:
            object_error(error)  # Now, while any stand-in is in place.
            miss = error_miss(error)
            if line is self.question:
                miss.subject = f"After that, `{line}`"
                miss.wanted = self._should_be("It")
            else:
                miss.subject = f"`{line}`" if self.steps[1:] else "That"
                miss.wanted = "It should run without an error."
            return miss
        if same(got, self.expected):
            return None
        # Not a "value": the slips that read those take them for what a function returned.
        return Miss("conduct", f"After that, `{self.question}` was `{shown(got)}`.", got)

    def code(self, name: str) -> str:
        line = self._naming(name, [*self.steps, self.question])
        return line if self.board is None else line.replace("(cells)", f"({board_source(self.board)})")

    def call(self, name: str) -> str:
        return self._naming(name, self.steps)

    def wanted(self, miss: Miss) -> Reason:
        return self._should_be("It" if miss.kind == "conduct" else f"In the end, `{self.question}`"), ()

    def _should_be(self, subject: str) -> str:
        uses_cells = any("(cells)" in line for line in (*self.steps, self.question))
        aside = " (`cells` is the board shown.)" if uses_cells else ""
        return f"{subject} should be `{shown(self.expected)}`{': ' if self.why else ''}{self.why}.{aside}"

    def _naming(self, name: str, lines: Sequence[str]) -> str:
        return re.sub(rf"\b{self.name}\(", f"{name}(", "; ".join(lines))


@cache
def _compiled(line: str) -> CodeType:
    # With this file's name, the line counts as the kit's and is never shown as the learner's own.
    try:
        return compile(line, __file__, "eval")
    except SyntaxError:
        return compile(line, __file__, "exec")
