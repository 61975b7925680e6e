"""tictac beside nbgrader on one class, and tictac on a large one. Linux only.

python -m benchmarks.grading            both sandboxes beside nbgrader (pip install -e ".[bench]")
python -m benchmarks.grading --scale    300 and then 3,000 submissions
"""

import compileall
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import nbformat

from benchmarks.checker import report
from tictac.course.course import load_course
from tictac.course.files import PACKAGE, model_answers
from tools.make_sample_class import UNWRITTEN, hand_in

LESSON = "03_turns"
CLASS_SIZE = 30
TARGETS = {"native": 0.1, "wasm": 1.0}  # CPU, against nbgrader's
# One student in four has a mistake.
STUDENTS = [{}, {}, {}, {"place_mark": "changes-the-board"}, {}, {}, {}, {"whose_turn": "parity-of-free-squares"}]
ASSERTS = {
    "other": 'assert other("X") == "O"\nassert other("O") == "X"\nassert other(other("X")) == "X"',
    "place_mark": 'b = [" "] * 9\nassert place_mark(b, "X", 1)[0] == "X"\nassert place_mark(b, "O", 9)[8] == "O"\n'
    'assert b == [" "] * 9',
    "whose_turn": 'assert whose_turn([" "] * 9) == "X"\nassert whose_turn(["X"] + [" "] * 8) == "O"\n'
    'assert whose_turn(["X", "O"] + [" "] * 7) == "X"',
}


@dataclass
class Cost:
    cpu: float
    wall: float
    megabytes: float


def measured(folder: Path, *arguments: str) -> Cost:
    """What a Python module's run costs, with every process that it starts."""
    before, start, peak = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic(), 0.0
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            [sys.executable, "-m", *arguments], cwd=folder, env=environment, stdout=log, stderr=log
        )
        while process.poll() is None:
            peak = max(peak, megabytes_of(process.pid))
            time.sleep(0.1)
        if process.returncode:
            log.seek(0)
            sys.exit(log.read().decode()[-2000:])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Cost(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, time.monotonic() - start, peak)


def megabytes_of(pid: int) -> float:
    """Resident memory of a process and all below it. Pages that they share are counted for each."""
    total = 0.0
    with suppress(OSError):
        total += int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize() / 2**20
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            total += sum(megabytes_of(int(child)) for child in children.read_text().split())
    return total


def answers_of(number: int) -> dict[str, str]:
    """Each student has names of their own, so no two answers are the same."""
    exercises, mistakes = load_course().exercises, STUDENTS[number % len(STUDENTS)]
    answers = model_answers(LESSON) | {
        name: next(each.wrong_answer for each in exercises[name].mistakes if each.id == id)
        for name, id in mistakes.items()
    }
    return {name: re.sub(r"\b(board|mark)\b", rf"\g<1>{number}", source) for name, source in answers.items()}


def nbgrader_notebook(changes: dict[str, str]) -> str:
    """The same answers, each with three asserts, and none of the lesson's other cells to run."""
    cells = []
    for name, cell in zip(ASSERTS, json.loads(hand_in(LESSON, changes))["cells"][1:], strict=True):
        answer = cell["source"].removesuffix(f"check({name})")
        for source, is_test in ((answer, False), (ASSERTS[name], True)):
            about = {"grade": is_test, "solution": not is_test, "locked": is_test, "task": False, "schema_version": 3}
            marks = {"grade_id": f"{name}_{is_test}", **about, **({"points": 1} if is_test else {})}
            cells.append(nbformat.v4.new_code_cell(source, metadata={"nbgrader": marks}))
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    return str(nbformat.writes(nbformat.v4.new_notebook(cells=cells, metadata=kernel)))


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def tictac_on(
    folder: Path, size: int, answers: Callable[[int], dict[str, str]] = answers_of, sandbox: str = "native"
) -> Cost:
    """Each submission is the whole lesson, as a student would hand it in."""
    pile = Path(tempfile.mkdtemp(dir=folder))
    for number in range(size):
        write(pile / "class" / f"s{number}" / f"{LESSON}.ipynb", hand_in(LESSON, answers(number), whole=True))
    cost = measured(pile, "tictac", "grade", "class", "--sandbox", sandbox, "--out", str(folder / f"graded-{size}"))
    results = json.loads((folder / f"graded-{size}" / "results.json").read_text())
    assert [entry["status"] for entry in results["submissions"]] == ["graded"] * size
    return cost


def beside_nbgrader(folder: Path) -> list[bool]:
    if find_spec("nbgrader") is None:
        sys.exit('nbgrader is not installed. Install it with: pip install -e ".[bench]"')
    write(folder / "source" / "turns" / f"{LESSON}.ipynb", nbgrader_notebook({}))
    for number in range(CLASS_SIZE):
        notebook = nbgrader_notebook(answers_of(number))
        write(folder / "submitted" / f"s{number}" / "turns" / f"{LESSON}.ipynb", notebook)
    measured(folder, "nbgrader", "generate_assignment", "turns")
    theirs = measured(folder, "nbgrader", "autograde", "turns")
    print(f"nbgrader: {theirs.cpu / CLASS_SIZE:.2f} s of CPU for a submission.")
    met = []
    for sandbox, target in TARGETS.items():
        tictac_on(folder, 1, sandbox=sandbox)  # The first run ever fetches and prepares the sandbox.
        small, large = (tictac_on(folder, size, sandbox=sandbox) for size in (CLASS_SIZE, 10 * CLASS_SIZE))
        for size, cost in ((CLASS_SIZE, small), (10 * CLASS_SIZE, large)):
            print(
                f"{sandbox}, {size}: {cost.cpu / size:.3f} s each, {cost.wall:.0f} s in all, {cost.megabytes:.0f} MB."
            )
        met.append(
            report(f"{sandbox}: CPU against nbgrader's, {CLASS_SIZE} submissions", small.cpu / theirs.cpu, target, "×")
        )
        met.append(report(f"{sandbox}: peak memory for 300, against 30", large.megabytes / small.megabytes, 1.5, "×"))
    fixed = tictac_on(folder, 300, lambda _: dict.fromkeys(model_answers(LESSON), UNWRITTEN)).cpu / 300
    return [*met, report("Fixed cost: CPU for an untouched lesson", fixed * 1000, 50, "ms")]


def at_scale(folder: Path) -> list[bool]:
    from tests.support.browser import chromium_page

    # A shared machine's speed drifts, so the small class goes both before and after.
    before, large, after = (tictac_on(folder, size) for size in (300, 3000, 300))
    small = Cost((before.cpu + after.cpu) / 2, (before.wall + after.wall) / 2, before.megabytes)
    with chromium_page() as page:
        start = time.monotonic()
        page.goto((folder / "graded-3000" / "report.html").as_uri())
        page.locator("#grid button").first.click()
        opening = time.monotonic() - start
    print(f"300 submissions: {small.wall:.0f} s. 3,000: {large.wall:.0f} s.")
    return [
        report("3,000 submissions against 300, in CPU", large.cpu / small.cpu, 11, "×"),
        report("Peak memory for 3,000, all processes", large.megabytes, 500, "MB"),
        report("Opening the report for 3,000, and one answer in it", opening, 3, " s"),
        long_notebooks(folder),
    ]


def long_notebooks(folder: Path) -> bool:
    def cpu(cells: int) -> float:
        sources = ["T = 'XO'", *["T = T[::-1][::-1]"] * cells, "def other(mark): return T[mark == 'X']"]
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
        write(folder / f"{cells}.ipynb", nbformat.writes(notebook))
        return measured(folder, "tictac", "grade", f"{cells}.ipynb", "--out", f"cells-{cells}").cpu

    return report("One name set in 900 cells against 300, in CPU", cpu(900) / cpu(300), 3, "×")


if __name__ == "__main__":
    compileall.compile_dir(PACKAGE, quiet=1)  # As pip does for an installed package, such as nbgrader.
    with tempfile.TemporaryDirectory() as scratch:
        met = (at_scale if "--scale" in sys.argv else beside_nbgrader)(Path(scratch))
    sys.exit(0 if all(met) else 1)
