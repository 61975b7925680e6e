"""`locate` points at a line only with a proof, and never shows the repair."""

# ruff: noqa: E501

import ast
from functools import partial

import pytest

import tictac
from tests.support.answers import read_answers
from tests.support.classes import graded_with, ipynb
from tests.support.learner import notebook
from tictac.checker.locating import edits
from tictac.checker.locating.counters import COUNTERS, counted_range, with_sizes_counted
from tictac.course.course import load_course
from tictac.runtime.guard import Guard
from tictac.runtime.reachable import Reach

HAS_WON = """
def has_won(board, mark):
    size = board_size(board)
    for line in winning_lines(size):
        count = 0
        for square in line:
            if board[square - 1] == mark:
                count += 1
        if count == size:
            return True
    return False
"""
SLIPS = [
    ("== mark", "!= mark", "if board[square - 1] != mark:", edits.OPERATOR),
    ("count = 0", "count = 1", "count = 1", edits.VALUE),
    ("square - 1", "square", "if board[square] == mark:", edits.INDEX),
    ("count == size", "count == 3", "if count == 3:", edits.VALUE),
    ("in line:", "in lines:", "for square in lines:", edits.NAME),
    ("return False", "print(False)", "print(False)", edits.RETURN),
    ("    return False", "        return False", "return False", edits.INDENT),
    ("board_size(board)", "board_size", "size = board_size", edits.BRACKETS),
    ("(board, mark)", "(mark, board)", "def has_won(mark, board):", edits.PARAMETERS),
]


@pytest.mark.slow
@pytest.mark.parametrize(("old", "new", "line", "kind"), SLIPS)
def test_it_finds_the_line_and_the_kind_and_keeps_the_repair_to_itself(old, new, line, kind):
    found = tictac.locate(notebook(HAS_WON.replace(old, new))["has_won"])
    assert found.line == line and kind in repr(found)
    assert old not in repr(found) or old in HAS_WON.replace(old, new)


@pytest.mark.parametrize(
    ("name", "source", "line"),
    [
        ("free_squares", "def free_squares(board):\n    return [n for n in range(1, len(board))\n            if board[n - 1] == ' ']", 2),
        ("other", "PAIRS = {'X': 'O', 'O': 'O'}\ndef other(mark):\n    return PAIRS[mark]", 1),
        ("whose_turn", "def even(n):\n    return n % 2 == 1\ndef whose_turn(board):\n    return 'X' if even(len(board) - board.count(' ')) else 'O'", 2),
        ("count_squares", "def count_squares(size):\n    n = total = 0\n    while n < size:\n        total += size\n        n += 0\n    return total", 5),
        ("minimax", "def minimax(board):\n    if outcome(board):\n        return score(board)\n    mark = whose_turn(board)\n    values = [minimax(place_mark(board, mark, n)) for n in free_squares(board)]\n    return max(values) if mark == 'X' else max(values)", 6),
    ],
)  # fmt: skip
def test_the_slip_can_be_in_a_table_a_helper_an_endless_loop_or_a_search(name, source, line):
    variables = notebook(source)
    before = dict(variables)
    assert tictac.locate(variables[name]).number == line and variables == before


@pytest.mark.slow
def test_two_slips_are_shown_one_at_a_time():
    two_slips = HAS_WON.replace("square - 1", "square").replace("count = 0", "count = 1")
    found = tictac.locate(notebook(two_slips)["has_won"])
    assert found.lines == ["count = 1", "if board[square] == mark:"] and found.line == "count = 1"
    assert "Another line may" in repr(found) and repr(found).count("▶") == 1 and "square - 1" not in repr(found)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "source", "numbers", "words"),
    [
        ("has_won", HAS_WON.replace("    return False\n", ""), [9], "A return is missing"),
        ("is_valid_move", "def is_valid_move(board, square):\n    return 1 <= square <= 9 and board[square - 1] == ' '", [2], "a value"),
        ("winner", "def winner(board):\n    for mark in 'XO':\n        if has_won(board, mark):\n            return mark\n        return 'None'", [5], "line 5"),
    ],
)  # fmt: skip
def test_a_missing_line_a_fixed_size_and_two_slips_in_one_line(name, source, numbers, words):
    found = tictac.locate(notebook(source)[name])
    assert found.numbers == numbers and words in repr(found)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "source", "numbers"),
    [
        ("free_squares", "def free_squares(board):\n    free = []\n    while n < len(board):\n        n += 1\n        if board[n - 1] == ' ':\n            free.append(n)\n        return free", [2, 7]),
        ("free_squares", "def free_squares(board, size):\n    if not board:\n        return []\n    return free_squares(board[:1]) + [len(board)] * (board[-1] == ' ')", [1, 4]),
        ("has_won", HAS_WON.replace("count == size", "True").replace("in line:", "in lin:"), [5, 8]),
        ("has_won", HAS_WON.replace("square - 1", "square").replace("        count = 0\n", ""), [3, 5]),
    ],
)  # fmt: skip
def test_one_slip_can_hide_another(name, source, numbers):
    assert tictac.locate(notebook(source)[name]).numbers == numbers


@pytest.mark.slow
def test_a_helper_may_have_the_name_of_a_later_exercise():
    source = "def tally(marks):\n    return marks.count('X') + marks.count('O') + 1\ndef whose_turn(board):\n    return 'XO'[tally(board) % 2]"
    assert tictac.locate(notebook(source)["whose_turn"]).number == 2


@pytest.mark.slow
def test_with_no_repair_it_says_when_it_fails_and_what_works():
    variables = notebook("def has_won(board, mark):\n    return mark == KNOWN[''.join(board)]")
    cases = load_course().exercises["has_won"].cases
    winners = ((each.board, tictac.winner(each.board)) for each in cases)
    variables["KNOWN"] = {"".join(board): mark if board[2::3] != ["O"] * 3 else None for board, mark in winners}
    found = tictac.locate(variables["has_won"])
    assert found.line is None and "It fails only when O has squares 3, 6 and 9." in repr(found)
    assert "It is already right on" in repr(found) and "watch" in repr(found)


def test_listing_every_position_counts_as_many_steps():
    with Guard(Reach(len)) as guard:
        assert guard.attempt(lambda _: tictac.all_positions(), None, 4_000).kind == "endless"


def test_an_edit_cannot_fill_the_memory():
    with Guard(Reach(len)) as guard:
        assert guard.attempt(lambda count: list(counted_range(count)), 10**10, 10_000).kind == "endless"
        assert guard.attempt(counted_range, 9, 10_000) == range(9)


@pytest.mark.parametrize(
    "code",
    [
        "n = 7 ** big",
        "n = 7; n **= big",
        "n = [0] * big",
        "n = big * 'ab'",
        "n = [0]; n *= big",
        "n = 'a'\nfor _ in range(min(big, 20)): n = n + n",
    ],
)
def test_an_enormous_value_is_stopped_before_it_is_worked_out(code):
    tree = ast.parse(code)
    with with_sizes_counted(tree):
        compiled = compile(tree, "<edit>", "exec")
    assert ast.dump(tree) == ast.dump(ast.parse(code))
    plain, counted = {"big": 3}, {"big": 3, **COUNTERS}
    exec(code, plain)
    with Guard(Reach(len)) as guard:
        assert guard.attempt(partial(exec, compiled), counted, 10_000) is None and counted["n"] == plain["n"]
        assert guard.attempt(partial(exec, compiled), {"big": 10**7, **COUNTERS}, 10_000).kind == "endless"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("make_buttons", "from ipywidgets import Button as Kind\ndef make_buttons(size):\n    button = Kind\n    button.description = '1'\n    return [button]"),
        ("count_squares", "from tictac import Board as Kind\ndef count_squares(size):\n    board = Kind\n    board.size = size\n    return board.size"),
    ],
)  # fmt: skip
def test_a_class_that_is_used_without_brackets_is_left_as_it_was(name, source):
    variables = notebook(source)
    before = dict(vars(variables["Kind"]))
    assert tictac.check(variables[name]).status == "failed" and dict(vars(variables["Kind"])) == before


def test_no_edit_imports_a_file_of_the_learners(tmp_path, monkeypatch):
    (tmp_path / "total.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    monkeypatch.syspath_prepend(tmp_path)
    source = "def count_squares(size):\n    for _ in range(size):\n        total += size\n    return total.real + 1"
    assert tictac.locate(notebook(source)["count_squares"]).line and not (tmp_path / "ran").exists()
    assert tictac.locate(notebook("def count_squares(size):\n    return math.prod([size, size])")["count_squares"]).line


def test_it_works_after_a_traceback_has_linked_the_nodes_that_all_trees_share(monkeypatch):
    deep = ast.parse("x" + ".y" * 200)  # IPython's `executing` gives each node a `parent`, and `Load` is one node.
    monkeypatch.setattr(ast.parse("x").body[0].value.ctx, "parent", deep, raising=False)
    assert tictac.locate(notebook("def count_squares(size):\n    return size + size")["count_squares"]).number == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "source", "number", "words"),
    [
        ("row_and_column", "def row_and_column(square, size):\n    return square - 1 // size, (square - 1) % size", 2, edits.BRACKETS),
        ("ask_move", "def ask_move(board, ask):\n    square = parse_move(ask('?'), board)\n    if square is None:\n        square = parse_move(ask('?'), board)\n    return square", 3, edits.REPEATS),
        ("other", "def other(mark):\n    if mark == 'X':\n        mark = 'O'\n    if mark == 'O':\n        mark = 'X'\n    return mark", 4, "line 4"),
        # The model has one more variable at the top, and the repair takes that too.
        ("winning_lines", "def winning_lines(size):\n    lines = row_lines(size)\n    for c in range(1, size + 1):\n        lines.append(list(range(c, size * size + 1, size)))\n    lines.append(list(range(1, size * size + 1, size + 1)))\n    return lines", 5, "is missing"),
    ],
)  # fmt: skip
def test_the_line_shown_is_the_one_with_the_mistake(name, source, number, words):
    found = tictac.locate(notebook(source)[name])
    assert found.number == number and words in repr(found)


def test_a_decorator_that_the_model_lacks_does_no_harm():
    source = "from functools import cache\n@cache\ndef count_squares(size):\n    return size + size"
    assert tictac.locate(notebook(source)["count_squares"]).line == "return size + size"


@pytest.mark.slow
def test_the_model_in_place_of_the_answer_is_no_repair():
    assert tictac.locate(notebook("def has_won(board, mark):\n    return False")["has_won"]).lines == []


@pytest.mark.slow
def test_it_never_points_into_a_right_answer():
    answers = read_answers("right")[::4]
    assert [str(each) for each in answers if tictac.locate(each.notebook()[each.exercise], each.exercise).line] == []


@pytest.mark.parametrize("thing", [None, len, tictac.winner, lambda: 0, notebook("def other(mark): ...")["other"]])
def test_what_cannot_be_searched_gets_a_sentence(thing):
    found = tictac.locate(thing)
    assert found.line is None and len(repr(found).split()) > 6


@pytest.mark.slow
def test_grading_adds_the_line_when_asked(tmp_path):
    wrong = ipynb(HAS_WON.replace("square - 1", "square"))
    files = {"in/ann.ipynb": wrong, "in/bo.ipynb": wrong, "in/cy.ipynb": ipynb(HAS_WON)}
    for flags, pages in [([], 0), (["--locate"], 2)]:
        out = graded_with(tmp_path, files, "in", *flags).out
        texts = [page.read_text(encoding="utf-8") for page in (out / "feedback").iterdir()]
        assert sum("One small change to line 7" in text for text in texts) == pages


def test_a_value_in_quotes_is_blamed_before_a_line_that_could_make_up_for_it():
    source = "def winner(board):\n    for mark in 'XO':\n        if has_won(board, mark):\n            return mark\n    return 'None'"
    assert "Look at a value" in repr(tictac.locate(notebook(source)["winner"]))
