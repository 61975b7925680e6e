"""`alpha_beta`: minimax that skips the moves that cannot change its answer."""

from typing import Any

from tictac.authoring import Mistake, exercise
from tictac.authoring.cases import UNAIDED_FREE_SQUARES, Case, Function, Miss, board_source
from tictac.authoring.mistakes import written
from tictac.authoring.signs import Evidence, all_of, first_miss, like_any
from tictac.game.board import EMPTY, Board, Square
from tictac.game.faster_search import alpha_beta
from tictac.game.moves import free_squares
from tictac.game.notation import parse_board
from tictac.lessons.lesson09_faster_search import search_checks

LOWEST, HIGHEST = -2, 2
REST = f"{LOWEST}, {HIGHEST}, free_squares"
# A draw that takes some searching. It is not in the lesson, so no answer can have it noted down already.
UNSEEN_BOARD = "XOX./.OXO/OX.X/.XO."
MOVES_NOT_ASKED = "moves not asked"


class PruningCall(search_checks.ValueCall):
    """A call with `alpha` and `beta` wide apart, for which the answer is the exact value."""

    __slots__ = ()
    rest = REST

    def __init__(self, board: Board) -> None:
        super().__init__(board, LOWEST, HIGHEST, free_squares)

    @property
    def aided(self) -> bool:
        return len(self.board) == 9 and self.board.count(EMPTY) > UNAIDED_FREE_SQUARES


class WatchedMovesCall(PruningCall):
    """A call with a `moves` that notices being asked."""

    __slots__ = ()

    def run(self, function: Function) -> Miss | None:
        asked = set()

        def moves(board: Board) -> list[Square]:
            asked.add(tuple(board))
            return free_squares(board)

        got = function(list(self.board), LOWEST, HIGHEST, moves)
        if (miss := self.judge(got)) or len(asked) > 1:
            return miss
        did = f"The value is right, but `moves` was {'asked about only one board' if asked else 'never called'}."
        wanted = "It should choose the squares to try, all the way down the tree. The line below counts its calls."
        return Miss("conduct", did, got, wanted, fault=MOVES_NOT_ASKED)

    def call(self, name: str) -> str:
        return f"{name}({board_source(self.board)}, {LOWEST}, {HIGHEST}, moves)"

    def code_showing_conduct(self, name: str) -> str:
        moves = "lambda board: asked.append(board) or free_squares(board)"
        return f"asked = []; moves = {moves}; {self.call(name)}; len(asked)"


def _pruning_cases() -> list[Case]:
    def ask(search: Function, board: Board) -> Any:
        return search(board, LOWEST, HIGHEST, free_squares)

    cases = search_checks.search_cases(PruningCall, REST, ask, search_checks.MOST_PRUNED_CALLS)
    return [*cases, WatchedMovesCall(parse_board(UNSEEN_BOARD))]


task = exercise(
    alpha_beta,
    cases=_pruning_cases,
    on=search_checks.SCOPE,
    searches=True,
    hints=[
        "Start from `plain_minimax`. It collects all the values and then chooses. "
        "How could it keep just the best so far, as `cheapest` does?",
        "On X's turn the best so far is `alpha`, and on O's it is `beta`. So you need no list, and no other variable.",
        "In the loop, get `value` from `alpha_beta`, giving it the next board, `alpha`, `beta` and `moves`. "
        "Then set `alpha = max(alpha, value)` for X, or `beta = min(beta, value)` for O.",
        "End the loop's body with `if alpha >= beta:` and `break`. After the loop, return `alpha` for X, `beta` for O.",
    ],
)


def _pruning(
    squares: str = "moves(board)",
    ask: str = "alpha_beta(after, alpha, beta, moves)",
    update: str = '(max(alpha, value), beta) if me == "X" else (alpha, min(beta, value))',
    stop: str = "alpha >= beta",
    answer: str = 'alpha if me == "X" else beta',
) -> str:
    return f"""
def alpha_beta(board, alpha, beta, moves):
    if outcome(board) is not None:
        return score(board)
    me = whose_turn(board)
    for square in {squares}:
        after = place_mark(board, me, square)
        value = {ask}
        alpha, beta = {update}
        if {stop}:
            break
    return {answer}
"""


def _bounds_handed_down(evidence: Evidence) -> list[tuple[Any, ...]]:
    """The `alpha` and `beta` of each inner call on the failing board, when every such call answers 0."""
    return [args[1:3] for args in evidence.calls_to("alpha_beta", lambda *args: 0)]


def _returns_a_starting_bound(case: Any, miss: Miss) -> bool:
    return miss.kind == "value" and miss.got in (LOWEST, HIGHEST) and EMPTY in case.board


task.add(
    search_checks.calls_plain_minimax(_pruning(ask="minimax(after)")),
    Mistake(
        "bounds-swapped",
        "The call inside your loop gets `alpha` and `beta` in the wrong order. "
        "`alpha` is always X's and `beta` is always O's, whoever is to move.",
        _pruning(ask="alpha_beta(after, beta, alpha, moves)"),
        lambda evidence: _bounds_handed_down(evidence)[:1] == [(HIGHEST, LOWEST)],
    ),
    Mistake(
        "bound-never-moves",
        "No board is worth -2 or 2: those are only where `alpha` and `beta` start. Follow the "
        "player who moves here through your code.",
        _pruning(answer="alpha"),
        first_miss(_returns_a_starting_bound),
        causes=[
            (
                written.NOTHING_UNUSED,
                "X should raise `alpha` and return it, and O should lower `beta` and return it.",
            ),
        ],
    ),
    Mistake(
        "stops-too-soon",
        "Your answer is the value of the first move, and the others make no difference. What ends your loop after one "
        "round?",
        _pruning(stop="True"),
    ),
    Mistake(
        "last-move-decides",
        "Your answer is the value of the last move that was tried, even when an earlier one was better. "
        "`alpha` must only ever go up, and `beta` only down, and one of those two is what you return.",
        _pruning(answer="value"),
        like_any(_pruning(answer="value"), _pruning(update='(value, beta) if me == "X" else (alpha, value)')),
    ),
    Mistake(
        "bounds-not-handed-down",
        "Every call inside your loop is given -2 and 2, so it never learns what the players are sure of already. "
        "Give it `alpha` and `beta` as they are now, after the moves tried so far.",
        _pruning(ask="alpha_beta(after, -2, 2, moves)"),
        all_of(
            search_checks.too_many_calls(), lambda evidence: set(_bounds_handed_down(evidence)) == {(LOWEST, HIGHEST)}
        ),
    ),
    Mistake(
        "saves-no-work",
        "Your search looks at the whole tree, so nothing is ever pruned. Which test should stop the loop early? "
        "Follow `alpha` and `beta` to see whether it ever does.",
        _pruning(stop="False"),
        search_checks.too_many_calls(lambda calls: calls == search_checks.PLAIN_CALLS),
    ),
    Mistake(
        "prunes-too-little",
        "Some boards are skipped, but too few.",
        _pruning(stop="alpha > beta"),
        search_checks.too_many_calls(lambda calls: calls < search_checks.PLAIN_CALLS),
        causes=[
            (
                written.NOTHING_UNUSED,
                "Does your loop stop early on both players' turns? And does it also stop when `alpha` and "
                "`beta` are equal? There is no need to search a move that cannot be better.",
            ),
        ],
    ),
    Mistake(
        "moves-not-used",
        "The caller chooses the order of the moves. Get your squares from `moves`, and not from `free_squares`, "
        "and pass `moves` on to the call inside your loop.",
        _pruning(squares="free_squares(board)"),
        first_miss(lambda case, miss: miss.fault == MOVES_NOT_ASKED),
    ),
)
