import re
import subprocess
import sys

import pytest

from tests.support.answers import read_answers
from tests.support.classes import Graded, ipynb, lay_out, run
from tictac.checker.loading.documents import read_document
from tictac.course.files import SOLUTIONS, model_answers
from tictac.learner.workspace import copies
from tictac.learner.workspace.export import GAME_EXERCISES, GAME_LESSONS

IMPORTS = {
    lesson.name: read_document((SOLUTIONS / f"{lesson.name}.ipynb").read_bytes(), "").cells[0]
    for lesson in GAME_LESSONS
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    copies.copy_lessons(tmp_path / "my-lessons")
    return tmp_path / "my-lessons"


def played(typed, script="my_game.py"):
    """The game's output, on a Python that can import no packages."""
    done = subprocess.run([sys.executable, "-I", "-S", script], input=typed, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.slow
def test_a_finished_course_is_all_the_learners_own(folder):
    lay_out(folder, {path.name: path.read_bytes() for path in SOLUTIONS.glob("*.ipynb")})
    assert f"{len(GAME_EXERCISES)} of the game's {len(GAME_EXERCISES)}" in run("export").output
    text = (folder.parent / "my_game.py").read_text(encoding="utf-8")
    assert (
        "because" not in text and "check(" not in text and "import tictac" not in text and "pasted_has_won" not in text
    )
    assert "\nX wins\n" in played("friend\n1\nx\n4\n2\n5\n3\nn\n")
    against_perfect = played("perfect\nn\n" + "\n".join("123456789"))
    assert "The computer chose square" in against_perfect and "O wins" not in against_perfect


@pytest.mark.slow
def test_the_reference_fills_the_gaps_and_is_marked(folder):
    lay_out(
        folder,
        {
            "01_board.ipynb": ipynb(
                "def helper(): return ' '", "def new_board(size): return [helper()] * size**2  # mine"
            ),
            "02_input.ipynb": "{ damaged",
            "03_turns.ipynb": ipynb(
                "from tictac import show",
                "def helper(): return 'XO'\ndef other(mark): return helper().replace(mark, '')\ninput()",
                "def place_mark(board, mark, square): return board",
                "def whose_turn(board):\n    show(board)\n    return 'XO'[board.count('X') - board.count('O')]",
            ),
        },
    )
    assert "2 of the game's" in run("export").output
    text = (folder.parent / "my_game.py").read_text(encoding="utf-8")
    assert "# mine" in text and "def helper_03()" in text
    for reason, name in [
        ("yours is not right yet", "place_mark"),
        ("yours uses show, which is not part of Python", "whose_turn"),
        ("02_input.ipynb could not be read", "ask_move"),
        ("yours is not written yet", "winner"),
    ]:
        assert f"# Supplied by tictac, because {reason}.\ndef {name}(" in text
    assert "\nX wins\n" in played("friend\n1\n4\n2\n5\n3\n")

    handed_in = lay_out(folder.parent / "class", {"ann/my_game.py": text})
    assert Graded(folder.parent / "out", handed_in).students["ann"]["score"] == 2


def answered(lesson, *before, **answers):
    """A lesson with these cells first, and model answers but for those given."""
    cells = [f"{source}\ncheck({name})" for name, source in (model_answers(lesson) | answers).items()]
    return {f"{lesson}.ipynb": ipynb(IMPORTS[lesson], *before, *cells)}


SWAP = "def other(mark):\n    return SWAP[mark]"
KEPT = {
    "an import that hides ours": answered(
        "07_computer_player",
        "from random import choice, random",
        random_move="def random_move(board): return choice(free_squares(board))",
        sloppy_move="def sloppy_move(board, chance): return (random_move if random() < chance else rule_move)(board)",
    ),
    "globals that hide built-ins": answered(
        "02_input",
        "min = 1\nmax = 2",
        is_valid_move="def is_valid_move(board, square): return square >= min < max and square in free_squares(board)",
    ),
    "an import inside a function": answered(
        "05_game_loop",
        outcome=model_answers("05_game_loop")["outcome"].replace(
            "    mark =", "    from tictac import winner\n    mark ="
        ),
    ),
    "a prompt, and a cell that raised": answered(
        "03_turns",
        "name = input('Name? ')",
        "title = undefined",
        other="def other(mark):\n    if mark == '?': print(name, title)\n    return 'XO'.replace(mark, '')",
    ),
    "one name in two lessons, and in a string": answered(
        "01_board", "X = ' '", new_board="def new_board(size): return [X] * size**2"
    )
    | answered("03_turns", "X = 0", other='def other(mark):\n    return f\'{"O X".split()[X + (mark == "O")]}\'  # X'),
    "a table that a call fills": answered(
        "03_turns", "SWAP = {}\ndef fill(): SWAP.update(X='O', O='X')\nfill()", other=SWAP
    ),
    "a cache that scratch work fills": answered(
        "03_turns",
        "seen = []\ndef note(mark): seen.append(mark)\nprint('scratch', note('X'))",
        other="def other(mark):\n    note(mark)\n    return 'XO'.replace(mark, '')",
    ),
    "a move left in a global": answered(
        "08_unbeatable",
        best_move=next(each.source for each in read_answers("right") if "minimax leaves in a global" in each.label),
    ),
    "annotations": answered(
        "03_turns", "from __future__ import annotations", other="def other(mark: Mark): return 'XO'.replace(mark, '')"
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("files", KEPT.values(), ids=KEPT)
def test_right_answers_are_kept_and_the_game_works(folder, files):
    lay_out(folder, files)
    own = sum(len(model_answers(name.removesuffix(".ipynb"))) for name in files)
    assert f"{own} of the game's" in run("export").output
    for opponent in ("easy", "perfect"):
        game = played(f"{opponent}\nn\n" + "\n".join("123456789" * 2))
        assert game.startswith("Welcome") and "So far" in game
        chosen = re.findall(r"chose square (\d)", game)
        assert len(chosen) == len(set(chosen))


@pytest.mark.slow
def test_an_answer_that_breaks_a_real_game_is_not_used(folder):
    crash = "import sys\ndef tally(outcomes):\n    assert not sys.flags.isolated\n"
    lay_out(
        folder, answered("05_game_loop", tally=crash + "    return {k: outcomes.count(k) for k in ('X', 'O', 'draw')}")
    )
    assert "because yours stopped a real game with AssertionError: tally" in run("export").output
    assert "So far" in played("friend\n1\n4\n2\n5\n3\n")


def test_an_earlier_script_is_never_replaced(folder):
    lay_out(folder.parent, {"my_game.py": "# edited"})
    assert "exists already" in run("export", "--out", "my_game.py").output
    assert "Wrote my_game_2.py" in run("export").output
    assert (folder.parent / "my_game.py").read_text() == "# edited"
