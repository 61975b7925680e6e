"""The programs that build the site.

They get an environment of their own, because JupyterLite copies every Lab extension that it finds into the site.
"""

import os
import subprocess
import sys
from pathlib import Path

from tictac.web.site import SiteError

# These fit together, and with the Pyodide in sandbox/downloads.py. Change them as a set, and run the site's test.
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
