"""Everything of the learner's that one function can reach, and how to put it all back as it was."""

import dis
import gc
import os
import random
import sys
from collections import UserDict, UserList
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, partial
from inspect import CO_GENERATOR
from types import CellType, CodeType, FrameType, FunctionType, GeneratorType, MethodType, ModuleType, SimpleNamespace
from typing import Any

from tictac.runtime import snapshots

MISSING: Any = object()
KIT_FOLDER = os.path.dirname(os.path.dirname(__file__)) + os.sep
_PLAIN = frozenset({str, int, float, bool, bytes, type(None)})
_RECORDS = (SimpleNamespace, UserDict, UserList)  # Python's own classes, whose attributes are all the learner's.
# Sources of randomness whose use cannot be seen from outside.
_HIDDEN_CHANCE = {"Random", "SystemRandom", "secrets", "urandom", "default_rng", "numpy", "np", "time"}
_CALLERS_IN_C = {"map", "filter", "reduce", "starmap", "partial", "sorted", "sort", "eval", "exec"}
_WAYS_TO_OTHER_CODE = {"globals", "vars", "eval", "exec", "__import__", "import_module"}


@cache
def is_library(filename: str) -> bool:
    """Whether a file belongs to Python, an installed package or the kit, and so not to the learner."""
    standard_library = os.path.dirname(os.__file__) + os.sep
    installed = "site-packages" in filename or "dist-packages" in filename
    return installed or filename.startswith(("<frozen", standard_library, KIT_FOLDER))


def code_within(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of every function, lambda and comprehension inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_within(constant)


@dataclass(frozen=True, eq=False)
class Variable:
    """A name that a function looks up outside itself: a global, or a variable of an enclosing function."""

    name: str
    home: dict[str, Any] | CellType

    def get(self) -> Any:
        if isinstance(self.home, dict):
            return self.home.get(self.name, MISSING)
        try:
            return self.home.cell_contents
        except ValueError:
            return MISSING

    def set(self, value: Any) -> None:
        if value is self.get():
            return
        if isinstance(self.home, dict):
            if value is MISSING:
                del self.home[self.name]
            else:
                self.home[self.name] = value
        elif value is MISSING:
            del self.home.cell_contents
        else:
            self.home.cell_contents = value


class Reach:
    """Found by following names, closures, defaults, classes and containers, and stopping at libraries.

    An object of Python's own, such as a queue, is searched for functions. Its insides are not ours to put back.
    """

    def __init__(self, *roots: object) -> None:
        self.functions: list[FunctionType] = []
        self.variables: dict[Variable, Any] = {}  # each with the value that it had at first
        self.generators: list[random.Random] = []
        self.subclasses: list[tuple[type, type]] = []  # each class with a base class, where both are the learner's
        self.hides_code = False  # whether it can run code of the learner's that is not among `functions`
        self.assigned: set[str] = set()  # the outer names that the code gives a value to
        self._snapshots: list[snapshots.Snapshot] = []
        self._undo: list[Callable[[], object]] = []
        self._known: set[tuple[int, str]] = set()
        self._searched: dict[int, object] = {}
        seen: dict[int, object] = {}
        waiting = list(roots)
        while waiting:
            thing = waiting.pop()
            if type(thing) not in _PLAIN and id(thing) not in seen:
                seen[id(thing)] = thing
                waiting += self._visit(thing)

    def named(self, name: str) -> list[Variable]:
        return [variable for variable in self.variables if variable.name == name]

    def value_of(self, name: str) -> Any:
        """What the code finds under this name, or MISSING."""
        return next((self.variables[variable] for variable in self.named(name)), MISSING)

    @cached_property
    def hides_randomness(self) -> bool:
        """Whether it may use randomness that does not come from `random`'s shared generator."""
        codes = (code for function in self.functions for code in code_within(function.__code__))
        return bool(self.generators) or any(_HIDDEN_CHANCE.intersection(code.co_names) for code in codes)

    @cached_property
    def may_call_through_c(self) -> bool:
        """Whether Python's C code may call its functions. Only such calls use up the machine's own stack."""
        codes = [code for function in self.functions for code in code_within(function.__code__)]
        has_callback = any(
            _CALLERS_IN_C.intersection(code.co_names)
            or ("key",) in code.co_consts
            or code.co_flags & CO_GENERATOR
            or code.co_name.startswith("__")
            for code in codes
        )
        return has_callback or any(type(value) in (_CACHED_FUNCTION, partial) for value in self.variables.values())

    def data_ids(self) -> set[int]:
        """The identities of the lists, objects and the like that were found."""
        return {id(snapshot.subject) for snapshot in self._snapshots}

    def changed_data(self) -> list[object]:
        """Those of them that hold something else now."""
        return [snapshot.subject for snapshot in self._snapshots if snapshot.has_changed()]

    def is_as_found(self) -> bool:
        return all(variable.get() is value for variable, value in self.variables.items()) and not self.changed_data()

    def restore(self) -> None:
        """Undo every change to what was found, and empty any `functools.cache`."""
        for variable, value in self.variables.items():
            variable.set(value)
        for snapshot in self._snapshots:
            snapshot.restore()
        for undo in self._undo:
            undo()

    def _visit(self, thing: Any) -> list[object]:
        """Remember the state of one object, and return the objects that it leads to."""
        kind = type(thing)
        if kind is FunctionType:
            return self._visit_function(thing)
        if issubclass(kind, ModuleType):
            return [] if _is_library_module(thing) else _public_values(vars(thing))
        if issubclass(kind, type):
            return self._visit_class(thing)
        if kind is _CACHED_FUNCTION:
            self._undo.append(thing.cache_clear)
            return [thing.__wrapped__]
        if kind is random.Random:
            self.generators.append(thing)
            self._undo.append(partial(thing.setstate, thing.getstate()))
            return []
        inside: list[object] = []
        if has_own_state(thing) or issubclass(kind, _RECORDS):
            with suppress(AttributeError):
                inside.append(object.__getattribute__(thing, "__dict__"))
            self._snapshots.append(snapshots.of_slots(thing))
        elif not issubclass(kind, (*snapshots.CONTAINERS, tuple, frozenset, partial, MethodType)):
            return self._code_inside(thing)
        if issubclass(kind, snapshots.CONTAINERS):
            self._snapshots.append(snapshots.of_container(thing))
        return [kind, *inside, *gc.get_referents(thing)]

    def _code_inside(self, holder: object) -> list[object]:
        """The functions, and the objects of the learner's, that one of Python's own objects holds."""
        found, waiting = [], [holder]
        while waiting:
            thing = waiting.pop()
            kind = type(thing)
            if kind in _PLAIN or id(thing) in self._searched or issubclass(kind, (type, ModuleType, FrameType)):
                continue
            self._searched[id(thing)] = thing
            if kind is FunctionType or has_own_state(thing):
                found.append(thing)
            elif str(kind.__module__).partition(".")[0] in sys.stdlib_module_names:
                self.hides_code |= kind is GeneratorType  # It has begun, so its code can no longer be changed.
                waiting += gc.get_referents(thing)
        return found

    def _visit_function(self, function: FunctionType) -> list[object]:
        cells = map(Variable, function.__code__.co_freevars, function.__closure__ or ())
        if is_library(function.__code__.co_filename):
            # A library's decorator may hold one of the learner's functions.
            return [value for cell in cells if callable(value := cell.get())]
        self.functions.append(function)
        variables = list(cells)
        for code in code_within(function.__code__):
            for instruction in dis.get_instructions(code):
                action, name = instruction.opname, instruction.argval
                if action in ("LOAD_GLOBAL", "LOAD_NAME", "STORE_GLOBAL", "DELETE_GLOBAL"):
                    variables.append(Variable(name, function.__globals__))
                    self.hides_code |= name in _WAYS_TO_OTHER_CODE
                elif action == "IMPORT_NAME":
                    self.hides_code |= not _is_imported_library(name.partition(".")[0])
                if action in ("STORE_GLOBAL", "DELETE_GLOBAL", "STORE_DEREF"):
                    self.assigned.add(name)
        for variable in variables:
            self._note(variable)
        held = [function.__defaults__, function.__kwdefaults__, vars(function)]
        return held + [variable.get() for variable in variables]

    def _visit_class(self, kind: type) -> list[object]:
        if not is_learners_class(kind):
            if _is_the_games(kind):  # `board = Board`, with no brackets, lets the code change the class itself.
                self._undo.append(snapshots.of_class(kind).restore)
            return []
        self._snapshots.append(snapshots.of_class(kind))
        bases = [base for base in kind.__bases__ if is_learners_class(base) and base.__name__ != kind.__name__]
        newest = [self._visit_base(kind, base) for base in bases]
        return [*kind.__bases__, *newest, *(value for name, value in vars(kind).items() if name != "__annotations__")]

    def _visit_base(self, subclass: type, base: type) -> object:
        """Count a base class as a name that the code uses, and return what has that name now.

        Running a class's cell again makes a new class, and those that inherit from it are left with the old one.
        """
        self.subclasses.append((subclass, base))
        name = base.__name__
        methods = [value for kind in (subclass, base) for value in vars(kind).values() if type(value) is FunctionType]
        homes = [method.__globals__ for method in methods if base.__qualname__ == name]
        variable = Variable(name, next((home for home in homes if callable(home.get(name))), {name: base}))
        self._note(variable)
        return variable.get()

    def _note(self, variable: Variable) -> None:
        if (id(variable.home), variable.name) not in self._known:
            self._known.add((id(variable.home), variable.name))
            self.variables[variable] = variable.get()


def _public_values(namespace: dict[str, Any]) -> list[object]:
    return [value for name, value in namespace.items() if not name.startswith("__")]


def _is_library_module(module: ModuleType) -> bool:
    filename = vars(module).get("__file__")
    # On Windows, Python's own compiled modules are not in the folder of the rest.
    return filename is None or is_library(filename) or filename.endswith(".pyd")


def _is_imported_library(name: str) -> bool:
    return name in sys.stdlib_module_names or (name in sys.modules and _is_library_module(sys.modules[name]))


def has_own_state(thing: object) -> bool:
    """Whether an object is of the learner's class, or of the reference game's and so can hold things of theirs."""
    return is_learners_class(type(thing)) or _is_the_games(type(thing))


def _is_the_games(kind: type) -> bool:
    return str(kind.__module__).startswith("tictac.game.")


def is_learners_class(kind: type) -> bool:
    functions = [value for value in vars(kind).values() if type(value) is FunctionType]
    module = sys.modules.get(kind.__module__)
    if kind.__module__ == "__main__" or module is None or not _is_library_module(module):
        return True
    return kind.__module__ == "builtins" and bool(functions)  # A class made by `exec`, with no module name.


_CACHED_FUNCTION = type(is_library)
