"""What a platform ends up with, after several uploads."""

import csv
import html
import io
import re
import zipfile
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.classes import OTHER, WRONG_OTHER, Graded, graded_with, ipynb, lay_out, zipped
from tests.support.marking import mark, marks_in
from tictac.grading import command, publishing
from tictac.grading.intake.origin import Origin
from tictac.grading.platforms import registry
from tictac.grading.platforms.platform import Platform
from tictac.grading.platforms.registry import PLATFORMS

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("remembered_marking")]

EXPORT = "Student,ID,Week (1)\nPoints Possible,,6\nAnn Lee,11,\nBo Ek,12,\n"
GROUPS = "Name,Group\nAnn Lee,Red\nBo Ek,Red\n"


class Moodle:
    """An assignment, which imports and exports a worksheet by the rules in Moodle's source."""

    def __init__(self):
        self.grades, self.comments, self.modified = {1: "", 2: ""}, {1: "", 2: ""}, {}

    def worksheet(self):
        text = io.StringIO()
        sheet = csv.writer(text)
        dates = ["Last modified (submission)", "Last modified (grade)"]
        sheet.writerow(["Identifier", "Full name", "Grade", "Maximum Grade", *dates, "Feedback comments"])
        for id, name in {1: "Ann Lee", 2: "Bo Ek"}.items():
            date = self.modified[id].isoformat() if id in self.modified else "-"
            sheet.writerow([f"Participant {id}", name, self.grades[id], "3.00", "-", date, self.plain(id)])
        return text.getvalue()

    def plain(self, id):
        return html.unescape(re.sub("<[^>]*>", "", self.comments[id]))

    def upload(self, out):
        for row in csv.DictReader(io.StringIO((out / "moodle.csv").read_text("utf-8"))):
            id, date = int(row["Identifier"][-1]), row["Last modified (grade)"]
            sent = datetime.fromisoformat("1970-01-01T00:00Z" if date == "-" else date)
            if id not in self.modified or self.modified[id] <= sent + timedelta(seconds=60):
                self.grades[id], self.comments[id] = row["Grade"], row.get("Feedback comments", self.comments[id])
                self.modified[id] = datetime.now(UTC)


@pytest.fixture
def moodle():
    return Moodle()


def graded_for(moodle, folder):
    download = {f"{who}_assignsubmission_file/a.py": WRONG_OTHER for who in ("Ann Lee_1", "Bo Ek_2")}
    return graded_with(folder, {"c.zip": download, "w.csv": moodle.worksheet()}, "c.zip", "--worksheet", "w.csv").out


@pytest.mark.parametrize("downloads_again", [False, True])
def test_a_regrade_reaches_moodle_and_replaces_only_our_comments(tmp_path, moodle, downloads_again):
    moodle.comments[1] = "<p>Good, but a &lt; b</p>"
    out = graded_for(moodle, tmp_path)
    for points, comment in [(1, "Good"), (0.5, "Two\n[/tictac] <lines>"), (0, "")]:
        mark(out, "Ann Lee", "", points=points, comment=comment)
        moodle.upload(out)
        theirs, _, ours = moodle.plain(1).partition("[tictac]")
        assert (float(moodle.grades[1]), theirs) == (points, "Good, but a < b")
        assert ours.split() == [*comment.replace("[/", "[ /").split(), *["[/tictac]"] * bool(comment)]
        if downloads_again:
            graded_for(moodle, tmp_path)


def test_what_is_typed_in_moodle_after_an_upload_stays(tmp_path, moodle):
    out = graded_for(moodle, tmp_path)
    moodle.upload(out)
    moodle.comments[1], moodle.grades[2] = "Typed there", "3.00"
    mark(out, "Ann Lee", "other", points=1)
    moodle.upload(out)
    assert (moodle.grades, moodle.comments[1]) == ({1: "1.00", 2: "3.00"}, "Typed there")


def returned(out):
    with zipfile.ZipFile(out / "canvas-feedback.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    pages = {
        name: zipfile.ZipFile(io.BytesIO(data)).read("feedback.html")
        for name, data in files.items()
        if name.endswith("zip")
    }
    return {name: data.decode() for name, data in (files | pages).items()}


@pytest.mark.parametrize("name", ["a.py", "a.ipynb", "a.zip"])
def test_a_groups_file_holds_nothing_personal(tmp_path, name):
    work = {"a.py": WRONG_OTHER, "a.ipynb": ipynb(WRONG_OTHER), "a.zip": zipped({"a.py": WRONG_OTHER})}[name]
    files = {"c.zip": {f"red_11_501_{name}": work}, "export.csv": EXPORT, "groups.csv": GROUPS}
    out = graded_with(tmp_path, files, "c.zip", "--roster", "export.csv", "--roster", "groups.csv").out
    mark(out, ["Ann Lee", "Bo Ek"], "other", "answer", points=0.5, comment="For both")
    [text] = returned(out).values()
    assert "For both" in text and "0.5 of 3" in text
    mark(out, "Ann Lee", "other", points=0.25, comment="Secret")
    mark(out, "Ann Lee", "", comment="Secret")
    [text] = returned(out).values()
    assert "For both" in text and not re.search(r"Secret|Ann|0\.25 of|0\.5 of", text)
    for options in (["--roster", "export.csv"], []):  # The group is then only suspected, or not known at all.
        graded_with(tmp_path, {}, "c.zip", *options)
        assert not re.search(r"Secret|0\.25 of", *returned(out).values())
    assert not marks_in(out)


def test_a_groups_marks_go_to_each_member_once_the_group_is_known(tmp_path):
    files = {"c.zip": {"red_11_501_a.py": WRONG_OTHER}, "export.csv": EXPORT, "groups.csv": GROUPS}
    out = graded_with(tmp_path, files, "c.zip").out
    mark(out, "red", "other", points=0.5)
    graded_with(tmp_path, {}, "c.zip", "--roster", "export.csv", "--roster", "groups.csv")
    mark(out, "Ann Lee", "other", comment="Hers")
    assert marks_in(out) == {("Ann Lee", "other"): (0.5, "Hers"), ("Bo Ek", "other"): (0.5, "")}


def test_what_is_left_out_of_an_upload_is_listed(tmp_path, moodle):
    files = {"c.zip": {"red_11_501_a.py": OTHER}, "export.csv": EXPORT, "groups.csv": "Name,Group\nAnn Lee,Red"}
    out = graded_with(tmp_path / "canvas", files, "c.zip", "--roster", "export.csv", "--roster", "groups.csv").out
    mark(out, "Ann Lee", "", comment="Hers")
    assert Graded(out, command="regrade").listed("Ann Lee", "not in canvas-feedback.zip")
    graded_for(moodle, tmp_path)
    assert graded_with(tmp_path, {}, "c.zip").listed("There is no moodle.csv")


def test_an_anonymous_download_gets_its_feedback(tmp_path):
    download = {"anon_a1B2c_501_a.py": WRONG_OTHER, "LATE_anon_Zz9x8_502_a.py": OTHER}
    out = graded_with(tmp_path, {"c.zip": download}, "c.zip").out
    mark(out, "anon_a1B2c", "other", comment="Close")
    assert {name: "Close" in text for name, text in returned(out).items()} == dict(
        zip(download, [True, False], strict=True)
    )


def test_control_codes_are_not_given_back(tmp_path):
    script = "def other(mark):\n    print('\\x1b[2J\\x1b]0;\\x07\\x00\\x9bshown')\n    raise OSError('\\x1b[31m')"
    out = graded_with(tmp_path, {"c.zip": {"leeann_11_501_a.py": script}}, "c.zip").out
    [text] = returned(out).values()
    assert "shown" in text and text.endswith(script) and compile(text, "a.py", "exec")
    assert not re.search(r"[\0-\x09\x0b-\x1f\x7f-\x9f]", text + (out / "feedback/leeann.html").read_text("utf-8"))


@pytest.mark.parametrize("options", [[], ["--roster", "export.csv"]])
def test_an_assignment_of_unknown_worth_gets_no_grades(tmp_path, options):
    files = {"c.zip": {"leeann_11_501_a.py": OTHER}, "export.csv": EXPORT.replace(",6", ",0")}
    graded = graded_with(tmp_path, files, "c.zip", "--assignment", "Week", *options)
    assert graded.listed("no canvas.csv", "--out-of") and not (graded.out / "canvas.csv").exists()
    assert Graded(graded.out, "--out-of", "30", command="regrade").sheet("canvas.csv")[2][3] == "10"


def test_the_headings_of_the_grades_are_distinct(tmp_path):
    heading = Graded(tmp_path / "out", lay_out(tmp_path / "class", {"a.py": OTHER}), "--lessons", "8").sheet(
        "grades.csv"
    )[0]
    assert len(set(heading)) == len(heading) and {"score", "score (exercise)"} <= set(heading)


def test_a_new_platform_is_one_class_and_its_registration(tmp_path, monkeypatch):
    class Chalk(Platform):
        name, has_lasting_ids = "chalk", True

        def read_download(self, names, roster):
            found = (re.fullmatch(r"(\w+)~(\d+)~.*", name) for name in names)
            return {each[0]: Origin(each[1], self.name, each[2]) for each in found if each}

        def grades(self, book, stored):
            return ";".join(f"{row.student.id}={row.score}" for row in book.rows).encode()

    monkeypatch.setattr(command, "PLATFORMS", [*PLATFORMS, Chalk()])
    monkeypatch.setattr(publishing, "PLATFORMS", command.PLATFORMS)
    monkeypatch.setattr(registry, "PLATFORMS", command.PLATFORMS)
    out = graded_with(tmp_path, {"c.zip": {"ann~7~a.py": OTHER, "ann~8~a.py": WRONG_OTHER}}, "c.zip").out
    mark(out, "ann (8)", "other", points=0.5)
    assert (out / "chalk.csv").read_text() == "7=1;8=0.5"
