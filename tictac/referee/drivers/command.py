"""A program in any language, run on a pseudo-terminal."""

import fcntl
import os
import select
import signal
import sys
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ptyprocess import PtyProcess

from tictac.referee.drivers.program import LONGEST_SCREEN, Program, Transcript, Typist, last_line, shape
from tictac.referee.drivers.terminal import COLUMNS, LINES, Terminal, as_seen
from tictac.sandbox.shell import ShellCommand, shell_command

LONGEST_WAIT = 15.0  # seconds, for a question
QUIET = 1.5  # So long a silence is taken for a question, where the system cannot say that one is being asked.
QUIET_IF_FAMILIAR = 0.02
OPEN_OTHER_END = 0x5441  # TIOCGPTPEER, on Linux


@contextmanager
def command_program(text: str, sandbox: str | None) -> Iterator["Command"]:
    with shell_command(text, sandbox) as command:
        yield Command(command)


class Command(Program):
    patience = 4.0

    def __init__(self, command: ShellCommand) -> None:
        self._command = command
        self._questions: set[str] = set()
        self._is_seen_to_read = False
        self._quiet = QUIET

    def be_sure(self) -> bool:
        if self._is_seen_to_read or self._quiet != QUIET:
            return False
        self._questions, self._quiet = set(), LONGEST_WAIT / 2
        return True

    def run(self, typist: Typist, seed: int) -> Transcript:
        transcript = Transcript(seed)
        process = PtyProcess.spawn(
            ["/bin/sh", "-c", self._command.text],
            cwd=self._command.folder,
            env=self._command.environment | {"TERM": "xterm", "PYTHONDONTWRITEBYTECODE": "1"},
            echo=False,
            preexec_fn=self._command.confine,
            dimensions=(LINES, COLUMNS),
        )
        process.delayafterclose = 0
        try:
            printed, terminal, reply = bytearray(), Terminal(), None
            while (ending := self._wait(process, printed, self._quiet)) == "asks":
                transcript.screens.append(terminal.screen_after(reply, printed.decode(errors="replace")))
                printed.clear()
                if (reply := typist(transcript.screens[-1])) is None:
                    return transcript
                transcript.replies.append(reply)
                self._type(process, reply, printed)
            transcript.screens.append(terminal.screen_after(reply, printed.decode(errors="replace")))
            if ending == "endless":
                transcript.ending = "endless"
            else:
                _note_the_exit(process, transcript)
            return transcript
        finally:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)  # with all that it started
            process.wait()
            process.close()

    def _type(self, process: PtyProcess, reply: str, printed: bytearray) -> None:
        """A program that acts on a key at once must not be sent an Enter after it."""
        if len(reply) == 1 and not termios.tcgetattr(process.fd)[3] & termios.ICANON:
            process.write(reply.encode())
            if self._wait(process, printed, QUIET / 10) != "asks" or b"\n" in printed:
                self.reads_keys = True
                return
            reply = ""
        with suppress(OSError):
            process.write(reply.encode() + b"\n")

    def _wait(self, process: PtyProcess, printed: bytearray, quiet: float) -> str:
        """Collect what is printed, until the program "asks" or has "ended", or seems "endless"."""
        start = heard = time.monotonic()
        pause = 0.0002
        while len(printed) < LONGEST_SCREEN and time.monotonic() < start + LONGEST_WAIT:
            is_reading = _is_being_read(process.fd)  # First, so that all it printed beforehand is collected below.
            if select.select([process.fd], [], [], 0 if is_reading else pause)[0]:
                try:
                    printed += process.read(65536)
                except EOFError:
                    return "ended"
                heard, pause = time.monotonic(), 0.0002
            elif is_reading:
                self._is_seen_to_read = True
                return "asks"
            elif not self._is_seen_to_read and printed:
                question = shape(last_line(_text(printed)))
                if time.monotonic() - heard > (QUIET_IF_FAMILIAR if question in self._questions else quiet):
                    self._questions.update([question] if question and quiet == self._quiet else [])
                    return "asks"
            elif not self._is_seen_to_read and time.monotonic() - heard > quiet + min(quiet, QUIET):
                return "asks"
            pause = min(pause * 2, 0.01)
        return "endless"


def _text(printed: bytearray) -> str:
    return as_seen(printed.decode(errors="replace"))


def _is_being_read(terminal: int) -> bool:
    """Whether the program waits for typing, with none left to take. Only Linux can tell, and only of a plain read."""
    if sys.platform != "linux":
        return False
    with suppress(OSError):
        other_end = fcntl.ioctl(terminal, OPEN_OTHER_END, os.O_RDONLY | os.O_NOCTTY | os.O_NONBLOCK)
        try:
            if not select.select([other_end], [], [], 0)[0]:
                os.read(other_end, 0)  # A terminal has one reader at a time, so this is refused if there is one.
        except BlockingIOError:
            return True
        finally:
            os.close(other_end)
    return False


def _note_the_exit(process: PtyProcess, transcript: Transcript) -> None:
    """A status other than 0 says little, since games also leave with 1 after a win. A signal or a traceback is sure."""
    deadline = time.monotonic() + 1
    while process.isalive() and time.monotonic() < deadline:
        time.sleep(0.0005)
    status, screen = process.exitstatus or 0, transcript.screens[-1]
    has_failed = bool(status) and any(sign in screen for sign in ("Traceback (", "Exception in", "Error", "panic"))
    transcript.ending = "finished"
    if process.signalstatus or status > 125 or has_failed:
        transcript.ending = "denied" if status in (126, 127) else "error"
        how = f"signal {process.signalstatus}" if process.signalstatus else f"status {status}"
        transcript.error = [(f"It ended with {how}:", last_line(screen)[:200] or "(nothing printed)")]
