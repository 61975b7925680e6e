"""Makes examples/sample_class: invented hand-ins for lessons 03 and 04. Run: python -m tools.make_sample_class"""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path

from tictac.course.course import load_course
from tictac.course.files import NOTEBOOKS, answered_exercise, model_answers

FOLDER = Path(__file__).parents[1] / "examples" / "sample_class"
LESSONS = ("03_turns", "04_winning")
UNWRITTEN = "unwritten"

# Each student's departures from the model answers: a known mistake's id, or code of their own.
CLASS: list[dict[str, str]] = [
    {},
    {"winner": "empty-line-wins"},
    {"place_mark": "changes-the-board", "winner": "empty-line-wins"},
    {"winning_lines": "diagonal-overshoots"},
    {"whose_turn": "parity-of-free-squares", "winner": "empty-line-wins"},
    {"place_mark": "changes-the-board", "has_won": UNWRITTEN, "winner": UNWRITTEN},
    {"has_won": "def has_won(board, mark)\n    return False"},
    {"row_lines": "def row_lines(size):\n    lines = []\n    while len(lines) < size:\n        line = [1]"},
    {"place_mark": "changes-the-board", "winning_lines": "diagonal-overshoots", "winner": "empty-line-wins"},
    {"whose_turn": "parity-of-free-squares"},
    {},
    {},
]


def hand_in(lesson: str, changes: Mapping[str, str], whole: bool = False) -> str:
    """A lesson with its answers filled in. Unless `whole`, it has only the imports and the answers."""
    notebook = json.loads((NOTEBOOKS / f"{lesson}.ipynb").read_text(encoding="utf-8"))
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    answers = {name: cell for cell in code if (name := answered_exercise("".join(cell["source"])))}
    for name, cell in answers.items():
        choice = changes.get(name, model_answers(lesson)[name])
        wrong_answers = {mistake.id: mistake.wrong_answer for mistake in load_course().exercises[name].mistakes}
        if choice != UNWRITTEN:
            cell["source"] = f"{wrong_answers.get(choice, choice).rstrip()}\n\n\ncheck({name})"
    if not whole:
        notebook["cells"] = [code[0], *answers.values()]
    return json.dumps(notebook, indent=1) + "\n"


def main(folder: Path = FOLDER) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    for number, changes in enumerate(CLASS, start=1):
        (folder / f"sample_{number:02}").mkdir(parents=True)
        for lesson in LESSONS:
            (folder / f"sample_{number:02}" / f"{lesson}.ipynb").write_text(hand_in(lesson, changes), newline="\n")
    (folder / "sample_01" / "Copy of 03_turns.ipynb").write_text(hand_in("03_turns", CLASS[2]), newline="\n")
    (folder / "sample_11" / "04_winning.ipynb").write_text(hand_in("04_winning", {})[:700], newline="\n")
    (folder / "sample_12" / "04_winning.ipynb").unlink()
    (folder / "README.md").write_text(
        "These hand-ins are synthetic: `python -m tools.make_sample_class` wrote them, and no student exists.\n"
    )


if __name__ == "__main__":
    main()
