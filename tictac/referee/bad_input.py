"""Types what is not a move, early and late in a game. The game must then go on as if nothing had been typed."""

import re
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from tictac.game.board import EMPTY
from tictac.referee.board_reader import NO_MARKS, Position
from tictac.referee.faults import CannotTell, Sighting
from tictac.referee.game import Game
from tictac.referee.notations import Notation
from tictac.referee.plans import OTHER, QUIET_DRAW, free, put, result
from tictac.referee.program import Program
from tictac.referee.rules import Rules
from tictac.referee.setup import Setup
from tictac.views.words import listed

SECONDS = 5  # After this, each slip is tried only until it has been judged once.
TAKEN = "a taken square"
TO_GO_ON = ("", "y")  # for "Press Enter to try again"
OFFERS_TO_QUIT = re.compile(r"(?i)(blank|empty|nothing|(press|hit) \W?(enter|return))\W.{0,20}(quit|exit|stop|\bend)")


@dataclass(frozen=True)
class Slip:
    text: str  # or TAKEN
    part: int | None = None  # which part of a row and column it stands for; None for the whole move
    after_taken: bool = False  # A second request is often less careful than the first,
    twice: bool = False  # and there may be no third.

    def __str__(self) -> str:
        what = self.text if self.text == TAKEN else f"`{self.text}`" if self.text else "an empty line"
        what += "" if self.part is None else f" for the {('first', 'second')[self.part]} half of a move"
        what += " twice" if self.twice else ""
        return f"{TAKEN} and then {'another' if self.text == TAKEN else what}" if self.after_taken else what


def slips(notation: Notation, one_key: bool) -> list[Slip]:
    found = [Slip(text) for text in ("abc", "") if "\n" not in notation.form]
    for part, values in enumerate(notation.parts):
        texts = ["0", "-1", "10", "1.5", str(int(values[-1]) + 1)] if values[0].isdigit() else ["z", "7"]
        texts = ["abc", "", *texts] if "\n" in notation.form else texts
        if notation.form == "{}{}":  # There, "10" would be two halves.
            texts = [text for text in texts if len(text) == 1]
        found += [
            Slip(text, part if notation.parts[1:] else None) for text in dict.fromkeys(texts) if text not in values
        ]
    if one_key:
        found = [replace(slip, text="z") if slip.text == "abc" else slip for slip in found]
        found = [slip for slip in found if len(slip.text) <= 1]
    return [
        *found,
        Slip(TAKEN),
        Slip(TAKEN, after_taken=True),
        replace(found[0], after_taken=True),
        Slip(found[0].text, twice=True),
    ]


class BadInput:
    """`known` has the ids of the faults that the program has with no slip at all, which no slip is blamed for."""

    def __init__(self, program: Program, setup: Setup, rules: Rules, known: Collection[str]) -> None:
        self._program, self._setup, self._rules, self._known = program, setup, rules, known
        self.games = 0
        self.sightings: list[Sighting] = []
        self.doubts: list[str] = []

    def try_everything(self) -> None:
        deadline = time.monotonic() + SECONDS * self._program.patience
        every = slips(self._setup.notation, self._program.reads_keys)
        passed: set[Slip] = set()
        failed: dict[Slip, Sighting] = {}
        doubts: dict[Slip, str] = {}
        # Early and late, for each of the two people: each may have a copy of the code to themselves.
        for moves, slip in product((0, 1, 2) if self._setup.has_computer else (0, 1, 2, 6, 7), every):
            needs_a_mark = slip.text == TAKEN or slip.after_taken
            is_explained = (slip.after_taken or slip.twice) and any(each.text in (slip.text, TAKEN) for each in failed)
            is_late = time.monotonic() > deadline and (slip in passed or slip in doubts)
            if slip in failed or is_explained or is_late or (needs_a_mark and not moves):
                continue
            try:
                if sighting := self._try(slip, moves):
                    if (again := self._try(slip, moves)) is None or again.id != sighting.id:
                        raise CannotTell(f"After {slip}, it did not do the same thing twice.")
                    failed[slip] = sighting
                passed.add(slip)
            except CannotTell as doubt:
                doubts.setdefault(slip, str(doubt))
        self.doubts = [doubt for slip, doubt in doubts.items() if slip not in passed]
        for slip, sighting in failed.items():
            alike = (replace(each, part=None) for each in failed if failed[each].id == sighting.id)
            others = list(dict.fromkeys(str(each) for each in alike if each.text != slip.text))
            more = f" It also goes wrong after {listed(others)}." if others else ""
            self.sightings.append(replace(sighting, message=sighting.message + more))

    def _try(self, slip: Slip, moves: int) -> Sighting | None:
        """A program may ask again for half of a move or for all of it, so it passes if any way of going on works."""
        tries: list[_Try] = []
        for way in self._ways(slip):
            tries.append(first := self._play(slip, moves, way))
            if first.went_on:
                return None
            if first.is_at_another_question and any(self._play(slip, moves, way, each).went_on for each in TO_GO_ON):
                return None
        return min(tries, key=lambda each: each.is_at_another_question).fault()

    def _ways(self, slip: Slip) -> Iterator[Callable[[Position, int, str], tuple[list[str], list[str]]]]:
        """Each gives, for a board, a free square and a mark, the replies that go wrong and those that then mend it."""
        setup, notation = self._setup, self._setup.notation

        def wrong(board: Position, square: int, mark: str) -> tuple[list[str], list[str]]:
            taken = (each for each in range(9) if board[each] != EMPTY)
            # The other player's, so that overwriting shows; and none that would then win.
            victim = min(taken, key=lambda at: (bool(result(put(board, at, mark))), board[at] == mark), default=0)
            values = list(list(product(*notation.parts))[notation.moves.index(setup.moves[square])])
            if slip.part is not None:
                values[slip.part] = slip.text
            typed = (slip.text,) * (1 + slip.twice) if slip.part is None else notation.typed(*values)
            typed = setup.moves[victim] if slip.text == TAKEN else typed
            return [*(setup.moves[victim] if slip.after_taken else ()), *typed], list(setup.moves[square])

        def half_only(board: Position, square: int, mark: str) -> tuple[list[str], list[str]]:
            typed, move = wrong(board, square, mark)
            return (typed[:-1], move) if slip.part == 0 else (typed, move[1:])

        if "\n" in notation.form and slip.part is not None:
            yield from (half_only, wrong) if slip.part == 0 else (wrong, half_only)
        else:
            yield wrong

    def _play(
        self,
        slip: Slip,
        moves: int,
        way: Callable[[Position, int, str], tuple[list[str], list[str]]],
        filler: str | None = None,
    ) -> "_Try":
        setup, wrong = self._setup, []

        def choose(game: Game) -> tuple[int, Sequence[str]]:
            done = len(game.squares)
            square = self._quiet_move(game) if setup.has_computer else QUIET_DRAW[done]
            if done != moves:
                return square, setup.moves[square]
            typed, mended = way(game.board, square, game.mark)
            wrong.extend(typed)
            return square, [*typed, *([] if filler is None else [filler]), *mended]

        self.games += 1
        game = Game(self._program, setup, choose, seed=moves * setup.has_computer)
        if not wrong or not all(turn.is_shown for turn in game.turns[: moves + 1]):
            raise CannotTell(f"No game lasted long enough to try {slip}.")
        return _Try(slip, game, moves, game.turns[moves].screen + len(wrong), self._rules, self._known)

    def _quiet_move(self, game: Game) -> int:
        """One that keeps the game going: a block if there is one, and no win."""
        board, mark = game.board, game.mark
        return min(
            (square for square in QUIET_DRAW if square in free(board)),
            key=lambda at: (bool(result(put(board, at, mark))), not result(put(board, at, OTHER[mark]))),
        )


class _Try:
    """One game with a slip in it, after so many `moves`. `screen` is the one that follows the slip."""

    def __init__(self, slip: Slip, game: Game, moves: int, screen: int, rules: Rules, known: Collection[str]) -> None:
        self._slip, self._game, self._before, self._known = slip, game, game.turns[moves], known
        screens = game.transcript.screens
        self._screen = min(screen, len(screens) - 1)
        self._has_stopped = screen >= len(screens) - 1 and game.transcript.ending != "asks"
        self.is_at_another_question = not self._has_stopped and not rules.habits.asks_to_move(screens[self._screen])
        shown = (game.setup.reader.board(each) for each in screens[self._before.screen + 1 : self._screen + 1])
        self._changed = next((board for board in shown if board not in (None, NO_MARKS, self._before.board)), None)
        try:
            self._later = rules.fault_in(game)
        except CannotTell:
            self._later = None
        is_shown = any(turn.is_shown for turn in game.turns[moves + 1 :])
        is_harmless = self._later is None or self._later.id in known
        self.went_on = is_shown and is_harmless and not self._changed

    def fault(self) -> Sighting | None:
        game, slip, later, board = self._game, self._slip, self._later, self._before.board
        ending, screen = game.transcript.ending, self._screen
        if self._changed:
            squares = [square for square in range(9) if self._changed[square] != board[square]]
            message = f"The referee typed {slip}, and the board changed."
            return Sighting("bad-input-accepted", game, screen, self._changed, message, squares)
        if self._has_stopped and ending != "denied":
            if ending == "finished" and self._is_offered():
                return None
            what = {"error": "stopped with an error", "endless": "went on and on without asking again"}.get(ending)
            return Sighting(
                "bad-input-crash", game, screen, board, f"The referee typed {slip}, and it {what or 'ended'}."
            )
        is_unsound = not {"wrong-turn", "computer-illegal"}.isdisjoint(self._known)  # Then later moves prove nothing.
        if (
            later is None
            or later.id in self._known
            or is_unsound
            or (self.is_at_another_question and ending == "finished")
        ):
            raise CannotTell(f"After {slip}, the referee could not tell how to go on with the game.")
        if later.id == "crash":
            message = f"The referee typed {slip}, and then only legal moves. {later.message}"
            return replace(later, id="bad-input-crash", message=message)
        message = f"The referee typed {slip}, and that cost a turn. {later.message}"
        return replace(later, id="bad-input-accepted", message=message)

    def _is_offered(self) -> bool:
        """Whether the program had said that this reply leaves the game."""
        screens = self._game.transcript.screens[: self._screen]
        said = "\n".join(line for screen in screens for line in self._game.setup.reader.words(screen))
        if not self._slip.text:
            return bool(OFFERS_TO_QUIT.search(said))
        return bool(re.search(rf"(?<![\w-]){re.escape(self._slip.text)}(?![\w-])", said))
