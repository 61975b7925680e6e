"""Learners' answers, kept as text in tests/answers, and the means to run them as a notebook would.

`right.txt` holds right answers, each under a line `## <exercise>: <what is special about it>`.
`wrong.txt` holds wrong ones, each under `## <exercise>: <the id that it should be given>`.
"""

import ast
import linecache
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tictac
from tests.support.course import EXERCISES, new_judge, reference_names
from tictac.authoring.mistakes.shared import FIRST, LAST
from tictac.checker.result import Result

FOLDER = Path(__file__).parents[1] / "answers"
UNNAMED = "unnamed"  # in place of an id: no nudge is true of this answer, so it must be given none


@dataclass(frozen=True)
class Answer:
    exercise: str
    label: str
    source: str

    def __str__(self) -> str:
        return f"{self.exercise}: {self.label}"

    def notebook(self) -> dict[str, Any]:
        """A learner's variables, just after running this answer's cell."""
        props = {name: getattr(tictac, name) for name in ("parse_board", "plays", "replies", "watched")}
        variables = {"__name__": "__main__", **reference_names(), **props}
        filename = f"<answer {hash(self.source)}>"  # Its source can be looked up, as in Jupyter.
        linecache.cache[filename] = (len(self.source), None, self.source.splitlines(keepends=True), filename)
        exec(compile(self.source, filename, "exec"), variables)
        return variables

    def result(self) -> Result:
        return new_judge().result(EXERCISES[self.exercise], self.notebook()[self.exercise])


def read_answers(kind: str) -> list[Answer]:
    """Every answer of one kind, "right" or "wrong"."""
    answers = []
    for path in sorted(FOLDER.glob(f"*/{kind}.txt")):
        for entry in re.split(r"^## ", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
            heading, source = entry.split("\n", 1)
            exercise, label = heading.split(": ", 1)
            answers.append(Answer(exercise, label, source))
    return answers


def known_mistakes():
    """Each mistake with the exercise that its wrong answer is for. A shared one has an answer to just one."""

    def answered_by(source):
        return [node.name for node in ast.parse(source).body if getattr(node, "name", None) in EXERCISES][-1]

    own = [(exercise.name, mistake) for exercise in tictac.exercises() for mistake in exercise.mistakes]
    return own + [(answered_by(each.wrong_answer), each) for each in [*FIRST, *LAST]]


def known_wrong_answers():
    return list(dict.fromkeys(Answer(name, mistake.id, mistake.wrong_answer) for name, mistake in known_mistakes()))
