"""`quick_winner`: the winner, found by reading no more of the board than it must."""

from tictac.authoring import Mistake, domains, exercise
from tictac.authoring.boards import last_moves, with_outcomes
from tictac.authoring.cases import BoardCall, Case, Function, Miss, Returns, board_source, changed_miss
from tictac.authoring.display import squares_named
from tictac.authoring.mistakes import lines
from tictac.authoring.mistakes.families import wrong_winner, yes_for_which
from tictac.authoring.pretend import WatchedBoard
from tictac.authoring.signs import Evidence, Sign, any_of, every_miss, from_3x3
from tictac.game.board import EMPTY, board_size
from tictac.game.early_exit import earliest_win, quick_winner
from tictac.game.rules import line_table

_QUICK = Returns(why=lines.why_winner)

# The faults of a right answer that took too much work.
TOO_EARLY = "too early"  # it read the board before anybody could have won
TOO_FAR = "too far"  # it read squares that share no line with the last move


class ThriftyCall(BoardCall):
    """A call of `quick_winner`, on a board that notices which squares are read."""

    __slots__ = ()

    def run(self, function: Function) -> Miss | None:
        _, last_square, turns = self.args
        board = WatchedBoard(self.board)
        got = function(board, last_square, turns)
        read = set(board.looked_at)
        if board != self.board:
            return changed_miss(self.board, board.copy())
        if (miss := self.judge(got)) or not read:
            return miss
        if turns < earliest_win(self.size):
            wanted = f"On turn {turns} nobody can have won, so it should not read any."
            return self._wasted(read, TOO_EARLY, wanted)
        needless = read.difference(*(line for line in line_table(self.size) if last_square in line))
        wanted = f"No line through square {last_square} goes there, so it should not need to."
        return self._wasted(needless, TOO_FAR, wanted) if needless else None

    def code_showing_conduct(self, name: str) -> str:
        """The answer alone is right, so the line to paste shows what was read too."""
        source = board_source(self.board)
        return f"board = watched({source}); {self.code(name).replace(source, 'board')}; board.looked_at"

    def _wasted(self, squares: set[int], fault: str, wanted: str) -> Miss:
        did = f"The answer is right, but your function read {squares_named(squares)}."
        return Miss("conduct", did, wanted=wanted, squares=sorted(squares), fault=fault)


def _quick_cases() -> list[Case]:
    return [
        ThriftyCall(_QUICK, None if result == "draw" else result, board, square, len(board) - board.count(EMPTY))
        for board, result in with_outcomes()
        for square in last_moves(board)
    ]


task = exercise(
    quick_winner,
    cases=_quick_cases,
    on=domains.TAKEN_SQUARES.and_bigger(),
    excused=["wins_through"],
    hints=[
        "There are two shortcuts, and you have a function for each. Which needs no look at the board at all?",
        "If `turns` is less than `earliest_win(board_size(board))`, return None at once.",
        "Otherwise ask `wins_through(board, last_square)`. If it says yes, the winner is the mark on that square.",
    ],
)


def _quick(too_soon: str, answer: str = "board[last_square - 1] if wins_through(board, last_square) else None") -> str:
    return f"""
def quick_winner(board, last_square, turns):
    earliest = earliest_win(board_size(board))
    if {too_soon}:
        return None
    return {answer}
"""


def _faults(evidence: Evidence) -> set[object]:
    return {miss.fault if miss.kind == "conduct" else miss.kind for _, miss in evidence.misses}


def _only_on_turn(offset: int, kind: str) -> Sign:
    return every_miss(
        lambda case, miss: (
            miss.kind == kind
            and miss.got is None
            and miss.fault in (None, TOO_EARLY)
            and case.args[2] == earliest_win(board_size(case.board)) + offset
        )
    )


def _asks_about_another_size(evidence: Evidence) -> bool:
    return any(args != (evidence.case.size,) for args in evidence.calls_to("earliest_win") if args)


def _names_the_next_square(evidence: Evidence) -> bool:
    """Whether its answer to each win is whatever is one square past the last move."""
    wins = [seen for seen in evidence.survey if seen.case.expected and seen.case.args[1] < len(seen.case.board)]
    wrong = any(seen.returned != seen.case.expected for seen in wins)
    return wrong and all(seen.returned == seen.case.board[seen.case.args[1]] for seen in wins)


task.add(
    Mistake(
        "not-the-size",
        "`earliest_win` is given something other than the size of the board, which is the number of squares "
        "along one side.",
        _quick("turns < earliest_win(len(board))"),
        from_3x3(_asks_about_another_size),
        causes=[
            (
                lambda evidence: (len(evidence.case.board),) in evidence.calls_to("earliest_win"),
                "`len(board)` counts all of them.",
            ),
        ],
    ),
    Mistake(
        "threshold-off-by-one",
        "It goes wrong on just one turn. `earliest_win` is the first turn on which a win is possible, "
        "so which turns can you skip?",
        _quick("turns <= earliest"),
        any_of(_only_on_turn(0, "value"), _only_on_turn(-1, "conduct")),
    ),
    Mistake(
        "saves-no-work",
        "The answers are right, but they come from looking at more of the board than they need to. Only the "
        "lines through the last move can have changed.",
        _quick("turns < earliest", "winner(board)"),
        lambda evidence: TOO_FAR in _faults(evidence) and _faults(evidence) <= {TOO_FAR, TOO_EARLY},
    ),
    Mistake(
        "no-early-exit",
        "On the early turns nobody can have won. Those should be answered before any line reads the board, "
        "even to find the last mark.",
        _quick("False"),
        lambda evidence: evidence.case.args[2] == 1 and _faults(evidence) == {TOO_EARLY},
    ),
    yes_for_which(
        "You say whether the move won. The caller needs to know who won, or None.",
        _quick("turns < earliest", "wins_through(board, last_square)"),
    ),
    wrong_winner(
        "You notice the win, but name the other player. The winner is whoever has just moved.",
        _quick("turns < earliest", "whose_turn(board) if wins_through(board, last_square) else None"),
    ),
    Mistake(
        "index-for-square",
        "You take the winner's mark from the next square along. Square 1 is `board[0]`.",
        _quick("turns < earliest", "board[last_square] if wins_through(board, last_square) else None"),
        _names_the_next_square,
    ),
)
