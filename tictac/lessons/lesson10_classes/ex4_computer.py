"""`Computer`: a `Player` that follows a strategy."""

from tictac.authoring import Mistake, exercise
from tictac.authoring.cases import Function
from tictac.authoring.running import Recorder
from tictac.authoring.signs import Evidence, first_miss
from tictac.game.classes import Computer
from tictac.game.moves import free_squares
from tictac.lessons.lesson10_classes.player_cases import BOARDS, SCOPE, SECOND_MOVE, like_any_player
from tictac.lessons.lesson10_classes.scripting import Script, scripts_for
from tictac.lessons.lesson10_classes.signs import answered, returns_nothing
from tictac.lessons.lesson10_classes.subclass_mistakes import choose_not_replaced, not_a_player, noted_twice, subclass


def _cases() -> list[Script]:
    def make(*squares: int) -> str:
        return f'hal = Computer("Hal", plays({", ".join(map(str, squares))}))'

    cases = like_any_player("hal", make(5), 'bob = Computer("Bob", plays(7))', 5, "what its strategy gives")
    cases += [
        Script([make(5)], "isinstance(hal, Player)", True, "a `Computer` is a kind of `Player`"),
        Script(['bob = Computer("Bob", plays(7))'], "bob.name", "Bob"),
        Script([make(1, 9), "hal(new_board(3))", f"hal({SECOND_MOVE})"], "hal.moves", [1, 9], "what its strategy gave"),
    ]
    for cells in BOARDS.boards():
        square = free_squares(cells)[-1]
        taken = [cells.index("X") + 1] if "X" in cells else []
        cases.append(Script([make(*taken, square)], "hal.choose(cells)", square, "what its strategy gives", cells))
    return cases


_FOLLOWS = "return self.helper(cells)"


task = exercise(
    Computer,
    **scripts_for("Computer"),
    cases=_cases,
    on=SCOPE,
    hints=[
        "This has the same shape as `Person`. What does it keep, in place of `ask`?",
        "`__init__` gives the name to `super().__init__`, and keeps the function itself: `self.strategy = strategy`.",
        "An attribute that holds a function is called like any other: `choose` returns `self.strategy(cells)`.",
    ],
)


def _ignores_its_strategy(evidence: Evidence) -> bool:
    strategies: list[Recorder] = []

    def make(name: str, strategy: Function) -> object:
        strategies.append(Recorder(strategy))
        return evidence.function(name, strategies[-1])

    if not answered(".choose(cells)", lambda case, got: type(got) is int and len(case.steps) == 1)(evidence):
        return False
    evidence.observe(make, [evidence.case])
    return not any(strategy.calls for strategy in strategies)


task.add(
    not_a_player("Computer", _FOLLOWS),
    choose_not_replaced("Computer", _FOLLOWS),
    noted_twice("Computer", _FOLLOWS),
    returns_nothing(subclass("Computer", "self.helper(cells)")),
    Mistake(
        "strategy-given-nothing",
        "The strategy is called with empty brackets. `__init__` should only keep it, with no brackets at all. "
        "`choose` calls it, and must give it the cells.",
        subclass("Computer", "return self.helper()"),
        first_miss(lambda case, miss: str(miss.error).startswith("plays.<locals>.player() missing")),
        says_it_all=True,
    ),
    Mistake(
        "strategy-not-used",
        "This computer's strategy is never called. Do you name one function, such as `rule_move`, "
        "where you should use whichever the object was made with?",
        subclass("Computer", "return best_move(cells)"),
        _ignores_its_strategy,
    ),
)
