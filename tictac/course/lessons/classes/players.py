"""`Player`, and the two classes that inherit from it."""

from functools import partial

from tictac.checking.cases import Function
from tictac.checking.diagnosis import Evidence, Symptom, first_miss
from tictac.checking.exercise import Exercise, Mistake
from tictac.checking.scripts import Script
from tictac.course import written
from tictac.course.boards import EVERY_UNFINISHED, unfinished_boards
from tictac.course.lessons.classes.common import LESSON, NAMES, answered, returns_nothing
from tictac.game.board import EMPTY, Board
from tictac.game.classes import Computer, Person, Player
from tictac.game.moves import free_squares

SCOPE = EVERY_UNFINISHED + ", and with two players at once"
SECOND_MOVE = 'parse_board("XO./.../...")'
BORROWS = ['bob = Player("Bob")', "ann.choose = bob", "ann(cells)"]


def _empty() -> Board:
    return unfinished_boards()[0]  # The same list as in the later cases, so that it is counted as one position.


def _like_any_player(kind: str, me: str, make: str, make_bob: str, square: int, why: str) -> list[Script]:
    """What holds for every kind of player. `make` makes one called `me`, whose first choice is `square`."""
    script, empty, name = partial(Script, kind, NAMES), _empty(), me.title()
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


def _player_cases() -> list[Script]:
    script, make = partial(Script, "Player", NAMES), 'ann = Player("Ann")'
    cases = _like_any_player("Player", "ann", make, 'bob = Player("Bob")', 1, "the first free square")
    moves = ["ann(new_board(3))", f"ann({SECOND_MOVE})", "ann(new_board(3))"]
    cases += [
        script(['bob = Player("Bob")'], "bob.name", "Bob"),
        script([make, *moves], "ann.moves", [1, 3, 1], "every move, in order"),
        script([make, "ann.choose = plays(5)"], "ann(cells)", 5, "this player's `choose` now gives 5", _empty()),
        script([make, *BORROWS], "bob.moves", [1], "Bob is choosing for Ann, and one move takes one choice", _empty()),
    ]
    return cases + [
        script([make], question, cells.index(EMPTY) + 1, "the first free square", cells)
        for cells in unfinished_boards()
        for question in ("ann(cells)", "ann.choose(cells)")
    ]


def _person_cases() -> list[Script]:
    script = partial(Script, "Person", NAMES)

    def make(*texts: object) -> str:
        return f"""ann = Person("Ann", replies("{'", "'.join(map(str, texts))}"))"""

    cases = _like_any_player(
        "Person", "ann", make(5), 'bob = Person("Bob", replies("7"))', 5, "Ann's reply, as a number"
    )
    cases += [
        script([make(5)], "isinstance(ann, Player)", True, "a `Person` is a kind of `Player`"),
        script(['bob = Person("Bob", replies())'], "bob.name", "Bob"),
        script([make(1, 9), "ann(new_board(3))", f"ann({SECOND_MOVE})"], "ann.moves", [1, 9], "one for each reply"),
        script([make("five", "", 0, 10, " 5 ")], "ann.choose(cells)", 5, "the first valid reply", _empty()),
    ]
    for cells in unfinished_boards():
        square = free_squares(cells)[-1]
        taken = cells.index("X") + 1 if "X" in cells else 0
        cases.append(script([make(taken, square)], "ann.choose(cells)", square, "the first valid reply", cells))
    return cases


def _computer_cases() -> list[Script]:
    script = partial(Script, "Computer", NAMES)

    def make(*squares: int) -> str:
        return f'hal = Computer("Hal", plays({", ".join(map(str, squares))}))'

    cases = _like_any_player(
        "Computer", "hal", make(5), 'bob = Computer("Bob", plays(7))', 5, "what its strategy gives"
    )
    cases += [
        script([make(5)], "isinstance(hal, Player)", True, "a `Computer` is a kind of `Player`"),
        script(['bob = Computer("Bob", plays(7))'], "bob.name", "Bob"),
        script([make(1, 9), "hal(new_board(3))", f"hal({SECOND_MOVE})"], "hal.moves", [1, 9], "what its strategy gave"),
    ]
    for cells in unfinished_boards():
        square = free_squares(cells)[-1]
        taken = [cells.index("X") + 1] if "X" in cells else []
        cases.append(script([make(*taken, square)], "hal.choose(cells)", square, "what its strategy gives", cells))
    return cases


def _player(choose: str = "return free_squares(cells)[0]", call: str = "") -> str:
    return f"""
class Player:
    def __init__(self, name): self.name, self.moves = name, []
    def choose(self, cells): {choose}
    def __call__(self, cells): {call or "self.moves.append(self.choose(cells)); return self.moves[-1]"}
"""


def _heir(kind: str, choose: str, method: str = "choose") -> str:
    return f"""
class {kind}(Player):
    def __init__(self, name, helper): super().__init__(name); self.helper = helper
    def {method}(self, cells): {choose}
"""


def _inherits_choose(evidence: Evidence) -> bool:
    owner = next(kind for kind in evidence.function.__mro__ if "choose" in vars(kind) or kind is object)  # type: ignore[attr-defined]
    return owner.__name__ == "Player" and answered(".choose(cells)", lambda case, got: got == 1)(evidence)


def _choose_not_replaced(kind: str, choose: str) -> Mistake:
    nudge = (
        "That answer comes from the `choose` in `Player`, which takes the first free square. To replace it, "
        "your class needs a method of exactly the same name, with its `def` indented under the `class` line."
    )
    return Mistake("choose-not-replaced", nudge, _heir(kind, choose, "chose"), _inherits_choose)


def _not_a_player(kind: str, choose: str) -> Mistake:
    def sign(evidence: Evidence) -> bool:
        kinds = getattr(evidence.function, "__mro__", ())
        return bool(kinds) and evidence.miss.kind != "delegated" and all(each.__name__ != "Player" for each in kinds)

    nudge = f"Your `{kind}` does not inherit from `Player`. A base class goes in round brackets on the `class` line."
    return Mistake("does-not-inherit", nudge, _heir(kind, choose).replace("(Player)", ""), sign)


def _noted_twice(kind: str, choose: str) -> Mistake:
    nudge = "The move is noted twice. The `__call__` that comes from `Player` notes it already, so `choose` need not."
    noting = f"self.moves.append({choose.removeprefix('return ')}); return self.moves[-1]"
    return Mistake("noted-twice", nudge, _heir(kind, noting), answered(".moves", lambda case, got: got == [5, 5]))


def _ignores_its_strategy(evidence: Evidence) -> bool:
    asked: list[object] = []

    def make(name: str, strategy: Function) -> object:
        def noting(cells: object) -> object:
            asked.append(cells)
            return strategy(cells)

        return evidence.function(name, noting)

    if not answered(".choose(cells)", lambda case, got: type(got) is int and len(case.steps) == 1)(evidence):
        return False
    evidence.observe(make, [evidence.case])
    return not asked


_ASKS = "return ask_move(cells, self.helper)"
_FOLLOWS = "return self.helper(cells)"

PLAYER = Exercise(
    Player,
    LESSON,
    _player_cases,
    SCOPE,
    hints=[
        "Which two things does each player remember? `__init__` sets both, and only one comes from a parameter.",
        "`self.moves` starts as `[]`. `choose` returns the first item of `free_squares(cells)`, which is at index 0.",
        "`__call__` has three steps: get a square from `self.choose(cells)`, append it to `self.moves`, and return it.",
    ],
    mistakes=[
        returns_nothing(_player(call="self.moves.append(self.choose(cells))")),
        Mistake(
            "move-not-noted",
            "The move is made, but this player's list is still empty. Which line of `__call__` adds to it?",
            _player(call="return self.choose(cells)"),
            answered(".moves", lambda case, got: got == []),
        ),
        Symptom(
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
            "Your `choose` notes the move down. Leave that to `__call__`: the next classes will replace `choose`, "
            "and their moves must be noted too.",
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
            "`choose` runs more than once for one move. A person would be asked twice, and a computer might note one "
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
    ],
)

PERSON = Exercise(
    Person,
    LESSON,
    _person_cases,
    SCOPE,
    hints=[
        "What does a `Person` need that a `Player` lacks? And which parts can `Player` set up for you?",
        "`__init__` has two lines: `super().__init__(name)`, and one that keeps `ask` in an attribute.",
        "Keep the function itself, with no brackets: `self.ask = ask`. `ask_move` will do the calling.",
        "`choose` returns `ask_move(cells, self.ask)`. There is no need to write `__call__`: it is inherited.",
    ],
    mistakes=[
        _not_a_player("Person", _ASKS),
        _choose_not_replaced("Person", _ASKS),
        _noted_twice("Person", _ASKS),
        returns_nothing(_heir("Person", "ask_move(cells, self.helper)")),
        Mistake(
            "reply-not-parsed",
            "That is the reply just as it was typed, as text. Which function keeps asking until it has a free square?",
            _heir("Person", "return self.helper('Your move: ')"),
            answered(".choose(cells)", lambda case, got: got == "5"),
        ),
        Mistake(
            "asks-too-soon",
            "Text has turned up where a function is needed. Does your object keep `ask` itself, and pass that "
            "on? With brackets after it, it would run at once, and leave only the reply.",
            _heir("Person", "return ask_move(cells, self.helper('Your move: '))"),
            first_miss(lambda case, miss: str(miss.error) == "'str' object is not callable" and bool(miss.printed)),
        ),
        Mistake(
            "ask-not-used",
            "Use the `ask` that this person was made with, and not `input`. In a real game `ask` will be `input`, "
            "and in a check it can be a pretend one.",
            _heir("Person", "return ask_move(cells, input)"),
            first_miss(lambda case, miss: miss.kind == "input"),
        ),
    ],
)

COMPUTER = Exercise(
    Computer,
    LESSON,
    _computer_cases,
    SCOPE,
    hints=[
        "This has the same shape as `Person`. What does it keep, in place of `ask`?",
        "`__init__` hands the name to `super().__init__`, and keeps the function itself: `self.strategy = strategy`.",
        "An attribute that holds a function is called like any other: `choose` returns `self.strategy(cells)`.",
    ],
    mistakes=[
        _not_a_player("Computer", _FOLLOWS),
        _choose_not_replaced("Computer", _FOLLOWS),
        _noted_twice("Computer", _FOLLOWS),
        returns_nothing(_heir("Computer", "self.helper(cells)")),
        Mistake(
            "strategy-given-nothing",
            "The strategy is called with empty brackets. `__init__` should only keep it, with no brackets at all. "
            "`choose` calls it, and must give it the cells.",
            _heir("Computer", "return self.helper()"),
            first_miss(lambda case, miss: str(miss.error).startswith("plays.<locals>.player() missing")),
            says_it_all=True,
        ),
        Mistake(
            "strategy-not-used",
            "This computer's strategy is never called. Do you name one function, such as `rule_move`, "
            "where you should use whichever the object was made with?",
            _heir("Computer", "return best_move(cells)"),
            _ignores_its_strategy,
        ),
    ],
)
