"""A process's limits on memory, files and CPU time, as far as this system has them. None of them can be undone."""

import signal
import sys
import time
from contextlib import suppress

from tictac.sandbox.protocol import STALL_SECONDS

LARGEST_WRITTEN_FILE = 16 * 2**20
OPEN_FILES = 256

if sys.platform != "win32":
    import resource


def limit_resources(memory: int) -> bool:
    """Returns whether memory is limited."""
    if sys.platform == "win32":
        return False
    limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: LARGEST_WRITTEN_FILE, resource.RLIMIT_NOFILE: OPEN_FILES}
    for kind, limit in limits.items():
        with suppress(ValueError, OSError):  # It is lower already.
            resource.setrlimit(kind, (limit, limit))
    try:
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    except (ValueError, OSError):  # macOS refuses this one.
        return False
    return True


def start_timer(seconds: float) -> None:
    """Have the system end this process after so much CPU time, or sooner if Python stops responding."""
    if sys.platform == "win32":
        return  # There, only the wait for the next line is limited.
    deadline = time.process_time() + seconds

    def renew(*_signal: object) -> None:
        signal.setitimer(signal.ITIMER_PROF, max(min(STALL_SECONDS, deadline - time.process_time()), 0.001))

    # A handler written in Python runs only between steps, so it cannot renew the timer during a loop in C.
    signal.signal(signal.SIGVTALRM, renew)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.5, 0.5)
    renew()
