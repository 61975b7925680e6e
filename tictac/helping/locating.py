"""Finds a line to look at, by trying small edits until one makes the whole check pass.

An edit is tried first on the cases that have already failed, which turns nearly all of them down in one call. All of
it is counted in steps, so the same code gets the same line on any machine.
"""

import ast
import builtins
import copy
import sys
import traceback
import warnings
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from types import CodeType, FrameType
from typing import Any

from tictac.checking.cases import Case
from tictac.checking.comparing.failure import Miss
from tictac.checking.comparing.induction import UNAIDED_FREE_SQUARES, free_count
from tictac.checking.comparing.trial import CALL_STEPS
from tictac.checking.exercise import Exercise
from tictac.checking.finding.statements import Statement
from tictac.checking.judge import Judge, Run
from tictac.checking.running.guard import Guard
from tictac.checking.running.steps import step_counter
from tictac.helping.edits import INDENT, ORDER, PARAMETERS, Edit, Editor, is_ours
from tictac.helping.own_code import OwnCode, own_code

ALL_STEPS = 10_000_000
NODE_COST = 14  # What it costs to compile one node, in steps;
CALL_COST = 150  # to make one call;
CHECK_COST = 2_500_000  # and to make a whole check.
MOST_NODES = 3_000
SAMPLE_SIZE = 150
BATCH = 60
LINES_NEAR = 6
SLACK, LEAST_STEPS = 30, 12_000  # An edit may take this many times the reference's steps on a case, and this many more.
FOUND = "One small change to line"
COUNTERS = {"_steps": step_counter.steps, "_rounds": step_counter.while_rounds}


@dataclass(frozen=True)
class Slip:
    statement: Statement
    number: int  # of the line, in its cell
    kind: str

    @property
    def line(self) -> str:
        return self.statement.lines[self.number - 1].strip()

    @property
    def sentence(self) -> str:
        return f"{FOUND} {self.number} makes the whole check pass. Look at {self.kind}."

    @property
    def listing(self) -> str:
        """The line, among those near it."""
        near = [number for number in self.statement.line_numbers if abs(number - self.number) <= LINES_NEAR]
        lines = self.statement.lines
        return "\n".join(f"{'▶' if each == self.number else ' '}{each:>3}  {lines[each - 1]}".rstrip() for each in near)


def find_slip(
    judge: Judge, exercise: Exercise, answer: Any, model_source: str, checked_apart: Collection[str]
) -> Slip | None:
    """None if the answer passes, or no edit was proved."""
    run = judge.run(exercise, answer)
    if run.status != "failed" or run.reach is None or run.trial.case is None:
        return None
    code = own_code(answer, run.reach, checked_apart)
    if code is None or sum(1 for each in code.statements for _ in ast.walk(each.node)) > MOST_NODES:
        return None
    with warnings.catch_warnings(action="ignore"):  # Python suspects many of the edits.
        return _Search(judge, exercise, run, code, ast.parse(model_source)).first_proved(answer)


class _Search:
    def __init__(self, judge: Judge, exercise: Exercise, run: Run, code: OwnCode, model: ast.AST) -> None:
        assert run.reach is not None and run.trial.case is not None
        self._judge, self._exercise, self._run, self._code, self._model = judge, exercise, run, code, model
        self._guard = Guard(run.reach, run.swaps)
        self._failing = [run.trial.case]
        cases = [case for case in exercise.cases if not exercise.searches or free_count(case) <= UNAIDED_FREE_SQUARES]
        self._sample = [cases[step * 7919 % len(cases)] for step in range(min(SAMPLE_SIZE, len(cases)))]
        self._allowed: dict[int, int] = {}
        self._spent = 0
        self._trees = {each: _Counted().visit(copy.deepcopy(each.node)) for each in code.statements}
        self._sizes = {each: sum(1 for _ in ast.walk(tree)) for each, tree in self._trees.items()}
        self._compiled = {each: self._compile(each, tree) for each, tree in self._trees.items()}

    def first_proved(self, answer: Any) -> Slip | None:
        waiting = self._edits_in_order(answer)
        while first := next(waiting, None):
            # The guard is left after each batch, so that nothing that the edits make can pile up.
            with self._guard:
                batch = chain([first], islice(waiting, BATCH))
                found = next((each for each in batch if self._with(*each, self._passes_the_sample)), None)
            if found and self._with(*found, self._passes_the_check):
                return Slip(found[0], found[1].line, found[1].kind)
        return None

    def _edits_in_order(self, answer: Any) -> Iterator[tuple[Statement, Edit]]:
        """The likeliest first. A line that the failing case never ran cannot be what is wrong with it."""
        known = sorted({*self._code.variables, *vars(builtins)} - COUNTERS.keys())
        ran, broke = self._lines_run(answer)
        edits = []
        for statement, tree in self._trees.items():
            filename = self._code.filenames[statement]
            starts = _statement_starts(tree)
            for edit in Editor(tree, known, self._model).edits():
                place = (filename, starts.get(edit.line, edit.line))
                is_outside = not statement.is_definition or isinstance(tree, ast.ClassDef)
                if place in ran or is_outside or not ran or edit.kind in (INDENT, ORDER, PARAMETERS):
                    edits.append((edit.rank - 1.5 * (place == broke), statement, edit))
        edits.sort(key=lambda each: (each[0], each[2].line))  # A later line can often make up for an earlier slip.
        return (each[1:] for each in edits if self._spent < ALL_STEPS)

    def _lines_run(self, answer: Any) -> tuple[set[tuple[str, int]], tuple[str, int] | None]:
        """Those of the failing case, and the one on which it raised an error."""
        ran: set[tuple[str, int]] = set()
        filenames = set(self._code.filenames.values())

        def note(frame: FrameType, _event: str, _arg: object) -> Any:
            if frame.f_code.co_filename not in filenames:
                return None
            ran.add((frame.f_code.co_filename, frame.f_lineno))
            return note

        def traced(case: Case) -> Miss | None:
            before = sys.gettrace()
            sys.settrace(note)
            try:
                return case.run(answer)
            finally:
                if sys.gettrace() is not note:  # The case had a tracer of its own.
                    ran.clear()
                sys.settrace(before)

        with self._guard:
            miss = self._guard.attempt(traced, self._failing[0], min(self._steps_for(self._failing[0]), 100_000))
        if miss is None or miss.kind == "endless" or self._exercise.searches:
            ran.clear()  # The failure needs earlier calls, or more steps, or has a tracer in it.
        places = traceback.walk_tb(miss.error.__traceback__) if miss and miss.error else ()
        own = [(frame.f_code.co_filename, line) for frame, line in places if frame.f_code.co_filename in filenames]
        return ran, own[-1] if own else None

    def _with(self, statement: Statement, edit: Edit, test: Callable[[Statement], bool]) -> bool:
        edit.swap()
        try:
            return test(statement)
        except (SyntaxError, ValueError, TypeError):  # Python will not compile it, as with a `break` outside a loop.
            return False
        finally:
            edit.swap()

    def _passes_the_sample(self, edited: Statement) -> bool:
        self._spent += self._sizes[edited] * NODE_COST
        codes = self._compiled | {edited: self._compile(edited, self._trees[edited])}
        self._guard.start_afresh()
        answer = self._attempt(self._made, list(codes.values()), CALL_STEPS // 30)
        if isinstance(answer, Miss):
            return False
        for place, case in enumerate([*self._failing, *self._sample]):
            if self._attempt(case.run, answer, self._steps_for(case)) is not None:
                if place:  # It is likely to turn down the next edit too.
                    self._failing = [case, *(each for each in self._failing if each is not case)]
                return False
        return True

    def _passes_the_check(self, _edited: Statement) -> bool:
        self._spent += CHECK_COST
        trees = {each: _Uncounted().visit(copy.deepcopy(tree)) for each, tree in self._trees.items()}
        with self._guard:  # The tables are made with counters in them, and the functions without.
            codes = [
                self._compile(each, trees[each] if each.makes_functions else tree) for each, tree in self._trees.items()
            ]
            answer = self._attempt(lambda codes: self._made(codes, {}), codes, CALL_STEPS)
        run = self._judge.run(self._exercise, answer)
        self._failing += [run.trial.case] if run.trial.case else []
        return run.status == "passed" and not run.trial.untried

    def _made(self, codes: Sequence[CodeType], swaps: dict[str, Any] | None = None) -> Any:
        """The answer, made anew among copies of the notebook's variables."""
        variables = self._code.variables | COUNTERS
        if swaps is not None:  # The check chooses its own stand-ins.
            variables |= {
                each.name: value for each, value in self._guard.reach.variables.items() if each.name in self._run.swaps
            }
        for code in codes:
            exec(code, variables)
        return variables[self._code.name]

    def _attempt(self, action: Callable[[Any], Any], argument: Any, steps: int) -> Any:
        start = step_counter.used
        outcome = self._guard.attempt(action, argument, steps)
        self._spent += step_counter.used - start + CALL_COST
        self._guard.pause()
        return outcome

    def _steps_for(self, case: Case) -> int:
        if id(case) not in self._allowed:
            start = step_counter.used
            self._attempt(case.run, self._exercise.reference, CALL_STEPS)
            self._allowed[id(case)] = (step_counter.used - start) * SLACK + LEAST_STEPS * case.calls
        return self._allowed[id(case)]

    def _compile(self, statement: Statement, tree: ast.stmt) -> CodeType:
        code: CodeType = compile(ast.Module([tree], []), self._code.filenames[statement], "exec", dont_inherit=True)
        return code


def _statement_starts(tree: ast.AST) -> dict[int, int]:
    """For each line of a statement that takes several, its first."""
    simple = (node for node in ast.walk(tree) if isinstance(node, ast.stmt) and not hasattr(node, "body"))
    return {line: node.lineno for node in simple for line in range(node.lineno, (node.end_lineno or 0) + 1)}


class _Counted(ast.NodeTransformer):
    """Puts the guard's counters in the tree. Putting them in each edit's bytecode would take ten times as long."""

    def generic_visit(self, node: Any) -> Any:
        super().generic_visit(node)
        if isinstance(node, (ast.FunctionDef, ast.For, ast.While)):
            # An edit can make any loop double a list each time round, and only the dearer counter notices that.
            counter = self._counter("_steps" if isinstance(node, ast.FunctionDef) else "_rounds", node.lineno)
            node.body.insert(0, counter)
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, self._counter("_steps", node.iter.lineno).value)
        return node

    def _counter(self, name: str, line: int) -> Any:
        statement = ast.increment_lineno(ast.parse(f"None in {name}").body[0], line - 1)
        for part in (part for part in ast.walk(statement) if isinstance(part, (ast.stmt, ast.expr))):
            vars(part)["counts_steps"] = True
        return statement


class _Uncounted(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> Any:
        if is_ours(node):
            return ast.copy_location(ast.Pass(), node) if isinstance(node, ast.stmt) else None
        return self.generic_visit(node)
