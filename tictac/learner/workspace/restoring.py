"""`tictac restore`: work downloaded from the site. web/js/site/moving.js writes the zip, and has these rules too."""

import json
import zipfile
from contextlib import suppress
from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import Any

from tictac.course.files import write_whole
from tictac.course.published import course_in
from tictac.learner import progress
from tictac.learner.workspace.copies import OLD_COPIES, WorkspaceError, copy_lessons, keep_old_copy, worked_at
from tictac.views.words import counted

RECORD = "tictac-work.json"
LARGEST = 100 * 2**20  # unpacked
MOST_FILES = 2_000
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def restore(folder: Path, download: Path) -> list[str]:
    """Of two versions of a file, the newer takes its name and the other is kept. Returns what to tell the learner."""
    files, statuses = _read(download)
    copy_lessons(folder)
    fresh = {name: _written(each) for name, each in course_in(folder).learners_copies().items()}
    restored, lines = 0, []
    try:
        for name, (theirs, changed) in files.items():
            path = folder / name
            ours = path.read_bytes() if path.exists() else None
            if ours is not None and _written(ours) == _written(theirs):
                continue
            is_newer = True
            if ours is not None and _written(ours) != fresh.get(name):
                is_newer = changed > (worked_at(path) or path.stat().st_mtime)
                older = ours if is_newer else theirs
                kept = (each.read_bytes() for each in (folder / OLD_COPIES).glob("*") if each.is_file())
                if _written(older) not in map(_written, kept):
                    lines.append(f"The older of two versions of {name} is kept as {keep_old_copy(folder, path, older)}")
            if is_newer:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(path, theirs)
                restored += 1
    except OSError as error:
        raise WorkspaceError(f"{error.filename} cannot be written: {error.strerror}. Nothing was lost.") from error
    progress.merge(folder, statuses)
    return [f"Restored {counted(restored, 'file')}, and your ticks, to {folder}", *lines]


def _read(download: Path) -> tuple[dict[str, tuple[bytes, float]], dict[str, str]]:
    try:
        contents = _contents(download)
        # A folder that was zipped again has the record one level down, and may have gained or lost files.
        top = min((name for name in contents if name.rpartition("/")[2] == RECORD), key=len).removesuffix(RECORD)
        record = json.loads(contents.pop(top + RECORD))
        if record["format"] != 1:
            raise WorkspaceError(f"{download} is from a newer tictac. Install that version.")
        files = {}
        for name in sorted(each.removeprefix(top) for each in contents if each.startswith(top)):  # Old copies go first.
            path = name.removeprefix(".") if name.startswith(f".{OLD_COPIES}/") else name
            parts = path.split("/")
            if not PureWindowsPath(path).anchor and all(part and not part.startswith(".") for part in parts):
                files[path] = _for_here(path, contents[top + name]), float(record["changed"].get(name, 0))
        return files, {str(name): str(status) for name, status in record["progress"]["exercises"].items()}
    except WorkspaceError:
        raise
    except OSError as error:
        raise WorkspaceError(f"{download} cannot be opened: {error.strerror}.") from error
    except Exception as error:  # zipfile has many ways to say that a file is damaged.
        raise WorkspaceError(f'{download} is damaged, or is not from "Download all my work".') from error


def _contents(download: Path) -> dict[str, bytes]:
    """Of a zip, or of the folder that Safari on a Mac unpacks it to."""
    if download.is_dir():
        paths = list(islice(download.rglob("*"), MOST_FILES + 1))
        _require_small(download, [path.lstat().st_size for path in paths])
        files = (path for path in paths if path.is_file() and not path.is_symlink())
        return {path.relative_to(download).as_posix(): path.read_bytes() for path in files}
    with zipfile.ZipFile(download) as archive:
        _require_small(download, [each.file_size for each in archive.infolist()])
        return {each.filename.replace("\\", "/"): archive.read(each) for each in archive.infolist()}


def _require_small(download: Path, sizes: list[int]) -> None:
    if sum(sizes) > LARGEST or len(sizes) > MOST_FILES:
        raise WorkspaceError(f"{download} holds more than {LARGEST // 2**20} MB or {MOST_FILES:,} files.")


def _for_here(name: str, contents: bytes) -> bytes:
    if not name.endswith(".ipynb"):
        return contents
    notebook = json.loads(contents)
    notebook["metadata"]["kernelspec"] = KERNEL
    return json.dumps(notebook, indent=1).encode()


def _written(contents: bytes) -> Any:
    """What a person wrote. A notebook's outputs are left out."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return [
            (cell["cell_type"], "".join(cell["source"])) for cell in json.loads(contents)["cells"] if cell["source"]
        ]
    return contents
