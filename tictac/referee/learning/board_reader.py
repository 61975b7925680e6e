"""Learns how a program draws its board, and then reads boards out of whatever it prints.

Each of the first moves is made in a game of its own. A square is a place in the text where just one of those
screens has the mark. So nothing is assumed about the marks, the frame, or which reply means which square.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, groupby
from math import isqrt

from tictac.game.board import EMPTY
from tictac.referee.grid import Position

Place = tuple[int, int]  # a line, and a piece of that line

LONGEST_MARK = 2
MOST_LINES = 120  # of a screen, that are searched for a board while learning
_BARS = r"|│┃║¦!:;,\[\](){}"
_GAP = re.compile(f"[ \t{_BARS}]{{2,}}|[\t{_BARS}]")


@cache
def usual_orders(count: int) -> set[tuple[int, ...]]:
    """The squares as they are numbered from any corner, along the rows or along the columns."""
    size, ways = isqrt(count), (1, -1)
    rows = [range(start, start + size) for start in range(0, count, size)]
    grids = [[row[::across] for row in rows[::down]] for across in ways for down in ways]
    return {tuple(chain(*each)) for grid in grids for each in (grid, zip(*grid, strict=True))}


@dataclass(frozen=True)
class Style:
    """One way to cut a line into pieces, of which some are squares."""

    tidy: Callable[[str], str]
    cut: Callable[[str], list[str]]
    piece: str  # a pattern for any one square


def _with_single_spaces(text: str) -> str:
    """In place of the bars, and with none at either end of a line."""
    return _GAP.sub(" ", text).replace("\n ", "\n").replace(" \n", "\n").strip(" ")


STYLES = [
    Style(lambda text: text.replace(" ", "").replace("\t", ""), re.compile(f"([{_BARS}])").split, f"[^{_BARS}\n]*"),
    Style(_with_single_spaces, re.compile("( )").split, r"[^ \n]+"),
    Style(str, list, r"[^\n]"),
]


def bare(piece: str) -> str:
    """What a square holds, without the quotes of a Python list or the underline of a frame."""
    return piece.strip("_'\" ").upper()


class Layout:
    """Where the squares are. `lines` has a pattern for each line of the picture, with a group for each square."""

    def __init__(self, style: Style, lines: list[str], places: Sequence[int], first_marks: Collection[str]) -> None:
        self.places = places  # for each first move, its index on the board
        self.first_marks = first_marks
        self._style = style
        self._whole = re.compile("(?m)\n(?=" + "\n".join(lines) + "$)")  # `re` finds "\n" faster than "^".
        self._rows = [row for row in map(re.compile, lines) if row.groups]

    def pictures(self, screen: str) -> list[tuple[str, ...]]:
        """The pieces of whatever has the board's shape."""
        return self._whole.findall("\n" + self._style.tidy(screen))

    def rows(self, line: str) -> list[tuple[str, ...]]:
        return [found.groups() for row in self._rows if (found := row.fullmatch(self._style.tidy(line)))]


def window_layout(count: int, first_mark: str) -> Layout:
    """As drivers/window.py draws it."""
    row = r"\|".join([f"({STYLES[0].piece})"] * isqrt(count))
    return Layout(STYLES[0], [row] * isqrt(count), range(count), [first_mark])


def layouts(screens: Sequence[str]) -> list[Layout]:
    """The ways to see a board in the screens that follow the first moves, the likeliest first."""
    found: list[Layout] = []
    for style in STYLES:
        texts = [style.tidy(screen.strip("\n")).split("\n")[-MOST_LINES:] for screen in screens]
        for from_the_end in (True, False):  # Messages above or below the board may take more lines in one screen.
            cut = [dict(enumerate(map(style.cut, text), -len(text) if from_the_end else 0)) for text in texts]
            found += _layouts_in(style, cut)
    return sorted(found, key=lambda layout: tuple(layout.places) not in usual_orders(len(screens)))


def _layouts_in(style: Style, screens: list[dict[int, list[str]]]) -> Iterator[Layout]:
    total, size = len(screens), isqrt(len(screens))
    holders: defaultdict[Place, defaultdict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for number in {number for screen in screens for number in screen}:
        ((usual, _),) = Counter(len(screen.get(number, ())) for screen in screens).most_common(1)
        for reply, screen in enumerate(screens):
            for index, piece in enumerate(screen[number] if usual and len(screen.get(number, ())) == usual else ()):
                holders[number, index][bare(piece)].append(reply)
    changing = sorted(place for place, held in holders.items() if len(held) > 1)
    marks = sorted({mark for place in changing for mark in holders[place] if 0 < len(mark) <= LONGEST_MARK})
    for first_marks in [*([mark] for mark in marks), ["X", "O"]]:  # The last is for a toss that cannot be seeded.
        having = ((place, [*chain(*(holders[place].get(mark, ()) for mark in first_marks))]) for place in changing)
        squares = [(place, replies[0]) for place, replies in having if len(replies) == 1]
        for count in (total, total - 1):
            for end in range(len(squares), count - 1, -1):
                chosen = {reply: place for place, reply in squares[end - count : end]}
                if len(chosen) == count:
                    models = [screens[reply] for reply in chosen]
                    for whole in [chosen] if count == total else _with_the_computers(chosen, holders, first_marks):
                        order = sorted(whole.values())
                        places = tuple(order.index(whole[reply]) for reply in range(total))
                        rows = [len(list(row)) for _, row in groupby(order, key=lambda place: place[0])]
                        if rows in ([size] * size, [total]) and (count == total or places in usual_orders(total)):
                            yield Layout(style, _patterns(style, models, order), places, first_marks)


def _with_the_computers(
    chosen: dict[int, Place], holders: dict[Place, defaultdict[str, list[int]]], mine: Collection[str]
) -> Iterator[dict[int, Place]]:
    """All squares but one, and each place that may be the last, on which the computer had opened."""
    (refused,) = set(range(len(chosen) + 1)) - chosen.keys()
    lines = {line for line, _ in chosen.values()}
    for place, held in holders.items():
        if place[0] in lines and place not in chosen.values() and held.keys() & ({"X", "O"} - set(mine)):
            yield chosen | {refused: place}


def _patterns(style: Style, screens: list[dict[int, list[str]]], squares: list[Place]) -> list[str]:
    lines = []
    for number in range(squares[0][0], squares[-1][0] + 1):
        versions = [screen.get(number, []) for screen in screens]
        usual = Counter(map(len, versions)).most_common(1)[0][0]
        pieces = zip(*(version for version in versions if len(version) == usual), strict=True)
        lines.append(
            "".join(
                f"({style.piece})"
                if (number, index) in squares
                else re.escape(seen[0])
                if len(set(seen)) == 1
                else style.piece
                for index, seen in enumerate(pieces)
            )
        )
    return lines


class BoardReader:
    """`marks` has what the program draws for each of "X" and "O", and `blanks` all that it draws in a free square."""

    def __init__(self, layout: Layout, marks: dict[str, str], blanks: Collection[str]) -> None:
        self.marks = marks
        self._layout = layout
        meanings = dict.fromkeys(blanks, EMPTY) | {drawn: mark for mark, drawn in marks.items()}
        self._meaning = cache(lambda piece: meanings.get(bare(piece), "?"))
        # A program prints the same few things again and again.
        self._is_words = cache(self._is_not_a_row)
        self.boards = cache(self._boards)

    def board(self, screen: str) -> Position | None:
        """The board with the most marks: a numbered guide, or the board before the last move, may be there too."""
        return min(reversed(self.boards(screen)), key=lambda board: board.count(EMPTY), default=None)

    def words(self, screen: str) -> list[str]:
        """The lines that are not rows of a board."""
        return list(filter(self._is_words, screen.split("\n")))

    def _boards(self, screen: str) -> list[Position]:
        boards = []
        for pieces in self._layout.pictures(screen):  # This is run for each position, and a comprehension costs a call.
            if "?" not in (board := "".join(map(self._meaning, pieces))):
                boards.append(board)
        return boards

    def _is_not_a_row(self, line: str) -> bool:
        return bool(line.strip()) and all("?" in map(self._meaning, row) for row in self._layout.rows(line))
