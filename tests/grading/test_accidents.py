"""One class with every accident in it. Each student must get the fair verdict."""

import random

import pytest

import tictac
from tests.support.classes import OTHER, WRONG_OTHER, Graded, ipynb, lay_out, zipped
from tests.support.course import EXERCISES
from tests.support.learner import notebook
from tictac.course.files import NOTEBOOKS, model_answers
from tools.make_sample_class import hand_in

pytestmark = pytest.mark.slow

WINNING = model_answers("04_winning")
RIGHT = ipynb(OTHER)
SWAP = "def other(mark):\n    return SWAP[mark]\n"

# Each of these has a right `other`, somewhere.
HARMLESS = {
    "odd_name": {"Copy of lesson (1).IPYNB": RIGHT},
    "json_name": {"03_turns.ipynb.json": RIGHT},
    "no_extension": {"homework": RIGHT},
    "bom": {"a.ipynb": b"\xef\xbb\xbf" + RIGHT.encode()},
    "utf16": {"a.ipynb": RIGHT.encode("utf-16")},
    "utf16_bare": {"a.py": OTHER.encode("utf-16-be")},
    "windows": {"a.py": ("# café\n" + OTHER).replace("\n", "\r\n").encode("cp1252")},
    "old_format": {"a.ipynb": ipynb(OTHER.replace("\n", "\r\n"), minor=0, kernel="conda-env-thesis-py")},
    "own_zip": {"work.zip": zipped({"w/a.ipynb": RIGHT, "__MACOSX/w/._a.ipynb": "junk"})},
    "checkpoint": {"a.ipynb": RIGHT, ".ipynb_checkpoints/a-checkpoint.ipynb": ipynb(WRONG_OTHER)},
    "defined_twice": {"a.ipynb": ipynb(WRONG_OTHER, OTHER)},
    "duplicated_cell": {"a.ipynb": ipynb(OTHER, OTHER)},
    "later_import": {"a.ipynb": ipynb(OTHER, "from tictac import other"), "b.ipynb": ipynb("from tictac import other")},
    "later_star": {
        "a.ipynb": ipynb("def other(m): return 'O' if 'X' in place_mark([' '], m, 1) else 'X'", "from tictac import *")
    },
    "name_reused": {"a.ipynb": ipynb(OTHER, "other = other('X')")},
    "input": {"a.ipynb": ipynb("name = input('Name? ')\n" + OTHER + "move = input()")},
    "top_level_loop": {"a.ipynb": ipynb("while True:\n    pass", OTHER + "while True:\n    print(other('X'))")},
    "exit": {"a.py": "import sys\nexit()\n" + OTHER + "sys.exit(1)"},
    "magics": {"a.ipynb": ipynb("%matplotlib inline\n!pip install x\nfiles = !ls\nlen?\n" + OTHER, "%%bash\nls")},
    "cell_magic": {"a.ipynb": ipynb("%%time\n" + OTHER)},
    "syntax_elsewhere": {"a.ipynb": ipynb("print('oops", OTHER, "def later(:\n  pass")},
    "syntax_in_script": {"a.py": "def early(:\n    pass\n\ndef empty():\n\n" + OTHER + "\nprint 'old'\n"},
    "missing_import": {"a.ipynb": ipynb("import pygame_x, random\n" + OTHER.replace('"O"', 'random.choice("O")'))},
    "clear_output": {
        "a.ipynb": ipynb(
            "from IPython.display import clear_output", OTHER.replace("    if", "    clear_output()\n    if")
        )
    },
    "table_by_loop": {"a.ipynb": ipynb("SWAP = {}\nfor a, b in ['XO', 'OX']:\n    SWAP[a] = b", SWAP)},
    "table_by_function": {"a.py": "SWAP = {}\ndef fill():\n    SWAP.update(X='O', O='X')\nfill()\n" + SWAP},
    "table_out_of_order": {"a.ipynb": ipynb(SWAP, "SWAP = dict(X='O', O='X')")},
    "table_then_game": {"a.py": "SWAP = dict(X='O', O='X')\n" + SWAP + "while True:\n    SWAP[input()] = 1\n"},
    "table_then_hang": {"a.py": "SWAP = dict(X='O', O='X')\nSWAP['n'] = sum(range(10**14))\n" + SWAP},
    "main_block": {"a.py": SWAP + "if __name__ == '__main__':\n    SWAP = dict(X='O', O='X')\n    input()\n"},
    "lambda": {"a.py": "other = lambda mark: 'XO'.replace(mark, '')"},
    "wrapped": {"a.py": "import functools\n" + OTHER + "other = functools.cache(other)"},
    "own_module": {
        "a.ipynb": ipynb("from tables import SWAP", SWAP),
        "tables.py": "input()\nSWAP = dict(X='O', O='X')",
    },
    "better_attempt": {"03_turns.ipynb": RIGHT, "03_turns (1).ipynb": ipynb(WRONG_OTHER)},
    "with_an_essay": {"a.ipynb": RIGHT, "essay.pdf": b"%PDF-1.4"},
}
# These have a fatal `has_won`, and the model answer for everything else in lesson 04.
FATAL = {
    "python_loop": "while True: pass",
    "c_loop": "return sum(range(10**14))",
    "memory_hog": "return [bytearray(10**8) for _ in range(1000)]",
    "os_exit": "import os; os._exit(0)",
    "raw_exit": "import posix; posix._exit(0)",
    "crash": "import ctypes; ctypes.string_at(0)",
    "waits": "import threading; threading.Event().wait()",
    "floods": "import os\n    while True: os.write(1, b'x' * 1000)",
    "syntax": "if board\n        return True",
}
UNREADABLE = {
    "truncated": ("a.ipynb", RIGHT[:100], "cut short"),
    "empty": ("a.ipynb", "", "empty"),
    "pdf": ("a.ipynb", b"%PDF-1.7", "a PDF"),
    "word": ("a.docx", zipped({"word/document.xml": ""}), "office document"),
    "html": ("a.html", "<!DOCTYPE html><html>", "web page"),
    "binary": ("a.py", random.Random(0).randbytes(3000), "is not text"),
    "other_json": ("a.ipynb", '{"a": 1}', "no list of cells"),
    "deep_json": ("a.ipynb", '{"a":' * 100_000, "otebook"),
    "format_3": ("a.ipynb", '{"worksheets": []}', "format 3"),
    "bad_zip": ("a.zip", zipped({"a.py": OTHER})[:40], "damaged"),
    "too_much_code": ("a.py", "x = 1\n" * 200_000, "characters of code"),
}
OTHERS = {
    "untouched/03_turns.ipynb": (NOTEBOOKS / "03_turns.ipynb").read_text(encoding="utf-8"),
    "last_is_wrong/a.ipynb": ipynb(OTHER, WRONG_OTHER),
    "imported/a.ipynb": ipynb("from tictac import other\ncheck(other)"),
    "split/one.py": WINNING["row_lines"],
    "split/two.py": WINNING["winner"],
    "both_lessons/03_turns.ipynb": hand_in("03_turns", {}, whole=True),
    "both_lessons/04_winning.ipynb": hand_in("04_winning", {"winner": "empty-line-wins"}, whole=True),
    "both_lessons/05_game_loop.ipynb": (NOTEBOOKS / "05_game_loop.ipynb").read_text(encoding="utf-8"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = {f"{student}/{name}": data for student, own in HARMLESS.items() for name, data in own.items()}
    for student, body in FATAL.items():
        files[f"{student}/04_winning.ipynb"] = hand_in(
            "04_winning", {"has_won": f"def has_won(board, mark):\n    {body}"}
        )
    files |= {f"{student}/{name}": data for student, (name, data, _) in UNREADABLE.items()}
    made = lay_out(tmp_path_factory.mktemp("accidents") / "class", files | OTHERS)
    (made / "nothing").mkdir()
    return made


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def graded(folder):
    before = snapshot(folder)
    result = Graded(folder.parent / "out", folder, "--seconds", 4)
    assert snapshot(folder) == before
    return result


@pytest.mark.parametrize("student", HARMLESS)
def test_a_harmless_accident_costs_nothing(graded, student):
    assert graded.statuses(student)["other"] == "passed"


@pytest.mark.parametrize("student", FATAL)
def test_a_fatal_one_costs_only_its_exercise(graded, student):
    statuses = graded.statuses(student)
    assert [statuses[name] for name in WINNING] == ["passed", "passed", "failed", "passed"]
    assert statuses["other"] == "missing"


def test_a_syntax_error_is_reported_with_its_line(graded):
    verdict = graded.files["syntax/04_winning.ipynb"]["exercises"]["has_won"]
    assert verdict["mistake"] == "syntax-error" and "Line 2:\n    if board\n    SyntaxError" in verdict["message"]


@pytest.mark.parametrize("student", UNREADABLE)
def test_an_unreadable_file_has_a_reason_and_no_score(graded, student):
    name, _, reason = UNREADABLE[student]
    entry = graded.files[f"{student}/{name}"]
    assert entry["status"] == "unreadable" and reason in entry["reason"]
    assert set(graded.statuses(student).values()) == {"unreadable"} and graded.students[student]["score"] is None


def test_the_rest(graded):
    assert graded.results["lessons"] == ["03_turns", "04_winning"]
    assert [graded.statuses(student)["other"] for student in ("untouched", "last_is_wrong", "imported", "nothing")] == [
        "not attempted",
        "failed",
        "failed",
        "missing",
    ]
    assert [graded.statuses("split")[name] for name in WINNING] == [
        "passed",
        "not attempted",
        "not attempted",
        "passed",
    ]
    assert graded.students["both_lessons"]["score"] == 6
    assert not [name for name in graded.files if "checkpoint." in name or "MACOSX" in name]
    assert "03_turns (1).ipynb" in (graded.out / "report.html").read_text(encoding="utf-8")


def test_the_message_is_the_notebooks_own(graded):
    wrong = next(mistake for mistake in EXERCISES["winner"].mistakes if mistake.id == "empty-line-wins")
    in_notebook = tictac.check(notebook(wrong.wrong_answer)["winner"])
    in_notebook.offers = []
    assert graded.files["both_lessons/04_winning.ipynb"]["exercises"]["winner"]["message"] == str(in_notebook)


def test_every_run_gives_the_same_files(graded, folder):
    again = Graded(folder.parent / "again", folder, "--seconds", 4, "--jobs", 3)
    first, second = (
        sorted(each for path, each in snapshot(out).items() if path.suffix != ".sqlite")
        for out in (graded.out, again.out)
    )
    assert first and first == second
