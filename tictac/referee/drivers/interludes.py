"""Answers the questions that come between moves, so that the rest of the referee sees one question for each move."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cache

from tictac.referee.drivers.program import Program, Transcript, Typist, last_line, shape

MOST_IN_A_ROW = 20
PAUSE = re.compile(
    r"(?i)(?:^|[.!]\s)\W*(?:please )?(?:press\w*|hit|puls\w+|presion\w+|aperte|appuyez sur|drücke\w*)\W+(?:the )?"
    r"(?:enter|return|any key|intro|entrée)\W*(?:key\W*)?(?:(?:to|para|pour|um|when) (?!.*(?:quit|exit|end|hint))\D*)?$"
)
ASKS_FOR_A_MARK = re.compile(r"(?i)\b(x)\b.{1,12}\bo\b|\bo\b.{1,12}\b(x)\b")


class Interludes(Program):
    """The program, with its pauses for Enter passed over. `other_ways` has it answer more than those."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.patience, self.square_names = program.patience, program.square_names
        # Given the screens so far, whether it is X's turn. Until the board can be read, X and O are given in turn.
        self.is_xs_turn: Callable[[list[str]], bool] | None = None
        self._gives_marks = False
        self._answers: dict[str, str] = {}  # by the question's shape
        self._answer_to = cache(self._fixed_answer)

    def other_ways(self, questions: Collection[str], between_moves: str) -> Iterator[None]:
        """Tries each guess at what else it asks, for as long as the caller goes on."""
        if any(map(ASKS_FOR_A_MARK.search, questions)):
            self._gives_marks = True
            yield
        self._gives_marks = False
        for answer in ("", "y") if between_moves else ():
            self._answers = {shape(between_moves): answer}
            self._answer_to.cache_clear()
            yield

    def be_sure(self) -> bool:
        return self.program.be_sure()

    def run(self, typist: Typist, seed: int) -> Transcript:
        screens: list[str] = []
        places = [-1]  # of the screens that the referee was shown, after one that stands for the start
        marks_given = 0

        def reply(screen: str) -> str | None:
            nonlocal marks_given
            screens.append(screen)
            skipped = len(screens) - places[-1] - 2
            if skipped < MOST_IN_A_ROW:
                if (answer := self._answer_to(screen[-200:])) is not None:
                    return answer
                if self._gives_marks and (found := ASKS_FOR_A_MARK.search(last_line(screen))):
                    marks_given += 1
                    mark = "OX"[self.is_xs_turn(screens) if self.is_xs_turn else marks_given % 2]
                    return mark.lower() if "x" in found.groups() else mark
            places.append(len(screens) - 1)
            return typist("\n".join(screens[-1 - skipped :]) if skipped else screen)

        whole = self.program.run(reply, seed)
        self.reads_keys, self.board_advice = self.program.reads_keys, self.program.board_advice
        if len(places) > len(screens):
            return whole
        ends = [*places[1:], *([len(whole.screens) - 1] if places[-1] < len(whole.screens) - 1 else [])]
        merged = ["\n".join(whole.screens[start + 1 : end + 1]) for start, end in zip(places, ends, strict=False)]
        return replace(whole, screens=merged, replies=[whole.replies[end] for end in ends[:-1]], whole=(whole, ends))

    def _fixed_answer(self, end_of_screen: str) -> str | None:
        question = last_line(end_of_screen)
        return "" if PAUSE.search(question) else self._answers.get(shape(question))
