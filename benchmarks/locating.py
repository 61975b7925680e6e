"""How often `locate` repairs one or two slips in a right answer: python -m benchmarks.locating [FIRST] [--show]"""

import sys
import time
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from difflib import SequenceMatcher
from itertools import islice
from statistics import median
from typing import NamedTuple

from benchmarks.checker import report
from benchmarks.nudges.variants import Variant, shuffled_variants, tidied
from tests.support.answers import Answer, read_answers
from tictac.checker.locating.search import find_repair
from tictac.course.course import load_course
from tictac.course.files import model_answers

FIRST, EACH, PAIRS_EACH = 40, 8, 4  # Each exercise's variants before the first were open to fault-finding.
MOST_MISSED, MOST_PAIRS_MISSED, MEDIAN_SECONDS, MOST_SECONDS = 13, 20, 2, 10
LOST, TWO, ONE = "a lost statement", "two slips", "one, with a line to find"


class Tried(NamedTuple):
    kind: str
    outcome: str
    seconds: float
    listing: str


def changed_lines(variant: Variant) -> set[int]:
    matcher = SequenceMatcher(None, tidied(variant.answer.source).split("\n"), variant.source.split("\n"), False)
    return {line + 1 for tag, _, _, start, end in matcher.get_opcodes() if tag != "equal" for line in range(start, end)}


def pairs(variants: Iterator[Variant]) -> Iterator[Variant]:
    """Two variants of one answer in one, where each fails by itself and they change different lines."""
    waiting: dict[str, Variant] = {}
    for variant in variants:
        right, lines = tidied(variant.answer.source).split("\n"), variant.source.split("\n")
        if len(lines) != len(right) or not fails(variant):
            continue
        other = waiting.pop(variant.answer.source, None)
        if other is None or changed_lines(other) & changed_lines(variant):
            waiting[variant.answer.source] = variant
            continue
        for number in changed_lines(other):
            lines[number - 1] = other.source.split("\n")[number - 1]
        if fails(both := Variant(variant.answer, TWO, "\n".join(lines))):
            yield both


def function_of(variant: Variant) -> object:
    return Answer(variant.answer.exercise, "", variant.source).notebook()[variant.answer.exercise]


def fails(variant: Variant) -> bool:
    try:
        function = function_of(variant)
    except Exception:  # Its cell would stop with an error, so there would be nothing to hand to `locate`.
        return False
    course = load_course()
    return course.new_judge().run(course.exercises[variant.answer.exercise], function).status == "failed"


def located(variant: Variant) -> Tried:
    course, function = load_course(), function_of(variant)
    exercise, start = course.exercises[variant.answer.exercise], time.process_time()
    model = model_answers(exercise.lesson)[exercise.name]
    repair = find_repair(course.new_judge(), exercise, function, [model])
    seconds, lines, changed = time.process_time() - start, variant.source.split("\n"), changed_lines(variant)
    is_lost = variant.kind != TWO and any(lines[number - 1].strip() == "pass" for number in changed)
    outcome = "none" if repair is None else "its line" if repair.shown.number in changed else "another"
    listing = [f"{'>' if number in changed else ' '}{text}" for number, text in enumerate(lines, start=1)]
    listing += [f"Line {each.number}: {each.kind}" for each in repair.places] if repair else []
    return Tried(LOST if is_lost else variant.kind, outcome, seconds, "\n".join(listing))


def tried(name: str, first: int) -> list[Tried]:
    warnings.simplefilter("ignore", SyntaxWarning)
    answers = [answer for answer in read_answers("right") if answer.exercise == name]
    singles = filter(fails, islice(shuffled_variants(answers), first, first + EACH))
    doubles = islice(pairs(islice(shuffled_variants(answers), first, first + 40)), PAIRS_EACH)
    return list(map(located, [*singles, *doubles]))


def main(first: int) -> None:
    names = [name for name, exercise in load_course().exercises.items() if exercise.has_cases]
    with ProcessPoolExecutor() as pool:
        results = [each for found in pool.map(tried, names, [first] * len(names)) for each in found]
    kinds: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for each in results:
        kinds[each.kind][each.outcome] += 1
        kinds[ONE][each.outcome] += each.kind not in (LOST, TWO)
        if "--show" in sys.argv and each.outcome != "its line":
            print(f"## {each.kind}: {each.outcome}, {each.seconds:.1f} s\n{each.listing}")
    for kind, counts in sorted(kinds.items()):
        print(f"{kind:<26}", *(f"{each}: {counts[each]:<4}" for each in ("its line", "another", "none")))
    one, two, times = kinds[ONE], kinds[TWO], sorted(each.seconds for each in results)
    met = [
        report("One slip, whose own line was not found", 100 - 100 * one["its line"] / one.total(), MOST_MISSED, "%"),
        report("Two slips, with no repair", 100 * two["none"] / two.total(), MOST_PAIRS_MISSED, "%"),
        report("Seconds with the check, the median", median(times), MEDIAN_SECONDS, " s"),
        report(f"For 19 in 20 (the slowest took {times[-1]:.1f})", times[len(times) * 19 // 20], MOST_SECONDS, " s"),
    ]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] and sys.argv[1].isdigit() else FIRST)
