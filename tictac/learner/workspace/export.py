"""`tictac export`: a learner's functions, gathered into one script that plays without tictac."""

import ast
import builtins
import re
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import chdir
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Any

from tictac.checker.exercise import Exercise
from tictac.checker.loading.attempts import Attempt, Replay
from tictac.checker.loading.documents import Unreadable, read_document
from tictac.checker.loading.loader import Loader, Step
from tictac.checker.loading.statements import Program, Statement, parse
from tictac.course.course import Lesson, load_course
from tictac.course.files import model_answers, write_whole
from tictac.learner.workspace.copies import WorkspaceError, unused_path
from tictac.learner.workspace.renaming import renamed, without_imports
from tictac.learner.workspace.trial_games import OPPONENTS, first_problem
from tictac.runtime.reachable import Reach
from tictac.views.words import listed

SUPPLIED = "# Supplied by tictac"
# The script's opening and closing parts, with a line where the learner's code goes.
FRAME = resources.files(__package__).joinpath("exported_game.txt")
REMEMBERING = "    minimax = remember_answers(minimax)\n"
GAME_LESSONS = load_course().numbered(1, 8)  # The later ones build other things on top of the game.
GAME_EXERCISES = [exercise for lesson in GAME_LESSONS for exercise in lesson.exercises]
IN_THE_SCRIPT = {"board_size", "cell_text", *(exercise.name for exercise in GAME_EXERCISES)}


@dataclass
class Script:
    text: str
    own: list[str]
    supplied: dict[str, str]  # why, for each exercise that the learner's answer is not used for


def write_script(folder: Path, out: Path | None) -> str:
    """Export a workspace, and return what to tell the learner."""
    if out is not None and out.exists():
        raise WorkspaceError(f"{out} exists already, and is never replaced. Choose another name.")
    out = out or unused_path(Path("my_game.py"))
    script = export(folder.resolve())
    try:
        write_whole(out, script.text.encode())
    except OSError as error:
        raise WorkspaceError(f"{out} cannot be written: {error.strerror}.") from error
    lines = [f"{len(script.own)} of the game's {len(GAME_EXERCISES)} functions are your own."]
    for reason in dict.fromkeys(script.supplied.values()):
        names = ", ".join(name for name, why in script.supplied.items() if why == reason)
        lines.append(f"Supplied by tictac, because {reason}: {names}")
    tried = f"It was played to the end against each opponent: {listed(OPPONENTS)}."
    return "\n".join([*lines, tried, f"Wrote {out}. To play: python {out}"])


def export(folder: Path) -> Script:
    """An answer goes in only if it passes its check alongside the rest of the script, and the game then plays."""
    refused: dict[str, str] = {}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, chdir(scratch):  # A cell may write files.
        while True:
            script = _gathered(folder, refused)
            problem = first_problem(script.text, Path(scratch))
            if problem is None:
                return script
            culprit = next((name for name in reversed(problem.functions) if name in script.own), None)
            if culprit is None:
                raise WorkspaceError(
                    f"Nothing was written, because the game did not work when it was tried. {problem.text}"
                )
            refused[culprit] = f"yours stopped a real game with {problem.error}"


def is_supplied(name: str, script: str) -> bool:
    """Whether an exported script marks this function as not the learner's."""
    return re.search(rf"^{SUPPLIED}.*\ndef {name}\(", script, re.MULTILINE) is not None


def _gathered(folder: Path, refused: Mapping[str, str]) -> Script:
    opening, closing = FRAME.read_text(encoding="utf-8").split("# LEARNER'S CODE\n")
    variables: dict[str, Any] = {"__name__": "exported"}
    exec(opening, variables)
    taken = dict.fromkeys(vars(builtins), "") | _owners(parse([opening, closing]).statements)
    script = Script(opening, [], {})
    for lesson in GAME_LESSONS:
        script.text += f"\n# {f' Lesson {lesson.label}: {lesson.title} '.center(76, '-')}\n\n"
        gatherer = _Gatherer(folder, lesson, taken, variables)
        for exercise in lesson.exercises:
            try:
                if exercise.name in refused:
                    raise _Unusable(refused[exercise.name])
                source = gatherer.take(exercise)
                script.own.append(exercise.name)
            except _Unusable as reason:
                script.supplied[exercise.name] = str(reason)
                source = f"{SUPPLIED}, because {reason}.\n{model_answers(lesson.name)[exercise.name]}"
                exec(source, variables)
            script.text += f"\n{source.rstrip()}\n\n"
    search = Reach(variables["minimax"])
    if any(each.name in search.assigned and each.home is variables for each in search.variables):
        closing = closing.replace(REMEMBERING, "")  # A search that leaves its move in a global has to run each time.
    script.text += f"\n{closing}"
    return script


def _owners(statements: list[Statement]) -> dict[str, str]:
    """The names that these take, each with its import if it has one: the same import twice is no clash."""
    return {name: each.source if each.is_import else "" for each in statements for name in each.binds}


class _Unusable(Exception):
    """Why the learner's answer is not used."""


class _Gatherer:
    """Takes the answers from one notebook, with the helpers and tables that they need."""

    def __init__(self, folder: Path, lesson: Lesson, taken: dict[str, str], variables: dict[str, Any]) -> None:
        self._variables, self._taken = variables, taken
        self._used: set[Step] = set()
        self._problem = ""
        path = folder / f"{lesson.name}.ipynb"
        try:
            self._program = parse(read_document(path.read_bytes(), path.name).cells)
        except (OSError, Unreadable):
            self._program, self._problem = Program(), f"{path.name} could not be read"
        exercises = {exercise.name: exercise for exercise in lesson.exercises}
        self._replay = Replay(
            self._program,
            exercises,
            _loader(),
            {"__name__": "__main__", **load_course().given},
            load_course().demonstrations,
        )
        # Two notebooks may each have a helper of the same name, and either may hide one of Python's own.
        self._new_names = {
            name: f"{name}_{lesson.label}"
            for step in self._replay.steps
            for name in step.binds - IN_THE_SCRIPT
            if name in taken and not (step.statement.is_import and taken[name] == step.statement.source)
        }

    def take(self, exercise: Exercise) -> str:
        reasons = []
        # The newest version that works comes first, since the answers below it were written against that one.
        attempts = sorted(
            self._replay.attempts(exercise.name), key=lambda each: -self._replay.steps.index(each.made_by)
        )
        choices = {
            tuple(self._replay.steps_behind(attempt, IN_THE_SCRIPT, with_calls)): attempt
            for attempt in attempts
            for with_calls in (False, True)  # A call that only filled a cache, and printed, is better left out.
        }
        for behind, attempt in choices.items():
            try:
                return self._try(exercise, attempt, behind)
            except _Unusable as reason:
                reasons.append(str(reason))
        if any(broken.defines(exercise.name) for broken in self._program.broken):
            reasons.append("yours has a syntax error")
        unwritten = "yours is not written yet" if exercise.name in self._replay.stubs else "yours was not found"
        raise _Unusable(self._problem or (reasons[0] if reasons else unwritten))

    def _try(self, exercise: Exercise, attempt: Attempt, behind: Sequence[Step]) -> str:
        steps = [step for step in behind if step not in self._used and (step.miss is None or step.statement.is_import)]
        # A variable that has taken the name of one of the game's functions stays behind.
        steps = [step for step in steps if step.binds & IN_THE_SCRIPT <= {exercise.name} or step is attempt.made_by]
        pieces = [
            self._fitted(step, exercise)
            for step in steps
            if step.statement.source != "import random" or "random" in self._new_names
        ]
        source = "\n\n\n".join(pieces)
        statements = parse([source]).statements
        for node in (node for statement in statements for node in ast.walk(statement.node)):
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                module = getattr(node, "module", None) or node.names[0].name
                if module.partition(".")[0] not in sys.stdlib_module_names:
                    used = module if node.names[0].name == "*" else node.names[0].name
                    raise _Unusable(f"yours uses {used}, which is not part of Python")

        before, loader = dict(self._variables), _loader()
        has_loaded = all(loader.run(statement, self._variables).miss is None for statement in statements)
        answer = self._variables.get(exercise.name)
        if not (has_loaded and callable(answer) and load_course().new_judge().run(exercise, answer).status == "passed"):
            self._variables.clear()
            self._variables.update(before)
            failed = any(step.miss for step in behind)
            raise _Unusable(
                "yours needs a line that fails, or waits for typing" if failed else "yours is not right yet"
            )
        self._used.update(steps)
        self._taken.update(_owners(statements))
        return source

    def _fitted(self, step: Step, exercise: Exercise) -> str:
        statement = step.statement
        # A `__future__` import must come first in a file. Quotes do the same job for annotations.
        source = _with_quoted_annotations(statement) if statement.flags else statement.source
        return renamed(without_imports(source, IN_THE_SCRIPT - {exercise.name}), self._new_names)


def _with_quoted_annotations(statement: Statement) -> str:
    tree = ast.parse(statement.source)
    for node in ast.walk(tree):
        for place in ("annotation", "returns"):
            if annotation := getattr(node, place, None):
                setattr(node, place, ast.Constant(ast.unparse(annotation)))
    return ast.unparse(tree) if ast.dump(tree) != ast.dump(ast.parse(statement.source)) else statement.source


def _loader() -> Loader:
    return Loader({}, lambda statement: True)
