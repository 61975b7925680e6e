"""Sets the course up in .venv on first use, and then runs it.

python start.py         open the lessons
python start.py test    run the tests
python start.py ...     anything else goes to the tictac command, such as: python start.py play
"""

# Only the standard library is used, and only syntax that an old Python can read far enough to say so.
import errno
import hashlib
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

PROJECT = Path(__file__).resolve().parent
VENV = PROJECT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOG = VENV / "install.log"
LOCK = PROJECT / ".venv.lock"  # Outside .venv, which may be deleted while it is held.
OLDEST_PYTHON = (3, 11)
LOG_LINES_SHOWN = 12
SIGNS_OF_A_LONG_PATH = ("Long Path", "WinError 206", "File name too long")
PATH_TOO_LONG = (
    "This folder's path is too long for some of Jupyter's files. Move it somewhere short, such as C:\\tictac."
)
NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP, errno.EINVAL, errno.EIO)  # as on some network drives
ONLY_ONCE = "This takes a minute or two, and happens only once."
INSTALLS = {"course": ["-e", "."], "tests": ["-r", "requirements.txt"]}


class SetUpError(Exception):
    """Why the set-up failed, and what to do about it."""


def stamp(part: str) -> Path:
    """A file that is written last, so an install that was cut short has none."""
    return VENV / ("installed-" + part)


def fingerprint() -> str:
    contents = (PROJECT / "pyproject.toml").read_bytes() + (PROJECT / "requirements.txt").read_bytes()
    return hashlib.sha256(contents).hexdigest()


def origin() -> str:
    """A virtual environment holds the paths of its Python and of its own folder, so it is good only for those."""
    return ascii([sys.version, os.path.realpath(sys.base_prefix), str(PROJECT)])


def is_usable() -> bool:
    return stamp("origin").is_file() and stamp("origin").read_text() == origin() and python_works()


def is_installed(part: str) -> bool:
    return stamp(part).is_file() and stamp(part).read_text() == fingerprint()


def python_works() -> bool:
    try:
        return subprocess.run([str(PYTHON), "-c", "import pip"], capture_output=True).returncode == 0
    except OSError:
        return False


def run_step(command: "list[str]", failure: str) -> None:
    with LOG.open("wb") as log:
        process = subprocess.Popen(command, cwd=PROJECT, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        try:
            while not has_finished(process):
                print(".", end="", flush=True)
        finally:
            process.kill()
            process.wait()
    if process.returncode != 0:
        said = LOG.read_text(errors="replace")
        last_words = said.strip().splitlines()[-LOG_LINES_SHOWN:]
        failure = PATH_TOO_LONG if any(sign in said for sign in SIGNS_OF_A_LONG_PATH) else failure
        raise SetUpError("\n".join(["", *("    " + line for line in last_words), "", failure]))


def has_finished(process: "subprocess.Popen[bytes]") -> bool:
    try:
        process.wait(3)
    except subprocess.TimeoutExpired:
        return False
    return True


def take_turn(lock: "IO[str]") -> None:
    """Wait until no other window is installing. The system lets go of the lock if its holder dies."""
    waiting = False
    while True:
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return
        except OSError as error:
            if error.errno in NO_LOCKS:
                return
            if not waiting:
                print("Waiting for the set-up in another window to finish.", flush=True)
            waiting = True
            time.sleep(0.5)


def set_up(part: str) -> None:
    if is_usable() and is_installed(part):
        return
    with LOCK.open("w") as lock:
        take_turn(lock)
        # Half-installed packages can look complete to pip, so after an unfinished install start from nothing.
        if not is_usable() or stamp("partly").exists():
            if stamp("origin").is_file() and stamp("origin").read_text() != origin():
                print("This is another Python, or the folder has moved. Your lessons stay as they are.")
            print("Setting up in .venv. " + ONLY_ONCE, end="", flush=True)
            with old_venv_set_aside():
                make_venv()
                install(part)
        elif not is_installed(part):
            doing = "Adding the test tools to" if is_installed("course") else "Updating"
            print(doing + " .venv. " + ONLY_ONCE, end="", flush=True)
            install(part)


@contextmanager
def old_venv_set_aside() -> "Iterator[None]":
    """If the new one cannot be made, as with no internet, the Python that made the old one can still use that."""
    aside = PROJECT / ".venv.old"
    shutil.rmtree(aside, ignore_errors=True)
    if VENV.exists():
        try:
            VENV.rename(aside)
        except PermissionError:
            raise SetUpError("The folder .venv is in use. Close tictac in its other windows.") from None
    try:
        yield
    except BaseException:
        if aside.exists():
            shutil.rmtree(VENV)
            aside.rename(VENV)
        raise
    shutil.rmtree(aside, ignore_errors=True)


def make_venv() -> None:
    VENV.mkdir()
    run_step(
        [
            getattr(sys, "_base_executable", sys.executable),
            "-m",
            "venv",
            str(VENV),
        ],  # We may be running in the old one.
        "Python could not make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv",
    )


def install(part: str) -> None:
    stamp("partly").touch()
    stamp("course").unlink(missing_ok=True)
    run_step(
        [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", *INSTALLS[part]],
        "The install failed, for the reason above. The usual cause is having no internet connection.",
    )
    make_link_relative()
    stamp("origin").write_text(origin())
    for done in {"course", part}:  # The tests' install includes the course.
        stamp(done).write_text(fingerprint())
    stamp("partly").unlink()
    print(" Done.", flush=True)


def make_link_relative() -> None:
    """pip writes this folder's path in UTF-8, and Python 3.11 on Windows reads it in another encoding."""
    for link in [*VENV.glob("Lib/site-packages/*tictac*.pth"), *VENV.glob("lib/*/site-packages/*tictac*.pth")]:
        link.write_text(os.path.relpath(PROJECT, link.resolve().parent) + "\n")


def command_for(arguments: "list[str]") -> "list[str]":
    if arguments[:1] == ["test"]:
        return [str(PYTHON), "-m", "pytest", "-n", "auto", "--maxprocesses", "4", *arguments[1:]]
    if not arguments or (arguments[0].startswith("--") and arguments[0] not in ("--help", "--version")):
        arguments = ["learn", str(PROJECT / "my-lessons"), *arguments]
    return [str(PYTHON), "-m", "tictac", *arguments]


def hand_over(command: "list[str]") -> int:
    # Python skips a hidden .pth file, and iCloud hides those under Desktop and Documents.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(PROJECT), os.environ.get("PYTHONPATH")]))
    os.environ["TICTAC_STARTED_BY"] = sys.argv[0]  # For the commands that tictac prints.
    if os.name != "nt":
        os.execv(command[0], command)
    process = subprocess.Popen(command)
    while True:  # Ctrl-C reaches the command too, which then stops in its own time.
        try:
            return process.wait()
        except KeyboardInterrupt:
            continue


def main(arguments: "list[str]") -> int:
    if sys.version_info[:2] < OLDEST_PYTHON:
        print("tictac needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".", file=sys.stderr)
        print("Get it from https://www.python.org/downloads/", file=sys.stderr)
        return 1
    testing = arguments[:1] == ["test"]
    try:
        set_up("tests" if testing else "course")
    except KeyboardInterrupt:
        print("\nThe set-up was interrupted. Run the same command again to start it afresh.", file=sys.stderr)
        return 130
    except (SetUpError, OSError) as error:
        print("\nThe set-up did not finish. " + str(error), file=sys.stderr)
        print("When that is mended, run the same command again.", file=sys.stderr)
        return 1
    if testing:
        os.chdir(PROJECT)
    return hand_over(command_for(arguments))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
