"""Reads work that was downloaded from the site: the zip that web/js/site/moving.js writes, or files out of it."""

import json
import re
import zipfile
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import Any

from tictac.learner.workspace.copies import OLD_COPIES, WorkspaceError

RECORD = "tictac-work.json"
LARGEST = 100 * 2**20  # unpacked
MOST_FILES = 2_000
COPY_NUMBER = re.compile(r" ?\(\d+\)(?=\.ipynb$)")  # A browser adds it to the name of a second download.


@dataclass(frozen=True)
class File:
    contents: bytes
    changed: float  # in seconds since 1970


@dataclass(frozen=True)
class Download:
    files: dict[str, File]  # by their paths in a workspace. Old copies come first, while their names are free
    statuses: dict[str, str] | None  # of the exercises. Lessons alone have none
    last_lesson: str | None = None


def read_download(path: Path, kernel: dict[str, str]) -> Download:
    """Its notebooks are set to use this kernel."""
    try:
        found = _loose_files(path) if path.is_dir() or path.suffix in (".ipynb", ".json") else _zipped_files(path)
        if found and path.suffix.lower() != ".zip" and all(name.endswith(".ipynb") for name in found):
            return Download(_usable(_without_copy_numbers(found), kernel), None)
        # A folder that was zipped again has the record one level down, and may have gained or lost files.
        top = min((name for name in found if name.rpartition("/")[2] == RECORD), key=len).removesuffix(RECORD)
        record = json.loads(found.pop(top + RECORD).contents)
        if record["format"] != 1:
            raise WorkspaceError(f"{path} is from a newer tictac, and needs that version. Nothing was changed.")
        inside = {name.removeprefix(top): file for name, file in found.items() if name.startswith(top)}
        dated = {
            name: File(file.contents, float(record["changed"].get(name, file.changed))) for name, file in inside.items()
        }
        statuses = {str(name): str(status) for name, status in record["progress"]["exercises"].items()}
        return Download(_usable(dated, kernel), statuses, record["progress"].get("last_lesson"))
    except WorkspaceError:
        raise
    except OSError as error:
        raise WorkspaceError(f"{path} cannot be opened: {error.strerror}.") from error
    except Exception as error:  # zipfile has many ways to say that a file is damaged.
        reason = 'is damaged, or is not from "Download all my work"'
        raise WorkspaceError(f"{path} {reason}. Nothing was changed.") from error


def _zipped_files(path: Path) -> dict[str, File]:
    with zipfile.ZipFile(path) as archive:
        _require_small(path, [each.file_size for each in archive.infolist()])
        return {each.filename.replace("\\", "/"): File(archive.read(each), 0) for each in archive.infolist()}


def _loose_files(path: Path) -> dict[str, File]:
    """One lesson, or a folder. Safari on a Mac unpacks a zip by itself."""
    folder, paths = (path, list(islice(path.rglob("*"), MOST_FILES + 1))) if path.is_dir() else (path.parent, [path])
    _require_small(path, [each.lstat().st_size for each in paths])
    files = (each for each in paths if each.is_file() and not each.is_symlink())
    return {each.relative_to(folder).as_posix(): File(each.read_bytes(), each.stat().st_mtime) for each in files}


def _require_small(path: Path, sizes: list[int]) -> None:
    if sum(sizes) > LARGEST or len(sizes) > MOST_FILES:
        limit = f"{LARGEST // 2**20} MB or {MOST_FILES:,} files"
        raise WorkspaceError(f"{path} holds more than {limit}. Nothing was changed.")


def _without_copy_numbers(files: dict[str, File]) -> dict[str, File]:
    """Of several downloads of one lesson, the latest takes its name, and the others are old copies."""
    named: dict[str, File] = {}
    for name, file in sorted(files.items(), key=lambda pair: -pair[1].changed):
        plain = COPY_NUMBER.sub("", name)
        named[f".{OLD_COPIES}/{name}" if plain in named else plain] = file
    return named


def _usable(files: dict[str, File], kernel: dict[str, str]) -> dict[str, File]:
    """Without what is hidden, or would be written outside the workspace."""
    usable = {}
    for name in sorted(files):
        path = name.removeprefix(".") if name.startswith(f".{OLD_COPIES}/") else name  # hidden from the grader
        is_hidden = any(not part or part.startswith(".") or part == "__pycache__" for part in re.split(r"[/\\]", path))
        if not is_hidden and not PureWindowsPath(path).anchor:
            usable[path] = _notebook(files[name], kernel) if path.endswith(".ipynb") else files[name]
    return usable


def _notebook(file: File, kernel: dict[str, str]) -> File:
    notebook: dict[str, Any] = json.loads(file.contents)
    if not isinstance(notebook["cells"], list):
        raise TypeError
    metadata = notebook.setdefault("metadata", {})
    metadata["kernelspec"] = kernel
    # It keeps its date, or it would count as newer than work that is restored after it.
    worked = metadata.setdefault("tictac", {}).setdefault("worked", file.changed)
    return File(json.dumps(notebook, indent=1).encode(), float(worked))
