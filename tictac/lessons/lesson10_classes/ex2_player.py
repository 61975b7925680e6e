"""`Player`: a name, a way to choose a square, and a record of the moves made."""

from tictac.authoring import Mistake, exercise
from tictac.authoring.mistakes import written
from tictac.game.board import EMPTY
from tictac.game.classes import Player
from tictac.lessons.lesson10_classes.player_cases import BOARDS, SCOPE, SECOND_MOVE, empty_board, like_any_player
from tictac.lessons.lesson10_classes.scripting import Script, scripts_for
from tictac.lessons.lesson10_classes.signs import answered, returns_nothing

BORROWS = ['bob = Player("Bob")', "ann.choose = bob", "ann(cells)"]


def _cases() -> list[Script]:
    make = 'ann = Player("Ann")'
    cases = like_any_player("ann", make, 'bob = Player("Bob")', 1, "the first free square")
    moves = ["ann(new_board(3))", f"ann({SECOND_MOVE})", "ann(new_board(3))"]
    cases += [
        Script(['bob = Player("Bob")'], "bob.name", "Bob"),
        Script([make, *moves], "ann.moves", [1, 3, 1], "every move, in order"),
        Script([make, "ann.choose = plays(5)"], "ann(cells)", 5, "this player's `choose` now gives 5", empty_board()),
        Script(
            [make, *BORROWS], "bob.moves", [1], "Bob is choosing for Ann, and one move takes one choice", empty_board()
        ),
    ]
    return cases + [
        Script([make], question, cells.index(EMPTY) + 1, "the first free square", cells)
        for cells in BOARDS.boards()
        for question in ("ann(cells)", "ann.choose(cells)")
    ]


task = exercise(
    Player,
    **scripts_for("Player"),
    cases=_cases,
    on=SCOPE,
    hints=[
        "Which two things does each player remember? `__init__` sets both, and only one comes from a parameter.",
        "`self.moves` starts as `[]`. `choose` returns the first item of `free_squares(cells)`, which is at index 0.",
        "`__call__` has three steps: get a square from `self.choose(cells)`, append it to `self.moves`, and return it.",
    ],
)


def _player(choose: str = "return free_squares(cells)[0]", call: str = "") -> str:
    return f"""
class Player:
    def __init__(self, name): self.name, self.moves = name, []
    def choose(self, cells): {choose}
    def __call__(self, cells): {call or "self.moves.append(self.choose(cells)); return self.moves[-1]"}
"""


task.add(
    returns_nothing(_player(call="self.moves.append(self.choose(cells))")),
    Mistake(
        "move-not-noted",
        "The move is made, but this player's list is still empty. Which line of `__call__` adds to it?",
        _player(call="return self.choose(cells)"),
        answered(".moves", lambda case, got: got == []),
    ),
    Mistake(
        "append-gives-none",
        "The list has been replaced by None.",
        _player(call="self.moves = self.moves.append(self.choose(cells)); return self.choose(cells)"),
        answered("ann.moves", lambda case, got: got is None and case.steps[-1] == "ann(cells)"),
        causes=[
            (written.uses("append"), "`.append` changes a list and gives None, so it needs no `=`."),
        ],
    ),
    Mistake(
        "noted-in-choose",
        "Your `choose` records the move. Leave that to `__call__`: the next classes will replace `choose`, "
        "and their moves must be recorded too.",
        _player("self.moves.append(cells.index(' ') + 1); return self.moves[-1]", "return self.choose(cells)"),
        answered(".moves", lambda case, got: case.steps[-1] == "ann.choose(cells)" and got == [1]),
    ),
    Mistake(
        "call-skips-choose",
        "Your `__call__` does not go through this object's own `choose`. It has to, because the next classes "
        "will each replace that method with another.",
        _player(call="self.moves.append(free_squares(cells)[0]); return self.moves[-1]"),
        answered("ann(cells)", lambda case, got: case.expected == 5 and got == 1 and len(case.steps) == 2),
    ),
    Mistake(
        "chooses-twice",
        "`choose` runs more than once for one move. A person would be asked twice, and a computer might record one "
        "square and play another. Keep its answer in a variable.",
        _player(call="self.moves.append(self.choose(cells)); return self.choose(cells)"),
        answered("bob.moves", lambda case, got: case.steps[1:] == BORROWS and len(got) > 1),
    ),
    Mistake(
        "index-for-square",
        "There is no square 0. Squares count from 1, and list indexes from 0.",
        _player("return cells.index(' ')"),
        answered(".choose(cells)", lambda case, got: type(got) is int and got == 0),
    ),
)
