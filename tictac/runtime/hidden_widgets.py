"""Keeps widgets away from the page while a learner's code is being checked.

They are real widgets, so that anything that works on the page works here. But a new one opens no connection to the
page, which makes it ten times quicker to build and leaves nothing to keep it alive. One that is on the page already
sends nothing, and is put back as it was.
"""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any

from tictac.runtime.steps import ITEMS_PER_STEP, step_counter
from tictac.views.clicking import callbacks, run_callbacks

# In steps, so that an endless loop around a widget is stopped as soon as any other.
MAKING_COST = 500
SETTING_COST = 30

props: dict[object, Any] = {}  # Widgets that the cases share, until the guard is lifted.


def hide_widgets(undo: ExitStack) -> None:
    """Until `undo` closes. Threads that are not being counted still get ordinary widgets."""
    library = sys.modules.get("ipywidgets")
    if not hasattr(library, "Output"):  # It is not imported, so there are no widgets.
        return
    assert library is not None
    widget, button, output = library.Widget, library.Button, library.Output
    real_setattr = widget.__setattr__
    saved: set[int] = set()
    restorers = undo.enter_context(ExitStack())

    def save(thing: Any) -> None:
        if id(thing) not in saved and _is_on_the_page(thing):
            saved.add(id(thing))
            restorers.callback(_restorer(thing))

    def set_attribute(thing: Any, name: str, value: object) -> None:
        if step_counter.running:
            step_counter.spend(SETTING_COST + (len(value) // ITEMS_PER_STEP if type(value) is str else 0))
            if type(value) is str and thing._trait_values.get(name) == value:
                return  # Most of a redraw changes nothing, and a widget is slow to find that out.
            save(thing)
        real_setattr(thing, name, value)

    def set_on_a_class(kind: type, name: str, value: object) -> None:
        """After `button = Button`, with no brackets, this would break every button until the kernel restarts."""
        if not kind.__module__.startswith("ipywidgets."):
            type.__setattr__(kind, name, value)

    def saving_first(real: Callable[..., Any]) -> Callable[..., Any]:
        def method(thing: Any, *args: Any, **options: Any) -> Any:
            save(thing)
            return real(thing, *args, **options)

        return method

    replacements: list[tuple[type, str, Callable[..., Any]]] = [
        (widget, "open", lambda _widget: step_counter.spend(MAKING_COST)),
        *((widget, name, _do_nothing) for name in ("close", "send_state", "send")),
        (type(widget), "__setattr__", set_on_a_class),
        (widget, "observe", saving_first(widget.observe)),
        (button, "on_click", saving_first(button.on_click)),
        # These would swallow an error, in a notebook but not in grading.
        (button, "click", run_callbacks),
        *((output, name, _do_nothing) for name in ("__enter__", "__exit__", "clear_output")),
    ]
    undo.callback(props.clear)
    _replace(widget, "__setattr__", set_attribute, undo)
    for kind, name, replacement in replacements:
        _replace(kind, name, _when_counted(replacement, getattr(kind, name)), undo)


def trait_values(widget: Any) -> dict[str, Any]:
    """Where a widget keeps its settings. A change made here is quick, and nobody is told of it."""
    values: dict[str, Any] = widget._trait_values
    return values


def _is_on_the_page(widget: Any) -> bool:
    return widget.__dict__.get("_model_id") is not None


def _restorer(widget: Any) -> Callable[[], None]:
    attributes = dict(vars(widget))
    attributes["_trait_values"] = dict(trait_values(widget))
    attributes["_trait_notifiers"] = {
        name: {event: list(observers) for event, observers in events.items()}
        for name, events in widget._trait_notifiers.items()
    }
    listening = callbacks(widget) if "_click_handlers" in attributes else None

    def restore() -> None:
        vars(widget).clear()
        vars(widget).update(attributes)
        if listening is not None:
            widget._click_handlers.callbacks = listening

    return restore


def _replace(kind: type, name: str, method: Callable[..., Any], undo: ExitStack) -> None:
    own = vars(kind).get(name)
    undo.callback(partial(delattr, kind, name) if own is None else partial(setattr, kind, name, own))
    setattr(kind, name, method)


def _when_counted(replacement: Callable[..., Any], real: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *args, **options: (replacement if step_counter.running else real)(*args, **options)


def _do_nothing(*_args: object, **_options: object) -> None:
    return None
