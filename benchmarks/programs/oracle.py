"""Whether a whole program misbehaves. This uses nothing of the referee's.

It is told how each program is played, and holds seeded games with it to the reference's rules.
"""

import builtins
import io
import random
import re
import signal
from collections.abc import Callable, Generator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any, TypeVar
from unittest.mock import patch

from tictac.game.rules import outcome

T = TypeVar("T")
Typing = Generator[str, tuple[str, bool], T]  # It yields replies, and is sent what follows and whether that asks again.

GAMES, SECONDS_FOR_A_GAME = 250, 1
BAD = ["abc", "", "0", "-1", "10", "1.5", "23", "4", "5", "9", "3", "1"]


@dataclass(frozen=True)
class Manual:
    """How one program is played, and how to read it."""

    move: Callable[[int], Sequence[str]]  # the replies for a square, from 0
    row: str  # a pattern for one row of the board, with a group for each square
    won: str  # a pattern whose group is the winner's name
    drawn: str
    mover: str = ""  # a pattern whose group is the name of whoever is asked, if they are not called by their mark
    opening: Sequence[str] = ()
    size: int = 3
    computers_words: str = ""  # what `won` gives for the computer, if there is one
    pause: str = "(?!)"  # a question to answer with Enter
    again: Sequence[str] = ()  # the replies for yes and for no
    score: str = ""  # a pattern with a group each for X and O


def number(square: int) -> list[str]:
    return [str(square + 1)]


def halves(square: int) -> list[str]:
    return [str(each + 1) for each in divmod(square, 3)]


BARS = r"(?m)^ ?(.) \| (.) \| (.)$"
REFERENCE = "você"  # It names the winner by the turn that they have just had.
MANUALS = {
    "plain": Manual(number, BARS, r"(\S+) wins!", "A draw"),
    "number_pad": Manual(
        lambda square: ["789456123"[square]], BARS, r"Player (\d) has won", "tied", r"Player (\d), choose",
        ["x", "yes"], again=["y", "n"],
    ),
    "nombres": Manual(
        halves, r"\['(.)', '(.)', '(.)'\]", r"Felicidades, (\w+)", "Empate", r"toca a (\w+)",
        ["Ada", "Bob"],
    ),
    "velha": Manual(
        lambda square: [f"{square // 3},{square % 3}"], r"(?m)^(.) (.) (.)$", "(você) venceu", "Deu velha",
        r"Vez de (.*)",
    ),
    "centre": Manual(number, r"\|   (\w)   \|   (\w)   \|   (\w)   \|", r"(You|I) won", "Tie", computers_words="I"),
    "scores": Manual(
        number, r"(?m)^(.)\|(.)\|(.)$", r"(\S+) wins, and", "a tie", again=["yes", "no"], score=r"far: X (\d+), O (\d+)"
    ),
    "by_rows": Manual(halves, r"(?m)^(.) (.) (.)$", r"(You|computer) win", "A tie", computers_words="computer"),
    "bigger": Manual(
        lambda square: [f"{square // 4 + 1} {square % 4 + 1}"], r"(?m)^(.) (.) (.) (.)$", r"Player (\d) wins", "Drawn",
        r"PLAYER (\d)", size=4,
    ),
    "named": Manual(
        lambda square: [("ob", "mi", "un")[square // 3] + "lmr"[square % 3]], r"(?m)^ *(\w+) +\| +(\w+) +\| +(\w+) *$",
        r"(\S+) hat gewonnen", "Unentschieden", pause="Eingabetaste$",
    ),
    "menu": Manual(
        lambda square: ["ABC"[square // 3] + "123"[square % 3]], r"(?m)^\w \|(.)\|(.)\|(.)\|$", r"winner is (\S+)",
        "No winner", opening=["2"], pause="Press Enter.$",
    ),
}  # fmt: skip


class MisbehavesError(BaseException):
    pass


class HangUpError(BaseException):
    pass


def require(holds: object, what: str) -> None:
    if not holds:
        raise MisbehavesError(what)


class Player:
    """One sitting. A careless one types badly too."""

    def __init__(self, manual: Manual, seed: int) -> None:
        self._manual, self._rng, self._is_careless = manual, random.Random(seed), seed % 2 == 1
        self._count = manual.size**2
        self._text, self._asks = "", True
        self._wins = {"X": 0, "O": 0}

    def play(self) -> Typing[None]:
        manual = self._manual
        self._text, self._asks = yield ""
        for game in range(3):
            board = yield from self._one_game()
            if found := manual.score and re.search(manual.score, self._text):
                require(list(map(int, found.groups())) == list(self._wins.values()), "the score is wrong")
            if not (manual.again and self._asks and re.search(r"\(y\w*/n\w*\) $", self._text)):
                if self._asks and " " in board:
                    yield from self._type(manual.move(board.index(" ")))
                    require(all(each.count(" ") >= self._count - 1 for each in self._boards()[-1:]), "it played on")
                return
            yield from self._type([manual.again[game == 2]])
            require(self._asks == (game < 2), "it did not do as it was told")

    def _one_game(self) -> Typing[list[str]]:
        manual, mark = self._manual, ""
        names: dict[str, list[str]] = {}
        if manual.opening:
            yield from self._type(manual.opening)
        board = self._boards()[-1] if manual.computers_words and self._boards() else [" "] * self._count
        require(board.count(" ") >= self._count - 1, "it starts with marks")
        is_careful = self._rng.random() < 0.3  # Draws are rare otherwise.
        while not (result := outcome(board)):
            require(not (mark and re.search(f"{manual.won}|{manual.drawn}", self._text)), "it gave a result too soon")
            free = [at for at in range(self._count) if board[at] == " "]
            mover = re.findall(manual.mover or "$", self._text)[-1:]
            yield from self._type_badly(board, free)
            quiet = [at for at in free if not any(outcome([*board[:at], each, *board[at + 1 :]]) for each in "XO")]
            square = self._rng.choice(quiet if quiet and is_careful else free)
            yield from self._type(manual.move(square))
            board, mark = self._after(board, square, mark)
            require(names.setdefault(mark, mover) == mover, "it asked the wrong player")
        self._require_announced(result, mark, names)
        return board

    def _after(self, before: list[str], square: int, last_mark: str) -> tuple[list[str], str]:
        """The board, with any reply of its computer's, and the mark that the move got."""
        shown = [each for each in self._boards() if each.count(" ") < self._count]
        due = last_mark if self._manual.computers_words else {"X": "O", "O": "X"}.get(last_mark, "")
        mark = shown[-1][square] if shown else due
        require(mark in ("X", "O") and due in ("", mark), "the move got the wrong mark")
        board = [*before[:square], mark, *before[square + 1 :]]
        if self._manual.computers_words and not outcome(board):
            added = [at for at in range(self._count) if shown and shown[-1][at] != board[at]]
            require(len(added) == 1 and board[added[0]] == " " and shown[-1][added[0]] != mark, "its computer erred")
            board = shown[-1]
        require(shown[-1:] == [board] or (outcome(board) and not shown), "it showed another board")
        return board, mark

    def _require_announced(self, result: str, last_mark: str, names: dict[str, list[str]]) -> None:
        manual = self._manual
        winners, is_drawn = re.findall(manual.won, self._text), bool(re.search(manual.drawn, self._text))
        if result == "draw":
            return require(is_drawn and not winners, "a draw was not announced")
        if manual.computers_words:
            is_right = len(winners) == 1 and (winners == [manual.computers_words]) == (result != last_mark)
        elif manual.mover:
            is_right = winners in (names[result], [REFERENCE]) and names["X"] != names["O"]
        else:
            is_right = winners == [result]
        require(is_right and not is_drawn, "a win was not announced")
        self._wins[result] += 1

    def _type_badly(self, board: list[str], free: list[int]) -> Typing[None]:
        rng, moves = self._rng, [list(self._manual.move(at)) for at in range(self._count)]
        taken = [move for at, move in enumerate(moves) if at not in free]
        for _ in range(rng.choice([0, 0, 1, 1, 2, 12]) * self._is_careless):
            bad, good = rng.choice(BAD), rng.choice(moves)
            tries = [[bad], [re.sub(r"\w$", bad, good[0])], [re.sub(r"^\w", bad, good[0])], *taken[-1:]]
            if good[1:]:  # After half a move, programs ask again in different ways. So only a bad row is typed.
                tries = [[bad]] if bad not in ("1", "2", "3") else [] if self._manual.computers_words else taken[-1:]
            if tries and (move := rng.choice(tries)) not in [moves[at] for at in free]:
                yield from self._type(move)
                require(self._asks and all(each == board for each in self._boards()), "it took a bad reply")

    def _type(self, replies: Sequence[str]) -> Typing[None]:
        self._text = ""
        for reply in replies:
            require(self._asks, "it ended early")
            text, self._asks = yield reply
            self._text += f"\n{text}"

    def _boards(self) -> list[list[str]]:
        rows = re.findall(self._manual.row, self._text)
        cells = [each.upper() if each in "xoXO" else " " for row in rows for each in row]
        return [cells[start : start + self._count] for start in range(0, len(cells) - self._count + 1, self._count)]


def fault_of(name: str, source: str) -> str:
    """What the program does wrong, or nothing."""
    manual, code = MANUALS[name], compile(source, name, "exec")

    def too_long(*_signal: object) -> None:
        raise MisbehavesError("it never asked again")

    signal.signal(signal.SIGVTALRM, too_long)
    for seed in range(GAMES):
        player, screen = Player(manual, seed).play(), io.StringIO()
        next(player)

        def turn(is_running: bool, player: Any = player, screen: io.StringIO = screen) -> str:
            text = re.sub(r"\x1b\[[\d;]*\w", "", screen.getvalue())
            if is_running and re.search(manual.pause, text):
                screen.write("\n")
                return ""
            screen.__init__()  # type: ignore[misc]
            try:
                return str(player.send((text, is_running)))
            except StopIteration:
                raise HangUpError from None

        def ask(prompt: str = "") -> str:
            print(prompt, end="")
            return turn(True)

        random.seed(seed)
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_FOR_A_GAME, 0.01)
        try:
            with patch.object(builtins, "input", ask), patch("os.system"), patch("time.sleep"), redirect_stdout(screen):
                try:
                    exec(code, variables := {"__name__": "__main__"})
                    if name == "nombres":
                        variables["main"]()  # type: ignore[operator]
                except SystemExit as leaving:
                    print(leaving.code or "")
                turn(False)
            return "it ended early"
        except HangUpError:
            continue
        except (MisbehavesError, Exception) as error:
            return str(error) or type(error).__name__
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return ""
