"""How much a check costs beyond the learner's own code. Run it with: python -m benchmarks.checker"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import tictac
from tictac.course.course import load_course
from tictac.course.files import model_answers
from tictac.course.instructor.folder import read_course
from tictac.course.instructor.writing import build_course

MOST_TIMES_BARE = 3
MOST_OF_A_SEARCH = 0.25
ABOUT_A_SECOND = 1.25
OWN_WINNER = """
import tictac
from tictac.authoring import domains, exercise

@exercise(on=domains.POSITIONS.and_bigger())
def own_winner(board):
    "Who has won."
    return tictac.winner(board)
"""


def seconds(action: Callable[[], object], repeats: int = 1) -> float:
    """The least CPU time of several runs."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        action()
        times.append(time.process_time() - start)
    return min(times)


def defined(*sources: str) -> dict[str, Any]:
    variables = {"random": random, **load_course().reference_names()}
    exec("\n".join(sources), variables)
    return variables


def model_answer(name: str) -> Any:
    """The answer, leaning on the other model answers of its lesson."""
    return defined(*model_answers(load_course().exercises[name].lesson).values())[name]


def in_a_new_process(expression: str) -> float:
    """The least of three runs. The first check in a process also has to make the cases."""
    command = [sys.executable, "-c", f"from benchmarks.checker import *; print({expression})"]
    return min(float(subprocess.run(command, capture_output=True, check=True).stdout) for _ in range(3))


def check_seconds(name: str) -> float:
    return seconds(partial(tictac.check, model_answer(name)))


def bare_winner_seconds() -> float:
    winner, boards = model_answer("winner"), [case.board for case in load_course().exercises["winner"].cases]
    return seconds(lambda: [winner(board) for board in boards], 5)


def own_check_seconds(folder: str) -> float:
    """It includes reading the instructor's table."""
    answer = model_answer("winner")
    os.chdir(folder)
    start = time.process_time()
    assert tictac.check(answer, "own_winner")
    return time.process_time() - start


def own_against_ours() -> float:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "course.toml").touch()
        (folder / "own.py").write_text(OWN_WINNER)
        build_course(read_course(folder), folder, folder / "out")
        checks = f"own_check_seconds({str(folder / 'out')!r})", "check_seconds('winner')"
        own, ours = zip(*(map(in_a_new_process, checks) for _ in range(3)), strict=True)  # In turn, as speed drifts.
    return float(min(own) / min(ours))


def slowest_failing_check() -> tuple[float, str]:
    times = []
    for exercise in load_course().exercises.values():
        for mistake in exercise.suspects:
            answer = defined(mistake.wrong_answer)[exercise.name]
            if answer is not exercise.reference:
                times.append((seconds(partial(tictac.check, answer, exercise.name)), f"{exercise.name}, {mistake.id}"))
    return max(times)


def report(what: str, figure: float, limit: float, unit: str) -> bool:
    print(f"{what:<74} {figure:6.2f}{unit:<2} (at most {limit:g})  {'ok' if figure <= limit else 'MISSED'}")
    return figure <= limit


def main() -> None:
    winner, minimax = model_answer("winner"), model_answer("minimax")
    bare = bare_winner_seconds()
    again = seconds(lambda: tictac.check(winner), 5)
    first = in_a_new_process("check_seconds('winner') / bare_winner_seconds()")
    search = seconds(lambda: minimax(tictac.new_board(3)))
    assert tictac.check(minimax).exhaustive
    firsts = {name: in_a_new_process(f"check_seconds({name!r})") for name in load_course().exercises}
    slowest = max(firsts, key=firsts.__getitem__)
    failing, which = slowest_failing_check()

    print(f"Bare calls of winner: {bare * 1000:.0f} ms. One bare minimax from the empty board: {search:.1f} s.")
    met = [
        report("check(winner) against the bare calls, the first time", first, MOST_TIMES_BARE, "×"),
        report("check(winner) against the bare calls, after that", again / bare, MOST_TIMES_BARE, "×"),
        report(
            "check(minimax), all positions, against one bare search", firsts["minimax"] / search, MOST_OF_A_SEARCH, "×"
        ),
        report("The first check of winner as an instructor's exercise, against ours", own_against_ours(), 1, "×"),
        report(f"Slowest first check of a model answer ({slowest})", firsts[slowest], ABOUT_A_SECOND, " s"),
        report(f"Slowest failing check ({which})", failing, ABOUT_A_SECOND, " s"),
    ]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
