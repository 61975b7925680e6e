"""Which system calls a process can make, on Linux. This cannot be undone."""

import ctypes
import os
import struct
import sys
from collections.abc import Sequence
from functools import cache

from tictac.sandbox.libc import call

# From linux/prctl.h, linux/filter.h, linux/seccomp.h and linux/audit.h.
GET_SECCOMP, SET_SECCOMP = 21, 22
LOAD, AND, JUMP_IF_EQUAL, JUMP_IF_AT_LEAST, RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
ALLOW, REFUSE, NO_SUCH_CALL = 0x7FFF0000, 0x50000 | 1, 0x50000 | 38
MACHINES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}
CLONE_THREAD, SOCKET_TYPE, STREAM, ALL_BITS = 0x10000, 0xF, 1, 0xFFFFFFFF

# System calls by number, on those two machines.
Numbers = tuple[int, int | None]
CLONE3, FIRST_UNKNOWN_CALL = 435, 452  # Later additions, which include new ways to change a file's mode, are refused.
CLONE, FCNTL, IOCTL, PRLIMIT, SOCKETPAIR = (56, 220), (72, 25), (16, 29), (302, 261), (53, 199)
STARTING: dict[str, Numbers] = {"fork": (57, None), "vfork": (58, None), "execve": (59, 221), "execveat": (322, 281)}
SIGNALLING: dict[str, Numbers] = {"kill": (62, 129), "tkill": (200, 130), "tgkill": (234, 131)}
REFUSED: dict[str, Numbers] = {
    "socket": (41, 198), "io_uring_setup": (425, 425),
    # Signalling, reading or changing another process; and leaving the group that is killed at the end.
    "rt_sigqueueinfo": (129, 138),
    "rt_tgsigqueueinfo": (297, 240), "pidfd_open": (434, 434), "pidfd_send_signal": (424, 424),
    "pidfd_getfd": (438, 438), "ptrace": (101, 117), "process_vm_readv": (310, 270), "process_vm_writev": (311, 271),
    "process_madvise": (440, 440), "process_mrelease": (448, 448), "kcmp": (312, 272), "perf_event_open": (298, 241),
    "setpriority": (141, 140), "ioprio_set": (251, 30), "sched_setparam": (142, 118), "sched_setattr": (314, 274),
    "sched_setscheduler": (144, 119), "sched_setaffinity": (203, 122), "migrate_pages": (256, 238),
    "move_pages": (279, 239), "setsid": (112, 157), "setpgid": (109, 154),
    # What all of a user's processes share.
    "shmget": (29, 194), "shmat": (30, 196), "shmctl": (31, 195), "semget": (64, 190), "semop": (65, 193),
    "semctl": (66, 191), "semtimedop": (220, 192), "msgget": (68, 186), "msgsnd": (69, 189), "msgrcv": (70, 188),
    "msgctl": (71, 187), "mq_open": (240, 180), "mq_unlink": (241, 181), "add_key": (248, 217),
    "request_key": (249, 218), "keyctl": (250, 219), "syslog": (103, 116), "bpf": (321, 280),
    "unshare": (272, 97), "setns": (308, 268), "userfaultfd": (323, 282),
    # Memory that the limit does not count.
    "memfd_create": (319, 279), "memfd_secret": (447, 447),
    # Landlock guards a file's contents, but not these.
    "chmod": (90, None), "fchmod": (91, 52), "fchmodat": (268, 53), "truncate": (76, 45),
    "chown": (92, None), "lchown": (94, None), "fchown": (93, 55), "fchownat": (260, 54),
    "utime": (132, None), "utimes": (235, None), "futimesat": (261, None), "utimensat": (280, 88),
    "setxattr": (188, 5), "lsetxattr": (189, 6), "fsetxattr": (190, 7), "removexattr": (197, 14),
    "lremovexattr": (198, 15), "fremovexattr": (199, 16), "open_by_handle_at": (304, 265),
    "inotify_add_watch": (254, 27), "fanotify_init": (300, 262),
}  # fmt: skip
# These have the kernel signal another process, hold up its opening of a file, type for it, or change a file's flags.
REFUSED_FCNTL = {"F_SETOWN": 8, "F_SETOWN_EX": 15, "F_SETLEASE": 1024}
REFUSED_IOCTL = {
    "FIOSETOWN": 0x8901, "SIOCSPGRP": 0x8902, "TIOCSTI": 0x5412,
    "FS_IOC_SETFLAGS": 0x40086602, "FS_IOC_FSSETXATTR": 0x401C5820,
}  # fmt: skip

Step = tuple[int, int, int, int]  # what to do, how far to jump if true, how far if false, and a value


def is_available() -> bool:
    return os.uname().machine in MACHINES and sys.maxsize > 2**32 and call("prctl", GET_SECCOMP, 0, 0, 0, 0) >= 0


def restrict(may_start_programs: bool = False, may_signal: bool = False) -> bool:
    """Returns whether it took effect."""
    if not is_available():
        return False
    program = filter_program(may_start_programs, may_signal)
    buffer = ctypes.create_string_buffer(program)
    return call("prctl", SET_SECCOMP, 2, struct.pack("HP", len(program) // 8, ctypes.addressof(buffer)), 0, 0) == 0


@cache
def filter_program(may_start_programs: bool, may_signal: bool) -> bytes:
    machine = os.uname().machine
    column = list(MACHINES).index(machine)

    def on(numbers: Numbers, *steps: Step) -> list[Step]:
        number = numbers[column]
        return [] if number is None else [(JUMP_IF_EQUAL, 0, len(steps), number), *steps]

    steps = [(LOAD, 0, 0, 4), (JUMP_IF_EQUAL, 1, 0, MACHINES[machine]), (RETURN, 0, 0, REFUSE)]
    steps += [(LOAD, 0, 0, 0), (JUMP_IF_AT_LEAST, 1, 0, FIRST_UNKNOWN_CALL), (JUMP_IF_EQUAL, 0, 1, CLONE3)]
    steps += [(RETURN, 0, 0, NO_SUCH_CALL)]  # The C library then falls back on the older call.
    for numbers in (REFUSED | ({} if may_start_programs else STARTING) | ({} if may_signal else SIGNALLING)).values():
        steps += on(numbers, (RETURN, 0, 0, REFUSE))
    steps += on(FCNTL, *_by_argument(1, ALL_BITS, list(REFUSED_FCNTL.values()), REFUSE, ALLOW))
    steps += on(IOCTL, *_by_argument(1, ALL_BITS, list(REFUSED_IOCTL.values()), REFUSE, ALLOW))
    steps += on(PRLIMIT, *_by_argument(0, ALL_BITS, [0], ALLOW, REFUSE))  # 0 is the process itself.
    steps += on(SOCKETPAIR, *_by_argument(1, SOCKET_TYPE, [STREAM], ALLOW, REFUSE))  # Another kind can send anywhere.
    if not may_start_programs:
        steps += on(CLONE, *_by_argument(0, CLONE_THREAD, [CLONE_THREAD], ALLOW, REFUSE))
    return b"".join(struct.pack("HBBI", *step) for step in [*steps, (RETURN, 0, 0, ALLOW)])


def _by_argument(place: int, mask: int, values: Sequence[int], if_among: int, otherwise: int) -> list[Step]:
    tests = [(JUMP_IF_EQUAL, len(values) - number, 0, value) for number, value in enumerate(values)]
    return [
        (LOAD, 0, 0, 16 + 8 * place),
        (AND, 0, 0, mask),
        *tests,
        (RETURN, 0, 0, otherwise),
        (RETURN, 0, 0, if_among),
    ]
