"""`reinforce`: adds beads for the moves of a game that was won or drawn, and takes them away for a loss."""

import ast
from collections.abc import Callable
from itertools import product
from typing import Any

from tictac.authoring import Mistake, exercise
from tictac.authoring.cases import Case, Function, Miss, Reason
from tictac.authoring.mistakes import written
from tictac.authoring.mistakes.families import returns_in_first_round
from tictac.authoring.signs import Evidence, Observation, Sign, all_of, every_miss, fixed_by
from tictac.game.board import new_board
from tictac.game.matchboxes import REWARDS, History, Matchbox, reinforce
from tictac.lessons.lesson13_learning_machine.boxes import in_full, same_box

RULES = {
    "X": "A win adds 3 beads for each square that was picked",
    "draw": "A draw adds 1 bead for each square that was picked",
    "O": "A loss takes 1 bead from each square that was picked, unless it is that square's last",
}
OTHER_WORDS = [
    {"X": win, "draw": draw, "O": loss}
    for win, draw, loss in product(["X", "x", "win"], ["draw", "Draw"], ["O", "o", "0", "loss", "lose"])
][1:]


class Reward(Case):
    """One game's history and result. The boxes are the answer, and so a miss's `got`. What is returned is ignored."""

    calls = 2  # Above 1, the line to paste is never put inside a `print`, where its statements could not go.

    def __init__(self, history: History, result: str) -> None:
        self.history, self.result = history, result
        self.before = [box for box, _ in history]
        self.expected = self.after(lambda copy: reinforce(copy, result))
        self.board = new_board(4) if any(square > 9 for _, square in history) else None

    def after(self, action: Callable[[History], object]) -> list[Matchbox]:
        """The boxes, once this has been done to a copy of the history."""
        history = [(dict(box), square) for box, square in self.history]
        boxes = [box for box, _ in history]
        action(history)
        return boxes

    def run(self, function: Function) -> Miss | None:
        boxes = self.after(lambda history: function(history, self.result))
        for place, (box, expected) in enumerate(zip(boxes, self.expected, strict=True)):
            if not same_box(box, expected):
                which = f"box {place + 1} of the {len(boxes)}" if boxes[1:] else "the box"
                still = "still " if box == self.before[place] != expected else ""
                did = f"Afterwards, {which} is {still}`{in_full(box)}`."
                return Miss("conduct", did, boxes, f"It should be `{in_full(expected)}`. {RULES[self.result]}.")
        return None

    def call(self, name: str) -> str:
        return f'{name}({self.history}, "{self.result}")'

    def code(self, name: str) -> str:
        return f'moves = {self.history}; {name}(moves, "{self.result}"); moves'

    def wanted(self, miss: Miss) -> Reason:
        return f"{RULES[self.result]}.", ()


def _histories() -> list[History]:
    """Single moves with few beads and many, then games of each length, with last beads in each place."""
    histories: list[History] = [[({1: 3, 5: 4}, 5)]]
    histories += [[({2: ours, 7: theirs}, 2)] for ours, theirs in product([2, 1, 3, 10, 500], [3, 1])]
    histories += [[({square: beads}, square)] for square, beads in product(range(1, 10), [2, 1])]
    for moves in range(2, 6):
        for counts in product([3, 1], repeat=moves):
            histories.append([({2 * move + 1: beads, 8: 2}, 2 * move + 1) for move, beads in enumerate(counts)])
    # Boxes for two boards can hold the same beads.
    histories.append([({4: 3, 6: 3}, 4), ({4: 3, 6: 3}, 6)])
    return [*histories, [({square: 3, 16: 1}, square) for square in range(8, 16)], [({11: 2, 16: 1}, 16)]]


def _cases() -> list[Case]:
    return [Reward(history, result) for history in _histories() for result in REWARDS]


_RIGHT = "box[square] = max(box[square] + reward, 1)"


task = exercise(
    reinforce,
    cases=_cases,
    on="on {cases} games, won, drawn and lost, with few beads and many",
    hints=[
        "Think of one move first. Given `box`, `square` and `result`, which number changes, and by how much?",
        "The number is `box[square]`. There are three results, so use `if`, `elif` and `else`. "
        "A loss needs one more test: is there more than one bead?",
        "Put all that inside `for box, square in history:`. Change `box[square]` itself, with `+=` and `-=`. "
        "You need no copy, and no `return`.",
    ],
)


def _does(slip: Callable[[History, str], object]) -> Sign:
    """On every case that was tried, right or wrong, it leaves the boxes just as this does."""

    def fits(seen: Observation) -> bool:
        boxes = seen.miss.got if seen.miss else seen.case.expected
        return bool(boxes == seen.case.after(lambda history: slip(history, seen.case.result)))

    return lambda evidence: all(map(fits, evidence.survey))


def _rewards_every_square(history: History, result: str) -> None:
    reinforce([(box, square) for box, _ in history for square in box], result)


def _takes_a_last_bead(case: Any, miss: Miss) -> bool:
    if miss.kind != "conduct":
        return False
    emptied = [box.get(square, 0) == 0 for box, (_, square) in zip(miss.got, case.history, strict=True)]
    had_one = [box[square] == 1 for box, square in case.history]
    return case.result == "O" and any(emptied) and emptied == had_one


def _stops_at_a_last_bead(history: History, result: str) -> None:
    for box, square in history:
        if result == "O" and box[square] == 1:
            return
        reinforce([(box, square)], result)


def _freezes_a_last_bead(history: History, result: str) -> None:
    reinforce([(box, square) for box, square in history if box[square] > 1], result)


def _punishes_a_win_too(history: History, result: str) -> None:
    reinforce(history, result)
    if result == "X":
        reinforce(history, "O")


def _uses_other_words(evidence: Evidence) -> bool:
    def told(words: dict[str, str]) -> Callable[[Function], Function]:
        return lambda function: lambda history, result: function(history, words[result])

    return fixed_by(*map(told, OTHER_WORDS))(evidence)


def _rewarding(change: str, moves: str = "history", rewards: str = '{"X": 3, "draw": 1, "O": -1}') -> str:
    return f"""
def reinforce(history, result):
    reward = {rewards}.get(result, 0)
    for box, square in {moves}:
        {change}
"""


task.add(
    Mistake(
        "boxes-not-changed",
        "No bead is ever added or taken away. Which line should store the new count in the box itself, and is it "
        "reached?",
        _rewarding("beads = box[square] + reward"),
        _does(lambda history, result: None),
        causes=[
            (written.uses("copy", "dict", "deepcopy"), "A change to a copy does not reach the box."),
        ],
    ),
    Mistake(
        "last-bead-taken",
        "That was the square's last bead, so it stays. Otherwise a box could become empty, and leave no move to make.",
        _rewarding("box[square] += reward"),
        every_miss(_takes_a_last_bead),
    ),
    Mistake(
        "last-bead-never-rewarded",
        "A square that is down to one bead never gets any more. The test for a last bead is only for a loss.",
        _rewarding(f"if box[square] > 1: {_RIGHT}"),
        _does(_freezes_a_last_bead),
    ),
    Mistake(
        "stops-at-a-last-bead",
        "After a square that keeps its last bead, the later moves lose no beads. "
        "`return` and `break` both end the whole loop.",
        _rewarding(f"if box[square] + reward < 1: return\n        {_RIGHT}"),
        all_of(written.has_a(ast.Return, ast.Break), _does(_stops_at_a_last_bead)),
    ),
    returns_in_first_round(
        _rewarding(f"{_RIGHT}; return"), _does(lambda history, result: reinforce(history[:1], result))
    ),
    Mistake(
        "only-the-last-move",
        "Only the last move is rewarded or punished. Do the lines that change the beads run once for each move?",
        _rewarding(_RIGHT, "history[-1:]"),
        _does(lambda history, result: reinforce(history[-1:], result)),
    ),
    Mistake(
        "whole-box-rewarded",
        "Every square in the box is changed, so none becomes more likely than the others. Change only the one that "
        "was picked.",
        _rewarding(f"for square in box: {_RIGHT}"),
        _does(_rewards_every_square),
    ),
    Mistake(
        "win-punished-too",
        "A win ends up one bead short.",
        _rewarding(_RIGHT, rewards='{"X": 2, "draw": 1, "O": -1}'),
        _does(_punishes_a_win_too),
        causes=[
            (
                all_of(written.TWO_IFS_IN_A_ROW, written.has_constant(lambda value: value == 3)),
                "Is it also being treated as a loss? A second `if` starts a new set of choices, where `elif` "
                "would add to the first.",
            ),
        ],
    ),
    Mistake(
        "result-misspelled",
        'The amounts are right, but look at what you compare `result` with. It is exactly `"X"` for a win, '
        '`"O"` (the capital letter) for a loss, or `"draw"`.',
        _rewarding(_RIGHT, rewards='{"win": 3, "draw": 1, "loss": -1}'),
        all_of(written.has_text("[xo0]|win|Draw|loss|lose"), _uses_other_words),
    ),
)
