"""Each kind of fault, and one sighting of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tictac.referee.drivers.program import Transcript
from tictac.referee.game import Game
from tictac.referee.grid import Position


class Kind(NamedTuple):
    group: str
    headline: str
    nudge: str


KINDS = {
    "crash": Kind("rules", "It fails in a game with only legal moves.", ""),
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
        "It should ask for the next move here. What stops it from going through its loop again?",
    ),
    "missed-win": Kind(
        "rules",
        "The game goes on after a win.",
        "Does your code look for a line on these squares? Does it look for the player who has just moved, and "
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
    "no-result": Kind(
        "rules",
        "It does not say who won.",
        "Which variable holds the winner when the game ends? Is its value in what you print?",
    ),
    "second-game": Kind(
        "rules",
        "Playing again goes wrong.",
        "What does the first game leave behind? The board, the turn and any count must all start again. And which "
        "replies does your code take for yes, and for no?",
    ),
    "wrong-tally": Kind(
        "rules",
        "The score is wrong.",
        "Whose count goes up after a win? Is the score made only once, before the first game?",
    ),
    "bad-input-crash": Kind(
        "input",
        "A typing mistake breaks the game.",
        "Look at a reply before you use it, and keep asking until it names a free square.",
    ),
    "bad-input-accepted": Kind(
        "input",
        "A reply that is not a valid move counts as one.",
        "After such a reply, the board must be as it was, and the same player must be asked again.",
    ),
    "misleading-prompt": Kind(
        "input",
        "Its question names the wrong squares.",
        "A player types what the question asks for. Change the question, or the code that reads the reply.",
    ),
}


@dataclass(frozen=True)
class FaultFound:
    id: str
    game: Game
    screen: int  # the one on which it shows
    board: Position
    message: str
    squares: Sequence[int] = ()  # to mark on the board, as indexes
    transcript: Transcript | None = None  # if it goes on after the game's own


class CannotTell(Exception):
    """Why a game shows neither a fault nor that there is none."""
