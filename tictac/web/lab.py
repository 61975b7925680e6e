"""Starts JupyterLab on a workspace, set up for a beginner."""

import ctypes
import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
import tempfile
import time
import webbrowser
from collections.abc import Callable
from importlib import resources
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tictac.course.files import PACKAGE
from tictac.learner.workspace.copies import WorkspaceError

HOST = "127.0.0.1"
USUAL_PORT = 8888
STARTING_SECONDS = 180
LOG_LINES_SHOWN = 12
OWN_GROUP = None if sys.platform == "win32" else 0
EXTENSION = resources.files("tictac.web") / "js" / "lab"

FOLDER_SETTINGS = [
    f"{owner}.{name}" for owner in ("ServerApp", "FileContentsManager") for name in ("root_dir", "preferred_dir")
]
UNWANTED_SETTINGS = ["ServerApp.certfile", "ServerApp.keyfile", "ServerApp.sock"]
# The token joins the arguments inside the process, where other users of the machine cannot list it.
START_LAB = """
import os, sys
from jupyterlab.labapp import main
sys.argv += [f"--{each}IdentityProvider.token={os.environ['JUPYTER_TOKEN']}" for each in ("", "Password")]
main()
"""

# Defaults only: whatever a learner has chosen in Lab's own settings still wins.
LAB_SETTINGS: dict[str, Any] = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension:tracker": {
        # Checks name lines by number, and a small screen must not hide the end of one.
        "codeCellConfig": {"lineNumbers": True, "lineWrap": True},
        # Lab would hide all outputs after the 50th, even an error. learner/help/output_cap.py sets the real limit.
        "maxNumberOutputs": 100_000,
    },
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 20},
}


def run_lab(folder: Path, notebook: str, port: int | None, open_browser: bool, say: Callable[[str], None]) -> None:
    """Serve the folder until the learner stops it."""
    if find_spec("jupyterlab") is None:
        raise WorkspaceError("JupyterLab is not installed. Install it with: pip install jupyterlab")
    port = _free_port(port)
    token = os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(24)
    address = f"http://{HOST}:{port}/lab/tree/{notebook}?token={token}"
    with (
        tempfile.TemporaryDirectory(prefix="tictac-lab-") as scratch,
        open(Path(scratch) / "log", "w+b") as log,
    ):
        environment = _configure(Path(scratch), token)
        command = _command(folder, notebook, port, Path(scratch))
        # In a group of its own, Ctrl-C reaches only this process, and the server has no question to ask.
        server = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            process_group=OWN_GROUP,
        )
        _end_with_this_process(server)
        for name in ("SIGTERM", "SIGHUP"):  # Closing the window must not leave the server behind.
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), signal.default_int_handler)
        try:
            if _wait_until_listening(server, port):
                say(f"\nThe course is running. If it does not open in your browser, go to:\n\n    {address}\n")
                say("Leave this window open while you work. To stop, save your notebook and press Ctrl-C here.")
                if open_browser:
                    webbrowser.open(address)
                server.wait()
            if server.poll() != 0:
                log.seek(0)
                last_words = log.read().decode(errors="replace").splitlines()[-LOG_LINES_SHOWN:]
                raise WorkspaceError("JupyterLab stopped, or would not start. It said:\n" + "\n".join(last_words))
        except KeyboardInterrupt:
            pass
        finally:
            _stop(server)
    say(f"\nStopped. Your work is in {folder}")


def _end_with_this_process(server: "subprocess.Popen[bytes]") -> None:
    """Windows ends a program with no signal to catch. A job object ends its members when its owner has gone."""
    if sys.platform == "win32":
        system, handle = ctypes.windll.kernel32, ctypes.c_void_p
        system.CreateJobObjectW.restype = handle
        job = handle(system.CreateJobObjectW(None, None))
        limits = (ctypes.c_uint32 * 36)()  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, which is class 9
        limits[4] = 0x2000  # JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        system.SetInformationJobObject(job, 9, limits, ctypes.sizeof(limits))
        system.AssignProcessToJobObject(job, handle(int(server._handle)))  # type: ignore[attr-defined]


def _command(folder: Path, notebook: str, port: int, scratch: Path) -> list[str]:
    options = {
        # The command line outranks any Jupyter settings of the user's own, which could break the address or the start.
        **dict.fromkeys(FOLDER_SETTINGS, folder),
        **dict.fromkeys(UNWANTED_SETTINGS, ""),
        "ServerApp.base_url": "/",
        "PasswordIdentityProvider.password_required": False,
        "ServerApp.ip": HOST,
        "ServerApp.port": port,
        "ServerApp.port_retries": 0,
        "ServerApp.allow_root": True,  # In a container, root may be the only user.
        "LabApp.default_url": f"/lab/tree/{notebook}",
        "LabApp.app_settings_dir": scratch,
        "LabApp.extension_manager": "readonly",
    }
    if sys.platform != "win32":  # A shell's start-up files may put another Python's `pytest` first on the PATH.
        options["ServerApp.terminado_settings"] = f"shell_command={'bash --norc' if shutil.which('bash') else 'sh'}"
    return [
        sys.executable,
        "-P",
        "-c",
        START_LAB,
        "--no-browser",
        *(f"--{k}={v}" for k, v in options.items()),
    ]


def _configure(scratch: Path, token: str) -> dict[str, str]:
    """Write Lab's settings, our extension, and a kernel that runs this very Python, whatever else the machine has."""
    copy_extension(scratch / "labextensions")
    (scratch / "overrides.json").write_text(json.dumps(LAB_SETTINGS), encoding="utf-8")
    kernel = scratch / "kernels" / "python3"
    kernel.mkdir(parents=True)
    argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec = {"argv": argv, "display_name": "Python 3", "language": "python"}
    (kernel / "kernel.json").write_text(json.dumps(spec), encoding="utf-8")
    # The lessons have the reader type `tictac` and `pytest` in Lab's terminal.
    first = {"JUPYTER_PATH": str(scratch), "PATH": sysconfig.get_path("scripts")}
    if not PACKAGE.parent.name.endswith("-packages"):  # A clone is found by a .pth file, which Python may skip.
        first["PYTHONPATH"] = str(PACKAGE.parent)
    paths = {name: os.pathsep.join(filter(None, [folder, os.environ.get(name)])) for name, folder in first.items()}
    return {**os.environ, **paths, "JUPYTER_TOKEN": token}


def copy_extension(extensions: Path) -> None:
    """Add what the course needs of the page to a folder of Lab extensions."""
    (extensions / "tictac").mkdir(parents=True)
    for path in EXTENSION.iterdir():
        (extensions / "tictac" / path.name).write_bytes(path.read_bytes())


def _free_port(wanted: int | None) -> int:
    for port in [wanted] if wanted is not None else [*range(USUAL_PORT, USUAL_PORT + 20), 0]:
        with socket.socket() as probe:
            if sys.platform != "win32":  # As the server does, so that a port just given up counts as free.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind((HOST, port))
            except OSError:
                continue
            return int(probe.getsockname()[1])
    raise WorkspaceError(f"Port {wanted} is in use, or is not allowed. Choose another, or leave --port out.")


def _wait_until_listening(server: "subprocess.Popen[bytes]", port: int) -> bool:
    deadline = time.monotonic() + STARTING_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex((HOST, port)) == 0:
                return True
        time.sleep(0.1)
    return False


def _stop(server: "subprocess.Popen[bytes]") -> None:
    server.terminate()
    try:
        server.wait(15)
    except (subprocess.TimeoutExpired, KeyboardInterrupt):
        server.kill()
