"""Whether a program announces the right result. A win passes only on words that show who won."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tictac.game.board import EMPTY
from tictac.referee.checks import words
from tictac.referee.checks.play import Baseline
from tictac.referee.checks.tally import scores_in
from tictac.referee.drivers.program import Program, shape
from tictac.referee.drivers.window import HIGHLIGHTED
from tictac.referee.faults import CannotTell, FaultFound
from tictac.referee.game import Game
from tictac.referee.grid import OTHER
from tictac.referee.learning.setup import Setup

ENGLISH = re.compile(r"(?i)\b(?:wins?|won|winner|over|victory|row)\b")
LINES_SHOWN = 6


@dataclass(frozen=True)
class Ending:
    """One thing that it says, of one result."""

    winner: str  # or "draw"
    is_full: bool
    said: frozenset[str]
    start: tuple[str, str]  # the first mark and the first screen, since a toss may decide who is who
    game: Game = field(compare=False)


class Results:
    """`games` were each played to a proper end."""

    def __init__(self, program: Program, setup: Setup, baseline: Baseline, games: Sequence[Game]) -> None:
        self._program, self._setup, self._baseline = program, setup, baseline
        self._endings = list(dict.fromkeys(map(self._ending_of, sorted(games, key=lambda game: len(game.turns)))))
        self._draws = [each for each in self._endings if each.winner == "draw"]
        self._wins = [each for each in self._endings if each.winner != "draw"]
        self._always = frozenset.intersection(*(each.said for each in self._endings)) if self._draws else frozenset()
        shapes = [set(map(shape, each.said)) for each in self._endings]
        self._shapes_always = set.intersection(*shapes) if self._draws else set()
        self.doubts: list[str] = []

    def faults(self) -> Iterator[FaultFound]:
        """Afterwards, `doubts` has whatever was not shown to be right."""
        for draw in self._draws[:1]:
            for win in [win for win in self._wins if win.said == draw.said][:1]:
                if self._after_enter(win.game) != self._after_enter(draw.game):
                    self.doubts.append("It seems to show the result only after another question has been answered.")
                    return
        of_quick_wins = {win.said: win for win in self._wins if self._own_lines(win) and not win.is_full}
        of_draws = {draw.said for draw in self._draws} - of_quick_wins.keys()
        telling = [said for said in of_draws if not all(said <= win.said for win in self._wins)]
        for ending in self._endings:
            try:
                if ending.winner == "draw":
                    fault = self._in_a_draw(ending, of_quick_wins)
                else:
                    fault = self._like_a_draw(ending, telling) or self._in_a_win(ending)
                yield from filter(None, [fault])
            except CannotTell as doubt:
                self.doubts.append(str(doubt))

    def wrong_winners(self) -> Iterator[FaultFound]:
        """Only those that are plain from a win's own words."""
        for win in self._wins:
            right, wrong = self._claims_on(win)
            if wrong and not right:
                yield self._naming_the_loser(win, wrong[0])

    def side_by_side(self) -> list[tuple[str, str]]:
        """One ending of each kind, for a person to judge."""
        blocks = []
        for winner in ("X", "O", "draw"):
            for each in [each for each in self._endings if each.winner == winner][:1]:
                whose = f"{self._setup.reader.marks.get(winner)}"
                if self._setup.has_computer:
                    whose = "the person" if winner == each.game.first_mark else "the computer"
                lines = self._baseline.news(each.game.screen(each.game.turns[-1]))[:LINES_SHOWN]
                text = "\n".join(dict.fromkeys(line.strip()[:100] for line in lines)) or "(nothing)"
                blocks.append(("After a draw:" if winner == "draw" else f"When {whose} has won:", text))
        return blocks

    def _ending_of(self, game: Game) -> Ending:
        said = frozenset(self._baseline.news(game.screen(game.turns[-1])))
        start = (game.first_mark, game.screen(game.turns[0]))
        return Ending(str(game.result), EMPTY not in game.board, said, start, game)

    def _own_lines(self, ending: Ending) -> list[str]:
        """Without what it says after every game, such as a running score."""
        lines = sorted(ending.said - self._always)
        return [line for line in lines if not (shape(line) in self._shapes_always and _is_a_score(line))]

    def _in_a_draw(self, draw: Ending, of_quick_wins: dict[frozenset[str], Ending]) -> FaultFound | None:
        if alike := of_quick_wins.get(draw.said):
            winner = self._setup.called(alike.winner)
            return self._fault(draw, f"Nobody has won, and it says just what it says in a game that {winner} wins.")
        lines, names = self._own_lines(draw), words.names_in(draw.game)
        claims = [each for line in lines for each in words.claims_in(line, names)]
        of_one = [each for each in claims if all(other.mark == each.mark for other in claims)]
        if won := [each.line for each in of_one if each.has_won and each.is_sure]:
            return self._fault(draw, f"Nobody has won, but it names a winner: `{won[0].strip()[:80]}`")
        if not lines:
            raise CannotTell("When the board is full and nobody has won, it ends without saying that it is a draw.")
        said_of_a_win = {line for win in self._wins if not win.is_full for line in win.said}
        if any(each.has_won for each in of_one) or said_of_a_win.issuperset(lines):
            raise CannotTell("The referee cannot tell whether what it says after a draw means a draw.")
        return None

    def _like_a_draw(self, win: Ending, of_draws: list[frozenset[str]]) -> FaultFound | None:
        winner = self._setup.called(win.winner)
        for draw in [each for each in self._draws if each.said in of_draws and self._own_lines(each)]:
            if self._own_lines(draw) == self._own_lines(win):
                return self._fault(win, f"{winner} has won, and it says just what it says after a draw.")
            if win.said.issuperset(self._own_lines(draw)):
                return self._fault(win, f"{winner} has won, but it also prints its message for a draw.")
        return None

    def _in_a_win(self, win: Ending) -> FaultFound | None:
        right, wrong = self._claims_on(win)
        if wrong and not any(each.has_won is not None for each in right):
            return self._naming_the_loser(win, wrong[0])
        names, lines = words.names_in(win.game), self._own_lines(win)
        claims = [each for line in lines for each in words.claims_in(line, names)]
        if not wrong and (any(each.has_won is not None for each in right) or (right and right == claims)):
            return None
        scores = {names.sure[name]: score for line in lines for name, score in scores_in(line, names.sure).items()}
        if len(scores) == 2 and scores[win.winner] > scores[OTHER[win.winner]] == 0:
            return None
        text = "\n".join(lines)
        is_for_the_mover = (
            words.ADDRESSING.search(text) and words.WINNING.search(text) and not words.LOSING.search(text)
        )
        if names.turns_are_named and is_for_the_mover and not wrong and not any(each.has_won for each in claims):
            return None  # "You win!", to the one who was asked by name.
        if self._is_the_same_for_both(win):
            winner, named = self._setup.called(win.winner), [each for each in claims if each.is_sure]
            if named and all(each.mark != win.winner for each in named):
                return self._naming_the_loser(win, named[0])
            if not lines or claims or not names.turns_are_named or ENGLISH.search(text) or "{" in text:
                what = "says the same whoever has won" if lines else "does not say so"
                return self._fault(win, f"{winner} has won, and it {what}.", "no-result")
        raise CannotTell("The referee cannot tell whether what it says after a win names the winner.")

    def _claims_on(self, win: Ending) -> tuple[list[words.Claim], list[words.Claim]]:
        """Those that fit the result, and those that are surely against it."""
        names = words.names_in(win.game)
        claims = [each for line in self._own_lines(win) for each in words.claims_in(line, names)]
        right = [each for each in claims if (each.mark == win.winner) == (each.has_won is not False)]
        return right, [each for each in claims if each not in right and each.is_sure and each.has_won is not None]

    def _is_the_same_for_both(self, win: Ending) -> bool:
        others = [each for each in self._wins if each.winner != win.winner and each.start == win.start]
        if HIGHLIGHTED in win.said:
            return False
        if not self._own_lines(win) and not self._always and not others:
            return True
        return any(
            self._own_lines(each) == self._own_lines(win) and self._rest(each) == self._rest(win) for each in others
        )

    def _rest(self, ending: Ending) -> list[str]:
        """The usual lines that follow the first new one. A name may stand by itself there, as it does on each turn."""
        lines = self._setup.reader.words(ending.game.screen(ending.game.turns[-1]))
        start = next((place for place, line in enumerate(lines) if line in self._own_lines(ending)), len(lines))
        return [line for line in lines[start : start + 2] if line not in ending.said and len(words.tokens(line)) < 3]

    def _naming_the_loser(self, win: Ending, claim: words.Claim) -> FaultFound:
        what = "says that they have lost" if claim.mark == win.winner else "names the other player"
        return self._fault(win, f"{self._setup.called(win.winner)} has won, but it {what}: `{claim.line.strip()[:80]}`")

    def _after_enter(self, game: Game) -> tuple[str, ...]:
        transcript = game.transcript
        if transcript.ending != "asks":
            return ()
        return self._baseline.news(self._program.replay([*transcript.replies, ""], transcript.seed).screens[-1])

    def _fault(self, ending: Ending, message: str, id: str = "wrong-result") -> FaultFound:
        game = ending.game
        return FaultFound(id, game, game.turns[-1].screen, game.board, message, self._setup.grid.line_in(game.board))


def _is_a_score(line: str) -> bool:
    """Whether it has a count in it, and is more than a result such as "Winner: 2"."""
    found = words.tokens(line)
    numbers = sum(map(str.isdigit, found))
    return numbers > 1 or (
        numbers == 1 and not (words.WINNING.search(line) and len(found) <= 3 and "X" not in found and "O" not in found)
    )
