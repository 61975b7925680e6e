"""The mistakes and signs that this lesson's searches share."""

from itertools import groupby, pairwise

from tictac.authoring import Mistake
from tictac.authoring.cases import Case
from tictac.authoring.mistakes import written
from tictac.authoring.signs import Evidence, all_of, first_miss
from tictac.game.board import EMPTY, Board
from tictac.game.rules import outcome

# A None comes of a `return` that is missed, perhaps only when the answer has been stored already.
CALLS_SPOIL_EACH_OTHER = all_of(
    written.SHARED_STATE,
    first_miss(lambda case, miss: miss.got is not None or miss.error),
    Evidence.is_right_one_call_at_a_time,
)


def boards_searched(evidence: Evidence, search: str, case: Case | None = None) -> list[Board]:
    """The boards that one call asks a search about. The search is not run, so it adds none of its own."""
    return [args[0] for args in evidence.calls_to(search, lambda *args: 0, case)]


def piles_up(search: str, wrong_answer: str) -> Mistake:
    def adds_a_mark(before: Board, after: Board) -> bool:
        return [old for old, new in zip(before, after, strict=True) if old != new] == [EMPTY]

    def sign(evidence: Evidence) -> bool:
        boards = [board for board, _ in groupby(boards_searched(evidence, search))]
        piled = len(boards) > 1 and all(adds_a_mark(*pair) for pair in pairwise([evidence.case.board or [], *boards]))
        return piled and evidence.miss.kind != "changed"

    nudge = (
        "Each move is tried on top of the ones tried before. Every trial should start from the board that you were "
        "given: does your loop replace `board`, or use one trial board for them all?"
    )
    return Mistake("trial-marks-pile-up", nudge, wrong_answer, sign)


def scores_unfinished_games(evidence: Evidence) -> bool:
    if evidence.is_deep or boards_searched(evidence, "minimax"):
        return False
    scored = [args[0] for args in evidence.calls_to("score")]
    return any(outcome(board) is None for board in scored)
