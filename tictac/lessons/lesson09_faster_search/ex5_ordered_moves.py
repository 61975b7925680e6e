"""`ordered_moves`: the free squares, with those on the most lines first."""

from functools import cache
from itertools import groupby
from typing import Any

from tictac.authoring import Mistake, domains, exercise
from tictac.authoring.cases import BoardCall, Miss, Reason, as_list, is_whole, materialized
from tictac.authoring.display import counted, squares_named, wording
from tictac.authoring.mistakes import written
from tictac.authoring.signs import every_miss
from tictac.game.board import Board, Square, board_size
from tictac.game.faster_search import lines_through, ordered_moves
from tictac.game.moves import free_squares


@cache
def _line_counts(size: int) -> dict[Square, int]:
    return {square: lines_through(square, size) for square in range(1, size * size + 1)}


def _most_lines_first(board: Board) -> list[Square]:
    """The model's answer, without counting the lines again for each board."""
    counts = _line_counts(board_size(board))
    return sorted(free_squares(board), key=lambda square: -counts[square])


class OrderCall(BoardCall):
    """A call for the free squares in order. Those on equally many lines may come either way around."""

    __slots__ = ()

    @property
    def counts(self) -> dict[Square, int]:
        return _line_counts(self.size)

    def counts_of(self, got: Any) -> list[int] | None:
        """How many lines each square is on, if `got` has just the free squares, once each."""
        squares = as_list(got)
        if squares is None or not all(map(is_whole, squares)) or sorted(squares) != sorted(self.expected):
            return None
        counts = self.counts
        return [counts[square] for square in squares]

    def judge(self, got: Any) -> Miss | None:
        got = materialized(got)
        counts = self.counts_of(got)
        if counts is not None and counts == sorted(counts, reverse=True):
            return None
        return Miss("value", wording.returned(got), got)

    def wanted(self, miss: Miss) -> Reason:
        groups = [(count, list(squares)) for count, squares in groupby(self.expected, self.counts.__getitem__)]
        parts = [f"{squares_named(squares)} (on {counted(count, 'line')})" for count, squares in groups]
        return f"It should be a list with {', then '.join(parts)}.", groups[0][1]


task = exercise(
    ordered_moves,
    on=domains.UNFINISHED.and_bigger(),
    case=OrderCall,
    expected=_most_lines_first,
    hints=[
        "In the example, the foods were sorted by their prices. What are the foods here, and what are the prices?",
        "Make a dictionary, with each free square as a key. Its value is how many lines have that square in them.",
        "For each free square, set its count to 0. Then loop over `winning_lines(board_size(board))`, "
        "and add 1 if `square in line`.",
        "With that dictionary in `counts`, return `sorted(counts, key=counts.get, reverse=True)`.",
    ],
)


def _ordering(answer: str, squares: str = "free_squares(board)") -> str:
    return f"""
def ordered_moves(board):
    lines = winning_lines(board_size(board))
    counts = {{square: sum(square in line for line in lines) for square in {squares}}}
    return {answer}
"""


def _fewest_lines_first(case: Any, miss: Miss) -> bool:
    counts = case.counts_of(miss.got)
    return counts is not None and counts == sorted(counts)


def _in_number_order(case: Any, miss: Miss) -> bool:
    return as_list(miss.got) in (sorted(case.expected), sorted(case.expected, reverse=True))


def _only_the_counts(case: Any, miss: Miss) -> bool:
    return sorted(miss.got) == sorted(case.counts_of(case.expected))


def _has_taken_squares(case: Any, miss: Miss) -> bool:
    return sorted(miss.got) == sorted(case.counts) != sorted(case.expected)


task.add(
    Mistake(
        "fewest-lines-first",
        "The order is reversed: the squares on the most lines should come first.",
        _ordering("sorted(counts, key=counts.get)"),
        every_miss(_fewest_lines_first),
        causes=[
            (written.uses("sorted", "sort"), "Sorting puts the smallest first, unless you tell it otherwise."),
        ],
    ),
    Mistake(
        "sorted-by-number",
        "The squares are in the order of their own numbers. Does each square get the right count of its lines, "
        "and do those counts decide the order that you return?",
        _ordering("sorted(counts, reverse=True)"),
        every_miss(_in_number_order),
    ),
    Mistake(
        "counts-for-squares",
        "Those are the numbers of lines. The caller needs the squares that they belong to.",
        _ordering("sorted(counts.values(), reverse=True)"),
        every_miss(_only_the_counts),
    ),
    Mistake(
        "taken-squares-included",
        "Your list has every square of the board in it. A square that is taken is not a move.",
        _ordering("sorted(counts, key=counts.get, reverse=True)", "range(1, len(board) + 1)"),
        every_miss(_has_taken_squares),
    ),
)
