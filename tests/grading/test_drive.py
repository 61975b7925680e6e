"""A folder from Google Drive or Classroom, and other ways in which a name or an encoding can mislead."""

import pytest

from tests.support.classes import OTHER, WRONG_OTHER, graded_with, ipynb, lesson_03
from tests.support.marking import mark, marks_in

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("remembered_marking")]

DRIVE = "Tic Tac Toe 7B-20260302T101500Z-1-001.zip"
COPIES = ["03_turns.ipynb", "03_turns (1).ipynb", "03_turns(2).ipynb", "03_turns", "03_turns.ipynb (1)"]
COPIES += ["Copia de 03_turns.ipynb", "Copia de 03_turns (1).ipynb", "Kopie von 03_turns", "03_turns.ipynb のコピー"]


@pytest.mark.parametrize(
    ("name", "top", "more"),
    [
        (DRIVE, "Tic Tac Toe 7B", []),
        (DRIVE, "Tic Tac Toe 7B", ["late"]),
        ("saved.zip", "Week 4", []),
        ("all.zip", "7B", []),
    ],
)
def test_each_copy_with_no_name_has_a_row(tmp_path, name, top, more):
    files = {name: {f"{top}/{each}": lesson_03(1) for each in COPIES}, "late/03_turns.ipynb": lesson_03(1)}
    graded = graded_with(tmp_path, files, name, *more)
    assert list(graded.scores().values()) == [1] * (len(COPIES) + len(more))
    assert len(graded.listed("does not say whose it is")) >= len(COPIES)


def test_classrooms_copies_go_to_the_students_that_they_name(tmp_path):
    names = ["Ann Lee - 03_turns.ipynb", "Bo Ek - 03_turns", "03_turns - Cy Young.ipynb", "03_turns.ipynb"]
    files = {DRIVE: {f"Week 4/{name}": lesson_03(passes) for passes, name in enumerate(names)}}
    graded = graded_with(tmp_path, files | {"r.csv": "Ann Lee\nBo Ek\nCy Young\nDi Fox"}, DRIVE, "--roster", "r.csv")
    assert graded.scores() == {"03_turns": 3, "Ann Lee": 0, "Bo Ek": 1, "Cy Young": 2, "Di Fox": None}


def test_scripts_stay_apart_while_names_are_put_in_front_of_them(tmp_path):
    files = {f"d/{name}": OTHER for name in ("03_turns.py", "Olga Oh 03_turns (1).py", "Xi Xu - 03_turns (2).py")}
    assert list(graded_with(tmp_path, files, "d").students) == ["03_turns", "Olga Oh", "Xi Xu"]


def test_one_file_name_in_two_sections_is_two_students(tmp_path):
    files = {f"class/section {each}/{name}": OTHER for each in "AB" for name in ("03_turns.py", "03_turns (1).py")}
    assert len(graded_with(tmp_path, files, "class").students) == 4


def test_files_that_are_joined_by_a_name_alone_are_listed(tmp_path):
    files = {
        "class/Ann - 03_turns.py": OTHER,
        "class/Ann - 03_turns (1).py": WRONG_OTHER,
        "class/Bo - 03_turns.py": OTHER,
    }
    [listed] = graded_with(tmp_path, files, "class").listed("Check who this is")
    assert "Ann: These were taken as one student's" in listed


def test_a_mark_follows_a_file_whose_number_changes_in_the_next_download(tmp_path):
    first, second = ipynb(WRONG_OTHER, "a = 1"), ipynb(WRONG_OTHER, "b = 2")
    out = graded_with(tmp_path, {DRIVE: {"W/03_turns.ipynb": first, "W/03_turns (1).ipynb": second}}, DRIVE).out
    mark(out, "03_turns", "other", comment="First")
    graded_with(tmp_path, {DRIVE: {"W/03_turns.ipynb": second, "W/03_turns (1).ipynb": first}}, DRIVE)
    assert marks_in(out) == {("03_turns (1)", "other"): (None, "First")}


@pytest.mark.parametrize(
    ("folder", "given", "is_late"),
    [
        ("late_autumn/class", "late_autumn/class", False),
        ("late_autumn", "late_autumn", False),
        ("term/Late Bloomers", "term", False),
        ("late", "late", True),
        ("class/Late work", "class", True),
    ],
)
def test_only_a_folder_of_late_work_is_late(tmp_path, folder, given, is_late):
    graded = graded_with(tmp_path, {f"{folder}/{name}.py": OTHER for name in ("ann", "bo")}, given)
    assert [each["late"] for each in graded.students.values()] == [is_late] * 2


@pytest.mark.parametrize(
    ("encoding", "comment"),
    [
        ("cp1250", "Příliš žluťoučký kůň"),
        ("cp1251", "Возвращает другого игрока"),
        ("gbk", "如果是X就返回O"),
        ("cp1252", "à toi de jouer, dernière case"),
    ],
)
@pytest.mark.sweep
def test_a_script_in_an_older_encoding_is_read_and_the_guess_is_listed(tmp_path, encoding, comment):
    script = f"def other(mark):\n    # {comment}\n    return 'O' if mark == 'X' else 'X'\n"
    graded = graded_with(tmp_path, {"class/ann.py": script.encode(encoding), "class/bo.py": script}, "class")
    assert graded.scores() == {"ann": 1, "bo": 1} and comment in (graded.out / "feedback/ann.html").read_text("utf-8")
    assert [each.split(": ")[1] for each in graded.listed("Not saved as UTF-8")] == ["ann"]


def test_a_script_that_names_its_encoding_needs_no_guess(tmp_path):
    script = "# -*- coding: cp1250 -*-\ndef other(hráč): return 'XO'.replace(hráč, '')"
    graded = graded_with(
        tmp_path, {"class/ann.py": script.encode("cp1250"), "class/bo.py": b"\x81\x00\xff\x90" * 9}, "class"
    )
    assert "hráč" in (graded.out / "feedback/ann.html").read_text("utf-8") and not graded.listed("Not saved as")
    assert graded.scores() == {"ann": 1, "bo": None} and graded.listed("bo.py", "unknown encoding")
