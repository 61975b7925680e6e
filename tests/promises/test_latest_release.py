"""What release fc25e01 stored still opens. The release comes from git's history."""

import shutil

import pytest

import tictac
from tests.support.classes import OTHER, WRONG_OTHER, Graded, graded_with, lay_out, run, worksheet, zipped
from tests.support.marking import mark, marks_in
from tests.support.releases import python

WORK = {f"{who}_assignsubmission_file/a.py": WRONG_OTHER for who in ("Ann Lee_1", "Ann Lee_2", "Bo Ek_3")}
ROWS = [
    f"Participant {id},{name},Submitted,,3,Yes," for id, name in enumerate(["Ann Lee", "Ann Lee", "Bo Ek", "Cy"], 1)
]
# As its report saved it.
ADJUSTMENTS = (
    '\ufeff"student","exercise","points","comment"\r\n"Ann Lee (1)","other","0.5","\'=Close, ""Zoë""\nTwo"\r\n'
    '"Ann Lee (2)","","2",""\r\n"Bo Ek","whose_turn","","Try it"\r\n"Bo Ek","other","1",""\r\n"Cy","","1","Ill"\r\n'
)
OPTIONS = ("c.zip", "--worksheet", "w.csv")


@pytest.fixture(scope="module")
def graded_by_it(latest_release, tmp_path_factory):
    files = {"c.zip": zipped(WORK), "w.csv": worksheet(*ROWS), "adjustments.csv": ADJUSTMENTS}
    folder = lay_out(tmp_path_factory.mktemp("old"), files)
    python(latest_release, folder, "-m", "tictac", "grade", *OPTIONS, "--adjust", "adjustments.csv", "--out", "out")
    assert len(marks_in(folder / "out")) == 5
    return folder


@pytest.fixture
def out(graded_by_it, tmp_path, monkeypatch, remembered_marking):
    monkeypatch.chdir(shutil.copytree(graded_by_it, tmp_path / "week"))
    return tmp_path / "week" / "out"


@pytest.mark.parametrize("lost", ["", "report.html"])
def test_its_marks_are_migrated(out, lost):
    before, results = marks_in(out), (out / "results.json").read_bytes()
    assert "`tictac grade` command once more" in run("review", out).output
    if lost:
        (out / lost).unlink()
    assert not Graded(out, *OPTIONS).listed("since") and marks_in(out) == before
    assert (out / "before-upgrade" / "results.json").read_bytes() == results
    Graded(out, command="regrade")
    assert marks_in(out) == before


def test_its_adjustments_file_gives_the_same_marks_and_may_be_given_again(out):
    before = marks_in(out)
    assert marks_in(Graded(out.parent / "fresh", *OPTIONS, "--adjust", "adjustments.csv").out) == before
    Graded(out, *OPTIONS)
    mark(out, "Bo Ek", "other", points=0)
    Graded(out, *OPTIONS, "--adjust", "adjustments.csv")
    assert marks_in(out) == before | {("Bo Ek", "other"): (0, "")}


def test_its_marks_wait_for_a_student_who_is_absent_and_do_not_go_to_new_work(out):
    before, (first, _, bo) = marks_in(out), WORK
    graded = graded_with(out.parent, {"late.zip": {first: OTHER, bo: WRONG_OTHER}}, "late.zip")
    assert set(marks_in(out)) == {("Bo Ek", "other"), ("Bo Ek", "whose_turn")} and graded.listed("Your mark (0.5")
    Graded(out, *OPTIONS)
    assert marks_in(out) == before


def test_a_run_that_would_drop_its_marks_leaves_its_folder_as_it_was(out):
    before = {path: path.read_bytes() for path in out.glob("[!.]*.*")}
    assert run("grade", *OPTIONS, "--lessons", "4", "--out", out).exit_code == 1
    assert {path: path.read_bytes() for path in out.glob("[!.]*.*")} == before


def test_the_comments_that_it_gave_to_moodle_are_replaced(out):
    rows = [*ROWS[:2], ROWS[2] + "Try it yourself.whose_turn: Try it", ROWS[3]]
    graded = graded_with(out.parent, {"w.csv": worksheet(*rows)}, *OPTIONS)
    assert graded.sheet("moodle.csv")[3][-1] == "Try it yourself.<p>[tictac]<br>\nwhose_turn: Try it<br>\n[/tictac]</p>"


@pytest.mark.slow
def test_its_course_folder_is_built_and_the_course_that_it_built_is_used(latest_release, tmp_path, monkeypatch):
    python(latest_release, tmp_path, "-m", "tictac", "course", "new", "ours")
    python(latest_release, tmp_path, "-m", "tictac", "course", "build", "ours", "--out", "theirs")
    assert run("course", "build", tmp_path / "ours", "--out", tmp_path / "again").exit_code == 0
    for name in ("theirs", "again"):
        monkeypatch.chdir(tmp_path / name)
        assert tictac.check(lambda board: [n for n in (2, 4, 6, 8) if board[n - 1] == " "], "free_edges").exhaustive
        assert (
            tictac.check(lambda board: [n for n in (1, 3, 5, 7) if board[n] == " "], "free_edges").mistake
            == "gives-indexes"
        )
        assert tictac.check(lambda board, mark, square: 0, "marks_in_row").status == "not judged"
