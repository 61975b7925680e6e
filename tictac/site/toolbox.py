"""The programs that build the site.

They get an environment of their own, because JupyterLite copies every Lab extension that it finds into the site.
"""

import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterable
from pathlib import Path

from tictac.site import SiteError

# These fit together, and with the Pyodide that the kernel names. Change them as a set, and run the site's test.
BUILD_TOOLS = [
    "jupyterlite-core==0.8.8",
    "jupyterlite-pyodide-kernel==0.8.8",
    "jupyterlab_widgets==3.0.17",
    "jupyter-server",
]
LOG_LINES_SHOWN = 12
NEEDS_INTERNET = "The build needs an internet connection, though the site does not."


class Toolbox:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.lab_extensions = folder / "venv" / "share" / "jupyter" / "labextensions"
        self._python = folder / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        npm = shutil.which("npm")
        if npm is None:
            raise SiteError(
                "npm was not found, and the build uses it to fetch Pyodide. It comes with Node.js: "
                "install that from https://nodejs.org, or on Debian or Ubuntu with: sudo apt install npm"
            )
        self._npm = npm

    def install(self) -> None:
        self._run(
            [sys.executable, "-m", "venv", "venv"],
            "Python could not make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv",
        )
        self.pip("install", "--no-compile", *BUILD_TOOLS, failure="JupyterLite could not be installed.")

    def python(self, *arguments: str | Path, failure: str) -> str:
        return self._run([self._python, *arguments], failure)

    def pip(self, *arguments: str | Path, failure: str) -> None:
        self.python("-m", "pip", "--disable-pip-version-check", *arguments, failure=f"{failure} {NEEDS_INTERNET}")

    def npm_files(self, name: str, version: str, files: Iterable[str]) -> dict[str, bytes]:
        """Some of a package's files. It is not installed."""
        self._run([self._npm, "pack", f"{name}@{version}"], f"npm could not fetch {name}. {NEEDS_INTERNET}")
        with tarfile.open(self.folder / f"{name}-{version}.tgz") as archive:
            members = {each: archive.extractfile(f"package/{each}") for each in files}
            return {each: member.read() for each, member in members.items() if member}

    def node(self, *arguments: Path) -> None:
        self._run([shutil.which("node") or "node", *arguments], "Node.js could not run Pyodide.")

    def _run(self, command: list[str | Path], failure: str) -> str:
        # The user's own Jupyter settings and extensions must not find their way in.
        environment = {name: value for name, value in os.environ.items() if not name.startswith(("JUPYTER", "PYTHON"))}
        environment |= {"JUPYTER_NO_CONFIG": "1", "PYTHONUTF8": "1"}
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode != 0:
            last_words = (done.stdout + done.stderr).strip().splitlines()[-LOG_LINES_SHOWN:]
            raise SiteError("\n    ".join([f"{failure} It said:", *last_words]))
        return done.stdout.strip()
