"""The result of a check. It shows itself as a picture in a notebook, and as plain text anywhere else."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from textwrap import indent, wrap
from typing import Any, Literal

from tictac.checker.cases import Case, board_source
from tictac.checker.explaining import wording
from tictac.game.board import Board, board_text
from tictac.runtime.failure import Miss
from tictac.views import html
from tictac.views.picture import picture
from tictac.views.words import plain

Status = Literal["passed", "failed", "not attempted", "not judged"]

ACCENTS = {"passed": html.GREEN, "failed": html.RED, "not attempted": html.GREY, "not judged": html.GREY}
LOCAL_FIELDS = ("case", "miss", "sign_errors")
PRINTED_LINES_SHOWN = 9
TEXT_WIDTH = 100


@dataclass(repr=False)
class Result:
    """The verdict on one exercise. In its sentences, `backticks` mark code."""

    name: str
    status: Status
    mistake: str | None = None
    cases: int = 0
    exhaustive: bool = False
    untried: int = 0  # cases that it was too slow for
    right: Sequence[int] = ()  # of a failure, if counted: how many cases are right, of how many tried, of how many
    stood_in: Sequence[str] = ()  # the learner's earlier functions that the reference replaced
    board: Board | None = None
    squares: Sequence[int] = ()
    labels: Sequence[str] | None = None  # what the free squares show, if not their numbers
    call: str = ""  # the call that went wrong
    lines: list[str] = field(default_factory=list)  # what happened, and what should have
    blocks: list[tuple[str, str]] = field(default_factory=list)
    printed: str = ""
    explanation: str = ""  # of an exception
    nudge: str = ""
    notes: list[str] = field(default_factory=list)
    try_it: str = ""
    may_hang: bool = False
    offers: list[tuple[str, str]] = field(default_factory=list)  # what to do next, as a label and a call
    title: str = ""  # replaces the usual headline
    also: list["Result"] = field(default_factory=list)  # a whole program's further faults
    # These hold live objects, so they stay in the process that ran the check.
    case: Case | None = None  # the one that failed,
    miss: Miss | None = None  # and how
    sign_errors: dict[str, Exception] = field(default_factory=dict)  # by mistake, for its author

    def as_data(self) -> dict[str, Any]:
        """All that a message needs, in a form that JSON can hold."""
        data = {name: value for name, value in vars(self).items() if name not in LOCAL_FIELDS}
        return data | {"also": [each.as_data() for each in self.also]}

    def __bool__(self) -> bool:
        return self.status == "passed"

    @property
    def headline(self) -> str:
        if self.title:
            return self.title
        if self.status == "passed" and not self.exhaustive:
            return wording.PASSED_IN_PART.format(self.name)
        return wording.HEADLINES[self.status].format(self.name)

    def __str__(self) -> str:
        sentences = [plain(line) for line in self._sentences()]
        footer = [f"{label:<8} {code}" for label, code in self._footer()]
        parts = [
            self.headline,
            "\n".join(sentences) if self.board is None else _beside(self._grid(self.board), sentences),
            *(f"{title}\n{indent(text, '    ')}".rstrip() for title, text in self._blocks()),
            *map(plain, self._advice()),
            "\n".join(footer),
            *map(str, self.also),
        ]
        return ("\n\n" if self.status == "failed" else "\n").join(part for part in parts if part)

    __repr__ = __str__

    def _repr_html_(self) -> str:
        story = "".join(map(html.paragraph, self._sentences()))
        if self.board is not None:
            story = html.beside(picture(self.board, self.squares, self.labels).html, story)
        card = html.card(
            ACCENTS[self.status],
            html.heading(self.headline),
            story,
            html.blocks(self._blocks()),
            *map(html.paragraph, self._advice()),
            html.labelled_code(self._footer()),
        )
        return card + "".join(each._repr_html_() for each in self.also)

    def _grid(self, board: Board) -> str:
        return board_text(board) if self.labels is None else picture(board, labels=self.labels).text

    def _sentences(self) -> list[str]:
        call = self.call if self.board is None else self.call.replace(board_source(self.board), "board")
        if not call or call.endswith(("(board)", "(board))")):  # Then the picture says it all.
            return self.lines
        return [f"The check ran `{call}`.", *self.lines]

    def _blocks(self) -> list[tuple[str, str]]:
        lines = [line[:TEXT_WIDTH] for line in self.printed.rstrip().splitlines()]
        if len(lines) > PRINTED_LINES_SHOWN:
            lines = [*lines[:PRINTED_LINES_SHOWN], "(and more)"]
        return self.blocks + ([("It printed:", "\n".join(lines))] if lines else [])

    def _advice(self) -> list[str]:
        return [
            text
            for text in [self.explanation, self.nudge, *self.notes, wording.MAY_HANG if self.may_hang else ""]
            if text
        ]

    def _footer(self) -> list[tuple[str, str]]:
        return ([("Try it:", self.try_it)] if self.try_it else []) + self.offers


def _beside(grid: str, sentences: list[str]) -> str:
    left = grid.split("\n")
    width = max(map(len, left)) + 6
    joined = (sentence.replace("' '", "'\0'") for sentence in sentences)  # A free square is not to be cut in two.
    right = [line.replace("'\0'", "' '") for sentence in joined for line in wrap(sentence, TEXT_WIDTH - width)]
    right = [""] * max((len(left) - len(right) + 1) // 2, 0) + right
    return "\n".join((row.ljust(width) + text).rstrip() for row, text in zip_longest(left, right, fillvalue=""))
