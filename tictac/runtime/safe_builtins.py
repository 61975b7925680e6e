"""Harmless versions of the things that would block, end or flood a notebook during a check."""

import builtins
import copy
import io
import os
import sys
import time
from collections.abc import Callable
from typing import Any, NoReturn

from tictac.runtime.failure import Miss
from tictac.runtime.steps import step_counter

PRINTING_KEPT = 2_000  # characters, for each call
WRITE_COST = 6
CHARACTERS_PER_STEP = 16
SKIPPED_CALL_COST = 20
DEEPCOPY_COST = 60
_real_deepcopy = copy.deepcopy


class Printed(io.TextIOBase):
    """Stands in for the screen. It keeps the start of what is printed, and charges for all of it."""

    def __init__(self, kept: int = PRINTING_KEPT) -> None:
        self.text, self._kept = "", kept

    def write(self, text: str) -> int:
        if len(self.text) < self._kept:
            self.text += text[: self._kept]
        step_counter.spend(WRITE_COST + len(text) // CHARACTERS_PER_STEP)
        return len(text)


class _Keyboard(io.TextIOBase):
    def read(self, size: int | None = -1) -> NoReturn:
        _refuse_input()

    def readline(self, size: int | None = -1) -> NoReturn:
        _refuse_input()


def _refuse_input(*_args: object, **_options: object) -> NoReturn:
    step_counter.halt(Miss("input"))


def exit_miss() -> Miss:
    return Miss("exit")


def _refuse_exit(*_args: object, **_options: object) -> NoReturn:
    step_counter.halt(exit_miss())


def _skip(*_args: object, **_options: object) -> None:
    step_counter.spend(SKIPPED_CALL_COST)


def _charged_deepcopy(value: Any, memo: Any = None) -> Any:
    if memo is None:  # `deepcopy` calls itself with a memo for each part.
        step_counter.spend(DEEPCOPY_COST)
    return _real_deepcopy(value, memo)


def replacements(printed: Printed) -> list[tuple[Any, str, Any]]:
    """Each hazard as (module, name, what to put there)."""
    functions: list[tuple[Any, str, Callable[..., Any]]] = [
        (builtins, "input", _refuse_input),
        (sys.modules.get("getpass"), "getpass", _refuse_input),
        (builtins, "exit", _refuse_exit),
        (builtins, "quit", _refuse_exit),
        (sys, "exit", _refuse_exit),
        (os, "_exit", _refuse_exit),
        (builtins, "breakpoint", _skip),
        (builtins, "display", _skip),
        (sys.modules.get("IPython.display"), "display", _skip),
        (sys.modules.get("IPython.display"), "clear_output", _skip),
        (os, "system", _skip),
        (time, "sleep", _skip),
        (copy, "deepcopy", _charged_deepcopy),
    ]
    return [
        (sys, "stdout", printed),
        (sys, "stderr", printed),
        (sys, "stdin", _Keyboard()),
        *(
            (module, name, only_when_counted(harmless, getattr(module, name, harmless)))
            for module, name, harmless in functions
            if module is not None
        ),
    ]


def is_notebook_exit(value: object) -> bool:
    """IPython gives each notebook an `exit` and `quit` of its own, which shut the kernel down."""
    return type(value).__name__.endswith("ExitAutocall")


def only_when_counted(harmless: Callable[..., Any], real: Callable[..., Any]) -> Callable[..., Any]:
    """The kernel's own threads must still get the real thing."""
    return lambda *args, **options: (harmless if step_counter.running else real)(*args, **options)
