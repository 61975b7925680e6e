"""The cases for the whole game: build it, click through it, and look at it after every click."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tictac.authoring.boards import SEED, last_moves, with_outcomes
from tictac.checking.cases import Case, Function, Reason, written
from tictac.checking.comparing.failure import Miss, shown
from tictac.checking.explaining import wording
from tictac.game.board import EMPTY, Board, Square, new_board
from tictac.game.moves import after_move, free_squares, place_mark
from tictac.game.rules import full_lines, outcome
from tictac.lessons.lesson11_widgets.buttons import (
    CALLS_PER_BUTTON,
    differing,
    face_words,
    faces_for,
    failed_click,
    was_in_a_callback,
    widgets,
)
from tictac.views.buttons import status_text
from tictac.views.clicking import NEW_GAME, Click, Screen, faces
from tictac.views.words import counted, listed, some_of

RIVALS_CLICK = 5

WRONG_SIGHT = "wrong sight"  # With this fault, `got` is a Sight.
NO_SQUARES = "no squares"
NO_RESTART = "no restart"
DISABLED = "disabled"


@dataclass(frozen=True)
class Sight:
    """What a game showed after some clicks."""

    clicks: tuple[Click, ...]
    faces: list[str]
    texts: list[str]


def _board_after(board: Board, click: Click, size: int) -> Board:
    if isinstance(click, str):
        return new_board(size)
    return after_move(board, click) if outcome(board) is None and board[click - 1] == EMPTY else board


class Game(Case):
    """With `rival`, a second game is made and clicked before this one is played."""

    def __init__(self, size: int, *clicks: Click, rival: bool = False) -> None:
        self._size, self.clicks, self.rival = size, clicks, rival
        self.calls = CALLS_PER_BUTTON * (size * size + len(clicks))
        self.boards = [new_board(size)]
        for click in clicks:
            self.boards.append(_board_after(self.boards[-1], click, size))
        self.statuses = [status_text(board) for board in self.boards]

    @property
    def size(self) -> int:
        return self._size

    @cached_property
    def _faces(self) -> list[list[str]]:
        return [faces_for(board) for board in self.boards]

    def run(self, function: Function) -> Miss | None:
        game = function(self.size)
        if not isinstance(game, widgets().Widget):
            did = "You returned a plain list." if isinstance(game, list) else wording.returned(game)
            return Miss("value", did, game, "It should return one widget, such as a `VBox`, that holds the rest.")
        screen = Screen(game)
        if miss := self._missing_parts(screen):
            return self._cut_short(miss, 0)
        if self.rival:
            if miss := failed_click(Screen(function(self.size)).button(RIVALS_CLICK), "a square of a second game"):
                return miss
            screen.look()
        for made in range(len(self.clicks) + 1):
            miss = (self._click(screen, made) if made else None) or self.compare(screen, made)
            if miss:
                return self._cut_short(miss, made)
        return None

    def _missing_parts(self, screen: Screen) -> Miss | None:
        count = len(self.boards[0])
        if len(screen.squares) != count:
            did = f"The widget that you returned holds {counted(len(screen.squares), 'button')} with a square's number."
            return Miss("conduct", did, wanted=f"It should hold {count}, showing `1` to `{count}`.", fault=NO_SQUARES)
        return None

    def _click(self, screen: Screen, made: int) -> Miss | None:
        click = self.clicks[made - 1]
        button, which = screen.button(click), _button_words(click)
        if button is None:
            did = f"The widget that you returned has no button that says `{click}`."
            return Miss("conduct", did, wanted="It needs one, in the box with the rest.", fault=NO_RESTART)
        if button.disabled:  # A person cannot click it either.
            if self.boards[made] == self.boards[made - 1]:
                return None
            did = f"{self._story(made - 1)} {which} cannot be clicked, because its `disabled` is True."
            should = "It should be ready for a click."
            return Miss("conduct", did, wanted=should, board=self.boards[made - 1], fault=DISABLED)
        miss = failed_click(button, which)
        if miss is not None:
            earlier = f"{self._story(made - 1)} the game looked like this. " if made > 1 else ""
            miss.did, miss.board = earlier + wording.what_happened(miss), self.boards[made - 1]
            miss.squares = [] if isinstance(click, str) else [click]
            miss.wanted = f"On the page, that would show no error. The click should {self._effect(made)}."
            return miss
        screen.look()
        return self._missing_parts(screen)

    def compare(self, screen: Screen, made: int) -> Miss | None:
        """Whether the game shows what it should after so many clicks."""
        found, wanted, status = faces(screen.squares), self._faces[made], self.statuses[made]
        if found == wanted and any(status.lower() in text.lower() for text in screen.texts):
            return None
        sight = Sight(self.clicks[:made], found, screen.texts)
        if found != wanted:
            squares = differing(found, wanted)
            showing = some_of([f"square {n} shows {face_words(found[n - 1])}" for n in squares], 3)
            ignored = made and self.boards[made] == self.boards[made - 1]
            should = (
                f"The last click should {self._effect(made)}." if ignored else "The buttons should show this board."
            )
            did = f"{self._story(made)} {showing}."
            return Miss("conduct", did, sight, should, self.boards[made], squares, fault=WRONG_SIGHT)
        words = [f"`{shown(text)}`" for text in screen.texts if text.strip()]
        says = f"the label says {some_of(words, 3)}" if words else "there is no label with any words on it"
        should = f"{'It' if words else 'A label'} should say `{status!r}`."
        return Miss("conduct", f"{self._story(made)} {says}.", sight, should, self.boards[made], (), fault=WRONG_SIGHT)

    def _story(self, made: int) -> str:
        clicks = [f"`{click}`" if isinstance(click, str) else click for click in self.clicks[:made]]
        after = f"After clicking {listed(clicks, 'and then')}," if made else "Before any click,"
        if self.rival:
            return f"It made a second game too, and clicked {RIVALS_CLICK} in that. Then it went to the first. {after}"
        return after

    def _effect(self, made: int) -> str:
        click, before = self.clicks[made - 1], self.boards[made - 1]
        if isinstance(click, str):
            return "start a new game"
        if outcome(before) is not None:
            return "change nothing, because the game is over"
        if before[click - 1] != EMPTY:
            return "change nothing, because the square is taken"
        return f"put {self.boards[made][click - 1]} on square {click}"

    def _cut_short(self, miss: Miss, made: int) -> Miss:
        miss.code = lambda name: self._code(name, self.clicks[:made])
        return miss

    def _code(self, name: str, clicks: Sequence[Click]) -> str:
        game = "first" if self.rival else self.call(name)
        start = f"first = {self.call(name)}; click_on({self.call(name)}, {RIVALS_CLICK}); " if self.rival else ""
        return start + (f"click_on({game}, {', '.join(map(written, clicks))})" if clicks else game)

    def code(self, name: str) -> str:
        return self._code(name, self.clicks)

    def call(self, name: str) -> str:
        return f"{name}({self.size})"

    def wanted(self, miss: Miss) -> Reason:
        if was_in_a_callback(miss) and miss.kind != "error":
            return "A callback should deal with its one click, and then end.", ()
        return "It should build the game and return it, before anything is clicked.", ()


def _button_words(click: Click) -> str:
    return f"the `{click}` button" if isinstance(click, str) else f"square {click}"


def _endings(size: int) -> list[Board]:
    """Final boards: each line won by each player, and some draws. On 3×3, every draw, and wins of every length."""
    found: dict[object, Board] = {}
    for board, result in with_outcomes():
        if len(board) == size * size and result is not None:
            lines = tuple(full_lines(board, result))
            if size == 3:
                found.setdefault((result, lines, board.count(EMPTY)) if lines else tuple(board), board)
            else:
                found.setdefault((result, lines if size == 4 else None), board)
    return list(found.values())


def _moves_to(board: Board, dice: random.Random) -> list[Square]:
    moves: list[Square] = []
    while "X" in board:
        moves.insert(0, dice.choice(last_moves(board)))
        board = place_mark(board, EMPTY, moves[0])
    return moves


def _whole_games(size: int, dice: random.Random) -> Iterator[Game]:
    """Each has a click on a taken square, a click after the end, and the start of a second game."""
    for ending in _endings(size):
        moves = _moves_to(ending, dice)
        pause = dice.randrange(1, len(moves))
        slip, late = dice.choice(moves[:pause]), dice.choice(free_squares(ending) or moves)
        yield Game(size, *moves[:pause], slip, *moves[pause:], late, NEW_GAME, *dice.sample(moves, 2))


def game_cases() -> list[Case]:
    widgets()
    dice = random.Random(SEED)
    openings: list[list[Click]] = [[], [1], [1, 2], [1, 1], [1, 2, 1], [1, NEW_GAME, 2], [1, 4, 2, 5, 3, 6]]
    return [
        *(Game(3, *clicks) for clicks in openings),
        Game(3, 1, rival=True),
        *(game for size in (3, 4, 5) for game in _whole_games(size, dice)),
    ]
