"""Makes a learner's code safe to call: it always comes back, and it leaves nothing changed."""

import builtins
import random
import re
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import cache, cached_property
from importlib import import_module
from pkgutil import iter_modules
from types import CodeType, FrameType, FunctionType, TracebackType
from typing import Any, Self, TypeVar, cast

from tictac import game
from tictac.game.positions import all_positions
from tictac.runtime import hidden_widgets, safe_builtins
from tictac.runtime.bytecode import instrumented, is_known_python
from tictac.runtime.failure import NESTED_CHECK, Miss, Stop
from tictac.runtime.hooks import Hooks
from tictac.runtime.memoizing import Memoizer
from tictac.runtime.reachable import MISSING, Reach, Variable
from tictac.runtime.steps import step_counter
from tictac.runtime.tracebacks import error_miss, with_place

SEED = 5478
# The same everywhere, whatever limit the notebook has. In Chromium, 550 calls made through C are enough to kill Python.
DEEPEST_RECURSION = 300
PYTHONS_RECURSION = 1_000

_one_at_a_time = threading.RLock()
T = TypeVar("T")


class Guard:
    """Use as `with Guard(reach) as guard:`, and make each call through `guard.attempt`.

    `swaps` gives names in the learner's code, base classes included, other values for the time being. A call to
    `forbidden`, or to a method of it, is stopped.
    With `as_played`, `random` is left unseeded and what the code stores is kept, as in a real game.
    With `shared`, a search is memoized. If `deep`, it may recurse as far as Python usually allows.
    `instead` has further replacements for the likes of `input`, in the form of `safe_builtins.replacements`.
    """

    def __init__(
        self,
        reach: Reach,
        swaps: Mapping[str, Any] | None = None,
        forbidden: Any = None,
        as_played: bool = False,
        shared: Memoizer | None = None,
        instead: Sequence[tuple[Any, str, Any]] = (),
        deep: bool = False,
    ) -> None:
        self.reach = reach
        self.printed = safe_builtins.Printed()
        self._swaps = swaps or {}
        self._forbidden = forbidden
        self._as_played = as_played
        self._shared = shared
        self._instead = instead
        is_safe = deep and (sys.platform != "emscripten" or not reach.may_call_through_c)
        self.depth = PYTHONS_RECURSION if is_safe else DEEPEST_RECURSION
        self._swapped: dict[Variable, Any] = {}
        self._interrupted = False

    def __enter__(self) -> Self:
        if step_counter.running:
            step_counter.halt(Miss("conduct", fault=NESTED_CHECK))
        with ExitStack() as undo:
            self._hold_interrupts(undo)
            undo.enter_context(_one_at_a_time)
            self._count_steps(undo)
            if self._shared is not None:
                undo.enter_context(self._shared.in_use())
            self._replace_hazards(undo)
            for name, value in self._swaps.items():
                self._swapped |= dict.fromkeys(self.reach.named(name), value)
            for variable in self._swapped:
                undo.callback(variable.set, variable.get())
            self._swap_bases(undo)
            if self._as_played:
                self._apply_swaps()
            else:
                hidden_widgets.hide_widgets(undo)
                undo.callback(self.reach.restore)
                for generator in _shared_generators():
                    undo.callback(_state_restorer(generator))
                self.reset()
                for cached in _REFERENCE_CACHES:  # What they hold would change the count of steps.
                    cached.cache_clear()
            undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
            sys.setrecursionlimit(_recursion_used() + self.depth)
            undo.callback(step_counter.finish)
            step_counter.start()
            self.pause()
            self._undo = undo.pop_all()
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self._undo.close()
        if self._interrupted and kind is not KeyboardInterrupt:
            raise KeyboardInterrupt

    def has_kept_something(self) -> bool:
        """Whether the calls so far have left anything that a later one could find."""
        variables = self.reach.variables
        assigned = (variable for variable in variables if variable.name in self.reach.assigned)
        return bool(self.reach.changed_data()) or any(each.get() is not variables[each] for each in assigned)

    def pause(self) -> None:
        """Lift the limit until the next attempt, so that the caller can use the reference freely."""
        step_counter.limit, step_counter.stopped = sys.maxsize, None

    def reset(self, reseed: bool = True, seed: int = SEED) -> None:
        """Put the learner's variables, and the random generators, back to how they were before the first call."""
        self.pause()
        self.reach.restore()
        self._apply_swaps()
        if reseed:
            for generator in [*_shared_generators(), *self.reach.generators]:
                generator.seed(seed)

    def attempt(self, action: Callable[[Any], T], argument: Any, steps: int) -> T | Miss:
        """What `action(argument)` returns within so many steps, or else what went wrong."""
        if self._interrupted:
            raise KeyboardInterrupt
        step_counter.limit = step_counter.used + steps
        step_counter.stopped = None
        self.printed.text = ""
        result: T | Miss
        try:
            result = action(argument)
        except KeyboardInterrupt:
            raise  # That is the learner pressing the stop button.
        except BaseException as error:
            result = self._miss_from(error)
        if step_counter.stopped is not None:  # Even if the code caught the Stop and returned.
            result = step_counter.stopped
        if type(result) is Miss:
            result.printed = self.printed.text
        return result

    def _miss_from(self, error: BaseException) -> Miss:
        stopped, step_counter.stopped = step_counter.stopped, None
        step_counter.limit = step_counter.used + 10_000  # Describing the error can run the learner's own `__str__`.
        if isinstance(error, Stop):
            return with_place(error.miss, error)
        if isinstance(error, SystemExit):
            return stopped or with_place(safe_builtins.exit_miss(), error)
        return stopped or error_miss(error)

    def _hold_interrupts(self, undo: ExitStack) -> None:
        """The stop button works at once in the learner's code. In ours it waits, so nothing is left half done."""

        def on_interrupt(_signal: int, frame: FrameType | None) -> None:
            self._interrupted = True
            if any(caller.f_code is Guard.attempt.__code__ for caller, _ in traceback.walk_stack(frame)):
                raise KeyboardInterrupt

        if threading.current_thread() is threading.main_thread() and callable(signal.getsignal(signal.SIGINT)):
            undo.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, on_interrupt))

    def _count_steps(self, undo: ExitStack) -> None:
        parts = vars(self._forbidden).values() if isinstance(self._forbidden, type) else [self._forbidden]
        tripwires = {
            part: step_counter.tripwire(delegated_miss(self._forbidden))
            for part in parts
            if isinstance(part, FunctionType)
        }
        if self.reach.hides_code or not is_known_python():
            wires = {id(function.__code__): wire for function, wire in tripwires.items()}
            undo.enter_context(Hooks(_REFERENCE_FILES, wires).installed())
        if not is_known_python():
            return
        new_code = _instrumented_reference() | self._instrumented_own
        new_code |= {
            function: instrumented(function.__code__, wire, wire, wire) for function, wire in tripwires.items()
        }
        for function, code in new_code.items():
            undo.callback(setattr, function, "__code__", function.__code__)
            function.__code__ = code

    @cached_property
    def _instrumented_own(self) -> dict[FunctionType, CodeType]:
        return {function: _instrumented(function) for function in self.reach.functions}

    def _swap_bases(self, undo: ExitStack) -> None:
        for subclass, old in self.reach.subclasses:
            new = self._swaps.get(old.__name__)
            if isinstance(new, type) and new is not old:
                bases = subclass.__bases__
                with suppress(TypeError):  # Python refuses if the two are laid out differently, as with `__slots__`.
                    subclass.__bases__ = tuple(new if base is old else base for base in bases)
                    undo.callback(setattr, subclass, "__bases__", bases)

    def _replace_hazards(self, undo: ExitStack) -> None:
        harmless_for: dict[int, Any] = {}
        replacements = [*safe_builtins.replacements(self.printed), *self._instead]
        for (module, name), harmless in {(module, name): new for module, name, new in replacements}.items():
            home = Variable(name, vars(module))
            real = home.get()
            undo.callback(home.set, real)
            home.set(harmless)
            if real is not MISSING:
                harmless_for[id(real)] = harmless
        # The learner may hold the real thing under a name of their own: `from time import sleep`.
        for variable, value in self.reach.variables.items():
            if safe_builtins.is_notebook_exit(value):
                self._swapped[variable] = builtins.exit
            elif id(value) in harmless_for:
                self._swapped[variable] = harmless_for[id(value)]

    def _apply_swaps(self) -> None:
        for variable, value in self._swapped.items():
            variable.set(value)


def delegated_miss(reference: Any) -> Miss:
    return Miss("delegated", f"The job is handed to the ready-made `{reference.__name__}` that comes with tictac.")


_KITS_OWN = ("notation", "positions")  # The parts of the game that no lesson builds.
_REFERENCE = [
    member
    for module in iter_modules(game.__path__)
    if module.name not in _KITS_OWN
    for value in vars(import_module(f"{game.__name__}.{module.name}")).values()
    for member in (vars(value).values() if isinstance(value, type) else [value])
]
_REFERENCE_CACHES = {value for value in _REFERENCE if hasattr(value, "cache_clear")}
# The reference is counted too: an endless loop can spend nearly all its time in there.
_REFERENCE_FUNCTIONS = {
    function
    for value in _REFERENCE
    if callable(value) and isinstance(function := getattr(value, "__wrapped__", value), FunctionType)
    if function.__module__.startswith("tictac.game")
} | {cast(FunctionType, all_positions)}
_REFERENCE_FILES = {function.__code__.co_filename for function in _REFERENCE_FUNCTIONS}


def _instrumented(function: FunctionType) -> CodeType:
    return instrumented(function.__code__, step_counter.steps, step_counter.steps, step_counter.while_rounds)


@cache
def _instrumented_reference() -> dict[FunctionType, CodeType]:
    return {function: _instrumented(function) for function in _REFERENCE_FUNCTIONS}


def _shared_generators() -> list[Any]:
    numpy_random = sys.modules.get("numpy.random")
    return [random] if numpy_random is None else [random, numpy_random]


def _state_restorer(generator: Any) -> Callable[[], None]:
    get, put = ("getstate", "setstate") if generator is random else ("get_state", "set_state")
    state = getattr(generator, get)()
    return lambda: getattr(generator, put)(state)


def _recursion_used() -> int:
    """What Python holds against its recursion limit. In a browser that is far more than the frames that there are."""
    try:
        sys.setrecursionlimit(1)  # Always refused, with a message that is the only place where the count is told.
    except RecursionError as refusal:
        if told := re.search(r"depth (\d+)", str(refusal)):
            return int(told[1])
    return len(traceback.extract_stack())
