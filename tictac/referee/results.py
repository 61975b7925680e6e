"""Whether a program announces the right result. Its words after wins and draws are compared, so any language does."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tictac.game.board import EMPTY
from tictac.referee.faults import CannotTell, Sighting
from tictac.referee.game import Game
from tictac.referee.plans import OTHER, line_in, result
from tictac.referee.rules import Habits
from tictac.referee.setup import Setup

# "O wins" and "O loses" behave alike. These words only ever excuse a program, and never accuse one.
OF_LOSING = re.compile(
    r"(?i)\blos[et]|\bloos|defeat|beat|sorry|luck|next time|\bper[ds][eiouí]|pierd|derrot|verl[oi]|f[öo]rlor|\bta[pb]"
    r"|hävi|przegr|prohr|veszt|kaybet|kalah|thua|έχασ|проигр|програ|输|輸|败|敗|負|패|خسر|हार"
)
_ARTICLE = re.compile(r"(?i)\bo (?=jogo|jogador|vencedor|ganhador|campe)")  # Portuguese for "the"
_WORD = re.compile(r"[^\W_]+ \d\b|[^\W_]+")  # "Player 1" is one word, since a 1 alone may be a score.


@dataclass(frozen=True)
class Ending:
    """One thing that it says, of one result."""

    winner: str  # or "draw"
    is_full: bool
    said: frozenset[str]
    start: tuple[str, str]  # the first mark and the first screen, since chance may decide who is who
    game: Game = field(compare=False)


def wrong_results(setup: Setup, habits: Habits, games: Sequence[Game]) -> Iterator[Sighting]:
    """`games` were each played to a proper end."""
    endings = list(
        dict.fromkeys(
            Ending(
                str(result(game.board)),
                EMPTY not in game.board,
                frozenset(habits.news(game.screen(game.turns[-1]))),
                (game.first_mark, game.screen(game.turns[0])),
                game,
            )
            for game in sorted(games, key=lambda game: len(game.turns))
        )
    )
    draws = [each for each in endings if each.winner == "draw"]
    wins = [each for each in endings if each.winner != "draw"]
    of_quick_wins = {win.said: win for win in wins if win.said and not win.is_full}
    for draw in draws:
        if win := of_quick_wins.get(draw.said):
            winner = setup.called(win.winner)
            yield _sighting(draw, f"Nobody has won, and it says just what it says in a game that {winner} wins.")
    of_draws = {draw.said for draw in draws} - of_quick_wins.keys()
    telling = [said for said in of_draws if not all(said <= win.said for win in wins)]
    of_every_draw = frozenset.intersection(*of_draws) if of_draws else frozenset()
    for win in wins:
        winner = setup.called(win.winner)
        if win.said in of_draws:
            same = "says just what it says after a draw" if win.said else "says no more than it does after a draw"
            yield _sighting(win, f"{winner} has won, and it {same}.")
        elif any(said <= win.said for said in telling):
            yield _sighting(win, f"{winner} has won, but it also says all that it says after a draw.")
        elif line := _naming_the_loser(setup, win, wins, of_every_draw):
            yield _sighting(win, f"{winner} has won, but it names the other player: `{line.strip()[:80]}`")
    if of_draws and wins and not telling:
        raise CannotTell("All that it says after a draw, it says after every win too. Is a draw ever announced?")


def _sighting(ending: Ending, message: str) -> Sighting:
    game = ending.game
    return Sighting("wrong-result", game, game.turns[-1].screen, game.board, message, line_in(game.board))


def _naming_the_loser(setup: Setup, win: Ending, wins: list[Ending], of_draws: frozenset[str]) -> str | None:
    """A line that names only the loser, if none names only the winner."""
    names = _names(setup, win.game)
    lines = {line: _words(line) for line in sorted(win.said - of_draws) if re.search(r"[^\W\d_XOxo]", line)}
    others = [each for each in wins if each.winner != win.winner and each.start == win.start]
    if others and win.said not in {each.said for each in others}:
        # A word that is there whoever wins is no name, in a message that does tell the two apart.
        for other in others[:1]:
            shared = set().union(*(_words(line) for line in other.said - win.said - of_draws))
            lines = {line: words - shared for line, words in lines.items()}
    winner, loser = names[win.winner], names[OTHER[win.winner]]
    if any(words & winner and not words & loser for words in lines.values()):
        return None
    named = (line for line, words in lines.items() if words & loser and not words & winner)
    return next((line for line in named if not OF_LOSING.search(line)), None)


def _words(line: str) -> set[str]:
    return set(_WORD.findall(_ARTICLE.sub("", line).upper()))


def _names(setup: Setup, game: Game) -> dict[str, set[str]]:
    """What each player is called: their mark, and whatever alternates as they are asked for their moves."""
    names = {mark: {drawn} for mark, drawn in setup.reader.marks.items()}
    if not setup.has_computer:
        screens = [reversed(setup.reader.words(game.screen(turn))) for turn in game.turns[:4]]
        for lines in zip(*screens, strict=False):
            for first, second, third, fourth in zip(*(_WORD.findall(line.upper()) for line in lines), strict=False):
                if first == third != second == fourth and {first, second} != set(setup.reader.marks.values()):
                    names[game.first_mark].add(first)
                    names[OTHER[game.first_mark]].add(second)
    return names
