"""What the referee found. It is plain data, and shows itself as a picture in a notebook and as text anywhere else."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from tictac.checker.result import Result
from tictac.referee.drivers.program import Transcript
from tictac.referee.faults import KINDS, FaultFound
from tictac.referee.grid import IN_WORDS
from tictac.views import html
from tictac.views.picture import Picture, picture
from tictac.views.words import counted, plain

FORMAT = 1
GROUPS = ("rules", "input")
Standing = Literal["passed", "failed", "not judged"]
NOT_PLAYED = "not-played"
LONGEST_TRANSCRIPT = 9_000
LINES_SHOWN, LINE_WIDTH = 18, 100
# How far a program has got, in the order in which one is written, each with the faults that it rules out.
STAGES: dict[str, tuple[str, ...]] = {
    "Asks for a move, and shows it on a board": (),
    "Goes on, turn by turn": ("crash", "wrong-turn", "computer-illegal", "early-end"),
    "Stops at a win": ("missed-win",),
    "Stops at a draw, and says how each game ended": ("missed-draw", "wrong-result", "no-result"),
    "Asks again after a reply that is not a valid move": ("bad-input-crash", "bad-input-accepted", "misleading-prompt"),
}


@dataclass
class Fault:
    id: str
    replies: list[str]  # all that was typed, from the start
    message: str
    board: str = ""
    squares: list[int] = field(default_factory=list)  # those to mark, counted from 1
    labels: list[str] = field(default_factory=list)  # for the free squares
    blocks: list[tuple[str, str]] = field(default_factory=list)  # the end of the transcript, and any error
    explanation: str = ""
    transcript: str = ""  # the whole run
    seed: int | None = None  # for `random`, if the run depends on that
    is_window: bool = False

    def picture(self) -> Picture:
        return picture(list(self.board), self.squares, self.labels)

    def as_result(self, name: str) -> Result:
        kind, lines = KINDS[self.id], [self.message]
        if self.replies:
            how = "click these, where a number is a square" if self.is_window else "type each of these and Enter"
            lines.append(f"To see it, {how}: {typed(self.replies)}")
        if self.seed is not None:
            lines.append(
                f"It uses `random`. For the same game, start it with `import random; random.seed({self.seed})`."
            )
        return Result(
            name,
            "failed",
            self.id,
            title=f"✗ {kind.headline}",
            board=list(self.board),
            squares=self.squares,
            labels=self.labels,
            lines=lines,
            blocks=self.blocks,
            explanation=self.explanation,
            nudge=kind.nudge,
        )


@dataclass(repr=False)
class Verdict:
    played: bool
    reason: str | None = None  # why not
    opponent: Literal["human", "computer"] | None = None
    games: int = 0
    exhaustive: bool = False
    rules: Standing = "not judged"
    input: Standing = "not judged"
    faults: list[Fault] = field(default_factory=list)
    opening: list[str] = field(default_factory=list)  # the replies to its opening questions
    doubts: dict[str, str] = field(default_factory=dict)  # for each group that was not judged, why
    sure_stages: int = 1  # how many of the STAGES hold, even though the rules were not judged
    beaten_by: Fault | None = None  # the shortest game that its computer lost, which is no fault
    blocks: list[tuple[str, str]] = field(default_factory=list)  # what it printed, where it could not be judged
    size: int = 3
    in_a_row: int = 3
    plays_again: bool = False  # whether it offers another game
    keeps_score: bool = False  # whether a running score was read
    is_window: bool = False
    is_never_called: bool = False  # It is a script that defines its game, and does not start it.
    notes: list[str] = field(default_factory=list)
    offers: list[tuple[str, str]] = field(default_factory=list)  # what a learner can do next
    title: str = ""  # replaces the usual headline

    def __bool__(self) -> bool:
        return self.rules == self.input == "passed"

    def as_data(self) -> dict[str, Any]:
        return {"format": FORMAT} | {
            name: value for name, value in asdict(self).items() if name not in ("offers", "title")
        }

    def as_result(self, name: str, groups: tuple[str, ...] = GROUPS) -> Result:
        """The verdict on some of the groups, in the form that a check gives."""
        if faults := [fault.as_result(name) for fault in self.faults if KINDS[fault.id].group in groups]:
            faults[0].also = faults[1:]
            return faults[0]
        if not self.played:
            return Result(
                name, "not judged", NOT_PLAYED, title=self.headline, lines=[str(self.reason)], blocks=self.blocks
            )
        if doubts := [self.doubts[group] for group in groups if group in self.doubts]:
            return Result(name, "not judged", lines=doubts, blocks=self.blocks if "rules" in groups else [])
        lines = [self._scope()] if "rules" in groups else []
        lines += ["Each reply that was no move changed nothing."] if "input" in groups else []
        return Result(
            name, "passed", cases=self.games, exhaustive=self.exhaustive, title=f"✓ {name} passed.", lines=lines
        )

    @property
    def headline(self) -> str:
        if self.title:
            return self.title
        if not self.played:
            return "○ The referee could not play it."
        if self.faults:
            return f"✗ The referee found {counted(len(self.faults), 'fault')}."
        return "✓ The referee found no fault." if self else "? The referee found no fault, but could not judge it all."

    def stages(self) -> Iterator[str]:
        """A stage of the rules is ticked only if those before it are, since it may not have been reached."""
        found = {fault.id for fault in self.faults}
        stages = STAGES | ({"Plays again": ("second-game",)} if self.plays_again else {})
        stages |= {"Keeps the score": ("wrong-tally",)} if self.keeps_score or "wrong-tally" in found else {}
        is_sound = True
        for number, (title, ids) in enumerate(stages.items(), start=1):
            has_fault = not found.isdisjoint(ids)
            is_input = bool(ids) and KINDS[ids[0]].group == "input"
            is_sound &= self.rules != "not judged" or number <= self.sure_stages
            is_done = self.input == "passed" if is_input else is_sound
            is_sound &= is_input or not has_fault
            yield f"{'✗' if has_fault else '✓' if is_done else '○'} {number}. {title}"

    def _scope(self) -> str:
        games = counted(self.games, "game")
        if self.size != 3:
            games += f" on a {self.size}×{self.size} board with {IN_WORDS.get(self.in_a_row)} in a row"
        if self.opponent == "computer":
            reach = "through every reply to its play" if self.exhaustive else "which is not every possible one"
            return f"Played {games} against its computer, {reach}."
        if self.exhaustive:
            return f"Played {games}, through all 5,478 positions."
        kinds = "last-move wins and draws" if self.size == 3 else "near misses and full boards"
        return f"Played {games}, which try every line for both players, {kinds}, but not every position."

    def _sentences(self) -> list[str]:
        if not self.played:
            return [str(self.reason), *self.notes]
        stopped_short = self.opponent == "human" and self.faults and not self.exhaustive and self.size == 3
        lines = [f"Played {counted(self.games, 'game')}, which did not reach every position."] if stopped_short else []
        lines = lines or [self._scope()]
        lines += [f"Its opening questions were answered with {typed(self.opening)}."] if self.opening else []
        lines += [f"{group.capitalize()} not judged. {why}" for group, why in self.doubts.items()]
        if self.opponent == "computer" and not self.beaten_by:
            lines.append("No game was found that beats its computer.")
        return lines + self.notes

    def _beaten(self, game: Fault) -> str:
        return f"Its computer can be beaten, which is no fault. One winning game: {typed(game.replies)}"

    def __str__(self) -> str:
        parts = ["\n".join([self.headline, *(self.stages() if self.played else ())])]
        parts += ["\n".join(map(plain, self._sentences())), *(f"{title}\n{text}" for title, text in self.blocks)]
        parts += [str(fault.as_result("")) for fault in self.faults]
        if self.beaten_by:
            parts.append(f"{plain(self._beaten(self.beaten_by))}\n{self.beaten_by.picture()}")
        return "\n\n".join([*parts, *(f"{label:<8} {code}" for label, code in self.offers)])

    __repr__ = __str__

    def _repr_html_(self) -> str:
        parts = [html.heading(self.headline), *map(html.paragraph, self.stages() if self.played else ())]
        parts += [*map(html.paragraph, self._sentences()), html.blocks(self.blocks)]
        results = [fault.as_result("") for fault in self.faults]
        # One thing at a time: the rest are folded.
        parts += [each._repr_html_() for each in results[:1]]
        parts += [html.folded(f"Also: {each.title[2:]}", each._repr_html_()) for each in results[1:]]
        if game := self.beaten_by:
            parts.append(html.beside(game.picture().html, html.paragraph(self._beaten(game))))
        accent = html.BLUE if self.title else html.RED if self.faults else html.GREEN if self else html.GREY
        return html.card(accent, *parts, html.labelled_code(self.offers))


def typed(replies: list[str]) -> str:
    return ", ".join(f"`{reply}`" if reply else "(just Enter)" for reply in replies)


def describe(sighting: FaultFound) -> Fault:
    transcript, end, setup = sighting.transcript or sighting.game.transcript, sighting.screen, sighting.game.setup
    if transcript.whole:
        transcript, screens = transcript.whole
        end = screens[end]
    is_last = end == len(transcript.replies)
    return Fault(
        sighting.id,
        transcript.replies[:end],
        sighting.message,
        sighting.board,
        [square + 1 for square in sighting.squares],
        [
            move[0]
            if len(move) == 1 and (len(move[0]) == 1 or move[0].isdigit()) and not setup.notation.parts[1:]
            else "."
            for move in setup.moves
        ],
        _last_lines(transcript, end) + (transcript.error if is_last else []),
        transcript.explanation if is_last else "",
        whole_transcript(transcript, end),
        is_window=setup.is_window,
    )


def not_played(reason: str, transcript: Transcript | None = None) -> Verdict:
    if transcript is None:
        return Verdict(False, reason)
    if transcript.error:
        reason += f" The error: `{transcript.error[-1][1].splitlines()[-1]}`"
    blocks = _last_lines(transcript, len(transcript.replies)) + transcript.error
    return Verdict(False, reason, blocks=blocks, notes=[transcript.explanation] if transcript.explanation else [])


def whole_transcript(transcript: Transcript, end: int) -> str:
    pairs = zip(transcript.screens, transcript.replies[:end], strict=False)
    return "\n".join([*(f"{screen}«{reply}»" for screen, reply in pairs), transcript.screens[end]])[
        -LONGEST_TRANSCRIPT:
    ]


def _last_lines(transcript: Transcript, end: int) -> list[tuple[str, str]]:
    """The run as a person at the keyboard would have seen it."""
    exchanges = [
        f"{screen}«{reply}»" for screen, reply in zip(transcript.screens, transcript.replies[:end], strict=False)
    ]
    lines: list[str] = []
    for text in reversed([*exchanges, transcript.screens[end]]):
        more = [line.rstrip()[:LINE_WIDTH] for line in text[-20_000:].split("\n") if line.strip()]
        if len(more + lines) > LINES_SHOWN and any("«" in line for line in lines):
            break
        lines = (more + lines)[-LINES_SHOWN:]
    title = "The last lines that it printed" + (", with «what was typed»:" if "«" in "".join(lines) else ":")
    return [(title, "\n".join(lines))] if lines else []
