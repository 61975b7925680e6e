"""The sentence under a traceback, in a real kernel."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from tests.support.course import COURSE
from tictac.course.files import NOTEBOOKS, code_cells

ERRORS = {
    "print(table)": "`table` comes from a cell above, which starts `table = [`",
    "new_bord(3)": "Did you mean `new_board`?",
    "if mark = 'X':\n    pass": "use two: `==`",
    "if 1 < 2 and mark = 'X':\n    pass": "use two: `==`",
    "for square in range(9)\n    pass": "needs a colon",
    "def f(board):\nreturn 1": "must start further to the right",
    "a = 1\n  b = 2": "starts further right",
    "print('X'": "is never closed",
    "cells = new_board(3)\nsquare = 9\ncells[square]": "square 9 is `cells[9 - 1]`",
    "'5' - 1": "has to be a number",
    "cells[input.__name__]": "must be a whole number",
    "import randum": "nothing called `randum` to import",
    "from random import Choice": "`random` has nothing called `Choice`",
    "cells(4)": "use square brackets",
    "if square >= 1 and <= 9:\n    pass": "Each side of `and` is a whole test",
    "try:\n    int('a')\nprint(1)": "needs an `except`",
    "for a, b, c in [1, 2, 3]:\n    pass": "one number to share",
    "def f():\n    free = []\n    free = free.append(1)\n    free.append(2)\nf()": "`.append` changes its list",
    "def ask():\n    pass\ndef g(ask):\n    ask()\ng('3')": "that is a parameter, and it was given a str",
}


def tracebacks(*sources):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, allow_errors=True, kernel_name="python3").execute()
    texts = (" ".join(line for each in cell.outputs for line in each.get("traceback", [])) for cell in notebook.cells)
    return [re.sub(r"\x1b\[[\d;]*m", "", text) for text in texts]


@pytest.fixture(scope="module")
def in_a_lesson():
    first = code_cells(NOTEBOOKS / "04_winning.ipynb")[0]
    return dict(zip(ERRORS, tracebacks(first, first, *ERRORS)[2:], strict=True))


@pytest.mark.slow
@pytest.mark.parametrize("source", ERRORS)
def test_a_beginners_error_is_explained_once_under_the_real_one(in_a_lesson, source):
    real, sentence = in_a_lesson[source].split("In plain words:")
    assert "Error" in real and ERRORS[source] in sentence


@pytest.mark.slow
def test_a_check_is_shown_once_wherever_it_is_in_its_cell():
    first, wrong = code_cells(NOTEBOOKS / "00_start_here.ipynb")[0], "def count_squares(size):\n    return 9\n"
    ends = ["check(count_squares)", "check(count_squares)\nprint(1)", "kept = check(count_squares)\nprint(1)"]
    own = "def check(function):\n    return '✗'\ncheck(count_squares)\nprint(1)"
    cells = list(map(nbformat.v4.new_code_cell, [first, first, *(wrong + end for end in ends), own]))
    NotebookClient(nbformat.v4.new_notebook(cells=cells), kernel_name="python3").execute()
    texts = [[each.get("data", {}).get("text/plain", "") for each in cell.outputs] for cell in cells[2:]]
    assert [sum("✗" in text for text in each) for each in texts] == [1, 1, 0, 0]


# What Colab's shell does with a failed import, as its source shows: the lines travel in an object, beside a button.
AS_IN_COLAB = """
import types
shell = get_ipython()
def show(kind, error, report, usual=shell._showtraceback):
    usual(kind, error, [*report.stb, report.error_details] if hasattr(report, "stb") else report)
def on_import_error(shell, kind, error, trace, tb_offset=None):
    report = types.SimpleNamespace(stb=[f"{kind.__name__}: {error}", "Try pip."], error_details="A button.")
    stand_in = Exception(str(error))
    stand_in._render_traceback_ = lambda: report
    shell.showtraceback((kind, stand_in, trace))
shell._showtraceback = show
shell.set_custom_exc((ImportError,), on_import_error)
"""


@pytest.mark.slow
def test_a_failed_import_in_colab_shows_colabs_error_and_our_sentence():
    text = tracebacks(AS_IN_COLAB, "import tictac; tictac.explain_errors()", "import randum")[-1]
    real, sentence = text.split("In plain words:")
    assert real.strip() == "ModuleNotFoundError: No module named 'randum' Try pip."
    assert "nothing called `randum`" in sentence and sentence.endswith("A button.")


@pytest.mark.slow
def test_it_is_on_in_every_lesson_and_in_no_other_notebook():
    assert all("explain_errors()" in code_cells(NOTEBOOKS / f"{each.name}.ipynb")[0] for each in COURSE.lessons)
    (text,) = tracebacks("from tictac import *\nnew_bord(3)")
    assert "NameError" in text and "plain words" not in text
