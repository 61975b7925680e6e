"""Each kind of fault, and one sighting of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tictac.referee.board_reader import Position
from tictac.referee.game import Game


class Kind(NamedTuple):
    group: str
    headline: str
    nudge: str


KINDS = {
    "crash": Kind("rules", "It breaks down in a game with only legal moves.", ""),
    "wrong-turn": Kind(
        "rules",
        "A move does not put the right mark on the right square.",
        "Follow the last move through your code. Which mark is written, and where? When does the turn pass? Is the "
        "board made only once?",
    ),
    "computer-illegal": Kind(
        "rules",
        "The computer does not make a legal move.",
        "Does it choose only among the free squares, and does it always find one?",
    ),
    "early-end": Kind(
        "rules",
        "The game ends too soon.",
        "It should ask for the next move here. What stops it from going round again?",
    ),
    "missed-win": Kind(
        "rules",
        "The game goes on after a win.",
        "Does your code look for three in a row on these squares? Does it look for the player who has just moved, and "
        "does finding it end the game?",
    ),
    "missed-draw": Kind(
        "rules",
        "The game goes on when the board is full.",
        "What ends the game when nobody has a line and no square is free?",
    ),
    "wrong-result": Kind(
        "rules",
        "It announces the wrong result.",
        "Look at what is tested after the last move, in what order, and whose turn it is by then.",
    ),
    "bad-input-crash": Kind(
        "input",
        "A slip of the finger breaks the game.",
        "Look at a reply before you use it, and keep asking until it names a free square.",
    ),
    "bad-input-accepted": Kind(
        "input",
        "A reply that is no move counts as one.",
        "After such a reply, the board must be as it was, and the same player must be asked again.",
    ),
}


@dataclass(frozen=True)
class Sighting:
    id: str
    game: Game
    screen: int  # the one on which it shows
    board: Position
    message: str
    squares: Sequence[int] = ()  # to mark on the board, as indexes


class CannotTell(Exception):
    """Why a game shows neither a fault nor that there is none."""
