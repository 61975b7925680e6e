"""`tictac grade` gives the verdict that the learner saw, however untidy the notebook."""

import html
import json
import random
import re

import nbformat
import pytest
from nbclient import NotebookClient

from tests.support.answers import read_answers
from tests.support.classes import OTHER, WRONG_OTHER, Graded, ipynb, lay_out
from tests.support.course import EXERCISES
from tictac.checker.loading.documents import read_document
from tictac.course.files import NOTEBOOKS, answered_exercise, model_answers

pytestmark = pytest.mark.slow


def cells_of(lesson):
    return read_document((NOTEBOOKS / f"{lesson}.ipynb").read_bytes(), "").cells


def checked(source, name="other"):
    return f"{source}\ncheck({name})"


def solved(lesson, *after, before=(), **answers):
    answers = model_answers(lesson) | answers
    first, *cells = (checked(answers[name], name) if (name := answered_exercise(c)) else c for c in cells_of(lesson))
    return {f"{lesson}.ipynb": ipynb(first, *before, *cells, *after)}


def turns(*cells, **files):
    return {"03_turns.ipynb": ipynb("from tictac import check", *cells), **files}


STUB = next(cell for cell in cells_of("03_turns") if answered_exercise(cell) == "other")
BY_TABLE = checked('def other(mark): return T[mark == "O"]')
BY_HELPER = checked("def other(mark): return swap(mark)")
HELPER = "def swap(mark): return 'XO'.replace(mark, '')\n"
WITH_SUM = (
    "def has_won(b, m): return any(sum(b[n - 1] == m for n in l) == len(l) for l in winning_lines(board_size(b)))"
)

FULL_MARKS = {
    "list_reused": solved("04_winning", "list = [1, 2, 3]"),
    "sum_reused": solved("04_winning", "sum = 0", has_won=WITH_SUM),
    "helper_reused": solved("01_board", "board_size = 4"),
    "result_named_winner": solved("05_game_loop", "winner = outcome(play_game(first_free, last_free, 3))"),
    "challenge": solved("04_winning", "def has_won(board, mark, length):\n    return False"),
    "challenge_checked": solved("04_winning", "def has_won(board, mark, length):\n    return False\ncheck(has_won)"),
    "table_from_the_lesson": solved(
        "04_winning",
        row_lines="def row_lines(n): return table[:3] if n == 3 else [range(r*n + 1, r*n + n + 1) for r in range(n)]",
    ),
}
RIGHT = {
    "stub_below": turns(checked(OTHER), STUB),
    "stub_below_unchecked": turns(OTHER, STUB),
    "scratch_version": turns(checked(OTHER), WRONG_OTHER),
    "scratch_with_a_syntax_error": turns(checked(OTHER), "def other(mark)\n    pass"),
    "better_later": turns(checked(WRONG_OTHER), OTHER),
    "better_then_scratch": turns(checked(WRONG_OTHER), OTHER, WRONG_OTHER),
    "table_spoiled_later": turns("T = ['O', 'X']", BY_TABLE, "T.reverse()", "T = None"),
    "table_below_then_spoiled": turns("def other(mark): return list(T)[mark == 'O']", "T = 'OX'", "list = []"),
    "filled_by_a_call": turns("T = []", 'def fill(): T.extend("OX")', "fill()", BY_TABLE),
    "filled_by_two_calls": turns(
        "T = []", 'def add(m): T.append(m)\ndef go(): add("O"); add("X")', "done = go()", BY_TABLE
    ),
    "filled_by_an_alias": turns("T = []\nU = T\nU += 'OX'", BY_TABLE),
    "filled_through_a_holder": turns("box = [[]]\nT = box[0]\nbox[0].extend('OX')", BY_TABLE),
    "filled_by_a_decorator": turns(
        "T = []\ndef note(f): T.append(f.__name__)", "@note\ndef O(): 1\n@note\ndef X(): 1", BY_TABLE
    ),
    "filled_by_a_library": turns("import bisect\nT = []\nfor mark in 'XO':\n    bisect.insort(T, mark)", BY_TABLE),
    "set_by_global": turns("def set_up():\n    global T\n    T = 'OX'", "set_up()", BY_TABLE),
    "set_by_exec": turns("exec('T = \"OX\"')", BY_TABLE),
    "set_on_the_function": turns("def other(mark): return other.to[mark]\nsetattr(other, 'to', dict(X='O', O='X'))"),
    "set_when_ready": turns("if ready(check):\n    T = 'OX'", BY_TABLE),
    "timed_set_up": turns("%time T = 'OX'", BY_TABLE),
    "loop_on_the_table": turns("T = ['O', 'X']", "while True:\n    T.insert(0, '?')", "T.append(input())", BY_TABLE),
    "run": turns("%run helpers.py", BY_HELPER, **{"helpers.py": HELPER}),
    "run_with_main": turns("%run ./set-up.py", BY_TABLE, **{"set-up.py": "if __name__ == '__main__':\n    T = 'OX'"}),
    "package": turns("from lib.helpers import swap", BY_HELPER, **{"lib/helpers.py": HELPER}),
    "package_flattened": turns("from lib import helpers\nswap = helpers.swap", BY_HELPER, **{"helpers.py": HELPER}),
    "numbered_by_canvas": turns("from helpers import swap", BY_HELPER, **{"helpers-1.py": HELPER}),
    "imported_inside": turns("def other(m):\n    import helpers\n    return helpers.swap(m)", **{"helpers.py": HELPER}),
    "written_by_a_cell": turns(
        f"%%writefile helpers.py\n{HELPER}", "import helpers\ndef other(m): return helpers.swap(m)"
    ),
    "continued_lines": turns(
        "%time 1\ndef other(mark):\n    return 'XO'[(3\n        % 2\n        != 1) or mark == 'X']"
    ),
    "future": turns(
        "from __future__ import annotations", checked("def other(mark: Mark): return 'XO'.replace(mark, '')")
    ),
}
IN_MARKDOWN = json.loads(ipynb("def whose_turn(board): ...", checked(OTHER)))
IN_MARKDOWN["cells"][1]["cell_type"] = "markdown"
WRONG = {
    "last_check_fails": (turns(checked(OTHER), checked(WRONG_OTHER)), None, "You returned"),
    "no_package": (
        turns("import numpy_x as np", checked("def other(mark): return np.swap(mark)")),
        "did-not-load",
        "import numpy_x as np\n    ModuleNotFoundError",
    ),
    "no_helper_file": (
        turns("from helpers import swap", BY_HELPER),
        "did-not-load",
        "No file for helpers was handed in",
    ),
    "no_file_to_run": (turns("%run helpers.py", BY_HELPER), "did-not-load", "%run helpers.py"),
    "asks_for_it": (turns("T = input()", BY_TABLE), "did-not-load", "waits for typing"),
    "helper_unreadable": (turns("def swap(mark)\n    pass", BY_HELPER), "syntax-error", "def swap(mark)"),
    "set_up_raises": (
        turns("T = []", "def fill(): T.extend(5)", "fill()", BY_TABLE),
        None,
        "works on T failed earlier",
    ),
    "markdown": ({"03_turns.ipynb": json.dumps(IN_MARKDOWN)}, "not-a-code-cell", "def other(mark):"),
    "capital": (turns(checked(OTHER.replace("def other", "def Other"))), "misnamed", "There is a Other"),
    "misspelled": (turns(checked(OTHER.replace("def other", "def othr"), "othr")), "misnamed", "def othr(mark):"),
}
OTHERS = {
    "shadowed": solved("05_game_loop", before=["winner = 'nobody'"]),
    "far_down": turns("\n" * 8 + checked("def other(mark):\n    return mark[5]")),
    "own_names": turns(checked(OTHER), "def player(board): return 1\ndef Rows(): pass"),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    hand_ins = FULL_MARKS | RIGHT | {student: files for student, (files, _, _) in WRONG.items()} | OTHERS
    files = {f"{student}/{name}": data for student, own in hand_ins.items() for name, data in own.items()}
    folder = tmp_path_factory.mktemp("untidy")
    return Graded(folder / "out", lay_out(folder / "class", files), "--lessons", "0-13")


@pytest.mark.parametrize("student", FULL_MARKS)
def test_what_comes_later_takes_no_point_away(graded, student):
    (file,) = FULL_MARKS[student]
    verdicts = graded.files[f"{student}/{file}"]["exercises"]
    assert {name: each["status"] for name, each in verdicts.items()} == dict.fromkeys(
        model_answers(file[:-6]), "passed"
    )


@pytest.mark.parametrize("student", RIGHT)
def test_a_right_answer_earns_its_point(graded, student):
    verdict = graded.files[f"{student}/03_turns.ipynb"]["exercises"]["other"]
    assert verdict["status"] == "passed", verdict["message"]


@pytest.mark.parametrize("student", WRONG)
def test_a_failure_names_the_real_cause(graded, student):
    _, mistake, words = WRONG[student]
    verdict = graded.files[f"{student}/03_turns.ipynb"]["exercises"]["other"]
    assert verdict["status"] == ("not judged" if student.startswith("no_") else "failed")
    assert mistake in (None, verdict["mistake"])
    assert words in verdict["message"] and "Check its spelling" not in verdict["message"]


def test_a_function_of_ones_own_is_not_taken_for_a_misnamed_answer(graded):
    assert list(graded.files["own_names/03_turns.ipynb"]["exercises"]) == ["other"]


def test_the_code_shown_has_the_line_to_blame_and_its_number(graded):
    def feedback(student):
        return html.unescape((graded.out / graded.students[student]["feedback"]).read_text(encoding="utf-8"))

    assert graded.statuses("shadowed")["outcome"] == "failed" and "winner = 'nobody'" in feedback("shadowed")
    assert "line 10:" in feedback("far_down") and " 10      return mark[5]" in feedback("far_down")


LESSONS = ["01_board", "03_turns", "04_winning", "05_game_loop"]
SCRATCH = [
    "list = [1, 2, 3]",
    "sum = len = 0",
    "range = 'wide'",
    "board_size = 4",
    "winner = 'me'",
    "board = new_board = None",
    "name = input('Who? ')",
    "print('oops",
    "1 / 0",
]


def untidy(rng):
    """A lesson as a learner might leave it. Only its first cell is sure to be in place."""
    lesson = rng.choice(LESSONS)
    first, *cells = [cell for cell in cells_of(lesson) if "play_mine" not in cell or "import" in cell]
    cells = [cell for cell in cells if "ready(" not in cell]
    # Answers that would hang, or shut the kernel down, when a demonstration calls them are tried elsewhere.
    answers = [
        each for kind in ("right", "right", "wrong") for each in read_answers(kind) if "while" not in each.source
    ]
    for name in model_answers(lesson):
        choices = [each.source for each in answers if each.exercise == name and not re.search("exit|quit", each.source)]
        for _ in range(rng.choice([0, 1, 1, 1, 2])):
            place = next(place for place, cell in enumerate(cells) if f"check({name})" in cell)
            start, end = rng.choice([(place, place + 1), (place, place), (place + 1, place + 1)])
            cells[start:end] = [checked(rng.choice(choices), name)]
    for _ in range(2):
        cells.insert(rng.randint(0, len(cells)), rng.choice(cells))
        cells.insert(rng.randint(0, len(cells) - 1), cells.pop(rng.randrange(len(cells))))
        cells.insert(rng.randint(len(cells) // 2, len(cells)), rng.choice(SCRATCH))
    cells.append(f"def {rng.choice(list(model_answers(lesson)))}(a, b, c, length):\n    return length")
    return lesson, [first, *cells]


def test_the_grade_is_that_of_the_last_check_in_a_real_kernel(tmp_path):
    rng = random.Random(10)
    notebooks = [untidy(rng) for _ in range(48)]
    joined = [nbformat.v4.new_code_cell(cell) for _, cells in notebooks for cell in ["%reset -f", *cells]]
    ran = NotebookClient(nbformat.v4.new_notebook(cells=joined), allow_errors=True, kernel_name="python3").execute()
    seen = []
    for cell in ran.cells:
        seen += [{}] if cell.source == "%reset -f" else []
        for output in cell.outputs:
            headline = re.match(r"([✓✗]) (\w+) ", output.get("data", {}).get("text/plain", ""))
            if headline and headline[2] in EXERCISES:
                seen[-1][headline[2]] = {"✓": "passed", "✗": "failed"}[headline[1]]

    files = {f"s{number}/{lesson}.ipynb": ipynb(*cells) for number, (lesson, cells) in enumerate(notebooks)}
    graded = Graded(tmp_path / "out", lay_out(tmp_path / "class", files))
    assert {status for verdicts in seen for status in verdicts.values()} == {"passed", "failed"}
    assert [{name: graded.statuses(f"s{n}")[name] for name in verdicts} for n, verdicts in enumerate(seen)] == seen


def test_one_name_set_in_900_cells(tmp_path):
    cells = ["T = 'XO'", *["T = T[::-1]"] * 900, "def other(mark): return T[mark == 'X']"]
    assert Graded(tmp_path / "out", lay_out(tmp_path / "class", {"ann.ipynb": ipynb(*cells)})).scores() == {"ann": 1}
