"""The judgements of whether a nudge is true of a variant, and their counts."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from benchmarks.nudges.variants import digest, tidied
from tests.support.answers import Answer

EXCEPTION = "exception"  # stands for a mistake's id, in the label of an exception's explanation
MESSAGES, NAMED, EXPLAINED = KINDS = ("messages with a nudge", "named mistakes", "explained exceptions")


def answer_key(answer: Answer) -> str:
    return digest(tidied(answer.source), 6)


class Labels:
    """The contents of labels.txt, whose head gives its format."""

    def __init__(self, text: str) -> None:
        lines = [line.split() for line in text.splitlines() if line.strip() and not line.startswith("#")]
        self.answers = {key for first, *keys in lines if first == "answers" for key in keys}
        self._verdicts = {
            (variant, label[1:]): label[0] == "+" for variant, *rest in lines if variant != "answers" for label in rest
        }

    @staticmethod
    def name(id: str, text: str) -> str:
        """The words are part of a nudge's name, so a reworded one has to be judged again."""
        return f"{id}/{digest(text, 4)}"

    def verdict(self, variant: str, id: str, text: str) -> bool | None:
        return self._verdicts.get((variant, self.name(id, text)))


@dataclass
class Tally:
    true: Counter[str] = field(default_factory=Counter)
    false: Counter[str] = field(default_factory=Counter)
    unlabelled: int = 0

    def add(self, verdicts: Mapping[str, bool | None]) -> None:
        """Count one message. It is true only if all its nudges are."""
        if None in verdicts.values():
            self.unlabelled += 1
        elif verdicts:
            (self.true if all(verdicts.values()) else self.false)[MESSAGES] += 1
            for id, verdict in verdicts.items():
                (self.true if verdict else self.false)[EXPLAINED if id == EXCEPTION else NAMED] += 1

    def false_share(self, kind: str) -> float:
        return self.false[kind] / max(self.true[kind] + self.false[kind], 1)

    def meets(self, most_false: float) -> bool:
        return bool(self.true) and not self.unlabelled and all(self.false_share(kind) < most_false for kind in KINDS)

    def __str__(self) -> str:
        rows = [
            f"  {kind:<24}{self.true[kind]:5} true {self.false[kind]:4} false {self.false_share(kind):6.1%}"
            for kind in KINDS
        ]
        return "\n".join([*rows, f"  {'with no label':<24}{self.unlabelled:5}"])
