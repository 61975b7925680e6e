"""A Tkinter window as a program that prints and asks. A screen is its words and its grid, and a reply is a click.

A square is clicked by its number, from 1, and any other button by its words. tk.py has the widgets.
"""

import builtins
import heapq
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count, groupby
from math import isqrt
from typing import Any

from tictac.referee.drivers.program import CLICK_A_BUTTON, CLICK_A_SQUARE
from tictac.referee.grid import LARGEST

HIGHLIGHTED = "(Some squares have changed colour.)"
GRID_SIZES = [size * size for size in range(3, LARGEST + 1)]
LONGEST_FACE = 2
NAMES = ["Ada", "Bob", "Cleo", "Dev"]
WAIT_MILLISECONDS, MOST_TIMERS = 6_000, 60  # after each click, on a clock of its own

Place = tuple[tuple[float, ...], tuple[float, ...]]  # down and across, within each frame from the outermost


class Desktop:
    """All of one run's windows. `desktop` is the only one, and is cleared before each run."""

    def __init__(self) -> None:
        self.uses_a_canvas = False  # in any run
        self.clear()

    def clear(self) -> None:
        self.windows: list[Any] = []
        self.order = count(1)
        self.must_quit = self.has_looped = False
        self._timers: list[tuple[float, int, Callable[[], object]]] = []
        self._now = 0.0
        self._arranged: list[tuple[Place, Any]] | None = None
        self._squares: list[Any] = []
        self._shown = ""
        self._names = iter(NAMES)

    def rearrange(self) -> None:
        self._arranged = None

    def after(self, milliseconds: float, action: Callable[[], object]) -> int:
        heapq.heappush(self._timers, (self._now + milliseconds, number := next(self.order), action))
        return number

    def cancel(self, number: object) -> None:
        self._timers = sorted(each for each in self._timers if each[1] != number)

    def loop(self, is_done: Callable[[], bool]) -> None:
        """Take clicks until `is_done`, or until no window is left."""
        self.has_looped = True
        while self.windows and not is_done():
            deadline = self._now + WAIT_MILLISECONDS
            for _ in range(MOST_TIMERS):
                if self._timers and self._timers[0][0] <= deadline and self.windows and not is_done():
                    self.show()
                    self._now, _, action = heapq.heappop(self._timers)
                    action()
            if self.windows and not is_done():
                self._take_a_click()

    def show(self) -> None:
        """Print what the windows show, if that has changed."""
        widgets, squares = self._visible(), self._squares
        lines = [window.title() for window in self.windows if window.is_shown]
        others = [each for each in widgets if each[1] not in squares and not each[1].is_clickable]
        for _, row in groupby(others, key=lambda each: each[0][0]):
            lines.append(" ".join(widget.words() for _, widget in row))
        faces, size = [each.face() for each in squares], isqrt(len(squares))
        lines += ["|".join(faces[start : start + size]) for start in range(0, len(faces), size or 1)]
        if len({(face, each.colours()) for face, each in zip(faces, squares, strict=True)}) > len(set(faces)):
            lines.append(HIGHLIGHTED)
        if (text := "\n".join(line for line in lines if line.strip())) != self._shown:
            self._shown = text
            print(text)

    def dialog(self, title: object, message: object, question: str | None = None) -> str:
        """A message box. With a `question` to add, it waits for a reply."""
        self.show()
        text = "\n".join(str(each) for each in (title, message) if each is not None)
        if question is None:
            print(text)
            return ""
        self._shown = ""
        return builtins.input(f"{text} {question}")

    def _take_a_click(self) -> None:
        for _, widget in self._visible():
            widget.fill_in(self._names)
        self.show()
        self._shown = ""
        buttons = {
            " ".join(each.words().split()) or f"button {number}": each
            for number, each in enumerate(self._buttons(), start=1)
        }
        choices = "".join(f" [{text}]" for text in buttons)
        reply = builtins.input(f"{CLICK_A_SQUARE if self._squares else CLICK_A_BUTTON}{choices} ")
        if reply.isdecimal() and 1 <= int(reply) <= len(self._squares):
            self._squares[int(reply) - 1].click()
        elif reply in buttons:
            buttons[reply].click()

    def _buttons(self) -> Iterator[Any]:
        yield from (each for _, each in self._visible() if each.is_clickable and each not in self._squares)
        yield from (item for window in self.windows for item in window.menu_items())

    def _visible(self) -> list[tuple[Place, Any]]:
        """In reading order."""
        if self._arranged is None:
            shown = (window for window in self.windows if window.is_shown)
            found = [each for number, window in enumerate(shown) for each in _inside(window, ((number,), (0,)))]
            self._arranged = sorted(found, key=lambda each: each[0])
            self._squares = self._same_places() or _find_squares(self._arranged)
        return self._arranged

    def _same_places(self) -> list[Any]:
        """A square may have been given another widget, such as a label in place of its button."""
        now = {(widget.master, widget.spot): widget for _, widget in self._arranged or () if _is_short(widget)}
        found = [now.get((each.master, each.spot)) for each in self._squares]
        return found if all(each is not None for each in found) else []


def _inside(parent: Any, place: Place) -> Iterator[tuple[Place, Any]]:
    """Of the widgets in one spot, the last covers the others. But a long message does not hide a square."""
    on_top = {(each.spot, _is_short(each)): each for each in parent.stacked if each.spot is not None}
    for widget in on_top.values():
        inner = ((*place[0], widget.spot[0]), (*place[1], widget.spot[1]))
        yield from _inside(widget, inner) if widget.stacked else [(inner, widget)]


def _is_short(widget: Any) -> bool:
    return bool(widget.can_be_a_square and not widget.stacked and len(widget.face()) <= LONGEST_FACE)


def _find_squares(widgets: list[tuple[Place, Any]]) -> list[Any]:
    """Row by row. Other small buttons are told apart by their frame, or by their look."""
    small = [each for each in widgets if each[1].is_clickable and _is_short(each[1])]
    for key in (lambda _: None, lambda each: each.master, lambda each: each.look(), lambda each: each.face()):
        groups = defaultdict(list)
        for each in small:
            groups[key(each[1])].append(each)
        for group in groups.values():
            if len(group) in GRID_SIZES:
                size = isqrt(len(group))
                rows = (sorted(group[at : at + size], key=lambda each: each[0][1]) for at in range(0, len(group), size))
                return [widget for row in rows for _, widget in row]
    return []


def mark_in_picture(file: str) -> str:
    """A picture is known only by its file's name."""
    name = re.split(r"[/\\]", file)[-1].rpartition(".")[0].lower()
    parts = set(re.split(r"[^a-z0]+", name))
    return (
        "X"
        if "x" in parts or "cross" in name
        else "O"
        if parts & {"o", "0"} or re.search("circle|nought|zero", name)
        else ""
    )


desktop = Desktop()
