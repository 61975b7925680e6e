"""A whole game, and learning from it.

Most cases use a machine with one square in each box. That fixes the game, however the learner's code uses chance.
"""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from tictac.checking.answers import as_list, same
from tictac.checking.cases import Case, Function, Reason
from tictac.checking.diagnosis import Evidence, Sign, Symptom, any_of, every_miss, first_miss
from tictac.checking.exercise import Exercise, Mistake
from tictac.checking.meter import meter
from tictac.checking.miss import Miss, shown
from tictac.course import written
from tictac.course.chance import out_of_proportion
from tictac.course.common_mistakes import returns_in_first_round
from tictac.course.lessons.game_loop import REPEATS_ALLOWED
from tictac.course.lessons.learning_machine.boxes import LESSON, copy_of, in_full, same_box, went
from tictac.game.board import EMPTY, Board, Square, new_board
from tictac.game.matchboxes import FIRST_BEADS, Machine, find_matchbox, new_matchbox, reinforce, training_game
from tictac.game.moves import after_move, free_squares
from tictac.game.notation import board_code, parse_board
from tictac.game.rules import outcome
from tictac.views.picture import is_board
from tictac.views.words import counted, squares_named

ENDINGS = {"X": "X has won", "O": "O has won", "draw": "it is a draw"}
QUICK_WIN, QUICK_LOSS = (1, 4, 2, 5, 3), (1, 4, 2, 5, 9, 6)
DRAW, LAST_MOVE_WIN = (1, 5, 9, 2, 8, 7, 3, 6, 4), (1, 2, 3, 4, 5, 6, 8, 7, 9)
BIGGER_GAMES = [
    (4, (1, 5, 2, 6, 3, 7, 4)),
    (4, (1, 13, 2, 14, 3, 15, 5, 16)),
    (4, (1, 3, 2, 4, 7, 5, 8, 6, 9, 11, 10, 12, 15, 13, 16, 14)),
    (5, (5, 1, 9, 2, 13, 3, 17, 4, 21)),
]
RANDOM_GAMES = 120
GAMES_FROM_NOTHING = 20
OPENINGS = 300


class _Referee:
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
            meter.halt(self._out_of_order(board, square))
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
            return Miss("conduct", f"{asked} after the game was over.", "played on", wanted, self.board)
        if seen == self.board:
            return Miss("conduct", f"{asked} on this board.", "wrong player", "It is the machine's turn.", seen)
        if seen is None or square is None:
            wanted = "It should be given this board, with the machine's next X added."
            return Miss("conduct", f"`opponent` was given `{shown(given)}`.", "wrong board", wanted, self.board)
        if square not in self._choices():
            wanted = f"Its box for this board has beads only for {squares_named(self._choices())}."
            return Miss("conduct", f"The machine took square {square}.", "no such bead", wanted, self.board, [square])
        wanted = f"It should have stopped: {ENDINGS[str(outcome(seen))]}."
        return Miss("conduct", f"{asked} on this board.", "played on", wanted, seen)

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
        return Miss("conduct", did, ("stopped", len(self.moves)), wanted, self.board)

    def _judge(self, moves: list[tuple[Board, Square]], final: Board, machine: Machine, got: Any) -> Miss | None:
        result, expected = str(outcome(final)), copy_of(self.before)
        reinforce([(find_matchbox(expected, board), square) for board, square in moves], result)
        drawn = {board_code(board): square for board, square in moves}
        for label in expected | machine:
            box = machine.get(label)
            if not (same_box(box, expected[label]) if label in expected else _is_untouched(label, box)):
                return _wrong_beads(label, machine, expected, drawn.get(label), result, final)
        if same(got, result):
            return None
        return Miss(
            "value", f"You returned `{shown(got)}`.", got, f"It should be `{result!r}`: {ENDINGS[result]}.", final
        )


def _is_untouched(label: Any, box: Any) -> bool:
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
        wanted = f"It should be `{in_full(expected[label])}`: square {square} was drawn from it, and {ENDINGS[result]}."
    return Miss("conduct", did, {"machine": machine, "expected": expected}, wanted, final)


class Training(Case):
    """One game, or several in a row on the same machine. O takes the first of its replies that is free."""

    luck_can_pass = False

    def __init__(self, machine: Machine, replies: Sequence[Square], size: int, games: int = 1) -> None:
        self.machine, self.replies, self.games, self._size = machine, replies, games, size
        self.calls = 10 * games  # A game takes the steps of many plain calls.

    @property
    def size(self) -> int:
        return self._size

    def run(self, function: Function) -> Miss | None:
        random.seed(self.games)  # The case then goes the same way alone as it does after others.
        machine = copy_of(self.machine)
        for game in range(self.games):
            referee = _Referee(machine, self.replies, self.size)
            if miss := referee.verdict(machine, function(machine, referee.opponent, self.size)):
                miss.did = f"In game {game + 1}: {miss.did}" if game else miss.did
                return miss
        return None

    def _game(self, name: str, machine: str) -> str:
        return f"{name}({machine}, plays({', '.join(map(str, self.replies))}), {self.size})"

    def call(self, name: str) -> str:
        return self._game(name, "machine")

    def code(self, name: str) -> str:
        return self.code_showing_conduct(name) if self.games > 1 else self._game(name, in_full(self.machine))

    def code_showing_conduct(self, name: str) -> str:
        return f"boxes = {in_full(self.machine)}; {', '.join([self._game(name, 'boxes')] * self.games)}, boxes"

    def blocks(self, miss: Miss) -> list[tuple[str, str]]:
        boxes = "\n".join(f"{in_full(label)}: {in_full(box)}" for label, box in self.machine.items())
        return [("At the start, the machine held:", boxes or "no boxes")]

    def wanted(self, miss: Miss) -> Reason:
        return "It should play the game to its end, learn from it, and return its outcome.", ()


class Openings(Training):
    """The first move must follow the beads, in many games from the same start."""

    def __init__(self) -> None:
        self.box = {1: 1, 5: 4}
        super().__init__({board_code(new_board(3)): self.box}, range(1, 10), 3)
        self.calls *= OPENINGS

    def run(self, function: Function) -> Miss | None:
        random.seed(OPENINGS)
        seen: Counter[int] = Counter()
        for _ in range(OPENINGS):
            machine = copy_of(self.machine)
            referee = _Referee(machine, self.replies, self.size)
            if miss := referee.verdict(machine, function(machine, referee.opponent, self.size)):
                return miss
            seen[referee.moves[0][1]] += 1
        stray = out_of_proportion(seen, self.box)
        if stray is None:
            return None
        square, likely = stray
        did = f"In {OPENINGS} games from this start, it opened on square {square} in {seen[square]}."
        wanted = f"That has {self.box[square]} of the 5 beads, so it should be between {likely[0]} and {likely[-1]}."
        return Miss("conduct", did, "unfair", wanted)

    def code_showing_conduct(self, name: str) -> str:
        game = f"boxes = {in_full(self.machine)}; {self._game(name, 'boxes')}"
        return f'for attempt in range(20): {game}; print(boxes["{next(iter(self.machine))}"])'


def _rigged(moves: Sequence[Square], size: int = 3, beads: int = FIRST_BEADS, games: int = 1) -> Training:
    """A machine that can only play this game."""
    board, machine = new_board(size), {}
    for made, square in enumerate(moves):
        if made % 2 == 0:
            machine[board_code(board)] = {square: beads}
        board = after_move(board, square)
    return Training(machine, moves[1::2], size, games)


def _random_game(dice: random.Random) -> list[Square]:
    board, moves = new_board(3), []
    while outcome(board) is None:
        moves.append(dice.choice(free_squares(board)))
        board = after_move(board, moves[-1])
    return moves


def _cases() -> list[Case]:
    dice = random.Random(1961)
    cases: list[Case] = [_rigged(moves) for moves in (QUICK_WIN, QUICK_LOSS, DRAW, LAST_MOVE_WIN)]
    cases.insert(1, _rigged(QUICK_WIN, games=2))  # Early, before a history that is never emptied has grown long.
    cases += [_rigged(QUICK_LOSS, beads=1), Training({}, range(1, 10), 3)]
    cases += [_rigged(moves) for moves in sorted((_random_game(dice) for _ in range(RANDOM_GAMES)), key=len)]
    cases += [Training({}, dice.sample(range(1, 10), 9), 3, games=3) for _ in range(GAMES_FROM_NOTHING)]
    return [*cases, Openings(), *(_rigged(moves, size) for size, moves in BIGGER_GAMES), Training({}, range(1, 17), 4)]


def _learns(which: Callable[[list[str]], list[str]]) -> Sign:
    """In the first game, these of its boxes end up right, and the others as they were."""

    def test(case: Any, miss: Miss) -> bool:
        expected = miss.got["expected"]
        return bool(miss.got["machine"] == case.machine | {label: expected[label] for label in which(list(expected))})

    return lambda evidence: evidence.case is evidence.exercise.cases[0] and first_miss(test)(evidence)


def _learns_for_o(case: Any, miss: Miss) -> bool:
    spare = {label: box for label, box in miss.got["machine"].items() if label not in miss.got["expected"]}
    return any(label.count("X") > label.count("O") and not _is_untouched(label, box) for label, box in spare.items())


def _notes_every_move(evidence: Evidence) -> bool:
    calls = evidence.calls_to("reinforce", lambda history, result: None, evidence.exercise.cases[0])
    return [tuple(square for _, square in history) for history, _ in calls] == [QUICK_WIN]


def _reinforces_too_soon(evidence: Evidence) -> bool:
    first_game = evidence.exercise.cases[0]
    calls = evidence.calls_to("reinforce", lambda history, result: None, first_game)
    return any(result is None for _, result in calls)


def _reinforces_old_moves(evidence: Evidence) -> bool:
    twice = evidence.exercise.cases[1]
    return evidence.case is twice and [len(history) for history, _ in evidence.calls_to("reinforce")] == [3, 6]


def _stops_after_one_round(evidence: Evidence) -> bool:
    drew_once = len(evidence.calls_to("draw_bead")) == 1
    return drew_once and every_miss(lambda case, miss: miss.got in (("stopped", 0), ("stopped", 1)))(evidence)


def _never_asks_the_opponent(evidence: Evidence) -> bool:
    return evidence.miss.got == ("stopped", 0) and len(evidence.calls_to("draw_bead")) > 1


def _never_draws_from_its_box(evidence: Evidence) -> bool:
    """A bead that is drawn properly, and then played on the wrong square, is another slip."""
    own = list(evidence.case.machine.values())
    return evidence.miss.got == "no such bead" and not any(box in own for (box,) in evidence.calls_to("draw_bead"))


def _stays_on_the_empty_board(evidence: Evidence) -> bool:
    boards = [board for _, board in evidence.calls_to("find_matchbox")] if evidence.miss.kind == "endless" else []
    return len(boards) > 1 and all(board == new_board(3) for board in boards)


def _history_is_not_pairs(evidence: Evidence) -> bool:
    if isinstance(evidence.miss.error, TypeError) and "append() takes exactly one" in str(evidence.miss.error):
        return True
    histories = [history for history, _ in evidence.calls_to("reinforce", lambda history, result: None)]
    # A board or a result in the history's place says nothing about the history itself.
    histories = [history for history in histories if not isinstance(history, str) and not is_board(history)]
    moves = [as_list(move) or [] for history in histories for move in history]
    return evidence.miss.kind == "error" and any(list(map(type, move)) != [dict, int] for move in moves)


def _training(
    box: str = "find_matchbox(machine, board)",
    move: str = "draw_bead(box)",
    note: str = "history.append((box, square))",
    reply: str = "square = opponent(board)",
    turn: str = "X",
    each_turn: str = "pass",
    end: str = "reinforce(history, outcome(board)); return outcome(board)",
    start: str = "history = []",
) -> str:
    return f"""
history = []
def training_game(machine, opponent, size):
    board = new_board(size)
    {start}
    while outcome(board) is None:
        if whose_turn(board) == "{turn}":
            box = {box}
            square = {move}
            {note}
        else:
            {reply}
        board = place_mark(board, whose_turn(board), square)
        {each_turn}
    {end}
"""


TRAINING_GAME = Exercise(
    training_game,
    LESSON,
    _cases,
    "in {cases} trials, with new machines and used ones, and on bigger boards too",
    samples=True,
    hints=[
        'Start from `play_game` in lesson 05: `solution("play_game")` shows it. What is different on X\'s turn? '
        "What is different after the loop?",
        "On X's turn there are three steps: find the box, draw a bead from it, and note both in the history.",
        "Make `history = []` before the loop, inside the function. To note a move: `history.append((box, square))`. "
        "On O's turn, the square is `opponent(board)`, and there is nothing to note.",
        "After the loop, get the result from `outcome(board)`. Give it to `reinforce` with the history, and return it.",
    ],
    mistakes=[
        Mistake(
            "opponent-plays-x",
            "The machine plays X, and `opponent` plays only O. Look at how your loop decides whose move it is, "
            "and at whether each move is kept on the board.",
            _training(turn="O"),
            went("wrong player"),
        ),
        Mistake(
            "move-not-from-the-box",
            "X's move should be a bead from the machine's own box for this board. "
            "Does your box come from `find_matchbox`, with the machine that you were given? Do you draw from it?",
            _training(box="new_matchbox(board)"),
            _never_draws_from_its_box,
        ),
        Symptom(
            "move-not-kept",
            "The board stays empty. Which line should put each player's mark on it?",
            _training(each_turn="board = new_board(size)"),
            _stays_on_the_empty_board,
            causes=[
                (written.drops_result_of("place_mark"), "`place_mark` returns a new board: do you keep it?"),
            ],
        ),
        Mistake(
            "opponent-never-asked",
            "The `opponent` that your function is given is never called. On O's turns, where does the move come from?",
            _training(reply="square = free_squares(board)[-1]"),
            _never_asks_the_opponent,
        ),
        Mistake(
            "plays-on-after-the-end",
            "A game can end in a win or in a draw, and after either player's move. Which line should stop your loop "
            "here, and does it?",
            _training(each_turn="if outcome(board) == 'X': opponent(board)"),
            went("played on"),
        ),
        Mistake(
            "history-not-pairs",
            "The history that `reinforce` needs is a list of pairs, each in round brackets of its own: first the box "
            "that `find_matchbox` gave you (not the board), and then the square.",
            _training(note="history.append((square, box))"),
            _history_is_not_pairs,
            says_it_all=True,
        ),
        Mistake(
            "reinforces-too-soon",
            "`reinforce` is called with None for the result. It needs the outcome of the final board. Is that line "
            "reached before the game is over, and if so, why?",
            _training(each_turn="reinforce(history, outcome(board))", end="return outcome(board)"),
            _reinforces_too_soon,
        ),
        Mistake(
            "nothing-learned",
            "No bead has changed. Is each of X's moves added to the history, with the very box that it came from? "
            "Is `reinforce` called before the `return`?",
            _training(end="return outcome(board)"),
            _learns(lambda labels: []),
        ),
        Mistake(
            "only-the-last-move",
            "Only the last move is learned from. Is the history started afresh inside the loop, "
            "or added to only after it?",
            _training(note="history = [(box, square)]"),
            _learns(lambda labels: labels[-1:]),
        ),
        Mistake(
            "learns-the-opponents-moves",
            "O's moves get into the history, and only the machine's own belong there. On whose turns do you add to it?",
            _training(reply="square = opponent(board); history.append((find_matchbox(machine, board), square))"),
            any_of(_notes_every_move, first_miss(_learns_for_o)),
            says_it_all=True,
        ),
        Mistake(
            "history-never-emptied",
            "The first game's moves are rewarded again after the second. Each game needs an empty history of its "
            "own: is yours made inside the function?",
            _training(start=""),
            _reinforces_old_moves,
        ),
        Mistake(
            "beads-not-drawn-fairly",
            "The machine's moves do not follow its beads. `draw_bead` gives each square its fair chance.",
            _training(move="max(box, key=box.get)"),
            went("unfair"),
        ),
        returns_in_first_round(
            _training(each_turn="return outcome(board)"),
            _stops_after_one_round,
        ),
        Mistake(
            "returns-the-board",
            "That is the final board. This function returns how the game ended.",
            _training(end="reinforce(history, outcome(board)); return board"),
            every_miss(lambda case, miss: miss.kind == "value" and is_board(miss.got)),
        ),
    ],
)
