"""`tictac course new` and `build`: what is refused, and what learners are given."""

import json
from contextlib import chdir

import nbformat
import pytest

import tictac
from tests.support.classes import ipynb, run
from tests.support.learner import notebook
from tests.support.own_course import RIGHT, SECRETS, SETTINGS, WRONG, checked, own_course

pytestmark = pytest.mark.slow

START = "from tictac.authoring import exercise\n"
DOUBLE = '@exercise(cases=[1, 2, 3])\ndef double(number):\n    """Twice it."""\n    return number + number\n'


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    result = run("course", "build", own_course(folder / "course"), "--out", folder / "out")
    assert result.exit_code == 0, result.output
    assert "columns_with (private, 3)" in result.output and "10 points in all" in result.output
    return folder / "out"


def build(folder, homework=START + DOUBLE, settings="", **files):
    own_course(folder / "c", homework_py=homework, course_toml=settings, **files)
    with chdir(folder):
        return run("course", "build", "c", "--out", "out")


def test_the_example_builds_as_it_is_and_is_never_written_over_anything(tmp_path):
    assert run("course", "new", tmp_path / "c").exit_code == 0
    said = run("course", "build", tmp_path / "c", "--out", tmp_path / "out").output
    assert "free_edges (2), marks_in_row (private, 3)" in said
    assert "has something in it" in run("course", "new", tmp_path / "c").output
    assert sorted(path.name for path in (tmp_path / "c").iterdir()) == ["course.toml", "homework.py"]


def test_learners_get_their_lessons_and_no_secret(built):
    names = ["00_start_here.ipynb", "03_turns.ipynb", "homework.ipynb", "play.ipynb", "tictac-course.json"]
    assert sorted(path.name for path in built.glob("[!.]*")) == names
    everything = "".join(path.read_text(encoding="utf-8") for path in built.iterdir())
    assert [each for each in SECRETS if each in everything] == []
    [lesson] = json.loads((built / "tictac-course.json").read_bytes())["lessons"]
    assert lesson["exercises"][2] == {"name": "columns_with", "parameters": ["board", "mark"], "private": True}
    nbformat.validate(nbformat.read(built / "homework.ipynb", 4))
    assert "(homework.ipynb)" in (built / "03_turns.ipynb").read_text(encoding="utf-8")
    assert "(04_winning.ipynb)" not in everything


def test_a_practice_exercise_checks_itself_and_a_private_one_does_not(built):
    with chdir(built):
        wrong = notebook(WRONG["free_corners"])["free_corners"]
        result = tictac.check(wrong)
        assert (result.status, result.mistake, result.board) == ("failed", "counts-from-zero", [" "] * 9)
        assert "Which four squares" in str(tictac.hint("free_corners"))
        assert "board[square" not in str(tictac.solution("free_corners"))
        right = notebook(*RIGHT.values())
        assert "all 5,478" in str(tictac.check(right["free_corners"]))
        assert tictac.check(right["some_move"]).status == "passed"
        assert tictac.check(right["columns_with"]).status == "not judged"
        assert "Corners and columns" in str(tictac.progress()) and "Who has won" not in str(tictac.progress())


@pytest.mark.parametrize(
    ("homework", "line", "words"),
    [
        (DOUBLE.replace("return number + number", "..."), 3, "empty stub would pass"),
        (DOUBLE.replace("return ", ""), 3, "Is a return missing"),
        (DOUBLE.replace("+ number", "/ (number - 2)"), 5, "ZeroDivisionError"),
        (DOUBLE.replace("+ number", "+"), 5, "SyntaxError"),
        (DOUBLE.replace("+ number", "+ __import__('os').getpid()"), 3, "second run"),
        pytest.param(
            DOUBLE.replace("return number + number", "while True: pass"), 3, "never ends", marks=pytest.mark.slow
        ),
        (DOUBLE.replace("number + number", "object()"), 3, "not plain data"),
        (DOUBLE.replace("double", "check"), 3, "taken already"),
        ("import random\n" + DOUBLE.replace("+ number", "+ random.random()"), 6, "Give any_of="),
        (DOUBLE.replace("+ number", "+ int(input())"), 3, "replies="),
        (DOUBLE.replace("(number)", "(*number)"), 2, "Give via="),
        (DOUBLE.replace("3])", "3], private=True)").replace("return ", "print('Sum', ") + ")", 3, "prints 'Sum'"),
        (DOUBLE + "input('Your move: ')", 6, "__main__"),
        (DOUBLE.replace("3])", "3], forbid=['for'])"), 2, "'for' is not one"),
        (DOUBLE.replace("3])", "3], forbid=['sum'])").replace("number + number", "sum([number])"), 3, "uses sum"),
        (DOUBLE.replace("3])", "3], via=lambda f, n: f(n) == double(n))"), 2, "part of your model answers"),
        ("@exercise(cases=[1])\nclass Box:\n    size = 1", 2, "needs via="),
        ('@exercise()\ndef corner(board):\n    "One."\n    return board[2][2]', 5, "domains.POSITIONS.map"),
        (DOUBLE + DOUBLE, 7, "an exercise already, on line 3"),
        (DOUBLE.replace('"""Twice it."""', "pass"), 3, "needs a docstring"),
        (DOUBLE.replace("cases=", "privat=True, cases="), 2, "Did you mean private?"),
        (DOUBLE + "@double.mistake('same', 'No.')\ndef _(number): return 2 * number", 6, "so it is not wrong"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
@pytest.mark.sweep
def test_a_faulty_exercise_is_refused_with_its_line(tmp_path, homework, line, words):
    result = build(tmp_path, START + homework)
    assert result.exit_code == 1 and not (tmp_path / "out").exists()
    assert [each for each in result.output.splitlines() if f"homework.py:{line}: " in each and words in each], (
        result.output
    )


@pytest.mark.parametrize(
    ("settings", "line", "words"),
    [
        ('title = "A"\nlesons = "1"', 2, "Did you mean lessons?"),
        ("[points]\nwiner = 3", 2, "Did you mean winner?"),
        ("[points]\ndouble = -1", 2, "negative"),
        ("[points]\ndouble = nan", 2, "from 0 to"),
        ('[points]\ndouble = "2"', 2, "no quotes"),
        ("[point]\ndouble = 1", 1, "Did you mean points?"),
        ("[program]\nrule = 1", 2, "Did you mean rules?"),
        ("[manual]\nstyle = -2", 2, "negative"),
        ("[manual]\nrules = 2", 2, "another name"),
        ("double = 1", 1, "under [points]"),
        ('lessons = "1-50"', 1, "not a lesson"),
        ("lessons = 1-5", 1, "straight quotes"),
    ],
)
@pytest.mark.sweep
def test_a_typing_error_in_the_settings_is_refused(tmp_path, settings, line, words):
    result = build(tmp_path, settings=settings)
    assert result.exit_code == 1 and f"course.toml:{line}: " in result.output and words in result.output


def test_a_name_of_ours_is_taken_only_if_the_course_has_its_lesson(tmp_path):
    homework = START + DOUBLE.replace("double", "winner")
    assert "in lesson 04, which your course includes" in build(tmp_path, homework, 'lessons = "4"').output
    assert build(tmp_path, homework, 'lessons = "3"').exit_code == 0
    with chdir(tmp_path / "out"):
        assert tictac.check(lambda number: 2 * number, "winner") and tictac.check(
            lambda mark: "XO"[mark == "X"], "other"
        )


def test_settings_pasted_from_a_page_into_notepad_read_the_same(tmp_path):
    settings = "[points]\r\ndouble\N{NO-BREAK SPACE}= 1.5\r\n".encode("utf-8-sig")
    assert "1.5 points in all" in build(tmp_path, settings=settings).output


def test_an_instructors_notebook_loses_its_answers(tmp_path):
    answer = checked("double", 'def double(number):\n    """Twice it."""\n    return 2 * number')
    assert build(tmp_path, week_ipynb=ipynb("from tictac import check", answer)).exit_code == 0
    cells = nbformat.read(tmp_path / "out" / "week.ipynb", 4).cells
    assert cells[1].source == answer.replace("return 2 * number", "...")
    assert not (tmp_path / "out" / "homework.ipynb").exists()
    assert "does not pass" in build(tmp_path, week_ipynb=ipynb(answer.replace("2 *", "3 *"))).output
    assert "Learners would be given" in build(tmp_path, week_ipynb=ipynb(answer.partition("check")[0])).output


def test_a_build_never_replaces_a_learners_work(tmp_path):
    build(tmp_path)
    assert build(tmp_path, settings=SETTINGS.partition("[")[0]).exit_code == 0
    (tmp_path / "out" / "homework.ipynb").write_text("mine")
    assert "somebody's work" in build(tmp_path).output
    assert (tmp_path / "out" / "homework.ipynb").read_text() == "mine"


@pytest.mark.parametrize(
    "copy", ["# def double(number):\n#     return sum([number, number])", "'return sum([number, number])'"]
)
def test_a_notebooks_answer_is_not_given_away_in_another_cell(tmp_path, copy):
    answer = checked("double", "def double(number):\n    return sum([number, number])")
    assert "code cell 2: The model answer to double" in build(tmp_path, week_ipynb=ipynb(copy, answer)).output


OTHER_DATA = """
@exercise(cases=[[2, 4], [0.1, 0.2, 0.3]])
def mean(numbers):
    "Their mean."
    return sum(numbers) / len(numbers)

@exercise(cases=[{"a": "b", "c": "d"}], any_order=True)
def pairs(table):
    "Each key with its value."
    return list(table.items())

@exercise(cases=[[10, 30]])
def spread(numbers):
    "The largest less the mean."
    return max(numbers) - mean(numbers)
"""


def test_floats_need_only_be_close_and_a_tuple_keeps_its_order(tmp_path):
    assert build(tmp_path, START + OTHER_DATA).exit_code == 0

    def result(name, *sources):
        with chdir(tmp_path / "out"):
            return tictac.check(notebook(*sources)[name])

    assert result("mean", "import statistics\ndef mean(numbers): return statistics.mean(numbers)")
    assert not result("mean", "def mean(numbers): return round(sum(numbers) / len(numbers))")
    assert result("pairs", "def pairs(table): return [[key, table[key]] for key in reversed(table)]")
    assert not result("pairs", "def pairs(table): return [(value, key) for key, value in table.items()]")
    # The table of `mean` lacks this case, so the learner's own is what runs.
    leaning = result(
        "spread", "def mean(numbers): return 0", "def spread(numbers): return max(numbers) - mean(numbers)"
    )
    assert "You returned 30" in str(leaning)
