"""`play_game`: the loop that takes two players through a whole game."""

import ast

from tictac.authoring import Mistake, exercise
from tictac.authoring.mistakes import written
from tictac.authoring.mistakes.families import returns_in_first_round
from tictac.authoring.signs import Evidence, Sign, all_of, every_miss, from_3x3
from tictac.game.board import EMPTY
from tictac.game.loop import play_game
from tictac.game.rules import outcome
from tictac.lessons.lesson05_game_loop.scripted_games import FaultKind, GameFault, scripted_games

_TURN = "board = move(whose_turn(board))"


task = exercise(
    play_game,
    cases=scripted_games,
    on="in {cases} games, which pass through every 3×3 position and include bigger boards too",
    hints=[
        "Say it in words first: start with an empty board; while the game is not over, ... what happens in one turn?",
        "In one turn: find out whose turn it is, call that player with the board to get a square, and place the mark.",
        "The loop can start `while outcome(board) is None:`. Make one move each time through the loop, and no more.",
        "`place_mark` returns a new board, so keep it: `board = place_mark(board, mark, square)`. "
        "Return the board after the loop.",
    ],
)


def _loop(body: str, start: str = "while outcome(board) is None", result: str = "board") -> str:
    return f"""
def play_game(player_x, player_o, size):
    board = new_board(size)
    def move(mark):
        return place_mark(board, mark, (player_x if mark == "X" else player_o)(board))
    {start}:
        {body}
    return {result}
"""


def _from_the_start(*faults: GameFault) -> Sign:
    """Every game goes wrong in one of these ways."""
    return from_3x3(every_miss(lambda case, miss: miss.fault in faults))


def _at_a_full_board_gives(kind: type) -> Sign:
    """Every game that fills the board, won or drawn, ends with this kind of thing in place of the board."""

    def sign(evidence: Evidence) -> bool:
        no_board = every_miss(lambda case, miss: miss.kind == "value" and isinstance(miss.got, kind))
        return no_board(evidence) and all((EMPTY in each.case.board) == (each.miss is None) for each in evidence.survey)

    return sign


def _plays_on_after(evidence: Evidence) -> set[str | None]:
    """The outcomes after which it asks for another move, if that is its only fault."""
    plays_on = every_miss(lambda case, miss: miss.fault == GameFault(FaultKind.PLAYED_ON, len(case.moves)))
    return {outcome(case.board) for case, _ in evidence.misses} if plays_on(evidence) else set()


task.add(
    Mistake(
        "o-starts",
        "X makes the first move.",
        _loop("board = move(other(whose_turn(board)))"),
        _from_the_start(GameFault(FaultKind.WRONG_PLAYER, 0)),
    ),
    Mistake(
        "turn-never-passes",
        "X is asked twice in a row. Which line of your code makes it the other player's turn?",
        _loop('board = move("X")'),
        _from_the_start(GameFault(FaultKind.WRONG_PLAYER, 1)),
    ),
    Mistake(
        "move-not-kept",
        "The board that `place_mark` returns, with X's move on it, is not the one that the next player is "
        "given. Do you keep it?",
        _loop("move(whose_turn(board))"),
        all_of(
            lambda evidence: bool(evidence.calls_to("place_mark")), _from_the_start(GameFault(FaultKind.STALE_BOARD, 1))
        ),
    ),
    Mistake(
        "move-not-made",
        "X has chosen a square, and it is still free afterwards. "
        "Which line puts the mark on the board, and does that line run on X's turn?",
        _loop('board = move("O") if whose_turn(board) == "O" else player_x(board) and board'),
        _from_the_start(GameFault(FaultKind.STALE_BOARD, 1)),
    ),
    returns_in_first_round(
        _loop("return move(whose_turn(board))"),
        _from_the_start(GameFault(FaultKind.STOPPED, 1), GameFault(FaultKind.STOPPED, 2)),
    ),
    Mistake(
        "players-never-called",
        "The two players that your function is given are never called. Where do your moves come from? Call "
        "the players by the names in your `def` line.",
        _loop("board = place_mark(board, whose_turn(board), free_squares(board)[0])"),
        _from_the_start(GameFault(FaultKind.PLAYED_ALONE, 0)),
    ),
    Mistake(
        "loop-never-starts",
        "Neither player is ever asked for a move. Which line should ask, and why is it not reached?",
        _loop(_TURN, "while outcome(board) is not None"),
        _from_the_start(GameFault(FaultKind.STOPPED, 0)),
        causes=[
            (
                written.has(lambda node: isinstance(node, ast.While) and "outcome(" in ast.unparse(node.test)),
                "`outcome(board)` is None while the game is going on: is your loop's test the opposite of what it "
                "should be?",
            ),
        ],
    ),
    Mistake(
        "plays-on-after-a-win",
        "Your game goes on after a win. Which line should end it?",
        _loop(_TURN, 'while " " in board'),
        lambda evidence: "O" in _plays_on_after(evidence),
        causes=[
            (
                lambda evidence: "draw" not in _plays_on_after(evidence),
                "A full board is only one of the ways that a game can end.",
            ),
        ],
    ),
    Mistake(
        "moves-in-pairs",
        "O gets a move even when X has just ended the game. What stops the game straight after a move by X?",
        _loop('board = move("X"); board = move("O")'),
        lambda evidence: "X" in _plays_on_after(evidence),
    ),
    Mistake(
        "draw-never-ends",
        "Your loop stops for a win, but not for a draw. Which function knows about both?",
        _loop(_TURN, "while winner(board) is None"),
        lambda evidence: _plays_on_after(evidence) == {"draw"},
    ),
    Mistake(
        "stops-a-move-early",
        "Your loop ends one move before the board is full. How many times does it repeat?",
        _loop(_TURN + " if outcome(board) is None else board", "for turn in range(1, size * size)"),
        every_miss(lambda case, miss: miss.fault == GameFault(FaultKind.STOPPED, len(case.board) - 1)),
    ),
    Mistake(
        "last-move-untested",
        "It goes wrong only when the game fills the board. After the last move, the loop does not "
        "repeat: which `return` is reached then?",
        _loop(
            f"if outcome(board): return board\n        {_TURN}",
            "for turn in range(size * size)",
            "None",
        ),
        _at_a_full_board_gives(type(None)),
    ),
    Mistake(
        "word-for-the-board",
        "When the game fills the board, you return a word. Return the final board, however the game ends.",
        _loop(_TURN, result='board if " " in board else "draw"'),
        _at_a_full_board_gives(str),
    ),
    Mistake(
        "returns-the-outcome",
        "That is how the game ended. Return the final board: the caller can get the outcome from it.",
        _loop(_TURN, result="outcome(board)"),
        every_miss(lambda case, miss: miss.got == outcome(case.board)),
    ),
)
