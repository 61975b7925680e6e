"""Shows that a change to the checker changes no verdict, id or message.

python -m tools.verdicts FILE            the first time, saves what `check` says of every answer in the tests
python -m tools.verdicts FILE [LESSON]   after that, checks the saved answers again, and prints what differs
"""

import difflib
import json
import sys
from pathlib import Path

import tictac
from tests.support.answers import Answer, known_wrong_answers, read_answers


def verdict(exercise: str, source: str) -> str:
    result = tictac.check(Answer(exercise, "", source).notebook()[exercise], exercise)
    return f"{result.status}, {result.mistake}, {result.cases} cases\n{result}"


def save(path: Path) -> None:
    answers = [*read_answers("right"), *read_answers("wrong"), *known_wrong_answers()]
    path.write_text(json.dumps([(each.exercise, each.source, verdict(each.exercise, each.source)) for each in answers]))
    print(f"Saved {len(answers)} verdicts.")


def compare(path: Path, lessons: tuple[str, ...]) -> int:
    wanted = {exercise.name for exercise in tictac.exercises() if exercise.lesson.startswith(lessons or "")}
    saved = [entry for entry in json.loads(path.read_text()) if entry[0] in wanted]
    changed = 0
    for exercise, source, before in saved:
        if (after := verdict(exercise, source)) != before:
            changed += 1
            print(source, *difflib.unified_diff(before.split("\n"), after.split("\n"), lineterm="", n=0), sep="\n")
    print(f"{changed} of {len(saved)} verdicts have changed.")
    return changed


if __name__ == "__main__":
    file, *numbers = sys.argv[1:] or sys.exit(__doc__)
    if not Path(file).exists():
        save(Path(file))
    elif compare(Path(file), tuple(numbers)):
        sys.exit(1)
