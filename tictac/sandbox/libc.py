"""The calls to Linux that Python has no function for."""

import ctypes
import os
import signal
import struct
from functools import cache

# From linux/prctl.h and linux/capability.h.
SET_DEATH_SIGNAL, SET_NO_NEW_PRIVILEGES = 1, 38
CAPABILITY_VERSION, READ_ANYWHERE = 0x20080522, 1 << 2


def call(function: str, *args: int | bytes) -> int:
    whole = [ctypes.c_long(arg) if isinstance(arg, int) else ctypes.create_string_buffer(arg) for arg in args]
    return int(getattr(_library(), function)(*whole))


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(None)


def die_with_parent() -> None:
    call("prctl", SET_DEATH_SIGNAL, signal.SIGKILL, 0, 0, 0)


def drop_privileges() -> None:
    call("prctl", SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    if os.geteuid() == 0:  # One is kept, because Python itself may be in another user's folder.
        kept = struct.pack("6I", READ_ANYWHERE, READ_ANYWHERE, 0, 0, 0, 0)
        if call("capset", struct.pack("Ii", CAPABILITY_VERSION, 0), kept) != 0:
            call("capset", struct.pack("Ii", CAPABILITY_VERSION, 0), bytes(len(kept)))
