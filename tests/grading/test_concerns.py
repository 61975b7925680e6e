"""Which lessons count, and the list of what needs the instructor's eye."""

import pytest

from tests.support.classes import graded_with, ipynb, lesson_03
from tictac.course.files import NOTEBOOKS, model_answers

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("remembered_marking")]

CLASS = {f"class/{name}/03_turns.ipynb": lesson_03(3) for name in ("ann", "bo", "cy", "di")}
SOLVED_04 = ipynb("from tictac import board_size", *model_answers("04_winning").values())
UNTOUCHED_04 = (NOTEBOOKS / "04_winning.ipynb").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize("stray", [UNTOUCHED_04, SOLVED_04], ids=["untouched", "solved"])
@pytest.mark.parametrize("options", [[], ["--lessons", "3"]])
def test_the_wrong_lesson_costs_the_others_nothing(tmp_path, stray, options):
    graded = graded_with(tmp_path, CLASS | {"class/ed/work.ipynb": stray}, "class", *options)
    assert graded.results["lessons"] == ["03_turns"] and list(graded.scores().values()) == [3, 3, 3, 3, None]
    for place in (
        graded.terminal,
        (graded.out / "report.html").read_text(encoding="utf-8").split("What to reteach")[0],
    ):
        assert "Handed in lesson 04, and not lesson 03." in place
    assert "You handed in lesson 04" in (graded.out / "feedback" / "ed.html").read_text(encoding="utf-8")
    assert bool(graded.listed("Lesson 04 does not count")) == (stray is SOLVED_04 and not options)


def test_a_lesson_that_few_handed_in_is_pointed_out(tmp_path):
    graded = graded_with(tmp_path, CLASS | {f"class/{name}/04.ipynb": SOLVED_04 for name in ("ann", "bo")}, "class")
    assert list(graded.scores().values()) == [7, 7, 3, 3] and graded.listed("Lesson 04 counts", "2 of 4")
    assert graded.listed("missing") == [
        f"A lesson missing: {name}: Nothing was found for lesson 04." for name in ("cy", "di")
    ]


@pytest.mark.slow
def test_a_week_that_matches_nobody(tmp_path):
    graded = graded_with(tmp_path, CLASS, "class", "--lessons", "5")
    assert graded.listed("Lesson 05 counts", "0 of 4") and len(graded.listed("Handed in lesson 03")) == 4


def test_a_cover_sheet_is_not_a_lesson(tmp_path):
    extras = {"class/ann/cover sheet.pdf": "%PDF", "class/bo/04_winning.pdf": "%PDF", "class/cy/more.ipynb": "{"}
    graded = graded_with(tmp_path, CLASS | extras, "class", "--lessons", "3-4")
    assert [graded.statuses(name)["winner"] for name in ("ann", "bo", "cy")] == ["missing", "unreadable", "unreadable"]
    assert not graded_with(tmp_path, {}, "class", "--lessons", "3").listed("cover sheet")


def test_an_untouched_lesson_is_listed_with_what_came_beside_it(tmp_path):
    files = {"class/ed/04_winning.ipynb": UNTOUCHED_04, "class/ed/answers.pdf": "%PDF"}
    graded = graded_with(tmp_path, files, "class")
    assert graded.listed("Nothing attempted: ed") and graded.listed("Unreadable: ed", "answers.pdf")


def test_a_late_file_is_listed_only_if_it_counted(tmp_path):
    late = {"late/ann/03_turns.ipynb": lesson_03(1), "late/ed/03_turns.ipynb": lesson_03(1)}
    graded = graded_with(tmp_path, CLASS | late, "class", "late")
    assert graded.listed("Late") == ["Late, and counted: ed: late/ed/03_turns.ipynb"]
    sheet = graded.sheet("grades.csv")
    assert sheet[0] == ["student", "other", "place_mark", "whose_turn", "score", "out of", "id", "email", "late"]
    assert [row[-1] for row in sheet[1:]] == ["", "", "", "", "late"]
