"""A browser may delete a site's storage. The learner is told so, and comes back from a file."""

import base64
import json
import os
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.browser import Lab
from tests.support.classes import ipynb, lay_out, zipped
from tests.support.lesson_steps import START, told
from tests.support.site import download_all, restore

TURNS = "03_turns.ipynb"
WARNING = "Your latest work is not in a file"
BROWSERS = {
    "granted": "navigator.storage.persist = async () => true",
    "refused": "navigator.storage.persist = async () => false",
    "never answered": "navigator.storage.persist = () => new Promise(() => {})",
    "plain HTTP": "for (const name of ['storage', 'locks', 'serviceWorker']) delete Navigator.prototype[name]",
}


def work_in(page, address, name=TURNS):
    lab = Lab(page).visit(f"{address}lab/index.html?path={name}", name)
    lab.type("from tictac import", "mine = 1")
    lab.wait_until_saved()
    return lab


def is_asked_before_leaving(page):
    return not page.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")


@pytest.mark.parametrize("browser", BROWSERS)
def test_work_that_may_be_deleted_is_not_left_without_a_word(page, address, tmp_path, browser):
    page.add_init_script(BROWSERS[browser])
    lab, bar = work_in(page, address), page.get_by_label("Where your work is kept")
    if browser == "granted":
        expect(bar).to_contain_text("Saved in this browser only")
        assert not is_asked_before_leaving(page)
        return
    expect(bar.get_by_text(WARNING)).to_be_visible()
    with page.expect_event("dialog") as question:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.close(run_before_unload=True)
    assert question.value.type == "beforeunload"
    expect(told(page, WARNING)).to_be_visible()

    download_all(page, tmp_path / "work.zip")
    expect(bar).to_contain_text("Saved in this browser only")
    expect(told(page, WARNING)).to_have_count(0)
    assert not is_asked_before_leaving(page)

    lab.type("mine = 1", "mine = 2")
    expect(bar.get_by_text(WARNING)).to_be_visible()
    lab.wait_until_saved()
    bar.get_by_role("button", name="More").click()
    page.get_by_role("link", name="Course map").click()
    expect(page.get_by_role("alert")).to_contain_text(WARNING)


def test_coming_back_from_a_file_that_was_unzipped_and_zipped_again(page, address, tmp_path):
    work_in(page, address)
    with zipfile.ZipFile(download_all(page, tmp_path / "work.zip")) as first:
        first.extractall(tmp_path / "tictac-work")
    with zipfile.ZipFile(tmp_path / "again.ZIP", "w") as again:
        again.mkdir("tictac-work")
        again.writestr(f"__MACOSX/tictac-work/._{TURNS}", "not a notebook")
        for path in (tmp_path / "tictac-work").iterdir():
            again.write(path, path.relative_to(tmp_path))

    emptied = page.context.browser.new_context().new_page()
    emptied.goto(address)
    expect(emptied.locator("#count")).to_contain_text("passed")
    with emptied.expect_file_chooser() as chooser:
        emptied.get_by_role("button", name="Continue from a file").click()
    chooser.value.set_files(tmp_path / "again.ZIP")
    expect(told(emptied, "Restored 1 file")).to_be_visible()
    assert "mine = 1" in Lab(emptied).wait_for_lesson(TURNS).sources()

    # By a bookmark, and with the files that Safari on a Mac has unpacked.
    emptied = page.context.browser.new_context().new_page()
    lab = Lab(emptied).visit(f"{address}lab/index.html?path={START}", START)
    expect(emptied.get_by_role("button", name="Continue from a file")).to_be_visible()
    restore(emptied, list((tmp_path / "tictac-work").iterdir()), "Restored 1 file")
    assert "mine = 1" in lab.go_to(TURNS).sources()


def test_other_files_and_single_lessons_are_restored_and_a_large_file_is_refused(page, address, tmp_path):
    page.add_init_script(BROWSERS["plain HTTP"])
    lab = Lab(page).visit(f"{address}lab/index.html?path={TURNS}", TURNS)
    lab.type("from tictac import", "mine = 1")
    record = {"format": 1, "changed": {}, "progress": {"exercises": {}}}
    picture = bytes(range(256))
    lay_out(tmp_path, {"work.zip": zipped({"pictures/é/a.png": picture, "tictac-work.json": json.dumps(record)})})
    restore(page, tmp_path / "work.zip", "Restored 1 file, and your ticks.")
    assert base64.b64decode(lab.stored("pictures/é/a.png")) == picture

    lesson = lay_out(tmp_path, {"03_turns (2).ipynb": ipynb("older = 1")}) / "03_turns (2).ipynb"
    os.utime(lesson, (1e9, 1e9))
    restore(page, lesson, f"Restored 0 files. The older of two versions is kept in old/{TURNS}")
    assert "mine = 1" in lab.sources() and "older = 1" in json.dumps(lab.stored(f"old/{TURNS}"))

    os.truncate(lesson, 101 * 2**20)
    restore(page, lesson, "03_turns (2).ipynb holds more than 100 MB")
