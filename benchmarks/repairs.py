"""Repairs of real students' wrong answers: python -m benchmarks.repairs DATA

DATA is the unpacked data.zip of Refactory (Hu, Ahmed, Mechtaev, Leong and Roychoudhury, ASE 2019), from the public
repository githubhuyang/refactory. Questions 1, 3 and 5 are each set as a course, and graded with --locate.
Only wrong answers with an even number are used. Those with an odd number were open to fault-finding.
"""

import ast
import csv
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from benchmarks.checker import report
from tictac.checker.locating.ingredients import is_a_docstring
from tictac.checker.locating.repair import changed_share
from tictac.checker.locating.search import LARGEST_SHARE

QUESTIONS = {1: "search", 3: "remove_extras", 5: "top_k"}
FORBIDDEN = {5: ["sort", "sorted"]}
MOST_UNREPAIRED, MOST_UNHELPED = 30, 5


def write_course(question: Path, forbidden: list[str], folder: Path) -> None:
    calls: list[Any] = [ast.parse(path.read_text(), mode="eval").body for path in sorted(question.glob("ans/input*"))]
    cases = [tuple(map(ast.literal_eval, call.args)) for call in calls]
    model = (question / "code" / "reference" / "reference.py").read_text().replace(":\n", ':\n    "The task."\n', 1)
    folder.mkdir()
    (folder / "course.toml").write_text("")
    decorator = f"from tictac.authoring import exercise\n@exercise(cases={cases}, forbid={forbidden})\n"
    (folder / "task.py").write_text(decorator + model)


def graded(question: Path, number: int, folder: Path) -> dict[str, Any]:
    """Each file's verdict, with its source."""
    write_course(question, FORBIDDEN.get(number, []), folder / "course")
    imports = "".join(path.read_text() + "\n" for path in question.glob("code/global.py"))
    wrong = [path for path in question.glob("code/wrong/*.py") if not int(path.stem[-3:]) % 2]
    sources = {path.name: path.read_text() for path in [*wrong, *question.glob("code/correct/*.py")]}
    (folder / "class").mkdir()
    for name, source in sources.items():
        (folder / "class" / name).write_text(imports + source)
    command = ["grade", "class", "--course", "course", "--locate", "--out", "out"]
    subprocess.run([sys.executable, "-m", "tictac", *command], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    entries = json.loads((folder / "out" / "results.json").read_bytes())["submissions"]
    verdicts = {Path(each["file"]).name: each["exercises"].get(QUESTIONS[number], {}) for each in entries}
    return {name: {"status": "missing", **verdict, "source": sources[name]} for name, verdict in verdicts.items()}


def is_small(before: str, after: str | None) -> bool:
    """Only the functions that the repair has are compared, without their docstrings."""

    def functions(source: str) -> dict[str, str]:
        found = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
        for node in found:
            node.body = [each for each in node.body if not is_a_docstring(each)]
        return {node.name: ast.unparse(node) for node in found}

    try:
        old, new = functions(before), functions(after or "")
    except SyntaxError:
        return False
    own = "\n".join(old.get(name, "") for name in new)
    return bool(own) and changed_share(own, "\n".join(new.values())) <= LARGEST_SHARE


def why(verdict: dict[str, Any]) -> str:
    is_changed = "After the call" in verdict.get("message", "")
    return "changes its argument" if is_changed else verdict.get("mistake") or verdict["status"]


def main(data: Path) -> None:
    counts: Counter[str] = Counter()
    for number in QUESTIONS:
        question = data / f"question_{number}"
        with tempfile.TemporaryDirectory() as folder:
            verdicts = graded(question, number, Path(folder))
        with (question / "refactory_online.csv").open(newline="") as file:
            theirs = {row["File Name"]: row["Repair"] for row in csv.DictReader(file) if row["Sampling Rate"] == "100"}
        own: Counter[str] = Counter()
        for name, each in verdicts.items():
            if name.startswith("wrong") and each["status"] == "failed":
                has_words = each["mistake"] or each["repair"] or "fails" in each["message"]
                their_repair = theirs.get(name, "N/A").replace("N/A", "")
                own.update(failing=1, repaired=is_small(each["source"], each["repair"]), helped=bool(has_words))
                own.update(Refactory=bool(their_repair), Refactory_small=is_small(each["source"], their_repair))
        right = [each for name, each in verdicts.items() if name.startswith("correct")]
        failed = Counter(why(each) for each in right if each["status"] != "passed")
        print(f"Question {number}: {dict(own)}\n  Of {len(right)} right answers, these did not pass: {dict(failed)}")
        counts += own
    print(f"In all: {dict(counts)}")
    met = [
        report(
            "Failing answers with no small repair",
            100 - 100 * counts["repaired"] / counts["failing"],
            MOST_UNREPAIRED,
            "%",
        ),
        report(
            "With no repair, mistake or description",
            100 - 100 * counts["helped"] / counts["failing"],
            MOST_UNHELPED,
            "%",
        ),
    ]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
