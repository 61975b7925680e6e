"""The cases that `Player`, `Person` and `Computer` share."""

from functools import partial

from tictac.authoring import domains
from tictac.checking.comparing.scripts import Script
from tictac.game.board import Board
from tictac.lessons.lesson10_classes.scripting import NAMES

BOARDS = domains.UNFINISHED.and_bigger()
SCOPE = BOARDS.scope + ", and with two players at once"
SECOND_MOVE = 'parse_board("XO./.../...")'


def empty_board() -> Board:
    return BOARDS.boards()[0]  # The same list as in the later cases, so that it is counted as one position.


def like_any_player(kind: str, me: str, make: str, make_bob: str, square: int, why: str) -> list[Script]:
    """What holds for every kind of player. `make` makes one called `me`, whose first choice is `square`."""
    script, empty, name = partial(Script, kind, NAMES), empty_board(), me.title()
    return [
        script([make], f"{me}.name", name),
        script([make], f"{me}.moves", [], "no move has been made yet"),
        script([make], f"{me}.choose(cells)", square, why, empty),
        script([make, make_bob, f"{me}(cells)"], "bob.moves", [], f"it was {name} who moved, and not Bob", empty),
        script([make], f"{me}(cells)", square, "the square that `choose` gives", empty),
        script([make, f"{me}(cells)"], f"{me}.moves", [square], "one move has been made", empty),
        script([make, make_bob], f"{me}.name", name, "making Bob should not change anybody else"),
        script([make, make_bob], f"{me}.choose(cells)", square, "making Bob should not change anybody else", empty),
        script([make, f"{me}.choose(cells)"], f"{me}.moves", [], "`choose` only picks, and notes nothing down", empty),
        script([make, "grid = new_board(3)", f"{me}(grid)"], "grid", empty, "a player leaves the list as it was"),
    ]
