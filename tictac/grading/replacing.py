"""Puts new results in place of an earlier run's, all together or not at all, and never in place of anything else."""

import hashlib
import json
import os
import shutil
import signal
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tictac.course.files import new_folder, scratch_in
from tictac.grading import GradingError

RECORD = "results.json"  # It lists the other files, with their checksums.
ALWAYS_WRITTEN = ("grades.csv", "report.html", RECORD)
UPLOADS = ("canvas.csv", "moodle.csv", "canvas-feedback.zip", "moodle-feedback.zip")
PAGES = "feedback"


def require_usable(folder: Path, inputs: list[Path]) -> None:
    """Refuse, before any grading, a folder that the results could not go into."""
    places = [folder.resolve(), *(folder.resolve() / name for name in (*ALWAYS_WRITTEN, *UPLOADS, PAGES))]
    if any(path.resolve() in places for path in inputs):
        raise GradingError(f"The results would be written among your own files in {folder}. Choose another --out.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        new_folder(folder, ".tictac-").rmdir()
        _require_free(folder, ALWAYS_WRITTEN, _earlier_files(folder))
    except OSError as error:
        raise GradingError(f"The results cannot be written to {folder}: {error.strerror}.") from error


def checksum(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()[:16]


def replace_results(folder: Path, files: Iterator[tuple[str, bytes]]) -> None:
    try:
        with scratch_in(folder) as draft:
            names = []
            (draft / PAGES).mkdir()
            for name, contents in files:
                (draft / name).write_bytes(contents)
                names.append(name)
            earlier = _earlier_files(folder)
            _require_free(folder, names, earlier)
            with _uninterrupted():
                _swap(folder, sorted(earlier), draft, names)
    except OSError as error:
        raise GradingError(
            f"The results cannot be written to {folder}: {error.strerror}. Is one open elsewhere?"
        ) from error


def _swap(folder: Path, old: list[str], draft: Path, new: list[str]) -> None:
    (folder / PAGES).mkdir(exist_ok=True)
    aside = new_folder(folder, "earlier-results-")  # It stays if they cannot be moved back.
    moves = [(folder / name, aside / name) for name in old] + [(draft / name, folder / name) for name in new]
    done: list[tuple[Path, Path]] = []
    try:
        (aside / PAGES).mkdir()
        for source, target in moves:
            os.replace(source, target)
            done.append((source, target))
    except OSError:
        for source, target in reversed(done):
            os.replace(target, source)
        shutil.rmtree(aside, ignore_errors=True)
        raise
    shutil.rmtree(aside, ignore_errors=True)


def _require_free(folder: Path, names: Collection[str], earlier: set[str]) -> None:
    for name in names:
        if name not in earlier and os.path.lexists(folder / name):
            raise GradingError(
                f"{folder} already has a {name} that tictac did not write, or that has been changed since. "
                "Move it, or choose another --out."
            )


def _earlier_files(folder: Path) -> set[str]:
    """What an earlier run wrote here, and is unchanged."""
    try:
        results = json.loads((folder / RECORD).read_bytes())
        listed = {RECORD, *results["files"]} if results["format"] and "submissions" in results else set()
        checksums = dict(results.get("checksums", {}))  # The first release kept none.
    except (OSError, ValueError, KeyError, TypeError):
        return set()
    ours = set()
    for path in [*folder.iterdir(), *folder.glob(f"{PAGES}/*")]:
        name = path.relative_to(folder).as_posix()
        with suppress(OSError):
            if name in listed and path.is_file():
                ours |= {name} if name not in checksums or checksums[name] == checksum(path.read_bytes()) else set()
    return ours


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
