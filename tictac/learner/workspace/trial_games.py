"""Plays an exported script as the person who is given it would: in a new Python that has no packages."""

import io
import re
import runpy
import subprocess
import sys
import traceback
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path

OPPONENTS = ("friend", "easy", "medium", "perfect")
SECONDS = 60
# A taken square is refused, so going through them all again and again ends any game, even if both sides type.
MOVES = "\n".join("123456789" * 5)


@dataclass
class Problem:
    text: str
    error: str = ""
    functions: tuple[str, ...] = ()  # those that were running, the outermost first


def first_problem(script: str, scratch: Path) -> Problem | None:
    path = scratch / "my_game.py"
    path.write_text(script, encoding="utf-8")
    for opponent in OPPONENTS:
        for goes_first in [""] if opponent == "friend" else ["y\n", "n\n"]:
            if problem := _play(path, opponent, f"{opponent}\n{goes_first}{MOVES}\nn\n"):
                return problem
    return None


def _play(path: Path, opponent: str, typed: str) -> Problem | None:
    command = [sys.executable, "-I", "-S", "-X", "utf8", str(path)]
    try:
        if sys.platform == "emscripten":  # A browser cannot start another Python.
            done = _run_here(path, typed)
        else:
            done = subprocess.run(
                command, input=typed, capture_output=True, encoding="utf-8", errors="replace", timeout=SECONDS
            )
    except subprocess.TimeoutExpired:
        return Problem(f"Against {opponent}, one game took more than {SECONDS} seconds.")
    if done.returncode != 0:
        last_words = done.stderr.strip().splitlines() or ["an error"]
        functions = tuple(re.findall(r"line \d+, in (\w+)", done.stderr))
        return Problem("\n".join([f"Against {opponent}:", *last_words[-6:]]), last_words[-1].split(":")[0], functions)
    if "So far:" not in done.stdout:
        return Problem(f"Against {opponent}, the game never came to an end.")
    return None


def _run_here(path: Path, typed: str) -> "subprocess.CompletedProcess[str]":
    """The site itself stops an endless loop."""
    replies, printed = typed.splitlines(), io.StringIO()

    def reply(_prompt: object = "") -> str:
        if not replies:
            raise EOFError
        return replies.pop(0)

    try:
        with redirect_stdout(printed):
            runpy.run_path(str(path), {"input": reply}, "__main__")
    except (Exception, SystemExit):
        return subprocess.CompletedProcess([], 1, printed.getvalue(), traceback.format_exc())
    return subprocess.CompletedProcess([], 0, printed.getvalue(), "")
