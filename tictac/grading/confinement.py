"""Takes away what a student's process should not have, as far as this system allows. Nothing here can be undone."""

import ctypes
import os
import platform
import signal
import struct
import sys
import sysconfig
import tempfile
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

MEMORY_BYTES = 1024 * 2**20
LARGEST_WRITTEN_FILE = 16 * 2**20
OPEN_FILES = 256

PROTECTIONS = {
    "process": "Each file ran in its own process and scratch folder, with none of your environment variables",
    "time": "Limits on time and output",
    "memory": "A limit on memory",
    "files": "No reading or writing of your files (Landlock)",
    "network": "No network (seccomp)",
    "programs": "No starting or signalling of other programs (seccomp)",
}

# From linux/prctl.h, linux/landlock.h, linux/seccomp.h and linux/capability.h.
SET_DEATH_SIGNAL, SET_SECCOMP, SET_NO_NEW_PRIVILEGES = 1, 22, 38
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
WRITE_FILE, READ_FILE, READ_FOLDER = 1 << 1, 1 << 2, 1 << 3
MAKE_DEVICES = 1 << 6 | 1 << 11
FILE_RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}  # how many there are; 16 from version 5
LOAD, JUMP_IF_EQUAL, JUMP_IF_AT_LEAST, JUMP_IF_ANY_BIT, RETURN = 0x20, 0x15, 0x35, 0x45, 0x06
ALLOW, REFUSE, NO_SUCH_CALL = 0x7FFF0000, 0x50000 | 1, 0x50000 | 38
CLONE_THREAD = 0x10000
CAPABILITY_VERSION, READ_ANYWHERE = 0x20080522, 1 << 2

MACHINES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}
# System calls by number, on those two machines.
CLONE, CLONE3 = (56, 220), 435
FIRST_UNKNOWN_CALL = 452  # Later additions, which include new ways to change a file's mode, are all refused.
REFUSED_CALLS = {
    "socket": (41, 198), "io_uring_setup": (425, 425),
    "fork": (57, None), "vfork": (58, None), "execve": (59, 221), "execveat": (322, 281), "ptrace": (101, 117),
    "kill": (62, 129), "tkill": (200, 130), "tgkill": (234, 131), "pidfd_send_signal": (424, 424),
    "rt_sigqueueinfo": (129, 138), "rt_tgsigqueueinfo": (297, 240),
    # Landlock guards a file's contents, but not these.
    "chmod": (90, None), "fchmod": (91, 52), "fchmodat": (268, 53), "truncate": (76, 45),
    "chown": (92, None), "lchown": (94, None), "fchown": (93, 55), "fchownat": (260, 54),
    "utime": (132, None), "utimes": (235, None), "futimesat": (261, None), "utimensat": (280, 88),
    "setxattr": (188, 5), "lsetxattr": (189, 6), "removexattr": (197, 14), "lremovexattr": (198, 15),
}  # fmt: skip


def confine(scratch: str, memory: int) -> list[str]:
    """Confine this process, and return the keys of the PROTECTIONS that took effect."""
    os.chdir(scratch)
    os.environ.update(dict.fromkeys(("HOME", "TMPDIR", "TEMP", "TMP"), scratch))
    tempfile.tempdir = scratch
    taken = ["process", "time"]
    if _limit_resources(memory):
        taken.append("memory")
    if sys.platform == "linux":
        die_with_parent()
        _call("prctl", SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
        taken += ["files"] if _deny_files(scratch) else []
        _drop_roots_powers()
        taken += ["network", "programs"] if _refuse_calls() else []
    return taken


def prepare() -> None:
    """Load what `confine` needs, so that each forked process does not have to."""
    readable_folders()
    if sys.platform == "linux":
        import_module("resource")
        _ = platform.machine(), _c_library().prctl, _c_library().syscall, _c_library().capset


def die_with_parent() -> None:
    if sys.platform == "linux":
        _call("prctl", SET_DEATH_SIGNAL, signal.SIGKILL, 0, 0, 0)


def _limit_resources(memory: int) -> bool:
    """Returns whether memory is limited."""
    if sys.platform == "win32":
        return False
    import resource

    limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: LARGEST_WRITTEN_FILE, resource.RLIMIT_NOFILE: OPEN_FILES}
    for kind, limit in limits.items():
        with suppress(ValueError, OSError):  # It is lower already.
            resource.setrlimit(kind, (limit, limit))
    try:
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    except (ValueError, OSError):  # macOS refuses this one.
        return False
    return True


@cache
def readable_folders() -> list[str]:
    """Python, its packages, and the system's libraries."""
    python = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")]
    packages = [folder for folder in sys.path if folder.endswith(("site-packages", "dist-packages", "lib-dynload"))]
    system = [f"{sys.base_prefix}/lib", "/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib"]
    return [folder for folder in {*python, *packages, *system, str(Path(__file__).parents[1])} if os.path.isdir(folder)]


def _deny_files(scratch: str) -> bool:
    version = _call("syscall", CREATE_RULESET, 0, 0, 1)
    if version < 1:
        return False
    everything = (1 << FILE_RIGHTS_BY_VERSION.get(version, 16)) - 1
    ruleset = _call("syscall", CREATE_RULESET, struct.pack("Q", everything), 8, 0)
    rights = dict.fromkeys(readable_folders(), READ_FILE | READ_FOLDER)
    rights |= {"/dev/null": READ_FILE | WRITE_FILE, "/dev/urandom": READ_FILE, scratch: everything & ~MAKE_DEVICES}
    for path, allowed in rights.items():
        with suppress(OSError):
            handle = os.open(path, os.O_RDONLY)  # Some builds of Python have no O_PATH.
            _call("syscall", ADD_RULE, ruleset, 1, struct.pack("=Qi", allowed, handle), 0)
            os.close(handle)
    if _call("syscall", RESTRICT_SELF, ruleset, 0) != 0:
        return False
    os.close(ruleset)
    return True


def _drop_roots_powers() -> None:
    if os.geteuid() == 0:  # One is kept, because Python itself may be in another user's folder.
        kept = struct.pack("6I", READ_ANYWHERE, READ_ANYWHERE, 0, 0, 0, 0)
        if _call("capset", struct.pack("Ii", CAPABILITY_VERSION, 0), kept) != 0:
            _call("capset", struct.pack("Ii", CAPABILITY_VERSION, 0), bytes(len(kept)))


def _refuse_calls() -> bool:
    if platform.machine() not in MACHINES or sys.maxsize < 2**32:
        return False
    column = list(MACHINES).index(platform.machine())
    # Each step is: what to do, how far to jump if true, how far if false, and a value.
    steps = [(LOAD, 0, 0, 4), (JUMP_IF_EQUAL, 1, 0, MACHINES[platform.machine()]), (RETURN, 0, 0, REFUSE)]
    steps += [(LOAD, 0, 0, 0), (JUMP_IF_AT_LEAST, 1, 0, FIRST_UNKNOWN_CALL), (JUMP_IF_EQUAL, 0, 1, CLONE3)]
    steps += [(RETURN, 0, 0, NO_SUCH_CALL)]  # The C library then falls back on the older call.
    for numbers in REFUSED_CALLS.values():
        if (number := numbers[column]) is not None:
            steps += [(JUMP_IF_EQUAL, 0, 1, number), (RETURN, 0, 0, REFUSE)]
    steps += [(JUMP_IF_EQUAL, 0, 3, CLONE[column]), (LOAD, 0, 0, 16), (JUMP_IF_ANY_BIT, 1, 0, CLONE_THREAD)]
    steps += [(RETURN, 0, 0, REFUSE), (RETURN, 0, 0, ALLOW)]
    program = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    return _call("prctl", SET_SECCOMP, 2, struct.pack("HP", len(steps), ctypes.addressof(program)), 0, 0) == 0


def _call(function: str, *args: int | bytes) -> int:
    whole = [ctypes.c_long(arg) if isinstance(arg, int) else ctypes.create_string_buffer(arg) for arg in args]
    return int(getattr(_c_library(), function)(*whole))


@cache
def _c_library() -> ctypes.CDLL:
    return ctypes.CDLL(None)
