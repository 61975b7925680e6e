"""`count_games`: how many ways a game can go on from a board, as a first recursion."""

from tictac.authoring import Mistake, domains, exercise
from tictac.authoring.cases import Reason, same_number
from tictac.authoring.display import counted, listed
from tictac.authoring.known import source_of
from tictac.authoring.mistakes import written
from tictac.authoring.mistakes.families import WRONG_ANSWER_STORED
from tictac.authoring.mistakes.lines import why_winner
from tictac.authoring.signs import first_miss, like_any, not_
from tictac.game.board import EMPTY, Board
from tictac.game.moves import after_move, free_squares, place_mark, whose_turn
from tictac.game.rules import outcome
from tictac.game.search import count_games
from tictac.lessons.lesson08_unbeatable.search_mistakes import CALLS_SPOIL_EACH_OTHER, piles_up


def _why_count(board: Board) -> Reason:
    if outcome(board) is not None:
        return "the game is over, and that counts as one way", why_winner(board)[1]
    counts = {square: count_games(after_move(board, square)) for square in free_squares(board)}
    parts = [f"{counted(count, 'game')} if {whose_turn(board)} takes square {n}" for n, count in counts.items()]
    return f"there {'is' if counts[min(counts)] == 1 else 'are'} {listed(parts)}", ()


task = exercise(
    count_games,
    on=domains.POSITIONS.endgames_first(),
    matches=same_number,
    why=_why_count,
    searches=True,
    hints=[
        "Start with the smallest job. If the game is already over, what is the answer?",
        "Suppose that you knew the count for the board after each possible move. How would you combine them?",
        "For each free square, make the next board with `place_mark` and `whose_turn`, "
        "and trust `count_games` to count that one.",
        "If `outcome(board) is not None`, return 1. Otherwise start `total` at 0, add `count_games(after)` "
        "for each move, and return `total` after the loop.",
    ],
)


def _counting(
    over: str = "outcome(board) is not None", base: int = 1, total: str = "sum(counts)", mark: str = "me"
) -> str:
    return f"""
def count_games(board):
    if {over}:
        return {base}
    me = whose_turn(board)
    counts = [count_games(place_mark(board, {mark}, square)) for square in free_squares(board)]
    return {total}
"""


def _never_flips_the_mark():
    def count_games(board, mark=None):
        if outcome(board) is not None:
            return 1
        mark = mark or whose_turn(board)
        return sum(count_games(place_mark(board, mark, square), mark) for square in free_squares(board))


task.add(
    Mistake(
        "finished-game-not-counted",
        "A game that is over can end in exactly one way. Follow this board through your code: why is its count not 1?",
        _counting(base=0),
        first_miss(lambda case, miss: miss.got == 0 and EMPTY not in case.board),
    ),
    Mistake(
        "plays-on-after-a-win",
        "Your count goes on after somebody has won. A full board is only one of the ways that a game can end.",
        _counting('" " not in board'),
    ),
)


@task.mistake(piles_up, "count_games")
def _(board):
    if outcome(board) is not None:
        return 1
    trial, total = list(board), 0
    for square in free_squares(board):
        trial[square - 1] = whose_turn(board)
        total += count_games(trial)
    return total


task.add(
    Mistake(
        "counts-every-board",
        "You are counting the boards along the way, as well as the endings. Where does the extra 1 come from?",
        _counting(total="1 + sum(counts)"),
    ),
    Mistake(
        "one-move-decides",
        "Your count is always 1. Is a `return` reached too soon, or is some move's count left out of the total?",
        _counting(total="counts[0]"),
    ),
    Mistake(
        "mark-never-changes",
        "The same player makes every move in your count. Ask each board whose turn it is.",
        _counting(mark='"X"'),
        like_any(_counting(mark='"X"'), _counting(mark='"O"'), source_of(_never_flips_the_mark, "count_games")),
    ),
)


@task.mistake(
    "shared-between-calls",
    "Each call is right by itself, but the calls spoil each other's work.",
    sign=CALLS_SPOIL_EACH_OTHER,
    causes=[
        WRONG_ANSWER_STORED,
        (
            not_(written.STORES_ANSWERS),
            "Make the total a variable of the function's own, and not a global.",
        ),
    ],
)
def _(board):
    global total
    if outcome(board) is not None:
        return 1
    total = 0
    for square in free_squares(board):
        count = count_games(place_mark(board, whose_turn(board), square))
        total += count
    return total
