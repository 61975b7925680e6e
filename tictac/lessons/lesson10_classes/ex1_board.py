"""`Board`: a list of marks, kept together with what can be done to it."""

from tictac.authoring import Mistake, domains, exercise
from tictac.authoring.boards import with_outcomes
from tictac.authoring.cases import ViaCall
from tictac.authoring.mistakes import written
from tictac.authoring.signs import Evidence, from_3x3, not_
from tictac.game.board import EMPTY, board_size, new_board
from tictac.game.classes import Board
from tictac.game.moves import whose_turn
from tictac.lessons.lesson10_classes.scripting import Script, scripts_for, way_to
from tictac.lessons.lesson10_classes.signs import answered, returns_nothing

ASKED_ALL_ALONG = 40  # One board in so many is also asked about before each move, as it is in a real game.
WHY_RESULT = {None: "the game goes on", "draw": "the board is full, with no line", "X": "X has won", "O": "O has won"}


def _cases() -> list[Script]:
    cases = []
    placing = [f"board.place({square})" for square in range(26)]
    for number, (cells, result) in enumerate(with_outcomes()):
        start = f"board = Board({board_size(cells)})"
        moves = [placing[square] for square in way_to(cells, result)]
        stories = [[start, *moves]]
        if number % ASKED_ALL_ALONG == 1:
            stories.append([start, *(line for move in moves for line in ("board.result()", "board.turn()", move))])
        for steps in stories:
            cases.append(Script(steps, "board.cells", cells, "the board shown", cells))
            if result is None:
                cases.append(Script(steps, "board.turn()", whose_turn(cells), "X starts, and they take turns", cells))
            cases.append(Script(steps, "board.result()", result, WHY_RESULT[result], cells))
    two = ["board = Board(3)", "spare = Board(3)", "board.place(1)"]
    later = ["board = Board(3)", "board.place(1)", "spare = Board(3)"]
    # Boards that share something are caught first, while no earlier case has had the chance to spoil it.
    return [
        *cases[:3],
        Script(two, "spare.cells", new_board(3), "nobody has moved on the spare board"),
        *cases[3:6],
        Script(two, "spare.turn()", "X", "nobody has moved on the spare board"),
        Script(later, "board.cells", ["X", *EMPTY * 8], "making a spare board should not change the first"),
        Script(later, "board.turn()", "O", "making a spare board should not change the first"),
        *cases[6:],
    ]


task = exercise(
    Board,
    **scripts_for("Board"),
    cases=_cases,
    on=domains.POSITIONS.and_bigger().scope + ", and with two boards at once",
    hints=[
        "What does a board have to remember? `__init__` makes that, and keeps it in an attribute of `self`.",
        "Each method can be one line. The earlier lessons' functions do the work, if you give them `self.cells`.",
        "`__init__` is `self.cells = new_board(size)`. "
        "`turn` returns `whose_turn(self.cells)`, and `result` is similar.",
        "`place_mark` returns a new list, so `place` has to keep it: "
        "`self.cells = place_mark(self.cells, self.turn(), square)`.",
    ],
)


def _places_one_square_along(evidence: Evidence) -> bool:
    """One move alone could have landed there for another reason, so a second square is tried."""
    first = answered(".cells", lambda case, got: case.expected == ["X", *EMPTY * 8] and got == [EMPTY, "X", *EMPTY * 7])
    script = Script(["board = Board(3)", "board.place(4)"], "board.cells", [*EMPTY * 4, "X", *EMPTY * 4])
    along = ViaCall(evidence.case.via, script.answer, script)
    return first(evidence) and evidence.observe(evidence.function, [along])[0].miss is None


def _board(
    place: str = "self.cells[square - 1] = whose_turn(self.cells)",
    turn: str = "return whose_turn(self.cells)",
    result: str = "return outcome(self.cells)",
) -> str:
    return f"""
class Board:
    def __init__(self, size): self.cells = new_board(size)
    def turn(self): {turn}
    def place(self, square): {place}
    def result(self): {result}
"""


task.add(
    returns_nothing(_board(turn="whose_turn(self.cells)")),
    Mistake(
        "move-not-kept",
        "`place` leaves the board as it was. Which line should put the mark into what the object keeps?",
        _board("return place_mark(self.cells, self.turn(), square)"),
        answered(
            ".cells",
            lambda case, got: case.expected == ["X", *EMPTY * 8] and got == new_board(3) and len(case.steps) == 2,
        ),
        causes=[
            (written.uses("place_mark"), "`place_mark` returns a new list, and leaves the old one alone."),
        ],
    ),
    Mistake(
        "index-for-square",
        "The mark is one square too far along. Squares count from 1, and list indexes from 0.",
        _board("self.cells[square] = self.turn()"),
        _places_one_square_along,
    ),
    Mistake(
        "always-x",
        "Both moves were made with an X. How does your class find out which mark each move gets?",
        _board('self.cells[square - 1] = "X"'),
        from_3x3(answered(".cells", lambda case, got: got.count("X") == 2 and case.expected.count("X") == 1)),
    ),
    Mistake(
        "draw-never-ends",
        "Wins are noticed, but a draw is not.",
        _board(result="return winner(self.cells)"),
        from_3x3(answered(".result()", lambda case, got: case.expected == "draw" and got is None)),
        causes=[
            (not_(written.has_text("draw")), "Which function knows about both?"),
        ],
    ),
)
