"""The folder that a learner works in."""

import json
import os
from itertools import chain, count
from pathlib import Path

from tictac.course.course import Lesson
from tictac.course.files import NOTEBOOKS, write_whole
from tictac.course.published import course_in, why_no_course
from tictac.learner import progress

DEFAULT_FOLDER = "my-lessons"
OLD_COPIES = "old"


class WorkspaceError(Exception):
    """Something that the learner can put right, in words that they can act on."""


def choose_folder(given: Path | None) -> Path:
    """The folder asked for; or this one, if it already holds the lessons; or the usual one inside it."""
    if given is not None:
        return given.expanduser().resolve()
    here = Path.cwd()
    return here if progress.is_workspace(here) or course_in(here).own else here / DEFAULT_FOLDER


def copy_lessons(folder: Path) -> list[str]:
    """Add whichever notebooks the folder lacks, and return their names. Nothing that is there is touched."""
    if _is_the_kits(folder):
        raise WorkspaceError(f"{folder} holds the course's own copies. Choose another folder for your work.")
    if problem := why_no_course(folder):
        raise WorkspaceError(problem)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        fresh = course_in(folder).learners_copies()
        missing = [name for name in fresh if not os.path.lexists(folder / name)]
        for name in missing:
            write_whole(folder / name, fresh[name])
    except (FileExistsError, NotADirectoryError) as error:
        raise WorkspaceError(f"{folder} cannot be a folder, because there is a file in the way.") from error
    except OSError as error:
        raise WorkspaceError(f"The lessons could not be copied to {folder}: {error.strerror}.") from error
    progress.begin(folder)
    return missing


def notebook_to_open(folder: Path) -> str:
    """The lesson that was last worked in. The progress file knows of resets, and of checks in any other editor."""
    noted = progress.last_noted(folder)
    times = {
        each.name: max(worked_at(folder / f"{each.name}.ipynb"), noted.get(each.name, 0))
        for each in course_in(folder).given_out
    }
    return f"{max(times, key=times.__getitem__)}.ipynb"


def worked_at(notebook: Path) -> float:
    """When it was last edited or run, as web/js/lab/place.js notes it; or 0."""
    try:
        return float(json.loads(notebook.read_bytes())["metadata"]["tictac"]["worked"])
    except (OSError, ValueError, TypeError, KeyError, OverflowError, RecursionError):
        return 0


def existing_workspace(given: Path | None) -> Path:
    folder = choose_folder(given)
    if _is_the_kits(folder) or not any(
        (folder / f"{lesson.name}.ipynb").exists() for lesson in course_in(folder).lessons
    ):
        raise WorkspaceError(f"Your lessons are not in {folder}. Say where they are with --dir, or run tictac learn.")
    return folder


def reset(folder: Path, wanted: str) -> tuple[Path, Path | None]:
    """Give a fresh copy of a lesson. Returns its path, and where the old copy is now kept."""
    lesson = _lesson_called(wanted, course_in(folder).given_out)
    path, kept = folder / f"{lesson.name}.ipynb", None
    try:
        if path.exists():
            kept = keep_old_copy(folder, path, path.read_bytes())
        write_whole(path, course_in(folder).learners_copies()[path.name])
    except OSError as error:
        raise WorkspaceError(
            f"{path} was left as it was, because it could not be replaced: {error.strerror}."
        ) from error
    progress.forget(folder, lesson)
    return path, kept


def keep_old_copy(folder: Path, path: Path, contents: bytes) -> Path:
    (folder / OLD_COPIES).mkdir(exist_ok=True)
    kept = unused_path(folder / OLD_COPIES / path.name)
    write_whole(kept, contents)
    return kept


def unused_path(path: Path) -> Path:
    """This path, or if that is taken, the same with _2, _3 and so on."""
    numbered = (path.with_stem(f"{path.stem}_{number}") for number in count(2))
    return next(each for each in chain([path], numbered) if not os.path.lexists(each))


def _lesson_called(text: str, lessons: list[Lesson]) -> Lesson:
    name = Path(text).name.lower().removesuffix(".ipynb")
    for lesson in lessons:
        if lesson.is_called(name):
            return lesson
    raise WorkspaceError(
        f"There is no lesson {text!r}. Give one of these: {', '.join(each.label for each in lessons)}."
    )


def _is_the_kits(folder: Path) -> bool:
    return folder.resolve() in (NOTEBOOKS, NOTEBOOKS.with_name("solutions"))
