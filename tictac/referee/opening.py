"""Searches for the replies that get a program to its first move, and for the notation that it takes there."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from heapq import heappop, heappush
from itertools import count

from tictac.referee.board_reader import layouts
from tictac.referee.notations import NOTATIONS, Notation, notations_for
from tictac.referee.program import Program, Transcript, last_line
from tictac.referee.replies import choices_in, replies_to
from tictac.referee.setup import CannotPlay, Setup, setup_from

MOST_QUESTIONS = 8
MOST_OPENINGS = 120
SECONDS = 40
ASKED_AGAIN = 6  # how much less promising a reply is, if the same question follows it
MOST_SAMPLES = 10

HOW_TO_ASK = "A move can be a number, a row and a column, or a letter and a digit."
GIVE_REPLIES = 'If it asks other questions first, give the referee their answers as replies, such as "Ada,X".'
OF_BAD_TYPING = re.compile("(Value|Index|Key|Assertion)Error")  # A wrong guess of the referee's could cause these.


def find_setup(program: Program, replies: Sequence[str] | None = None) -> Setup:
    """A game between two people if there is one, since only that can be steered through every position."""
    return _Search(program).best(replies)


class _Search:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._deadline = time.monotonic() + SECONDS * program.patience
        self._run = cache(self._run_in_time)
        self._failure = CannotPlay(0, "")
        self._dead_ends: set[tuple[str, ...]] = set()  # openings that lead to a game which cannot be followed

    def best(self, given: Sequence[str] | None) -> Setup:
        found: Setup | None = None
        order = count()
        # Each is: how unlikely, the order of arrival reversed, the replies, and the question that the last answered.
        waiting: list[tuple[int, int, tuple[str, ...], str | None]] = [(0, 0, tuple(given or ()), None)]
        with suppress(TimeoutError):
            for _ in range(MOST_OPENINGS):
                if not waiting:
                    break
                cost, _, opening, asked = heappop(waiting)
                run = self._run(opening)
                if run.ending != "asks":
                    self._note(_stopped(run, is_chosen=opening == tuple(given or ())))
                elif asked == last_line(run.screens[-1]):
                    heappush(waiting, (cost + ASKED_AGAIN, -next(order), opening, None))
                elif setup := self._setup_after(opening):
                    if given is not None or not setup.has_computer:
                        return setup
                    found = found or setup
                    waiting = sorted(each for each in waiting if self._is_another_choice(each[2], found.opening))
                elif opening not in self._dead_ends and len(opening) < len(given or ()) + MOST_QUESTIONS:
                    guesses = replies_to(run.screens[-1], opening)
                    for rank, reply in enumerate(guesses if found is None else guesses[:3]):
                        heappush(waiting, (cost + rank, -next(order), (*opening, reply), last_line(run.screens[-1])))
        if found is None:
            raise self._failure
        return found

    def _is_another_choice(self, opening: tuple[str, ...], found: tuple[str, ...]) -> bool:
        """Whether this takes another item of a menu that led to the computer."""
        before = opening[:-1]
        return before == found[: len(before)] and opening[-1] in choices_in(self._run(before).screens[-1])

    def _run_in_time(self, replies: tuple[str, ...], seed: int = 0) -> Transcript:
        if time.monotonic() > self._deadline:
            self._note(CannotPlay(2, f"It is too slow: the referee had not learned to play it in time. {GIVE_REPLIES}"))
            raise TimeoutError
        return self._program.replay(replies, seed)

    def _note(self, failure: CannotPlay) -> None:
        if failure.progress > self._failure.progress:
            self._failure = failure

    def _setup_after(self, opening: tuple[str, ...]) -> Setup | None:
        for notation in notations_for(self._run(opening).screens[-1]):
            for runs in self._first_moves(opening, notation) if self._may_be_understood(opening, notation) else ():
                screens = [run.screens[-1] for run in runs]
                for layout in layouts(screens)[:4]:
                    try:
                        if setup := setup_from(opening, notation, layout, screens, self._run):
                            return setup
                    except CannotPlay as failure:
                        self._note(failure)
                        self._dead_ends.add(opening)
                self._note_the_odd_one(notation, runs)
        self._note_a_move(opening)
        return None

    def _note_a_move(self, opening: tuple[str, ...]) -> None:
        """Show the try that got furthest, since its notation is likely to be the program's own."""
        runs = [self._run(opening + notation.moves[3]) for notation in NOTATIONS[:8]]
        if failed := [run for run in runs if run.error and not OF_BAD_TYPING.search(run.error[-1][1])]:
            self._note(CannotPlay(2, "It stopped with an error when a move was typed.", failed[0]))
        run = max(runs, key=lambda run: (not run.error, run.screens[-1].count("\n")))
        reason = (
            "The referee could not follow its game. Each move must add one mark, and it must print the whole board."
        )
        lines = min(run.screens[-1].count("\n"), 20)
        self._note(CannotPlay(1 + lines / 100, f"{reason} {HOW_TO_ASK} {GIVE_REPLIES}", run))

    def _first_moves(self, opening: tuple[str, ...], notation: Notation) -> Iterator[list[Transcript]]:
        """A run for each move. Where there is chance, more such sets: a faulty computer may have spoiled the first."""
        yield (runs := [self._run(opening + move) for move in notation.moves])
        if any(self._run(opening + notation.moves[1], seed).screens != runs[1].screens for seed in (1, 2)):
            for sample in range(1, MOST_SAMPLES):
                yield [self._run(opening + move, 9 * sample + index) for index, move in enumerate(notation.moves)]

    def _may_be_understood(self, opening: tuple[str, ...], notation: Notation) -> bool:
        """Whether two moves lead to screens that differ in more than an echo of what was typed."""
        moves = notation.moves[1], notation.moves[3]
        echo = re.compile("|".join(re.escape(reply) for move in moves for reply in move), re.IGNORECASE)
        runs = [self._run(opening + move) for move in moves]
        if any(len(run.replies) < len(opening) + len(moves[0]) for run in runs):
            return False
        return len({echo.sub("", run.screens[-1]) for run in runs}) == 2

    def _note_the_odd_one(self, notation: Notation, runs: list[Transcript]) -> None:
        """One square that cannot be played is a common fault, and leaves a hole in what is known of the board."""
        shapes = [(run.ending, run.screens[-1].count("\n")) for run in runs]
        odd = [index for index, shape in enumerate(shapes) if shapes.count(shape) == 1]
        if len(odd) == 1 and len(set(shapes)) == 2 and len({run.screens[-1] for run in runs}) == 9:
            typed = ", ".join(notation.moves[odd[0]])
            if runs[odd[0]].replies.count(typed) > 1:  # The referee had played it, in the belief that it was a reply.
                return
            reason = f"It seems to take eight of the first moves, but not `{typed}`. Every square must be playable."
            self._note(CannotPlay(3, reason, runs[odd[0]]))


def _stopped(run: Transcript, is_chosen: bool) -> CannotPlay:
    """`is_chosen` is false if the referee guessed at a reply, which may then be to blame."""
    reason = {
        "finished": "It ended without asking for a move. It must read each move from the keyboard, as `input` does.",
        "error": "It stopped with an error before the first move. Mend that first.",
        "denied": "It needs a file, a package or a permission that it does not have here. Take that part out, or "
        "install the package.",
        "endless": "It went on and on without asking for a move. Look for a loop that cannot end.",
    }[run.ending]
    is_sure = is_chosen or run.ending == "denied"
    return CannotPlay(5 if is_sure else 0, reason, run)
