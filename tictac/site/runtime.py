"""Pyodide, which is Python for the browser, with just the packages that the course needs.

Pyodide finds packages through its lock file. The one written here lists only wheels that lie beside it,
so nothing is ever asked of another host, and the learner has nothing to install.
"""

import hashlib
import json
import re
import tarfile
from pathlib import Path
from typing import Any

from tictac.course.course import Course
from tictac.site import SiteError
from tictac.site.own_wheel import write_wheel
from tictac.site.toolbox import Toolbox

RUNTIME_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
LOCK_FILE = "pyodide-lock.json"
KERNEL_PACKAGES = ["micropip", "ipython", "jedi", "typing-extensions", "comm"]
# Packages that Pyodide's own lock file lacks, or lists with more than they need.
OUR_ENTRIES: dict[str, dict[str, Any]] = {
    "comm": {"version": "0.2.3", "depends": []},
    "ipywidgets": {"version": "8.1.9", "depends": ["comm", "ipython", "traitlets"]},
    "pytest": {"depends": ["iniconfig", "packaging", "pluggy", "pygments"]},
    "tictac": {"depends": ["ipywidgets", "pytest"]},
}
VERSION_QUESTION = "from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION; print(PYODIDE_VERSION)"


def write_runtime(folder: Path, tools: Toolbox, course: Course) -> None:
    folder.mkdir(parents=True)
    version = tools.python("-c", VERSION_QUESTION, failure="JupyterLite did not say which Pyodide it needs.")
    with tarfile.open(tools.npm_package("pyodide", version)) as archive:
        for name in [*RUNTIME_FILES, LOCK_FILE]:
            member = archive.extractfile(f"package/{name}")
            if member is None:
                raise SiteError(f"npm's pyodide package has no {name}.")
            (folder / name).write_bytes(member.read())

    lock = json.loads((folder / LOCK_FILE).read_bytes())
    packages = needed_entries(lock["packages"])
    pins = [f"{name}=={entry['version']}" for name, entry in packages.items() if name != "tictac"]
    target = ["--python-version", lock["info"]["python"], "--platform", "any", "--only-binary", ":all:"]
    tools.pip("download", "--no-deps", "--dest", folder, *target, *pins, failure="The packages could not be fetched.")
    write_wheel(folder, course)
    for wheel in folder.glob("*.whl"):
        name, version, *_ = wheel.name.split("-")
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        packages[_normal(name)] |= {"version": version, "file_name": wheel.name, "sha256": digest}
    (folder / LOCK_FILE).write_text(json.dumps(lock | {"packages": packages}), encoding="utf-8")


def needed_entries(known: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """The lock file's entries for the kernel and the course, and for all that they depend on."""
    entries: dict[str, dict[str, Any]] = {}
    waiting = [*KERNEL_PACKAGES, "tictac"]
    while waiting:
        name = _normal(waiting.pop())
        if name not in entries:
            plain = {"name": name, "imports": [name], "install_dir": "site", "package_type": "package"}
            entries[name] = plain | known.get(name, {}) | OUR_ENTRIES.get(name, {})
            waiting += entries[name]["depends"]
    return entries


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
