"""Runs a file's statements one at a time, so that one that fails costs only itself, and notes what each did."""

import ast
import builtins
import linecache
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib import import_module
from importlib.abc import Loader as ModuleLoader
from importlib.machinery import ModuleSpec
from types import FunctionType, ModuleType
from typing import Any

from tictac.checker.loading.dependencies import needed_for
from tictac.checker.loading.statements import COMPREHENSIONS, Program, Statement, parse
from tictac.runtime.failure import Miss
from tictac.runtime.guard import Guard
from tictac.runtime.reachable import Reach
from tictac.runtime.steps import step_counter
from tictac.runtime.tracebacks import error_miss

STATEMENT_STEPS = 30_000_000
FILE_STEPS = 90_000_000  # Once a file's statements have taken this many,
FEWEST_STEPS = 100_000  # each further one gets only this.
CAN_RUN_CODE = (ast.Call, ast.While, ast.For, *COMPREHENSIONS)


@dataclass(eq=False)
class Step:
    """What running a statement did."""

    statement: Statement
    binds: set[str]  # the globals that it set, perhaps through a function; or would have set, had it not failed
    uses: set[str] = field(default_factory=set)  # the globals that it could reach
    changed: list[object] = field(default_factory=list)  # the lists and objects that it changed
    miss: Miss | None = None


class Loader(ModuleLoader):
    """`modules` has the cells of the learner's other files, by the name that imports them.

    `may_run` is asked before each statement.
    """

    def __init__(self, modules: Mapping[str, list[str]], may_run: Callable[[Statement], bool]) -> None:
        self._modules = modules
        self._may_run = may_run
        self._loaded: list[str] = []
        self._scripts_run: set[str] = set()
        self._steps_left = FILE_STEPS

    @contextmanager
    def own_modules(self, program: Program) -> Iterator[None]:
        """Lets code import the learner's other files. They are loaded now, since that cannot be done in a check."""
        self._scripts_run = {statement.module for statement in program.statements if statement.is_a_run}
        sys.meta_path.insert(0, self)
        try:
            for name in self._modules:
                import_module(name)
            yield
        finally:
            sys.meta_path.remove(self)
            while self._loaded:
                sys.modules.pop(self._loaded.pop(), None)

    def find_spec(self, name: str, _path: object, _target: object = None) -> ModuleSpec | None:
        is_package = any(other.startswith(f"{name}.") for other in self._modules)
        return ModuleSpec(name, self, is_package=is_package) if is_package or name in self._modules else None

    def exec_module(self, module: ModuleType) -> None:
        name, variables = module.__name__, vars(module)
        self._loaded.append(name)
        cells = self._modules.get(name, [])
        program = parse(cells, is_script=len(cells) == 1, is_main=name in self._scripts_run)
        module.__file__ = f"{name}.py"
        for statement in needed_for({name for each in program.statements for name in each.binds}, program, ()):
            self.run(statement, variables)
        if name in self._scripts_run:
            variables["__all__"] = [name for name in variables if not name.startswith("__")]

    def run(self, statement: Statement, variables: dict[str, Any]) -> Step:
        step = Step(statement, set(statement.binds))
        if statement.code is None:
            return step
        if not self._may_run(statement):
            step.miss = Miss("endless")
            return step
        if statement.filename not in linecache.cache:
            lines = [line + "\n" for line in statement.lines]
            linecache.cache[statement.filename] = (0, None, lines, statement.filename)
        variables.setdefault("__builtins__", builtins)  # C code that imports, such as `strftime`, looks for it.
        action = FunctionType(statement.code, variables)
        is_plain = isinstance(statement.node, ast.FunctionDef) and not statement.node.decorator_list
        reach = Reach() if is_plain or statement.is_import else Reach(action)
        before = dict(variables) if "*" in statement.binds or reach.hides_code else None
        if any(isinstance(node, CAN_RUN_CODE) for node in statement.top_level):
            with Guard(reach, as_played=True) as guard:
                steps = max(min(STATEMENT_STEPS, self._steps_left), FEWEST_STEPS)
                step.miss = guard.attempt(lambda run: run(), action, steps)
                self._steps_left -= step_counter.used
        else:
            try:  # Unguarded, so that a function comes out just as it would in a notebook.
                action()
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                step.miss = error_miss(error)
        if step.miss is not None and step.miss.kind == "endless":  # It would have been stopped by hand, much sooner.
            reach.restore()
        step.uses = {variable.name for variable in reach.variables}
        step.binds |= {variable.name for variable, value in reach.variables.items() if variable.get() is not value}
        if before is not None:
            step.binds |= {name for name, value in variables.items() if name not in before or before[name] is not value}
        step.changed = reach.changed_data()
        return step
