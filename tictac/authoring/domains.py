"""What a function is tried on. A domain fills parameters named board, mark, square and size, and words the claim."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, product
from typing import Any

from tictac.authoring.boards import SIZES, endgames_first, every_board, unfinished_boards, with_outcomes
from tictac.game.board import EMPTY, Board, Square, board_size, new_board
from tictac.game.moves import free_squares, other, whose_turn
from tictac.game.rules import Outcome

PARAMETERS = ("board", "mark", "square", "size")


def _all_squares(board: Board) -> Iterable[Square]:
    return range(1, len(board) + 1)


@dataclass(frozen=True)
class Domain:
    scope: str  # what a pass may claim. {positions}, {bigger} and {cases} are counted
    boards: Callable[[], list[Board]]  # the simplest first
    marks: Callable[[Board], Iterable[str]] = lambda board: "XO"
    squares: Callable[[Board], Iterable[Square]] = _all_squares
    convert: Callable[..., Any] | None = None

    def arguments(self, parameters: Sequence[str]) -> Iterator[tuple[Any, ...]]:
        """Every combination of values that applies."""
        boards = self.boards()
        if list(parameters) == ["board"]:  # By far the commonest, and a first check waits for this.
            return zip(boards)
        choices: dict[str, Iterable[Iterable[Any]]] = {  # for each board in turn, the values that a parameter can take
            "board": zip(boards),
            "mark": map(self.marks, boards),
            "square": map(self.squares, boards),
            "size": zip(map(board_size, boards)),
        }
        return chain.from_iterable(map(product, *(choices[name] for name in parameters)))

    def map(self, function: Callable[..., Any]) -> "Domain":
        """The same cases, in another form. The function's parameters are filled, and it returns the arguments."""
        return replace(self, convert=function)

    def and_bigger(self) -> "Domain":
        """The same, with the fixed 4×4 and 5×5 boards after the 3×3 ones."""
        assert isinstance(self.boards, _Small), "this domain has no bigger boards to add"
        return replace(self, scope=self.scope + " and on {bigger} bigger boards", boards=self.boards.of_any_size)

    def endgames_first(self) -> "Domain":
        """For a search, the fullest boards are the simplest."""
        return replace(self, boards=lambda: endgames_first(self.boards()))


@dataclass(frozen=True)
class _Small:
    of_any_size: Callable[[], list[Board]]

    def __call__(self) -> list[Board]:
        return [board for board in self.of_any_size() if len(board) == 9]


def _positions(which: str, boards: Callable[[], list[Board]]) -> Domain:
    return Domain(f"on every {which} (all {{positions}} of them)", _Small(boards))


POSITIONS = _positions("3×3 position", every_board)
UNFINISHED = _positions("unfinished 3×3 position", unfinished_boards)
FINISHED = _positions("finished 3×3 position", lambda: [board for board, result in with_outcomes() if result])
FREE_SQUARES = replace(
    UNFINISHED, squares=free_squares, marks=lambda board: (whose_turn(board), other(whose_turn(board)))
)
TAKEN_SQUARES = replace(
    _positions("3×3 position with a mark on it", every_board),
    squares=lambda board: [square for square, mark in enumerate(board, start=1) if mark != EMPTY],
)
# For a function that takes no board.
EACH_SIZE = Domain(f"for each size from {SIZES[0]} to {SIZES[-1]}", lambda: list(map(new_board, SIZES)))
EACH_SQUARE = replace(EACH_SIZE, scope=f"for every square of every size from {SIZES[0]} to {SIZES[-1]}")
BOTH_MARKS = Domain("for both marks", lambda: [new_board(3)])


def default_for(parameters: Sequence[str]) -> Domain:
    if "board" in parameters:
        return POSITIONS
    if "size" in parameters:
        return EACH_SQUARE if "square" in parameters else EACH_SIZE
    return replace(BOTH_MARKS, scope="for each square from 1 to 9") if "square" in parameters else BOTH_MARKS


def known_outcome(board: Board) -> Outcome | None:
    """The outcome of a board that a domain gave, looked up and not worked out: a quick oracle for `expected=`."""
    return _outcomes_by_id()[id(board)]


@cache
def _outcomes_by_id() -> dict[int, Outcome | None]:
    return {id(board): result for board, result in with_outcomes()}
