"""Types what is not a move, early and late in a game. The game must then go on as if nothing had been typed."""

import re
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from tictac.game.board import EMPTY
from tictac.referee.checks.play import Rules
from tictac.referee.drivers.program import Program
from tictac.referee.faults import CannotTell, FaultFound
from tictac.referee.game import Game, Half
from tictac.referee.grid import Position, free, put
from tictac.referee.learning.setup import Setup
from tictac.referee.plans import quiet_game, quietness
from tictac.views.words import listed

SECONDS = 5  # After this, each mistake is tried only until it has been judged once.
TAKEN = "a taken square"
TO_GO_ON = ("", "y")  # for "Press Enter to try again"
LONG_RUN = 12
OFFERS_ENTER = re.compile(
    r"(?i)\b(blank|empty|nothing)\W.{0,20}\b(for|to)\b|\b(enter|return)\W{0,3}(key )?(for|to|=)\W"
)


@dataclass(frozen=True)
class BadReply:
    text: str  # or TAKEN
    part: int | None = None  # which part of a row and column it stands for; None for the whole move
    after_taken: bool = False  # A second request is often less careful than the first,
    times: int = 1  # and there may be no third.

    def __str__(self) -> str:
        what = self.text if self.text == TAKEN else f"`{self.text}`" if self.text else "an empty line"
        what += "" if self.part is None else f" for the {('first', 'second')[self.part]} half of a move"
        what += {1: "", 2: " twice"}.get(self.times, " again and again")
        return f"{TAKEN} and then {'another' if self.text == TAKEN else what}" if self.after_taken else what


def bad_replies(setup: Setup, one_key: bool) -> list[BadReply]:
    notation, taken = (
        setup.notation,
        [BadReply(TAKEN), BadReply(TAKEN, after_taken=True), BadReply(TAKEN, times=LONG_RUN)],
    )
    if setup.is_window:
        return taken
    found = [BadReply(text) for text in ("abc", "") if "\n" not in notation.form]
    for part, values in enumerate(notation.parts):
        # Two that are valid, side by side, pass a test such as `reply in "123456789"`.
        texts = ["0", "-1", "10", "1.5", str(int(values[-1]) + 1)] if values[0].isdigit() else ["z", "7"]
        texts.append(values[1] + values[2])
        texts = ["abc", "", *texts] if "\n" in notation.form else texts
        if notation.form == "{}{}":  # There, "10" would be two halves.
            texts = [text for text in texts if len(text) == 1]
        found += [
            BadReply(text, part if notation.parts[1:] else None) for text in dict.fromkeys(texts) if text not in values
        ]
    if one_key:
        found = [replace(bad_reply, text="z") if bad_reply.text == "abc" else bad_reply for bad_reply in found]
        found = [bad_reply for bad_reply in found if len(bad_reply.text) <= 1]
    return [
        *found,
        *taken,
        replace(found[0], after_taken=True),
        *(BadReply(found[0].text, times=times) for times in (2, LONG_RUN)),
    ]


class BadInput:
    """`known` has the ids of the faults that the program has with no mistake at all, which no mistake is blamed for."""

    def __init__(self, program: Program, setup: Setup, rules: Rules, known: Collection[str]) -> None:
        self._program, self._setup, self._rules, self._known = program, setup, rules, known
        self._plan = quiet_game(setup.grid)
        self.sightings: list[FaultFound] = []
        self.doubts: list[str] = []

    def try_everything(self) -> None:
        deadline = time.monotonic() + SECONDS * self._program.patience
        every = bad_replies(self._setup, self._program.reads_keys)
        passed: set[BadReply] = set()
        failed: dict[BadReply, FaultFound] = {}
        doubts: dict[BadReply, str] = {}
        # Early and late, for each of the two people: each may have a copy of the code to themselves.
        for moves, bad_reply in product((0, 1, 2) if self._setup.has_computer else (0, 1, 2, 6, 7), every):
            needs_a_mark = bad_reply.text == TAKEN or bad_reply.after_taken
            is_explained = (bad_reply.after_taken or bad_reply.times > 1) and any(
                each.text in (bad_reply.text, TAKEN) for each in failed
            )
            is_late = time.monotonic() > deadline and (bad_reply in passed or bad_reply in doubts)
            if bad_reply in failed or is_explained or is_late or (needs_a_mark and not moves):
                continue
            try:
                if sighting := self._try(bad_reply, moves):
                    if (again := self._try(bad_reply, moves)) is None or again.id != sighting.id:
                        raise CannotTell(f"After {bad_reply}, it did not do the same thing twice.")
                    failed[bad_reply] = sighting
                passed.add(bad_reply)
            except CannotTell as doubt:
                doubts.setdefault(bad_reply, str(doubt))
        self.doubts = [doubt for bad_reply, doubt in doubts.items() if bad_reply not in passed]
        for bad_reply, sighting in failed.items():
            alike = (replace(each, part=None) for each in failed if failed[each].id == sighting.id)
            others = list(dict.fromkeys(str(each) for each in alike if each.text != bad_reply.text))
            more = f" Something also goes wrong after {listed(others)}." if others else ""
            self.sightings.append(replace(sighting, message=sighting.message + more))

    def _try(self, bad_reply: BadReply, moves: int) -> FaultFound | None:
        """A program may ask again for half of a move or for all of it, so it passes if any way of going on works."""
        tries: list[_Try] = []
        for way in self._ways(bad_reply):
            tries.append(first := self._play(bad_reply, moves, way))
            if first.went_on:
                return None
            if first.is_at_another_question and any(
                self._play(bad_reply, moves, way, each).went_on for each in TO_GO_ON
            ):
                return None
        return min(tries, key=lambda each: each.is_at_another_question).fault()

    def _ways(self, bad_reply: BadReply) -> Iterator[Callable[[Position, int, str], tuple[list[str], list[str]]]]:
        """Each gives, for a board, a free square and a mark, the bad replies and then those that make the move."""
        setup, notation = self._setup, self._setup.notation

        def wrong(board: Position, square: int, mark: str) -> tuple[list[str], list[str]]:
            taken = (each for each in range(len(board)) if board[each] != EMPTY)
            # The other player's, so that overwriting shows; and none that would then win.
            victim = min(
                taken, key=lambda at: (bool(setup.grid.result(put(board, at, mark))), board[at] == mark), default=0
            )
            values = list(list(product(*notation.parts))[notation.moves.index(setup.moves[square])])
            if bad_reply.part is not None:
                values[bad_reply.part] = bad_reply.text
            typed = [bad_reply.text] if bad_reply.part is None else _halves(notation.typed(*values))
            typed = (_halves(setup.moves[victim]) if bad_reply.text == TAKEN else typed) * bad_reply.times
            return [*_halves(setup.moves[victim] if bad_reply.after_taken else ()), *typed], _halves(
                setup.moves[square]
            )

        def half_only(board: Position, square: int, mark: str) -> tuple[list[str], list[str]]:
            typed, move = wrong(board, square, mark)
            return (typed[:-1], move) if bad_reply.part == 0 else (typed, move[1:])

        if "\n" in notation.form and bad_reply.part is not None:
            yield from (half_only, wrong) if bad_reply.part == 0 else (wrong, half_only)
        else:
            yield wrong

    def _play(
        self,
        bad_reply: BadReply,
        moves: int,
        way: Callable[[Position, int, str], tuple[list[str], list[str]]],
        filler: str | None = None,
    ) -> "_Try":
        setup, wrong = self._setup, []

        def choose(game: Game) -> tuple[int, Sequence[str]]:
            done = len(game.squares)
            square = self._quiet_move(game) if setup.has_computer else self._plan[done]
            if done != moves:
                return square, setup.moves[square]
            typed, right = way(game.board, square, game.mark)
            wrong.extend(typed)
            if filler is None and isinstance(right[0], Half):
                right[0].starts_the_move = True
            return square, [*typed, *([] if filler is None else [filler]), *right]

        game = Game(self._program, setup, choose, seed=moves * setup.has_computer)
        if not wrong or not all(turn.is_shown for turn in game.turns[: moves + 1]):
            raise CannotTell(f"No game lasted long enough to try {bad_reply}.")
        screen = game.right_from or game.turns[moves].screen + len(wrong)
        return _Try(bad_reply, game, moves, screen, self._rules, self._known)

    def _quiet_move(self, game: Game) -> int:
        squares = dict.fromkeys([*self._plan, *free(game.board)])
        playable = (square for square in squares if game.board[square] == EMPTY)
        return min(playable, key=lambda square: quietness(game.board, square, game.mark, self._setup.grid))


def _halves(move: Sequence[str]) -> list[str]:
    halves = [Half(text) for text in move]
    for place, half in enumerate(halves):
        half.place = place
    return list(halves if halves[1:] else move)


class _Try:
    """One game with a mistake in it, after so many `moves`. `screen` is the one that follows the mistake."""

    def __init__(
        self, bad_reply: BadReply, game: Game, moves: int, screen: int, rules: Rules, known: Collection[str]
    ) -> None:
        self._bad_reply, self._game, self._before, self._known = bad_reply, game, game.turns[moves], known
        self._verb = "clicked" if game.setup.is_window else "typed"
        screens = game.transcript.screens
        self._screen = min(screen, len(screens) - 1)
        self._has_stopped = screen >= len(screens) - 1 and game.transcript.ending != "asks"
        self.is_at_another_question = not self._has_stopped and not rules.baseline.asks_to_move(screens[self._screen])
        shown = (game.setup.reader.board(each) for each in screens[self._before.screen + 1 : self._screen + 1])
        self._changed = next(
            (board for board in shown if board not in (None, game.setup.grid.empty, self._before.board)), None
        )
        try:
            self._later = rules.fault_in(game)
        except CannotTell:
            self._later = None
        is_shown = any(turn.is_shown for turn in game.turns[moves + 1 :])
        is_harmless = self._later is None or self._later.id in known
        self.went_on = is_shown and is_harmless and not self._changed

    def fault(self) -> FaultFound | None:
        game, bad_reply, later, board = self._game, self._bad_reply, self._later, self._before.board
        ending, screen = game.transcript.ending, self._screen
        if not bad_reply.text and ending != "error" and self._is_offered():
            return None
        if self._changed:
            squares = [square for square in range(len(board)) if self._changed[square] != board[square]]
            message = f"The referee {self._verb} {bad_reply}, and the board changed."
            return FaultFound("bad-input-accepted", game, screen, self._changed, message, squares)
        if self._has_stopped and ending != "denied":
            if ending == "finished" and self._is_offered():
                return None
            if ending == "finished" and not bad_reply.text:
                raise CannotTell("An empty line ends it. That is a fault, unless it has said that it will.")
            what = {"error": "stopped with an error", "endless": "kept running without asking again"}.get(ending)
            return FaultFound(
                "bad-input-crash",
                game,
                screen,
                board,
                f"The referee {self._verb} {bad_reply}, and it {what or 'ended'}.",
            )
        is_unsound = not {"wrong-turn", "computer-illegal"}.isdisjoint(self._known)  # Then later moves prove nothing.
        if (
            later is None
            or later.id in self._known
            or is_unsound
            or (self.is_at_another_question and ending == "finished")
        ):
            raise CannotTell(f"After {bad_reply}, the referee could not tell how to go on with the game.")
        if later.id == "crash":
            message = f"The referee {self._verb} {bad_reply}, and then only legal moves. {later.message}"
            return replace(later, id="bad-input-crash", message=message)
        message = f"The referee {self._verb} {bad_reply}, and that cost a turn. {later.message}"
        return replace(later, id="bad-input-accepted", message=message)

    def _is_offered(self) -> bool:
        """Whether the program had said what this reply does."""
        screens = self._game.transcript.screens[: self._screen]
        said = "\n".join(line for screen in screens for line in self._game.setup.reader.words(screen))
        if not self._bad_reply.text:
            return bool(OFFERS_ENTER.search(said))
        return bool(re.search(rf"(?<![\w-]){re.escape(self._bad_reply.text)}(?![\w-])", said))
