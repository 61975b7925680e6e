"""No mark is lost, or counts for work that it was not given for."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import chdir, closing
from dataclasses import replace

import pytest

from tests.support.classes import OTHER, WRONG_OTHER, Graded, graded_with, ipynb, lay_out, lesson_03, run, worksheet
from tests.support.marking import ask, mark, marks_in
from tests.support.programs import program
from tictac.grading import GradingError, command, publishing
from tictac.grading.marks import store
from tictac.grading.marks.store import open_store

pytestmark = pytest.mark.usefixtures("remembered_marking")

HEADING = "student,exercise,points,comment\n"
ROSTER = "Name,Email\nAnn Lee,ann@x.edu\nBo Ek,bo@x.edu\nCy Young,cy@x.edu\n"
CLASS = {"class/Ann Lee.ipynb": lesson_03(3), "class/ek_bo.ipynb": lesson_03(0), "roster.csv": ROSTER}
OPTIONS = ("class", "--roster", "roster.csv", "--lessons", "3")
CLOSE = {("Bo Ek", "other"): (0.5, "Close")}


@pytest.fixture
def out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    out = graded_with(tmp_path, CLASS, *OPTIONS).out
    mark(out, "Bo Ek", "other", points=0.5, comment="Close")
    assert marks_in(out) == CLOSE
    return out


def regraded(out, *arguments):
    return Graded(out, *arguments, command="regrade")


def everything_in(out):
    return {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}


@pytest.mark.slow
def test_forgetting_the_roster_keeps_the_marks(out):
    Graded(out, "class")
    assert marks_in(out) == {("ek_bo", "other"): (0.5, "Close")}
    mark(out, "ek_bo", "", comment="See me")
    Graded(out, *OPTIONS)
    assert marks_in(out) == CLOSE | {("Bo Ek", ""): (None, "See me")}


@pytest.mark.slow
def test_forgetting_the_course_is_refused_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(lay_out(tmp_path, {"class/ann.py": "def free_edges(board): return []\n" + OTHER}))
    run("course", "new", "ours")
    out = Graded(tmp_path / "out", "class", "--course", "ours").out
    mark(out, "ann", "free_edges", points=1)
    before = everything_in(out)
    refused = run("grade", "class", "--out", "out")
    assert refused.exit_code == 1 and "free_edges" in refused.output and "tictac regrade out" in refused.output
    assert everything_in(out) == before
    assert Graded(out, "class", "--set-aside").listed("Kept for you", "free_edges") and not marks_in(out)
    regraded(out, "--course", "ours")
    assert marks_in(out) == {("ann", "free_edges"): (1, "")}


@pytest.mark.parametrize("roster", [OPTIONS[1:3], ()])
def test_grading_only_late_work_keeps_the_marks_for_the_next_run(out, roster):
    late = graded_with(out.parent, {"late/Cy Young.ipynb": lesson_03(1)}, "late", *roster)
    assert not marks_in(out) and late.listed("1 mark for Bo Ek, whose work is not in this run")
    assert not late.listed("has changed since")
    regraded(out, "class", *OPTIONS[1:3])
    assert marks_in(out) == CLOSE


@pytest.mark.parametrize("renamed", ["ek_bo.ipynb", "bo.ek@new.edu.ipynb"])
def test_an_email_can_change(out, renamed):
    os.rename("class/ek_bo.ipynb", f"class/{renamed}")
    graded_with(out.parent, {"roster.csv": ROSTER.replace("bo@x", "bo.ek@new")}, *OPTIONS)
    assert marks_in(out) == CLOSE


@pytest.mark.slow
def test_namesakes_on_moodle_keep_their_own_marks(tmp_path):
    download = {f"Ann Lee_{id}_assignsubmission_file/a.py": WRONG_OTHER for id in (12, 13)}
    sheet = worksheet(*(f"Participant {id},Ann Lee,Submitted,,10,Yes," for id in (12, 13)))
    out = graded_with(tmp_path, {"c.zip": download, "w.csv": sheet}, "c.zip", "--worksheet", "w.csv").out
    mark(out, "Ann Lee (12)", "other", comment="First")
    mark(out, "Ann Lee (13)", "other", comment="Second")
    both = marks_in(out)
    graded_with(tmp_path, {"13.zip": dict(list(download.items())[1:])}, "13.zip")
    assert marks_in(out) == {("Ann Lee", "other"): (None, "Second")}
    for options in ([], ["--worksheet", "w.csv"]):
        graded_with(tmp_path, {}, "c.zip", *options)
        assert marks_in(out) == both


@pytest.mark.slow
def test_another_student_with_the_same_name_or_the_same_file_gets_no_mark(out):
    files = {"other/Bo Ek.ipynb": ipynb(WRONG_OTHER, "x = 1"), "other/Di.ipynb": lesson_03(0)}
    files["r.csv"] = "Name,Email\nBo Ek,bo@x.edu\nBo Ek,ek@x.edu\nDi,di@x.edu"
    os.rename(lay_out(out.parent, files) / "other/Bo Ek.ipynb", "other/ek@x.edu.ipynb")
    assert not Graded(out, "other", "--roster", "r.csv").listed("has changed since") and not marks_in(out)


@pytest.mark.slow
def test_the_marks_on_work_that_matched_nobody_follow_it_when_it_is_renamed(out):
    graded_with(out.parent, {"class/C Yung.ipynb": lesson_03(1)}, *OPTIONS)
    mark(out, "C Yung", "other", comment="Whose?")
    os.rename("class/C Yung.ipynb", "class/Cy Young.ipynb")
    for _ in range(2):
        regraded(out)
        assert marks_in(out) == CLOSE | {("Cy Young", "other"): (None, "Whose?")}


def test_each_file_of_adjustments_adds_to_the_marks(out):
    files = {"a.csv": HEADING + "Ann Lee,other,0,One\nBo Ek,other,,Closer", "b.csv": HEADING + "Ann Lee,other,3/4,"}
    graded_with(out.parent, files, *OPTIONS, "--adjust", "a.csv", "--adjust", "b.csv")
    both = {("Ann Lee", "other"): (0.75, "One"), ("Bo Ek", "other"): (0.5, "Closer")}
    assert marks_in(out) == both
    lay_out(out.parent, {"c.csv": HEADING + "Cy Young,,1,\nBo Ek,other,remove,", "none.csv": HEADING})
    regraded(out, "--adjust", "c.csv")
    regraded(out, "--adjust", "none.csv")
    assert marks_in(out) == both | {("Cy Young", ""): (1, ""), ("Bo Ek", "other"): (None, "Closer")}
    assert ask(out, "undo")["said"].startswith("Undone: 2 marks") and marks_in(out) == both


def test_a_file_that_is_given_again_neither_undoes_the_review_nor_marks_new_work(out):
    options = (*OPTIONS, "--adjust", "a.csv")
    graded_with(out.parent, {"a.csv": HEADING + "Ann Lee,other,0,\nBo Ek,,1,"}, *options)
    mark(out, "Ann Lee", "other", points=0.25)
    again = graded_with(out.parent, {"class/ek_bo.ipynb": lesson_03(3)}, *options)
    assert again.scores() == {"Ann Lee": 2.25, "Bo Ek": 3, "Cy Young": None} and again.listed("imported before")


def test_nor_does_an_older_file_and_a_changed_one_is_noticed(out):
    lay_out(out.parent, {"a.csv": HEADING + "Ann Lee,other,0.5,", "b.csv": HEADING + "Ann Lee,other,0.75,"})
    for name in ("a.csv", "b.csv", "a.csv"):
        regraded(out, "--adjust", name)
    lay_out(out.parent, {"a.csv": HEADING + "Ann Lee,other,0,"})
    assert regraded(out).listed("a.csv has changed") and marks_in(out)["Ann Lee", "other"] == (0.75, "")


@pytest.mark.parametrize(
    "rows",
    [
        'Ann Lee,other,1,"Good\nBo Ek,other,0,Copied\nCy Young,,0,',
        'Ann Lee,other,1,"Good\nBo Ek,other,0,"Copied, I think"',
        'Ann Lee,other,1,"Good\nBo Ek,other,0,Copied"',
        'Ann Lee,other,1,"Good\nbo@x.edu,,,Copied"\n',
    ],
)
def test_a_quote_that_is_left_open_is_refused_by_row(out, rows):
    lay_out(out.parent, {"a.csv": HEADING + rows})
    refused = run("regrade", out, "--adjust", "a.csv")
    assert refused.exit_code == 1 and "row 2: A quote is not closed" in refused.output and marks_in(out) == CLOSE


def test_a_comment_of_several_lines_may_name_a_student(out):
    comment = "Good.\nBo Ek, your partner, did well too."
    graded_with(out.parent, {"a.csv": HEADING + f'Ann Lee,,,"{comment}" '}, *OPTIONS, "--adjust", "a.csv")
    assert marks_in(out)["Ann Lee", ""] == (None, comment)


def test_new_work_gets_its_own_verdict_and_the_old_mark_can_be_applied_again(out):
    mark(out, "Bo Ek", "", points=1)
    lay_out(out.parent, {"late/Bo Ek.ipynb": lesson_03(3)})
    again = regraded(out, "late")
    assert again.scores()["Bo Ek"] == 3 and not marks_in(out)
    assert again.listed("has changed since", "Bo Ek: other. Your mark (0.5, “Close”)")
    assert again.listed("has changed since", "Bo Ek: the whole score. Your mark (1)")
    ask(out, "again", "Bo Ek", "other")
    ask(out, "seen", "Bo Ek", "")
    assert marks_in(out) == CLOSE and not regraded(out).listed("has changed since")


def test_a_mark_stays_when_only_the_rest_of_the_file_changes(out):
    graded_with(out.parent, {"class/ek_bo.ipynb": ipynb("x = 1", "\n\n" + WRONG_OTHER, "y = 2")}, *OPTIONS)
    assert marks_in(out) == CLOSE


@pytest.mark.slow
def test_a_change_in_an_imported_file_is_new_work(tmp_path):
    files = {"class/ann/a.py": "import mine\ndef other(mark): return mine.go(mark)", "class/bo/a.py": OTHER}
    out = graded_with(tmp_path, files | {"class/ann/mine.py": "def go(mark): return mark"}, "class").out
    mark(out, "ann", "other", points=0.5)
    assert graded_with(tmp_path, {"class/ann/mine.py": OTHER + "go = other"}, "class").scores()["ann"] == 1


@pytest.mark.slow
def test_next_weeks_work_does_not_go_under_a_whole_score(out):
    mark(out, "Bo Ek", "other", points=None, comment="")
    mark(out, "Ann Lee", "", points=1)
    assert "tictac regrade" in run("grade", *OPTIONS[:-1], "4", "--out", out).output
    assert Graded(out, *OPTIONS[:-1], "3-4").scores()["Ann Lee"] == 3


@pytest.mark.slow
def test_a_second_grading_at_once_is_refused_and_a_mark_given_meanwhile_is_kept(out, monkeypatch):
    real, said = command.graded_class, []

    def meanwhile(*arguments, **options):
        second = [sys.executable, "-m", "tictac", "regrade", out]
        said.append(subprocess.run(second, capture_output=True, text=True).stderr)
        mark(out, "Ann Lee", "", comment="Meanwhile")
        return real(*arguments, **options)

    monkeypatch.setattr(command, "graded_class", meanwhile)
    regraded(out)
    assert "Another tictac is grading" in said[0] and marks_in(out) == CLOSE | {("Ann Lee", ""): (None, "Meanwhile")}


def test_a_full_disk_loses_nothing(out):
    with open_store(out) as full:
        full._sql("PRAGMA max_page_count = 1")  # It is then no larger than the file is.
        review = publishing.Publisher(out, full)
        [(_, some)] = full.history(2**60, 1)[0].edits
        with pytest.raises(GradingError, match="disk is full"), store.explained(out), full.transaction():
            full.write("review", [(None, replace(some, comment="x" * 9000))] * 99)
        review.publish()
    assert marks_in(out) == CLOSE


def test_total_sees_a_mark_that_a_killed_review_had_not_written_out(out):
    mark(out, "Bo Ek", "", publish=False, points=2)
    run("total", out, "--out", "term.csv")
    assert "Bo Ek,2,2,3" in (out.parent / "term.csv").read_text("utf-8-sig")


def test_a_shared_mark_is_corrected_once_and_leaves_a_students_own(tmp_path):
    out = graded_with(tmp_path, {f"class/{name}.py": WRONG_OTHER for name in ("ann", "bo")}, "class").out
    mark(out, "bo", "other", points=0, comment="Yours")
    for comment in ("Swpa them", "Swap them"):
        mark(out, ["ann", "bo"], "other", "answer", points=0.5, comment=comment)
    corrected = {("ann", "other"): (0.5, "Swap them"), ("bo", "other"): (0, "Swap them\nYours")}
    assert marks_in(out) == corrected
    graded_with(tmp_path, {"class/cy.py": WRONG_OTHER}, "class")
    assert marks_in(out) == corrected


def test_typing_is_one_change_and_a_late_version_does_not_win(out):
    for version, comment in [(1, "N"), (3, "New"), (2, "Ne")]:
        ask(out, "mark", "Bo Ek", "other", edit="one", version=version, scope="", values={"comment": comment})
    assert marks_in(out) == {("Bo Ek", "other"): (0.5, "New")}
    newest, first = ask(out, "history")["history"]["changes"]
    assert newest["text"] == "Bo Ek, other: from 0.5, “Close” to 0.5, “New”."
    ask(out, "undo")
    assert marks_in(out) == CLOSE
    ask(out, "undo")
    assert not marks_in(out) and ask(out, "undo")["said"] == "There is nothing to undo."
    ask(out, "undo", change=ask(out, "history")["history"]["changes"][1]["id"])
    assert marks_in(out) == {("Bo Ek", "other"): (0.5, "New")} and first["id"] < newest["id"]


def test_regrade_repeats_the_options_after_a_move_and_says_what_is_gone(out, tmp_path_factory):
    regraded(out, "--zero-absent")
    moved = shutil.copytree(out.parent, tmp_path_factory.mktemp("moved") / "week")
    shutil.rmtree("class")
    with chdir(moved.parent):
        assert regraded(moved / "out").scores() == {"Ann Lee": 3, "Bo Ek": 0.5, "Cy Young": 0}
    assert "class, which is gone" in run("regrade", out).output
    assert regraded(out, moved / "class").scores()["Ann Lee"] == 3
    assert "is not a folder that `tictac grade`" in run("regrade", "nowhere").output


@pytest.mark.slow
def test_late_work_does_not_change_how_the_class_is_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"7B/03_turns.py": OTHER, "7B/03_turns (1).py": WRONG_OTHER, "late/Cy.py": OTHER}
    first = graded_with(tmp_path, files, "7B")
    assert regraded(first.out, "late").scores() == first.scores() | {"Cy": 1} and len(first.students) == 2


@pytest.mark.parametrize("name", ["results.json", "grades.csv", "feedback/Bo_Ek.html"])
def test_an_edit_to_a_result_is_never_overwritten(out, name):
    (out / name).write_bytes((out / name).read_bytes() + b" ")
    before = everything_in(out)
    assert f"{name} that tictac did not write, or that has been changed" in run("regrade", out).output
    assert everything_in(out) == before


def test_a_store_that_is_newer_or_damaged_is_left_alone_and_a_lost_one_comes_back(out):
    path = out / store.FILE_NAME
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 2")
    assert "newer tictac" in run("regrade", out).output
    path.write_bytes(b"Not a database. " * 99)
    assert "is damaged" in run("grade", *OPTIONS, "--out", out).output and path.read_bytes().startswith(b"Not")
    path.unlink()
    assert "`tictac grade` command once more" in run("review", out).output
    Graded(out, *OPTIONS)
    assert marks_in(out) == CLOSE


@pytest.mark.slow
def test_half_a_program_gives_no_score_anywhere_and_all_its_code_is_shown(tmp_path):
    long = "input('Enter')\n" + "".join(f"unused_{number} = {number}\n" for number in range(1500))
    files = {"class/ann/game.py": long, "class/ann/notes.py": "kept = 'beside'", "class/bo/game.py": program("plain")}
    out = graded_with(tmp_path, files, "class", "--programs").out
    for page in ("report.html", "feedback/ann.html"):
        assert all(each in (out / page).read_text("utf-8") for each in ("unused_1499", "beside"))
    for exercise, score, left in [("rules", None, 1), ("input", 2, 0)]:
        mark(out, "ann", exercise, points=1)
        report = (out / "report.html").read_text("utf-8")
        assert json.loads((out / "results.json").read_bytes())["students"][0]["score"] == score
        assert f"<b>{left}</b> to judge by hand" in report and f'">{score or "none"}</button></td></tr>' in report


def test_the_digests_that_stored_marks_depend_on_do_not_change(out):
    with open_store(out) as stored:
        row = publishing.Publisher(out, stored).current().book.rows[1]
    assert [row.grades["other"].work, row.grades["whose_turn"].work, row.work] == [
        "74e097f0d4a1ccb1d43f",
        "1d8fc6ceb1f94c6326d6",
        "72986908ff6556c11e5f",
    ]
