"""`via=`, as somebody else would use it: with a plain function, and no words of their own."""

import pytest

from tictac.authoring import domains, exercise
from tictac.authoring.cases import Via
from tictac.checker.judge import Judge

COUNTER = """
class Counter:
    def __init__(self):
        self.total = 0
    def add(self, amount):
        self.total += amount
"""


def made(source, name="Counter"):
    variables = {"__name__": "__main__"}
    exec(compile(source, "<cell>", "exec"), variables)
    return variables[name]


def after_adding(Counter, amounts):
    counter = Counter()
    while amounts:  # It uses up its argument, which must not spoil the case.
        counter.add(amounts.pop())
    return counter.total


def each_total(Counter, amounts):
    counter = Counter()
    for amount in amounts:
        counter.add(amount)
        yield counter.total


def verdict(source, via=after_adding):
    task = exercise(made(COUNTER), via=via, cases=[[], [2], [2, 3, 0]])
    return Judge(lambda _: [], {}).result(task, made(source))


@pytest.mark.parametrize("via", [after_adding, each_total])
def test_a_right_class_passes(via):
    assert verdict(COUNTER.replace("self.total += amount", "self.total = amount + self.total"), via).status == "passed"


def test_a_wrong_class_is_shown_the_call_and_both_values():
    result = verdict(COUNTER.replace("+=", "="))
    assert (result.status, result.try_it) == ("failed", "after_adding(Counter, [2, 3, 0])")
    assert result.lines == ["That gave `2`.", "It should give `5`."]


def test_the_shared_mistakes_of_classes_are_named():
    assert verdict(COUNTER.replace("def add(self, ", "def add(")).mistake == "self-missing-from-def"


def test_a_generator_stops_at_its_first_wrong_value():
    result = verdict(COUNTER.replace("+= amount", "= 4 // amount"), Via(each_total))  # It would go on to divide by 0.
    assert result.lines[0] == "That gave `[2, 1]`."


def test_a_domain_fills_its_parameters():
    def marks_seen(each_mark, board):
        seen = []
        each_mark(board, seen.append)
        return seen

    source = "def each_mark(board, on_mark):\n    for mark in board:\n        on_mark(mark)"
    task = exercise(made(source, "each_mark"), via=marks_seen, on=domains.FINISHED)
    wrong = made(source.replace("in board", "in board[:8]"), "each_mark")
    result = Judge(lambda _: [], {}).result(task, wrong)
    assert len(task.cases) == 958 and result.status == "failed" and result.board == task.cases[0].board
