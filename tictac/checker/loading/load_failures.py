"""The verdicts that arise only in a saved file: the answer, or something that it needs, never came into being."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from difflib import get_close_matches

from tictac.checker.exercise import Exercise
from tictac.checker.explaining.errors import explanation
from tictac.checker.explaining.syntax_errors import syntax_explanation
from tictac.checker.explaining.wording import NO_MODULE
from tictac.checker.loading.attempts import Attempt
from tictac.checker.loading.loader import Step
from tictac.checker.loading.statements import Broken, Program, Statement, parse
from tictac.checker.result import Result
from tictac.runtime.failure import Miss

SYNTAX_ERROR = "syntax-error"
DID_NOT_LOAD = "did-not-load"
NOT_A_CODE_CELL = "not-a-code-cell"
MISNAMED = "misnamed"
LONGEST_LINE = 200
STOPPED = {
    "input": "It waits for typing, and nobody is there to type.",
    "endless": "It did not finish, so it was stopped.",
    "exit": "It tries to shut Python down.",
}


def syntax_error(name: str, broken: Broken) -> Result:
    return Result(
        name,
        "failed",
        SYNTAX_ERROR,
        title=f"✗ {name} has a syntax error.",
        lines=["Python cannot read this code, so it could not be tried."],
        blocks=[_unreadable_line(broken)],
        nudge=syntax_explanation(broken.message, broken.text),
    )


def did_not_load(name: str, step: Step, lacking: str | None = None) -> Result:
    """`step` should have made the answer; or else the name `lacking`, which the answer uses."""
    what = (
        f"`{name}` uses `{lacking}`, but the line that should make that"
        if lacking
        else f"The code that should make `{name}`"
    )
    result = _not_tried(name, step.miss)
    result.lines = [f"{what} {'failed' if step.miss else 'did not give a function'}."]
    result.blocks, result.explanation = _failure(step)
    return result


def lacks_a_module(miss: Miss | None) -> bool:
    return miss is not None and isinstance(miss.error, ModuleNotFoundError)


def _not_tried(name: str, miss: Miss | None) -> Result:
    """The answer may be right on a computer that has the module."""
    if lacks_a_module(miss):
        return Result(name, "not judged", DID_NOT_LOAD, title=f"{name} could not be tried.")
    return Result(name, "failed", DID_NOT_LOAD, title=f"✗ {name} could not be tried.")


def with_real_cause(result: Result, attempt: Attempt, steps: Sequence[Step], program: Program) -> Result:
    """A failed check, put down to an earlier line where that line left the answer without something that it uses."""
    failed = [step for step in steps if step.miss is not None]
    error = result.miss and result.miss.error
    if result.miss and isinstance(error, ModuleNotFoundError):
        return replace(
            _not_tried(result.name, result.miss), lines=[NO_MODULE.format(error.name)], blocks=result.miss.blocks
        )
    if type(error) is NameError and error.name:
        culprits = [step for step in failed if error.name in step.binds] or [s for s in failed if "*" in s.binds]
        if culprits:
            return did_not_load(result.name, culprits[-1], error.name)
        for broken in program.broken:
            if broken.defines(error.name):
                unreadable = syntax_error(result.name, broken)
                unreadable.title = f"✗ {result.name} could not be tried."
                unreadable.lines = [
                    f"`{result.name}` uses `{error.name}`, but Python cannot read the code that makes that."
                ]
                return unreadable
    data = {
        variable.name for variable, value in attempt.state.variables.items() if isinstance(value, (list, dict, set))
    }
    for step in [step for step in failed if data & (step.binds | step.uses)][:1]:
        blocks, why = _failure(step)
        result.blocks += blocks
        result.notes.append(
            f"A line that works on `{min(data & (step.binds | step.uses))}` failed earlier. {why}".strip()
        )
    return result


def in_prose(name: str, prose: Sequence[str], demonstrations: Collection[str]) -> tuple[Result, str] | None:
    """The verdict, and the cell, if an answer stands where it is not code."""
    for text in prose:
        heading = re.search(rf"(?m)^(def|class) {name}\b.*", text)
        statements = parse([text]).statements if heading else []
        if heading and not any(name in each.binds and each.source in demonstrations for each in statements):
            result = Result(name, "failed", NOT_A_CODE_CELL, title=f"✗ {name} is in a cell that is not code.")
            result.lines = ["Its cell has been turned to Markdown or Raw, so Python never sees it."]
            result.blocks = [("The cell has:", heading[0][:LONGEST_LINE])]
            result.nudge = "Click the cell, choose Code in the menu above the notebook, and run it."
            return result, text
    return None


def misnamed(exercise: Exercise, written: Sequence[Statement], program: Program) -> tuple[Result, Statement] | None:
    """The verdict, and the definition, if one of those `written` was meant for this exercise."""
    name = exercise.name
    checked = {each for statement in program.statements for each in statement.checks}
    has_a_stub = any(name in statement.binds for statement in program.statements)
    for statement in written:
        (own,) = statement.binds
        is_alike = _plain(own) == _plain(name) or (
            (own in checked or not has_a_stub) and get_close_matches(_plain(own), [_plain(name)], 1, 0.8)
        )
        if is_alike and statement.source.startswith("class") == isinstance(exercise.reference, type):
            result = Result(name, "failed", MISNAMED, title=f"✗ {name} was not found.")
            result.lines = [f"There is a `{own}`, but the task asks for `{name}`."]
            result.blocks = [_line_of(statement)]
            result.nudge = "An answer is found by its name, which must be spelled just as the task spells it."
            return result, statement
    return None


def _plain(name: str) -> str:
    return name.lower().replace("_", "")


def _failure(step: Step) -> tuple[list[tuple[str, str]], str]:
    """The line, with any error; and what that means."""
    title, line = _line_of(step.statement)
    miss = step.miss
    if miss is None or miss.error is None:
        return [(title, line)], STOPPED.get(miss.kind, "") if miss else ""
    blocks = [(title, f"{line}\n{type(miss.error).__name__}: {str(miss.error)[:LONGEST_LINE]}")]
    if isinstance(miss.error, ModuleNotFoundError):
        return blocks, NO_MODULE.format(miss.error.name or step.statement.module)
    return blocks, explanation(miss.error)


def _line_of(statement: Statement) -> tuple[str, str]:
    number = statement.node.lineno
    return f"Line {number}:", statement.lines[number - 1].strip()[:LONGEST_LINE]


def _unreadable_line(broken: Broken) -> tuple[str, str]:
    return f"Line {broken.line}:", f"{broken.text[:LONGEST_LINE]}\n{broken.message}"
