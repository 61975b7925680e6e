"""Lesson 06: the same answer for less work."""

from tictac.checking.answers import same_number
from tictac.checking.cases import BoardCall, Case, Function, Reason, Returns, SizeCall, board_source, changed_miss
from tictac.checking.diagnosis import Evidence, Sign, Symptom, all_of, any_of, every_miss, from_3x3, like_any
from tictac.checking.exercise import Exercise, Mistake
from tictac.checking.miss import Miss
from tictac.course import lines, written
from tictac.course.boards import EVERY_SIZE, SIZES, last_moves, with_outcomes
from tictac.course.common_mistakes import returns_in_first_round, wrong_winner, yes_for_which
from tictac.course.props import WatchedBoard
from tictac.game.board import EMPTY, Board, Square, board_size
from tictac.game.early_exit import earliest_win, quick_winner, wins_through
from tictac.game.rules import full_lines, has_won, line_table
from tictac.views.words import squares_named

LESSON = "06_early_exit"
TITLE = "Doing less work"
AFTER_A_MOVE = "on every 3×3 position with a mark on it (all {positions} of them) and on {bigger} bigger boards"


def _why_through(board: Board, square: Square) -> Reason:
    mark = board[square - 1]
    through = [line for line in full_lines(board, mark) if square in line]
    if through:
        return squares_named(through[0]), through[0]
    return f"{mark} has no full line through square {square}", [square]


_EARLIEST = Returns(same_number, lambda size: (f"X needs {size} moves, and O moves in between", ()))
_THROUGH = Returns(why=_why_through)
_QUICK = Returns(why=lines.why_winner)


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
            return self._wasted(read, "too early", wanted)
        needless = read.difference(*(line for line in line_table(self.size) if last_square in line))
        wanted = f"No line through square {last_square} goes there, so it should not need to."
        return self._wasted(needless, "too far", wanted) if needless else None

    def code_showing_conduct(self, name: str) -> str:
        """The answer alone is right, so the line to paste shows what was read too."""
        source = board_source(self.board)
        return f"board = watched({source}); {self.code(name).replace(source, 'board')}; board.looked_at"

    def _wasted(self, squares: set[int], fault: str, wanted: str) -> Miss:
        did = f"The answer is right, but your function read {squares_named(squares)}."
        return Miss("conduct", did, fault, wanted, squares=sorted(squares))


def _through_cases() -> list[Case]:
    return [
        BoardCall(_THROUGH, result == mark and wins_through(board, square), board, square)
        for board, result in with_outcomes()
        for square, mark in enumerate(board, start=1)
        if mark != EMPTY
    ]


def _quick_cases() -> list[Case]:
    return [
        ThriftyCall(_QUICK, None if result == "draw" else result, board, square, len(board) - board.count(EMPTY))
        for board, result in with_outcomes()
        for square in last_moves(board)
    ]


def _through(table: str, mark: str = "board[square - 1]") -> str:
    return f"""
def wins_through(board, square):
    table = winning_lines(board_size(board))
    through = [line for line in table if square in line]
    return any(all(board[other - 1] == {mark} for other in line) for line in {table})
"""


def _overwriting(when_unlike: str = "pass", mark: str = "mark") -> str:
    return f"""
def wins_through(board, square):
    mark = board[square - 1]
    for line in winning_lines(board_size(board)):
        if square in line:
            wanted, full = {mark}, True
            for square in line:
                if board[square - 1] != wanted:
                    full = False
                    {when_unlike}
            if full:
                return True
    return False
"""


def _quick(too_soon: str, answer: str = "board[last_square - 1] if wins_through(board, last_square) else None") -> str:
    return f"""
def quick_winner(board, last_square, turns):
    earliest = earliest_win(board_size(board))
    if {too_soon}:
        return None
    return {answer}
"""


def _faults(evidence: Evidence) -> set[object]:
    return {miss.got if miss.kind == "conduct" else miss.kind for _, miss in evidence.misses}


def _only_on_turn(offset: int, kind: str) -> Sign:
    return every_miss(
        lambda case, miss: (
            miss.kind == kind
            and miss.got in (None, "too early")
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


EXERCISES = [
    Exercise(
        earliest_win,
        LESSON,
        lambda: [SizeCall(_EARLIEST, earliest_win(size), size) for size in SIZES],
        EVERY_SIZE,
        hints=[
            "Write out the quickest win on 3×3 as a list of turns: X, O, X... Now do the same for 4×4.",
            "X needs `size` moves. How many moves has O had by the time that X makes the last of them?",
            "O has had one fewer than X. Return X's moves and O's moves added together.",
        ],
        mistakes=[
            Mistake(
                "threshold-off-by-one",
                "You are out by one. Count the turns of the quickest game, with the winning move as the last of them.",
                "def earliest_win(size): return 2 * size",
                every_miss(lambda case, miss: abs(miss.got - case.expected) == 1),
            ),
            Mistake(
                "forgets-the-opponent",
                "That is how many moves X needs. O is taking turns in between.",
                "def earliest_win(size): return size",
            ),
        ],
    ),
    Exercise(
        wins_through,
        LESSON,
        _through_cases,
        AFTER_A_MOVE,
        hints=[
            "This is close to `has_won`, with two differences. Which mark do you look for? And which lines matter?",
            "The mark is whatever is on the square. A line matters only if `square in line`.",
            "Loop over `winning_lines(size)`. For each line with the square in it, count the mark as you did in "
            "`has_won`. Return False only after the loop.",
        ],
        mistakes=[
            returns_in_first_round(
                """
                def wins_through(board, square):
                    for line in winning_lines(board_size(board)):
                        if square in line:
                            return all(board[other - 1] == board[square - 1] for other in line)
                """
            ),
            Mistake(
                "square-overwritten",
                "After the first line that it tries, your function seems to be asking about a different square. "
                "Does an inner loop use the name `square` too? That replaces the one that you were given.",
                _overwriting(),
                all_of(
                    written.LOOP_REUSES_A_PARAMETER,
                    like_any(
                        *(
                            _overwriting(then, mark)
                            for then in ("pass", "break")
                            for mark in ("mark", "board[square - 1]")
                        ),
                        borrowing="winning_lines",
                    ),
                ),
            ),
            Mistake(
                "diagonals-forgotten",
                "Rows and columns work, but neither diagonal is noticed.",
                _through("[line for line in table[:-2] if square in line]"),
                lines.NO_DIAGONALS,
            ),
            Mistake(
                "one-diagonal-missing",
                "One diagonal works, and this one is never noticed. Which part of your code should see it, and which "
                "squares does that part really look at?",
                _through("[line for line in table[:-1] if square in line]"),
                lines.ONE_DIAGONAL,
            ),
            Mistake(
                "centre-has-two-diagonals",
                "It goes wrong only at the centre, which lies on both diagonals. Does each of them get its turn?",
                _through("through[:3]"),
                every_miss(lambda case, miss: miss.got is False and case.args[1] * 2 == len(case.board) + 1),
            ),
            Symptom(
                "any-line-counts",
                "That mark does have a full line, but not through this square. Which test should keep out the lines "
                "that the square is not in?",
                _through("table"),
                every_miss(lambda case, miss: miss.got is True and has_won(case.board, case.board[case.args[1] - 1])),
                causes=[
                    (
                        written.LOOP_REUSES_A_PARAMETER,
                        "An inner loop reuses the name of a parameter, which replaces the value that you were given.",
                    ),
                ],
            ),
            Mistake(
                "only-one-mark",
                "Your function looks for the same mark every time. It should look for whichever is on the square.",
                _through("through", '"X"'),
                like_any(_through("through", '"X"'), _through("through", '"O"')),
            ),
            Mistake(
                "index-for-square",
                "You take the mark from the next square along. Square 1 is `board[0]`.",
                _through("through", "board[square]"),
            ),
        ],
    ),
    Exercise(
        quick_winner,
        LESSON,
        _quick_cases,
        AFTER_A_MOVE,
        excused=["wins_through"],
        hints=[
            "There are two shortcuts, and you have a function for each. Which needs no look at the board at all?",
            "If `turns` is less than `earliest_win(board_size(board))`, return None straight away.",
            "Otherwise ask `wins_through(board, last_square)`. If it says yes, the winner is the mark on that square.",
        ],
        mistakes=[
            Symptom(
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
                lambda evidence: "too far" in _faults(evidence) and _faults(evidence) <= {"too far", "too early"},
            ),
            Mistake(
                "no-early-exit",
                "On the early turns nobody can have won. Those should be answered before any line reads the board, "
                "even to find the last mark.",
                _quick("False"),
                lambda evidence: evidence.case.args[2] == 1 and _faults(evidence) == {"too early"},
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
        ],
    ),
]
