"""What the players are called, and what a line says of them.

Runs are compared wherever they can be, since that holds in any language. But "O wins" and "O loses" behave alike, so
those two need a list of words. A line in a language that is not listed names a player, and claims nothing.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from tictac.referee.game import Game
from tictac.referee.grid import OTHER

WINNING = re.compile(
    r"(?i)\bw[io]ns?\b|\bwinn|\bwint\b|congrat|victor|champ|\bbeat|battu|defeat|felici|parabé|\bgan[aóoh]|\bvenc|gagn|gew[io]nn"
    r"|\bsieg|\bvin[ct]|wygr|zwyci|vyhr|vítěz|\bvann|vandt|voitt|kazan|menang|nyert|thắng|κέρδισ|νικ|выигр|побед|перем"
    r"|赢|贏|胜|勝|승리|이겼|فاز|जीत"
)
LOSING = re.compile(
    r"(?i)\blo+s(?:e[sr]?|t)\b|(?:been|was|were|are|is|got) (?:beat|defeat)|^\W*defeat\W*$"
    r"|\bper[ds](?:[eiuí]|o\b)(?!r?o?n)"
    r"|pierd|derrotad|verl[oi]|f[öo]rlor|\btabte|hävi|przegr|prohr|veszt|kaybet|kalah|thua|έχασ|проигр|програ[вл]"
    r"|输了|輸了|負け|패배|خسر|हार"
)
CONSOLING = re.compile(r"(?i)sorry|(?:bad|better|hard|tough) luck|too bad|shame")
NEGATION = re.compile(
    r"(?i)n['\u2019]t\b|\b(?:ca|do|did|wo)nt\b|\b(?:no|not|non|none|never|nobody|neither|cannot|nor|não|nadie|ninguém|nicht|nie)\b"
)
ADDRESSING = re.compile(
    r"(?i)\b(?:you|u|tu|tú|vous|usted|has|hai|avete|você|voce|du|sie|jij|je|ты|вы|anda|kamu|bạn)\b"
    r"|aste\b|iste\b|łeś\b|d\u0131n\b|你|您|あなた|congrat|felici|parabé"
)
SAYS_YOU = re.compile(r"(?i)\b(?:you|vous|você|voce|usted|tú|du|jij|ты|вы)\b|aste\b|iste\b|\bhai\b|\bhas (?:gan|perd)")

_ARTICLE = re.compile(r"\bO (?=JOGO|JOGADOR|VENCEDOR|GANHADOR|CAMPE|COMPUTADOR)")  # Portuguese for "the"
_PLAYER = "(?:PLAYER|USER|JUGADOR|JOGADOR|JOUEUR|SPIELER|GIOCATORE|GRACZ|SPELER|ИГРОК)"
_NUMBERS = {"1": "ONE|UNO|UM|UN|EINS|FIRST|1ST", "2": "TWO|DOS|DOIS|DEUX|ZWEI|SECOND|2ND", "0": "ZERO"}
_NUMBERED = {
    f" #{digit} ": re.compile(rf"\b(?:{_PLAYER}[ _#'\"(-]{{0,3}}(?:{digit}|{words})|(?:{words}) {_PLAYER}|P{digit})\b")
    for digit, words in _NUMBERS.items()
}
# Chinese and Japanese have no spaces, so there each character is a word.
_TOKEN = re.compile(r"#\d|[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+|[^\x00-\x7f\s]")
_CLAUSE_END = re.compile(r"[.!?;,]\s|\s[-–|]+\s|\s(?:and|but)\s")
SYNONYMS = {
    "X": {"CROSS", "CROSSES", "XS", "❌"},
    "O": {"NOUGHT", "NOUGHTS", "NAUGHTS", "CIRCLE", "CIRCLES", "OS", "⭕"},
}
HUMAN = {"YOU", "HUMAN", "HUMANO"}
COMPUTER = {"COMPUTER", "COMPUTERS", "COMP", "CPU", "PC", "AI", "IA", "BOT", "ROBOT", "MACHINE", "OPPONENT", "I", "ME"}
COMPUTER |= {"COMPUTADOR", "COMPUTADORA", "ORDENADOR", "MÁQUINA", "MAQUINA", "ORDINATEUR", "KOMPUTER", "КОМПЬЮТЕР"}


@cache
def tokens(line: str) -> tuple[str, ...]:
    """In capitals. "Player 1" and "player one" are both "#1", since a 1 alone may be a score."""
    text = re.sub(rf"\b({_PLAYER})([XO])\b", r"\1 \2", _ARTICLE.sub("", line.upper()))
    for name, pattern in _NUMBERED.items():
        text = pattern.sub(name, text)
    return tuple(_TOKEN.findall(text))


@dataclass
class Names:
    """Each name of a player in one game, with that player's mark."""

    sure: dict[str, str]
    # These go by custom, as that player 1 moves first. So they can show that a program is right, but not wrong.
    likely: dict[str, str] = field(default_factory=dict)
    human: str | None = None  # against a computer
    turns_are_named: bool = False
    asks_the_wrong_mark: bool = False

    def in_line(self, line: str) -> list[tuple[str, bool]]:
        """The marks of those who are named, in order, each with whether that is sure."""
        names = self.likely | self.sure
        found = [each for each in tokens(line) if each in names]
        # A bare number, or the word "player", is a name only where there is no better one.
        found = [each for each in found if not re.fullmatch(rf"\d+|{_PLAYER}", each)] or found
        named = [(names[each], each in self.sure) for each in found]
        if self.human and SAYS_YOU.search(line):
            you = SAYS_YOU.split(line, 1)[0]
            named.insert(sum(each in found for each in tokens(you)), (self.human, True))
        return named


def names_in(game: Game) -> Names:
    """A player's names are their mark, and whatever alternates as they are asked for their moves."""
    setup, first, second = game.setup, game.first_mark, OTHER[game.first_mark]
    drawn = {each: mark for mark, each in setup.reader.marks.items()}
    names = Names(dict(drawn), {"#1": first, "#2": second, "1": first, "2": second})
    for mark, synonyms in SYNONYMS.items():
        for each in drawn.keys() & {mark, *synonyms, "0" if mark == "O" else mark}:
            names.sure |= dict.fromkeys([mark, *synonyms], drawn[each])
    typed = [reply.upper() for reply in setup.opening if reply.isalpha() and reply.istitle() and len(reply) > 2]
    names.likely |= dict(zip(dict.fromkeys(typed), (first, second), strict=False))
    if setup.has_computer:
        names.human = first
        names.sure |= dict.fromkeys(HUMAN, first) | dict.fromkeys(COMPUTER, second)
        names.sure |= dict.fromkeys(re.findall(r"\w+", _PLAYER), first)
    names.likely |= _introduced(game, names)
    for place, one, other in () if setup.has_computer else _alternating(game):
        names.turns_are_named = True
        if {one, other} == drawn.keys():
            names.asks_the_wrong_mark |= place == 0 and drawn[one] != first
        else:
            names.sure |= {one: first, other: second}
            if (one + other).replace("#", "").isdigit():
                names.likely |= {prefix + each[-1]: names.sure[each] for each in (one, other) for prefix in ("", "#")}
    return names


def _introduced(game: Game, names: Names) -> dict[str, str]:
    """From what it says before the first move, such as "Player 1 is O, and Player 2 is X"."""
    found, transcript = {}, game.transcript
    for screen, reply in zip(transcript.screens[: game.turns[0].screen + 1], [*transcript.replies, ""], strict=False):
        lines = screen.split("\n")
        chooser = [each for each in tokens(lines[-1]) if each in names.likely and not each.isdigit()]
        if len(chooser) == 1 and reply.upper() in game.setup.reader.marks.values():  # "Player 1, X or O?"
            found[chooser[0]] = names.sure[reply.upper()]
        for line in [*lines[:-1], f"{lines[-1]} {reply if reply.upper() in names.likely and reply.isalpha() else ''}"]:
            named = [
                each for each in tokens(line) if each in names.sure or (each in names.likely and not each.isdigit())
            ]
            for pair in zip(named[::2], named[1::2], strict=True) if len(named) in (2, 4) else ():
                if len(marks := [names.sure[each] for each in pair if each in names.sure]) == 1:
                    found |= {each: marks[0] for each in pair if each not in names.sure}
    if len(numbered := found.keys() & {"#1", "#2"}) == 1:
        found |= {other: OTHER[found[one]] for one in numbered for other in {"#1", "#2"} - numbered}
    return found


def _alternating(game: Game) -> Iterator[tuple[int, str, str]]:
    """Each pair of words that take turns, with how many lines above the question they stand."""
    turns = game.turns[:4] if len(game.turns) < 6 else game.turns[:5]
    for start in range(len(turns) - 3):  # The first question may be worded in its own way.
        screens = [reversed(game.setup.reader.words(game.screen(turn))) for turn in turns[start : start + 4]]
        for place, lines in enumerate(zip(*screens, strict=False)):
            for words in zip(*map(tokens, lines), strict=False):
                if words[0] == words[2] != words[1] == words[3]:
                    yield place, words[start % 2], words[1 - start % 2]


@dataclass(frozen=True)
class Claim:
    mark: str
    has_won: bool | None  # None if the player is only named
    is_sure: bool  # of both who is meant and what is said
    line: str


def claims_in(line: str, names: Names) -> Iterator[Claim]:
    clauses = _CLAUSE_END.split(line)
    named = [(clause, found) for clause in clauses if (found := names.in_line(clause))]
    for clause, found in named:
        is_one_player = len({mark for mark, _ in found}) == 1
        has_won = _sense(clause)
        if has_won is None and len(named) == 1 and not SAYS_YOU.search(line):  # "Congratulations, X"
            has_won = _sense(line) if not (WINNING.search(clause) or LOSING.search(clause)) else None
        mark, is_sure = found[0]
        if has_won is None and is_one_player and CONSOLING.search(line) and len(named) == 1:
            yield Claim(mark, False, False, line)
        elif is_one_player or (has_won is not None and _is_about_the_first(clause, names)):
            yield Claim(mark, has_won, is_sure, line)
    if names.human and not named and (has_won := _sense(line)) is not None:  # "Victory!"
        yield Claim(names.human, has_won, False, line)


def _sense(text: str) -> bool | None:
    """True for winning, and False for losing."""
    if NEGATION.search(text):
        return None
    is_losing, is_winning = bool(LOSING.search(text)), bool(WINNING.search(LOSING.sub("", text)))
    return is_winning if is_winning != is_losing else None


def _is_about_the_first(clause: str, names: Names) -> bool:
    """Whether its verb stands between the two players, as in "X beats O"."""
    verb = LOSING.search(clause) or WINNING.search(clause)
    sides = (
        [{mark for mark, _ in names.in_line(part)} for part in (clause[: verb.start()], clause[verb.start() :])]
        if verb
        else []
    )
    return any(len(before) == len(after) == 1 and before != after for before, after in pairwise(sides))
