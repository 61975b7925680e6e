"""Restores a download on the site. js/site/restoring.mjs calls this, in a Python whose files are only in memory."""

import os
import tempfile
from contextlib import chdir
from pathlib import Path
from typing import Any

from tictac.learner import progress
from tictac.learner.workspace.copies import WorkspaceError
from tictac.learner.workspace.downloaded import read_download
from tictac.learner.workspace.restoring import merge

KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}


def restore(uploads: str, ours: list[dict[str, Any]]) -> dict[str, Any]:
    """The files to save and what to say, or else the problem. `uploads` is a folder that has the chosen files."""
    chosen = list(Path(uploads).iterdir())
    source = chosen[0] if len(chosen) == 1 else Path(uploads)
    with tempfile.TemporaryDirectory() as scratch, chdir(source.parent):  # So a message has only the file's name.
        folder = Path(scratch)
        for file in ours:
            path = folder / file["path"]
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(file["bytes"])
            os.utime(path, (file["changed"], file["changed"]))
        try:
            download = read_download(Path(source.name), KERNEL)
            restored = merge(folder, download)
        except WorkspaceError as error:
            return {"problem": str(error)}
        latest = sorted(download.files, key=lambda name: -download.files[name].changed) if restored.files else []
        return {
            "files": [[name, (folder / name).read_bytes()] for name in restored.kept + restored.files],
            "progress": (folder / progress.FILE_NAME).read_text(encoding="utf-8"),
            "latestFirst": latest,
            "message": str(restored),
        }
