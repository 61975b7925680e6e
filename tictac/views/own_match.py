"""A game that runs on a learner's functions, and stops where they part from the rules.

The reference does each job that has none of theirs. It is only ever given a sound board, so no fault is its own.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from tictac.game.board import EMPTY, Board, Mark, Square, new_board
from tictac.game.loop import tally
from tictac.game.moves import after_move, is_valid_move, other, whose_turn
from tictac.game.rules import Outcome, full_lines, outcome, winner
from tictac.views.picture import is_board
from tictac.views.words import squares_named

Functions = Mapping[str, Callable[..., Any]]

# For each job, the functions that can do it. The first that the learner has written is used, or else the last.
JOBS = {
    "Making the board": ["new_board"],
    "Writing it out": ["board_text"],
    "Accepting a move": ["parse_move", "is_valid_move", "free_squares"],
    "Whose turn it is": ["whose_turn"],
    "Placing the mark": ["place_mark"],
    "Finding the end": ["outcome", "quick_winner", "winner", "has_won", "winning_lines", "outcome"],
    "The game loop": ["play_game"],
    "Keeping the score": ["tally"],
    "The computer": ["best_move", "sloppy_move", "rule_move", "random_move", "rule_move"],
}
SLOPPINESS = 0.3


class CodeError(Exception):
    """One of the learner's functions raised, never finished, or broke a rule."""

    name = ""  # which


class _MoveNeeded(BaseException):
    """Leaves the learner's game loop when it asks for a move that has not been clicked yet."""


class OwnMatch:
    def __init__(self, own: Functions, reference: Functions, size: int, computer: Mark | None) -> None:
        self.size = size
        self.computer = computer
        self.own = {name: f for name, f in own.items() if name != "best_move" or size == 3}  # Too slow on 4×4.
        self._use = {**reference, **self.own}
        self.jobs = {job: next((n for n in names if n in self.own), names[-1]) for job, names in JOBS.items()}
        self.board: Board = new_board(size)  # as the rules have it, unless a fault has left a wrong one to look at
        self.moves: list[Square] = []
        self.turn: Mark = "X"
        self.outcome: Outcome | None = None
        self.news = ""

    def start(self) -> None:
        with self._doing("Making the board") as (name, make):
            self._require_board(name, make(self.size), "A new board should be empty")
        self._carry_on()

    def click(self, square: Square) -> None:
        if self.outcome is not None:
            return
        is_free = is_valid_move(self.board, square)
        with self._doing("Accepting a move") as (name, accept):
            board = list(self.board)
            if name == "parse_move":
                read = accept(str(square), board)
                if read is not None and read != square:
                    raise CodeError(
                        f'`parse_move` turned `"{square}"` into `{read!r:.80}`. It should be the number {square}.'
                    )
                is_accepted = read is not None
            else:
                is_accepted = bool(accept(board, square)) if name == "is_valid_move" else square in accept(board)
            if is_accepted != is_free:
                did, truth = ("refused", "free") if is_free else ("accepted", "taken")
                raise CodeError(f"`{name}` {did} square {square}, but that square is {truth}.")
        if is_free:
            self._play(square, f"{self.turn} took square {square}.")
        else:
            self.news = f"`{name}` refused square {square}."

    def winning_squares(self) -> list[Square]:
        return [square for mark in "XO" for line in full_lines(self.board, mark) for square in line]

    def text(self) -> str | None:
        """The board as the learner's `board_text` writes it, if they have one. A wrong board is no test of that."""
        if "board_text" not in self.own or self.board != self._true_board():
            return None
        with self._doing("Writing it out") as (_, write):
            return str(write(list(self.board)))

    def tally(self, outcomes: list[Outcome]) -> Mapping[Any, Any]:
        with self._doing("Keeping the score") as (_, count):
            counts = count(list(outcomes))
            if not isinstance(counts, Mapping):
                raise CodeError(f"`tally` returned `{counts!r:.80}`, which is not a dictionary.")
            if dict(counts) != tally(outcomes):
                raise CodeError(
                    f"`tally` counts `{dict(counts)!r:.80}`, but the games so far make `{tally(outcomes)}`."
                )
        return counts

    @contextmanager
    def _doing(self, job: str) -> Iterator[tuple[str, Callable[..., Any]]]:
        """The function for a job, with its name. Whatever goes wrong in the block is put down to it."""
        name = self.jobs[job]
        try:
            try:
                yield name, self._use[name]
            except (TypeError, ValueError, LookupError) as error:
                raise CodeError(
                    f"The game could not use what `{name}` returned ({type(error).__name__}: {error})."
                ) from error
        except CodeError as fault:
            fault.name = name
            raise

    def _true_board(self) -> Board:
        board = new_board(self.size)
        for square in self.moves:
            board = after_move(board, square)
        return board

    def _play(self, square: Square, news: str) -> None:
        before, self.news = self.board, news
        self.moves.append(square)
        self.board = after_move(before, square)
        if "play_game" not in self.own:
            with self._doing("Placing the mark") as (name, place):
                self._require_board(name, place(list(before), self.turn, square), self._last_move())
        self._carry_on()

    def _carry_on(self) -> None:
        self.turn = whose_turn(self.board)
        if self.moves:
            self._look_for_the_end()
        if "play_game" in self.own:
            self._replay()
        elif outcome(self.board) is None:
            with self._doing("Whose turn it is") as (name, ask):
                if (turn := ask(list(self.board))) != self.turn:
                    raise CodeError(f"`{name}` gave `{turn!r:.80}`, but it is {self.turn}'s turn.")
        self.outcome = outcome(self.board)
        if self.outcome is None and self.turn == self.computer:
            with self._doing("The computer") as (name, choose):
                square = choose(list(self.board), *([SLOPPINESS] if name == "sloppy_move" else []))
                if not hasattr(square, "__index__") or not is_valid_move(self.board, square):
                    raise CodeError(f"`{name}` chose `{square!r:.80}`, which is not a free square.")
            self._play(int(square), f"`{name}` chose square {square}.")

    def _replay(self) -> None:
        """A loop cannot wait for a click. So run it again from the start, up to the first move that is not known."""
        known = iter(self.moves)
        asked: list[tuple[Mark, Any]] = []

        def player(mark: Mark) -> Callable[[Board], Square]:
            def move(board: Board) -> Square:
                for square in known:
                    return square
                asked.append((mark, list(board) if isinstance(board, list) else board))
                raise _MoveNeeded

            return move

        with self._doing("The game loop") as (name, loop):
            try:
                with suppress(_MoveNeeded):
                    final = loop(player("X"), player("O"), self.size)
            except CodeError:
                if not asked:
                    raise
            is_over, standing = outcome(self.board) is not None, self._standing()
            if not asked:
                if not is_over:
                    raise CodeError(f"`{name}` ended the game, but {standing}.")
                self._require_board(name, final, self._last_move(), "returned")
                return
            mark, board = asked[0]
            self._require_board(name, board, self._last_move(), f"gave {mark}'s player")
            if is_over:
                raise CodeError(f"`{name}` asked {mark} for another move, but the game is over: {standing}.")
            if mark != self.turn:
                raise CodeError(f"`{name}` asked {mark} for a move, but it is {self.turn}'s turn.")

    def _look_for_the_end(self) -> None:
        board = list(self.board)
        with self._doing("Finding the end") as (name, use):
            if name == "outcome":
                said = use(board)
            elif name == "quick_winner":
                said = use(board, self.moves[-1], len(self.moves))
            elif name == "winner":
                said = use(board)
            elif name == "has_won":
                said = next((mark for mark in "XO" if use(list(board), mark)), None)
            else:
                lines = [{board[square - 1] for square in line} for line in use(self.size)]
                said = next((mark for mark in "XO" if {mark} in lines), None)
            if said != (outcome if name == "outcome" else winner)(self.board):
                none = "the game is not over" if name == "outcome" else "nobody has won"
                claims = {"X": "X has won", "O": "O has won", "draw": "it is a draw", None: none}
                claim = claims.get(said) if said is None or isinstance(said, str) else None
                did = f"Going by `{name}`, {claim}" if claim else f"`{name}` returned `{said!r:.80}`"
                raise CodeError(f"{did}. But {self._standing()}.")

    def _standing(self) -> str:
        """How the game stands by the rules."""
        if (mark := winner(self.board)) is not None:
            return f"{mark} has won, with {squares_named(full_lines(self.board, mark)[0])}"
        return f"nobody has a line, and {'there are free squares left' if EMPTY in self.board else 'the board is full'}"

    def _last_move(self) -> str:
        if not self.moves:
            return "Nobody has moved yet"
        return f"{other(whose_turn(self.board))} has just chosen square {self.moves[-1]}"

    def _require_board(self, name: str, board: Any, so_far: str, gave: str = "gave") -> None:
        if not is_board(board) or len(board) != self.size**2:
            raise CodeError(f"`{name}` {gave} `{board!r:.120}`, which is not a flat list of {self.size**2} squares.")
        for square, (theirs, right) in enumerate(zip(board, self.board, strict=True), start=1):
            if theirs != right:
                self.board = list(board)
                holds, should = ("nothing" if mark == EMPTY else f"`{mark!r:.20}`" for mark in (theirs, right))
                wanted = 'be free: `" "`' if right == EMPTY else f"have {should}"
                raise CodeError(
                    f"{so_far}. But `{name}` {gave} this board, with {holds} on square {square}. It should {wanted}."
                )
