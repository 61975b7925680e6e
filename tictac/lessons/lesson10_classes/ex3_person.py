"""`Person`: a `Player` that asks somebody for each move."""

from tictac.authoring import Mistake, exercise
from tictac.authoring.signs import first_miss
from tictac.game.classes import Person
from tictac.game.moves import free_squares
from tictac.lessons.lesson10_classes.player_cases import BOARDS, SCOPE, SECOND_MOVE, empty_board, like_any_player
from tictac.lessons.lesson10_classes.scripting import Script, scripts_for
from tictac.lessons.lesson10_classes.signs import answered, returns_nothing
from tictac.lessons.lesson10_classes.subclass_mistakes import choose_not_replaced, not_a_player, noted_twice, subclass


def _cases() -> list[Script]:
    def make(*texts: object) -> str:
        return f"""ann = Person("Ann", replies("{'", "'.join(map(str, texts))}"))"""

    cases = like_any_player("ann", make(5), 'bob = Person("Bob", replies("7"))', 5, "Ann's reply, as a number")
    cases += [
        Script([make(5)], "isinstance(ann, Player)", True, "a `Person` is a kind of `Player`"),
        Script(['bob = Person("Bob", replies())'], "bob.name", "Bob"),
        Script([make(1, 9), "ann(new_board(3))", f"ann({SECOND_MOVE})"], "ann.moves", [1, 9], "one for each reply"),
        Script([make("five", "", 0, 10, " 5 ")], "ann.choose(cells)", 5, "the first valid reply", empty_board()),
    ]
    for cells in BOARDS.boards():
        square = free_squares(cells)[-1]
        taken = cells.index("X") + 1 if "X" in cells else 0
        cases.append(Script([make(taken, square)], "ann.choose(cells)", square, "the first valid reply", cells))
    return cases


_ASKS = "return ask_move(cells, self.helper)"


task = exercise(
    Person,
    **scripts_for("Person"),
    cases=_cases,
    on=SCOPE,
    hints=[
        "What does a `Person` need that a `Player` lacks? And which parts can `Player` set up for you?",
        "`__init__` has two lines: `super().__init__(name)`, and one that keeps `ask` in an attribute.",
        "Keep the function itself, with no brackets: `self.ask = ask`. `ask_move` will do the calling.",
        "`choose` returns `ask_move(cells, self.ask)`. There is no need to write `__call__`: it is inherited.",
    ],
)


task.add(
    not_a_player("Person", _ASKS),
    choose_not_replaced("Person", _ASKS),
    noted_twice("Person", _ASKS),
    returns_nothing(subclass("Person", "ask_move(cells, self.helper)")),
    Mistake(
        "reply-not-parsed",
        "That is the reply just as it was typed, as text. Which function keeps asking until it has a free square?",
        subclass("Person", "return self.helper('Your move: ')"),
        answered(".choose(cells)", lambda case, got: got == "5"),
    ),
    Mistake(
        "asks-too-soon",
        "There is text where a function is needed. Does your object keep `ask` itself, and pass that "
        "on? With brackets after it, it would run at once, and leave only the reply.",
        subclass("Person", "return ask_move(cells, self.helper('Your move: '))"),
        first_miss(lambda case, miss: str(miss.error) == "'str' object is not callable" and bool(miss.printed)),
    ),
    Mistake(
        "ask-not-used",
        "Use the `ask` that this person was made with, and not `input`. In a real game `ask` will be `input`, "
        "and in a check it can be a pretend one.",
        subclass("Person", "return ask_move(cells, input)"),
        first_miss(lambda case, miss: miss.kind == "input"),
    ),
)
