"""How often the line of a one-line fault is found: python -m benchmarks.programs.locating [MUTANTS_EACH [SEED]]

The mutants are those of `benchmarks.programs`. Only those in which the referee finds a fault are counted.
Seed 0 was open to fault-finding.
"""

import random
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import median

from benchmarks.checker import report
from benchmarks.programs.__main__ import mutants
from benchmarks.programs.oracle import MANUALS
from tests.support.programs import program
from tictac.referee.drivers.files import judge_file
from tictac.referee.drivers.function import PythonProgram
from tictac.referee.judge import judge
from tictac.referee.repairing import repair_program
from tictac.referee.verdict import Verdict

MOST_MISSED, MOST_SECONDS = 25, 30


def located(name: str, line: str, source: str) -> tuple[str, float]:
    """What came of it, and the seconds taken, with the refereeing."""
    start, outcome = time.monotonic(), "no fault"

    def play(game: PythonProgram) -> Verdict:
        nonlocal outcome
        if (verdict := judge(game)).faults:
            repair = repair_program(game, None)
            place = repair and repair.places[0]
            outcome = "none" if not place else "its line" if line.startswith(f"line {place.number}:") else "another"
            if outcome != "its line":
                print(
                    f"{name}, {line}\n    {verdict.faults[0].id}: {place and (place.number, place.kind)}",
                    file=sys.__stdout__,
                )
        return verdict

    judge_file([source], True, {}, play, lambda: None)
    return outcome, time.monotonic() - start


def main(each: int = 10, seed: int = 1) -> None:
    rng = random.Random(seed)
    chosen = [(name, *pair) for name in MANUALS for pair in rng.sample(sorted(mutants(program(name)).items()), each)]
    with ProcessPoolExecutor() as pool:
        results = [result for result in pool.map(located, *zip(*chosen, strict=True)) if result[0] != "no fault"]
    counts, times = Counter(outcome for outcome, _ in results), [seconds for _, seconds in results]
    print(f"{len(results)} with a fault: {dict(counts)}. Median {median(times):.1f} s")
    met = [
        report("Faults whose own line was not found", 100 - 100 * counts["its line"] / len(results), MOST_MISSED, "%"),
        report("Seconds, at most", max(times), MOST_SECONDS, " s"),
    ]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
