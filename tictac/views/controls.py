"""The parts that the widget games share: a grid of squares, a status line, buttons and menus."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from html import escape
from importlib import resources
from typing import Any

import ipywidgets

from tictac.game.board import EMPTY, Board, Square, board_size
from tictac.game.notation import LARGEST_SIZE
from tictac.views import html

# A class that a square can have, and what a screen reader says for it.
SPOKEN = {
    "last": "last move",
    "winning": "winning line",
    "hinted": "suggested",
    "blamed": "the losing move",
    "better": "a better move",
    "win": "leads to a win",
    "draw": "leads to a draw",
    "loss": "leads to a loss",
    "unproven": "result not proven",
}
MARK_CLASSES = {"X": "mark-x", "O": "mark-o", EMPTY: "free"}


class Panel(ipywidgets.VBox):  # type: ignore[misc]
    """The outside of a game. It brings the style sheet with it."""

    def __init__(self, *children: Any) -> None:
        style = ipywidgets.HTML(f"<style>{_style_sheet()}</style>", layout={"display": "none"})
        super().__init__([style, *children])
        self.add_class("tictac")

    def __repr__(self) -> str:
        # This is what a saved notebook, or a host without widgets, shows in place of the game.
        return "A game of tic-tac-toe. Run this cell in Jupyter to play it."


class Grid(ipywidgets.GridBox):  # type: ignore[misc]
    """A board of buttons. They are never disabled, because that would throw away the keyboard's place."""

    def __init__(self, on_square: Callable[[Square], None]) -> None:
        super().__init__()
        self._on_square = on_square
        self._buttons: list[Any] = []
        self.children: Sequence[Any] = []

    def show(self, board: Board, notes: Mapping[str, Collection[Square]], is_open: bool) -> None:
        """`notes` gives the squares that have each class in SPOKEN. `is_open` is whether a click would move."""
        self._resize(board_size(board))
        for square, (mark, square_button) in enumerate(zip(board, self.children, strict=True), start=1):
            noted = [note for note, squares in notes.items() if square in squares]
            look = MARK_CLASSES.get(mark, "mark-other") if isinstance(mark, str) else "mark-other"
            spoken = [
                f"Square {square}",
                "empty" if look == "free" else str(mark),
                *map(SPOKEN.__getitem__, noted),
            ]
            opening = ["open"] if is_open and look == "free" else []
            with square_button.hold_sync():
                square_button.description = ", ".join(spoken)
                square_button._dom_classes = ["tictac-square", f"square-{square}", look, *noted, *opening]
        self.remove_class("thinking")

    def ignore_clicks(self) -> None:
        """Until the next `show`. The page must do this: a busy kernel would get each click later, as a move."""
        self.add_class("thinking")

    def _resize(self, size: int) -> None:
        if len(self.children) != size * size:
            for square in range(len(self._buttons) + 1, size * size + 1):
                self._buttons.append(button("", lambda square=square: self._on_square(square)))  # type: ignore[misc]
            self.layout.grid_template_columns = f"repeat({size}, minmax(0, 1fr))"
            self._dom_classes = ["tictac-grid", f"size-{size}"]
            self.children = self._buttons[: size * size]


class Status(ipywidgets.HTML):  # type: ignore[misc]
    def show(self, headline: str, news: str) -> None:
        self.value = (
            f'<div role="status"><div class="tictac-headline">{escape(headline)}</div>'
            f'<div class="tictac-news">{html.inline(news)}</div></div>'
        )


def tally_html(counts: Mapping[Any, Any]) -> str:
    boxes = "".join(f"<div><b>{escape(str(count))}</b> {escape(str(name))}</div>" for name, count in counts.items())
    return f'<div class="tictac-tally">{boxes}</div>'


def button(text: str, action: Callable[[], object]) -> Any:
    made = ipywidgets.Button(description=text)
    made.on_click(lambda _button: action())
    return made


def menu(title: str, options: Iterable[tuple[str, Any]], value: Any, on_change: Callable[[], object]) -> Any:
    made = ipywidgets.Dropdown(description=title, options=list(options), value=value)
    made.observe(lambda _change: on_change(), "value")
    return made


def row(*children: Any) -> Any:
    return ipywidgets.HBox(children).add_class("tictac-row")


def board_and_side(grid: Grid, side: Sequence[Any]) -> Any:
    """The grid with a column beside it, or beneath it on a narrow screen."""
    return ipywidgets.HBox([grid, ipywidgets.VBox(side).add_class("tictac-side")]).add_class("tictac-columns")


def set_visible(widget: Any, visible: bool) -> None:
    widget.layout.display = "" if visible else "none"  # On the site, None would never reach the page.


@cache
def _style_sheet() -> str:
    sizes = "".join(f".tictac .size-{size}{{--size:{size}}}" for size in range(1, LARGEST_SIZE + 1))
    numbers = "".join(f'.tictac .square-{n}{{--number:"{n}" / ""}}' for n in range(1, LARGEST_SIZE**2 + 1))
    return resources.files("tictac.views").joinpath("widget.css").read_text(encoding="utf-8") + sizes + numbers
