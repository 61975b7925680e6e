"""Write a test that catches the bugs in which moves are allowed."""

from tictac.game.board import new_board
from tictac.game.moves import free_squares
from tictac.game.notation import parse_board
from tictac.lessons.lesson12_bug_hunt.declaring import bug_hunt
from tictac.lessons.lesson12_bug_hunt.games import Game
from tictac.lessons.lesson12_bug_hunt.mistakes import common_mistakes
from tictac.lessons.lesson12_bug_hunt.signs import Asked, unprovoked


def test_moves(game: Game) -> None:
    """Fail if the game is wrong about which moves are allowed."""
    board = parse_board("X../.../...")
    assert not game.is_valid_move(board, 0)
    assert not game.is_valid_move(board, 1)
    assert game.is_valid_move(board, 9)
    assert not game.is_valid_move(board, 10)


task = bug_hunt(
    test_moves,
    hints=[
        "Take one complaint at a time. What did that player type, and what should `is_valid_move` have said?",
        "One board is enough, if it has a mark on it and its last square is free. Start with `board = ...`.",
        "To demand a no, write `assert not game.is_valid_move(board, 0)`. To demand a yes, leave out the `not`.",
        'On `parse_board("X../.../...")`, squares 0, 1 and 10 must be refused, and square 9 must be allowed.',
    ],
)
task.add(*common_mistakes("test_moves", "game.is_valid_move(new_board(3), 0)", "False", "in [True, False]"))


def _only_free_squares(asked: Asked) -> bool:
    tried = [each.square[0] in free_squares(list(each.board)) for each in asked if each.square]
    return bool(tried) and all(tried)


@task.mistake(
    "only-good-moves",
    "The game is only ever asked about free squares, and half of its job is to say no. Which line should ask about "
    "some that it must refuse, and does it run for them?",
    sign=unprovoked(_only_free_squares, "Cleo", "Dev", "Fay"),
)
def _(game):
    for square in range(1, 10):
        assert game.is_valid_move(new_board(3), square)


@task.mistake(
    "bug-hidden-by-a-mark",
    "You do try a number that is too small, but on your board the game says no by luck. An index below 0 counts "
    "from the end of the list. Is the square that it lands on free?",
    sign=unprovoked(lambda asked: any(each.square and each.square[0] < 1 for each in asked), "Cleo"),
)
def _(game):
    board = parse_board("X../.../..O")
    for square in [0, 1, 10]:
        assert not game.is_valid_move(board, square)
