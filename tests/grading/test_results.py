"""The files that an instructor gets, and the autograder."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import charset_normalizer
import pytest

from tests.support.classes import OTHER, Graded, lay_out, run, zipped
from tests.support.course import COURSE
from tictac.course.files import model_answers
from tictac.grading.lessons_set import parse_lessons
from tictac.sandbox import downloads
from tools import make_sample_class


@pytest.mark.slow
def test_the_sample_class_is_up_to_date_and_grades(tmp_path):
    def contents(folder):
        return {path.relative_to(folder): path.read_text() for path in folder.rglob("*.*")}

    make_sample_class.main(tmp_path / "made")
    assert contents(tmp_path / "made") == contents(make_sample_class.FOLDER), "run: python -m tools.make_sample_class"
    graded = Graded(tmp_path / "out", make_sample_class.FOLDER)
    sheet = graded.sheet("grades.csv")
    assert (graded.out / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,other,place_mark,")
    assert sheet[6] == ["sample_06", "passed", "failed", *["passed"] * 3, *["not attempted"] * 2, "4", "7", "", "", ""]
    assert [row[4] for row in sheet[-2:]] == ["unreadable", "missing"]
    assert "4 × winner: empty-line-wins" in graded.terminal
    page = (graded.out / "feedback" / "sample_06.html").read_text(encoding="utf-8")
    assert "<img" in page and "marks.count" in model_answers("04_winning")["has_won"] and "marks.count" not in page


@pytest.mark.slow
def test_names_and_code_stay_text(tmp_path):
    names = ["=SUM(A1)", "<img src=x onerror=alert(1)>", "\x1b[31m[red]x", "con", "Ann", "ann"]
    code = "def other(mark):\n    return '</script><script>alert(2)</script>'"
    files = {f"{name}/a.py": code for name in names} | {"\x1b[2Jeve/<b>.pdf": "%PDF"}
    graded = Graded(tmp_path / "out", lay_out(tmp_path, {"pile.zip": zipped(files)}) / "pile.zip")
    pages = list((graded.out / "feedback").iterdir())
    assert len({page.name.lower() for page in pages}) == 7 and "con.html" not in [page.name for page in pages]
    for page in [graded.out / "report.html", *pages]:
        text = page.read_text(encoding="utf-8")
        assert "<img src=x" not in text and "<script>alert" not in text and "<b>.pdf" not in text
    assert "'=SUM(A1)" in [row[0] for row in graded.sheet("grades.csv")]
    assert "\x1b" not in graded.terminal


@pytest.mark.slow
def test_grading_again_replaces_only_its_own_files(tmp_path):
    folder = lay_out(tmp_path / "class", {"ann/a.py": OTHER, "bo/a.py": OTHER, "cy/a.py": OTHER})
    out = lay_out(Graded(folder / "out", folder).out, {"feedback/notes.txt": "mine"})
    shutil.rmtree(folder / "bo")
    assert list(Graded(out, folder).students) == ["ann", "cy"]
    assert sorted(path.name for path in (out / "feedback").iterdir()) == ["ann.html", "cy.html", "notes.txt"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["class", "--out", "mine"], "a grades.csv that tictac did not write"),
        (["class", "--out", "class"], "among your own files"),
        (["class", "--out", "mine/grades.csv"], "cannot be written"),
        (["empty", "--out", "out"], "no files to grade"),
        (["nowhere", "--out", "out"], "does not exist"),
        (["class", "--out", "out", "--seconds", "nan"], "nan is not a number"),
        (["class", "--out", "out", "--out-of", "nan"], "nan is not a number"),
        (["cut.zip", "--out", "out"], "cut short or damaged"),
        (["class", "--out", "out", "--lessons", "4-2"], "'4-2' is not a lesson"),
        (["class", "--out", "out", "--lessons", "77"], "'77' is not a lesson"),
        (["class", "--out", "out", "--roster", "list.xlsx"], "Save it from your spreadsheet as CSV"),
        (["class", "--out", "out", "--roster", "absent.csv"], "cannot be opened"),
        (["class", "--out", "out", "--roster", "mine/grades.csv"], "no heading"),
        (["class", "--out", "out", "--worksheet", "mine/grades.csv"], "not a Moodle grading worksheet"),
    ],
)
def test_bad_input_is_explained(tmp_path, monkeypatch, options, cause):
    files = {"class/ann.py": OTHER, "mine/grades.csv": "a,b\n1,2\n", "list.xlsx": zipped({"a": ""}), "empty/.keep": ""}
    monkeypatch.chdir(lay_out(tmp_path, files | {"cut.zip": zipped(files)[:50]}))
    result = run("grade", *options)
    assert result.exit_code != 0 and cause in result.output
    assert Path("mine/grades.csv").read_text() == "a,b\n1,2\n"


@pytest.mark.slow
def test_choosing_lessons(tmp_path):
    assert [lesson.number for lesson in parse_lessons(COURSE, "1, 3,05-6,08_unbeatable")] == [1, 3, 5, 6, 8]
    graded = Graded(tmp_path / "out", lay_out(tmp_path / "class", {"ann.py": OTHER}), "--lessons", "0,3")
    assert list(graded.statuses("ann").values()) == ["missing", "passed", "not attempted", "not attempted"]


def test_a_class_with_nothing_readable_still_gets_a_report(tmp_path):
    graded = Graded(tmp_path / "out", lay_out(tmp_path / "class", {"ann.pdf": "%PDF", "bo.py": "print(1)"}))
    assert "nothing to score" in graded.terminal and graded.files["ann.pdf"]["status"] == "unreadable"


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="Gradescope's scripts are for bash")
@pytest.mark.parametrize("has_landlock", [True, False])
def test_the_gradescope_autograder_runs_in_that_layout(has_landlock, tmp_path):
    hog = "def place_mark(board, mark, square): return bytearray(700 * 2**20)\n"  # The container has 768 MB.
    assert run("gradescope", tmp_path / "autograder.zip", "--lessons", "3").output.endswith("3 in all.\n")
    assert "exists already" in run("gradescope", tmp_path / "autograder.zip", "--lessons", "3").output
    work = OTHER + hog + "def whose_turn(board): return 'X'"
    root = lay_out(tmp_path / "autograder", {"submission/mine.py": work, "submission/notes.pdf": "%PDF"})
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        assert not [name for name in archive.namelist() if "solutions" in name or "right.txt" in name]
        archive.extractall(root / "source")
    shutil.copy(root / "source" / "run_autograder", root)
    (root / "source" / "cache").symlink_to(downloads.pyodide().parent)  # So that it is not fetched again.
    if not has_landlock:
        with (root / "source" / "tictac" / "sandbox" / "native.py").open("a") as module:
            module.write("can_confine = lambda: False")
    # A Python with no packages at all, and a pip that copies those which the set-up asks for, and what they need.
    names = ["cattrs", "charset_normalizer", "attrs", "attr", "packaging", "platformdirs", "typing_extensions.py"]
    libraries = " ".join(f'"{Path(charset_normalizer.__file__).parents[1] / name}"' for name in names)
    pip = f'[ "$2" = pip ] && {{ [ "$3" = install ] && mkdir "$5" && cp -r {libraries} "$5"; exit 0; }}'
    bare = lay_out(
        tmp_path / "bin", {"python3": f'#!/bin/sh\n{pip}\nexec "{os.path.realpath(sys.executable)}" -S "$@"\n'}
    )
    (bare / "python3").chmod(0o755)
    for script in ("source/setup.sh", "run_autograder"):
        subprocess.run(["bash", script], cwd=root, env={"PATH": f"{bare}:/usr/bin:/bin"}, check=True)
    results = json.loads((root / "results" / "results.json").read_text())
    assert [(test["name"], test["score"], test["max_score"], test["status"]) for test in results["tests"]] == [
        ("other", 1, 1, "passed"),
        ("place_mark", 0, 1, "failed"),
        ("whose_turn", 0, 1, "failed"),
    ]
    assert "memory" in results["tests"][1]["output"].lower() or sys.platform != "linux"
    assert "It should be 'O'" in results["tests"][2]["output"] and "notes.pdf could not be read" in results["output"]


@pytest.mark.parametrize(("lessons", "packages"), [("0-10", []), ("11-13", ["IPython", "ipywidgets", "pytest"])])
def test_the_autograder_installs_what_its_lessons_import(tmp_path, lessons, packages):
    run("gradescope", tmp_path / "autograder.zip", "--lessons", lessons)
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        assert archive.read("setup.sh").decode().partition('site-packages" ')[2].partition("\n")[0].split() == [
            "cattrs",
            "charset-normalizer",
            "packaging",
            "platformdirs",
            "pyte",
            *packages,
        ]


@pytest.mark.skipif(os.name != "posix", reason="Gradescope's scripts are for bash")
@pytest.mark.parametrize("script", ["setup.sh", "source/setup.sh"])
def test_the_autograders_packages_go_where_it_looks_for_them(tmp_path, script):
    run("gradescope", tmp_path / "autograder.zip", "--lessons", "12")
    root = tmp_path / "autograder"
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        archive.extractall(root / "source")
    shutil.copy(root / "source" / "setup.sh", root)
    fake = lay_out(tmp_path / "bin", {"python3": f'#!/bin/sh\necho "$@" >> {tmp_path}/calls\n'})
    (fake / "python3").chmod(0o755)
    subprocess.run(["bash", root / script], cwd=tmp_path, env={"PATH": f"{fake}:/usr/bin:/bin"}, check=True)
    assert (
        f"--target {root}/source/site-packages cattrs charset-normalizer packaging platformdirs pyte pytest"
        in (tmp_path / "calls").read_text()
    )
