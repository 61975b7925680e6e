"""How often `locate` finds the line of one slip in a right answer: python -m benchmarks.locating [FIRST]"""

import sys
import time
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from itertools import islice
from multiprocessing import Pool
from statistics import median

from benchmarks.checker import report
from benchmarks.nudges.variants import Variant, shuffled_variants, tidied
from tests.support.answers import Answer, read_answers
from tictac.course.course import load_course
from tictac.course.files import model_answers
from tictac.helping.locating import find_slip

FIRST, EACH = 40, 8  # Each exercise's variants before the first were open to fault-finding.
MOST_MISSED, ABOUT_TWO_SECONDS = 15, 2.5
LOST = "a lost statement"


def changed_lines(variant: Variant) -> set[int]:
    matcher = SequenceMatcher(None, tidied(variant.answer.source).split("\n"), variant.source.split("\n"), False)
    return {line + 1 for tag, _, _, start, end in matcher.get_opcodes() if tag != "equal" for line in range(start, end)}


def tried(name: str, first: int) -> list[tuple[str, str, float, str]]:
    """For each variant that fails: its kind, what came of it, the seconds taken, and its source."""
    course = load_course()
    exercise, found = course.exercises[name], []
    answers = [answer for answer in read_answers("right") if answer.exercise == name]
    for variant in islice(shuffled_variants(answers), first, first + EACH):
        try:
            function = Answer(name, "", variant.source).notebook()[name]
        except Exception:  # Its cell would stop with an error, so there would be nothing to hand to `locate`.
            continue
        judge, start = course.new_judge(), time.process_time()
        if judge.run(exercise, function).status == "failed":
            slip = find_slip(judge, exercise, function, model_answers(exercise.lesson)[name], course.exercises)
            lines, changed = variant.source.split("\n"), changed_lines(variant)
            kind = LOST if any(lines[number - 1].strip() == "pass" for number in changed) else variant.kind
            outcome = "none" if slip is None else "its line" if slip.number in changed else "another"
            shown = "\n".join(f"{'>' if n in changed else ' '}{text}" for n, text in enumerate(lines, start=1))
            found.append((kind, outcome, time.process_time() - start, f"{shown}\n{slip and (slip.line, slip.kind)}"))
    return found


def main(first: int) -> None:
    names = [name for name, exercise in load_course().exercises.items() if not exercise.verdict_on]
    with Pool() as pool:
        results = [each for found in pool.starmap(tried, [(name, first) for name in names], 1) for each in found]
    kinds: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for kind, outcome, seconds, source in results:
        kinds[kind][outcome] += 1
        kinds["all with a line to find"][outcome] += kind != LOST
        if "--show" in sys.argv and kind != LOST and (outcome != "its line" or seconds > ABOUT_TWO_SECONDS):
            print(f"## {kind}: {outcome}, {seconds:.1f} s\n{source}")
    for kind, counts in sorted(kinds.items()):
        print(f"{kind:<26}", *(f"{each}: {counts[each]:<4}" for each in ("its line", "another", "none")))
    whole, times = kinds["all with a line to find"], sorted(each[2] for each in results)
    print(f"Seconds, with the check: median {median(times):.2f}, most {times[-1]:.1f}")
    met = [
        report("Slips whose own line was not found", 100 - 100 * whole["its line"] / whole.total(), MOST_MISSED, "%"),
        report("Seconds, for 19 in 20", times[len(times) * 19 // 20], ABOUT_TWO_SECONDS, " s"),
    ]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] and sys.argv[1].isdigit() else FIRST)
