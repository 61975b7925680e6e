"""A Gradescope autograder: the zip to upload, and what runs inside it."""

import io
import json
import shlex
import sys
import zipfile
from pathlib import Path
from typing import Any

from tictac.course import published
from tictac.course.course import Course, load_course
from tictac.course.files import package_files, packages_imported, write_whole
from tictac.grading import GradingError
from tictac.grading.grade import graded_class
from tictac.grading.gradebook import Column, sections_for
from tictac.grading.intake.roster import Roster
from tictac.grading.judging.pool import Limits
from tictac.grading.lessons_set import parse_lessons
from tictac.sandbox.choosing import choose
from tictac.sandbox.protocol import SandboxError
from tictac.views.words import lessons_named

# The default container has 768 MB. A student's code must meet its own limit before the whole container is killed.
MEMORY = {"native": 512 * 2**20, "wasm": 256 * 2**20}
PACKAGES = ["cattrs", "charset-normalizer", "packaging", "platformdirs", "pyte"]
PREAMBLE = """
# Gradescope unpacks the zip into source/, and may run a copy of this script from the folder above.
root=$(cd "$(dirname "$0")" && pwd)
[ -d "$root/source" ] || root=$(dirname "$root")
export TICTAC_CACHE="$root/source/cache"

find_python() {
  for name in python3 python3.15 python3.14 python3.13 python3.12 python3.11; do
    "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo "$name" && return
  done
  return 1
}
"""
SET_UP = f"""#!/usr/bin/env bash
# The grader needs Python 3.11 or newer, a few packages of its own, and those that the lessons import.
set -eu
{PREAMBLE}
find_python || (apt-get update && apt-get install -y python3.11)
"""
INSTALL = """"$(find_python)" -m pip --version || (apt-get update && apt-get install -y python3-pip)
"$(find_python)" -m pip install --target "$root/source/site-packages" {}
# The machines that grade may lack Landlock, and the network.
cd "$root/source"
PYTHONPATH="$root/source/site-packages" "$(find_python)" -c 'from tictac.sandbox.choosing import choose; choose("wasm")'
"""
RUN = f"""#!/usr/bin/env bash
set -eu
{PREAMBLE}
cd "$root/source"
export PYTHONPATH="$root/source/site-packages"
exec "$(find_python)" -m tictac.grading.platforms.gradescope "$root" LESSONS
"""


def write_autograder(course: Course, path: Path, lessons: str | None) -> list[Column]:
    """Returns what counts. The zip holds this package, the learner's notebooks and any tables, but no model answer."""
    chosen = course.graded_lessons or [] if lessons is None else parse_lessons(course, lessons)
    names = shlex.quote(",".join(lesson.name for lesson in chosen))
    notebooks = (course.notebooks / f"{lesson.name}.ipynb" for lesson in chosen)
    imported = {each for notebook in notebooks if notebook.exists() for each in packages_imported(notebook)}
    set_up = SET_UP + INSTALL.format(" ".join([*PACKAGES, *sorted(imported)]))
    if path.exists():
        raise GradingError(f"{path} exists already. Delete it, or choose another name.")
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, script in {"setup.sh": set_up, "run_autograder": RUN.replace("LESSONS", names)}.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o100755 << 16
            archive.writestr(member, script)
        for name, source in package_files().items():
            if "/solutions/" not in name:
                archive.write(source, name)
        if course.own:  # Beside the package, since a student's process may read what is inside it.
            archive.writestr(published.FILE_NAME, json.dumps(published.as_data(course.own)))
    try:
        write_whole(path, contents.getvalue())
    except OSError as error:
        raise GradingError(f"{path} cannot be written: {error.strerror}.") from error
    return [column for section in sections_for(chosen, course) for column in section.exercises]


def results_for(course: Course, submission: Path, lessons: str) -> dict[str, Any]:
    """One student's grades, in the form of Gradescope's results.json."""
    chosen = parse_lessons(course, lessons) if lessons else []
    sandbox = choose(None)
    limits = Limits(sandbox, jobs=1, memory=MEMORY[sandbox])
    with graded_class(course, [submission], chosen, Roster(), limits, one_student="student") as book:
        grades = {name: grade for row in book.rows for name, grade in row.grades.items()}
    tests = []
    by_hand = [name for name, column in book.columns.items() if column.kind == "manual"]
    for name in (each for each in book.exercises if each not in by_hand):
        grade = grades.get(name)
        status = grade.status if grade else "missing"
        note = "not every case was tried" if grade and grade.answer and grade.answer.result.untried else ""
        note = note if status in ("passed", "failed") else status
        tests.append(
            {
                "name": f"{name} ({note})" if note else name,
                "score": grade.points if grade else 0,
                "max_score": book.worth(name),
                "status": "passed" if status == "passed" else "failed",
                "output": str(grade.answer.result) if grade and grade.answer else f"This exercise is {status}.",
                "output_format": "text",
            }
        )
    problems = [f"{each.file.label} could not be read. {each.reason}" for row in book.rows for each in row.unreadable]
    problems += [f"You handed in {lessons_named(row.wrong_lessons)}." for row in book.rows if row.wrong_lessons]
    problems += [
        f"{each.file.label} seems to be for another assignment." for row in book.rows for each in row.other_work
    ]
    problems += [f"Your instructor will add up to {book.worth(name):g} for {name}." for name in by_hand]
    return {"output": "\n".join(problems), "output_format": "text", "tests": tests}


if __name__ == "__main__":
    root = Path(sys.argv[1])
    own = root / "source" / published.FILE_NAME
    course = published.course_from(json.loads(own.read_bytes())) if own.exists() else load_course()
    try:
        results = results_for(course, root / "submission", sys.argv[2])
    except (
        GradingError,
        SandboxError,
    ) as error:  # With no results, Gradescope reports a broken autograder and not a zero.
        sys.exit(str(error))
    (root / "results").mkdir(exist_ok=True)
    write_whole(root / "results" / "results.json", json.dumps(results).encode())
