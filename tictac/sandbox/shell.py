"""A shell command in any language: a scratch copy of its folder to run in, and Linux's confinement for it."""

import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tictac.sandbox import landlock, libc, native, seccomp
from tictac.sandbox.protocol import SandboxError

MOST_FILES, MOST_MEGABYTES = 20_000, 200
SYSTEM = ["/bin", "/sbin", "/usr", "/lib32", "/etc", "/opt", "/nix", "/snap", "/proc", "/sys"]
DEVICES = ["/dev/tty", "/dev/zero", "/dev/random"]
KEPT_VARIABLES = re.compile(r"PATH|LANG|LC_\w+|LD_LIBRARY_PATH|CLASSPATH|JAVA_HOME|DOTNET_ROOT")
WORD = re.compile(r"""(?:[^\s'";&|<>()\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+""")
PROGRAM_FOLDERS = ("bin", "shims")
CANNOT_CONFINE = (
    "A command can be confined only by the native sandbox, which needs Linux with Landlock. "
    "For a Python program, give its path in place of --command. If you trust the program, add --sandbox none."
)


@dataclass(frozen=True)
class ShellCommand:
    text: str
    folder: Path
    environment: dict[str, str]
    scratch: str
    readable: list[str] | None  # None if it is not to be confined

    def confine(self) -> None:
        """Call this in the new process, on its terminal, before the shell starts."""
        if self.readable is not None:
            libc.drop_privileges()
            devices = [*DEVICES, os.ttyname(0)]
            may_signal = landlock.version() >= landlock.FIRST_WITH_SCOPES  # Then only its own processes.
            if not (landlock.restrict(self.scratch, self.readable, devices) and seccomp.restrict(True, may_signal)):
                raise SandboxError("Linux refused to confine the command.")


@contextmanager
def shell_command(text: str, sandbox: str | None) -> Iterator[ShellCommand]:
    """Its folder is that of the first file that it names, such as a script. If there is none, it is the current one."""
    if sandbox != "none" and (sandbox == "wasm" or not native.can_confine()):
        raise SandboxError(CANNOT_CONFINE)
    named = {word: path for word in WORD.findall(text) if (path := _path_in(word))}
    tools = [path.parent for path in named.values() if path.parent.name in PROGRAM_FOLDERS]
    files = [path for path in named.values() if path.is_file() and path.parent not in tools]
    original = files[0].parent if files else Path.cwd()
    with tempfile.TemporaryDirectory(prefix="tictac-command-", ignore_cleanup_errors=True) as scratch:
        copy = Path(scratch, "program")
        _copy(original, copy)

        def moved(word: re.Match[str]) -> str:
            path = named.get(word[0])
            if path is None or "/" not in word[0]:
                return word[0]
            is_copied = path.is_relative_to(original) and (copy / path.relative_to(original)).exists()
            return shlex.quote(str(copy / path.relative_to(original) if is_copied else path))

        is_confined = sandbox != "none"
        environment = {name: value for name, value in os.environ.items() if KEPT_VARIABLES.fullmatch(name)}
        environment = environment | {"HOME": scratch, "TMPDIR": scratch} if is_confined else dict(os.environ)
        readable = [*_installed(tools), *map(str, files)] if is_confined else None
        yield ShellCommand(WORD.sub(moved, text), copy, environment, scratch, readable)


def _path_in(word: str) -> Path | None:
    path = os.path.abspath(os.path.expanduser("".join(shlex.split(word))))
    return Path(path) if os.path.isfile(path) or ("/" in word and os.path.isdir(path)) else None


def _installed(tools: list[Path]) -> list[str]:
    """The system's folders, and those of the languages on the PATH. A language keeps its libraries beside its `bin`."""
    folders = [*tools, *(Path(each) for each in os.get_exec_path() if os.path.isabs(each))]
    personal = {Path.home(), Path.home() / ".local", *Path.home().parents}
    beside = [each.parent for each in folders if each.name in PROGRAM_FOLDERS]
    own = [str(each) for each in [*folders, *beside] if each not in personal]
    return [*SYSTEM, *landlock.pythons_folders(), *own]


def _copy(original: Path, copy: Path) -> None:
    files = size = 0

    def left_out(folder: str, names: list[str]) -> list[str]:
        nonlocal files, size
        paths = [Path(folder, name) for name in names]
        kept = [each for each in paths if each.is_symlink() or each.is_file() or _is_a_part(each, copy)]
        files, size = files + len(kept), size + sum(each.lstat().st_size for each in kept)
        if files > MOST_FILES or size > MOST_MEGABYTES * 2**20:
            raise SandboxError(
                f"The command runs in a copy of {original}, but that holds over {MOST_MEGABYTES} MB or "
                f"{MOST_FILES:,} files. Put the game in a folder of its own."
            )
        return list({*names} - {each.name for each in kept})

    try:
        shutil.copytree(original, copy, symlinks=True, ignore=left_out)
    except OSError as error:
        raise SandboxError(f"The command runs in a copy of {original}, which cannot be made: {error}") from error


def _is_a_part(path: Path, copy: Path) -> bool:
    return path.is_dir() and not (path.name.startswith(".") or (path / "pyvenv.cfg").exists() or path == copy.parent)
