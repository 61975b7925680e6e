"""Answers the questions that come between moves, so that the rest of the referee sees one question for each move."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise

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
        self._forget_answers()

    def other_ways(self, questions: Collection[str], between_moves: str) -> Iterator[None]:
        """Tries each guess at what else it asks, for as long as the caller goes on."""
        if any(map(ASKS_FOR_A_MARK.search, questions)):
            self._gives_marks = True
            yield
        self._gives_marks = False
        for answer in ("", "y") if between_moves else ():
            self._answers = {shape(between_moves): answer}
            self._forget_answers()
            yield

    def be_sure(self) -> bool:
        return self.program.be_sure()

    def board_advice(self, run: Transcript) -> str:
        return self.program.board_advice(run.whole[0] if run.whole else run)

    def run(self, typist: Typist, seed: int) -> Transcript:
        screens: list[str] = []
        answered: list[int] = []  # the places of the screens that the referee was not shown
        waiting: list[str] = []  # those since the last that it was
        marks_given, answer_to = 0, self._answer_to

        def reply(screen: str) -> str | None:
            nonlocal marks_given
            screens.append(screen)
            answer = answer_to(screen)
            if answer is None and self._gives_marks and (found := ASKS_FOR_A_MARK.search(last_line(screen))):
                marks_given += 1
                mark = "OX"[self.is_xs_turn(screens) if self.is_xs_turn else marks_given % 2]
                answer = mark.lower() if "x" in found.groups() else mark
            if answer is not None and len(waiting) < MOST_IN_A_ROW:
                answered.append(len(screens) - 1)
                waiting.append(screen)
                return answer
            if waiting:
                screen = "\n".join([*waiting, screen])
                waiting.clear()
            return typist(screen)

        whole = self.program.run(reply, seed)
        self.reads_keys = self.program.reads_keys
        if not answered:
            return whole
        ends = sorted({*range(len(whole.screens))}.difference(answered) | {len(whole.screens) - 1})
        merged = ["\n".join(whole.screens[start + 1 : end + 1]) for start, end in pairwise([-1, *ends])]
        return replace(whole, screens=merged, replies=[whole.replies[end] for end in ends[:-1]], whole=(whole, ends))

    def _forget_answers(self) -> None:
        self._answer_to_question = cache(self._fixed_answer)
        self._answer_to = cache(lambda screen: self._answer_to_question(last_line(screen)[-200:]))

    def _fixed_answer(self, question: str) -> str | None:
        return "" if PAUSE.search(question) else self._answers.get(shape(question))
