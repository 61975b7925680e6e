"""How to play one program, as worked out from its first moves."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from tictac.referee.drivers.program import Transcript, is_a_window, last_line
from tictac.referee.grid import Grid, grid_of
from tictac.referee.learning.board_reader import LONGEST_MARK, BoardReader, Layout, bare
from tictac.referee.learning.notations import Move, Notation

Replay = Callable[[tuple[str, ...]], Transcript]


@dataclass(frozen=True)
class Setup:
    opening: tuple[str, ...]
    notation: Notation
    moves: Sequence[Move]  # for each index on the board
    reader: BoardReader
    first_mark: str  # the referee's, in the games that this was learned from
    has_computer: bool
    labels: Sequence[str]  # what each free square shows
    question: str  # the screen on which the first move is asked for
    grid: Grid
    second_question: str = ""  # the one that follows a row, if the column is asked for by itself

    @cached_property
    def is_window(self) -> bool:
        return is_a_window(self.question)

    def half_asked(self, screen: str) -> int | None:
        """Which of a move's two questions this is, from 0, if its words show that."""
        first, second, now = (
            set(re.findall(r"[^\W\d]+", last_line(each).lower()))
            for each in (self.question, self.second_question, screen)
        )
        is_first, is_second = bool(now & first - second), bool(now & second - first)
        return int(is_second) if is_first != is_second and first - second and second - first else None

    def called(self, mark: str) -> str:
        """A mark as the program draws it. The referee's own pictures have only X and O."""
        drawn = self.reader.marks[mark]
        return drawn if drawn == mark else f"{drawn} (drawn here as {mark})"


class CannotPlay(Exception):
    """`progress` says how near the referee came, so that the most telling reason is the one given."""

    def __init__(self, progress: float, reason: str, transcript: Transcript | None = None, question: str = "") -> None:
        super().__init__(reason)
        self.progress, self.transcript = progress, transcript
        self.question = question  # one that it asked between two moves


def setup_from(
    opening: tuple[str, ...], notation: Notation, layout: Layout, screens: Sequence[str], replay: Replay
) -> Setup | None:
    """`screens` follow each of the notation's moves. None if they are not the first moves of a game after all."""
    count, question = len(screens), replay(opening).screens[-1]
    fewest = count - 2 * is_a_window(question)  # There, the squares are known even if a click goes wrong.
    moves = [notation.moves[layout.places.index(index)] for index in range(count)]
    pictures = {index: _last_with(layout, screen, index) for index, screen in zip(layout.places, screens, strict=True)}
    after = {index: squares for index, squares in pictures.items() if squares}
    if len(after) < fewest - 1 or {squares[index] for index, squares in after.items()} != set(layout.first_marks):
        return None
    if any(sum(map(squares.count, layout.first_marks)) > len(layout.first_marks) for squares in after.values()):
        return None  # There were marks on the board already.
    mine = after[min(after)][min(after)]
    theirs = _computers_mark(list(after.values()), layout)
    has_computer = theirs is not None
    if theirs is None:
        if len(after) < fewest:
            return None
        theirs = _second_mark(layout, opening + moves[0], moves[notation.size + 1], replay)
    elif len({tuple(each == theirs for each in squares) for squares in after.values()}) == 1:
        return None  # That mark never moves: a reply that was meant for an opening question put it there.
    marked = (mine, theirs, *layout.first_marks)
    labels = [next((each[at] for each in after.values() if each[at] not in marked), "") for at in range(count)]
    if {"X", "O"} & set(labels):
        return None
    digits = "0123456789" if sum(label.isdigit() for label in set(labels)) > 5 else ""
    marks = {"O": mine, "X": theirs} if mine in ("O", "0") or theirs == "X" else {"X": mine, "O": theirs}
    reader = BoardReader(layout, marks, {*labels, *digits})
    first_mark = "X" if marks["X"] == mine else "O"
    second = replay(opening + moves[0][:1]).screens[-1] if moves[0][1:] else ""
    grid = grid_of(notation.size, notation.size)
    return Setup(opening, notation, moves, reader, first_mark, has_computer, labels, question, grid, second)


def _last_with(layout: Layout, screen: str, index: int) -> list[str] | None:
    """The squares of the last picture that has the first mover's mark at this index."""
    pictures = ([bare(piece) for piece in picture] for picture in reversed(layout.pictures(screen)))
    marked = (squares for squares in pictures if squares[index] in layout.first_marks)
    # Under a board that has no frame, "Turn of X" has the shape of one more row.
    return min(marked, key=lambda squares: sum(len(each) > LONGEST_MARK for each in squares), default=None)


def _computers_mark(boards: list[list[str]], layout: Layout) -> str | None:
    """What most boards have once or twice. A free square's number is always in the same place."""
    for mark in sorted({mark for squares in boards for mark in squares} - {"", *layout.first_marks}):
        places = {index for squares in boards for index, each in enumerate(squares) if each == mark}
        counts = [squares.count(mark) for squares in boards]
        if max(counts) <= 2 and counts.count(0) <= len(boards) // 2 and (len(places) > 1 or mark in ("X", "O")):
            return mark
    return None


def _second_mark(layout: Layout, first: tuple[str, ...], second: Move, replay: Replay) -> str:
    """What the second person's mark looks like. If the game never gets to one, the usual one will do."""
    before, run = replay(first), replay(first + second)
    squares = _last_with(layout, before.screens[-1], 0) or [""] * len(layout.places)
    if len(layout.first_marks) == 1 and before.ending == "asks" and run.ending not in ("error", "endless"):
        pictures = [[bare(piece) for piece in picture] for picture in layout.pictures(run.screens[-1])]
        now = _last_with(layout, run.screens[-1], 0)
        if now is None and pictures and pictures[-1][1:] != squares[1:]:  # The first mark has gone, which is a fault.
            now = [squares[0], *pictures[-1][1:]]
        added = [new for old, new in zip(squares, now or squares, strict=True) if new != old]
        if len(added) != 1 or len(added[0]) > LONGEST_MARK:
            reason = "It showed the first move, but the next move that the referee typed did not appear as the second."
            advice = "It must show the whole board after each move."
            raise CannotPlay(4, f"{reason} {advice}", run, last_line(before.screens[-1]))
        if added[0] != squares[0]:
            return added[0]
        if added[0] not in ("X", "O"):  # They may differ in colour.
            raise CannotPlay(4, "Both players' marks look the same. Give each a letter of its own.", run)
    return "X" if squares[0] == "O" else "O"
