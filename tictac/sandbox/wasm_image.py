"""What a job in Pyodide starts from: the files that it sees, and a snapshot of Python's memory.

Starting Python and importing the worker takes seconds, so that first snapshot is kept in the user's cache. It holds
nothing of any run. Only trusted code ever runs before a snapshot is taken.
"""

import hashlib
import io
import json
import os
import shutil
import subprocess
import zipfile
from collections.abc import Iterable
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement

from tictac.sandbox import downloads
from tictac.sandbox.protocol import SandboxError, WorkerSpec

SCRIPTS = Path(__file__).parents[1] / "web" / "js" / "sandbox"
SNAPSHOT = "memory.bin"
IMAGES_KEPT = 3
FLAGS = [
    *("--no-prompt", "--no-config", "--no-lock", "--no-remote", "--no-npm"),
    "--unstable-worker-options",  # so that a worker can have permissions of its own
    "--v8-flags=--disallow-code-generation-from-strings",
]


def deno_command(script: Path, *readable: Path) -> list[str]:
    """It can read these folders and Pyodide's. It has no other permission."""
    folders = ",".join(str(each).replace(",", ",,") for each in [SCRIPTS, downloads.pyodide(), *readable])
    return [str(downloads.deno()), "run", *FLAGS, f"--allow-read={folders}", str(script)]


def deno_environment() -> dict[str, str]:
    kept = {name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ}
    return kept | downloads.deno_settings(downloads.cache_folder() / "deno-code-cache")


def image_for(worker: WorkerSpec) -> Path:
    """A folder with files.json, files.bin and the first snapshot."""
    files = {f"/app/{name}": path.read_bytes() for name, path in worker.files().items()}
    packages = _with_dependencies(worker.packages)
    versions = [worker.name, downloads.PYODIDE_VERSION, *(f"{each.name} {each.version}" for each in packages)]
    scripts = [path.read_bytes() for path in sorted(SCRIPTS.glob("*.mjs"))]
    digest = hashlib.sha256(b"".join([json.dumps([*versions, *files]).encode(), *files.values(), *scripts]))

    def fill(folder: Path) -> None:
        everything = files | {"/lib/site-packages/packages.zip": _zipped(packages)}
        sizes = {name: len(contents) for name, contents in everything.items()}
        (folder / "files.json").write_text(json.dumps(sizes), encoding="utf-8")
        (folder / "files.bin").write_bytes(b"".join(everything.values()))
        take_snapshot(folder, None, "start", {"worker": worker.name}, folder / SNAPSHOT)

    image = downloads.cached(f"image-{digest.hexdigest()[:16]}", fill)
    os.utime(image)
    for old in sorted(image.parent.glob("image-*"), key=os.path.getmtime)[:-IMAGES_KEPT]:
        shutil.rmtree(old, ignore_errors=True)
    return image


def take_snapshot(image: Path, before: Path | None, action: str, request: Any, after: Path) -> None:
    """Calls a function of wasm_guest.py, in a new Python or in the snapshot `before`."""
    places = {"runtime": str(downloads.pyodide()), "image": str(image), "snapshot": before and str(before)}
    with after.open("wb") as output:
        done = subprocess.run(
            deno_command(SCRIPTS / "snapshot.mjs", image, *filter(None, [before])),
            input=json.dumps(places | {"action": action, "request": json.dumps(request)}).encode(),
            stdout=output,
            stderr=subprocess.PIPE,
            env=deno_environment(),
        )
    if done.returncode:
        raise SandboxError(f"Python could not start in WebAssembly. {done.stderr.decode(errors='replace')[-1000:]}")


def _with_dependencies(names: Iterable[str]) -> list[Distribution]:
    """Those that are installed here, so that both sandboxes have the same versions."""
    found: dict[str, Distribution] = {}
    waiting = list(names)
    while waiting:
        try:
            package = distribution(waiting.pop())
        except PackageNotFoundError:
            continue
        if package.name not in found:
            found[package.name] = package
            needed = map(Requirement, package.requires or [])
            waiting += [each.name for each in needed if not each.marker or each.marker.evaluate({"extra": ""})]
    return [found[name] for name in sorted(found)]


def _zipped(packages: Iterable[Distribution]) -> bytes:
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in (file for package in packages for file in package.files or []):
            if file.parts[0] != ".." and (file.suffix in (".py", ".json") or file.name == "METADATA"):
                archive.writestr(file.as_posix(), file.read_binary())
    return contents.getvalue()
