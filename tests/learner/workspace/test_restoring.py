"""The site's download of all a learner's work: restored in a workspace, and graded."""

import json
import os

import pytest

from tests.support.classes import OTHER, graded_with, ipynb, lay_out, lesson_03, run, zipped
from tictac.learner import progress
from tictac.web.restoring import restore as on_the_site

TURNS = "03_turns.ipynb"


def work(files, changed=1e9, **record):
    about = {"format": 1, "changed": dict.fromkeys(files, changed), "progress": {"exercises": {"other": "passed"}}}
    return zipped(files | {"tictac-work.json": json.dumps(about | record)})


def restored(folder, download):
    return run("restore", lay_out(folder, {"work.zip": download}) / "work.zip", "--dir", folder / "mine")


@pytest.mark.parametrize(("changed", "in_place", "kept"), [(1e9, "here", "there"), (1e11, "there", "here")])
def test_the_newer_version_takes_the_name_and_the_other_is_kept_once(tmp_path, changed, in_place, kept):
    mine = lay_out(tmp_path / "mine", {TURNS: ipynb("here = 1")})
    for _ in range(2):
        assert restored(tmp_path, work({TURNS: ipynb("there = 1", kernel="python")}, changed)).exit_code == 0
    [old] = (mine / "old").iterdir()
    assert f"{in_place} = 1" in (mine / TURNS).read_text() and f"{kept} = 1" in old.read_text()
    assert json.loads((mine / TURNS).read_bytes())["metadata"]["kernelspec"]["name"] == "python3"
    assert progress.statuses(mine) == {"other": "passed"}


def test_an_untouched_lesson_gives_way_and_nothing_lands_outside(tmp_path):
    restored(tmp_path, work({TURNS: ipynb("there = 1"), "../out.py": "", "a\\..\\..\\out.py": "", ".old/a.py": ""}))
    assert "there = 1" in (tmp_path / "mine" / TURNS).read_text()
    assert [path.name for path in tmp_path.rglob("*.py")] == ["a.py"] == [p.name for p in tmp_path.glob("mine/old/*")]


@pytest.mark.parametrize("top", ["tictac-work/", "My work/tictac-work (1)/", "tictac-work\\"])
def test_work_that_was_unzipped_and_zipped_again(tmp_path, top):
    record = {"format": 1, "changed": {TURNS: 1e9, "deleted.py": 1e9}, "progress": {"exercises": {"other": "passed"}}}
    files = {TURNS: ipynb("there = 1"), "added.py": "", ".DS_Store": "", "tictac-work.json": json.dumps(record)}
    again = {top + name: each for name, each in files.items()} | {f"__MACOSX/{top}._{TURNS}": "", top: ""}
    assert "Restored 2 files" in restored(tmp_path, zipped(again)).output
    assert "there = 1" in (tmp_path / "mine" / TURNS).read_text() and (tmp_path / "mine" / "added.py").exists()
    assert "Restored 2 files" in run("restore", lay_out(tmp_path / "loose", files), "--dir", tmp_path / "other").output
    assert progress.statuses(tmp_path / "mine") == progress.statuses(tmp_path / "other") == {"other": "passed"}


def test_lessons_alone_take_their_own_names_and_the_latest_wins(tmp_path):
    downloads = lay_out(tmp_path / "downloads", {TURNS: ipynb("first = 1"), "03_turns (1).ipynb": ipynb("second = 1")})
    os.utime(downloads / TURNS, (1e9, 1e9))
    assert "Restored 2 files." in run("restore", downloads, "--dir", tmp_path / "both").output
    assert "second = 1" in (tmp_path / "both" / TURNS).read_text()
    assert "first = 1" in (tmp_path / "both" / "old" / TURNS).read_text()
    assert "Restored 1 file." in run("restore", downloads / "03_turns (1).ipynb", "--dir", tmp_path / "one").output
    assert "second = 1" in (tmp_path / "one" / TURNS).read_text()


def test_a_restored_lesson_keeps_its_date_against_a_later_download(tmp_path):
    restored(tmp_path, work({TURNS: ipynb("monday = 1")}, 1e9))
    assert f"kept in old/{TURNS}" in restored(tmp_path, work({TURNS: ipynb("tuesday = 1")}, 1e9 + 86_400)).output
    assert "tuesday = 1" in (tmp_path / "mine" / TURNS).read_text()


def test_the_site_is_told_to_save_the_older_version_first(tmp_path):
    uploads = lay_out(tmp_path, {"work.zip": work({TURNS: ipynb("there = 1")}, 2e9)})
    mine = lay_out(tmp_path.with_name(f"{tmp_path.name} mine"), {TURNS: ipynb("here = 1")}) / TURNS
    reply = on_the_site(str(uploads), [{"path": TURNS, "bytes": mine.read_bytes(), "changed": 1e9}])
    [(old, older), (name, newer)] = reply["files"]
    assert (old, older, name) == (f"old/{TURNS}", mine.read_bytes(), TURNS)
    assert b"there = 1" in newer and json.loads(newer)["metadata"]["kernelspec"]["name"] == "python"
    assert json.loads(reply["progress"])["exercises"] == {"other": "passed"}
    (uploads / "work.zip").write_text("text")
    assert on_the_site(str(uploads), [])["problem"].startswith("work.zip is damaged")


@pytest.mark.parametrize(
    ("download", "words"),
    [
        (b"text", "damaged"),
        (zipped({TURNS: "{}"}), "not from"),
        (work({TURNS: "{"}), "damaged"),
        (work({}, format=2), "newer"),
    ],
    ids=["no zip", "another zip", "cut short", "newer"],
)
def test_a_bad_file_changes_nothing(tmp_path, download, words):
    result = restored(tmp_path, download)
    assert result.exit_code == 1 and words in result.output and not (tmp_path / "mine").exists()


@pytest.mark.slow
def test_each_download_is_one_student_whatever_is_in_it(tmp_path):
    ann = work({TURNS: lesson_03(2), "notes.ipynb": ipynb("1"), "my try.py": OTHER, ".old/" + TURNS: lesson_03(3)})
    files = {"class/tictac-work.zip": ann, "class/tictac-work (1).zip": work({TURNS: lesson_03(1)})}
    graded = graded_with(tmp_path, files, "class")
    assert graded.scores() == {"tictac-work": 2, "tictac-work (1)": 1} and not graded.listed("Unreadable")
    assert list(graded_with(tmp_path, {}, "class/tictac-work.zip").scores().values()) == [2]
    assert graded_with(tmp_path, {"all/Ann/tictac-work.zip": ann}, "all").scores() == {"Ann": 2}
