"""`rule_move`: a player that wins if it can, blocks if it must, and otherwise moves at random."""

from collections.abc import Callable
from typing import Any

from tictac.authoring import Mistake, domains, exercise
from tictac.authoring.signs import Evidence, Sign, all_of, every_miss, first_miss
from tictac.game.board import Board, Square
from tictac.game.moves import free_squares, other, whose_turn
from tictac.game.players import random_move, rule_move, winning_move
from tictac.lessons.lesson07_computer_player.player_cases import never_varies, rule_cases
from tictac.lessons.lesson07_computer_player.threats import blocks, wins

task = exercise(
    rule_move,
    cases=rule_cases,
    on=domains.UNFINISHED.and_bigger(),
    returns_squares=True,
    hints=[
        "The player is given only the board. How does it find out which mark it is playing?",
        "`winning_move` with your own mark finds a win. What does it find with the other mark?",
        "Three steps, in this order. If you have a winning square, return it. If the other mark has one, "
        "return that. Otherwise return `random_move(board)`.",
    ],
)


def _forced_misses(test: Callable[[Board, Any], object]) -> Sign:
    """Every failure is a free square, on a board that passes `test(board, square)`."""
    return every_miss(lambda case, miss: miss.got in free_squares(case.board) and test(case.board, miss.got))


def _never_looks_for(chances: Callable[[Board], object]) -> Sign:
    """It goes wrong only on boards that offer these chances, and on so many that the rest can be luck."""

    def sign(evidence: Evidence) -> bool:
        taken = sum(bool(chances(case.board)) for case in evidence.passes)
        return _forced_misses(lambda board, square: chances(board))(evidence) and 2 * len(evidence.misses) > taken

    return sign


def _on_one_players_turns(evidence: Evidence) -> bool:
    turns = [whose_turn(case.board) for case, _ in evidence.misses]
    return len(turns) > 8 and len(set(turns)) == 1


def _rules(*marks: str, last: str = "random_move(board)") -> str:
    tries = "".join(f"winning_move(board, {mark}) or " for mark in marks)
    return f"def rule_move(board):\n    me = whose_turn(board)\n    return {tries}{last}"


class _EqualToTrue(int):
    """A square that passes the test `== True`."""

    def __eq__(self, other: object) -> bool:
        return other is True or super().__eq__(other)

    __hash__ = int.__hash__


def _compares_square_with_true(evidence: Evidence) -> bool:
    def agreeable(board: Board, mark: str) -> Square | None:
        square = winning_move(board, mark)
        return None if square is None else _EqualToTrue(square)

    return evidence.passes_with({"winning_move": agreeable})


@task.mistake(
    "square-compared-with-true",
    "`winning_move` gives a square or None, and your code compares that with True. `7 == True` is False. "
    "How do you ask whether you got something other than None?",
    sign=_compares_square_with_true,
)
def _(board):
    for mark in [whose_turn(board), other(whose_turn(board))]:
        square = winning_move(board, mark)
        if square == True:  # noqa: E712
            return square
    return random_move(board)


task.add(
    Mistake(
        "always-the-same-side",
        "It plays well as one mark and badly as the other. How does it find out which mark is its own, and "
        "which is the other player's?",
        _rules('"O"', '"X"'),
        all_of(_forced_misses(lambda board, square: wins(board) or blocks(board)), _on_one_players_turns),
    ),
    Mistake(
        "blocks-before-winning",
        "It blocks when it could have won. A win ends the game, so the other player never gets that move. "
        "Which of the two should come first?",
        _rules("other(me)", "me"),
        _forced_misses(lambda board, square: wins(board) and square in blocks(board)),
    ),
    Mistake(
        "never-takes-a-win",
        "It blocks, but it does not take a win of its own. Which line should play one?",
        _rules("other(me)"),
        _never_looks_for(wins),
    ),
    Mistake(
        "never-blocks",
        "It takes its own wins, but it does not stop the other player's. Where would they win, if it were their turn?",
        _rules("me"),
        _never_looks_for(lambda board: blocks(board) and not wins(board)),
    ),
    Mistake(
        "never-varies",
        "With nothing to win or block, it should move at random, so that no two games are alike.",
        _rules("me", "other(me)", last="free_squares(board)[0]"),
        first_miss(never_varies),
    ),
)
