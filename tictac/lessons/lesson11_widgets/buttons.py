"""How this lesson's cases read buttons, and click them."""

from collections.abc import Sequence
from functools import cache, partial
from importlib import import_module
from inspect import CO_VARARGS
from typing import Any

from tictac.authoring.cases import Miss, error_miss
from tictac.authoring.display import callbacks, shown
from tictac.authoring.running import Stop, step_counter
from tictac.game.board import EMPTY, Board, Square

CALLS_PER_BUTTON = 6  # A case is allowed steps by its `calls`, and making a button is as costly as this many.

# Faults in a callback.
NOT_A_FUNCTION = "not a function"
NO_PARAMETER = "no parameter"


@cache
def widgets() -> Any:
    """ipywidgets. Making cases calls this, as it must be loaded before the guard goes up, and before grading forks."""
    return import_module("ipywidgets")


def faces_for(board: Board) -> list[str]:
    return [str(square) if mark == EMPTY else mark for square, mark in enumerate(board, start=1)]


def differing(found: Sequence[object], wanted: Sequence[object]) -> list[Square]:
    return [square for square, pair in enumerate(zip(found, wanted, strict=True), start=1) if pair[0] != pair[1]]


def face_words(face: str) -> str:
    return f"`{shown(face)}`" if face else "nothing"


def failed_click(button: Any, which: str) -> Miss | None:
    """Click a button, and report whatever goes wrong in its callbacks. The page would show none of it."""
    subject = f"The callback for {which}"
    try:
        for callback in callbacks(button):
            if not callable(callback):
                did = f"For {which}, `on_click` was given `{shown(callback)}`, which is not a function."
                return Miss("conduct", did, callback, fault=NOT_A_FUNCTION)
            callback(button)
            step_counter.spend(1)  # This raises again if the callback caught its Stop.
    except Stop as stop:
        stop.miss.subject = stop.miss.subject or subject
        raise
    except Exception as error:
        miss = error_miss(error)
        miss.subject = subject
        if isinstance(error, TypeError) and error.__traceback__ and error.__traceback__.tb_next is None:
            # The callback never started. The usual explanation would send the learner to the wrong `def` line.
            miss.did, miss.error = f"{subject} could not be called with the button as its one value.", None
            if _has_no_parameter(callback):
                miss.fault = NO_PARAMETER
        return miss
    return None


def was_in_a_callback(miss: Miss) -> bool:
    """Only `failed_click` gives a miss a subject."""
    return bool(miss.subject)


def _has_no_parameter(callback: Any) -> bool:
    function = callback.func if isinstance(callback, partial) else callback
    code = getattr(function, "__code__", None)
    return code is not None and code.co_argcount == 0 and not code.co_flags & CO_VARARGS
