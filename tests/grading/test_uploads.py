"""What goes back to Canvas and Moodle."""

import csv
import io

import pytest

from tests.support.classes import graded_with, lesson_03, worksheet
from tictac.grading import GradingError
from tictac.grading.platforms.moodle import Worksheet

pytestmark = pytest.mark.usefixtures("remembered_marking")

CANVAS = {
    "leeann_1001_55501_a.ipynb": lesson_03(3),
    "parkbo_LATE_1002_55502_a.ipynb": lesson_03(1),
    "ngcy_1003_55503_a.pdf": "%PDF",
}
EXPORT = (
    "Student,ID,SIS User ID,Section,Week 2 (41),Week 3 (42),Current Score\n,,,,Manual Posting,,\n"
    '    Points Possible,,,,10.00,100.00,(read only)\n"Lee, Ann",1001,1002,A,7,100.00,\n'
    '"Park, Bo",1002,1001,A,7,80.00,\n"Ng, Cy",1003,s3,A,7,55.00,\n"Roy, Di",1004,s4,A,7,,\n"Student, Test",9,,A,,,\n'
)
MOODLE = {"Ann Lee_101_assignsubmission_file_/a.ipynb": lesson_03(1), "Cy Ng_103_assignsubmission_file_/a.py": "x = 1"}
ENGLISH = worksheet(
    "Participant 101,Ann Lee,Submitted,,30.00,Yes,", "Participant 102,Bo Park,No submission,,30.00,Yes,"
)
GERMAN = worksheet(
    "Teilnehmer/in101;Ann Lee;Abgegeben;;30,00;Ja;",
    "Teilnehmer/in102;Bo Park;Keine Abgabe;;30,00;Ja;",
    heading="ID;Vollständiger Name;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;Feedback als Kommentar",
)
UNKNOWN = GERMAN.replace("Vollständiger Name;Status;Bewertung;Bestwertung", "Koko nimi;Tila;Arvosana;Maksimi")


def with_week(sheet, *more):
    heading, *rows = sheet.split("\n")
    return "\n".join([";".join([heading, "Woche", *more]), *(";".join([row, "2", *more]) for row in rows)])


@pytest.mark.slow
def test_canvas_is_scaled_by_its_export_and_says_what_would_change(tmp_path):
    files = {"c.zip": CANVAS, "r.csv": EXPORT}
    graded = graded_with(tmp_path, files, "c.zip", "--roster", "r.csv", "--assignment", "week 3")
    assert graded.sheet("canvas.csv") == [
        ["Student", "ID", "Section", "Week 3 (42)"],
        ["Points Possible", "", "", "100"],
        ["Lee, Ann", "1001", "", "100"],
        ["Park, Bo", "1002", "", "33.33"],
    ]
    assert graded.listed("would change") == [
        "Grades that the upload would change: Park, Bo: from 80.00 to 33.33, in Canvas"
    ]
    assert graded.scores() == {"Lee, Ann": 3, "Ng, Cy": None, "Park, Bo": 1, "Roy, Di": None}
    assert not graded.listed("Before you upload")


@pytest.mark.parametrize(
    ("options", "top", "advice"),
    [
        (["--out-of", "7.5"], "7.5", None),
        ([], "3", "Make the assignment worth 3 points, or regrade with --out-of"),
        (["--roster", "r.csv", "--assignment", "Week 9", "--out-of", "4"], "4", '"Week 2 (41)" or "Week 3 (42)"'),
        (["--roster", "r.csv", "--assignment", "Week 2", "--out-of", "5"], "5", "the assignment is worth 10"),
    ],
)
def test_the_scale_of_canvas_is_set_or_asked_for(tmp_path, options, top, advice):
    graded = graded_with(tmp_path, {"c.zip": CANVAS, "r.csv": EXPORT}, "c.zip", *options)
    assert [row[3] for row in graded.sheet("canvas.csv")[1:3]] == [top, top]
    assert graded.listed("Before you upload", advice) if advice else not graded.listed("Before you upload")


@pytest.mark.parametrize(
    ("export", "options", "cause"),
    [
        (EXPORT, [], "which assignment"),
        (EXPORT, ["--assignment", "Wek 3"], "which assignment"),
        (EXPORT.replace('",100', '",200'), ["--assignment", "Week 3"], "another course's"),
    ],
)
def test_no_canvas_file_for_an_assignment_that_is_in_doubt(tmp_path, export, options, cause):
    graded = graded_with(tmp_path, {"c.zip": CANVAS, "r.csv": export}, "c.zip", "--roster", "r.csv", *options)
    assert not (graded.out / "canvas.csv").exists() and graded.listed("no canvas.csv", cause)


@pytest.mark.parametrize("entry", ["anon_42xYz_55501_a.ipynb", "LATE_anon_42713_55501_a.ipynb"])
def test_an_anonymous_download_gets_no_canvas_file(tmp_path, entry):
    graded_with(tmp_path, {"c.zip": CANVAS}, "c.zip")
    graded = graded_with(tmp_path, {"c.zip": {entry: lesson_03(3)}}, "c.zip")
    assert not (graded.out / "canvas.csv").exists() and "no canvas.csv, because the download is anon" in graded.terminal


@pytest.mark.parametrize(
    ("text", "grade"),
    [
        (ENGLISH.encode("utf-8-sig"), "10.00"),
        (ENGLISH.replace("\n", "\n,,,points\n", 1).encode(), "10.00"),
        (GERMAN.encode("cp1252"), "10,00"),
        *((each.encode(), "10,00") for each in (with_week(GERMAN), UNKNOWN, with_week(UNKNOWN))),
    ],
)
def test_a_moodle_worksheet_is_filled_in(tmp_path, text, grade):
    graded = graded_with(tmp_path, {"m.zip": MOODLE, "w.csv": text}, "m.zip", "--worksheet", "w.csv")
    rows = graded.sheet("moodle.csv")
    assert [(row[1], row[3], row[6]) for row in rows[1:]] == [("Ann Lee", grade, ""), ("Bo Park", "", "")]
    assert bool(graded.listed("not in UTF-8")) == (b"\xe4" in text)
    assert all(rows[0]) and graded.listed("Cy Ng", "matches nobody")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ENGLISH.replace("30.00", "Pass"), "graded in points"),
        (with_week(UNKNOWN.replace("30,00", "Pass")), "graded in points"),
        (with_week(UNKNOWN, "Raum"), "could have its grades in 'Arvosana' or 'Feedback als Kommentar'"),
        (UNKNOWN.replace("Maksimi", "Woche;Maksimi").replace(";30", ";2;30"), "as Moodle wrote them"),
        (ENGLISH.replace("102", "101"), "two different rows for Participant 101"),
    ],
)
def test_a_worksheet_that_cannot_be_filled_in_safely_is_refused(tmp_path, text, cause):
    (tmp_path / "sheet.csv").write_text(text, encoding="utf-8")
    with pytest.raises(GradingError, match=cause):
        Worksheet.read(tmp_path / "sheet.csv")


def test_only_our_grades_change_in_a_worksheet(tmp_path):
    sheet = worksheet(
        'Participant 101,Ann Lee,Submitted for grading - 2 days late,25.00,30.00,Yes,"- good work\n +1 "',
        "Participant 102,Bo Park,No submission,12.5,30.00,Yes, =see me",
        "Participant 103,Cy Ng,Submitted,4.00,30.00,No,-",
    )
    download = MOODLE | {"Cy Ng_103_assignsubmission_file_/a.ipynb": lesson_03(3)}
    graded = graded_with(tmp_path, {"m.zip": download, "w.csv": sheet}, "m.zip", "--worksheet", "w.csv")
    assert graded.sheet("moodle.csv") == list(csv.reader(io.StringIO(sheet.replace("25.00", "10.00"))))
    assert graded.listed("Ann Lee: from 25.00 to 10.00") and graded.listed("Late, and counted: Ann Lee")
    assert graded.listed("left out", "Cy Ng", "locked")


def test_a_worksheet_with_its_columns_moved(tmp_path):
    sheet = "\n".join(",".join(reversed(line.split(","))) for line in ENGLISH.split("\n"))
    graded = graded_with(tmp_path, {"m.zip": MOODLE, "w.csv": sheet}, "m.zip", "--worksheet", "w.csv")
    assert graded.sheet("moodle.csv")[1] == ["", "Yes", "30.00", "10.00", "Submitted", "Ann Lee", "Participant 101"]


def test_another_weeks_worksheet_is_not_filled_in(tmp_path):
    files = {"m.zip": MOODLE, "w.csv": ENGLISH.replace("t 10", "t 20")}
    graded = graded_with(tmp_path, files, "m.zip", "--worksheet", "w.csv")
    assert not (graded.out / "moodle.csv").exists() and graded.listed("the worksheet is for another assignment")
