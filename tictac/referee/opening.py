"""Works out how to play a program: the replies to its opening questions, its notation, its board and its opponent."""

import csv
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from heapq import heappop, heappush
from itertools import count

from tictac.referee.board_reader import LONGEST_MARK, BoardReader, Layout, bare, layouts
from tictac.referee.notations import NOTATIONS, Move, Notation
from tictac.referee.program import Program, Transcript

NAMES = ["Ada", "Bob", "Cleo", "Dev"]
# For a question that lists no choices. Each is tried only when those before it have led nowhere.
GUESSES = ["X", "3", "y", "1", "", "yes", "x", "Y", "2", "s", "Yes", "O", "o", "start", "play"]
MOST_QUESTIONS = 8
MOST_OPENINGS = 120
SECONDS = 40
ASKED_AGAIN = 6  # how much less promising a reply is, if the same question follows it
CHOICES = [
    r"(?<![\w/])(\w+) ?/ ?(?=\w)|(?<=\w/)(\w+)|(?<=\w / )(\w+)",  # y/n
    r"['\"\[(<](\w{1,12})['\"\])>]",  # 'yes', [1], (p)lay
    r"(?m)^\W*(\w) ?[.):=-]+ ?\w|(?<=[\s(])(\d) ?(?:[.):=-] ?|(?:for|to|para) )[^\W\d]",  # a menu
    r"\b(\w+),? (?:or|ou|oder) (\w+)\b|\b(\w\w?) o (\w\w?)\b",
    r"(?<![\w'])([XOxo])(?![\w'])(?=.*\b(?!\1)[XOxo]\b)",
]

HOW_TO_ASK = "A move can be a number from 1 to 9 or 0 to 8, a row and a column, or a letter and a digit."
GIVE_REPLIES = 'If it asks questions before the first move, give their answers as replies, such as "Ada,X".'


@dataclass(frozen=True)
class Setup:
    """How to play one program."""

    opening: tuple[str, ...]
    notation: Notation
    moves: Sequence[Move]  # for each index on the board
    reader: BoardReader
    first_mark: str  # the referee's, in the games that this was learned from
    has_computer: bool
    labels: Sequence[str]  # what each free square shows
    question: str  # the screen on which the first move is asked for

    def called(self, mark: str) -> str:
        """A mark as the program draws it. The referee's own pictures have only X and O."""
        drawn = self.reader.marks[mark]
        return drawn if drawn == mark else f"{drawn} (drawn here as {mark})"


class CannotPlay(Exception):
    """`progress` says how near the referee came, so that the most telling reason is the one given."""

    def __init__(self, progress: int, reason: str, transcript: Transcript | None = None) -> None:
        super().__init__(reason)
        self.progress, self.transcript = progress, transcript


def split_replies(text: str) -> list[str]:
    """Replies as they are typed in one piece: "Ada, X". One with a comma in it goes in double quotes."""
    return [reply for line in csv.reader(text.splitlines(), skipinitialspace=True) for reply in line] or [""]


def find_setup(program: Program, replies: Sequence[str] | None = None) -> Setup:
    """A game between two people if there is one, since only that can be steered through every position."""
    return _Search(program).best(replies)


class _Search:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._deadline = time.monotonic() + SECONDS * program.patience
        self._run = cache(self._run_in_time)
        self._failure = CannotPlay(0, "")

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
                elif len(opening) < len(given or ()) + MOST_QUESTIONS:
                    guesses = _replies_to(run.screens[-1], opening)
                    for rank, reply in enumerate(guesses if found is None else guesses[:3]):
                        heappush(waiting, (cost + rank, -next(order), (*opening, reply), last_line(run.screens[-1])))
        if found is None:
            raise self._failure
        return found

    def _is_another_choice(self, opening: tuple[str, ...], found: tuple[str, ...]) -> bool:
        """Whether this takes another item of a menu that led to the computer."""
        before = opening[:-1]
        return before == found[: len(before)] and opening[-1] in _offered(self._run(before).screens[-1])

    def _run_in_time(self, replies: tuple[str, ...]) -> Transcript:
        if time.monotonic() > self._deadline:
            self._note(CannotPlay(2, f"It is too slow: the referee had not learned to play it in time. {GIVE_REPLIES}"))
            raise TimeoutError
        return self._program.replay(replies)

    def _note(self, failure: CannotPlay) -> None:
        if failure.progress > self._failure.progress:
            self._failure = failure

    def _setup_after(self, opening: tuple[str, ...]) -> Setup | None:
        reason = "It asks for something, but no move that the referee typed appeared on a board."
        advice = f"It must print the whole board after each move. {HOW_TO_ASK} {GIVE_REPLIES}"
        self._note(CannotPlay(1, f"{reason} {advice}", self._run((*opening, "5"))))
        for notation in NOTATIONS:
            if self._may_be_understood(opening, notation):
                runs = [self._run(opening + move) for move in notation.moves]
                screens = [run.screens[-1] for run in runs]
                for layout in layouts(screens)[:4]:
                    try:
                        return self._with_marks(opening, notation, layout, runs)
                    except CannotPlay as failure:
                        self._note(failure)
                self._note_the_odd_one(notation, runs)
        return None

    def _may_be_understood(self, opening: tuple[str, ...], notation: Notation) -> bool:
        """Whether two moves lead to screens that differ in more than an echo of what was typed."""
        moves = notation.moves[1], notation.moves[3]
        echo = re.compile("|".join(re.escape(reply) for move in moves for reply in move), re.IGNORECASE)
        runs = [self._run(opening + move) for move in moves]
        if any(len(run.replies) < len(opening) + len(moves[0]) for run in runs):
            return False
        if notation is NOTATIONS[0] and all(run.ending == "error" for run in runs) and opening == ():
            self._note(CannotPlay(2, f"It stopped with an error on the first move. {HOW_TO_ASK}", runs[0]))
        return len({echo.sub("", run.screens[-1]) for run in runs}) == 2

    def _note_the_odd_one(self, notation: Notation, runs: list[Transcript]) -> None:
        """One square that cannot be played is a common fault, and leaves a hole in what is known of the board."""
        shapes = [(run.ending, run.screens[-1].count("\n")) for run in runs]
        odd = [index for index, shape in enumerate(shapes) if shapes.count(shape) == 1]
        if len(odd) == 1 and len(set(shapes)) == 2 and len({run.screens[-1] for run in runs}) == 9:
            typed = ", ".join(notation.moves[odd[0]])
            reason = f"It seems to take eight of the first moves, but not `{typed}`. Every square must be playable."
            self._note(CannotPlay(3, reason, runs[odd[0]]))

    def _with_marks(
        self, opening: tuple[str, ...], notation: Notation, layout: Layout, runs: list[Transcript]
    ) -> Setup:
        moves = [notation.moves[layout.places.index(index)] for index in range(9)]
        after = {
            index: squares
            for index, run in zip(layout.places, runs, strict=True)
            if (squares := _last_with(layout, run.screens[-1], index))
        }
        if len(after) < 8:
            raise CannotPlay(1, "")
        first = min(after)
        mine = after[first][first]
        theirs = _computers_mark(list(after.values()), layout)
        has_computer = theirs is not None
        if theirs is None and len(after) < 9:
            raise CannotPlay(1, "")
        if theirs is None:
            theirs = self._second_mark(layout, opening + moves[0], moves[4])
        labels = [
            next((each[index] for each in after.values() if each[index] not in (mine, theirs)), "")
            for index in range(9)
        ]
        digits = "0123456789" if sum(label.isdigit() for label in set(labels)) > 5 else ""
        marks = {"O": mine, "X": theirs} if mine in ("O", "0") or theirs == "X" else {"X": mine, "O": theirs}
        reader = BoardReader(layout, marks, {*labels, *digits})
        first_mark = "X" if marks["X"] == mine else "O"
        return Setup(opening, notation, moves, reader, first_mark, has_computer, labels, self._run(opening).screens[-1])

    def _second_mark(self, layout: Layout, first: tuple[str, ...], centre: Move) -> str:
        """What the second person's mark looks like. If the game never gets to one, the usual one will do."""
        before, run = self._run(first), self._run(first + centre)
        squares = _last_with(layout, before.screens[-1], 0) or [""] * 9
        now = _last_with(layout, run.screens[-1], 0) or squares
        if len(layout.first_marks) > 1 or before.ending != "asks" or run.ending in ("error", "endless"):
            now = squares
        elif [index for index in range(1, 9) if now[index] != squares[index]] != [4] or len(now[4]) > LONGEST_MARK:
            reason = "It showed the first move, but the next move that the referee typed did not appear as the second."
            advice = "It must ask for nothing but moves during a game, and print the whole board before each."
            raise CannotPlay(4, f"{reason} {advice}", run)
        elif now[4] != now[0]:
            return now[4]
        elif now[0] not in ("X", "O"):  # They may differ in colour.
            raise CannotPlay(4, "Both players' marks look the same. Give each a letter of its own.", run)
        return "X" if squares[0] == "O" else "O"


def _last_with(layout: Layout, screen: str, index: int) -> list[str] | None:
    """The squares of the last picture that has the first mover's mark at this index."""
    pictures = ([bare(piece) for piece in picture] for picture in reversed(layout.pictures(screen)))
    return next((squares for squares in pictures if squares[index] in layout.first_marks), None)


def _computers_mark(boards: list[list[str]], layout: Layout) -> str | None:
    """What nearly every board has once or twice, and not always on the same square."""
    for mark in sorted({mark for squares in boards for mark in squares} - {"", *layout.first_marks}):
        places = {index for squares in boards for index in range(9) if squares[index] == mark}
        counts = [squares.count(mark) for squares in boards]
        if max(counts) <= 2 and counts.count(0) <= 4 and (len(places) > 1 or mark in ("X", "O")):
            return mark
    return None


def last_line(screen: str) -> str:
    return screen.rstrip().rpartition("\n")[2].strip()


def _offered(screen: str) -> list[str]:
    """The choices that a question seems to list."""
    lines = [line[:200] for line in screen.splitlines() if re.search(r"[^\W\d_]", line)]
    for text in ("\n".join(lines[-1:]), "\n".join(lines[-7:])):
        found = [each for pattern in CHOICES for match in re.finditer(pattern, text) for each in match.groups() if each]
        if choices := list(dict.fromkeys(found)):
            return choices[:6]
    return []


def _replies_to(screen: str, earlier: tuple[str, ...]) -> list[str]:
    def in_each_case(words: list[str]) -> Iterator[str]:
        yield from words
        yield from (change(word) for word in words[:2] for change in (str.lower, str.upper, lambda word: word[0]))

    name = next((name for name in NAMES if name not in earlier), NAMES[0])
    offered = _offered(screen)
    is_in_the_question = any(choice in last_line(screen) for choice in offered) or "1" in offered
    replies = [*in_each_case(offered), name] if is_in_the_question else [name, *in_each_case(offered)]
    if "X" in (reply.upper() for reply in earlier):  # Two people cannot both be X.
        replies = [{"X": "O", "x": "o"}.get(reply, reply) for reply in [*replies, *GUESSES]]
    return list(dict.fromkeys([*replies, *GUESSES]))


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
    return CannotPlay(5 if is_sure else 2 if run.error and "ValueError" not in str(run.error) else 0, reason, run)
