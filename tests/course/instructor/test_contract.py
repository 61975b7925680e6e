"""An answer is right when it does what the model does. Each exercise goes through its table, as a learner's would."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.classes import lay_out
from tests.support.learner import notebook
from tictac.authoring import exercise
from tictac.checker import private
from tictac.checker.judge import Judge
from tictac.course import published
from tictac.course.course import OwnCourse, OwnLesson
from tictac.course.instructor.notebooks import plain_lesson
from tictac.course.instructor.sources import declared_in, importing_from
from tictac.course.instructor.tables import table_of

START = "from tictac.authoring import domains, exercise\n"
ROWS = "def rows(board): return [[None if m == ' ' else m for m in board[n : n + 3]] for n in (0, 3, 6)]\n"
SEARCH = """
from tictac import outcome
def value(board):
    if result := outcome([mark or " " for row in board for mark in row]):
        return {"X": 1, "O": -1}.get(result, 0)
    free = [(i, j) for i in range(3) for j in range(3) if not board[i][j]]
    mark = "OX"[len(free) % 2]
    after = [[[mark if (i, j) == move else board[i][j] for j in range(3)] for i in range(3)] for move in free]
    return (max if mark == "X" else min)([value(each) for each in after])
"""
PRIME = "@exercise(cases=[2, 9, 97, 4_000_037])\ndef f(n): return all(n % d for d in range(2, int(n**0.5) + 1))"
ASKS = """@exercise(replies=[["5"], ["x", "7"]])
def f():
    while not (text := input("Square: ")).isdigit():
        print("No.")
    return int(text)"""
DIVIDES = "@exercise(cases=[1, 0])\ndef f(n):\n    if not n: raise {}\n    return n"
SORTS = "@exercise(cases=[[3, 1, 2]], forbid=['sort', 'sorted', 'heapq'])\ndef f(xs): return [1, 2, 3]"
# For each model: the answers that must pass, and those that must fail.
CONTRACT = {
    "a whole float": (
        "@exercise(cases=[0, 4])\ndef f(n): return n // 2",
        ["def f(n): return n / 2"],
        ["def f(n): return n > 0"],
    ),
    "an index": ("@exercise(cases=[4], returns_squares=True)\ndef f(n): return n // 2", [], ["def f(n): return n / 2"]),
    "tiny floats": (
        "@exercise(cases=[1e-15, 3e-14, 1.0])\ndef f(x): return x / 3",
        ["def f(x): return x * (1 / 3)"],
        ["def f(x): return round(x / 3, 12)", "def f(x): return x / 3 if x == 1 else x"],
    ),
    "a zero with rounding error": (
        "@exercise(cases=[[1.0], [0.1, 0.2, -0.3]])\ndef f(xs): return (xs[0] + sum(xs[1:])) / len(xs)",
        ["import statistics\ndef f(xs): return statistics.mean(xs)"],
        [],
    ),
    "dictionaries and floats in any order": (
        "@exercise(cases=[1], any_order=True)\ndef f(n): return [{'a': 1, 'b': 0.3}, {'a': 2, 'b': 10.0}, 9.0, 10.0]",
        ["def f(n): return [10, {'b': 10, 'a': 2}, 9.0, {'b': 0.1 + 0.2, 'a': 1}]"],
        ["def f(n): return [10, {'b': 10, 'a': 2}, 10, {'b': 0.3, 'a': 1}]"],
    ),
    "only the outer order": (
        "@exercise(cases=[1], any_order=True)\ndef f(n): return [[1, 2], [3, 4]]",
        ["def f(n): return [[3, 4], [1, 2]]"],
        ["def f(n): return [[2, 1], [3, 4]]"],
    ),
    "every order": (
        "@exercise(cases=[1], any_order='all')\ndef f(n): return [[1, 2], [3, 4]]",
        ["def f(n): return [{4, 3}, [2, 1]]"],
        ["def f(n): return [[1, 3], [2, 4]]"],
    ),
    "floats in a set": (
        "@exercise(cases=[1])\ndef f(n): return {0.3, 2.0}",
        ["def f(n): return {0.1 + 0.2, 2}"],
        ["def f(n): return [0.3, 2.0]", "def f(n): return {0.3, 0.1 + 0.2}"],
    ),
    "any of some lists": (
        "@exercise(cases=[1], any_of=lambda n: [[1, 2], [2, 1]])\ndef f(n): return [1, 2]",
        ["def f(n): return [2, 1]"],
        ["def f(n): return [2, 2]", "def f(n): return reversed([1, 2])"],
    ),
    "aliased rows": (
        "@exercise()\ndef f(): return [[None] * 3 for _ in range(3)]",
        ["def f(): return [[None, None, None] for _ in 'abc']"],
        ["def f(): return [[None] * 3] * 3", "def f(): return [iter([None] * 3) for _ in 'abc']"],
    ),
    "a filter for a list": (
        "@exercise(cases=[[0, 1]])\ndef f(xs): return [x for x in xs if x]",
        ["def f(xs): return list(filter(None, xs))"],
        ["def f(xs): return filter(None, xs)"],
    ),
    "a generator": ("@exercise(cases=[2])\ndef f(n): yield from range(n)", ["def f(n): return iter([0, 1])"], []),
    "deep recursion": (
        "@exercise(cases=[3, 500])\ndef f(n): return n * (n + 1) // 2",
        ["def f(n): return n and n + f(n - 1)"],
        ["def f(n): return n + f(n - 1)"],
    ),
    "arguments left alone": (
        "@exercise(cases=[[[2], [1]]])\ndef f(xs): return min(xs)[0]",
        ["def f(xs): print('debugging'); return sorted(xs)[0][0]"],
        ["def f(xs): xs.sort(); return xs[0][0]", "def f(xs): return xs[1].pop()"],
    ),
    "that rule lifted": (
        "@exercise(cases=[[2, 1]], ignore=['arguments'])\ndef f(xs): return min(xs)",
        ["def f(xs): xs.sort(); return xs[0]"],
        [],
    ),
    "an argument changed": (
        "@exercise(cases=[([1], 2), ([2], 2)])\ndef f(xs, x):\n    if x not in xs: xs.append(x)",
        ["def f(xs, x): xs += {x} - set(xs); return xs"],
        ["def f(xs, x): return xs + [x]", "def f(xs, x): xs.append(x)"],
    ),
    "a value and a change": (
        "@exercise(cases=[[2, 1], [1, 2]])\ndef f(xs): xs.sort(); return xs[0]",
        ["def f(xs): return min(xs)", "def f(xs): xs.sort(); return xs.pop(0)"],
        ["def f(xs): xs.sort()"],
    ),
    "printing": (
        "@exercise(cases=[0, 2])\ndef f(n):\n    for i in range(n): print(i, '*')\n    return n",
        ["def f(n): print(''.join(f'{i} *  \\n' for i in range(n)), end=''); return n"],
        [
            "def f(n): return n",
            "def f(n): print('0 *\\n1 *'); return n",
            "def f(n): print('0  *\\n1 *' * (n > 0)); return n",
        ],
    ),
    "replies": (
        ASKS,
        [
            "def f():\n    try: return int(input('Where? '))\n    except ValueError: print('No.'); return f()",
            "def f():\n    print('Square: ', end='')\n    if (t := input()) == 'x': print('No.'); return f()\n"
            "    return int(t)",
        ],
        ["def f(): return int(input())", "def f():\n    while True: input()", "def f(): return 5"],
    ),
    "a printed prompt": (
        "@exercise(replies=['4'])\ndef f():\n    print('\\n' * 99, 'Number?', sep='')\n    print(2 * int(input()))",
        ["def f(): print(2 * int(input('Type one: ')))", "def f(): print('Which one:'); print(2 * int(input()))"],
        ["def f(): print('Hello.'); print(2 * int(input()))"],
    ),
    "a copy": (
        "@exercise(cases=[[[1], [2]]])\ndef f(rows): return [row[:] for row in rows]",
        ["import copy\ndef f(rows): return copy.deepcopy(rows)"],
        ["def f(rows): return rows", "def f(rows): return rows[:]"],
    ),
    "one of many": (
        "@exercise(any_of=lambda: range(1, 101))\ndef f(): return 1",
        ["import random\ndef f(): return random.randint(1, 100)"],
        ["import random\ndef f(): return random.randint(0, 100)"],
    ),
    "an exception": (
        DIVIDES.format("LookupError"),
        ["def f(n): return {1: 1}[n]"],
        ["def f(n): return n", "def f(n): return n // n", "def f(n): raise KeyError"],
    ),
    "any exception": (DIVIDES.format("Exception('No.')"), ["def f(n): return n // n"], ["def f(n): return n or None"]),
    "an exception that the task names": (
        "@exercise(cases=['1', 'x'])\ndef f(t):\n    'Or else ValueError.'\n    return int(t)",
        ["def f(t): return float(t)"],
        ["def f(t): return int(t == '1')"],
    ),
    "a default": (
        "@exercise(cases=[(3, 4), (2, 5)])\ndef f(n, times=2): return n * times",
        ["def f(n, k=2): return k * n"],
        ["def f(n, times): return n * times", "def f(n, times=1): return n * times"],
    ),
    "only defaults": (
        "@exercise(cases=[4])\ndef f(size=3): return size",
        ["def f(n=3): return n"],
        ["def f(n=4): return n"],
    ),
    "a board of another shape": (
        "@exercise(cases=[[['X', None], [None, 'O']]])\ndef f(board): return board[1][1]",
        ["def f(board): return board[-1][-1]"],
        ["def f(board): return board[0][0]"],
    ),
    "chance": (
        "@exercise(cases=[1])\ndef f(n): return True",
        ["import random\ndef f(n): return random.random() < 2"],
        [
            *(f"import random\ndef f(n): return random.random() {sign} 0.5" for sign in "<>"),
            "calls = []\ndef f(n): calls.append(n); return len(calls) == 1",
        ],
    ),
    "forbidden names": (
        SORTS,
        [
            "def f(xs):\n    'Not sorted(xs).'\n    return [min(xs), 2, 3]  # xs.sort()",
            "def sort(xs): return [1, 2, 3]\ndef f(xs): sorted = sort(xs); return sorted",
        ],
        [
            "def f(xs): return sorted(xs)",
            "def sort(xs): xs.sort()\ndef f(xs): sort(ys := xs[:]); return ys",
            "rank = sorted\ndef f(xs): return rank(xs)",
            "from heapq import nsmallest as few\ndef f(xs): return few(3, xs)",
        ],
    ),
    "a class": (
        "def use(f, n): return f(n).twice()\n@exercise(via=use, cases=[1, 2])\nclass f:\n"
        "    def __init__(self, n): self.n = n\n    def twice(self): return 2 * self.n * isinstance(self, f)",
        ["class f(int):\n    def twice(self): return self + self"],
        ["class f(int):\n    def twice(self): return self * self"],
    ),
    "an endless loop": (PRIME, [], ["def f(n):\n    while True: pass"]),
}


def published_table(folder, source):
    with importing_from(lay_out(folder, {"hw.py": START + source})):
        problems = []
        *_, declared = declared_in(folder, problems) or [problems]
        return table_of(declared), declared


def sent(table, of_private=None):
    own = OwnCourse("", [], {}, [OwnLesson("hw", "", [table], {"cells": []})])
    return published.course_from(json.loads(json.dumps(published.as_data(own, of_private)))).exercises[table.name]


def verdict(table, source):
    function, judge = notebook(source)[table.name], Judge(lambda _: [], {})
    answering = sent(table, published.FOR_ANSWERING)
    if (result := judge.result(answering, function)).status != "not judged" or not table.private:
        return result
    [sheet] = private.answer_sheets(judge, answering, function)
    return private.verdict(sent(table), json.loads(json.dumps(sheet)))


@pytest.mark.sweep
@pytest.mark.parametrize("name", CONTRACT)
@pytest.mark.parametrize("is_private", [False, True], ids=["practice", "private"])
def test_right_answers_pass_and_wrong_ones_fail(tmp_path, name, is_private):
    model, right, wrong = CONTRACT[name]
    table = replace(published_table(tmp_path, model)[0], private=is_private)
    expected = dict.fromkeys(right, "passed") | dict.fromkeys(wrong, "failed")
    assert {source: verdict(table, source).status for source in expected} == expected


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("a default", "def f(n, times=2):"),
        ("arguments left alone", "must not change what it is given"),
        ("an argument changed", "not in a copy"),
        ("printing", "What it prints is checked"),
        ("replies", "once for each reply"),
        ("an exception", "must raise `LookupError`, such as `f(0)`"),
        ("aliased rows", "a list of its own"),
        ("a filter for a list", "`filter` object"),
        ("forbidden names", "Do not use `sort`, `sorted` or `heapq`"),
        ("a class", "def use(f, n): return f(n).twice()"),
    ],
)
def test_the_task_states_each_rule_that_applies(tmp_path, name, words):
    def task(name):
        table, declared = published_table(tmp_path, CONTRACT[name][0])
        cells = plain_lesson("", "", [(sent(table), declared.exercise.reference)])["cells"]
        return "\n".join(cell["source"] for cell in cells)

    assert words in task(name) and words not in task("that rule lifted")


def test_a_stub_keeps_its_base_class_and_its_keyword_arguments_and_is_not_an_attempt(tmp_path):
    model = "class f(list):\n    @property\n    def top(self): return 1\n    def add(self, *, n=1): return n"
    table, declared = published_table(tmp_path, f"@exercise(via=lambda f: f().top)\n{model}")
    stub = plain_lesson("", "", [(sent(table), declared.exercise.reference)])["cells"][-1]["source"]
    assert "class f(list):" in stub and "def add(self, *, n=1):" in stub
    assert verdict(table, stub.removesuffix("check(f)")).status == "not attempted"


@pytest.mark.slow
@pytest.mark.parametrize("is_private", [False, True])
def test_a_slow_answer_passes_or_is_not_judged_and_never_fails(tmp_path, is_private):
    table = replace(published_table(tmp_path, PRIME)[0], private=is_private)
    assert verdict(table, "def f(n):\n    for d in range(2, n):\n        if n % d == 0: return False\n    return True")
    slowest = verdict(table, "def f(n): return not any(a * b == n for a in range(2, n) for b in range(2, n))")
    assert (slowest.status, slowest.cases, slowest.untried) == ("not judged", 3, 1)
    table = published_table(
        tmp_path, "@exercise(cases=[1, 45])\ndef f(n): return round(((1 + 5**0.5) / 2) ** n / 5**0.5)"
    )[0]
    assert verdict(replace(table, private=is_private), "def f(n): return n if n < 2 else f(n - 1) + f(n - 2)")


@pytest.mark.slow
@pytest.mark.parametrize("is_private", [False, True])
def test_a_search_on_their_board_is_proved_everywhere_or_not_passed(tmp_path, is_private):
    model = f"{ROWS}{SEARCH}\n@exercise(on=domains.POSITIONS.map(rows))\ndef minimax(board): return value(board)"
    table = replace(published_table(tmp_path, model)[0], private=is_private)
    result = verdict(table, SEARCH + "def minimax(board): return value(board)")
    assert result.exhaustive and "all 5,478" in str(result)
    result = verdict(table, SEARCH + "def minimax(board): return value(board) + (board == [[None] * 3] * 3)")
    assert (result.status, result.board) == ("failed", [" "] * 9) and "minimax([[None, None" in str(result)
    # Chance keeps it from being memoized, and it is wrong on one early position.
    slow = "import random\n" + SEARCH.replace("    free =", "    [random.random() for _ in range(300)]\n    free =")
    slip = "def minimax(board): return value(board) + (board == [[None] * 3, [None] * 3, [None, 'O', 'X']])"
    assert verdict(table, slow + slip).status == "not judged"


ACTS = st.fixed_dictionaries(
    {
        "value": st.sampled_from([None, 1, 2, "1", [1]]),
        "raises": st.sampled_from([None, None, None, Exception, LookupError, KeyError, ValueError]),
        "prints": st.sampled_from(["", "a", "a  ", " a", "b"]),
        "appends": st.sampled_from([[], [1], [2]]),
    }
)


def acting(acts):
    def f(items):
        if not items:
            return acts["value"]
        print(acts["prints"])
        if acts["raises"]:
            raise acts["raises"]
        items += acts["appends"]
        return acts["value"]

    return f


@given(ACTS, ACTS, st.sets(st.sampled_from(["value", "raises", "prints", "appends"]), min_size=2))
def test_the_comparison_is_the_contract(model, other, shared):
    answer = other | {name: model[name] for name in shared}
    has_effects = model["raises"] or model["prints"] or model["appends"]
    is_free = model["raises"] or (model["appends"] and model["value"] is not None)
    holds = [
        answer["value"] == model["value"] or (model["value"] is None and has_effects),
        issubclass(answer["raises"] or type(None), model["raises"] or type(None)),
        answer["prints"].rstrip() == model["prints"].rstrip() or not model["prints"],
        answer["appends"] == model["appends"] or is_free,
    ]
    task = exercise(acting(model), cases=[[], [0]])
    misses = [case.compare(case.observe(acting(answer), catches=True)) for case in task.cases]
    assert (misses == [None, None]) == all(holds)
