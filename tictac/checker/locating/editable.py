"""A learner's statements as syntax trees with step counters in them, which are edited in place and compiled."""

import ast
import builtins
import sys
import traceback
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from types import CodeType, FrameType
from typing import Any, cast

from tictac.checker.loading.statements import Statement
from tictac.checker.locating.counters import COUNTERS, with_counters, with_sizes_counted, without_counters
from tictac.checker.locating.edits import INDENT, MISSING_KINDS, ORDER, PARAMETERS, Edit, Editor
from tictac.checker.locating.ingredients import NO_LINE, Ingredients, Variables, is_a_docstring
from tictac.checker.locating.own_code import OwnCode
from tictac.checker.locating.repair import Place, Repair, changed_share
from tictac.runtime.hooks import tracing

MOST_NODES = 6_000
ERROR_BONUS = 1.5  # in ranks, for an edit to the line that raised the error
NOT_COMPILED = (SyntaxError, ValueError, TypeError)  # what an edit can cause, such as a `break` outside a loop
ON_ANY_LINE = {INDENT, ORDER, PARAMETERS, *MISSING_KINDS}  # kinds of edit that can make a line run

Trees = Mapping[Statement, ast.stmt]
Line = tuple[str, int]  # a file's name, and a line's number
Change = tuple[Statement, Edit]


class Editable:
    def __init__(self, code: OwnCode) -> None:
        self.code = code
        self.trees: dict[Statement, ast.stmt] = {each: with_counters(each.node) for each in code.statements}
        self.sizes = {each: sum(1 for _ in ast.walk(tree)) for each, tree in self.trees.items()}
        self.is_too_long = sum(self.sizes.values()) > MOST_NODES
        bound = (name for each in code.statements for name in each.binds)
        self._known = sorted({*code.variables, *bound, *vars(builtins)} - COUNTERS.keys())
        self._starts = {each: _statement_starts(tree, code.filenames[each]) for each, tree in self.trees.items()}
        self._in_functions = {each: _lines_in_functions(tree) for each, tree in self.trees.items()}
        self._filenames = set(code.filenames.values())

    def compiled(self, statement: Statement, tree: ast.stmt, counts: bool = True) -> CodeType:
        with with_sizes_counted(tree) if counts else nullcontext():
            code: CodeType = compile(ast.Module([tree], []), self.code.filenames[statement], "exec", dont_inherit=True)
        return code

    def changes(self, model: ast.AST, likely_only: bool = False, **options: Any) -> list[Change]:
        editors = {
            statement: Editor(tree, Ingredients(tree, self._known, model, **options), likely_only)
            for statement, tree in self.trees.items()
        }
        return [(statement, edit) for statement, editor in editors.items() for edit in editor.edits()]

    def ranked(self, changes: Iterable[Change], ran: Collection[Line], broke: Line | None) -> list[Change]:
        """The likeliest first. A line that the failing case never ran cannot be what is wrong with it."""
        ranked: list[tuple[float, int, int, Statement, Edit]] = []
        for statement, edit in changes:
            place = self._starts[statement].get(edit.line) or (self.code.filenames[statement], edit.line)
            is_outside = edit.line not in self._in_functions[statement] and edit.line != NO_LINE
            if place in ran or is_outside or not ran or edit.kind in ON_ANY_LINE:
                # A later line can often make up for an earlier mistake.
                ranked.append((edit.rank - ERROR_BONUS * (place == broke), edit.line, len(ranked), statement, edit))
        return [each[3:] for each in sorted(ranked)]

    def warnings(self, statement: Statement) -> int:
        """How many variables are never read, and how many names have no value where they are first used."""
        found = Variables(self.trees[statement], self._known)
        return len(found.unused) + len(found.unset)

    @contextmanager
    def noting_lines(self, ran: set[Line]) -> Iterator[None]:
        """`ran` is left empty if Python drops the tracer, as it does at the recursion limit."""

        def note(frame: FrameType, _event: str, _arg: object) -> Any:
            if frame.f_code.co_filename not in self._filenames:
                return None
            ran.add((frame.f_code.co_filename, frame.f_lineno))
            return note

        with tracing(note):
            tracer = sys.gettrace()
            try:
                yield
            finally:
                if sys.gettrace() is not tracer:
                    ran.clear()

    def line_at(self, change: Change) -> Line:
        return self.code.filenames[change[0]], change[1].line

    def line_of(self, error: BaseException | None) -> Line | None:
        places = traceback.walk_tb(error.__traceback__) if error else ()
        own = [(frame.f_code.co_filename, line) for frame, line in places]
        return next((each for each in reversed(own) if each[0] in self._filenames), None)

    def as_repair(self, trees: Trees, changes: Sequence[Change]) -> Repair:
        """The changes have been made."""
        # An edit that has no line is inside what another one added.
        largest_last = sorted((each for each in changes if each[1].line != NO_LINE), key=lambda each: each[1].rank)
        places = {(each, edit.line): Place(each, edit.line, edit.kind) for each, edit in largest_last}
        order = list(trees)
        ordered = sorted(places.values(), key=lambda place: (order.index(place.statement), place.number))
        after = {each: without_counters(tree) for each, tree in trees.items()}
        edited = {each for each, _ in changes}
        changed = [tree for each, tree in after.items() if each in edited or self.code.name in each.binds]
        share = changed_share(_code_of(each.node for each in trees), _code_of(after.values()))
        return Repair(ordered, "\n\n\n".join(map(ast.unparse, changed)), share)


@contextmanager
def applied(changes: Sequence[Change]) -> Iterator[None]:
    for _, edit in changes:
        edit.swap()
    try:
        yield
    finally:
        for _, edit in reversed(changes):
            edit.swap()


def _code_of(trees: Iterable[ast.stmt]) -> str:
    """Without docstrings."""
    module = ast.Module(list(trees), [])
    source = ast.unparse(module)
    for node in filter(is_a_docstring, ast.walk(module)):
        source = source.replace(ast.unparse(ast.Module([cast(ast.stmt, node)], [])), "")
    return source


def _lines_in_functions(tree: ast.stmt) -> set[int]:
    """The others run when the answer is made, and not when it is tried."""
    functions = [each for each in getattr(tree, "body", ()) if type(tree) is ast.ClassDef] or [tree]
    spans = (range(each.lineno, (each.end_lineno or 0) + 1) for each in functions if isinstance(each, ast.FunctionDef))
    return {line for span in spans for line in span}


def _statement_starts(tree: ast.AST, filename: str) -> dict[int, Line]:
    """For each line of a statement that takes several, its first."""
    simple = (node for node in ast.walk(tree) if isinstance(node, ast.stmt) and not hasattr(node, "body"))
    return {line: (filename, node.lineno) for node in simple for line in range(node.lineno, (node.end_lineno or 0) + 1)}
