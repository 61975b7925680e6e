"""The exercises `alpha_beta` and `ordered_moves`."""

from functools import cache
from itertools import groupby
from typing import Any

from tictac.checking.answers import as_list, is_whole, settled
from tictac.checking.cases import BoardCall, Case, Function, Reason, Returns, board_source
from tictac.checking.diagnosis import Evidence, Symptom, all_of, every_miss, first_miss, like_any
from tictac.checking.exercise import Exercise, Mistake
from tictac.checking.induction import UNAIDED_FREE_SQUARES
from tictac.checking.miss import Miss, shown
from tictac.course import written
from tictac.course.boards import EVERY_UNFINISHED, unfinished_boards
from tictac.course.lessons.faster_search import work
from tictac.game.board import EMPTY, Board, Square, board_size
from tictac.game.faster_search import alpha_beta, lines_through, ordered_moves
from tictac.game.moves import free_squares
from tictac.game.notation import parse_board
from tictac.views.words import counted, squares_named

LOWEST, HIGHEST = -2, 2
REST = f"{LOWEST}, {HIGHEST}, free_squares"
# A draw that takes some searching. It is not in the lesson, so no answer can have it noted down already.
UNSEEN_BOARD = "XOX./.OXO/OX.X/.XO."


class PruningCall(work.ValueCall):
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

        if (miss := self.judge(function(list(self.board), LOWEST, HIGHEST, moves))) or len(asked) > 1:
            return miss
        did = f"The value is right, but `moves` was {'asked about only one board' if asked else 'never called'}."
        wanted = "It should choose the squares to try, all the way down the tree. The line below counts its calls."
        return Miss("conduct", did, len(asked), wanted)

    def call(self, name: str) -> str:
        return f"{name}({board_source(self.board)}, {LOWEST}, {HIGHEST}, moves)"

    def code_showing_conduct(self, name: str) -> str:
        moves = "lambda board: asked.append(board) or free_squares(board)"
        return f"asked = []; moves = {moves}; {self.call(name)}; len(asked)"


def _pruning_cases() -> list[Case]:
    def ask(search: Function, board: Board) -> Any:
        return search(board, LOWEST, HIGHEST, free_squares)

    cases = work.search_cases(PruningCall, REST, ask, work.MOST_PRUNED_CALLS)
    return [*cases, WatchedMovesCall(parse_board(UNSEEN_BOARD))]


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


ALPHA_BETA = Exercise(
    alpha_beta,
    work.LESSON,
    _pruning_cases,
    work.SCOPE,
    searches=True,
    hints=[
        "Start from `plain_minimax`. It collects all the values and then chooses. "
        "How could it keep just the best so far, as `cheapest` does?",
        "On X's turn the best so far is `alpha`, and on O's it is `beta`. So you need no list, and no other variable.",
        "In the loop, get `value` from `alpha_beta`, giving it the next board, `alpha`, `beta` and `moves`. "
        "Then set `alpha = max(alpha, value)` for X, or `beta = min(beta, value)` for O.",
        "End the loop's body with `if alpha >= beta:` and `break`. After the loop, return `alpha` for X, `beta` for O.",
    ],
    mistakes=[
        work.calls_plain_minimax(_pruning(ask="minimax(after)")),
        Mistake(
            "bounds-swapped",
            "The call inside your loop gets `alpha` and `beta` the wrong way round. "
            "`alpha` is always X's and `beta` is always O's, whoever is to move.",
            _pruning(ask="alpha_beta(after, beta, alpha, moves)"),
            lambda evidence: _bounds_handed_down(evidence)[:1] == [(HIGHEST, LOWEST)],
        ),
        Symptom(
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
            "Your answer is the value of the first move, and the others get no say. What ends your loop after one "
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
            "Every call inside your loop is given -2 and 2, so it never hears what the players are sure of already. "
            "Hand it `alpha` and `beta` as they are now, after the moves tried so far.",
            _pruning(ask="alpha_beta(after, -2, 2, moves)"),
            all_of(work.too_many_calls(), lambda evidence: set(_bounds_handed_down(evidence)) == {(LOWEST, HIGHEST)}),
        ),
        Mistake(
            "saves-no-work",
            "Your search looks at the whole tree, so nothing is ever pruned. Which test should stop the loop early? "
            "Follow `alpha` and `beta` to see whether it ever does.",
            _pruning(stop="False"),
            work.too_many_calls(lambda calls: calls == work.PLAIN_CALLS),
        ),
        Symptom(
            "prunes-too-little",
            "Some boards are skipped, but too few.",
            _pruning(stop="alpha > beta"),
            work.too_many_calls(lambda calls: calls < work.PLAIN_CALLS),
            causes=[
                (
                    written.NOTHING_UNUSED,
                    "Does your loop stop early on both players' turns? And does it also stop when `alpha` and "
                    "`beta` are equal? A move that can only tie is not worth exploring.",
                ),
            ],
        ),
        Mistake(
            "moves-not-used",
            "The caller chooses the order of the moves. Get your squares from `moves`, and not from `free_squares`, "
            "and hand `moves` on to the call inside your loop.",
            _pruning(squares="free_squares(board)"),
            first_miss(lambda case, miss: isinstance(case, WatchedMovesCall) and miss.kind == "conduct"),
        ),
    ],
)


@cache
def _line_counts(size: int) -> dict[Square, int]:
    return {square: lines_through(square, size) for square in range(1, size * size + 1)}


class OrderCall(BoardCall):
    """A call for the free squares in order. Those on equally many lines may come either way round."""

    __slots__ = ("counts",)

    def __init__(self, board: Board) -> None:
        counts = self.counts = _line_counts(board_size(board))
        super().__init__(Returns(), sorted(free_squares(board), key=lambda square: -counts[square]), board)

    def counts_of(self, got: Any) -> list[int] | None:
        """How many lines each square is on, if `got` has just the free squares, once each."""
        squares = as_list(got)
        if squares is None or not all(map(is_whole, squares)) or sorted(squares) != sorted(self.expected):
            return None
        return [self.counts[square] for square in squares]

    def judge(self, got: Any) -> Miss | None:
        got = settled(got)
        counts = self.counts_of(got)
        if counts is not None and counts == sorted(counts, reverse=True):
            return None
        return Miss("value", f"You returned `{shown(got)}`.", got)

    def wanted(self, miss: Miss) -> Reason:
        groups = [(count, list(squares)) for count, squares in groupby(self.expected, self.counts.__getitem__)]
        parts = [f"{squares_named(squares)} (on {counted(count, 'line')})" for count, squares in groups]
        return f"It should be a list with {', then '.join(parts)}.", groups[0][1]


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


ORDERED_MOVES = Exercise(
    ordered_moves,
    work.LESSON,
    lambda: [OrderCall(board) for board in unfinished_boards()],
    EVERY_UNFINISHED,
    hints=[
        "In the example, the snacks were sorted by their prices. What are the snacks here, and what are the prices?",
        "Make a dictionary, with each free square as a key. Its value is how many lines have that square in them.",
        "For each free square, set its count to 0. Then loop over `winning_lines(board_size(board))`, "
        "and add 1 if `square in line`.",
        "With that dictionary in `counts`, return `sorted(counts, key=counts.get, reverse=True)`.",
    ],
    mistakes=[
        Symptom(
            "fewest-lines-first",
            "The order is back to front: the squares on the most lines should come first.",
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
    ],
)
