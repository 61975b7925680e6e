"""The cases and signs that `cached_minimax` and `alpha_beta` share: the right value, for little enough work."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from tictac.authoring import Mistake, domains
from tictac.authoring.boards import endgames_first, every_board
from tictac.authoring.cases import Function, Miss, Reason, Returns, WiderCall, board_source, same_number
from tictac.authoring.mistakes.lines import why_winner
from tictac.authoring.running import result_and_calls
from tictac.authoring.signs import Evidence, Sign, first_miss
from tictac.game.board import EMPTY, Board
from tictac.game.moves import whose_turn
from tictac.game.notation import parse_board
from tictac.game.rules import outcome
from tictac.game.search import Position, minimax
from tictac.lessons.lesson08_unbeatable.common import ENDINGS

SCOPE = domains.POSITIONS.scope + " and on {bigger} bigger endgames, and its calls were counted"

# The tasks state this board and these limits. The model answers take 395 calls and 270.
OPENING = "XO./.X./..."
PLAIN_CALLS = 1_061
MOST_CACHED_CALLS = 750
MOST_PRUNED_CALLS = 300  # Pruning for only one of the players takes 315 or more.
ENDGAME_FREE_SQUARES = 4
PLAIN_SEARCHES = ("plain_minimax", "minimax")

Ask = Callable[[Function, Board], Any]


@cache
def values() -> dict[Position, int]:
    """The value of every 3×3 position."""
    return {tuple(board): minimax(board) for board in endgames_first(every_board())}


def _why_value(board: Board, *_rest: object) -> Reason:
    ending = ENDINGS[minimax(board)]
    if outcome(board) is not None:
        return f"the game is over, and it is {ending}", why_winner(board)[1]
    return f"it is {whose_turn(board)}'s turn, and best play leads to {ending}", ()


_VALUE = Returns(same_number, _why_value)


class ValueCall(WiderCall):
    """A call for the value of a board. `rest` is the code for the arguments that follow the board."""

    __slots__ = ()
    rest = ""

    def __init__(self, board: Board, *args: Any) -> None:
        value = values().get(tuple(board))
        super().__init__(_VALUE, minimax(board) if value is None else value, board, *args)

    def code(self, name: str) -> str:
        return f"{name}({board_source(self.board)}, {self.rest})"


@dataclass(frozen=True)
class TooMuchWork:
    """The fault of a search that finds the right value, but takes this many calls."""

    calls: int


class CountedCall(ValueCall):
    """A call whose work is counted too. `ask` makes the call, given the function and a board."""

    __slots__ = ("ask", "limit", "rest")
    calls = 2  # More than one keeps the diagnosis from running this long case again and again.

    def __init__(self, board: Board, rest: str, ask: Ask, limit: int) -> None:
        super().__init__(board)
        self.rest, self.ask, self.limit = rest, ask, limit

    def run(self, function: Function) -> Miss | None:
        got, calls = result_and_calls(self.ask, (function, list(self.board)))
        if (miss := self.judge(got)) or calls <= self.limit:
            return miss
        wanted = f"Plain minimax takes {PLAIN_CALLS:,}, and the task allows at most {self.limit:,}."
        return Miss(
            "conduct", f"The value is right, but it took {calls:,} calls.", got, wanted, fault=TooMuchWork(calls)
        )

    def code_showing_conduct(self, name: str) -> str:
        return f"count_calls({name}, {board_source(self.board)}, {self.rest})"


def shared_board(code: str) -> Board:
    """The very list that the other cases use for this position, so that it is counted only once."""
    boards = every_board()
    return boards[boards.index(parse_board(code))]


def search_cases(make: Callable[[Board], ValueCall], rest: str, ask: Ask, limit: int) -> list[Any]:
    """The endgames; the counted call, before a search that saves nothing has cost much; and then the rest."""
    boards = endgames_first(every_board())
    early = [board for board in boards if board.count(EMPTY) > ENDGAME_FREE_SQUARES]
    bigger = [board for board in every_board() if len(board) > 9 and board.count(EMPTY) <= ENDGAME_FREE_SQUARES]
    return [
        *map(make, boards[: -len(early)]),
        CountedCall(shared_board(OPENING), rest, ask, limit),
        *map(make, early),
        *map(make, sorted(bigger, key=lambda board: (len(board), board.count(EMPTY)))),
    ]


def too_many_calls(test: Callable[[int], bool] = lambda calls: True) -> Sign:
    """The counted call failed, with a number of calls that passes `test`."""
    return first_miss(lambda case, miss: isinstance(miss.fault, TooMuchWork) and test(miss.fault.calls))


def calls_plain_minimax(wrong_answer: str) -> Mistake:
    def sign(evidence: Evidence) -> bool:
        error = evidence.miss.error
        if isinstance(error, NameError):  # That name is not in the lesson.
            return error.name in PLAIN_SEARCHES
        if isinstance(error, TypeError):  # That function takes only a board.
            return str(error).partition("()")[0] in PLAIN_SEARCHES
        searches = [name for name in PLAIN_SEARCHES if evidence.reach.named(name)]
        return evidence.miss.kind == "conduct" and any(evidence.calls_to(name, lambda *args: 0) for name in searches)

    nudge = (
        "Your function asks the plain search about a board, and that one knows no shortcuts. "
        "If you started from a copy, does the call inside the loop still have the old name?"
    )
    return Mistake("calls-plain-minimax", nudge, wrong_answer, sign)
