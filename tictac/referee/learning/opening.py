"""Searches for the replies that get a program to its first move, and for the notation that it takes there."""

import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from heapq import heappop, heappush
from itertools import count

from tictac.referee.drivers.interludes import Interludes
from tictac.referee.drivers.program import CLICK_A_BUTTON, Program, Transcript, is_a_window, last_line
from tictac.referee.grid import LARGEST
from tictac.referee.learning.board_reader import Layout, bare, layouts, window_layout
from tictac.referee.learning.notations import Notation, notations_for
from tictac.referee.learning.replies import choices_in, replies_to
from tictac.referee.learning.setup import CannotPlay, Setup, setup_from

MOST_QUESTIONS = 8
MOST_OPENINGS = 120
SECONDS = 40
ASKED_AGAIN = 6  # how much less promising a reply is, if the same question follows it
MOST_VISITS = 4  # to one screen. Other replies may have led to it, such as another player's name.
MOST_SAMPLES = 10

HOW_TO_ASK = "A move can be a number, a row and a column, or a letter and a digit."
GIVE_REPLIES = 'If it asks other questions first, give the referee their answers as replies, such as "Ada,X".'
OTHER_GAMES = "If it is another game than tic-tac-toe, the referee cannot judge it."
ANOTHER_SHAPE = f"Its board is not square, or is bigger than {LARGEST}×{LARGEST}. {OTHER_GAMES}"
NO_GRID = f"Its window has no square grid of buttons or labels that show a mark when they are clicked. {OTHER_GAMES}"
OF_BAD_TYPING = re.compile("(Value|Index|Key|Assertion)Error")  # A wrong guess of the referee's could cause these.


def find_setup(program: Interludes, replies: Sequence[str] | None = None) -> Setup:
    """A game between two people if there is one, since only that can be steered through every position."""
    search = _Search(program)
    try:
        return search.best(replies)
    except CannotPlay as failure:
        for _ in program.other_ways(search.questions, failure.question):
            with suppress(CannotPlay):
                return _Search(program).best(replies)
        raise


def setup_after(program: Program, opening: tuple[str, ...]) -> Setup | None:
    with suppress(TimeoutError):
        return _Search(program).setup_after(opening) if program.replay(opening).ending == "asks" else None
    return None


class _Search:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._deadline = time.monotonic() + SECONDS * program.patience
        self._run = cache(self._run_in_time)
        self._failure = CannotPlay(0, "")
        self.questions: set[str] = set()  # all that it has been seen to ask
        self._dead_ends: set[tuple[str, ...]] = set()  # openings that lead to a game which cannot be followed

    def best(self, given: Sequence[str] | None) -> Setup:
        found: Setup | None = None
        order, seen = count(), Counter[str]()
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
                elif seen[run.screens[-1]] >= MOST_VISITS:
                    continue
                elif asked == last_line(run.screens[-1]):
                    heappush(waiting, (cost + ASKED_AGAIN, -next(order), opening, None))
                elif setup := self.setup_after(opening):
                    if given is not None or not setup.has_computer:
                        return setup
                    found = found or setup
                    waiting = sorted(each for each in waiting if self._is_another_choice(each[2], found.opening))
                elif opening not in self._dead_ends and len(opening) < len(given or ()) + MOST_QUESTIONS:
                    seen[run.screens[-1]] += 1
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
        run = self._program.replay(replies, seed)
        self.questions.add(last_line(run.screens[-1]))
        return run

    def _note(self, failure: CannotPlay) -> None:
        if failure.progress > self._failure.progress:
            self._failure = failure

    def setup_after(self, opening: tuple[str, ...]) -> Setup | None:
        for smallest in notations_for(self._run(opening).screens[-1], self._program.square_names):
            notation: Notation | None = smallest
            found = None
            # The corner of a bigger board looks like a whole one, so go on while it takes more moves.
            while notation and self._may_be_understood(opening, notation):
                if (setup := self._setup_with(opening, notation)) is None and found:
                    break
                found, notation = setup, notation.bigger()
            if found and not self._has_more_squares(found):
                return found
        self._note_a_move(opening)
        return None

    def _setup_with(self, opening: tuple[str, ...], notation: Notation) -> Setup | None:
        for runs in self._first_moves(opening, notation):
            for layout in _layouts_of([run.screens[-1] for run in runs]):
                try:
                    if setup := setup_from(opening, notation, layout, [run.screens[-1] for run in runs], self._run):
                        return setup
                except CannotPlay as failure:
                    self._note(failure)
                    self._dead_ends.add(opening)
            self._note_the_odd_one(notation, runs)
        return None

    def _has_more_squares(self, setup: Setup) -> bool:
        """Whether a move outside the board draws all that a move on it does, but with the mark somewhere else."""
        first = self._run(setup.opening + setup.moves[1]).screens[-1]
        for move in setup.notation.just_outside():
            run = self._run(setup.opening + move)
            is_alike = not run.error and _letters(run.screens[-1]) == _letters(first)
            if is_alike and not any(setup.first_mark in board for board in setup.reader.boards(run.screens[-1])):
                self._note(CannotPlay(4, ANOTHER_SHAPE, run))
                return True
        return False

    def _note_a_move(self, opening: tuple[str, ...]) -> None:
        """Show the try that got furthest, since its notation is likely to be the program's own."""
        question = self._run(opening).screens[-1]
        runs = [self._run(opening + notation.moves[3]) for notation in notations_for(question)[:8]]
        if failed := [run for run in runs if run.error and not OF_BAD_TYPING.search(run.error[-1][1])]:
            self._note(CannotPlay(2, "It stopped with an error when a move was typed.", failed[0]))
        run = max(runs, key=lambda run: (not run.error, run.screens[-1].count("\n")))
        reason = (
            "The referee could not follow its game. It can if each move adds one mark, and the whole board is printed."
        )
        lines = min(run.screens[-1].count("\n"), 20)
        self._note(
            CannotPlay(
                1 + lines / 100,
                NO_GRID if is_a_window(question) else f"{reason} {HOW_TO_ASK} {GIVE_REPLIES} {OTHER_GAMES}",
                run,
            )
        )

    def _first_moves(self, opening: tuple[str, ...], notation: Notation) -> Iterator[list[Transcript]]:
        """A run for each move. Where it is random, more such sets: a faulty computer may have spoiled the first."""
        yield (runs := [self._run(opening + move) for move in notation.moves])
        if any(self._run(opening + notation.moves[1], seed).screens != runs[1].screens for seed in (1, 2)):
            for sample in range(1, MOST_SAMPLES):
                yield [
                    self._run(opening + move, len(runs) * sample + index) for index, move in enumerate(notation.moves)
                ]

    def _may_be_understood(self, opening: tuple[str, ...], notation: Notation) -> bool:
        """Whether two moves lead to screens that differ in more than an echo of what was typed."""
        if last_line(self._run(opening).screens[-1]).startswith(CLICK_A_BUTTON):
            return False
        moves = (notation.moves[1], notation.moves[3]) if notation.size == 3 else notation.moves[-2:]
        echo = re.compile("|".join(re.escape(reply) for move in moves for reply in move), re.IGNORECASE)
        runs = [self._run(opening + move) for move in moves]
        if any(len(run.replies) < len(opening) + len(moves[0]) for run in runs):
            return False
        return len({echo.sub("", run.screens[-1]) for run in runs}) == 2

    def _note_the_odd_one(self, notation: Notation, runs: list[Transcript]) -> None:
        """One square that cannot be played is a common fault, and leaves a hole in what is known of the board."""
        shapes = [(run.ending, run.screens[-1].count("\n")) for run in runs]
        odd = [index for index, shape in enumerate(shapes) if shapes.count(shape) == 1]
        if len(odd) == 1 and len(set(shapes)) == 2 and len({run.screens[-1] for run in runs}) == len(runs):
            typed = ", ".join(notation.moves[odd[0]])
            if runs[odd[0]].replies.count(typed) > 1:  # The referee had played it, in the belief that it was a reply.
                return
            reason = f"It seems to take the other first moves, but not `{typed}`. Every square must be playable."
            self._note(CannotPlay(3, reason, runs[odd[0]]))


def _layouts_of(screens: list[str]) -> list[Layout]:
    if not is_a_window(screens[0]):
        return layouts(screens)[:4]
    pictures = window_layout(len(screens), "").pictures
    clicked = Counter(bare(each[square]) for square, screen in enumerate(screens) for each in pictures(screen)[-1:])
    return [window_layout(len(screens), mark) for mark, _ in clicked.most_common(1) if mark != "."]


def _letters(screen: str) -> list[str]:
    return sorted(re.sub(r"[\d\s]", "", screen))


def _stopped(run: Transcript, is_chosen: bool) -> CannotPlay:
    """`is_chosen` is false if the referee guessed at a reply, which may then be to blame."""
    reason = {
        "finished": "It ended without asking for a move. It must read each move from the keyboard, as `input` does.",
        "error": "It stopped with an error before the first move. Fix that first.",
        "denied": "It needs a file, a package or a permission that it does not have here. Take that part out, or "
        "install the package.",
        "endless": "It kept running without asking for a move. Look for a loop that cannot end.",
    }[run.ending]
    is_sure = is_chosen or run.ending == "denied"
    return CannotPlay(5 if is_sure else 0, reason, run)
