"""`find_matchbox`: a machine's box for a board, which is added the first time that it is needed."""

from collections.abc import Callable
from typing import Any

from tictac.authoring import Mistake, domains, exercise
from tictac.authoring.cases import Case, Function, Miss, Reason, board_source, changed_miss
from tictac.authoring.signs import Sign, first_miss, has_fault
from tictac.game.board import Board
from tictac.game.matchboxes import Machine, find_matchbox, new_matchbox
from tictac.game.notation import board_code
from tictac.lessons.lesson13_learning_machine.boxes import copy_of, in_full, same_box

BOARDS = domains.UNFINISHED.and_bigger()
NEIGHBOUR = "XOX/OOX/X.."
REPLACED, MISLABELLED, NOT_KEPT, TWIN = "replaced", "mislabelled", "not kept", "twin"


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
            is_new = machine.get(self.label) == new_matchbox(board)
            return self._wrong_machine(machine, got, REPLACED if is_new else None)
        if not same_box(got, self.expected):
            return Miss("value", f"Your function returned `{in_full(got)}`.", got)
        if self.label not in machine:
            filed = [label for label, box in machine.items() if label not in self.machine and box == got]
            return self._wrong_machine(machine, got, MISLABELLED if filed else NOT_KEPT)
        wanted = {**self.machine, self.label: self.expected}
        if machine.keys() != wanted.keys() or not all(same_box(machine[label], wanted[label]) for label in wanted):
            return self._wrong_machine(machine, got)
        if got is not machine[self.label]:
            did = "The box that you returned has the right beads, but it is not the one that is in the machine."
            return Miss("conduct", did, got, "It should be that very box.", fault=TWIN)
        return None

    def _wrong_machine(self, machine: Machine, got: Any, fault: str | None = None) -> Miss:
        wanted = f"It should be `{in_full({**self.machine, self.label: self.expected})}`."
        return Miss("conduct", f"Afterwards, `machine` is `{in_full(machine)}`.", got, wanted, fault=fault)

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
    for board in BOARDS.boards():
        label = board_code(board)
        others = {NEIGHBOUR: {8: 1, 9: 6}} if cases and label != NEIGHBOUR else {}
        used = {square: 1 + square % 5 for square in new_matchbox(board)}
        cases += [Lookup(others, board), Lookup({**others, label: used}, board)]
    return cases


task = exercise(
    find_matchbox,
    cases=_lookups,
    on=BOARDS.scope + ", each with and without a box",
    hints=[
        "Under which key would this board's box be kept? How do you ask whether the machine has that key?",
        "The key is `board_code(board)`. If it is `not in machine`, there is something to do before you look it up.",
        "Keep the key in `label`. If it is missing, do `machine[label] = new_matchbox(board)`. "
        "Then, either way, return `machine[label]`.",
    ],
)


def _finding(body: str) -> str:
    return f"from tictac import board_code\ndef find_matchbox(machine, board): {body}"


def _raises(kind: type[Exception], about: Callable[[Any, Any], bool]) -> Sign:
    return first_miss(lambda case, miss: isinstance(miss.error, kind) and about(case, miss.error))


task.add(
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
        has_fault(NOT_KEPT),
    ),
    Mistake(
        "box-replaced",
        "The machine had a box for this board, and now it has a new one, so all that it had learned is gone. "
        "When should a box be made?",
        _finding("box = machine[board_code(board)] = new_matchbox(board); return box"),
        has_fault(REPLACED),
    ),
    Mistake(
        "box-mislabelled",
        "The box is in the machine, but under another key. Its label should be the text that `board_code` gives.",
        _finding("return machine.setdefault(tuple(board), new_matchbox(board))"),
        has_fault(MISLABELLED),
    ),
    Mistake(
        "twin-box-returned",
        "Beads that are added to your box would never reach the machine. Do you make two boxes, or a copy?",
        _finding("return machine.setdefault(board_code(board), new_matchbox(board)).copy()"),
        has_fault(TWIN),
    ),
)
