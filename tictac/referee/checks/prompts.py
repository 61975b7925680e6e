"""Whether the range that a question names is the one that the program takes."""

import re

from tictac.referee.drivers.program import last_line
from tictac.referee.faults import FaultFound
from tictac.referee.game import Game

RANGE = re.compile(
    r"(?i)(?<![\d.-])(\d\d?) ?(?:-|–|~|\.\.+|to|and|through|a|à|al|até|bis|y|e|et|und) ?(\d\d?)(?![\d-])"
)
LIST = re.compile(r"(?i)(?<![\d, ]) ?(\d)[,/] ?\d(?:[,/]|,? or) ?(\d)(?! ?[\d,/])")


def misleading_prompt(game: Game) -> FaultFound | None:
    setup, parts = game.setup, game.setup.notation.parts
    taken = {(int(part[0]), int(part[-1])) for part in parts if part[0].isdigit()}
    if setup.is_window or len(taken) != 1 or (parts[1:] and "-" in setup.notation.form):
        return None
    ((lowest, highest),) = taken
    asked = [*filter(None, [last_line(setup.question), last_line(setup.second_question)])]
    found = [each for line in asked for pattern in (RANGE, LIST)[: len(parts)] for each in pattern.finditer(line)]
    # A range of another length is about something else, such as an example move.
    named = {
        (int(each[1]), int(each[2])): each[0]
        for each in found
        if abs(int(each[2]) - int(each[1]) - highest + lowest) <= 1
    }
    named = {(low, high): text for (low, high), text in named.items() if low <= 1 and high > 1}
    if not named or (lowest, highest) in named:
        return None
    (low, high), text = next(iter(named.items()))
    if (
        high == highest
        and low == 0
        and re.search(r"(?<!\d)0(?!\d)", " ".join(setup.reader.words(setup.question)).replace(text, ""))
    ):
        return None  # It has said what 0 is for.
    message = f"It asks for `{text.strip()}`, but the moves that it takes are {lowest} to {highest}."
    return FaultFound("misleading-prompt", game, game.turns[0].screen, game.turns[0].board, message)
