"""What the referee costs beyond the games themselves. Run it with: python -m benchmarks.referee"""

import io
import random
import sys
import tempfile
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from functools import partial
from itertools import chain, cycle
from pathlib import Path
from statistics import median
from unittest.mock import patch

from benchmarks.checker import ABOUT_A_SECOND, MOST_TIMES_BARE, in_a_new_process, report, seconds
from benchmarks.grading import measured
from tests.support.programs import as_function, program
from tictac.course.files import model_answers
from tictac.referee.drivers.function import python_program
from tictac.referee.drivers.interludes import Interludes
from tictac.referee.judge import judge_function
from tictac.referee.learning.opening import find_setup
from tictac.referee.plans import through_every_position

SHAPES = ["plain", "number_pad", "nombres", "velha", "menu", "centre", "from_zero"]
FIVE = program("bigger", "SIZE = 4", "SIZE = 5")
CLASS_SIZE, MOST_SECONDS = 100, 120
GAME = model_answers("07b_blank_page")["my_game"]


def against_bare(source: str) -> tuple[float, float]:
    """The referee's seconds; and those of the same games with only `input` replaced, and the printing kept."""
    main = as_function(source)
    with python_program([main]) as running:
        setup = find_setup(Interludes(running))
    games = [[*setup.opening, *chain(*(setup.moves[square] for square in plan))] for plan in through_every_position()]
    replies: Iterator[str] = iter(())

    def typed(prompt: str = "") -> str:
        print(prompt, end="")
        return next(replies)

    def play_them() -> None:
        nonlocal replies
        for game in games:
            replies = iter(game)
            random.seed(0)  # so that each toss falls as it did when the opening was worked out
            with redirect_stdout(io.StringIO()), suppress(StopIteration, SystemExit):
                main()

    times = []
    for _ in range(5):  # In turn, since the machine's speed drifts.
        with patch("builtins.input", typed), patch("os.system", len):
            bare = seconds(play_them)
        times.append((seconds(lambda: judge_function(main)), bare))
    return min(whole for whole, _ in times), min(bare for _, bare in times)


def first_seconds() -> float:
    return seconds(partial(judge_function, as_function(program("number_pad"))))


def class_seconds() -> float:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "in").mkdir()
        for number, shape in zip(range(CLASS_SIZE), cycle(SHAPES)):
            (Path(folder) / "in" / f"student_{number}.py").write_text(program(shape), encoding="utf-8")
        return measured(Path(folder), "tictac", "grade", "in", "--programs", "--out", "out", "--jobs", "2").wall


def main() -> None:
    first = in_a_new_process("__import__('benchmarks.referee').referee.first_seconds()")
    sources = {name: program(name) + "\nmain()" * (name == "nombres") for name in SHAPES[:5]} | {
        "the project's model answer": GAME + "my_game()"
    }
    ratios = []
    for name, source in sources.items():
        whole, bare = against_bare(source)
        ratios.append(whole / bare)
        print(f"{name:<28} {whole:.2f} s against {bare:.2f} s bare: {ratios[-1]:.1f}×")
    met = [
        report("The first time in a process, on a program with a toss", first, ABOUT_A_SECOND, " s"),
        report("A 5×5 board with four in a row", seconds(partial(judge_function, as_function(FIVE))), 5, " s"),
        report("Against the same games bare, the median", median(ratios), MOST_TIMES_BARE, "×"),
        report(f"A class of {CLASS_SIZE}, on two cores", class_seconds(), MOST_SECONDS, " s"),
    ]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
