"""Whose file is whose, and the limits on what is unpacked."""

import os

import pytest

from tests.support.classes import lay_out, zipped
from tests.support.course import COURSE
from tictac.grading import GradingError
from tictac.grading.intake import unpacking
from tictac.grading.intake.names import FileNames
from tictac.grading.intake.roster import Roster
from tictac.grading.intake.senders import find_senders
from tictac.grading.intake.students import identify
from tictac.grading.platforms.registry import PLATFORMS

CODE = "def other(mark): ..."
INNER = zipped({"work/03_turns.ipynb": CODE, "work/04_winning.ipynb": CODE})

DOWNLOADS = {
    "folder each": ({"s1/03_turns.ipynb": 0, "s1/04_winning.ipynb": 0, "s2/x/y/a.py": 0}, {"s1": 2, "s2": 1}),
    "numbered folders": ({"01/03_turns.ipynb": 0, "02/03_turns.ipynb": 0}, {"01": 1, "02": 1}),
    "one folder": ({"s1/03_turns.ipynb": 0, "s1/04_winning.ipynb": 0}, {"s1": 2}),
    "one workspace": ({"s1/my-lessons/03_turns.ipynb": 0}, {"s1": 1}),
    "one script": ({"s1/answers.py": 0}, {"s1": 1}),
    "file each": (
        {"ann.ipynb": 0, "Copy of ann (1).IPYNB": 0, "bo.py": 0, "cy.zip": INNER},
        {"ann": 2, "bo": 1, "cy": 2},
    ),
    "name and lesson": (
        {"ann_03_turns.ipynb": 0, "04_winning - ann.ipynb": 0, "bo_03_turns.ipynb": 0},
        {"ann": 2, "bo": 1},
    ),
    "nameless among names": ({"ann.ipynb": 0, "03_turns.ipynb": 0}, {"ann": 1, "03_turns": 1}),
    "saved attachments": ({"03_turns.ipynb": 0, "03_turns (1).ipynb": 0}, {"03_turns": 1, "03_turns (1)": 1}),
    "wrapped": ({"week 3/ann/a.py": 0, "week 3/bo/a.py": 0}, {"ann": 1, "bo": 1}),
    "part of a clone": (
        {f"{name}/{copy}/play.ipynb": 0 for name in ("ann", "bo") for copy in ("notebooks", "solutions")},
        {"ann": 1, "bo": 1},
    ),
    "weeks": ({"week3/ann/a.py": 0, "week4/ann/a.py": 0, "week4/bo/a.py": 0}, {"ann": 2, "bo": 1}),
    "numbers that are not Canvas's": (
        {"ann_2026_04_winning.ipynb": 0, "bo/game_1_2_final.py": 0, "Cy_7_1203_a.py": 0},
        {"ann_2026": 1, "bo": 1, "Cy_7_1203_a": 1},
    ),
    "a download beside a late file": (
        {"submissions.zip": zipped({"leeann_1001_55501_a.py": CODE}), "late/Bo Park/03_turns.ipynb": 0},
        {"leeann": 1, "Bo Park": 1},
    ),
    "a moodle file whose own name fits canvas": (
        {"ann_101_assignsubmission_file_x_1_22_a.py": 0, "bo_102_assignsubmission_file_a.py": 0},
        {"ann": 1, "bo": 1},
    ),
    "a canvas file whose own name fits moodle": (
        {"leeann_1001_55501_Ann_7_assignsubmission_file_a.py": 0, "parkbo_1002_55502_a.py": 0},
        {"leeann": 1, "parkbo": 1},
    ),
    "blackboard logins with underscores": (
        {f"Week_3_{login}_attempt_2026-03-01-10-00-00_a.py": 0 for login in ("a_lee", "b_lee")},
        {"a_lee": 1, "b_lee": 1},
    ),
    "canvas": (
        {
            "leeann_1001_55501_03_turns.ipynb": 0,
            "leeann_1001_55502_04_winning-1.ipynb": 0,
            "leeann_1003_55505_03_turns.ipynb": 0,
            "parkbo_LATE_1002_55503_work.zip": INNER,
            "LATE_anon_aB3xY_55504_03_turns.ipynb": 0,
        },
        {"leeann (1001)": 2, "leeann (1003)": 1, "parkbo": 2, "anon_aB3xY": 1},
    ),
    "moodle": (
        {
            "Ann Lee_101_assignsubmission_file_/03_turns.ipynb": 0,
            "Zoë Ng_102_assignsubmission_file/work.zip": INNER,
            "Bo Park_103_assignsubmission_file_03_turns.ipynb": 0,
        },
        {"Ann Lee": 1, "Zoë Ng": 2, "Bo Park": 1},
    ),
    "moodle alone": ({"Ann Lee_101_assignsubmission_file_/03_turns.ipynb": 0}, {"Ann Lee": 1}),
    "blackboard": (
        {
            "Week_3_alee_attempt_2026-03-01-10-00-00_03_turns.ipynb": 0,
            "Week_3_alee_attempt_2026-03-02-10-00-00_03_turns.ipynb": 0,
            "Week_3_alee_attempt_2026-03-01-10-00-00.txt": 0,
            "Week_3_bpark_attempt_2026-03-01-11-00-00.txt": 0,
        },
        {"alee": 2, "bpark": 1},
    ),
    "brightspace": (
        {
            "11-900 - Ann Lee - Mar 1, 2026 1005 AM/03_turns.ipynb": 0,
            "11-900 - Ann Lee - Mar 2, 2026 905 PM/03_turns.ipynb": 0,
            "12-900 - Bo Park-Ng - Mar 1, 2026 1005 AM/work.zip": INNER,
            "index.html": 0,
        },
        {"Ann Lee": 2, "Bo Park-Ng": 2},
    ),
    "github classroom": (
        {
            "week3-submissions/week3-alee/03_turns.ipynb": 0,
            "week3-submissions/week3-alee/README.md": 0,
            "week3-submissions/week3-alee/.git/config": 0,
            "week3-submissions/week3-bpark/notebooks/03_turns.ipynb": 0,
            "week3-submissions/week3-bpark/solutions/03_turns.ipynb": 0,
            "week3-submissions/week3-bpark/tictac/game/rules.py": 0,
        },
        {"alee": 1, "bpark": 1},
    ),
}


def students_in(tmp_path, *paths):
    (tmp_path / "scratch").mkdir(exist_ok=True)
    return identify(
        find_senders(
            paths,
            unpacking.Intake(tmp_path / "scratch"),
            Roster(),
            FileNames(COURSE),
            [each.read_download for each in PLATFORMS],
        ),
        Roster(),
    ).students


@pytest.mark.parametrize("as_zip", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize(("names", "expected"), DOWNLOADS.values(), ids=DOWNLOADS)
def test_each_layout(tmp_path, names, expected, as_zip):
    files = {name: data or CODE for name, data in names.items()}
    path = lay_out(tmp_path, {"pile.zip": zipped(files)}) / "pile.zip" if as_zip else lay_out(tmp_path / "pile", files)
    assert {student.name: len(student.files) for student in students_in(tmp_path, path)} == expected


@pytest.mark.parametrize("pattern", ["*", "*/*"])
def test_students_given_one_path_at_a_time(tmp_path, pattern):
    pile = lay_out(tmp_path / "pile", {"s2/03_turns.ipynb": CODE, "s2/04_winning.ipynb": CODE, "s10/answers.py": CODE})
    students = students_in(tmp_path, *pile.glob(pattern))
    assert [(student.name, len(student.files)) for student in students] == [("s2", 2), ("s10", 1)]


@pytest.mark.parametrize("name", ["COMP_101_2026_S1-Week 3-4567.zip", "comp_101_2026_s1-week3.zip"])
@pytest.mark.parametrize("layout", ["moodle", "file each", "numbered folders"])
def test_a_downloads_own_name_is_not_a_student(tmp_path, name, layout):
    names, expected = DOWNLOADS[layout]
    names = {each: data or CODE for each, data in names.items()} | {"di.ipynb": CODE}
    students = students_in(tmp_path, lay_out(tmp_path, {name: zipped(names)}) / name)
    assert {student.name: len(student.files) for student in students} == expected | {"di": 1}


@pytest.mark.parametrize(
    ("entries", "ids"),
    [
        (["team_1_1001_55501_03_turns.ipynb", "red_team_1003_55503_03_turns.ipynb"], ["1003", "1001"]),
        (["team_1_1001_55501_03_turns.ipynb", "team_2_LATE_1002_55502_a.py"], ["1001", "1002"]),
        (["team_2026_1001_55501_a.py", "team_2026_1002_link.html", "leeann_1003_55503_a.py"], ["1003", "1001", "1002"]),
        (["leeann_7_55501_20231234_a.py", "parkbo_8_55502_a.py"], ["7", "8"]),
        (["team_1_1001_55501_a.py"], ["1001"]),
    ],
)
@pytest.mark.parametrize("one_at_a_time", [False, True])
def test_numbers_in_canvas_names(tmp_path, entries, ids, one_at_a_time):
    pile = lay_out(tmp_path / "pile", dict.fromkeys(entries, CODE))
    students = students_in(tmp_path, *(pile.iterdir() if one_at_a_time else [pile]))
    assert [student.id for student in students] == ids
    assert any(student.doubts for student in students) == (len(entries) == 1)


@pytest.mark.parametrize("form", ["folder", "zip", "inner zips"])
def test_a_download_with_too_many_files_is_refused(tmp_path, monkeypatch, form):
    monkeypatch.setattr(unpacking, "MOST_FILES_IN_DOWNLOAD", 10)
    files = {f"s{n}.py": CODE for n in range(11)}
    inner = {f"s{n}.zip": zipped({"a.py": CODE, "b.py": CODE}) for n in range(4)}
    lay_out(tmp_path, {"zip.zip": zipped(files), "inner zips.zip": zipped(inner)})
    path = lay_out(tmp_path / "pile", files) if form == "folder" else tmp_path / f"{form}.zip"
    with pytest.raises(GradingError, match="or 10 files"):
        students_in(tmp_path, path)


def test_hand_in_times_sort(tmp_path):
    files = dict.fromkeys(DOWNLOADS["brightspace"][0], CODE)
    ann = students_in(tmp_path, lay_out(tmp_path / "pile", files))[0]
    assert [file.time for file in ann.files] == ["2026-03-01 10:05:00", "2026-03-02 21:05:00"]


def problems(tmp_path, data):
    pile = lay_out(tmp_path / "pile", {"ann/work.zip": data, "bo/a.py": CODE})
    return [file.problem for student in students_in(tmp_path, pile) for file in student.files]


def test_a_zips_paths_never_reach_the_disk(tmp_path):
    outside = tmp_path / "escaped.py"
    assert problems(tmp_path, zipped({"../escaped.py": CODE, str(outside): CODE, "..\\b.py": CODE})) == [None] * 4
    assert sorted(path.name for path in tmp_path.iterdir()) == ["pile", "scratch"]


def test_deep_nesting_is_refused(tmp_path):
    data = CODE
    for _ in range(8):
        data = zipped({"again.zip": data})
    assert problems(tmp_path, data) == ["Zips are nested more than 4 deep.", None]


def test_too_much_is_refused_before_it_is_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "LARGEST_INNER_ZIP", 2 * unpacking.MEGABYTE)
    bomb = zipped({f"{n}.py": bytes(unpacking.MEGABYTE) for n in range(3)})
    assert problems(tmp_path, bomb) == ["The zip unpacks to more than 2 MB or 5,000 files.", None]
    assert list((tmp_path / "scratch").iterdir()) == []


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_huge_files_links_and_pipes_are_not_read(tmp_path):
    pile = lay_out(tmp_path / "pile", {"ann/huge.ipynb": "", "bo/a.py": CODE})
    os.truncate(pile / "ann" / "huge.ipynb", 10**9)
    (pile / "ann" / "link.py").symlink_to(pile / "bo" / "a.py")
    os.mkfifo(pile / "ann" / "pipe.py")
    reasons = [file.problem for file in students_in(tmp_path, pile)[0].files]
    assert [word in reason for word, reason in zip(["50 MB", "a link", "ordinary"], reasons, strict=True)] == [True] * 3
