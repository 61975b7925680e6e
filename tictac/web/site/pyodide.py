"""Pyodide, which is Python for the browser, with just the packages that the course needs.

What every kernel imports goes into the standard library's zip, ready compiled, so there is nothing to install. The rest
is in a lock file that lists only wheels that lie beside it, so nothing is ever asked of another host.
"""

import hashlib
import json
import re
import shutil
import subprocess
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from tictac.course.course import Course
from tictac.sandbox import downloads
from tictac.sandbox.wasm_image import deno_command, deno_environment
from tictac.web.site import SiteError
from tictac.web.site.own_wheel import write_wheel
from tictac.web.site.toolbox import Toolbox

LIBRARY, LOCK_FILE = "python_stdlib.zip", "pyodide-lock.json"
AT_THE_START = ["micropip", "ipython", "typing-extensions", "ipywidgets"]
WHEN_IMPORTED = ["pytest", "charset-normalizer"]  # for lesson 12, and for exporting the game
KERNELS_WHEELS = ["ipykernel", "piplite", "pyodide_kernel"]
# Packages that Pyodide's own lock file lacks, or lists with more than they need.
OUR_ENTRIES: dict[str, dict[str, Any]] = {
    "comm": {"version": "0.2.3", "depends": []},
    "ipywidgets": {"version": "8.1.9", "depends": ["comm", "ipython", "traitlets"]},
    "pytest": {"depends": ["iniconfig", "packaging", "pluggy", "pygments"]},
    "tictac": {"depends": []},
}


def write_runtime(folder: Path, tools: Toolbox, course: Course) -> None:
    shutil.copytree(downloads.pyodide(), folder)

    lock = json.loads((folder / LOCK_FILE).read_bytes())
    first = needed_entries(lock["packages"], AT_THE_START)
    every = needed_entries(lock["packages"], [*AT_THE_START, *WHEN_IMPORTED, "tictac"])
    pins = [f"{name}=={entry['version']}" for name, entry in every.items() if name != "tictac"]
    target = ["--python-version", lock["info"]["python"], "--platform", "any", "--only-binary", ":all:"]
    tools.pip("download", "--no-deps", "--dest", folder, *target, *pins, failure="The packages could not be fetched.")
    own_wheel = write_wheel(folder, course)
    for wheel in sorted(folder.glob("*.whl")):
        if _normal(wheel.name.split("-")[0]) in first:
            _add(folder / LIBRARY, wheel)
            wheel.unlink()
    for name in KERNELS_WHEELS:
        _add(folder / LIBRARY, next(tools.lab_extensions.rglob(f"{name}-*.whl")))

    def write_lock() -> None:
        packages = {}
        for wheel in folder.glob("*.whl"):
            name, version, *_ = map(str, wheel.name.split("-"))
            entry, digest = every[_normal(name)], hashlib.sha256(wheel.read_bytes()).hexdigest()
            depends = [each for each in entry["depends"] if _normal(each) not in first]
            details = {"version": version, "file_name": wheel.name, "sha256": digest, "depends": depends}
            packages[_normal(name)] = entry | details
        (folder / LOCK_FILE).write_text(json.dumps(lock | {"packages": packages}, sort_keys=True), encoding="utf-8")

    write_lock()
    compiled = tools.folder / "compiled.zip"
    compiled.write_bytes(_compiled(folder))
    _add(folder / LIBRARY, compiled, lambda name: not name.startswith("tictac/"))
    _add(own_wheel, compiled, lambda name: name.startswith("tictac/"))
    write_lock()


def _compiled(runtime: Path) -> bytes:
    here = Path(__file__).parent
    command = [*deno_command(here.parent / "js" / "precompile.mjs", runtime), str(runtime)]
    script = (here / "precompile.py").read_bytes()
    done = subprocess.run(command, input=script, capture_output=True, env=deno_environment())
    if done.returncode:
        raise SiteError(f"Pyodide could not compile the course. {done.stderr.decode(errors='replace')[-1000:]}")
    return done.stdout


def needed_entries(known: dict[str, dict[str, Any]], names: Iterable[str]) -> dict[str, dict[str, Any]]:
    """The lock file's entries for these packages, and for all that they depend on."""
    entries: dict[str, dict[str, Any]] = {}
    waiting = list(names)
    while waiting:
        name = _normal(waiting.pop())
        if name not in entries:
            plain = {"name": name, "imports": [name], "install_dir": "site", "package_type": "package"}
            entries[name] = plain | known.get(name, {}) | OUR_ENTRIES.get(name, {})
            waiting += entries[name]["depends"]
    return entries


def _add(archive: Path, source: Path, is_wanted: Callable[[str], bool] = lambda name: True) -> None:
    with zipfile.ZipFile(archive, "a") as target, zipfile.ZipFile(source) as members:
        for name in filter(is_wanted, members.namelist()):
            target.writestr(zipfile.ZipInfo(name), members.read(name), zipfile.ZIP_DEFLATED)


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
