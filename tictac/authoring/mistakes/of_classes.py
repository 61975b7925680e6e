"""Mistakes that fit any class. Each has a wrong answer for one exercise, as an example."""

import inspect
from contextlib import ExitStack
from types import FunctionType, MethodType
from typing import Any

from tictac.authoring.known import Mistakes
from tictac.authoring.mistakes.written import sets_attribute
from tictac.checker.explaining.diagnosis import Evidence, Sign
from tictac.checker.explaining.object_errors import Cause, object_error
from tictac.game.board import new_board
from tictac.game.classes import Player
from tictac.game.moves import whose_turn
from tictac.game.rules import outcome
from tictac.runtime.reachable import MISSING

# A run that is cut short can leave a few methods named, with the values in their brackets still being worked out.
CALLS_UNDER_WAY = 3


def _caused_by(cause: Cause) -> Sign:
    def sign(evidence: Evidence) -> bool:
        finding = object_error(evidence.miss.error) if isinstance(evidence.function, type) else None
        return finding is not None and finding.cause == cause

    return sign


def _is_of_a_class(evidence: Evidence) -> bool:
    return isinstance(evidence.exercise.reference, type)


def _is_a_wrong_answer(evidence: Evidence) -> bool:
    return _is_of_a_class(evidence) and evidence.miss.kind == "conduct"


def _shares_an_attribute(evidence: Evidence) -> bool:
    """Whether the attribute that is wrong is one thing for all objects, however it came to be."""
    if not _is_a_wrong_answer(evidence) or evidence.case.size > 3:
        return False
    if evidence.case.expected and evidence.miss.got == []:  # Sharing can add items, but it cannot lose them.
        return False
    name = evidence.case.question.rpartition(".")[2]
    sharers: list[tuple[Any, Any]] = []

    def with_a_twin(*args: Any) -> Any:
        one, twin = evidence.function(*args), evidence.function(*args)
        value = inspect.getattr_static(one, name, MISSING)
        kept_by_class = isinstance(value, (str, int)) and name not in getattr(one, "__dict__", ())
        is_one_thing = value is inspect.getattr_static(twin, name, MISSING)
        if is_one_thing and (kept_by_class or isinstance(value, (list, dict, set))):
            sharers.append((one, value))
        return one

    evidence.observe(with_a_twin, [evidence.case])
    # An object may start with the class's list, and then make one of its own.
    return any(getattr(one, "__dict__", {}).get(name, value) is value for one, value in sharers)


class _WatchedMethod:
    """Stands in for a method, and counts the times that it is named but not called."""

    def __init__(self, method: FunctionType) -> None:
        self.method = method
        self.uncalled = 0

    def __get__(self, thing: object, kind: type | None = None) -> Any:
        if thing is None:
            return self.method
        self.uncalled += 1
        return MethodType(self._call, thing)

    def _call(self, *args: Any, **options: Any) -> Any:
        self.uncalled -= 1
        return self.method(*args, **options)


def _leaves_a_method_uncalled(evidence: Evidence) -> bool:
    if not _is_of_a_class(evidence) or evidence.miss.kind == "delegated":
        return False
    if evidence.miss.error is not None and object_error(evidence.miss.error):
        return _caused_by("no brackets")(evidence)
    got = evidence.miss.got
    if routines := list(filter(inspect.isroutine, got if type(got) is list else [got])):
        # `next` for `self.next` finds the built-in function, and brackets would be no cure.
        return not (inspect.isbuiltin(routines[0]) and sets_attribute(routines[0].__name__)(evidence))
    used = [evidence.function, *map(evidence.helper, evidence.names)]
    kinds = {base for kind in used if isinstance(kind, type) for base in kind.__mro__}
    methods = [(kind, name, value) for kind in kinds for name, value in vars(kind).items()]
    watchers = [(kind, name, _WatchedMethod(value)) for kind, name, value in methods if type(value) is FunctionType]
    with ExitStack() as undo:

        def watched(*args: Any) -> Any:  # Set up from in here, or the guard would put the methods back at its start.
            for kind, name, watcher in watchers:
                undo.callback(setattr, kind, name, watcher.method)
                setattr(kind, name, watcher)
            return evidence.function(*args)

        evidence.observe(watched, [evidence.case])
    under_way = 0 if _is_a_wrong_answer(evidence) else CALLS_UNDER_WAY
    return any(each.uncalled > (under_way if each.method.__code__.co_argcount > 1 else 0) for _, _, each in watchers)


OF_CLASSES = Mistakes()


@OF_CLASSES.mistake(
    "self-missing-from-def",
    "Python gives every method the object itself, before the values in the brackets. "
    "Does each `def` line in your class have `self` first, to receive it?",
    sign=_caused_by("no self"),
)
def _():
    class Board:
        def __init__(self, size):
            self.cells = new_board(size)

        def turn():
            return whose_turn(self.cells)  # noqa: F821

        def place(self, square):
            self.cells[square - 1] = whose_turn(self.cells)

        def result(self):
            return outcome(self.cells)


@OF_CLASSES.mistake(
    "self-dot-forgotten",
    "A plain name lasts only until its method ends. Whatever the object is to keep needs `self.` in front, "
    "both where it is set and wherever it is used.",
    sign=_caused_by("no self dot"),
)
def _():
    class Board:
        def __init__(self, size):
            cells = new_board(size)  # noqa: F841

        def turn(self):
            return whose_turn(self.cells)

        def place(self, square):
            self.cells[square - 1] = whose_turn(self.cells)

        def result(self):
            return outcome(self.cells)


@OF_CLASSES.mistake(
    "init-misspelled",
    "The method that sets up a new object must be called exactly `__init__`: two underscores, `init`, two more.",
    sign=_caused_by("no init"),
)
def _():
    class Board:
        def _init_(self, size):
            self.cells = new_board(size)

        def turn(self):
            return whose_turn(self.cells)

        def place(self, square):
            self.cells[square - 1] = whose_turn(self.cells)

        def result(self):
            return outcome(self.cells)


@OF_CLASSES.mistake(
    "base-init-not-called",
    "Your own `__init__` replaces the one in the base class, so that one runs only if yours calls it. "
    "`super()` is the way to reach it.",
    sign=_caused_by("no super"),
)
def _():
    class Computer(Player):
        def __init__(self, name, strategy):
            self.strategy = strategy

        def choose(self, cells):
            return self.strategy(cells)


@OF_CLASSES.mistake(
    "attribute-hides-method",
    "An object has one set of names, for its attributes and its methods alike. "
    "Give the attribute a different name, or remove it.",
    sign=_caused_by("hidden method"),
)
def _():
    class Board:
        def __init__(self, size):
            self.cells = new_board(size)
            self.turn = "X"

        def turn(self):
            return self.turn

        def place(self, square):
            self.cells[square - 1] = whose_turn(self.cells)

        def result(self):
            return outcome(self.cells)


@OF_CLASSES.mistake(
    "method-not-called",
    "Your code names a method or a function without running it. It runs only when round brackets follow its "
    "name, even if there is nothing to put in them. Which name has none?",
    sign=_leaves_a_method_uncalled,
)
def _():
    class Board:
        def __init__(self, size):
            self.cells = new_board(size)

        def turn(self):
            return whose_turn(self.cells)

        def place(self, square):
            self.cells[square - 1] = self.turn

        def result(self):
            return outcome(self.cells)


@OF_CLASSES.mistake(
    "shared-between-objects",
    "All the objects of your class share this attribute, so a change to one shows in all. What is made directly "
    "under the `class` line, in a `def` line or outside the class is made only once. "
    "Does the body of `__init__` make a new one, and keep it on `self`?",
    sign=_shares_an_attribute,
)
def _():
    class Board:
        cells = new_board(3)

        def __init__(self, size):
            self.size = size

        def turn(self):
            return whose_turn(self.cells)

        def place(self, square):
            self.cells[square - 1] = whose_turn(self.cells)

        def result(self):
            return outcome(self.cells)
