"""A prediction's right choice is what the cell really does.

In solutions/, a comment after the choices has an expression for that: `<!-- shows: out.count("X") -->`. There, `out` is
the next cell's saved output, which nbval holds true. Any other name is as the lesson has left it by then.
"""

import html
import io
import re
from contextlib import redirect_stdout

import pytest

from tests.support.course import COURSE
from tictac.checker.loading.dependencies import needed_for
from tictac.checker.loading.statements import parse
from tictac.course.files import NOTEBOOKS, SOLUTIONS
from tools.build_lessons import read

CHOICE = re.compile(r"(?s)<details><summary>(.*?)</summary>\s*([✓✗]) (.*?)</details>")
LESSONS = {lesson.name: read(SOLUTIONS / f"{lesson.name}.ipynb").cells for lesson in COURSE.lessons}
ASKED = [
    (name, place)
    for name, cells in LESSONS.items()
    for place, cell in enumerate(cells)
    if "**Predict:**" in cell.source
]
WITH_CHOICES = [(name, place) for name, place in ASKED if CHOICE.search(LESSONS[name][place].source)]


def output_of(cell):
    return "\n".join(each.get("text", "").rstrip("\n") or each.data["text/plain"] for each in cell.outputs)


def value_of(expression, cells):
    """Only the statements that the expression needs are run."""

    def run():
        with redirect_stdout(io.StringIO()) as printed:
            exec(cells[-1].source, variables)
        return printed.getvalue().strip()

    variables = {"out": output_of(cells[-1]), "run": run}
    names = parse([expression]).statements[0].reads - {"out"}
    program = parse([cell.source for cell in cells if cell.cell_type == "code"])
    for statement in needed_for(names | ({"random"} if "run" in names else set()), program, ()):
        if not statement.checks and not statement.reads & {"ready", "play_mine", "beat_my_ai"}:
            exec(statement.code, variables)
    return str(eval(expression, variables))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "place"), WITH_CHOICES)
def test_the_right_choice_is_what_the_cell_does_and_each_wrong_one_says_why(name, place):
    source = LESSONS[name][place].source
    choices = [(html.unescape(re.sub("</?code>", "", label)), *rest) for label, *rest in CHOICE.findall(source)]
    (right,) = (label for label, sign, _ in choices if sign == "✓")
    assert len({label for label, *_ in choices}) == len(choices) > 1 and all(
        len(why.split()) > 4 for *_, why in choices
    )
    assert value_of(re.search(r"<!-- shows: (.*) -->", source)[1], LESSONS[name][: place + 2]) == right


def test_few_questions_are_left_open_and_the_learners_copy_does_not_give_the_rest_away():
    assert len(WITH_CHOICES) > 0.8 * len(ASKED)
    assert not any("shows:" in path.read_text(encoding="utf-8") for path in NOTEBOOKS.glob("*.ipynb"))
