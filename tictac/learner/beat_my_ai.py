"""`beat_my_ai`: the proof that a player never loses on 3×3, or the shortest game that beats it."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any

from tictac.checker.comparing.equality import one_of
from tictac.checker.comparing.trial import RandomWatcher
from tictac.checker.explaining.wording import STOOD_IN
from tictac.checker.stand_ins import is_stub
from tictac.course.published import course_here
from tictac.game.board import Board, Mark, Square, new_board
from tictac.game.loop import Player, player_name
from tictac.game.moves import after_move, free_squares, other, whose_turn
from tictac.game.positions import position_outcomes
from tictac.game.rules import winner
from tictac.game.search import best_moves, minimax
from tictac.learner.play import describe, steps_for_a_move, unfit_object, unwritten_helpers
from tictac.runtime.failure import Miss, shown
from tictac.runtime.guard import Guard
from tictac.runtime.memoizing import Memoizer
from tictac.runtime.reachable import Reach
from tictac.runtime.steps import step_counter
from tictac.views import html
from tictac.views.picture import picture
from tictac.views.words import counted, listed, plain
from tictac.views.working import working

ASKS_WITH_CHANCE = 16
ALL_STEPS = 150_000_000


@dataclass(repr=False)
class Challenge:
    """`beaten` is whether a way to beat the player was found, and `proven` whether there is certainly none."""

    name: str
    beaten: bool = False
    proven: bool = False
    mark: Mark | None = None  # the side that it was playing when it lost
    moves: list[Square] = field(default_factory=list)
    losing_move: int | None = None  # counted from 1
    lines: list[str] = field(default_factory=list)
    only_as: Mark | None = None  # the side that was tried, if it was not both

    @property
    def headline(self) -> str:
        if self.beaten:
            return f"✗ {self.name} can be beaten." if self.losing_move else f"✗ {self.name} cannot finish every game."
        if self.proven:
            return f"✓ {self.name} never loses{f' as {self.only_as}' if self.only_as else ''}."
        return f"○ Nothing is proved about {self.name}."

    def _frames(self) -> list[Any]:
        frames, board = [], new_board()
        for number, square in enumerate(self.moves, start=1):
            caption = f"{number}. {whose_turn(board)} takes {square}"
            board = after_move(board, square)
            is_the_slip = number == self.losing_move
            frames.append(
                picture(board, [square] * is_the_slip, {}, f"{number}. The losing move" if is_the_slip else caption)
            )
        return frames

    def __repr__(self) -> str:
        return "\n\n".join(["\n".join([self.headline, *map(plain, self.lines)]), *map(repr, self._frames())])

    def _repr_html_(self) -> str:
        accent = html.RED if self.beaten else html.GREEN if self.proven else html.GREY
        frames = (frame.html for frame in self._frames())
        return html.card(accent, html.heading(self.headline), *map(html.paragraph, self.lines), *frames)


@working("Trying every game...")
def beat_my_ai(player: Player, mark: Mark | None = None) -> Challenge:
    """Try every way to play against a player function on 3×3. It plays as X and as O, or only as `mark`."""
    name = player_name(player)
    if problem := unfit_object(player):
        return Challenge(name, lines=[problem])
    if not callable(player):
        return Challenge("that", lines=[f"`{shown(player)}` is not a function. Give just your player's name."])
    if mark not in (None, "X", "O"):
        return Challenge(name, lines=[f'The mark that it plays should be `"X"` or `"O"`, and not `{shown(mark)}`.'])
    if is_stub(player):
        return Challenge(name, lines=[f"Finish `{name}` first, then run this cell again."])
    search = _Search(player)
    search.run([mark] if mark else ["X", "O"])
    result = _report(name, search, mark)
    result.lines += [STOOD_IN["not attempted"].format(helper) for helper in search.stand_ins]
    searches = (each for each in course_here().exercises.values() if each.searches)
    if ours := [f"`{each.name}`" for each in searches if search.reach.value_of(each.name) is each.reference]:
        result.lines.append(f"It leans on the ready-made {listed(ours)}, and not on a search of your own.")
    return result


def _report(name: str, search: "_Search", mark: Mark | None) -> Challenge:
    if search.trouble is not None:
        return _report_trouble(name, search)
    if search.game is not None:
        return _report_loss(name, search)
    tried = f"as {mark or 'X and as O'}, in {counted(search.positions, 'position')}"
    if search.gave_up:
        return Challenge(name, lines=[f"It did not lose {tried}, but trying the rest would take too long."])
    if search.uses_randomness:
        return Challenge(
            name,
            lines=[
                f"It did not lose. Every reply was tried {tried}, and it was asked {ASKS_WITH_CHANCE} times in each.",
                "But it uses chance, so it may have a move that did not happen in these games. That is not a proof.",
            ],
        )
    proof = f"Every reply was tried {tried}. No game is left, so this is a proof."
    return Challenge(name, proven=True, lines=[proof], only_as=mark)


class _Search:
    """Goes through the games breadth first, so the first loss that it meets is a shortest one."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self.reach = Reach(player)
        self.stand_ins = unwritten_helpers(self.reach)
        self.uses_randomness = self.reach.hides_randomness
        self.positions = 0
        self.gave_up = False
        self.game: tuple[Mark, list[Square]] | None = None
        self.trouble: Miss | None = None

    def run(self, marks: list[Mark]) -> None:
        outcomes = position_outcomes()
        waiting: deque[tuple[Mark, Board, list[Square]]] = deque((mark, new_board(), []) for mark in marks)
        seen = set()
        with Guard(self.reach, self.stand_ins, shared=Memoizer(self.reach)) as guard:
            rng = RandomWatcher()
            while waiting and not self.gave_up:
                mark, board, moves = waiting.popleft()
                squares = self._choices(guard, rng, board) if whose_turn(board) == mark else free_squares(board)
                if self.trouble is not None:
                    self.game = mark, moves
                    return
                self.gave_up = step_counter.used > ALL_STEPS
                for square in squares:
                    after = after_move(board, square)
                    if outcomes[tuple(after)] == other(mark):
                        self.game = mark, [*moves, square]
                        return
                    if outcomes[tuple(after)] is None and (mark, *after) not in seen:
                        seen.add((mark, *after))
                        waiting.append((mark, after, [*moves, square]))

    def _choices(self, guard: Guard, rng: RandomWatcher, board: Board) -> list[Square]:
        """Every move that the player is seen to make here. It is asked at least twice, in case it varies."""
        self.positions += 1
        found: list[Square] = []
        free = frozenset(free_squares(board))
        for asked in range(ASKS_WITH_CHANCE):
            if asked >= 2 and not self.uses_randomness:
                break
            reply = guard.attempt(lambda copy: [self._player(copy)], list(board), steps_for_a_move(board))
            guard.pause()
            if isinstance(reply, Miss) or not one_of(reply[0], free):
                did = (
                    ""
                    if isinstance(reply, Miss)
                    else f"`{player_name(self._player)}` chose `{shown(reply[0])}`, which is not free."
                )
                self.trouble = reply if isinstance(reply, Miss) else Miss("value", did)
                return []
            found += [] if reply[0] in found else [int(reply[0])]
            self.uses_randomness |= rng.was_used() or len(found) > 1
        return found


def _report_loss(name: str, search: _Search) -> Challenge:
    assert search.game is not None
    mark, moves = search.game
    boards = [new_board()]
    for square in moves:
        boards.append(after_move(boards[-1], square))
    lost = -1 if mark == "X" else 1
    # Its opponent may have blundered too, so the losing move is the last one made from a position that could be saved.
    slip = max(made for made, board in enumerate(boards[:-1]) if whose_turn(board) == mark and minimax(board) != lost)
    kind = (
        "This is the shortest game found. It uses chance, so it will not always play like this"
        if search.uses_randomness
        else "No shorter game beats it"
    )
    return Challenge(
        name,
        beaten=True,
        mark=mark,
        moves=moves,
        losing_move=slip + 1,
        lines=[
            f"Playing {mark}, it loses to {winner(boards[-1])} in {len(moves)} moves. {kind}.",
            f"It went wrong on move {slip + 1}, with square {moves[slip]}. "
            f"Square {listed(best_moves(boards[slip]), 'or')} would have saved it.",
        ],
    )


def _report_trouble(name: str, search: _Search) -> Challenge:
    assert search.game is not None and search.trouble is not None
    mark, moves = search.game
    when = f"after {'these moves' if moves[1:] else 'this move'}" if moves else "on the empty board"
    if search.trouble.kind == "endless":
        stopped = f"Playing {mark}, it did not finish choosing a move {when}, so it was stopped."
        doubt = "It may have an endless loop, or it may only be slow. That says nothing about how well it plays."
        return Challenge(name, mark=mark, moves=moves, lines=[stopped, doubt])
    lines = [f"Playing {mark}, it forfeits the game {when}.", *describe(name, search.trouble).split("\n")]
    return Challenge(name, beaten=True, mark=mark, moves=moves, lines=lines)
