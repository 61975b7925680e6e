"""Lesson 09: its figures, its way of counting work, and its place in grading."""

import json
import re
import sys

import pytest

import tictac
from tests.support.answers import read_answers
from tests.support.classes import Graded, ipynb, lay_out
from tests.support.learner import checked, notebook
from tictac.course.files import NOTEBOOKS, SOLUTIONS, model_answers
from tictac.lessons.lesson09_faster_search import search_checks

LESSON = "09_faster_search"
EXERCISES = [exercise for exercise in tictac.exercises() if exercise.lesson == LESSON]
FILE = f"{LESSON}.ipynb"
NAMES = [exercise.name for exercise in EXERCISES]
PUZZLE = tictac.parse_board("XOX/OO./.X.")
PUZZLE_TREE_BOARDS = 14
CHILDREN = """
def children(board):
    if outcome(board) is None:
        for square in free_squares(board):
            yield place_mark(board, whose_turn(board), square)
"""


def test_the_lesson_shows_the_known_figures():
    cells = json.loads((SOLUTIONS / FILE).read_text(encoding="utf-8"))["cells"]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    shown = "\n".join("".join(output.get("text") or output["data"]["text/plain"]) for output in outputs)
    for figure in ["minimax: 549,946", "cache: 16,168", "alpha-beta: 18,297", "best first: 7,275", "only 765 "]:
        assert figure in shown
    assert str(search_checks.PLAIN_CALLS) in shown.splitlines()
    for limit in (search_checks.MOST_CACHED_CALLS, search_checks.MOST_PRUNED_CALLS):
        assert sum(f"at most {limit} calls" in "".join(cell["source"]) for cell in cells) == 1


@pytest.mark.parametrize(
    "source",
    [
        "def search(board): return [search(after) for after in children(board)]",
        "def search(board): return list(search(after) for after in children(board))",
        "def search(board):\n    def inner(board): return list(map(inner, children(board)))\n    return inner(board)",
        "search = lambda board: list(map(search, children(board)))",
    ],
)
def test_the_count_is_the_same_however_a_search_is_written(source):
    assert tictac.count_calls(notebook(CHILDREN, source)["search"], PUZZLE) == PUZZLE_TREE_BOARDS


def test_a_debugger_gets_its_tracer_back_even_after_an_error():
    def tracer(*args):
        return None

    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        with pytest.raises(ZeroDivisionError):
            tictac.count_calls(lambda: 1 / 0)
        assert sys.gettrace() is tracer
    finally:
        sys.settrace(before)


@pytest.mark.parametrize("helper", [tictac.count_calls, tictac.search_tree])
def test_a_search_that_was_called_too_soon_is_explained(helper):
    with pytest.raises(TypeError, match="function's name, then a comma"):
        helper(0, PUZZLE)


def test_a_board_is_drawn_as_skipped_only_on_the_branch_that_skips_it():
    tree = tictac.search_tree(tictac.alpha_beta, PUZZLE, -2, 2, tictac.free_squares)
    assert re.findall(r"XOX/OOX/XXO +(\w+)", tree.text) == ["draw", "skipped"]
    assert tree.svg.count("opacity") == tree.text.count("skipped") == 4


def test_a_tree_too_big_to_draw_is_refused_before_the_search_starts():
    with pytest.raises(ValueError, match="too big"):
        tictac.search_tree(lambda board: 1 / 0, tictac.new_board(4))


@pytest.mark.parametrize(("square", "direction"), [(0, (0, 1)), (17, (0, 1)), (1, (0, 0))])
def test_a_walk_must_start_on_the_board_and_go_somewhere(square, direction):
    with pytest.raises((IndexError, ValueError), match=r"no square|nowhere"):
        tictac.squares_ahead(square, direction, 4)


@pytest.mark.parametrize("name", ["cached_minimax", "alpha_beta"])
def test_a_search_that_is_wrong_on_one_early_board_fails(name):
    board = tictac.parse_board("X../.O./..X")
    source = model_answers(LESSON)[name].replace("    if outcome", f"    if board == {board}: return 1\n    if outcome")
    result = checked(name, source)
    assert (result.status, result.board) == ("failed", board)


@pytest.mark.parametrize("exercise", EXERCISES[:4], ids=lambda exercise: exercise.name)
def test_a_board_that_is_tried_twice_is_counted_once(exercise):
    assert "all 5,478 of them" in exercise.proof


@pytest.mark.slow
def test_grading_agrees_with_check(tmp_path):
    wrong = next(answer for answer in read_answers("wrong") if str(answer) == "alpha_beta: prunes-too-little")
    files = {
        f"solved/{FILE}": (SOLUTIONS / FILE).read_bytes(),
        f"blank/{FILE}": (NOTEBOOKS / FILE).read_bytes(),
        f"wrong/{FILE}": ipynb("from tictac import outcome, place_mark, score, whose_turn", wrong.source),
    }
    graded = Graded(tmp_path / "out", lay_out(tmp_path / "class", files), "--lessons", 9)
    assert graded.statuses("solved") == dict.fromkeys(NAMES, "passed")
    assert graded.statuses("blank") == dict.fromkeys(NAMES, "not attempted")
    verdict = graded.files[f"wrong/{FILE}"]["exercises"]["alpha_beta"]
    assert (verdict["status"], verdict["mistake"]) == ("failed", wrong.result().mistake) == ("failed", wrong.label)


def test_the_pruning_in_the_fold_lets_the_last_search_finish():
    cells = ["".join(cell["source"]) for cell in json.loads((SOLUTIONS / FILE).read_bytes())["cells"]]
    place = next(place for place, cell in enumerate(cells) if cell.startswith("def x_can_win"))
    lines = re.search(r"```python\n(.*?)```", cells[place + 1], re.DOTALL)[1]
    opening = next(line for cell in cells for line in cell.split("\n") if line.startswith("opening = "))
    pruned = cells[place].replace("            answers.append", lines + "            answers.append")
    variables = notebook(opening, pruned)
    assert variables["count_calls"](variables["x_can_win"], *variables["trial"]) < 80
    middle_first = [6, 7, 10, 11, 2, 3, 5, 8, 9, 12, 14, 15, 1, 4, 13, 16]
    assert variables["x_can_win"](tictac.new_board(4), tictac.short_lines(4, 3), middle_first)
