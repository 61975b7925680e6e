"""Mistakes that several lessons know. Each lesson supplies a wrong answer to its own exercise."""

from textwrap import dedent
from typing import Any

from tictac.authoring.mistakes.written import LEAVES_A_LOOP, STORES_ANSWERS, TAKES_A_MARK_BACK
from tictac.checker.exercise import Mistake
from tictac.checker.explaining.diagnosis import Evidence, Sign, all_of, every_miss, first_miss, like_any
from tictac.game.moves import other
from tictac.runtime.failure import Miss

# Causes that several symptoms share.
WRONG_ANSWER_STORED = (STORES_ANSWERS, "If you store answers, is each the right one, under a key for its own board?")
MARK_NOT_TAKEN_BACK = (
    TAKES_A_MARK_BACK,
    "If you try a mark and take it back, does every square hold the same as before?",
)


def returns_in_first_round(wrong_answer: str, sign: Sign | None = None) -> Mistake:
    nudge = (
        "Your answer is what the first round of a loop would give. A `return` or a `break` ends a loop at once: "
        "does yours come too soon?"
    )
    sign = all_of(LEAVES_A_LOOP, sign or like_any(dedent(wrong_answer)))
    return Mistake("returns-in-first-round", nudge, wrong_answer, sign)


def one_row_repeated(wrong_answer: str) -> Mistake:
    nudge = (
        "All your rows are one and the same list, so a change to one shows in all. Where is a new list made for each?"
    )
    return Mistake("one-row-repeated", nudge, wrong_answer, first_miss(_one_list_repeated))


def only_one_mark(wrong_answer: str) -> Mistake:
    nudge = "Wins for this player are never reported, though the other's are. Which line should give this mark?"
    return Mistake("only-one-mark", nudge, wrong_answer, _overlooks_one_player)


def yes_for_which(nudge: str, wrong_answer: str) -> Mistake:
    """The function says True, where it should say who or which."""
    return Mistake("yes-for-which", nudge, wrong_answer, _says_true)


def wrong_winner(nudge: str, wrong_answer: str) -> Mistake:
    sign = every_miss(lambda case, miss: case.expected is not None and miss.got == other(case.expected))
    return Mistake("wrong-winner", nudge, wrong_answer, sign)


def _one_list_repeated(case: Any, miss: Miss) -> bool:
    return len(miss.got) > 1 and isinstance(miss.got[0], list) and all(row is miss.got[0] for row in miss.got)


def _overlooks_one_player(evidence: Evidence) -> bool:
    mark = evidence.case.expected
    noticed = {case.expected for case in evidence.passes} & {"X", "O"}
    overlooked = every_miss(
        lambda case, miss: case.expected == mark and miss.kind == "value" and miss.got in (None, "draw")
    )
    return mark in ("X", "O") and noticed == {other(mark)} and overlooked(evidence)


def _says_true(evidence: Evidence) -> bool:
    return evidence.miss.kind == "value" and any(seen.returned is True for seen in evidence.survey)
