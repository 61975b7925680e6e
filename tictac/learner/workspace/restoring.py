"""Adds downloaded work to a workspace. `tictac restore` and the site (web/restoring.py) both do it here."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tictac.course.files import write_whole
from tictac.course.published import course_in
from tictac.learner import progress
from tictac.learner.workspace.copies import OLD_COPIES, WorkspaceError, copy_lessons, keep_old_copy, worked_at
from tictac.learner.workspace.downloaded import Download, read_download
from tictac.views.words import counted

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


@dataclass
class Restored:
    has_ticks: bool
    files: list[str] = field(default_factory=list)  # by their paths in the workspace
    kept: list[str] = field(default_factory=list)  # the older versions, likewise

    def __str__(self) -> str:
        """It is short, since JupyterLab cuts a notice at 140 characters."""
        text = f"Restored {counted(len(self.files), 'file')}{', and your ticks' * self.has_ticks}."
        if self.kept:
            text += f" The older of two versions is kept in {OLD_COPIES + '/' if self.kept[1:] else self.kept[0]}."
        return text


def restore(folder: Path, path: Path) -> Restored:
    download = read_download(path, KERNEL)
    copy_lessons(folder)
    return merge(folder, download)


def merge(folder: Path, download: Download) -> Restored:
    """Of two versions of a file, the newer takes its name and the other is kept. Ticks add up."""
    fresh = {name: _written(each) for name, each in course_in(folder).learners_copies().items()}
    restored = Restored(download.statuses is not None)
    try:
        for name, theirs in download.files.items():
            path = folder / name
            ours = path.read_bytes() if path.exists() else None
            if ours is not None and _written(ours) == _written(theirs.contents):
                continue
            is_newer = True
            if ours is not None and _written(ours) != fresh.get(name):
                is_newer = theirs.changed > (worked_at(path) or path.stat().st_mtime)
                older = ours if is_newer else theirs.contents
                kept = (each.read_bytes() for each in (folder / OLD_COPIES).glob("*") if each.is_file())
                if _written(older) not in map(_written, kept):
                    restored.kept.append(keep_old_copy(folder, path, older).relative_to(folder).as_posix())
            if is_newer:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(path, theirs.contents)
                restored.files.append(name)
    except OSError as error:
        raise WorkspaceError(f"{name} cannot be written: {error.strerror}. Nothing was lost.") from error
    progress.merge(folder, download.statuses or {}, download.last_lesson)
    return restored


def _written(contents: bytes) -> Any:
    """What a person wrote. A notebook's outputs are left out."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return [
            (cell["cell_type"], "".join(cell["source"])) for cell in json.loads(contents)["cells"] if cell["source"]
        ]
    return contents
