"""Lesson 05: a whole game."""

import ast
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from tictac.checking.answers import as_list, same
from tictac.checking.cases import BoardCall, Call, Case, Function, Reason, Returns
from tictac.checking.diagnosis import (
    Evidence,
    Sign,
    Symptom,
    all_of,
    any_of,
    every_miss,
    from_3x3,
    like_any,
    not_,
)
from tictac.checking.exercise import Exercise, Mistake
from tictac.checking.meter import meter
from tictac.checking.miss import Miss, shown
from tictac.course import written
from tictac.course.boards import EVERY_POSITION, last_moves, with_outcomes
from tictac.course.common_mistakes import only_one_mark, returns_in_first_round
from tictac.course.lines import why_winner
from tictac.game.board import EMPTY, Board, Square, board_size, new_board
from tictac.game.loop import play_game, tally
from tictac.game.moves import after_move, free_squares, other, place_mark, whose_turn
from tictac.game.rules import outcome, winner
from tictac.views.picture import is_board
from tictac.views.words import counted

LESSON = "05_game_loop"
TITLE = "A whole game"
REPEATS_ALLOWED = 3  # A debug print may ask a player the same question again.


def _why_outcome(board: Board) -> Reason:
    if winner(board) is not None:
        return why_winner(board)
    return f"nobody has won, and {'there is still room to play' if EMPTY in board else 'the board is full'}", ()


class ScriptedGame(Case):
    """Two players with their moves fixed. Each must be shown the right board, on their own turn."""

    board: Board

    def __init__(self, moves: list[Square], size: int) -> None:
        self.moves = moves
        self.boards = [new_board(size)]
        for square in moves:
            self.boards.append(after_move(self.boards[-1], square))
        self.board = self.expected = self.boards[-1]

    def run(self, function: Function) -> Miss | None:
        made = repeats = 0

        def player(mark: str) -> Callable[[Board], Square]:
            def move(board: Board) -> Square:
                nonlocal made, repeats
                seen = as_list(board)
                on_turn = mark == "XO"[made % 2]
                if on_turn and made < len(self.moves) and seen == self.boards[made]:
                    made, repeats = made + 1, 0
                elif not on_turn and made and seen == self.boards[made - 1] and repeats < REPEATS_ALLOWED:
                    repeats += 1
                else:
                    meter.halt(self._out_of_order(mark, board, made))
                return self.moves[made - 1]

            return move

        got = function(player("X"), player("O"), self.size)
        if same(got, self.board):
            return None
        if not made and is_board(got) and {"X", "O"} & set(got):
            did = "Your game made its moves without calling `player_x` or `player_o`."
            wanted = "It should start by asking `player_x` for a move on this board."
            return Miss("conduct", did, ("played alone", 0), wanted, self.boards[0], ())
        if made < len(self.moves) and (is_board(got) or got is None):
            did = f"Your game stopped after {counted(made, 'move')}."
            wanted = f"It is not over yet: {whose_turn(self.boards[made])} should move next."
            return Miss("conduct", did, ("stopped", made), wanted, self.boards[made], ())
        return Miss("value", f"You returned `{shown(got)}`.", got)

    def _out_of_order(self, mark: str, board: Any, made: int) -> Miss:
        now = self.boards[made]
        if as_list(board) != now:
            did = f"After {counted(made, 'move')}, `player_{mark.lower()}` was given `{shown(board)}`."
            fault = "stale board" if made and as_list(board) == self.boards[made - 1] else "wrong board"
            return Miss("conduct", did, (fault, made), "The board should now look like this.", now, ())
        did = f"Your loop asked `player_{mark.lower()}` for a move on this board."
        if made < len(self.moves):
            return Miss("conduct", did, ("wrong player", made), f"It is {other(mark)}'s turn.", now, ())
        ending = "it is a draw" if winner(now) is None else f"{winner(now)} has won"
        return Miss("conduct", did, ("played on", outcome(now)), f"It should have stopped: {ending}.")

    def code(self, name: str) -> str:
        x_moves, o_moves = (", ".join(map(str, self.moves[first::2])) for first in (0, 1))
        return f"{name}(plays({x_moves}), plays({o_moves}), {self.size})"

    def wanted(self, miss: Miss) -> Reason:
        return "It should return the final board, which is this one.", why_winner(self.board)[1]


def _games() -> list[ScriptedGame]:
    """Enough games to pass through every 3×3 position, and one to each bigger final board. The shortest come first."""
    visited: set[tuple[str, ...]] = set()
    games = []
    for board, result in reversed(with_outcomes()):
        if tuple(board) not in visited and (len(board) == 9 or result is not None):
            game = ScriptedGame([*_way_to(board, visited), *_way_on(board)], board_size(board))
            visited.update(map(tuple, game.boards))
            games.append(game)
    return sorted(games, key=lambda game: (game.size, len(game.moves), game.moves))


def _way_to(board: Board, visited: set[tuple[str, ...]]) -> list[Square]:
    """Moves that lead to a board, by way of positions that no game has visited if there are any."""
    moves: list[Square] = []
    while "X" in board:
        square = min(reversed(last_moves(board)), key=lambda last: tuple(place_mark(board, EMPTY, last)) in visited)
        moves.insert(0, square)
        board = place_mark(board, EMPTY, square)
    return moves


def _way_on(board: Board) -> Iterator[Square]:
    while outcome(board) is None:
        square = free_squares(board)[0]
        yield square
        board = after_move(board, square)


def _tally_cases() -> list[Case]:
    seasons = [list(season) for games in (1, 2, 3, 0, 4) for season in product(["X", "O", "draw"], repeat=games)]
    seasons.append(["X", "draw", "O", "X", "X", "draw"] * 4)
    return [Call(Returns(), tally(season), season) for season in seasons]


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


_TURN = "board = move(whose_turn(board))"


def _from_the_start(*faults: tuple[str, int]) -> Sign:
    """Every game goes wrong in one of these ways. Each is a kind of fault, and the number of moves made before it."""
    return from_3x3(every_miss(lambda case, miss: miss.got in faults))


def _at_a_full_board_gives(kind: type) -> Sign:
    """Every game that fills the board, won or drawn, ends with this kind of thing in place of the board."""

    def sign(evidence: Evidence) -> bool:
        no_board = every_miss(lambda case, miss: miss.kind == "value" and isinstance(miss.got, kind))
        return no_board(evidence) and all((EMPTY in each.case.board) == (each.miss is None) for each in evidence.survey)

    return sign


def _plays_on_after(evidence: Evidence) -> set[str]:
    """The outcomes after which it asks for another move, if that is its only fault."""
    faults = [miss.got for _, miss in evidence.misses]
    return {ending for _, ending in faults} if all(fault[0] == "played on" for fault in faults) else set()


def _counts_the_first_game(case: Any, miss: Miss) -> bool:
    outcomes = case.args[0]
    return miss.kind == "value" and (miss.got == tally(outcomes[:1]) if outcomes else miss.got is None)


EXERCISES = [
    Exercise(
        outcome,
        LESSON,
        lambda: [BoardCall(Returns(why=_why_outcome), result, board) for board, result in with_outcomes()],
        EVERY_POSITION,
        hints=[
            "There are three situations: somebody has won, the board is full, or neither. Can two be true at once?",
            "The last move can fill the board and win as well, so ask `winner(board)` first.",
            'If the winner is not None, return it. Then, if no square is free, return `"draw"`. Otherwise return None.',
        ],
        mistakes=[
            Mistake(
                "draw-before-win",
                "The move that filled this board also won the game, and you call it a draw. A win has to come first.",
                'def outcome(board): return "draw" if " " not in board else winner(board)',
            ),
            Mistake(
                "no-winner-is-a-draw",
                "Nobody has won yet, but they still could. What else has to be true for a draw?",
                'def outcome(board): return winner(board) or "draw"',
            ),
            Symptom(
                "draw-never-ends",
                "Nobody has won, and nobody can move. None would tell the game to carry on. Which line should return "
                '`"draw"` here?',
                "def outcome(board): return winner(board)",
                causes=[
                    (written.ALWAYS_TRUE_OR, 'Beware: an earlier test like `day == "Sat" or "Sun"` is always true.'),
                ],
            ),
            Mistake(
                "draw-misspelled",
                'The idea is right. Other code will look for exactly `"draw"`, in small letters.',
                'def outcome(board): return winner(board) or (None if " " in board else "Draw")',
                every_miss(
                    lambda case, miss: case.expected == "draw" and isinstance(miss.got, str) and len(miss.got) > 1
                ),
            ),
            only_one_mark(
                'def outcome(board): return "O" if has_won(board, "O") else None if " " in board else "draw"'
            ),
        ],
    ),
    Exercise(
        play_game,
        LESSON,
        _games,
        "in {cases} games, which pass through every 3×3 position and take in bigger boards too",
        hints=[
            "Say it in English first: start with an empty board; while the game is not over, ... "
            "what happens in one turn?",
            "In one turn: "
            "find out whose turn it is, call that player with the board to get a square, and place the mark.",
            "The loop can start `while outcome(board) is None:`. Make one move each time round, and no more.",
            "`place_mark` returns a new board, so keep it: `board = place_mark(board, mark, square)`. "
            "Return the board after the loop.",
        ],
        mistakes=[
            Mistake(
                "o-starts",
                "X makes the first move.",
                _loop("board = move(other(whose_turn(board)))"),
                _from_the_start(("wrong player", 0)),
            ),
            Mistake(
                "turn-never-passes",
                "X is asked twice in a row. Which line of your code makes it the other player's turn?",
                _loop('board = move("X")'),
                _from_the_start(("wrong player", 1)),
            ),
            Mistake(
                "move-not-kept",
                "The board that `place_mark` returns, with X's move on it, is not the one that the next player is "
                "given. Do you keep it?",
                _loop("move(whose_turn(board))"),
                all_of(lambda evidence: bool(evidence.calls_to("place_mark")), _from_the_start(("stale board", 1))),
            ),
            Mistake(
                "move-not-made",
                "X has chosen a square, and it is still free afterwards. "
                "Which line puts the mark on the board, and does that line run on X's turn?",
                _loop('board = move("O") if whose_turn(board) == "O" else player_x(board) and board'),
                _from_the_start(("stale board", 1)),
            ),
            returns_in_first_round(
                _loop("return move(whose_turn(board))"),
                _from_the_start(("stopped", 1), ("stopped", 2)),
            ),
            Mistake(
                "players-never-called",
                "The two players that your function is given are never called. Where do your moves come from? Call "
                "the players by the names in your `def` line.",
                _loop("board = place_mark(board, whose_turn(board), free_squares(board)[0])"),
                _from_the_start(("played alone", 0)),
            ),
            Symptom(
                "loop-never-starts",
                "Neither player is ever asked for a move. Which line should ask, and why is it not reached?",
                _loop(_TURN, "while outcome(board) is not None"),
                _from_the_start(("stopped", 0)),
                causes=[
                    (
                        written.has(lambda node: isinstance(node, ast.While) and "outcome(" in ast.unparse(node.test)),
                        "`outcome(board)` is None while the game is going on: is your loop's test the right way round?",
                    ),
                ],
            ),
            Symptom(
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
                "Your loop runs out one move before the board is full. How many times does it go round?",
                _loop(_TURN + " if outcome(board) is None else board", "for turn in range(1, size * size)"),
                every_miss(lambda case, miss: miss.got == ("stopped", len(case.board) - 1)),
            ),
            Mistake(
                "last-move-untested",
                "It goes wrong only when the game fills the board. After the last move, the loop does not go round "
                "again: which `return` is reached then?",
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
        ],
    ),
    Exercise(
        tally,
        LESSON,
        _tally_cases,
        "on {cases} lists of results",
        hints=[
            "What should the answer be if no games were played at all? Start with that dictionary.",
            "Each item in the list is also a key of the dictionary. Loop over the list.",
            "For each `result`, do `counts[result] += 1`. Return `counts` after the loop.",
        ],
        mistakes=[
            Mistake(
                "missing-keys",
                "The counts are right, but all three keys should be there, even those whose count is 0.",
                "def tally(outcomes): return {result: outcomes.count(result) for result in outcomes}",
                every_miss(lambda case, miss: dict(miss.got) == {k: n for k, n in case.expected.items() if n}),
            ),
            returns_in_first_round(
                """
                def tally(outcomes):
                    for result in outcomes:
                        return {"X": 0, "O": 0, "draw": 0, result: 1}
                """,
                any_of(
                    every_miss(_counts_the_first_game),
                    like_any('def tally(outcomes): return {"X": outcomes.count("X"), "O": 0, "draw": 0}'),
                ),
            ),
            Symptom(
                "count-stuck-at-one",
                "No count gets past 1.",
                'def tally(outcomes): return {key: int(key in outcomes) for key in ["X", "O", "draw"]}',
                causes=[
                    (not_(written.has_a(ast.Add)), "`+= 1` adds one; `= 1` and `=+ 1` both just set it to 1."),
                ],
            ),
        ],
    ),
]
