"""Follows one training game, and judges its moves, its result and what the machine learned from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from tictac.authoring.cases import Miss, as_list, same
from tictac.authoring.display import counted, shown, squares_named, wording
from tictac.authoring.running import step_counter
from tictac.game.board import EMPTY, Board, Square, new_board
from tictac.game.matchboxes import Machine, find_matchbox, new_matchbox, reinforce
from tictac.game.moves import after_move, free_squares
from tictac.game.notation import board_code, parse_board
from tictac.game.rules import outcome
from tictac.lessons.lesson05_game_loop.common import REPEATS_ALLOWED
from tictac.lessons.lesson13_learning_machine.boxes import copy_of, in_full, same_box

ENDINGS = {"X": "X has won", "O": "O has won", "draw": "it is a draw"}
PLAYED_ON, WRONG_PLAYER, WRONG_BOARD, NO_SUCH_BEAD = "played on", "wrong player", "wrong board", "no such bead"


@dataclass(frozen=True)
class StoppedAfter:
    """The fault of returning while the game is still on, after so many of O's moves."""

    replies: int


@dataclass(frozen=True)
class WrongBeads:
    """The fault of learning the wrong thing. The miss's `got` is the machine as it was left."""

    expected: Machine = field(compare=False)  # A fault has to be hashable.


class Referee:
    """Plays O in one game, and follows that game from the boards that O is shown."""

    def __init__(self, machine: Machine, replies: Sequence[Square], size: int) -> None:
        self.before, self._replies = copy_of(machine), replies
        self.board = new_board(size)  # as it stands after the last move that is known
        self.moves: list[tuple[Board, Square]] = []  # X's, each with the board that it was made on
        self._shown: Board | None = None
        self._reply = self._repeats = 0

    def opponent(self, board: Any) -> Square:
        seen = as_list(board)
        if seen is not None and seen == self._shown and self._repeats < REPEATS_ALLOWED:
            self._repeats += 1
            return self._reply
        square = self._move_to(seen)
        if square is None or square not in self._choices() or outcome(seen or []) is not None:
            step_counter.halt(self._out_of_order(board, square))
        assert seen is not None and square is not None
        self.moves.append((self.board, square))
        self._shown, self._repeats = seen, 0
        self._reply = next(reply for reply in self._replies if seen[reply - 1] == EMPTY)
        self.board = after_move(seen, self._reply)
        return self._reply

    def _choices(self) -> list[Square]:
        """The squares that X can draw now."""
        if outcome(self.board) is not None:
            return []
        return list(self.before.get(board_code(self.board)) or free_squares(self.board))

    def _move_to(self, seen: list[Any] | None) -> Square | None:
        """The move by X that turns the board into this one, if there is one."""
        changed = [
            square for square, (old, new) in enumerate(zip(self.board, seen or (), strict=False), 1) if old != new
        ]
        is_a_move = len(changed) == 1 and self.board[changed[0] - 1] == EMPTY
        return changed[0] if is_a_move and seen == after_move(self.board, changed[0]) else None

    def _out_of_order(self, given: Any, square: Square | None) -> Miss:
        seen, asked = as_list(given), "Your loop asked `opponent` for a move"
        if (result := outcome(self.board)) is not None:
            wanted = f"It should have stopped here: {ENDINGS[result]}."
            did = f"{asked} after the game was over."
            return Miss("conduct", did, wanted=wanted, board=self.board, fault=PLAYED_ON)
        if seen == self.board:
            wanted = "It is the machine's turn."
            return Miss("conduct", f"{asked} on this board.", wanted=wanted, board=seen, fault=WRONG_PLAYER)
        if seen is None or square is None:
            wanted = "It should be given this board, with the machine's next X added."
            did = f"`opponent` was given `{shown(given)}`."
            return Miss("conduct", did, wanted=wanted, board=self.board, fault=WRONG_BOARD)
        if square not in self._choices():
            wanted = f"Its box for this board has beads only for {squares_named(self._choices())}."
            did = f"The machine took square {square}."
            return Miss("conduct", did, wanted=wanted, board=self.board, squares=[square], fault=NO_SUCH_BEAD)
        wanted = f"It should have stopped: {ENDINGS[str(outcome(seen))]}."
        return Miss("conduct", f"{asked} on this board.", wanted=wanted, board=seen, fault=PLAYED_ON)

    def verdict(self, machine: Machine, got: Any) -> Miss | None:
        """What is wrong, if anything, now that the learner's function has returned."""
        if outcome(self.board) is not None:
            return self._judge(self.moves, self.board, machine, got)
        # O never sees a move by X that ends the game, so any such move will do if the beads bear it out.
        finals = {square: after_move(self.board, square) for square in self._choices()}
        misses = [
            self._judge([*self.moves, (self.board, square)], final, machine, got)
            for square, final in finals.items()
            if outcome(final) is not None
        ]
        if misses:
            return None if None in misses else misses[0]
        did = f"Your function returned after asking `opponent` for {counted(len(self.moves), 'move')}."
        wanted = "The game cannot be over yet. From this board, it should go on with a bead from the machine's box."
        return Miss("conduct", did, got, wanted, self.board, fault=StoppedAfter(len(self.moves)))

    def _judge(self, moves: list[tuple[Board, Square]], final: Board, machine: Machine, got: Any) -> Miss | None:
        result, expected = str(outcome(final)), copy_of(self.before)
        reinforce([(find_matchbox(expected, board), square) for board, square in moves], result)
        drawn = {board_code(board): square for board, square in moves}
        for label in expected | machine:
            box = machine.get(label)
            if not (same_box(box, expected[label]) if label in expected else is_untouched(label, box)):
                return _wrong_beads(label, machine, expected, drawn.get(label), result, final)
        if same(got, result):
            return None
        return Miss("value", wording.returned(got), got, f"It should be `{result!r}`: {ENDINGS[result]}.", final)


def is_untouched(label: Any, box: Any) -> bool:
    """A spare box does no harm, so long as nothing has been learned in it."""
    try:
        return bool(box == new_matchbox(parse_board(label)))
    except ValueError:
        return False


def _wrong_beads(
    label: Any, machine: Machine, expected: Machine, square: Square | None, result: str, final: Board
) -> Miss:
    name = f"box `{in_full(label)}`"
    found = f"the {name} is `{in_full(machine[label])}`" if label in machine else f"the machine has no {name}"
    did = f"The game ended like this. Afterwards, {found}."
    if square is None:
        wanted = "The machine made no move from that box, so it has nothing to learn there."
    else:
        wanted = (
            f"It should be `{in_full(expected[label])}`: square {square} was picked from it, and {ENDINGS[result]}."
        )
    return Miss("conduct", did, machine, wanted, final, fault=WrongBeads(expected))
