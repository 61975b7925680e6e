"""Adjustments, regrades, zeros, a term's total, and the feedback that goes back to a platform."""

import csv
import io
import json
import zipfile
from contextlib import chdir

import nbformat
import pytest

from tests.support.classes import OTHER, WRONG_OTHER, graded_with, ipynb, lay_out, lesson_03, run, worksheet, zipped

pytestmark = pytest.mark.slow

HEADING = "student,exercise,points,comment\n"
ROSTER = "Name,Email,Student ID\nAnn Lee,ann@x.edu,007\nBo Ek,bo@x.edu,8\nCy Young,cy@x.edu,9\n"
CLASS = {"class/Ann Lee.ipynb": lesson_03(3), "class/Bo Ek.ipynb": lesson_03(0), "roster.csv": ROSTER}
OPTIONS = ("class", "--roster", "roster.csv", "--lessons", "3")


def adjusted(folder, sheet, *more):
    return graded_with(folder, CLASS | {"adjust.csv": sheet}, *OPTIONS, "--adjust", "adjust.csv", *more)


def unzipped(source):
    with zipfile.ZipFile(source) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_points_and_comments_reach_every_output(tmp_path):
    rows = ['Bo Ek,other,0.5,"<b>Close</b>, but"', "ann@x.edu,,2,=Late", "7,other,5,", "Cy Young,whose_turn,1,"]
    graded = adjusted(tmp_path, HEADING + "\n".join(rows))
    assert graded.scores() == {"Ann Lee": 2, "Bo Ek": 0.5, "Cy Young": 1}
    assert [row[-1] for row in graded.sheet("grades.csv")] == ["comments", "'=Late", "other: <b>Close</b>, but", ""]
    page = (graded.out / "feedback" / "Bo_Ek.html").read_text(encoding="utf-8")
    assert "0.5 of 3 points" in page and "&lt;b&gt;Close&lt;/b&gt;, but" in page
    assert graded.listed("Ann Lee", "5 for other, which is worth only 1")


@pytest.mark.parametrize(
    "sheet",
    [
        "Week 3\n\nStudent;Exercise;Points;Comment\nEk, Bo;OTHER ;0,5;Très près\n;;;\n".encode("cp1252"),
        "Comment\tPoints\tName\tExercise\r\nTrès près\t.5\t bo  ek \tother\r\n".encode("utf-16"),
        f"{HEADING}8.0,other,0.50,\nBo Ek,other,0.5,Très près\nBo Ek,other,,Très près".encode("utf-8-sig"),
    ],
)
def test_the_file_reads_as_spreadsheets_save_it(tmp_path, sheet):
    other = adjusted(tmp_path, sheet).students["Bo Ek"]["exercises"]["other"]
    assert (other["points"], other["comment"]) == (0.5, "Très près")


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        (HEADING + "\n\nBo Eck,other,1,", "row 4: There is no student called Bo Eck. Did you mean Bo Ek?"),
        (HEADING + "Bo Ek,othr,1,", "row 2: No exercise that counts is called othr. Did you mean other?"),
        (HEADING + "Bo Ek,winner,1,", "row 2: No exercise that counts"),
        (HEADING + ",other,1,", "row 2: It names no student"),
        (HEADING + "Bo Ek,other,-1,", "row 2: -1 is not a number of points"),
        (HEADING + "Bo Ek,,3/4,", "row 2: 3/4 is not a number of points"),
        (HEADING + "Bo Ek,other,+1,", "row 2: +1 is not a number of points"),
        (HEADING + "Bo Ek,other,0,5,Close", "row 2: It has more cells"),
        (HEADING + "Bo Ek,other,1,\nbo@x.edu,other,0,", "row 3: It gives 0, but adjust.csv, row 2 gives 1"),
        ("student,task,points\nBo Ek,other,1", "no column headed exercise"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_written(tmp_path, sheet, words):
    with chdir(lay_out(tmp_path, CLASS | {"adjust.csv": sheet})):
        result = run("grade", *OPTIONS, "--adjust", "adjust.csv", "--out", "out")
    assert result.exit_code == 1 and words in result.output
    assert list(tmp_path.glob("out/[!.]*")) == []


def test_adjustments_survive_a_regrade_which_says_what_changed(tmp_path):
    assert not graded_with(tmp_path, CLASS, *OPTIONS).listed("last run")
    assert adjusted(tmp_path, HEADING + "Bo Ek,other,0.5,Close").listed(
        "Bo Ek: from 0 to 0.5, since you gave 0.5 for other"
    )
    again = graded_with(tmp_path, {"class/Ann Lee.ipynb": lesson_03(2)}, *OPTIONS, "--zero-absent")
    assert again.scores() == {"Ann Lee": 2, "Bo Ek": 0.5, "Cy Young": 0}
    assert [each.partition(": ")[2] for each in again.listed("Scores that changed")] == [
        "Ann Lee: from 3 to 2, since whose_turn went from passed to not attempted",
        "Cy Young: from no score to 0, since they handed in nothing, and --zero-absent is on",
    ]
    cleared = adjusted(tmp_path, HEADING + "Bo Ek,other,remove,Remove")
    assert cleared.scores()["Bo Ek"] == 0 and cleared.listed("your points for other no longer count")
    assert "out_of" not in cleared.results and cleared.sheet("grades.csv")[0][-1] == "late"


def test_a_zero_is_never_given_for_work_that_could_not_be_read(tmp_path):
    files = CLASS | {"class/Bo Ek.ipynb": "{", "class/C Yung.ipynb": lesson_03(1)}
    graded = graded_with(tmp_path, files, *OPTIONS, "--zero-absent")
    assert graded.scores() == {"Ann Lee": 3, "Bo Ek": None, "C Yung": 1, "Cy Young": 0}
    assert graded.listed("given 0 may have handed in", "C Yung")
    assert "needs a --roster" in run("grade", tmp_path / "class", "--zero-absent", "--out", tmp_path / "o").output


def test_a_zero_leaves_an_excuse_or_a_grade_given_by_hand(tmp_path):
    export = "Student,ID,Week (1)\nPoints Possible,,6\nAnn Lee,11,\nBo Ek,12,EX\nCy Young,13,\n"
    files = {"class.zip": {"leeann_11_501_a.py": OTHER}, "export.csv": export}
    graded = graded_with(tmp_path, files, "class.zip", "--roster", "export.csv", "--zero-absent")
    assert [(row[1], row[3]) for row in graded.sheet("canvas.csv")[2:]] == [("11", "2"), ("13", "0")]
    assert graded.listed("Bo Ek: Canvas has EX, which stays")


def test_weeks_add_up_by_id_and_not_by_a_shared_name(tmp_path):
    first = {"leeann_11_501_a.ipynb": lesson_03(3), "leeann_12_502_a.ipynb": lesson_03(1), "ekbo_13_503_a.py": OTHER}
    second = {"leeann_12_602_a.ipynb": lesson_03(2), "newbo_13_603_a.py": WRONG_OTHER}
    with chdir(lay_out(tmp_path, {"1.zip": zipped(first), "2.zip": zipped(second)})):
        for week in "12":
            run("grade", f"{week}.zip", "--out", f"week{week}")
        said = run("total", "week1", "week2/results.json", "--out", "term.csv").output
        assert "leeann (11) is not in week2" in said and "Counted twice" in said
        assert "exists already" in run("total", "week1", "--out", "term.csv").output
        assert "given twice" in run("total", "week1", "./week1/", "--out", "other.csv").output
        assert "Did tictac grade write there" in run("total", ".", "--out", "other.csv").output
    assert [row[:6] for row in csv.reader(io.StringIO((tmp_path / "term.csv").read_text("utf-8-sig")))] == [
        ["student", "week1 (out of 3)", "week2 (out of 3)", "score", "out of", "id"],
        ["ekbo", "1", "0", "1", "6", "13"],
        ["leeann (11)", "3", "", "3", "6", "11"],
        ["leeann (12)", "1", "2", "3", "6", "12"],
    ]


def test_canvas_gets_each_file_back_under_its_own_name_and_kind(tmp_path):
    tricky = "def other(mark):\n    return '?'"
    download = {
        "leeann_LATE_11_501_03_turns.ipynb": ipynb("first = 1", tricky, "last = 1", minor=4),
        "ekbo_12_502_mine.py": WRONG_OTHER,
        "youngcy_13_503_all.zip": zipped({"a.py": OTHER}),
        "youngcy_13_504_cover.pdf": "%PDF",
    }
    files = {"class.zip": download, "adjust.csv": HEADING + '11,other,0.5,```<img src=x>\n12,,,"One\nTwo"'}
    graded = graded_with(tmp_path, files, "class.zip", "--adjust", "adjust.csv")
    returned = unzipped(graded.out / "canvas-feedback.zip")
    assert set(returned) == set(list(download)[:3])
    summary, first, answer, feedback, last = json.loads(returned["leeann_LATE_11_501_03_turns.ipynb"])["cells"]
    assert ["".join(cell["source"]) for cell in (first, answer, last)] == ["first = 1", tricky, "last = 1"]
    assert "Score: 0.5 of 3" in summary["source"] and feedback["source"].endswith(
        "From your instructor: ```<img src=x>\n````"
    )
    nbformat.validate(nbformat.v4.new_notebook(nbformat_minor=4) | {"cells": [summary, feedback]})
    script = returned["ekbo_12_502_mine.py"].decode()
    assert [line for line in script.splitlines() if line and line[0] != "#"] == WRONG_OTHER.splitlines()
    assert "# Two" in script
    assert b"Feedback for youngcy" in unzipped(io.BytesIO(returned["youngcy_13_503_all.zip"]))["feedback.html"]


def test_moodle_gets_a_folder_for_each_member_and_the_comments(tmp_path):
    heading = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed,Feedback comments"
    rows = [
        'Participant 1,Ann_Marie Lee,Submitted,Red,,10,Yes,Earlier words<p class="tictac">Withdrawn</p>',
        "Participant 2,Bo Ek,Submitted,Red,,10,Yes,<p>Theirs</p>",
        "Participant 3,Cy Young,No submission,Blue,,10,Yes,",
    ]
    files = {
        "class.zip": {"Red_3_assignsubmission_file/a.ipynb": lesson_03(3)},
        "sheet.csv": worksheet(*rows, heading=heading),
        "adjust.csv": HEADING + "Ann_Marie Lee,other,0,<i>Yours?\nBo Ek,,,a < b",
    }
    graded = graded_with(tmp_path, files, "class.zip", "--worksheet", "sheet.csv", "--adjust", "adjust.csv")
    assert [(row[4], row[7]) for row in graded.sheet("moodle.csv")[1:]] == [
        ("6.67", "Earlier words<p>[tictac]<br>\nother: &lt;i&gt;Yours?<br>\n[/tictac]</p>"),
        ("10.00", "<p>Theirs</p><p>[tictac]<br>\na &lt; b<br>\n[/tictac]</p>"),
        ("", ""),
    ]
    returned = unzipped(graded.out / "moodle-feedback.zip")
    assert list(returned) == [f"{who}_assignsubmission_file_/feedback.html" for who in ("Ann Marie Lee_1", "Bo Ek_2")]
    assert [b"Yours?" in page for page in returned.values()] == [True, False]
    assert not (graded_with(tmp_path, {}, "class.zip").out / "moodle-feedback.zip").exists()  # 3 is Cy's id too.
