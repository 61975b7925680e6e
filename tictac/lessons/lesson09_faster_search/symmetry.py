"""The boards, case and sign that `rotated` and `canonical` share: each answers with one of a board's twins."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tictac.authoring import domains
from tictac.authoring.boards import every_board
from tictac.authoring.cases import Miss, as_list
from tictac.authoring.display import is_board
from tictac.authoring.signs import Sign, every_miss
from tictac.game.board import EMPTY, Board, board_text
from tictac.game.faster_search import twins

# An empty board is its own twin, so a failure there would show the reader nothing.
EMPTY_BOARD_LAST = replace(
    domains.POSITIONS.and_bigger(),
    boards=lambda: sorted(every_board(), key=lambda board: (len(board), "X" not in board)),
)


def both_boards(call: Any, miss: Miss) -> list[tuple[str, str]]:
    """A flat list is hard to picture, so the message draws it too."""
    if miss.kind != "value" or not is_board(miss.got) or not all(mark in ("X", "O", EMPTY) for mark in miss.got):
        return []
    if list(miss.got) == list(call.expected):
        return []
    return [("Yours:", board_text(list(miss.got))), ("It should be:", board_text(list(call.expected)))]


def always_picks(choose: Callable[[list[Board]], Board]) -> Sign:
    """Every wrong answer is what `choose` picks from the board's twins, as a tuple or as a list."""
    return every_miss(lambda case, miss: as_list(miss.got) == choose(twins(case.board)))
