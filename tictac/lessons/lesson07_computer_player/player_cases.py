"""The cases for this lesson's players, and the signs that read their failures."""

from typing import Any

from tictac.authoring.boards import unfinished_boards
from tictac.authoring.cases import BoardCall, Case, Miss, Reason, Returns, is_whole, one_of
from tictac.authoring.randomness import NEVER_VARIES, Variety
from tictac.game.board import EMPTY, Board
from tictac.game.moves import free_squares, other, whose_turn
from tictac.lessons.lesson07_computer_player.threats import blocks, wins

BOARDS_TRIED_FOR_VARIETY = 82  # the positions of the first two moves, and as many again, spread over the rest


def _why_rule(board: Board, chance: float = 0) -> Reason:
    me = whose_turn(board)
    if wins(board):
        return f"it is {me}'s turn, and that wins", sorted(wins(board))
    if blocks(board):
        return f"it is {me}'s turn, and {other(me)} threatens to win there", sorted(blocks(board))
    return "any free square", ()


ANY_FREE = Returns(one_of, lambda board, *chance: ("any free square", ()))
_RULE = Returns(one_of, _why_rule)


def _variety(boards: list[Board], *rest: float) -> list[Case]:
    spread = boards[BOARDS_TRIED_FOR_VARIETY :: max(len(boards) // BOARDS_TRIED_FOR_VARIETY, 1)]
    return [Variety(board, *rest) for board in boards[:BOARDS_TRIED_FOR_VARIETY] + spread]


def simplest_first(cases: list[Case]) -> list[Case]:
    return sorted(cases, key=lambda case: (case.size, -(case.board or []).count(EMPTY)))


def random_cases(*rest: float) -> list[Case]:
    boards = unfinished_boards()
    calls = [BoardCall(ANY_FREE, frozenset(free_squares(board)), board, *rest) for board in boards]
    return simplest_first([*calls, *_variety(boards, *rest)])


class _FreeChoice(BoardCall):
    """Any free square will do, so there is nothing to be got right by luck. `Variety` tries such boards harder."""

    __slots__ = ()
    may_pass_at_random = False


def rule_cases(*rest: float) -> list[Case]:
    cases: list[Case] = []
    quiet = []
    for board in unfinished_boards():
        if forced := wins(board) or blocks(board):
            cases.append(BoardCall(_RULE, forced, board, *rest))
        else:
            cases.append(_FreeChoice(_RULE, frozenset(free_squares(board)), board, *rest))
            quiet.append(board)
    return simplest_first(cases + _variety(quiet[:10] + quiet[10::40], *rest))


def is_taken(case: Any, miss: Miss) -> bool:
    return miss.kind == "value" and is_whole(miss.got) and miss.got >= 1 and case.board[miss.got - 1] != EMPTY


def never_varies(case: Any, miss: Miss) -> bool:
    return bool(miss.fault == NEVER_VARIES)
