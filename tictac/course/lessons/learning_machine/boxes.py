"""Making a matchbox, and finding the one for a board."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from tictac.checking.answers import same
from tictac.checking.cases import BoardCall, Case, Function, Reason, Returns, board_source, changed_miss
from tictac.checking.diagnosis import Sign, Symptom, every_miss, first_miss
from tictac.checking.exercise import Exercise, Mistake
from tictac.checking.miss import Miss, shown
from tictac.course import written
from tictac.course.boards import EVERY_UNFINISHED, unfinished_boards
from tictac.course.common_mistakes import returns_in_first_round
from tictac.game.board import Board
from tictac.game.matchboxes import FIRST_BEADS, Machine, find_matchbox, new_matchbox
from tictac.game.notation import board_code

LESSON = "13_learning_machine"
LONGEST_BOX = 25
NEIGHBOUR = "XOX/OOX/X.."


def in_full(value: Any, depth: int = 3) -> str:
    """A box or a machine as Python code. `shown` would cut it short, perhaps before the square in question."""
    if not isinstance(value, Mapping) or len(value) > LONGEST_BOX or not depth:
        return json.dumps(value) if type(value) is str and len(value) < 90 else shown(value)
    return "{" + ", ".join(f"{in_full(key, 0)}: {in_full(item, depth - 1)}" for key, item in value.items()) + "}"


def same_box(got: Any, expected: Mapping[int, int]) -> bool:
    """`same`, with a short way through for the usual box: a check compares tens of thousands of them."""
    if type(got) is dict and {*map(type, got), *map(type, got.values())} == {int}:
        return got == expected
    return same(got, expected)


def copy_of(machine: Machine) -> Machine:
    return {label: dict(box) for label, box in machine.items()}


class NewBox(BoardCall):
    """A call whose answer is a box."""

    __slots__ = ()

    def judge(self, got: Any) -> Miss | None:
        if same_box(got, self.expected):
            return None
        return Miss("value", f"Your function returned `{in_full(got)}`.", got)

    def wanted(self, miss: Miss) -> Reason:
        return f"It should return `{in_full(self.expected)}`.", ()


class Lookup(Case):
    """A machine is asked for one board's box. It may have that box already, and it may have others."""

    board: Board

    def __init__(self, machine: Machine, board: Board) -> None:
        self.machine, self.board, self.label = machine, board, board_code(board)
        self.is_known = self.label in machine
        self.expected = machine[self.label] if self.is_known else new_matchbox(board)

    def run(self, function: Function) -> Miss | None:
        machine, board = copy_of(self.machine), list(self.board)
        got = function(machine, board)
        if board != self.board:
            return changed_miss(self.board, board)
        if self.is_known and not same_box(machine.get(self.label), self.expected):
            return self._wrong_machine(machine, "replaced" if machine.get(self.label) == new_matchbox(board) else "")
        if not same_box(got, self.expected):
            return Miss("value", f"Your function returned `{in_full(got)}`.", got)
        if self.label not in machine:
            filed = [label for label, box in machine.items() if label not in self.machine and box == got]
            return self._wrong_machine(machine, "mislabelled" if filed else "not kept")
        wanted = {**self.machine, self.label: self.expected}
        if machine.keys() != wanted.keys() or not all(same_box(machine[label], wanted[label]) for label in wanted):
            return self._wrong_machine(machine, "")
        if got is not machine[self.label]:
            did = "The box that you returned has the right beads, but it is not the one that is in the machine."
            return Miss("conduct", did, "twin", "It should be that very box.")
        return None

    def _wrong_machine(self, machine: Machine, fault: str) -> Miss:
        wanted = f"It should be `{in_full({**self.machine, self.label: self.expected})}`."
        return Miss("conduct", f"Afterwards, `machine` is `{in_full(machine)}`.", fault, wanted)

    def code(self, name: str) -> str:
        return f"{name}({in_full(self.machine)}, {board_source(self.board)})"

    def code_showing_conduct(self, name: str) -> str:
        start = f"machine = {in_full(self.machine)}; box = {name}(machine, {board_source(self.board)})"
        return f'{start}; print(machine, "Same box?", box is machine.get("{self.label}"))'

    def wanted(self, miss: Miss) -> Reason:
        which = "the machine's box for this board" if self.is_known else "a new box"
        return f"It should return {which}: `{in_full(self.expected)}`.", ()


def _lookups() -> list[Case]:
    """Each board with no box yet, and with a used one. After the empty board, another board's box is there too."""
    cases: list[Case] = []
    for board in unfinished_boards():
        label = board_code(board)
        others = {NEIGHBOUR: {8: 1, 9: 6}} if cases and label != NEIGHBOUR else {}
        used = {square: 1 + square % 5 for square in new_matchbox(board)}
        cases += [Lookup(others, board), Lookup({**others, label: used}, board)]
    return cases


def _new_box(squares: str = "free_squares(board)", beads: str = "3") -> str:
    return f"def new_matchbox(board): return {{square: {beads} for square in {squares}}}"


def _finding(body: str) -> str:
    return f"from tictac import board_code\ndef find_matchbox(machine, board): {body}"


def _keeps_only(place: int, case: Any, miss: Miss) -> bool:
    return bool(miss.got == {list(case.expected)[place]: FIRST_BEADS})


def went(fault: str) -> Sign:
    return first_miss(lambda case, miss: miss.kind == "conduct" and miss.got == fault)


def _raises(kind: type[Exception], about: Callable[[Any, Any], bool]) -> Sign:
    return first_miss(lambda case, miss: isinstance(miss.error, kind) and about(case, miss.error))


NEW_MATCHBOX = Exercise(
    new_matchbox,
    LESSON,
    lambda: [NewBox(Returns(), new_matchbox(board), board) for board in unfinished_boards()],
    EVERY_UNFINISHED,
    hints=[
        "What are the keys of the box, and which function gives you a list of them?",
        "Start with an empty dictionary, `{}`. Setting a key that it lacks adds that key.",
        "Loop over `free_squares(board)`, and do `box[square] = 3` for each. Return the box after the loop.",
    ],
    mistakes=[
        Mistake(
            "beads-for-taken-squares",
            "There are beads for a square that is taken, so the machine could move there. What should keep those out?",
            _new_box("range(1, len(board) + 1)"),
            every_miss(lambda case, miss: miss.got == dict.fromkeys(range(1, len(case.board) + 1), FIRST_BEADS)),
        ),
        Mistake(
            "wrong-number-of-beads",
            "The squares are right. Now look at the values: each square starts with the whole number 3.",
            _new_box(beads="1"),
            every_miss(lambda case, miss: case.size == 3 and miss.got.keys() == case.expected.keys()),
        ),
        returns_in_first_round(
            """
            def new_matchbox(board):
                for square in free_squares(board):
                    return {square: 3}
            """,
            every_miss(lambda case, miss: _keeps_only(0, case, miss)),
        ),
        Symptom(
            "only-the-last-square",
            "Only the last square is in the box.",
            _new_box("free_squares(board)[-1:]"),
            every_miss(lambda case, miss: _keeps_only(-1, case, miss)),
            causes=[
                (
                    written.NOTHING_UNUSED,
                    "Is a fresh dictionary made each time round the loop, or is the square added only after the loop?",
                ),
            ],
        ),
        Mistake(
            "list-for-a-box",
            "That is a list, and a matchbox is a dictionary: its keys are squares, and its values count their beads.",
            "def new_matchbox(board): return free_squares(board) * 3",
            first_miss(lambda case, miss: miss.kind == "value" and isinstance(miss.got, list)),
        ),
        Mistake(
            "index-for-square",
            "The keys are out by one. Squares are numbered from 1, and list indexes from 0.",
            _new_box("range(len(board)) if board[square] == ' '"),
            every_miss(lambda case, miss: {key + 1: n for key, n in miss.got.items()} == case.expected),
        ),
    ],
)

FIND_MATCHBOX = Exercise(
    find_matchbox,
    LESSON,
    _lookups,
    EVERY_UNFINISHED + ", each with and without a box",
    hints=[
        "Under which key would this board's box be kept? How do you ask whether the machine has that key?",
        "The key is `board_code(board)`. If it is `not in machine`, there is something to do before you look it up.",
        "Keep the key in `label`. If it is missing, do `machine[label] = new_matchbox(board)`. "
        "Then, either way, return `machine[label]`.",
    ],
    mistakes=[
        Mistake(
            "board-as-key",
            "A list cannot be a key, and a board is a list. Our labels are text: which function makes them?",
            _finding("return machine.setdefault(board, new_matchbox(board))"),
            _raises(TypeError, lambda case, error: "unhashable type: 'list'" in str(error)),
            says_it_all=True,
        ),
        Mistake(
            "missing-box-looked-up",
            "The machine has not met this board before, so there is no box to look up yet. Add one first.",
            _finding("return machine[board_code(board)]"),
            _raises(KeyError, lambda case, error: not case.is_known and error.args == (case.label,)),
        ),
        Mistake(
            "box-not-kept",
            "The new box is right, but it is not put into the machine that you were given, "
            "so whatever it learns will be lost.",
            _finding("return machine.get(board_code(board), new_matchbox(board))"),
            went("not kept"),
        ),
        Mistake(
            "box-replaced",
            "The machine had a box for this board, and now it has a new one, so all that it had learned is gone. "
            "When should a box be made?",
            _finding("box = machine[board_code(board)] = new_matchbox(board); return box"),
            went("replaced"),
        ),
        Mistake(
            "box-mislabelled",
            "The box is in the machine, but under another key. Its label should be the text that `board_code` gives.",
            _finding("return machine.setdefault(tuple(board), new_matchbox(board))"),
            went("mislabelled"),
        ),
        Mistake(
            "twin-box-returned",
            "Beads that are added to your box would never reach the machine. Do you make two boxes, or a copy?",
            _finding("return machine.setdefault(board_code(board), new_matchbox(board)).copy()"),
            went("twin"),
        ),
    ],
)
