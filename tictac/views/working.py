"""Words for the sign that shows under a slow cell. web/js/lab/working.js draws it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

WORDS = "application/vnd.tictac.working+json"

_under_way = [""]  # One slow job can be part of another.


@contextmanager
def working(words: str) -> Iterator[None]:
    """Show a moving bar and these words for as long as the block runs."""
    _under_way.append(words)
    try:
        _send(words)
        yield
    finally:
        _under_way.pop()
        _send(_under_way[-1])


def _send(words: str) -> None:
    ipython = sys.modules.get("IPython")
    if ipython is not None and ipython.get_ipython() is not None:
        # An update to an output that was never made: it changes no notebook, and any other host passes over it.
        ipython.display.update_display({WORDS: {"words": words}}, raw=True, display_id="tictac-working")
