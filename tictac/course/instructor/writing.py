"""Writes a new course folder, and the folder that learners are given."""

import hashlib
import json
from importlib import resources
from pathlib import Path

from tictac.course import published
from tictac.course.course import Course, CourseError
from tictac.course.files import write_whole
from tictac.course.instructor.notebooks import HOW_TO
from tictac.course.instructor.rules import effects_of
from tictac.course.instructor.sources import starter_files

EXAMPLE = resources.files("tictac.course.instructor").joinpath("example")
TASKS = "TASKS.md"
RECORD = ".tictac-build.json"  # The last build's files, with their checksums.


def new_course(folder: Path) -> None:
    files = {each.name.removesuffix(".txt"): each.read_bytes() for each in EXAMPLE.iterdir() if each.is_file()}
    try:
        if folder.is_file() or any(not each.name.startswith(".") for each in folder.glob("*")):
            raise CourseError(f"{folder} has something in it already. Name a new or empty folder.")
        folder.mkdir(parents=True, exist_ok=True)
        for name, contents in files.items():
            write_whole(folder / name, contents)
    except OSError as error:
        raise CourseError(f"{folder} cannot be written: {error.strerror}.") from error


def for_learners(course: Course) -> bytes:
    assert course.own is not None
    return json.dumps(published.as_data(course.own, published.FOR_LEARNERS), separators=(",", ":")).encode()


def build_course(course: Course, source: Path, out: Path) -> None:
    """Only an earlier build's files are replaced, and only if they are unchanged."""
    if source.resolve().is_relative_to(out.resolve()):
        raise CourseError(f"Learners are given all of {out}, and your model answers are in it. Choose another --out.")
    try:
        files = course.learners_copies() | {published.FILE_NAME: for_learners(course)}
        if starter := starter_files(source):
            files |= {TASKS: _tasks(course)} | starter
        earlier = _unchanged(out)
        for name, contents in files.items():
            if name not in earlier and (out / name).exists() and (out / name).read_bytes() != contents:
                raise CourseError(
                    f"{out / name} is not as the last build left it, and may be somebody's work. "
                    "Move it, or choose another --out."
                )
        for name, contents in files.items():
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            write_whole(out / name, contents)
        for name in earlier - files.keys():
            (out / name).unlink()
        write_whole(out / RECORD, json.dumps({name: _checksum(each) for name, each in files.items()}).encode())
    except OSError as error:
        raise CourseError(f"{out} cannot be written: {error.strerror}.") from error


def _tasks(course: Course) -> bytes:
    """For learners who work in a starter file, and never open a notebook."""
    parts = []
    for lesson in course.own_lessons:
        usages = {table.traits["usage"] for table in lesson.exercises}
        for cell in lesson.notebook["cells"]:
            if cell["cell_type"] == "markdown":
                parts.append(cell["source"].replace(HOW_TO, "").strip())
            elif cell["source"] in usages:
                parts.append(f"```python\n{cell['source']}\n```")
    return "\n\n".join(parts).encode() + b"\n"


def summary(course: Course) -> str:
    assert course.own is not None
    lines, total = [course.own.title], 0.0
    for lesson in course.graded_lessons or []:
        points = {each: course.worth(each.name) for each in lesson.exercises}
        total += sum(points.values())
        names = (f"{each.name} ({'private, ' * each.private}{worth:g})" for each, worth in points.items())
        lines.append(f"  {lesson.name}: {', '.join(names) or 'no exercises'}")
        lines += [f"    {each.name} {rule}" for each in points if not each.has_solution for rule in effects_of(each)]
    for title, worths in (("the whole game", course.own.program), ("by hand", course.own.manual)):
        total += sum(worths.values())
        lines += [f"  {title}: {', '.join(f'{name} ({worth:g})' for name, worth in worths.items())}"] * bool(worths)
    graded = {each.name for lesson in course.graded_lessons or [] for each in lesson.exercises}
    idle = [f"{name} has points, but its lesson does not count." for name in course.own.points if name not in graded]
    return "\n".join([*lines, f"{total:g} points in all.", *idle])


def _unchanged(out: Path) -> set[str]:
    try:
        checksums = dict(json.loads((out / RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return set()
    paths = {path.relative_to(out).as_posix(): path for path in out.rglob("*") if path.is_file()}
    return {
        name for name, path in paths.items() if name in checksums and checksums[name] == _checksum(path.read_bytes())
    }


def _checksum(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()
