"""The notebooks themselves. nbval runs them; these tests cover the rest."""

import ast
import re

import nbformat
import pytest

import tictac
from tests.support.course import COURSE, EXERCISES, LESSONS
from tests.support.learner import notebook
from tictac.course.files import NOTEBOOKS, SOLUTIONS, answered_exercise, model_answers
from tools import build_lessons

NAMES = sorted(path.name for path in SOLUTIONS.glob("*.ipynb"))
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)


def cells(folder, lesson, kind="code"):
    return [cell.source for cell in build_lessons.read(folder / f"{lesson.name}.ipynb").cells if cell.cell_type == kind]


def answers_in(folder, lesson):
    """The lesson's variables after only its imports and its exercise cells have run, without their checks."""
    first, *rest = cells(folder, lesson)
    own = [source[: source.rindex("check(")] for source in rest if answered_exercise(source)]
    imports = [source for source in rest if source.startswith("import ")]
    return notebook(first, *imports, *own, without=EXERCISES)


def test_there_is_a_notebook_for_each_lesson():
    expected = [*(f"{lesson.name}.ipynb" for lesson in COURSE.lessons), "play.ipynb"]
    assert NAMES == expected == sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))


@pytest.mark.parametrize("name", NAMES)
def test_the_learners_copy_is_up_to_date(name):
    lesson = build_lessons.read(SOLUTIONS / name)
    nbformat.validate(lesson)
    # A cell that was never run would slip past nbval's comparison.
    assert all(cell.execution_count for cell in lesson.cells if cell.cell_type == "code")
    expected = build_lessons.as_text(build_lessons.learner_copy(lesson, COURSE.exercises))
    assert (NOTEBOOKS / name).read_text(encoding="utf-8") == expected, "run: python -m tools.build_lessons"


@each_lesson
def test_every_stub_is_not_attempted(lesson):
    variables = answers_in(NOTEBOOKS, lesson)
    assert {tictac.check(variables[exercise.name]).status for exercise in lesson.exercises} == {"not attempted"}


@pytest.mark.slow
@each_lesson
def test_every_model_answer_passes_unaided(lesson):
    assert list(model_answers(lesson.name)) == [exercise.name for exercise in lesson.exercises]
    variables = answers_in(SOLUTIONS, lesson)
    for exercise in lesson.exercises:
        result = tictac.check(variables[exercise.name])
        assert (result.status, result.exhaustive, result.stood_in) == ("passed", not exercise.samples, ()), result
        assert not (exercise.samples and "every 3×3 position" in str(result))


@each_lesson
def test_only_an_exercises_own_cell_takes_its_name(lesson):
    """A demonstration with an exercise's name would replace the learner's answer, here and in grading."""
    own = {exercise.name for exercise in lesson.exercises}
    for source in cells(SOLUTIONS, lesson):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, (ast.FunctionDef, ast.ClassDef)) and node.name in EXERCISES:
                assert node.name == answered_exercise(source)
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                assert node.id not in EXERCISES
            if isinstance(node, ast.alias):
                assert node.name not in own


@each_lesson
def test_no_challenge_asks_for_a_graded_name(lesson):
    """Its contract would differ, and the answer would take the place of the graded one."""
    prose = "\n".join(cells(SOLUTIONS, lesson, "markdown"))
    challenge = prose[prose.index("**Challenge:**") :].split("\n")[0]
    assert set(re.findall(r"`(\w+)\(", challenge)) & EXERCISES.keys() == set()


@each_lesson
@pytest.mark.sweep
def test_the_line_to_paste_uses_only_what_the_lesson_imports(lesson):
    variables = answers_in(NOTEBOOKS, lesson)
    for exercise in lesson.exercises:
        for case in (exercise.cases[0], exercise.cases[-1]):
            called = set(re.findall(r"(?<![.\w])(\w+)\(", case.code(exercise.name))) - {"print", "range"}
            assert called <= variables.keys()


@pytest.mark.parametrize("lesson", COURSE.lessons, ids=lambda lesson: lesson.name)
def test_each_lesson_ends_properly(lesson):
    prose = "\n".join(cells(SOLUTIONS, lesson, "markdown"))
    for part in ["**Predict:**", "<details", "## Recap", "**New words:**", "**Challenge:**"]:
        assert part in prose
    links = re.findall(r"\]\(([^)]+\.ipynb)\)", prose)
    assert NAMES[COURSE.lessons.index(lesson) + 1] in links[-2:] and set(links) <= set(NAMES)
