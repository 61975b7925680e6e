"""`tictac review` with 300 students: how long a mark takes to be saved, and the results to follow.

python -m benchmarks.review
"""

import json
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.checker import report
from benchmarks.grading import LESSON, STUDENTS, measured, write
from tests.support.marking import fetch, page_data, review_server
from tools.make_sample_class import hand_in

CLASS_SIZE = 300
ROUNDS = 10


def graded_class(folder: Path) -> float:
    """Whole notebooks from Canvas, with a worksheet of Moodle's too, so that every kind of result is written."""
    notebooks = [hand_in(LESSON, changes, whole=True) for changes in STUDENTS]
    export, sheet = ["Student,ID,Week (1)", "Points Possible,,3"], ["Identifier,Full name,Grade,Maximum Grade,Feedback"]
    adjustments = ["student,exercise,points,comment"]
    for id in range(1000, 1000 + CLASS_SIZE):
        name = "".join(chr(ord("a") + int(digit)) for digit in str(id))
        write(folder / "class" / f"{name}_{id}_5{id}_{LESSON}.ipynb", notebooks[id % len(notebooks)])
        export.append(f"{name},{id},")
        sheet.append(f"Participant {id},{name},,3,")
        adjustments += [f"{name},{exercise},1,A comment of a few words for {name}." for exercise in ("", "whose_turn")]
    for name, rows in {"export.csv": export, "sheet.csv": sheet, "adjust.csv": adjustments}.items():
        write(folder / name, "\n".join(rows))
    options = ["--roster", "export.csv", "--worksheet", "sheet.csv", "--adjust", "adjust.csv", "--out", "out"]
    return measured(folder, "tictac", "grade", "class", *options).wall


def main(folder: Path) -> None:
    grading, saves, follows = graded_class(folder), [], []
    with review_server(folder / "out") as server:
        data = page_data(server.address)

        def save(number: int, version: int) -> str:
            student, comment = data["students"][number], f"Typed {number}.{version}."
            request = {"action": "mark", "edit": str(number), "version": version, "exercise": "", "scope": ""}
            request |= {"targets": [[student["person"], student["work"]]], "values": {"comment": comment}}
            start = time.monotonic()
            data["revision"] = json.loads(fetch(server.address + "api", request | {"revision": data["revision"]}))[
                "revision"
            ]
            saves.append(time.monotonic() - start)
            return comment

        for number in range(ROUNDS):
            for version in range(
                1, 6 + number
            ):  # As in typing, so that some marks arrive while the results are written.
                time.sleep(0.1)
                start, comment = time.monotonic(), save(number, version)
            while (
                comment.encode() not in (folder / "out" / "results.json").read_bytes()
            ):  # It is the last to be replaced.
                time.sleep(0.05)
            follows.append(time.monotonic() - start)
    print(f"Grading: {grading:.0f} s. Medians: a save {median(saves):.3f} s, the results {median(follows):.1f} s.")
    met = [
        report(f"The slowest of {len(saves)} saves", max(saves), 0.2, " s"),
        report(f"The longest of {len(follows)} waits for the results", max(follows), 3, " s"),
        report("That wait, against grading the class again", max(follows) / grading, 0.1, "×"),
    ]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
