"""`Computer`: a `Player` that follows a strategy."""

from functools import partial

from tictac.authoring import exercise
from tictac.checking.cases import Function
from tictac.checking.comparing.scripts import Script
from tictac.checking.exercise import Mistake
from tictac.checking.explaining.diagnosis import Evidence, first_miss
from tictac.checking.running.recording import Recorder
from tictac.game.classes import Computer
from tictac.game.moves import free_squares
from tictac.lessons.lesson10_classes.player_cases import BOARDS, SCOPE, SECOND_MOVE, like_any_player
from tictac.lessons.lesson10_classes.scripting import NAMES
from tictac.lessons.lesson10_classes.signs import answered, returns_nothing
from tictac.lessons.lesson10_classes.subclass_mistakes import choose_not_replaced, heir, not_a_player, noted_twice


def _cases() -> list[Script]:
    script = partial(Script, "Computer", NAMES)

    def make(*squares: int) -> str:
        return f'hal = Computer("Hal", plays({", ".join(map(str, squares))}))'

    cases = like_any_player("Computer", "hal", make(5), 'bob = Computer("Bob", plays(7))', 5, "what its strategy gives")
    cases += [
        script([make(5)], "isinstance(hal, Player)", True, "a `Computer` is a kind of `Player`"),
        script(['bob = Computer("Bob", plays(7))'], "bob.name", "Bob"),
        script([make(1, 9), "hal(new_board(3))", f"hal({SECOND_MOVE})"], "hal.moves", [1, 9], "what its strategy gave"),
    ]
    for cells in BOARDS.boards():
        square = free_squares(cells)[-1]
        taken = [cells.index("X") + 1] if "X" in cells else []
        cases.append(script([make(*taken, square)], "hal.choose(cells)", square, "what its strategy gives", cells))
    return cases


def _ignores_its_strategy(evidence: Evidence) -> bool:
    strategies: list[Recorder] = []

    def make(name: str, strategy: Function) -> object:
        strategies.append(Recorder(strategy))
        return evidence.function(name, strategies[-1])

    if not answered(".choose(cells)", lambda case, got: type(got) is int and len(case.steps) == 1)(evidence):
        return False
    evidence.observe(make, [evidence.case])
    return not any(strategy.calls for strategy in strategies)


_FOLLOWS = "return self.helper(cells)"


task = exercise(
    Computer,
    cases=_cases,
    on=SCOPE,
    hints=[
        "This has the same shape as `Person`. What does it keep, in place of `ask`?",
        "`__init__` hands the name to `super().__init__`, and keeps the function itself: `self.strategy = strategy`.",
        "An attribute that holds a function is called like any other: `choose` returns `self.strategy(cells)`.",
    ],
)


task.add(
    not_a_player("Computer", _FOLLOWS),
    choose_not_replaced("Computer", _FOLLOWS),
    noted_twice("Computer", _FOLLOWS),
    returns_nothing(heir("Computer", "self.helper(cells)")),
    Mistake(
        "strategy-given-nothing",
        "The strategy is called with empty brackets. `__init__` should only keep it, with no brackets at all. "
        "`choose` calls it, and must give it the cells.",
        heir("Computer", "return self.helper()"),
        first_miss(lambda case, miss: str(miss.error).startswith("plays.<locals>.player() missing")),
        says_it_all=True,
    ),
    Mistake(
        "strategy-not-used",
        "This computer's strategy is never called. Do you name one function, such as `rule_move`, "
        "where you should use whichever the object was made with?",
        heir("Computer", "return best_move(cells)"),
        _ignores_its_strategy,
    ),
)
