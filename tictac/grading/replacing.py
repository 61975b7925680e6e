"""Puts new results in place of the last ones, all together or not at all, and never in place of anything else."""

import hashlib
import os
import shutil
import signal
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tictac.course.files import new_folder, replace_file, scratch_in
from tictac.grading import GradingError
from tictac.grading.platforms.registry import upload_names

RECORD = "results.json"
ALWAYS_WRITTEN = ("grades.csv", "report.html", RECORD)
PAGES = "feedback"

Checksums = dict[str, list[str]]  # by name: those that a file has if we wrote it


def require_usable(folder: Path, inputs: list[Path]) -> None:
    """Refuse, before any grading, a folder that the results could not go into."""
    places = [folder.resolve(), *(folder.resolve() / name for name in (*ALWAYS_WRITTEN, *upload_names(), PAGES))]
    if any(path.resolve() in places for path in inputs):
        raise GradingError(f"The results would be written among your own files in {folder}. Choose another --out.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        new_folder(folder, ".tictac-").rmdir()
    except OSError as error:
        raise GradingError(f"The results cannot be written to {folder}: {error.strerror}.") from error


def checksum(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()[:16]


def result_paths(folder: Path) -> dict[str, Path]:
    """The files that lie where results do, by name."""
    paths = [*(folder / name for name in (*ALWAYS_WRITTEN, *upload_names())), *folder.glob(f"{PAGES}/*")]
    return {path.relative_to(folder).as_posix(): path for path in paths if path.is_file()}


def require_free(folder: Path, names: Collection[str], known: Checksums) -> dict[str, str]:
    """Refuse if a file of the instructor's has one of these names. Returns the files that are ours, with checksums."""
    ours = {}
    for name, path in result_paths(folder).items():
        with suppress(OSError):
            if name in known and (found := checksum(path.read_bytes())) in known[name]:
                ours[name] = found
    for name in names:
        if name not in ours and os.path.lexists(folder / name):
            raise GradingError(
                f"{folder} already has a {name} that tictac did not write, or that has been changed since. "
                "Move it, or choose another --out."
            )
    return ours


def replace_results(
    folder: Path, files: Iterator[tuple[str, bytes]], known: Checksums, remember: Callable[[Checksums], None]
) -> Checksums:
    """Call this under the folder's lock. `remember` is given the old and the new checksums before any file moves.

    So after a kill, whichever version a file has is known to be ours. Returns the new checksums.
    """
    for left in folder.glob(".tictac-" + "[0-9a-f]" * 12):  # by a run that was killed
        shutil.rmtree(left, ignore_errors=True)
    try:
        with scratch_in(folder) as scratch:
            for each in ("new", "old"):
                (scratch / each / PAGES).mkdir(parents=True)
            ours, new = require_free(folder, (), known), {}
            for name, contents in files:
                new[name] = checksum(contents)
                if ours.get(name) != new[name]:
                    (scratch / "new" / name).write_bytes(contents)
            ours = require_free(folder, new, known)  # Again, since making the files takes a while.
            changed = [name for name in {**ours, **new} if ours.get(name) != new.get(name)]
            for name in filter(ours.__contains__, changed):
                shutil.copyfile(folder / name, scratch / "old" / name)
            remember({name: [each[name] for each in (ours, new) if name in each] for name in {**ours, **new}})
            with _uninterrupted():
                _swap(folder, scratch, changed, new)
    except OSError as error:
        raise GradingError(
            f"The results cannot be written to {folder}: {error.strerror}. Is one open elsewhere?"
        ) from error
    return {name: [each] for name, each in new.items()}


def _swap(folder: Path, scratch: Path, names: list[str], kept: Collection[str]) -> None:
    (folder / PAGES).mkdir(exist_ok=True)
    done = []
    try:
        for name in names:
            if name in kept:
                replace_file(scratch / "new" / name, folder / name)
            else:
                (folder / name).unlink()
            done.append(name)
    except OSError:
        for name in done:
            if (scratch / "old" / name).exists():
                replace_file(scratch / "old" / name, folder / name)
            else:
                (folder / name).unlink()
        raise


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ignore Ctrl-C for the moment that it takes to move the files, so that old and new are not left mixed."""
    names = [signal.SIGINT, signal.SIGTERM] if threading.current_thread() is threading.main_thread() else []
    before = {name: signal.signal(name, signal.SIG_IGN) for name in names}
    try:
        yield
    finally:
        for name, handler in before.items():
            signal.signal(name, handler)
