"""`draw_bead`: a square from a box, by chance, in proportion to its beads."""

import ast
import random
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import combinations
from traceback import walk_tb
from typing import Any

from tictac.authoring import Mistake, exercise
from tictac.authoring.cases import Call, Case, Function, Miss, Reason, Returns, as_list, one_of
from tictac.authoring.display import counted
from tictac.authoring.mistakes import written
from tictac.authoring.mistakes.families import returns_in_first_round
from tictac.authoring.randomness import out_of_proportion, seeds_random
from tictac.authoring.signs import Evidence, Sign, all_of, first_miss, has_fault, repeated
from tictac.game.board import new_board
from tictac.game.matchboxes import Matchbox, draw_bead
from tictac.lessons.lesson13_learning_machine.boxes import in_full

DRAWS = 2_000
OUT_OF_PROPORTION = "out of proportion"
# Small boxes show up a draw that is out by one bead. In each, the rarest square is due about a hundred times or more.
WEIGHED: list[Matchbox] = [
    {1: 1, 5: 3},
    {2: 3, 4: 1},
    {1: 1, 9: 1},
    {3: 2, 7: 1, 8: 1},
    {9: 1, 4: 5, 6: 2},
    {2: 12, 5: 60},
    {1: 2, 2: 1, 3: 3, 4: 1, 5: 6, 6: 1, 7: 2, 8: 1, 9: 3},
]
WEIGHED_4X4: Matchbox = {4: 1, 10: 2, 16: 3}
# For telling mistakes apart: the first square, the last and the fullest differ, and so do squares and counts.
PROBES: list[Matchbox] = [
    {1: 10, 5: 40, 9: 11},
    {2: 13, 3: 11, 4: 14, 6: 12},
    {3: 20, 7: 10},
    {4: 10, 8: 30},
    {1: 11, 2: 12, 6: 10, 7: 19, 8: 10},
]


class OneDraw(Call):
    """The answer must be one of the box's squares."""

    __slots__ = ()
    may_pass_at_random = False  # `ManyDraws` tries harder.

    def __init__(self, box: Matchbox) -> None:
        super().__init__(Returns(one_of), frozenset(box), box)

    def run(self, function: Function) -> Miss | None:
        return self.judge(function(dict(self.args[0])))


class BoxLeftAlone(Case):
    """The box must be the same after a draw."""

    calls = 2  # Above 1, the line to paste is never put inside a `print`, where its statements could not go.

    def __init__(self, box: Matchbox) -> None:
        self.box = box

    def run(self, function: Function) -> Miss | None:
        box = dict(self.box)
        function(box)
        return None if box == self.box else Miss("changed", f"Your function changed the box to `{in_full(box)}`.")

    def call(self, name: str) -> str:
        return f"{name}({in_full(self.box)})"

    def code(self, name: str) -> str:
        return f"box = {in_full(self.box)}; {name}(box); box"

    def wanted(self, miss: Miss) -> Reason:
        return "It should return one of the box's squares, and leave the box as it was.", ()


class ManyDraws(OneDraw):
    """Each square must come up about as often as its beads say."""

    calls = DRAWS

    def __init__(self, box: Matchbox) -> None:
        super().__init__(box)
        self.box = box
        self.board = new_board(4) if max(box) > 9 else None

    def run(self, function: Function) -> Miss | None:
        random.seed(DRAWS)  # A draw that is only slightly unfair must not pass alone and fail after other cases.
        seen: Counter[int] = Counter()
        for _ in range(DRAWS):
            square = function(dict(self.box))
            if (type(square) is not int or square not in self.box) and (miss := self.judge(square)):
                return miss
            seen[square] += 1
        stray = out_of_proportion(seen, self.box)
        if stray is None:
            return None
        square, likely = stray
        did = f"In {DRAWS:,} draws, square {square} came up {counted(seen[square], 'time')}."
        wanted = (
            f"It has {self.box[square]} of the {sum(self.box.values())} beads, "
            f"so it should come up between {likely[0]:,} and {likely[-1]:,} times."
        )
        return Miss("conduct", did, seen, wanted, fault=OUT_OF_PROPORTION)

    def call(self, name: str) -> str:
        return super().code(name)

    def code(self, name: str) -> str:
        return repeated(self.call(name), 100)


def _cases() -> list[Case]:
    # Beads that are left over from the first box would swamp the second.
    cases: list[Case] = [OneDraw({5: 20}), OneDraw({1: 1})]
    cases += [*map(BoxLeftAlone, [*WEIGHED, {5: 20}, {1: 1}]), *map(ManyDraws, WEIGHED)]
    for count in range(1, 10):
        for squares in combinations(range(1, 10), count):
            cases.append(OneDraw({square: 1 + (square + count) % 4 for square in squares}))
    return [*cases, ManyDraws(WEIGHED_4X4)]


_UNFAIR = has_fault(OUT_OF_PROPORTION)


task = exercise(
    draw_bead,
    cases=_cases,
    on=f"on a box for each set of 3×3 squares, and by counting {DRAWS:,} draws from each of {len(WEIGHED) + 1} boxes",
    hints=[
        "If you emptied the box `{1: 1, 5: 3}` on the table, what list of beads would you see?",
        "You would see `[1, 5, 5, 5]`, and `random.choice` can pick one bead from that. How do you build the list?",
        "Start with `beads = []`. For each square in the box, add `[square] * box[square]` to it with `+`. "
        "After the loop, return a random choice from `beads`.",
    ],
)


def _draws(evidence: Evidence, box: Matchbox, times: int = 12) -> list[Any]:
    return evidence.answers_to([OneDraw(box)] * times)


def _only_ever(allowed: Callable[[Matchbox], Iterable[int]]) -> Sign:
    """From each of the probes, it draws nothing but what `allowed` gives for that box."""
    return lambda evidence: all(set(_draws(evidence, box)) <= set(allowed(box)) for box in PROBES)


def _draws_squares_evenly(evidence: Evidence) -> bool:
    for box in ({1: 1, 5: 30}, {2: 30, 4: 1}):
        seen = Counter(_draws(evidence, box, 300))
        if seen.keys() != box.keys() or out_of_proportion(seen, dict.fromkeys(box, 1)):
            return False
    return True


def _is_list_of_beads(case: Any, miss: Miss) -> bool:
    beads = as_list(miss.got)
    return miss.kind == "value" and bool(beads) and set(beads or ()) <= case.expected


def _choice_was_given_a_dictionary(case: Any, miss: Miss) -> bool:
    if not isinstance(miss.error, KeyError):
        return False
    *_, (innermost, _) = walk_tb(miss.error.__traceback__)
    return innermost.f_code is random.Random.choice.__code__


def _drawing(choice: str) -> str:
    return f"import random\ndef draw_bead(box): return {choice}"


@task.mistake(
    "bead-taken-out",
    "Drawing a bead is only a look at it. Beads are added and taken away later, when the game is over.",
    sign=first_miss(lambda case, miss: miss.kind == "changed"),
)
def _(box):
    return box.popitem()[0]


task.add(
    Mistake(
        "choice-from-a-dictionary",
        "`random.choice` needs a list. Given a dictionary, it uses a random index as if it were a key.",
        _drawing("random.choice(box)"),
        first_miss(_choice_was_given_a_dictionary),
        says_it_all=True,
        causes=[
            (written.NOTHING_UNUSED, "Make a list of the beads first."),
        ],
    ),
    Mistake(
        "square-multiplied",
        "That is a square's number times its beads. To repeat a square, it has to be in a list before the `*`.",
        _drawing("random.choice([square * box[square] for square in box])"),
        _only_ever(lambda box: [square * beads for square, beads in box.items()]),
    ),
    Mistake(
        "list-for-a-bead",
        "That is a list of beads, and the answer should be one square.",
        _drawing("random.choice([[square] * box[square] for square in box])"),
        first_miss(_is_list_of_beads),
        causes=[
            (written.uses("choices"), "`random.choices`, with an s, returns a list."),
            (
                all_of(written.uses("append"), written.has_a(ast.Mult)),
                "`.append` puts a whole list in as one item, where `+` joins two lists.",
            ),
        ],
    ),
    Mistake(
        "count-for-square",
        "That is a number of beads, and not a square. The squares are the keys of the box.",
        _drawing("random.choice(list(box.values()))"),
        _only_ever(dict.values),
    ),
    Mistake(
        "seeded-in-each-call",
        "`random.seed` starts the random numbers again from the same place, so a box always gives the same bead. "
        "A seed is for repeating a whole experiment, and does not belong in here.",
        _drawing("random.seed(0) or random.choices(list(box), list(box.values()))[0]"),
        all_of(_UNFAIR, seeds_random(OneDraw(PROBES[0]))),
    ),
    Mistake(
        "beads-ignored",
        "Every square is equally likely, however many beads it has, so the machine could never learn. "
        "A square with 3 beads needs 3 chances.",
        _drawing("random.choice(list(box))"),
        all_of(_UNFAIR, _draws_squares_evenly),
    ),
    Mistake(
        "always-the-fullest",
        "It always takes the square with the most beads. The others need their chance too, "
        "or the machine would never try anything new.",
        _drawing("max(box, key=box.get)"),
        all_of(_UNFAIR, _only_ever(lambda box: [max(box, key=box.__getitem__)])),
    ),
)


@task.mistake(returns_in_first_round, sign=all_of(_UNFAIR, _only_ever(lambda box: list(box)[:1])))
def _(box):
    for square in box:
        return square


@task.mistake(
    "only-the-last-square",
    "Only the last square in the box is ever picked. What happens to the beads of the others?",
    sign=all_of(_UNFAIR, _only_ever(lambda box: list(box)[-1:])),
)
def _(box):
    return list(box)[-1]
