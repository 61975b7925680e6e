"""`Game`: two players, a choice of who starts, and a tally."""

import ast
import traceback
from typing import Any

from tictac.authoring import Mistake, exercise
from tictac.authoring.boards import with_outcomes
from tictac.authoring.cases import Miss, ViaCall
from tictac.authoring.mistakes import written
from tictac.authoring.signs import Evidence, Sign, all_of, any_of, first_miss, nodes_on_line
from tictac.game.board import board_size
from tictac.game.classes import Board, Game, Player
from tictac.game.notation import parse_board
from tictac.lessons.lesson10_classes.puppets import OutOfMoves, Stuck
from tictac.lessons.lesson10_classes.scripting import Script, scripts_for, way_to
from tictac.lessons.lesson10_classes.signs import answered

PLAYERS = ("ann", "bob")
ANN_WON, BOB_WON = "XXX/OO./...", "OO./XXX/..."


def _set_up(ann: list[int], bob: list[int], size: int = 3) -> list[str]:
    return [
        f'ann = puppet("Ann", {", ".join(map(str, ann))})',
        f'bob = puppet("Bob", {", ".join(map(str, bob))})',
        f"game = Game(ann, bob, {size})",
    ]


def _scores(ann: int = 0, bob: int = 0, draw: int = 0) -> dict[str, int]:
    return {"Ann": ann, "Bob": bob, "draw": draw}


def _first_cases() -> list[Script]:
    """One demand at a time."""
    race = _set_up([1, 2, 3], [4, 5, 6])  # Whoever starts, wins.
    trap = _set_up([1, 2, 7], [4, 5, 6])  # Bob wins either way.
    even = _set_up([1, 3, 4, 8, 9], [2, 5, 6, 7])
    ann, bob, spare = "game.play(ann)", "game.play(bob)", "spare = Game(ann, bob, 3)"
    ann_won, bob_won = parse_board(ANN_WON), parse_board(BOB_WON)
    others = 'spare = Game(puppet("Cy"), puppet("Di"), 4)'
    return [
        Script(race, "game.scores", _scores(), "no game has been played yet"),
        Script([*race, others], "spare.scores", {"Cy": 0, "Di": 0, "draw": 0}, "the keys are its players' names"),
        Script(race, f"{ann}.cells", ann_won, "Ann starts, so she is X", ann_won),
        Script(race, f"{ann}.result()", "X", "`play` returns the final `Board`", ann_won),
        Script([*race, ann], "game.scores", _scores(ann=1), "Ann has won, as X", ann_won),
        Script(race, f"{bob}.cells", bob_won, "Bob starts, so he is X", bob_won),
        Script([*race, bob], "game.scores", _scores(bob=1), "Bob has won, as X", bob_won),
        Script([*trap, ann], "game.scores", _scores(bob=1), "Bob has won, as O", parse_board("XX./OOO/X..")),
        Script([*even, ann], "game.scores", _scores(draw=1), "it was a draw", parse_board("XOX/XOO/OXX")),
        Script([*race, ann], f"{bob}.cells", bob_won, "each game starts from an empty board", bob_won),
        Script([*race, bob], f"{ann}.cells", ann_won, "each game starts from an empty board", ann_won),
        Script([*race, ann, bob], "game.scores", _scores(1, 1), "they have won one each"),
        Script([*race, ann, ann, bob, bob, bob], "game.scores", _scores(2, 3), "whoever started has won each time"),
        Script([*trap, ann, ann], "game.scores", _scores(bob=2), "Bob has won twice, as O"),
        Script([*even, ann, ann], "game.scores", _scores(draw=2), "both games were drawn"),
        Script([*race, spare, ann], "spare.scores", _scores(), "the spare one has not been played"),
        Script([*race, others, ann], "game.scores", _scores(ann=1), "making a spare should not change the first"),
        Script([*race, ann], "ann.moves, bob.moves", ([1, 2, 3], [4, 5]), "a player that is called notes its move"),
    ]


def _cases() -> list[Script]:
    cases = _first_cases()
    endings = [(cells, result) for cells, result in with_outcomes() if result is not None]
    for number, (cells, result) in enumerate(endings):
        way, first = way_to(cells, result), number % 2
        starter, second = PLAYERS[first].title(), PLAYERS[1 - first].title()
        steps = _set_up(way[first::2], way[1 - first :: 2], board_size(cells))
        scores = _scores() | {{"X": starter, "O": second}.get(result, "draw"): 1}
        question = f"game.play({PLAYERS[first]}).cells, game.scores"
        cases.append(Script(steps, question, (cells, scores), f"{starter} starts, and it ends as shown", cells))
    return cases


task = exercise(
    Game,
    **scripts_for("Game"),
    cases=_cases,
    on="on a game to every final 3×3 board and to bigger ones, and over runs of games with either player starting",
    samples=True,
    excused=["Player"],
    hints=[
        "`play` has four parts: decide who is X and who is O; make a board; take turns; count the result. "
        "What must `__init__` keep, for it to do those?",
        '`__init__` keeps both players and the size, and sets `self.scores = {one.name: 0, two.name: 0, "draw": 0}`.',
        "In `play`, make a dictionary from marks to players. If `starter is self.one`, it is "
        '`{"X": self.one, "O": self.two}`. Otherwise the two are swapped.',
        "Make a new `Board`. While its `result()` is None, look up `player = players[board.turn()]`, "
        "and then `board.place(player(board.cells))`.",
        'After the loop, add 1 to the score of `"draw"` or else of `players[board.result()].name`. Return the board.',
    ],
)


def _game(
    players: str = "[starter, self.two if starter is self.one else self.one]",
    start: str = "board = Board(self.size)",
    move: str = "board.place",
    ask: str = "player(board.cells)",
    names: str = "x.name, o.name",
    end: str = "return board",
) -> str:
    return f"""
class Game:
    def __init__(self, one, two, size):
        self.one, self.two, self.size, self.board = one, two, size, Board(size)
        self.scores = {{one.name: 0, two.name: 0, "draw": 0}}
    def play(self, starter):
        x, o = {players}
        {start}
        while board.result() is None:
            player = x if board.turn() == "X" else o
            {move}({ask})
        self.scores[dict(zip("XO", [{names}])).get(board.result(), "draw")] += 1
        {end}
"""


def _lacks_attribute(kind: str, *names: str) -> Sign:
    """An object whose class is called `kind` was asked for one of these attributes."""

    def test(case: ViaCall, miss: Miss) -> bool:
        return (
            isinstance(miss.error, AttributeError)
            and type(miss.error.obj).__name__ == kind
            and miss.error.name in names
        )

    return first_miss(test)


def _uses_a_board_as_a_list(case: ViaCall, miss: Miss) -> bool:
    # A TypeError has nothing but Python's own text to say what it is about.
    texts = ("'Board' object is not subscriptable", "'Board' object is not iterable", "'Board' has no len")
    return type(miss.error) is TypeError and any(text in str(miss.error) for text in texts)


def _puppet_gave_up(*reasons: Stuck | OutOfMoves) -> Sign:
    return first_miss(
        lambda case, miss: type(miss.error) is EOFError and any(arg in reasons for arg in miss.error.args)
    )


def _lacks_key(key: str) -> Sign:
    return first_miss(lambda case, miss: type(miss.error) is KeyError and miss.error.args == (key,))


def _stopped_at_the_scores(evidence: Evidence) -> bool:
    """Whether `scores` is the only thing that the failing line looks in, so that the missing key must be one of its."""
    assert evidence.miss.error is not None
    *_, (frame, line) = traceback.walk_tb(evidence.miss.error.__traceback__)
    nodes = nodes_on_line(frame.f_code, line)
    looked_in = [ast.unparse(node.value) for node in nodes if isinstance(node, ast.Subscript)]
    return bool(looked_in) and all(name.endswith("scores") for name in looked_in)


def _plays(case: ViaCall) -> int:
    return sum(step.startswith("game.play") for step in case.steps)


def _is_bobs_first_start(case: ViaCall, miss: object) -> bool:
    return case.question == "game.play(bob).cells" and not _plays(case)


def _uses_a_player_as_a_key(evidence: Evidence) -> bool:
    miss = evidence.miss
    keys = miss.error.args if type(miss.error) is KeyError else miss.got if isinstance(miss.got, dict) else ()
    return any(isinstance(key, Player) for key in keys)


def _swaps_the_scores(case: ViaCall, got: object) -> bool:
    return _plays(case) == 1 and got == _scores(case.expected["Bob"], case.expected["Ann"], case.expected["draw"])


def _loses_its_board(evidence: Evidence) -> bool:
    """Whether all is well once `place` hands the board back."""

    class Obliging(Board):
        def place(self, square: int) -> Any:
            super().place(square)
            return self

    lost = isinstance(evidence.miss.error, AttributeError) and evidence.miss.error.obj is None
    return lost and evidence.observe(evidence.function, [evidence.case], helpers={"Board": Obliging})[0].miss is None


def _returns_something_else(evidence: Evidence) -> bool:
    error = evidence.miss.error
    if not isinstance(error, AttributeError) or error.name != "cells":
        return False
    return traceback.extract_tb(error.__traceback__)[-1].name == "<module>"  # The script asked, after `play` had ended.


task.add(
    Mistake(
        "board-for-cells",
        "A `Board` object is used where a list of marks is needed. Players, and the earlier lessons' functions, "
        "take the list. Which attribute holds it?",
        _game(ask="player(board)"),
        any_of(first_miss(_uses_a_board_as_a_list), _lacks_attribute("Board", "count")),
    ),
    Mistake(
        "cells-for-board",
        "A plain list is used where a `Board` is needed. The functions that make boards and play games all give "
        "lists. What makes an object that has these methods?",
        _game(start="board = new_board(self.size)"),
        _lacks_attribute("list", "result", "turn", "place"),
    ),
    Mistake(
        "choose-called-directly",
        "The game is right, but the players have no record of it. `choose` only picks a square. "
        "It is calling the player itself that also records the move.",
        _game(ask="player.choose(board.cells)"),
        all_of(written.uses("choose"), answered("bob.moves", lambda case, got: got == ([], []))),
    ),
    Mistake(
        "player-for-name",
        "A whole player is used as a key. The keys of `scores` are names: which attribute holds a player's?",
        _game(names="x, o"),
        _uses_a_player_as_a_key,
        says_it_all=True,
    ),
    Mistake(
        "starter-plays-both",
        "It works when the first player starts, but not when the second does. Who is O then? "
        "It has to be whichever of the two is not the starter.",
        _game(players="starter, self.two"),
        all_of(_puppet_gave_up(OutOfMoves("Bob")), first_miss(_is_bobs_first_start)),
    ),
    Mistake(
        "move-not-kept",
        "A player chooses a square, but the board never changes. Which method of `Board` makes the move?",
        _game(move="square = "),
        _puppet_gave_up(Stuck("Ann"), Stuck("Bob")),
    ),
    Mistake(
        "board-replaced-by-none",
        "Your board has turned into None. Unlike `place_mark`, the method `place` changes the board itself "
        "and gives nothing back, so it needs no `=`.",
        _game(move="board = board.place"),
        _loses_its_board,
    ),
    Mistake(
        "mark-for-name",
        "`X` is a mark, and the keys of `scores` are names. How does your code get from the mark to the name of "
        "the player who had it?",
        _game(names='"X", "O"'),
        all_of(_lacks_key("X"), _stopped_at_the_scores),
    ),
    Mistake(
        "draw-has-no-player",
        "This game is drawn, so there is no winner to look up. Does a draw get a test of its own?",
        _game(end="dict(X=x, O=o)[board.result()]; return board"),
        _lacks_key("draw"),
    ),
    Mistake(
        "board-not-returned",
        "What `play` gives back is not a `Board`. Which line should return the whole object, and is it reached?",
        _game(end="return board.cells"),
        _returns_something_else,
    ),
    Mistake(
        "starter-ignored",
        "Bob was to start, but Ann played X. Where does `play` look at `starter`?",
        _game("self.one, self.two"),
        answered("bob).cells", lambda case, got: not _plays(case) and got == parse_board(ANN_WON)),
    ),
    Mistake(
        "win-goes-to-wrong-player",
        "The game was played properly, but the other player got the point. The result is a mark: "
        "who had that mark in this game?",
        _game(names="self.one.name, self.two.name"),
        answered("game.scores", _swaps_the_scores),
    ),
    Mistake(
        "board-reused",
        "The second game gave back the first one's board. `__init__` runs only once, but each game needs an "
        "empty board. Where should that be made?",
        _game(start="board = self.board"),
        answered("bob).cells", lambda case, got: _plays(case) == 1 and got == parse_board(ANN_WON)),
    ),
    Mistake(
        "scores-start-again",
        "Only the last game is counted. Does `play` make new scores, when it should add to them?",
        _game(start="board = Board(self.size); self.scores = dict.fromkeys(self.scores, 0)"),
        answered("game.scores", lambda case, got: case.expected == _scores(1, 1) and got == _scores(bob=1)),
    ),
)
