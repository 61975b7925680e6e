"""Memoizes a learner's recursive search, where that cannot change what it returns.

Each recursive function, however it is named or nested, is replaced by a wrapper with a cache. The key is all that it
is given, closes over, or reads from a global that its caller sets. A result is cached only while the function is pure:
it leaves its arguments as they were, uses no randomness, and changes no list or object from outside. It may count in
a global, or leave a result in one, if the search itself never reads that. A cache hit repeats those changes.
"""

import dis
import marshal
import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from inspect import CO_ASYNC_GENERATOR, CO_COROUTINE, CO_GENERATOR, CO_VARARGS, CO_VARKEYWORDS
from types import BuiltinFunctionType, CellType, CodeType, FunctionType
from typing import Any

from tictac.runtime.reachable import MISSING, Reach, Variable, code_within
from tictac.runtime.steps import step_counter

LOOK_UP_COST = 8  # steps
LONGEST_KEY = 2_000  # bytes. A longer one has a cache of the learner's own in it.
CLOSELY_WATCHED = 256  # The learner's data is looked at before each of so many real calls,
WATCH_EVERY = 32  # and from then on before one in so many.
BY_VALUE = 2  # the last version of `marshal` that writes equal values in the same way
NOT_PLAIN = CO_GENERATOR | CO_COROUTINE | CO_ASYNC_GENERATOR | CO_VARARGS | CO_VARKEYWORDS
_PLACEHOLDER = "the look-up goes here"

Place = tuple[str, int, str]  # Names a piece of code, with or without the guard's counters in it.


@dataclass(eq=False)
class _Search:
    """One recursive function."""

    reach: Reach  # what it can reach without being handed it
    inputs: list[Variable]  # globals that it only reads, and that its callers set
    counters: list[Variable]  # globals that it only adds to
    results: list[Variable]  # globals that it only sets
    answers: dict[bytes, bytes] = field(default_factory=dict)
    is_pure: bool = True


class Memoizer:
    """The answers found so far. They are used inside `with shared.in_use():`."""

    def __init__(self, reach: Reach) -> None:
        self.reach = reach
        self.gave_up = False  # whether a search turned out to depend on more than its key
        self._searches = _pure_searches(reach)
        self._codes: dict[FunctionType, CodeType] = {}
        self._real_calls = self._depth = 0

    @property
    def is_up_to_date(self) -> bool:
        """False once a cell has changed a function, or a variable, that the answers came from."""
        variables = self.reach.variables
        return all(each.get() is variables[each] for each in variables if each.name not in self.reach.assigned)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        with ExitStack() as undo:
            for function in self.reach.functions if self._searches else ():
                if function not in self._codes:
                    self._codes[function] = self._with_wrappers(function.__code__, function.__globals__)
                undo.callback(setattr, function, "__code__", function.__code__)
                function.__code__ = self._codes[function]
            yield

    def _with_wrappers(self, code: CodeType, variables: dict[str, Any]) -> CodeType:
        inner = (
            self._with_wrappers(each, variables) if isinstance(each, CodeType) else each for each in code.co_consts
        )
        code = code.replace(co_consts=tuple(inner))
        if _place(code) not in self._searches:
            return code
        wrapper = _wrapper(code.co_varnames[: code.co_argcount], code.co_freevars)
        look_up = partial(self._answer, self._searches[_place(code)], partial(FunctionType, code, variables))
        constants = tuple(look_up if each == _PLACEHOLDER else each for each in wrapper.co_consts)
        return wrapper.replace(co_consts=constants, co_name=code.co_name, co_qualname=code.co_qualname)

    def _answer(
        self, search: _Search, make: Callable[..., Any], cells: tuple[CellType, ...] | None, *args: object
    ) -> Any:
        if not search.is_pure:
            return make(closure=cells)(*args)
        step_counter.spend(LOOK_UP_COST)
        key = _key(search, args, cells)
        if key is None:
            self._give_up(search)
            return make(closure=cells)(*args)
        if key not in search.answers:
            return self._call(search, key, make(closure=cells), args)
        answer, added, left = marshal.loads(search.answers[key])  # A copy, which the caller is free to change.
        for place, amount in added:
            search.counters[place].set(search.counters[place].get() + amount)
        for place, value in left:
            search.results[place].set(value)
        return answer

    def _call(self, search: _Search, key: bytes, function: FunctionType, args: tuple[object, ...]) -> Any:
        self._real_calls += 1
        is_watched = self._real_calls < CLOSELY_WATCHED or not self._real_calls % WATCH_EVERY
        counts = [counter.get() for counter in search.counters]
        if (is_watched and search.reach.changed_data()) or any(type(count) is not int for count in counts):
            self._give_up(*self._searches.values())
        random_state = None if self._depth else random.getstate()
        earlier = [result.get() for result in search.results]
        self._depth += 1
        try:
            for result in search.results:  # So that it shows which of them this call sets.
                result.set(MISSING)
            answer = function(*args)
            left = [(place, each.get()) for place, each in enumerate(search.results) if each.get() is not MISSING]
        finally:
            self._depth -= 1
            for result, value in zip(search.results, earlier, strict=True):
                result.set(value if result.get() is MISSING else result.get())
        if (random_state is not None and random_state != random.getstate()) or key != _key(
            search, args, function.__closure__
        ):
            self._give_up(*self._searches.values())
        if search.is_pure:
            added = [(place, each.get() - counts[place]) for place, each in enumerate(search.counters)]
            try:
                search.answers[key] = marshal.dumps((answer, added, left), BY_VALUE)
            except ValueError:  # It is not plain data.
                self._give_up(search)
        return answer

    def _give_up(self, *searches: _Search) -> None:
        self.gave_up = True
        for search in searches:
            search.is_pure = False


def _key(search: _Search, args: tuple[object, ...], cells: tuple[CellType, ...] | None) -> bytes | None:
    """All that a call is given, as a key. None unless that is a little plain data, and functions."""
    values: list[Any] = [*args, *map(Variable.get, search.inputs)]
    opened: list[object] = []
    try:
        if cells:
            values += [cell.cell_contents for cell in cells]
        for place, value in enumerate(values):  # The list grows by what each function in it holds.
            if type(value) is FunctionType:
                values[place] = ("function", id(value.__code__), value.__defaults__)
                if value.__closure__ and value not in opened:
                    values += [cell.cell_contents for cell in value.__closure__]
                    opened.append(value)
            elif type(value) is BuiltinFunctionType and value.__module__ == "builtins":
                values[place] = ("function", value.__name__)
        key = marshal.dumps(values, BY_VALUE)
    except ValueError:
        return None
    return key if len(key) <= LONGEST_KEY else None


@cache
def _wrapper(parameters: tuple[str, ...], closed_over: tuple[str, ...]) -> CodeType:
    """The code of a function that has these parameters and this closure, and hands them all on."""
    cells = f"(lambda: [{', '.join(closed_over)}]).__closure__"
    source = (
        f"def outer({', '.join(closed_over)}):\n"
        f"    def wrapper({', '.join(parameters)}):\n"
        f"        return {_PLACEHOLDER!r}.__call__({cells}, {', '.join(parameters)})"
    )
    return next(code for code in code_within(compile(source, __file__, "exec")) if code.co_name == "wrapper")


def is_recursive(reach: Reach) -> bool:
    codes = [code for function in reach.functions for code in code_within(function.__code__)]
    return any(code in used for code, used in _uses(codes, reach).items())


def _place(code: CodeType) -> Place:
    return code.co_filename, code.co_firstlineno, code.co_qualname


def _pure_searches(reach: Reach) -> dict[Place, _Search]:
    """The recursive functions that no global, as far as their code shows, can steer."""
    codes = [code for function in reach.functions for code in code_within(function.__code__)]
    uses = _uses(codes, reach)
    searches = {}
    for code in codes:
        is_plain = code.co_name.isidentifier() and not code.co_flags & NOT_PLAIN and not code.co_kwonlyargcount
        if not is_plain or code not in uses[code]:
            continue
        # Any code but its callers may run during a search, since a function can be passed around in a variable.
        inside = [other for other in codes if other in uses[code] or code not in uses[other]]
        read, added_to, assigned = (set[str]().union(*names) for names in zip(*map(_globals_in, inside), strict=True))
        own = Reach(
            *(function for function in reach.functions if not set(code_within(function.__code__)).isdisjoint(inside))
        )
        # A `nonlocal` of a function that was made before the check is in no key.
        is_steered = any(isinstance(each.home, CellType) and each.name in reach.assigned for each in own.variables)
        is_steered |= bool(read & (added_to | assigned) or added_to & assigned)
        if not (is_steered or own.hides_randomness or own.hides_code):
            names = (read & reach.assigned, added_to, assigned)
            inputs, counters, results = ([each for each in own.variables if each.name in these] for these in names)
            searches[_place(code)] = _Search(own, inputs, counters, results)
    return searches


def _uses(codes: list[CodeType], reach: Reach) -> dict[CodeType, set[CodeType]]:
    """For each piece of code, all the others that it names or contains, however indirectly."""
    by_name: dict[str, set[CodeType]] = {}
    for code in codes:
        by_name.setdefault(code.co_name, set()).add(code)
    for variable, value in reach.variables.items():
        if type(value) is FunctionType and value in reach.functions:
            by_name.setdefault(variable.name, set()).add(value.__code__)
    uses: dict[CodeType, set[CodeType]] = {}
    for code in codes:
        uses[code], waiting = set(), [code]
        while waiting:
            user = waiting.pop()
            named = {each for name in user.co_names + user.co_freevars for each in by_name.get(name, ())}
            new = (named | {each for each in user.co_consts if isinstance(each, CodeType)}) - uses[code]
            uses[code] |= new
            waiting += new
    return uses


def _globals_in(code: CodeType) -> tuple[set[str], set[str], set[str]]:
    """The globals that it reads; those that it adds to, as in `calls += 1`; and those that it sets in other ways."""
    read, added_to, assigned = set(), set(), set()
    steps = list(dis.get_instructions(code))
    while steps:
        step, *after = steps[:4]
        words = [each.opname.replace("SMALL_INT", "CONST") for each in steps[:4]]
        is_a_sum = words == ["LOAD_GLOBAL", "LOAD_CONST", "BINARY_OP", "STORE_GLOBAL"] and after[1].argrepr[0] in "+-"
        if is_a_sum and after[2].argval == step.argval and type(after[0].argval) is int:
            added_to.add(step.argval)
            del steps[:3]
        elif step.opname == "LOAD_GLOBAL":
            read.add(step.argval)
        elif step.opname in ("STORE_GLOBAL", "DELETE_GLOBAL"):
            assigned.add(step.argval)
        del steps[0]
    return read, added_to, assigned
