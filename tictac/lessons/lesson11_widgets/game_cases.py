"""The cases for the whole game: build it, click through it, and look at it after every click."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tictac.authoring.boards import SEED, last_moves, with_outcomes
from tictac.authoring.cases import Function, Miss, Reason, Via, ViaCall, written
from tictac.authoring.display import (
    NEW_GAME,
    Click,
    Screen,
    counted,
    faces,
    listed,
    shown,
    some_of,
    status_text,
    wording,
)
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


class Game:
    """Some clicks, and what the game should show after each. With `rival`, a second game is made and clicked first."""

    def __init__(self, size: int, *clicks: Click, rival: bool = False) -> None:
        self.size, self.clicks, self.rival = size, clicks, rival
        self.boards = [new_board(size)]
        for click in clicks:
            self.boards.append(_board_after(self.boards[-1], click, size))
        self.statuses = [status_text(board) for board in self.boards]

    def expected(self) -> list[tuple[list[str], str]]:
        return list(zip(map(faces_for, self.boards), self.statuses, strict=True))


def sights(clickable_game: Function, game: Game) -> Iterator[Sight | Miss]:
    """What the learner's game shows at the start, and after each click."""
    widget = clickable_game(game.size)
    if not isinstance(widget, widgets().Widget):
        did = "You returned a plain list." if isinstance(widget, list) else wording.returned(widget)
        yield Miss("value", did, widget, "It should return one widget, such as a `VBox`, that holds the rest.")
    screen = Screen(widget)
    if miss := _missing_squares(game, screen):
        yield _cut_short(game, miss, 0)
    if game.rival:
        if miss := failed_click(Screen(clickable_game(game.size)).button(RIVALS_CLICK), "a square of a second game"):
            yield miss
        screen.look()
    for made in range(len(game.clicks) + 1):
        miss = _click(game, screen, made) if made else None
        yield _cut_short(game, miss, made) if miss else Sight(game.clicks[:made], faces(screen.squares), screen.texts)


def _missing_squares(game: Game, screen: Screen) -> Miss | None:
    count = game.size**2
    if len(screen.squares) != count:
        did = f"The widget that you returned holds {counted(len(screen.squares), 'button')} with a square's number."
        return Miss("conduct", did, wanted=f"It should hold {count}, showing `1` to `{count}`.", fault=NO_SQUARES)
    return None


def _click(game: Game, screen: Screen, made: int) -> Miss | None:
    click = game.clicks[made - 1]
    button, which = screen.button(click), _button_words(click)
    if button is None:
        did = f"The widget that you returned has no button that says `{click}`."
        return Miss("conduct", did, wanted="It needs one, in the box with the rest.", fault=NO_RESTART)
    if button.disabled:  # A person cannot click it either.
        if game.boards[made] == game.boards[made - 1]:
            return None
        did = f"{_story(game, made - 1)} {which} cannot be clicked, because its `disabled` is True."
        return Miss(
            "conduct", did, wanted="It should be ready for a click.", board=game.boards[made - 1], fault=DISABLED
        )
    miss = failed_click(button, which)
    if miss is not None:
        earlier = f"{_story(game, made - 1)} the game looked like this. " if made > 1 else ""
        miss.did, miss.board = earlier + wording.what_happened(miss), game.boards[made - 1]
        miss.squares = [] if isinstance(click, str) else [click]
        miss.wanted = f"The click should {_effect(game, made)}."
        return miss
    screen.look()
    return _missing_squares(game, screen)


def _shows(sight: Sight, expected: tuple[list[str], str]) -> bool:
    wanted, status = expected
    return sight.faces == wanted and any(status.lower() in text.lower() for text in sight.texts)


def _wrong_sight(case: ViaCall, seen: list[Sight]) -> Miss:
    game, sight, made = case.game, seen[-1], len(seen) - 1
    wanted, status = case.expected[made]
    if squares := differing(sight.faces, wanted):
        what = some_of([f"square {n} shows {face_words(sight.faces[n - 1])}" for n in squares], 3)
        ignored = made and game.boards[made] == game.boards[made - 1]
        should = f"The last click should {_effect(game, made)}." if ignored else "The buttons should show this board."
    else:
        words = [f"`{shown(text)}`" for text in sight.texts if text.strip()]
        what = f"the label says {some_of(words, 3)}" if words else "there is no label with any words on it"
        should = f"{'It' if words else 'A label'} should say `{status!r}`."
    miss = Miss(
        "conduct", f"{_story(game, made)} {what}.", sight, should, game.boards[made], squares, fault=WRONG_SIGHT
    )
    return _cut_short(game, miss, made)


def _story(game: Game, made: int) -> str:
    clicks = [f"`{click}`" if isinstance(click, str) else click for click in game.clicks[:made]]
    after = f"After clicking {listed(clicks, 'and then')}," if made else "Before any click,"
    if game.rival:
        return f"It made a second game too, and clicked {RIVALS_CLICK} in that. Then it went to the first. {after}"
    return after


def _effect(game: Game, made: int) -> str:
    click, before = game.clicks[made - 1], game.boards[made - 1]
    if isinstance(click, str):
        return "start a new game"
    if outcome(before) is not None:
        return "change nothing, because the game is over"
    if before[click - 1] != EMPTY:
        return "change nothing, because the square is taken"
    return f"put {game.boards[made][click - 1]} on square {click}"


def _cut_short(game: Game, miss: Miss, made: int) -> Miss:
    miss.code = lambda name: _code(game, name, game.clicks[:made])
    return miss


def _code(game: Game, name: str, clicks: Sequence[Click]) -> str:
    call = f"{name}({game.size})"
    start, first = (f"first = {call}; click_on({call}, {RIVALS_CLICK}); ", "first") if game.rival else ("", call)
    return start + (f"click_on({first}, {', '.join(map(written, clicks))})" if clicks else first)


def _wanted(case: ViaCall, miss: Miss) -> Reason:
    if was_in_a_callback(miss) and miss.kind != "error":
        return "A callback should deal with its one click, and then end.", ()
    return "It should build the game and return it, before anything is clicked.", ()


CLICKING = Via(
    sights,
    matches=_shows,
    miss=_wrong_sight,
    wanted=_wanted,
    code=lambda case, name: _code(case.game, name, case.clicks),
    call=lambda case, name: f"{name}({case.size})",
    calls=lambda case: CALLS_PER_BUTTON * (case.size**2 + len(case.clicks)),
)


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


def _moves_to(board: Board, rng: random.Random) -> list[Square]:
    moves: list[Square] = []
    while "X" in board:
        moves.insert(0, rng.choice(last_moves(board)))
        board = place_mark(board, EMPTY, moves[0])
    return moves


def _whole_games(size: int, rng: random.Random) -> Iterator[Game]:
    """Each has a click on a taken square, a click after the end, and the start of a second game."""
    for ending in _endings(size):
        moves = _moves_to(ending, rng)
        pause = rng.randrange(1, len(moves))
        slip, late = rng.choice(moves[:pause]), rng.choice(free_squares(ending) or moves)
        yield Game(size, *moves[:pause], slip, *moves[pause:], late, NEW_GAME, *rng.sample(moves, 2))


def game_cases() -> list[Game]:
    widgets()
    rng = random.Random(SEED)
    openings: list[list[Click]] = [[], [1], [1, 2], [1, 1], [1, 2, 1], [1, NEW_GAME, 2], [1, 4, 2, 5, 3, 6]]
    return [
        *(Game(3, *clicks) for clicks in openings),
        Game(3, 1, rival=True),
        *(game for size in (3, 4, 5) for game in _whole_games(size, rng)),
    ]
