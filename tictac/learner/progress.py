"""Which exercises a learner has passed. Nothing here raises: a check matters more than the record of it."""

import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from tictac.checker.exercise import Exercise
from tictac.course.course import Lesson
from tictac.course.files import write_whole
from tictac.course.published import course_in

FILE_NAME = ".tictac-progress.json"  # A folder that has one is a workspace.
FORMAT = 1
LOCK_SECONDS = 3  # A lock that is older was left by a kernel that died.

_this_kernel: dict[str, str] = {}  # all that there is, outside a workspace


def begin(folder: Path) -> None:
    """Make this folder a workspace."""
    if not (folder / FILE_NAME).exists():
        with _editing(folder):
            pass


def is_workspace(folder: Path) -> bool:
    # On the course's site, /drive is the browser's storage. Many hosts would not serve a hidden file to mark it.
    is_the_sites = sys.platform == "emscripten" and folder.absolute().is_relative_to("/drive")
    return is_the_sites or os.path.isfile(folder / FILE_NAME)


def record(folder: Path, exercise: Exercise, status: str) -> None:
    """Note a check. A pass is kept, even if the learner then breaks the function to see what happens."""
    if status == "not attempted" or exercise.private or statuses(folder).get(exercise.name) == "passed":
        return  # Nor is running an old pass again a sign of where the learner is.
    if not is_workspace(folder):
        _note(_this_kernel, exercise.name, status)
        return
    with _editing(folder) as saved:
        _note(saved["exercises"], exercise.name, status)
        saved["last_lesson"] = exercise.lesson


def forget(folder: Path, lesson: Lesson) -> None:
    with _editing(folder) as saved:
        for exercise in lesson.exercises:
            saved["exercises"].pop(exercise.name, None)
        saved["last_lesson"] = lesson.name


def merge(folder: Path, others: dict[str, str], last_lesson: str | None) -> None:
    with _editing(folder) as saved:
        saved["last_lesson"] = saved.get("last_lesson") or last_lesson
        for name, status in others.items():
            _note(saved["exercises"], name, status)


def statuses(folder: Path) -> dict[str, str]:
    """For each exercise that has been tried, "passed" or "failed"."""
    return dict((_read(folder) or _blank())["exercises"] if is_workspace(folder) else _this_kernel)


def last_noted(folder: Path) -> dict[str, float]:
    """The lesson of the latest check or reset, with its time in seconds since 1970. Empty if there is none."""
    last = (_read(folder) or {}).get("last_lesson")
    with suppress(OSError):
        return {
            lesson.name: (folder / FILE_NAME).stat().st_mtime
            for lesson in course_in(folder).lessons
            if lesson.name == last
        }
    return {}


def next_exercise(folder: Path) -> Exercise | None:
    """The first that is not passed, looking on from the lesson last worked on, and then at any that were skipped."""
    passed = {name for name, status in statuses(folder).items() if status == "passed"}
    last = (_read(folder) or {}).get("last_lesson")
    lessons = course_in(folder).given_out
    start = next((place for place, lesson in enumerate(lessons) if lesson.name == last), 0)
    waiting = (exercise for lesson in lessons[start:] + lessons[:start] for exercise in lesson.exercises)
    return next((exercise for exercise in waiting if exercise.name not in passed and not exercise.private), None)


def _note(exercises: dict[str, str], name: str, status: str) -> None:
    if exercises.get(name) != "passed":
        exercises[name] = status


def _blank() -> dict[str, Any]:
    return {"format": FORMAT, "exercises": {}, "last_lesson": None}


def _read(folder: Path) -> dict[str, Any] | None:
    """None if the file is missing or damaged."""
    with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
        saved = json.loads((folder / FILE_NAME).read_bytes())
        if isinstance(saved["format"], int) and (saved["format"] > FORMAT or isinstance(saved["exercises"], dict)):
            return saved if isinstance(saved.get("exercises"), dict) else saved | {"exercises": {}}  # type: ignore[no-any-return]
    return None


@contextmanager
def _editing(folder: Path) -> Iterator[dict[str, Any]]:
    """Yields the record, and saves it afterwards if that is possible and safe."""
    path = folder / FILE_NAME
    with _lock(folder):
        found = _read(folder)
        saved = found or _blank()
        yield saved
        with suppress(OSError):
            is_read_only = path.exists() and not path.stat().st_mode & 0o200
            if saved["format"] <= FORMAT and not is_read_only:  # A later version's file is not ours to rewrite.
                if found is None and path.exists():
                    write_whole(folder / f"{FILE_NAME}.damaged", path.read_bytes())
                write_whole(path, json.dumps(saved, indent=1).encode())


@contextmanager
def _lock(folder: Path) -> Iterator[None]:
    """Keeps two notebooks from each saving over the other's news. Making a folder is atomic on every system."""
    lock = folder / f"{FILE_NAME}.lock"
    deadline = time.monotonic() + LOCK_SECONDS
    while time.monotonic() < deadline:
        try:
            lock.mkdir()
            break
        except FileExistsError:
            time.sleep(0.005)
        except OSError:
            break  # The folder is read-only, so nothing will be saved anyway.
    try:
        yield
    finally:
        with suppress(OSError):
            lock.rmdir()
