"""A model answer's lines, out of order, to arrange and indent. Whoever makes it says how an arrangement is judged."""

import ast
import random
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets

from tictac.checker.result import Result
from tictac.views import html

INDENT = "    "
DEEPEST = 8
MOST_MIXED = 12  # More lines than this are too hard to put in order, so those before them are left in place.
ADVICE = "Pick a line, and move it with the buttons. Every line is needed once, and any order that works is right."


def lines_of(source: str) -> list[tuple[int, str]]:
    """Each line with its depth, without docstrings or comments. A statement that takes several lines is one."""
    tree = ast.parse(source)
    docstrings = [
        node.body[0]
        for node in ast.walk(tree)
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)) and ast.get_docstring(node)
    ]
    skipped = {line for node in docstrings for line in range(node.lineno, (node.end_lineno or 0) + 1)}
    simple = (node for node in ast.walk(tree) if isinstance(node, ast.stmt) and not hasattr(node, "body"))
    continued = {line for node in simple for line in range(node.lineno + 1, (node.end_lineno or 0) + 1)}
    lines: list[tuple[int, str]] = []
    for number, line in enumerate(source.split("\n"), start=1):
        text = line.partition("  # ")[0].strip()
        if number in continued - skipped:
            lines[-1] = (lines[-1][0], f"{lines[-1][1]} {text}")
        elif text and number not in skipped and not text.startswith("#"):
            lines.append(((len(line) - len(line.lstrip())) // len(INDENT), text))
    return lines


class Puzzle(ipywidgets.VBox):  # type: ignore[misc]
    def __init__(self, name: str, source: str, judge: Callable[[str], Result]) -> None:
        lines = lines_of(source)
        given = max(1, len(lines) - MOST_MIXED)
        rest = [text for _, text in lines[given:]]
        mixed, rng = list(rest), random.Random(name)
        while mixed == rest and len(set(rest)) > 1:
            rng.shuffle(mixed)
        # One step in saves a click for each line. But it would solve an answer that goes no deeper.
        start = int(any(depth > 1 for depth, _ in lines))
        self.lines = [*lines[:given], *((start, text) for text in mixed)]
        self._judge = judge
        layout = ipywidgets.Layout(width="100%", max_width="56em")
        self._list = ipywidgets.Select(rows=len(self.lines) + 1, description="Lines", layout=layout)
        self._list.add_class("tictac-lines")
        self._message = ipywidgets.HTML()
        moves = {"▲ Up": (-1, 0), "▼ Down": (1, 0), "◀ Left": (0, -1), "▶ Right": (0, 1)}
        actions = {words: partial(self.move, *move) for words, move in moves.items()} | {"Check": self.check}
        buttons = [_button(words, action) for words, action in actions.items()]
        style = "<style>.tictac-lines select, .tictac-lines option { font-family: monospace; }</style>"
        advice = ADVICE + f" The first {given} lines are already in the right place." * (given > 1)
        controls = ipywidgets.HBox(buttons, layout=ipywidgets.Layout(flex_flow="row wrap"))
        super().__init__([ipywidgets.HTML(style + html.paragraph(advice)), controls, self._list, self._message])
        self._draw(given)

    @property
    def source(self) -> str:
        return "".join(f"{INDENT * depth}{text}\n" for depth, text in self.lines)

    def move(self, down: int, right: int) -> None:
        place = self._list.index or 0
        depth, text = self.lines.pop(place)
        place = min(max(place + down, 0), len(self.lines))
        self.lines.insert(place, (min(max(depth + right, 0), DEEPEST), text))
        self._draw(place)

    def check(self) -> Result:
        result = self._judge(self.source)
        result.try_it, result.may_hang = "", False  # That line would run the learner's own function, and not this.
        if result:
            result.title = "✓ That order works."
            result.notes = ["Now write it in the exercise's own cell, from memory if you can. That is what counts."]
        self._message.value = result._repr_html_()
        return result

    def _draw(self, chosen: int) -> None:
        # A browser keeps only spaces that do not break.
        shown = (f"{number:>2}  {line}".replace(" ", "\xa0") for number, line in enumerate(self.source.splitlines(), 1))
        self._list.options = list(shown)
        self._list.index = chosen

    def __repr__(self) -> str:
        return f"Put these in order, and indent them:\n{self.source}".rstrip()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return super()._repr_mimebundle_(**options) | {"text/plain": repr(self)}


def _button(words: str, action: Callable[[], object]) -> Any:
    button = ipywidgets.Button(description=words, layout=ipywidgets.Layout(width="6.5em"))
    button.on_click(lambda _button: action())
    return button
