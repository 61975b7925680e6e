"""Which files a process can reach, on Linux. This cannot be undone."""

import os
import struct
import sys
import sysconfig
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from tictac.sandbox.libc import call

# From linux/landlock.h.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
EXECUTE, WRITE_FILE, READ_FILE, READ_FOLDER = 1, 1 << 1, 1 << 2, 1 << 3
MAKE_DEVICES = 1 << 6 | 1 << 11
FILE_RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}  # how many there are; 16 from version 5
CONTROL_DEVICES = 1 << 15
FIRST_WITH_SCOPES, OWN_SOCKETS_AND_SIGNALS = 6, 0b11


def version() -> int:
    """Less than 1 if there is no Landlock."""
    return call("syscall", CREATE_RULESET, 0, 0, 1)


@cache
def pythons_folders() -> list[str]:
    """Python, its packages, and the system's libraries."""
    python = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")]
    packages = [folder for folder in sys.path if folder.endswith(("site-packages", "dist-packages", "lib-dynload"))]
    system = [f"{sys.base_prefix}/lib", "/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib"]
    return [folder for folder in {*python, *packages, *system, str(Path(__file__).parents[1])} if os.path.isdir(folder)]


def restrict(scratch: str, readable: Iterable[str], devices: Iterable[str] = ()) -> bool:
    """Only `scratch` and the `devices` can be written. Returns whether it took effect."""
    if version() < 1:
        return False
    everything = (1 << FILE_RIGHTS_BY_VERSION.get(version(), 16)) - 1
    handled = struct.pack("3Q", everything, 0, OWN_SOCKETS_AND_SIGNALS * (version() >= FIRST_WITH_SCOPES))
    ruleset = call("syscall", CREATE_RULESET, handled, len(handled), 0)
    rights = {path: EXECUTE | READ_FILE | READ_FOLDER * os.path.isdir(path) for path in readable}
    rights |= dict.fromkeys(["/dev/null", *devices], READ_FILE | WRITE_FILE | CONTROL_DEVICES & everything)
    rights |= {"/dev/urandom": READ_FILE, scratch: everything & ~MAKE_DEVICES}
    for path, allowed in rights.items():
        with suppress(OSError):
            handle = os.open(path, os.O_RDONLY)  # Some builds of Python have no O_PATH.
            call("syscall", ADD_RULE, ruleset, 1, struct.pack("=Qi", allowed, handle), 0)
            os.close(handle)
    if call("syscall", RESTRICT_SELF, ruleset, 0) != 0:
        return False
    os.close(ruleset)
    return True
