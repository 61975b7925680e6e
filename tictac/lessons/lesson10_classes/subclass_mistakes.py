"""The mistakes in inheriting from `Player`, which `Person` and `Computer` share."""

from tictac.authoring import Mistake
from tictac.authoring.signs import Evidence
from tictac.lessons.lesson10_classes.signs import answered


def subclass(kind: str, choose: str, method: str = "choose") -> str:
    return f"""
class {kind}(Player):
    def __init__(self, name, helper): super().__init__(name); self.helper = helper
    def {method}(self, cells): {choose}
"""


def _inherits_choose(evidence: Evidence) -> bool:
    owner = next(kind for kind in evidence.function.__mro__ if "choose" in vars(kind) or kind is object)  # type: ignore[attr-defined]
    return owner.__name__ == "Player" and answered(".choose(cells)", lambda case, got: got == 1)(evidence)


def choose_not_replaced(kind: str, choose: str) -> Mistake:
    nudge = (
        "That answer comes from the `choose` in `Player`, which takes the first free square. To replace it, "
        "your class needs a method of exactly the same name, with its `def` indented under the `class` line."
    )
    return Mistake("choose-not-replaced", nudge, subclass(kind, choose, "chose"), _inherits_choose)


def not_a_player(kind: str, choose: str) -> Mistake:
    def sign(evidence: Evidence) -> bool:
        kinds = getattr(evidence.function, "__mro__", ())
        return bool(kinds) and evidence.miss.kind != "delegated" and all(each.__name__ != "Player" for each in kinds)

    nudge = f"Your `{kind}` does not inherit from `Player`. A base class goes in round brackets on the `class` line."
    return Mistake("does-not-inherit", nudge, subclass(kind, choose).replace("(Player)", ""), sign)


def noted_twice(kind: str, choose: str) -> Mistake:
    nudge = "The move is recorded twice. `Player`'s `__call__` records it already, so `choose` must not."
    noting = f"self.moves.append({choose.removeprefix('return ')}); return self.moves[-1]"
    return Mistake("noted-twice", nudge, subclass(kind, noting), answered(".moves", lambda case, got: got == [5, 5]))
