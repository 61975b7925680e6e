"""`training_game`: the machine plays a whole game as X, and learns from it."""

from collections.abc import Callable
from typing import Any

from tictac.authoring import Mistake, exercise
from tictac.authoring.cases import Miss, as_list
from tictac.authoring.display import is_board
from tictac.authoring.mistakes import written
from tictac.authoring.mistakes.families import returns_in_first_round
from tictac.authoring.signs import Evidence, Sign, any_of, every_miss, first_miss, has_fault
from tictac.game.board import new_board
from tictac.game.matchboxes import training_game
from tictac.lessons.lesson13_learning_machine.referee import (
    NO_SUCH_BEAD,
    PLAYED_ON,
    WRONG_PLAYER,
    StoppedAfter,
    WrongBeads,
    is_untouched,
)
from tictac.lessons.lesson13_learning_machine.training_cases import QUICK_WIN, UNFAIR, training_cases

task = exercise(
    training_game,
    cases=training_cases,
    on="in {cases} trials, with new machines and used ones, and on bigger boards too",
    samples=True,
    hints=[
        'Start from `play_game` in lesson 05: `solution("play_game")` shows it. What is different on X\'s turn? '
        "What is different after the loop?",
        "On X's turn there are three steps: find the box, draw a bead from it, and note both in the history.",
        "Make `history = []` before the loop, inside the function. To note a move: `history.append((box, square))`. "
        "On O's turn, the square is `opponent(board)`, and there is nothing to note.",
        "After the loop, get the result from `outcome(board)`. Give it to `reinforce` with the history, and return it.",
    ],
)


def _learns(which: Callable[[list[str]], list[str]]) -> Sign:
    """In the first game, these of its boxes end up right, and the others as they were."""

    def test(case: Any, miss: Miss) -> bool:
        if not isinstance(miss.fault, WrongBeads):
            return False
        expected = miss.fault.expected
        return bool(miss.got == case.machine | {label: expected[label] for label in which(list(expected))})

    return lambda evidence: evidence.case is evidence.exercise.cases[0] and first_miss(test)(evidence)


def _learns_for_o(case: Any, miss: Miss) -> bool:
    if not isinstance(miss.fault, WrongBeads):
        return False
    spare = {label: box for label, box in miss.got.items() if label not in miss.fault.expected}
    return any(label.count("X") > label.count("O") and not is_untouched(label, box) for label, box in spare.items())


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
    return drew_once and every_miss(lambda case, miss: miss.fault in (StoppedAfter(0), StoppedAfter(1)))(evidence)


def _never_asks_the_opponent(evidence: Evidence) -> bool:
    return evidence.miss.fault == StoppedAfter(0) and len(evidence.calls_to("draw_bead")) > 1


def _never_draws_from_its_box(evidence: Evidence) -> bool:
    """A bead that is drawn properly, and then played on the wrong square, is another mistake."""
    own = list(evidence.case.machine.values())
    return evidence.miss.fault == NO_SUCH_BEAD and not any(box in own for (box,) in evidence.calls_to("draw_bead"))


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


task.add(
    Mistake(
        "opponent-plays-x",
        "The machine plays X, and `opponent` plays only O. Look at how your loop decides whose move it is, "
        "and at whether each move is kept on the board.",
        _training(turn="O"),
        has_fault(WRONG_PLAYER),
    ),
    Mistake(
        "move-not-from-the-box",
        "X's move should be a bead from the machine's own box for this board. "
        "Does your box come from `find_matchbox`, with the machine that you were given? Do you draw from it?",
        _training(box="new_matchbox(board)"),
        _never_draws_from_its_box,
    ),
    Mistake(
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
        has_fault(PLAYED_ON),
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
        "No bead has changed. Is each of X's moves added to the history, with the same box that it came from? "
        "Is `reinforce` called before the `return`?",
        _training(end="return outcome(board)"),
        _learns(lambda labels: []),
    ),
    Mistake(
        "only-the-last-move",
        "Only the last move is learned from. Is the history started again inside the loop, or added to only after it?",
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
        has_fault(UNFAIR),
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
)
