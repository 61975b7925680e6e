"""The cases that `Player`, `Person` and `Computer` share."""

from tictac.authoring import domains
from tictac.game.board import Board
from tictac.lessons.lesson10_classes.scripting import Script

BOARDS = domains.UNFINISHED.and_bigger()
SCOPE = BOARDS.scope + ", and with two players at once"
SECOND_MOVE = 'parse_board("XO./.../...")'


def empty_board() -> Board:
    return BOARDS.boards()[0]  # The same list as in the later cases, so that it is counted as one position.


def like_any_player(me: str, make: str, make_bob: str, square: int, why: str) -> list[Script]:
    """What holds for every kind of player. `make` makes one called `me`, whose first choice is `square`."""
    empty, name = empty_board(), me.title()
    return [
        Script([make], f"{me}.name", name),
        Script([make], f"{me}.moves", [], "no move has been made yet"),
        Script([make], f"{me}.choose(cells)", square, why, empty),
        Script([make, make_bob, f"{me}(cells)"], "bob.moves", [], f"it was {name} who moved, and not Bob", empty),
        Script([make], f"{me}(cells)", square, "the square that `choose` gives", empty),
        Script([make, f"{me}(cells)"], f"{me}.moves", [square], "one move has been made", empty),
        Script([make, make_bob], f"{me}.name", name, "making Bob should not change anybody else"),
        Script([make, make_bob], f"{me}.choose(cells)", square, "making Bob should not change anybody else", empty),
        Script([make, f"{me}.choose(cells)"], f"{me}.moves", [], "`choose` only picks, and records nothing", empty),
        Script([make, "grid = new_board(3)", f"{me}(grid)"], "grid", empty, "a player leaves the list as it was"),
    ]
