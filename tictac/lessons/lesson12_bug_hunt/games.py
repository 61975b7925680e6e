"""The games that a learner tests, and what a right one may answer."""

from functools import cache
from importlib import resources
from typing import Any, NamedTuple

from tictac.authoring.boards import best_play
from tictac.authoring.display import is_board, listed
from tictac.authoring.running import step_counter
from tictac.game.board import EMPTY, Board, Mark, Square, board_size
from tictac.game.moves import free_squares, other, place_mark, whose_turn
from tictac.game.rules import line_table, outcome
from tictac.lessons.lesson12_bug_hunt.bugs import BUG_BY, RIGHT_AUTHORS, Bug

__tracebackhide__ = True  # pytest then shows the learner's lines, and none of these.

SOURCE = resources.files(__package__) / "game.txt"
# The guard does not count steps inside a game, so each question is charged about what it takes.
STEPS = {"is_valid_move": 15, "move": 25, "outcome": 120, "ai_move": 150}


class Question(NamedTuple):
    """One call that a test made on a game."""

    function: str
    board: tuple[str, ...]
    square: tuple[Square, ...]  # empty, for a function that takes none
    answer: Any  # or the kind of error that it raised


class Game:
    """One author's game. Nothing on show says whose, so a test can tell games apart only by what they answer."""

    def __init__(self, functions: dict[str, Any], asked: list[Question] | None = None) -> None:
        self._functions = functions
        self._asked = asked

    def is_valid_move(self, board: Board, square: Square) -> Any:
        """Whether this whole number is a free square."""
        return self._ask("is_valid_move", board, square)

    def move(self, board: Board, square: Square) -> Any:
        """A new board, with the next player's mark on the square. Raises ValueError unless the square is free."""
        return self._ask("move", board, square)

    def outcome(self, board: Board) -> Any:
        """How the game ended ("X", "O" or "draw"), or None while it goes on."""
        return self._ask("outcome", board)

    def ai_move(self, board: Board) -> Any:
        """The computer's square: a win, or else a block, or else one of the best moves."""
        if is_board(board) and outcome(board) is not None:
            raise ValueError("the game on this board is over, so there is no move to choose")
        return self._ask("ai_move", board)

    def _ask(self, function: str, board: Board, *square: Square) -> Any:
        step_counter.spend(STEPS[function])
        if not is_board(board):
            raise TypeError(f'game.{function} needs a board first, such as parse_board("XO./.X./...")')
        if square and not isinstance(square[0], int):
            raise TypeError(f"a square is a whole number, and {square[0]!r} is not")
        answer = None
        try:
            answer = self._functions[function](list(board), *square)
            return list(answer) if isinstance(answer, list) else answer
        except (ValueError, IndexError) as error:
            answer = type(error)
            raise
        finally:
            if self._asked is not None:
                self._asked.append(Question(function, tuple(board), square, answer))

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"a game has no {name}. It has {listed(STEPS)}")

    def __repr__(self) -> str:
        return "<game>"


def game_by(author: str) -> Game:
    """One of the games of lesson 12. Ada's and Ben's are right, and each of the others has one bug."""
    name = str(author).strip().capitalize()
    if name not in RIGHT_AUTHORS and name not in BUG_BY:
        raise ValueError(f"there is no game by {author!r}. The authors are {listed([*RIGHT_AUTHORS, *BUG_BY])}")
    return Game(functions_by(name))


@cache
def functions_by(author: str) -> dict[str, Any]:
    pick = max if author == RIGHT_AUTHORS[1] else min
    functions: dict[str, Any] = {
        "__tracebackhide__": True,
        "board_size": board_size,
        "other": other,
        "place_mark": place_mark,
        "whose_turn": whose_turn,
        "winning_lines": line_table,
        "winning_move": lambda board, mark: pick(completing_squares(board, mark), default=None),
        "best_move": lambda board: pick(best_squares(board)),
        "first_free": lambda board, liked: next(n for n in liked + free_squares(board) if n in free_squares(board)),
    }
    # Under tictac's own file name, so that an error's message does not take these lines for the learner's.
    exec(compile(source_with(BUG_BY.get(author)), str(SOURCE), "exec"), functions)
    return functions


def source_with(bug: Bug | None) -> str:
    source = SOURCE.read_text(encoding="utf-8")
    return source if bug is None else source.replace(f" {bug.right_line}\n", f" {bug.wrong_line}\n")


def completing_squares(board: Board, mark: Mark) -> list[Square]:
    """Every square that wins at once for this mark. A test may ask thousands of times, so no move is tried out."""
    size = board_size(board)
    held = {square for square, found in enumerate(board, start=1) if found == mark}
    gaps = [set(line) - held for line in line_table(size)]
    return sorted({square for gap in gaps if len(gap) == 1 for square in gap if board[square - 1] == EMPTY})


def best_squares(board: Board) -> list[Square]:
    """The moves that keep a 3×3 position's value. A bigger board is not searched: any free square will do."""
    free = free_squares(board)
    if len(board) != 9 or len(free) == 1:
        return free
    me = whose_turn(board)
    mine, theirs = (sum(1 << n for n, found in enumerate(board) if found == mark) for mark in (me, other(me)))
    wins = completing_squares(board, me)
    scores = [1 if square in wins else -best_play(theirs, mine | 1 << square - 1)[0] for square in free]
    values = [(score > 0) - (score < 0) for score in scores]
    return [square for square, value in zip(free, values, strict=True) if value == max(values)]


def good_squares(board: Board) -> list[Square]:
    """Every answer that a right `ai_move` may give."""
    me = whose_turn(board)
    return completing_squares(board, me) or completing_squares(board, other(me)) or best_squares(board)


def right_answers(question: Question) -> list[Any]:
    board = list(question.board)
    if question.function == "ai_move":
        return good_squares(board)
    try:
        return [functions_by(RIGHT_AUTHORS[0])[question.function](board, *question.square)]
    except ValueError:
        return [ValueError]


def is_wrong(question: Question) -> bool:
    return question.answer not in right_answers(question)
