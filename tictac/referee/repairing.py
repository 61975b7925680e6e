"""Finds one small edit that removes a Python program's first fault. The referee's own verdict is the proof.

Each test is tried only on the edits that passed the cheaper one before it: the runs that went wrong, a few games,
a short refereeing, and a whole one.
"""

import ast
import math
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from types import CodeType
from typing import Any

from tictac.checker.loading.statements import Statement, parse
from tictac.checker.locating.counters import COUNTERS
from tictac.checker.locating.editable import NOT_COMPILED, Change, Editable, Line, applied
from tictac.checker.locating.edits import LIKELY
from tictac.checker.locating.ingredients import templates_from
from tictac.checker.locating.own_code import own_code
from tictac.checker.locating.repair import Repair
from tictac.game.board import EMPTY
from tictac.referee.drivers.function import PythonProgram, Source, python_program
from tictac.referee.drivers.interludes import Interludes
from tictac.referee.drivers.program import Transcript
from tictac.referee.faults import KINDS
from tictac.referee.grid import grid_of
from tictac.referee.judge import faults_in_a_few_games, judge, judge_with, may_open_a_window
from tictac.referee.learning.opening import find_setup, setup_after
from tictac.referee.learning.setup import CannotPlay, Setup
from tictac.referee.verdict import Fault, Verdict

SECONDS = 24
RUNS_TO_LEARN = 150  # how to play an edited program. The referee needs far more to be sure that it cannot.
IN_ITS_WORDS = ("wrong-result", "no-result", "wrong-tally", "misleading-prompt")
# Statements that a game may lack, for each of its variables.
USUAL_STATEMENTS = ["$old += 1", "$old = True", "$old = False", "$old = 'O' if $old == 'X' else 'X'", "return $old"]
USUAL_STATEMENTS += ["print($old, 'wins')", "break", "continue", "return", "return True", "print('It is a draw.')"]


def repair_function(main: Callable[[], object], replies: Sequence[str] | None = None) -> Repair | None:
    if may_open_a_window(main):
        return None
    with python_program([main]) as program:
        if (code := own_code(main, program.guard.reach, ())) is None:
            return None
        [call] = parse([f"{code.name}()"]).statements
        program.source = Source(code.including(call), shows_last=True)
        return repair_program(program, replies)


def repair_program(program: PythonProgram, replies: Sequence[str] | None) -> Repair | None:
    """None if it has no fault, or if no repair was proved in time."""
    deadline = time.monotonic() + SECONDS
    if program.source is None or (editable := Editable(program.source.code)).is_too_long:
        return None
    with warnings.catch_warnings(action="ignore"):  # Python suspects many of the edits.
        return _Search(program, program.source, editable, replies, deadline).first_proved()


class _Search:
    def __init__(
        self, program: PythonProgram, source: Source, editable: Editable, replies: Sequence[str] | None, deadline: float
    ) -> None:
        self._program, self._source, self._editable, self._replies = program, source, editable, replies
        self._deadline = deadline
        program.guard.reset()
        self._variables = source.code.variables | COUNTERS
        self._codes = {each: self._compiled(each) for each in editable.trees}
        self._faulty_runs: list[tuple[Fault, Transcript, object]] = []
        self._runs_left = math.inf
        self._last_error: BaseException | None = None

    def first_proved(self) -> Repair | None:
        """One after which the fault's whole group passes, if there is one. A program may have other faults too."""
        self._program.on_run = partial(self._require_time, self._program.on_run)
        best = None
        with suppress(_OutOfTimeError):
            self._load(self._codes)
            self._before = judge(self._program, self._replies)
            if not self._before.faults:
                return None
            self._fault = fault = self._before.faults[0]
            self._others = {each.id for each in self._before.faults} - {fault.id}
            self._interludes = Interludes(self._program)
            self._setup = find_setup(self._interludes, self._replies)
            # Then the referee has not seen whether it has a computer, or what it asks between moves.
            self._breaks_at_once = fault.id == "crash" and fault.board.count(EMPTY) >= len(fault.board) - 1
            self._usual_boards = self._first_boards()
            self._program.expect_no_longer_waits()
            for change, setup in self._candidates():
                if (after := self._verdict_with(setup, must_pass=best is not None)) is not None:
                    best = self._editable.as_repair(self._editable.trees, [change])
                    if self._passes(after):
                        break
        return best

    def _candidates(self) -> Iterator[tuple[Change, Setup]]:
        """Edits that change the faulty runs. Each has been made when it is given out, with the way to play it.

        To learn a new way is slow. So an edit that needs one waits for the others of its rank, and of the next.
        """
        changes = self._changes()
        waiting: list[Change] = []
        for group in (
            [each for each in changes if (each[1].rank <= LIKELY) == is_likely] for is_likely in (True, False)
        ):
            for change in group:
                with applied([change]):
                    if not self._loads(change[0]) or any(self._is_still_faulty(*each) for each in self._faulty_runs):
                        continue
                    if not self._breaks_at_once and self._first_boards() == self._usual_boards:
                        yield change, self._setup
                    elif change[1].rank <= LIKELY:
                        waiting.append(change)
            while waiting:
                with applied([change := waiting.pop(0)]):
                    if self._loads(change[0]) and (setup := self._new_setup()):
                        yield change, setup

    def _new_setup(self) -> Setup | None:
        self._runs_left = RUNS_TO_LEARN * (4 if self._breaks_at_once else 1)
        try:
            if not self._breaks_at_once:
                return setup_after(self._interludes, self._setup.opening)
            self._interludes = Interludes(self._program)
            return find_setup(self._interludes, self._replies)
        except CannotPlay:
            return None
        finally:
            self._runs_left = math.inf

    def _require_time(self, on_run: Callable[[], object]) -> None:
        on_run()
        if time.monotonic() > self._deadline:
            raise _OutOfTimeError
        self._runs_left -= 1
        if self._runs_left < 0:
            raise TimeoutError

    def _changes(self) -> list[Change]:
        ran: set[Line] = set()
        with self._editable.noting_lines(ran):
            self._note(self._fault)
        statements = self._source.code.statements
        shared = sorted({name for each in statements if not each.is_definition for name in each.binds})
        spare = [*USUAL_STATEMENTS, *templates_from(each.node for each in statements)]
        rows = [[square + first for square in line] for first in (0, 1) for line in self._setup.grid.lines]
        broke = self._editable.line_of(self._last_error)
        every = self._editable.changes(ast.Module([], []), shared=shared, spare=spare, rows=rows)
        changes = self._editable.ranked(every, ran, broke)
        # A bare call only starts the game, and the referee may have added it.
        return [each for each in changes if not (each[0].is_a_call and each[0].source.endswith("()"))]

    def _verdict_with(self, setup: Setup, must_pass: bool) -> Verdict | None:
        """None unless the edit that has been made is a repair."""
        grid = grid_of(setup.grid.size, min(setup.grid.size, self._before.in_a_row))
        found = faults_in_a_few_games(self._interludes, replace(setup, grid=grid))
        if not found <= self._others or (must_pass and found):
            return None
        for play in (partial(judge_with, self._interludes, setup, True), partial(judge, self._program, self._replies)):
            after = play()
            for fault in after.faults:
                if fault.id not in self._others and setup is self._setup:
                    self._note(fault)
            if not self._is_better(after) or (must_pass and not self._passes(after)):
                return None
        return after

    def _passes(self, after: Verdict) -> bool:
        return bool(getattr(after, KINDS[self._fault.id].group) == "passed")

    def _is_better(self, after: Verdict) -> bool:
        """The fault is gone, there is no new one, and nothing is in doubt that was not before."""
        if not after.played or not {each.id for each in after.faults} <= self._others:
            return False
        ticks = [{each[2:] for each in verdict.stages() if each[0] == "✓"} for verdict in (self._before, after)]
        return ticks[0] < ticks[1] and after.doubts.keys() <= self._before.doubts.keys()

    def _note(self, fault: Fault) -> None:
        run = self._program.replay(fault.replies, fault.seed or 0)
        self._faulty_runs.append((fault, run, self._outline(fault, run)))

    def _is_still_faulty(self, fault: Fault, before: Transcript, outline: object) -> bool:
        run = self._program.replay(fault.replies, before.seed)
        return run.ending not in ("asks", "finished") or run == before or self._outline(fault, run) == outline

    def _outline(self, fault: Fault, run: Transcript) -> object:
        """Other words are no repair, unless the words are the fault."""
        if fault.id in IN_ITS_WORDS:
            return run.screens[-1], run.ending
        return [(self._setup.reader.boards(each), each.count("\n")) for each in run.screens], run.ending

    def _first_boards(self) -> list[str]:
        """Where a first move goes, for two of the squares. A computer's answer is left out."""
        setup = self._setup
        runs = {square: self._interludes.replay([*setup.opening, *setup.moves[square]]) for square in (1, 6)}
        return [(setup.reader.board(run.screens[-1]) or setup.grid.empty)[square] for square, run in runs.items()]

    def _loads(self, edited: Statement) -> bool:
        try:
            self._load(self._codes | {edited: self._compiled(edited)})
        except NOT_COMPILED:
            return False
        return True

    def _compiled(self, statement: Statement) -> CodeType:
        tree, code = self._editable.trees[statement], self._source.code
        if self._source.shows_last and statement is code.statements[-1] and isinstance(tree, ast.Expr):
            return compile(ast.Expression(tree.value), code.filenames[statement], "eval")
        return self._editable.compiled(statement, tree)

    def _load(self, codes: dict[Statement, CodeType]) -> None:
        self._program.parts = [*self._source.before, partial(self._run, list(codes.values())), *self._source.after]

    def _run(self, codes: list[CodeType]) -> Any:
        variables = dict(self._variables)
        try:
            return [eval(code, variables) for code in codes][-1]
        except Exception as error:
            self._last_error = error
            raise


class _OutOfTimeError(Exception):
    """Not a TimeoutError, which the referee's own searches catch."""
