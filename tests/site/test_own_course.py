"""An instructor's whole way through the manual, from a wheel: make, build, do as a learner, grade, and adjust."""

import json
import shlex
import subprocess
import sys
import zipfile

from playwright.sync_api import expect

from tests.support.browser import Lab, course_server, static_server
from tests.support.classes import lay_out, zipped
from tests.support.marking import review_server
from tests.support.own_course import COMMANDS, RIGHT, SECRETS, WRONG, checked, own_course
from tests.support.site import all_text, download_all
from tests.support.wheel import unpacked_wheel

EXPORT = "Student,ID,Section,Week 3 (7)\nPoints Possible,,,20\nAnn Lee,11,A,\nBo Ek,12,A,\n"


def do_the_homework(lab, answers):
    lab.go_to("homework.ipynb").wait_for_kernel()
    lab.run("from tictac import")
    expect(lab.run("def free_corners", checked("free_corners", WRONG["free_corners"]))).to_contain_text(
        "numbered from 1"
    )
    for name, source in answers.items():
        words = "hand" if name == "columns_with" else f"{name} is right"
        expect(lab.run(f"def {name}", checked(name, source))).to_contain_text(words)
    lab.wait_until_saved()


def test_following_the_manual(with_sites, page, tmp_path):
    environment = unpacked_wheel(tmp_path)
    new, build, site, learn, grade, review = map(shlex.split, COMMANDS)

    def run(words):
        done = subprocess.run(
            [sys.executable, "-m", *words], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    run(new)
    own_course(tmp_path / "my-course")
    run(build)
    run(site)
    given_out = [
        part
        for name in ("for-learners", "site")
        for path in (tmp_path / name).rglob("*")
        if path.is_file()
        for part in all_text(path)
    ]
    assert [each for each in SECRETS if any(each.encode() in part for part in given_out)] == []
    courses = [
        json.loads(part)
        for part in given_out
        if part.startswith(b"{") and b'"parameters"' in part and b"columns_with" in part
    ]
    assert [set(each["lessons"][0]["exercises"][2]) for each in courses] == [{"name", "parameters", "private"}] * 2

    with course_server(tmp_path / learn[-1], environment=environment) as address:
        do_the_homework(Lab(page).open(address), RIGHT)
    with static_server(tmp_path / "site") as address:
        page.goto(address)
        expect(page.get_by_role("listitem")).to_contain_text(["00", "03", "Corners and columns"])
        do_the_homework(Lab(page).open(address), RIGHT | {"columns_with": WRONG["columns_with"]})
        bos = download_all(page, tmp_path / "tictac-work.zip")
    anns = tmp_path / "for-learners" / "homework.ipynb"
    download = {"leeann_11_501_homework.ipynb": anns.read_bytes(), "ekbo_12_502_tictac-work.zip": bos.read_bytes()}
    lay_out(tmp_path, {"submissions.zip": zipped(download), "export.csv": EXPORT})
    run(grade)

    with review_server(tmp_path / review[-1]) as server:
        page.goto(server.address)
        expect(page.locator("#grid tbody .score")).to_have_text(["6", "3"])
        page.locator("#grid").get_by_role("button", name="failed").click()
        page.get_by_label("Points, of 3").fill("1.5")
        page.get_by_label("Comment on columns_with").fill("You count marks, not columns.")
        page.get_by_role("button", name="Previous").click()
        page.get_by_label("Points, of 3").fill("2")
        expect(page.locator("#grid tbody .score")).to_have_text(["5", "4.5"])
    assert (tmp_path / "graded" / "canvas.csv").read_text().splitlines()[2:] == ["Ann Lee,11,,10", "Bo Ek,12,,9"]
    with zipfile.ZipFile(tmp_path / "graded" / "canvas-feedback.zip") as returned:
        assert set(returned.namelist()) == set(download)
    assert any(b"You count marks" in part for part in all_text(tmp_path / "graded" / "canvas-feedback.zip"))
