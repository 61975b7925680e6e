"""Whether a program announces the right result. Its words after wins and draws are compared, so any language does."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tictac.game.board import EMPTY
from tictac.referee.faults import CannotTell, Sighting
from tictac.referee.game import Game
from tictac.referee.plans import OTHER, line_in, result
from tictac.referee.program import Program
from tictac.referee.rules import Habits
from tictac.referee.setup import Setup

# "O wins" and "O loses" behave alike. These words only ever excuse a program, and never accuse one.
OF_LOSING = re.compile(
    r"(?i)\blos[et]|\bloos|defeat|beat|sorry|luck|next|too bad|shame"
    r"|\bper[ds][eiouí]|pierd|derrot|verl[oi]|f[öo]rlor|\bta[pb]"
    r"|hävi|przegr|prohr|veszt|kaybet|kalah|thua|έχασ|проигр|програ|输|輸|败|敗|負|패|خسر|हार"
)
OF_WINNING = re.compile(r"(?i)\bw[io]n|congrat|victor|\bgan[aóh]|venc|gagn|gew[io]nn|vin[ct]|wygr|выигр|побед|赢|胜|勝")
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


def wrong_results(program: Program, setup: Setup, habits: Habits, games: Sequence[Game]) -> Iterator[Sighting]:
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
    for draw in draws[:1]:
        for win in [win for win in wins if win.said == draw.said][:1]:
            if _after_enter(program, habits, win.game) != _after_enter(program, habits, draw.game):
                raise CannotTell("It seems to keep the result back until another question has been answered.")
    for draw in draws:
        if alike := of_quick_wins.get(draw.said):
            winner = setup.called(alike.winner)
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
        elif line := _naming_the_loser(setup, win, of_every_draw):
            yield _sighting(win, f"{winner} has won, but it names the other player: `{line.strip()[:80]}`")
    if of_draws and wins and not telling:
        if not of_every_draw:
            raise CannotTell("When the board is full and nobody has won, it ends without saying that it is a draw.")
        said = min(of_every_draw).strip()[:80]
        raise CannotTell(f"It says nothing after a draw that it does not say after every win too, such as `{said}`")


def _after_enter(program: Program, habits: Habits, game: Game) -> tuple[str, ...]:
    transcript = game.transcript
    if transcript.ending != "asks":
        return ()
    return habits.news(program.replay([*transcript.replies, ""], transcript.seed).screens[-1])


def _sighting(ending: Ending, message: str) -> Sighting:
    game = ending.game
    return Sighting("wrong-result", game, game.turns[-1].screen, game.board, message, line_in(game.board))


def _naming_the_loser(setup: Setup, win: Ending, of_draws: frozenset[str]) -> str | None:
    """A line that names only the loser, if none names only the winner."""
    names = _names(setup, win.game)
    lines = {line: _words(line) for line in sorted(win.said - of_draws) if re.search(r"[^\W\d_XOxo]", line)}
    winner, loser = names[win.winner], names[OTHER[win.winner]]
    if any(words & winner and not words & loser for words in lines.values()):
        return None
    named = [line for line, words in lines.items() if words & loser and not words & winner]
    # Then the name may be somebody who is spoken to, or who starts the next game.
    if any(map(OF_WINNING.search, lines)) or (setup.has_computer and win.winner != win.game.mark):
        named = list(filter(OF_WINNING.search, named))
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
