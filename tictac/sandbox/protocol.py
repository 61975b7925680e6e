"""What goes into a sandbox, what runs there, and what comes back."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

MEMORY_BYTES = 1024 * 2**20
MOST_OUTPUT = 4 * 2**20
STALL_SECONDS = 4.0  # of CPU in a single built-in operation
LEAST_TOTAL_SECONDS = 600

PROTECTIONS = {
    "process": "Each file ran by itself, in a scratch folder, with none of your environment variables",
    "time": "Limits on time and output",
    "memory": "A limit on memory",
    "files": "No reading or writing of your files",
    "network": "No network",
    "programs": "No starting, signalling or changing of other programs",
}


@dataclass(frozen=True)
class Job:
    task: Any  # for the worker, in a form that JSON can hold
    seconds: float  # of CPU, from each start of the timer
    memory: int = MEMORY_BYTES
    most_output: int = MOST_OUTPUT
    needs: Sequence[str] = ()  # for `Worker.prepare`. Later jobs can see these, so they must not be untrusted text

    @property
    def longest_wait(self) -> float:
        """By the clock, for each start of the timer. This ends code that waits, and so uses no CPU."""
        return max(3 * self.seconds, 5)

    @property
    def total_seconds(self) -> float:
        """By the clock. This ends code that keeps starting the timer itself."""
        return max(20 * self.seconds, LEAST_TOTAL_SECONDS)


@dataclass(frozen=True)
class Reply:
    """The lines are JSON objects, unless untrusted code wrote them. A last one has "finished" or "error"."""

    lines: list[str]
    ending: str  # "time", "output" or "stopped"


class Worker(Protocol):
    """All but `run` is called before any untrusted code, and what it does is shared by later jobs."""

    @staticmethod
    def warm_up() -> None:
        """Load what every run needs. The result may be kept for other runs."""

    def prepare(self, need: str) -> None:
        """Do work that would otherwise be done in each job. It may never be called."""

    def run(self, task: Any, send: Callable[..., None], start_timer: Callable[[], None]) -> None:
        """In the confined process. `send` makes one line of its keywords."""


@dataclass(frozen=True)
class WorkerSpec:
    name: str  # a class, as "module:name"
    settings: Sequence[Any]  # its arguments, in a form that JSON can hold
    # For a sandbox with a Python of its own: the worker's files by import path, and the packages for jobs.
    files: Callable[[], Mapping[str, Path]]
    packages: Sequence[str] = ()


class Sandbox(Protocol):
    """Several threads may run jobs at once."""

    @property
    def protections(self) -> Collection[str]:
        """The keys of the PROTECTIONS that every job so far has had."""

    def run(self, job: Job) -> Reply: ...

    def stop(self) -> None:
        """End any jobs that are running, and refuse new ones."""

    def close(self) -> None:
        """Call this when no thread is in `run`."""


class SandboxError(Exception):
    """Why no job can run here. It is no fault of the untrusted code."""
