"""Checks the held-out variants, and counts the true and false nudges by the labels in labels.txt."""

import argparse
import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from benchmarks.nudges.labels import Labels, Tally, answer_key
from benchmarks.nudges.variants import Variant, shuffled_variants
from tests.support.answers import Answer, read_answers

HERE = Path(__file__).resolve().parent
HELD_OUT = (104, 117)  # Of each exercise's variants. Those before these were used to find faults.
MOST_FALSE = 0.02


def held_out(labels: Labels) -> list[Variant]:
    by_exercise: dict[str, list[Answer]] = defaultdict(list)
    for answer in read_answers("right"):
        if answer_key(answer) in labels.answers:  # A new right answer must not shuffle the sample.
            by_exercise[answer.exercise].append(answer)
    return [variant for answers in by_exercise.values() for variant in islice(shuffled_variants(answers), *HELD_OUT)]


def checked_by(tree: Path, variants: Sequence[Variant]) -> list[dict[str, Any]]:
    """What the checker in this copy of the project says of each variant."""
    lines = subprocess.run(
        [sys.executable, "-B", "-P", "-W", "ignore", HERE / "checked.py"],
        input=json.dumps([(variant.answer.exercise, variant.source) for variant in variants]),
        env=os.environ | {"PYTHONPATH": str(tree), "PYTHONHASHSEED": "0"},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout.splitlines()
    return [json.loads(line) for line in lines]


def measure(title: str, tree: Path, variants: Sequence[Variant], labels: Labels, show_false: bool) -> Tally:
    results = checked_by(tree, variants)
    tally = Tally()
    for variant, result in zip(variants, results, strict=True):
        verdicts = {id: labels.verdict(variant.key, id, text) for id, text in result["nudges"].items()}
        tally.add(verdicts)
        for id, verdict in verdicts.items():
            if verdict is None or (show_false and not verdict):
                text = result["nudges"][id]
                print(f"{'NO LABEL' if verdict is None else 'False'}: {variant.key} {labels.name(id, text)}")
                print(f"{variant.source}\n--> {text}\n")
    failed = sum(result["status"] == "failed" for result in results)
    print(f"{title}: {failed} of {len(variants)} variants fail their check.\n{tally}\n")
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.nudges", description=__doc__)
    parser.add_argument("--against", type=Path, metavar="DIR", help="a copy of another version, to measure as well")
    parser.add_argument("--show-false", action="store_true", help="print each false nudge, with its variant")
    options = parser.parse_args()
    if options.against and not (options.against / "tictac").is_dir():
        parser.error(f"{options.against} has no tictac folder in it")

    labels = Labels((HERE / "labels.txt").read_text(encoding="utf-8"))
    variants = held_out(labels)
    ours = measure("This version", HERE.parents[1], variants, labels, options.show_false)
    met = ours.meets(MOST_FALSE)
    if options.against:
        theirs = measure(str(options.against), options.against.resolve(), variants, labels, options.show_false)
        met = met and not theirs.unlabelled and all(ours.true[kind] >= count for kind, count in theirs.true.items())
    also = ", and no fewer true ones" if options.against else ""
    print(f"Every nudge labelled, under {MOST_FALSE:.0%} false{also}: {'ok' if met else 'MISSED'}")
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
