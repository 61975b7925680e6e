"""Whether a running score goes up for the winner, and only for the winner."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tictac.referee.checks import words
from tictac.referee.checks.play import Baseline
from tictac.referee.drivers.program import Program
from tictac.referee.faults import FaultFound
from tictac.referee.game import Game
from tictac.referee.grid import OTHER
from tictac.referee.learning.setup import Setup

RUNNING = re.compile(
    r"(?i)score|\b(?:wins|won|draws|ties)\b|points?\b|tally|total|placar|pontos|puntos|marcador|victor|punkte|stand"
)
DRAWS = {"DRAWS", "TIES", "DRAW", "TIE", "EMPATES", "NULS", "UNENTSCHIEDEN"}
MOST_WORDS_BETWEEN = 4  # a name and its number


class Tally:
    def __init__(self, program: Program, baseline: Baseline) -> None:
        self._program, self._baseline = program, baseline
        self.was_followed = False  # through more than one game

    def fault_in(self, sitting: Sequence[Game]) -> FaultFound | None:
        """A score may be shown at a game's end, as the next one starts, or only when the players have had enough."""
        transcript, before = sitting[-1].transcript, dict[str, int]()
        if len(sitting) == 1 and transcript.ending == "asks" and not sitting[0].setup.is_window:
            transcript = self._program.replay([*transcript.replies, "n"], transcript.seed)
            if not sitting[0].is_repeated_in(transcript):
                return None
        ends = [game.turns[0].screen for game in sitting[1:]] or [len(transcript.screens) - 1]
        for number, (game, end) in enumerate(zip(sitting, ends, strict=False)):
            owners = words.names_in(game).sure | dict.fromkeys(DRAWS, "draw")
            text = "\n".join(transcript.screens[game.turns[-1].screen : end + 1])
            scores = dict(self._scores(text.split("\n"), owners, game.setup))
            gains = {owners[name]: score - before.get(name, 0) for name, score in scores.items()}
            is_a_score = {"X", "O"} <= gains.keys() and (
                scores.keys() == before.keys() if number else 0 in (gains["X"], gains["O"])
            )
            if not is_a_score or min(gains.values()) < 0:  # What goes down is something else, such as wins in a row.
                return None
            is_running = len(sitting) > 1 and bool(RUNNING.search(text))
            if message := _wrong_in(gains, game, is_running, is_first=number == 0):
                return FaultFound("wrong-tally", game, end, game.board, message, transcript=transcript)
            self.was_followed |= number > 0 and is_running
            before = scores
        return None

    def _scores(self, lines: list[str], owners: dict[str, str], setup: Setup) -> Iterator[tuple[str, int]]:
        asked = {_without_names(line, owners) for line in setup.question.split("\n")}
        for above, line in pairwise(["", *lines]):
            found = words.tokens(line)
            if found and all(map(str.isdecimal, found)):  # A table has its names in the line above.
                headings = [each for each in words.tokens(above) if each != "PLAYER"]
                if len(headings) == len(found) and all(each in owners and not each.isdigit() for each in headings):
                    yield from zip(headings, map(int, found), strict=True)
                continue
            # A number that is not 0 during the first game counts something else.
            is_usual = self._baseline.is_usual(line) or _without_names(line, owners) in asked
            is_other = is_usual and any(each.isdecimal() and int(each) for each in found)
            if setup.reader.words(line) and not is_other and not self._baseline.varies(line):
                yield from scores_in(line, owners).items()


def _without_names(line: str, owners: dict[str, str]) -> tuple[str, ...]:
    """Players may swap marks between games."""
    return tuple(each for each in words.tokens(line) if each not in owners or each.isdigit())


def scores_in(line: str, owners: dict[str, str]) -> dict[str, int]:
    """The number beside each name, as in "X: 2, O: 1" or "X 2 - 1 O"."""
    found: dict[str, int] = {}
    name, distance, numbers = "", 0, list[int]()
    for token in () if words.LOSING.search(line) else words.tokens(line):
        distance += 1
        if token in owners and not token.isdigit():
            if len(numbers) == 2 and distance == 3:
                found[token] = numbers[1]
            name, distance, numbers = token, 0, []
        elif name and token.isdecimal() and distance <= MOST_WORDS_BETWEEN and len(token) < 6:
            found[name] = (numbers or [int(token)])[0]
            numbers.append(int(token))
    return found


def _wrong_in(gains: dict[str, int], game: Game, is_running: bool, is_first: bool) -> str:
    winner = str(game.result)
    if winner == "draw":
        if gains["X"] != gains["O"] and is_running:
            return "Nobody has won, but one player's score goes up more than the other's."
        return "Nobody has won, but its count of draws does not go up." if is_running and gains.get("draw") == 0 else ""
    if gains[winner] == 0 and gains[OTHER[winner]] and (is_running or is_first):
        return f"{game.setup.called(winner)} has won, but the other player's score goes up."
    return (
        f"{game.setup.called(winner)} has won, but their score does not go up."
        if is_running and not gains[winner]
        else ""
    )
