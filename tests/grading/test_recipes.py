"""The commands that docs/grading.md gives for each platform, run as they are written."""

import re
import shlex
from pathlib import Path

import pytest

from tests.support.classes import lay_out, lesson_03, run, worksheet, zipped

pytestmark = pytest.mark.usefixtures("remembered_marking")

PAGE = (Path(__file__).parents[2] / "docs" / "grading.md").read_text(encoding="utf-8")
LISTS = {
    "export.csv": 'Student,ID,Section,Week 3 (7)\nPoints Possible,,,60\n"Lee, Ann",1001,A,',
    "worksheet.csv": worksheet("Participant 12,Ann Lee,Submitted,,60.00,Yes,"),
    "roster.csv": "Name,Username\nAnn Lee,alee",
}
JUST_ANN = "Ann Lee,passed,passed,not attempted,2,3,"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("heading", "entry", "result", "row"),
    [
        ("Canvas", "leeann_1001_55501_03_turns.ipynb", "canvas.csv", '"Lee, Ann",1001,,40'),
        ("Moodle", "Ann Lee_12_assignsubmission_file/03_turns.ipynb", "moodle.csv", "Ann Lee,Submitted,40.00,60.00"),
        ("Blackboard", "Week 3_alee_attempt_2026-03-01-10-00-00_03_turns.ipynb", "grades.csv", JUST_ANN),
        ("Blackboard", "11-900 - Ann Lee - Mar 1, 2026 1005 AM/03_turns.ipynb", "grades.csv", JUST_ANN),
        ("Blackboard", "week3-submissions/week3-alee/03_turns.ipynb", "grades.csv", JUST_ANN),
    ],
)
def test_each_recipe(tmp_path, monkeypatch, heading, entry, result, row):
    command = re.search(rf"(?s)### {heading}.*?```sh\s+tictac (.*?)\n", PAGE)[1]
    monkeypatch.chdir(lay_out(tmp_path, LISTS | {"submissions.zip": zipped({entry: lesson_03(2)})}))
    assert "1 student, 1 file" in run(*shlex.split(command)).output
    assert row in Path("graded", result).read_text(encoding="utf-8")
