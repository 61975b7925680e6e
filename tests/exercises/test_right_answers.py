"""No right answer fails, however it is written. The answers are in each lesson's right.txt."""

from collections import Counter

import pytest

from tests.support.answers import read_answers
from tests.support.course import EXERCISES

ANSWERS = read_answers("right")


@pytest.mark.slow
@pytest.mark.parametrize("answer", ANSWERS, ids=str)
def test_a_right_answer_passes(answer):
    result = answer.result()
    assert (result.status, result.mistake, result.stood_in) == ("passed", None, ()), str(result)


def test_every_exercise_has_three_right_answers():
    counts = Counter(answer.exercise for answer in ANSWERS)
    assert [exercise.name for exercise in EXERCISES.values() if counts[exercise.name] < 3] == []
