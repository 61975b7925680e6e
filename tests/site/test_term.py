"""A term on the site: moving work, fresh copies, updates, coming back, and having no network."""

import json
import os
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.browser import Lab, static_server
from tests.support.classes import Graded, run
from tests.support.lesson_steps import RIGHT, START, texts, told
from tests.support.site import FOLDER, build_site, download_all, from_the_bar, publish_new_edition, restore
from tictac.course.files import NOTEBOOKS, model_answers

TURNS, WINNING = "03_turns.ipynb", "04_winning.ipynb"


def fresh(name):
    return texts(json.loads((NOTEBOOKS / name).read_bytes()))


def lesson(page, address, name):
    return Lab(page).visit(f"{address}lab/index.html?path={name}", name)


def pass_the_first_exercise(lab):
    lab.run("from tictac import")
    expect(lab.run("def count_squares", RIGHT)).to_contain_text("is right")
    lab.wait_until_saved()


def test_one_file_is_graded_and_restored_elsewhere(page, address, tmp_path):
    page.add_init_script("navigator.storage.persist = async () => (window.askedToPersist = true)")
    lab = Lab(page).open(address)
    pass_the_first_exercise(lab)
    lab.go_to(TURNS).type("def other", "first = 1")
    from_the_bar(page, "Get a fresh copy of this lesson")
    expect(told(page, f"Your old copy is old/{TURNS}")).to_be_visible()
    lab.wait_for_text("def other")
    assert lab.sources() == fresh(TURNS) and "first = 1" in texts(lab.stored(f"old/{TURNS}"))
    lab.type("def other", other := model_answers("03_turns")["other"])
    lab.wait_until_saved()
    assert page.evaluate("window.askedToPersist")
    work = download_all(page, tmp_path / "class" / "Ann Lee tictac-work.zip")
    assert Graded(tmp_path / "out", work).scores() == {"Ann Lee": 2}

    assert "Restored 3 files" in run("restore", work, "--dir", tmp_path / "mine").output
    assert other in texts(json.loads((tmp_path / "mine" / TURNS).read_bytes()))

    elsewhere = page.context.browser.new_context().new_page()
    there = lesson(elsewhere, address, TURNS)
    there.type("def other", "newer = 1")
    restore(elsewhere, work, "Restored 2 files")
    assert "newer = 1" in texts(there.stored(TURNS)) and RIGHT in texts(there.stored(START))
    assert {other, "first = 1"} <= {
        text for name in (TURNS, "03_turns_2.ipynb") for text in texts(there.stored(f"old/{name}"))
    }
    restore(elsewhere, work, "Restored 0 files, and your ticks.")
    restore(elsewhere, tmp_path / "out" / "grades.csv", "Nothing was changed")
    elsewhere.goto(address)
    expect(elsewhere.locator(".passed")).to_have_text(["✓ count_squares"])
    expect(elsewhere.get_by_role("link", name="Carry on: 03")).to_be_visible()


def test_an_old_copy_runs_beside_the_fresh_one(page, address):
    lab = Lab(page).open(address)
    from_the_bar(page, "Get a fresh copy of this lesson")
    expect(told(page, "with no ticks")).to_be_visible()
    page.evaluate("path => void jupyterapp.commands.execute('docmanager:open', { path })", f"old/{START}")
    lab.wait_for_lesson(f"old/{START}").wait_for_kernel()
    lab.run("from tictac import")
    expect(lab.run("def count_squares", RIGHT)).to_contain_text("is right")


def test_a_page_that_came_without_the_service_worker_gets_it(page, address):
    lab = Lab(page).open(address)
    with page.expect_navigation():
        page.context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})  # Ctrl + Shift + R
    lab.wait_for_lesson(START).wait_for_kernel()
    page.wait_for_function("navigator.serviceWorker.controller !== null")
    pass_the_first_exercise(lab)
    page.goto(address)
    expect(page.locator(".passed")).to_have_text(["✓ count_squares"])


def test_renaming_a_lesson_and_back_loses_nothing(page, address):
    rename = "([from, to]) => jupyterapp.serviceManager.contents.rename(from, to)"
    lab = lesson(page, address, TURNS)
    lab.type("def other", "first = 1")
    lab.wait_until_saved()
    page.evaluate(rename, [TURNS, "mine.ipynb"])
    expect(told(page, "rename yours back")).to_be_visible()
    lab = lesson(page, address, TURNS)
    lab.type("def other", "second = 1")
    page.evaluate(rename, ["mine.ipynb", TURNS])
    expect(told(page, f"It is kept as old/{TURNS}")).to_be_visible()
    lab.wait_for_text("first = 1")
    assert "first = 1" in texts(lab.stored(TURNS)) and "second = 1" in texts(lab.stored(f"old/{TURNS}"))
    lab.wait_for_kernel()
    for answer in ("mark", "'X' if mark == 'O' else 'O'"):  # Each replaces the file of ticks.
        assert not lab.execute(f"from tictac import check\ndef other(mark): return {answer}\ncheck(other)")[1]
    expect(told(page, "It is kept as")).to_have_count(1)


def test_much_work_brings_a_reminder_and_coming_back_starts_one_python(page, address, tmp_path):
    page.add_init_script("navigator.storage.persist = async () => true")
    lab, bar = lesson(page, address, START), page.get_by_label("Where your work is kept")
    for name in (START, WINNING, TURNS):
        expect(bar).to_contain_text("aved in this browser only")
        lab.go_to(name).type("from tictac import", "mine = 1")
        lab.wait_until_saved()
    expect(bar).to_contain_text("a lot that is not downloaded")
    download_all(page, tmp_path / "work.zip")
    expect(bar).to_contain_text("Saved in this browser only")
    lab.open(address).wait_for_lesson(TURNS)
    assert page.evaluate("[...window.jupyterapp.serviceManager.sessions.running()].length") == len(page.workers) == 1


def test_the_game_is_exported(page, address, tmp_path):
    lab = lesson(page, address, TURNS)
    lab.type("def other", "def other(mark):\n    return 'XO'.replace(mark, '')")
    with page.expect_download() as download:
        from_the_bar(page, "Export my game")
    expect(told(page, "1 of the game's")).to_be_visible()
    download.value.save_as(tmp_path / "my_game.py")
    typed = "friend\n1\n4\n2\n5\n3\nn\n"
    played = subprocess.run(
        [sys.executable, "-IS", "my_game.py"], cwd=tmp_path, input=typed, capture_output=True, text=True
    )
    assert "X wins" in played.stdout and "'XO'.replace" in (tmp_path / "my_game.py").read_text(encoding="utf-8")


def test_updates_arrive_and_then_no_network_is_needed(page, site, tmp_path):
    own = shutil.copytree(site, tmp_path / FOLDER)
    with static_server(tmp_path) as host:
        address = f"{host}our%20class/"
        lab = Lab(page).open(address)
        lab.run("from tictac import")
        lab.wait_until_saved()
        lab.go_to(TURNS).type("def other", "mine = 1")
        lab.wait_until_saved()
        for name in (START, TURNS):
            publish_new_edition(own, name, "A new sentence.")
        assert "A new sentence." in lesson(page, address, START).sources()[0]
        assert "mine = 1" in lab.go_to(TURNS).sources()
        page.get_by_role("button", name="Take the new copy").click()
        lab.wait_for_text("A new sentence.")
        assert "mine = 1" in texts(lab.stored(f"old/{TURNS}"))
        page.wait_for_function("document.body.dataset.worksOffline === 'true'")
    page.goto(address)  # The host has gone.
    page.get_by_role("link", name="12 · The bug hunt").click()
    lab.wait_for_lesson("12_bug_hunt.ipynb").wait_for_kernel()
    assert lab.execute("import pytest")[1] is None
    lab.go_to(START).wait_for_kernel()
    pass_the_first_exercise(lab)
    page.goto(address)
    expect(page.locator(".passed")).to_have_text(["✓ count_squares"])


def test_work_stored_by_the_first_releases_site_opens_whole(page, site, release, tmp_path):
    old = build_site(tmp_path, os.environ | {"PYTHONPATH": str(release)})
    with static_server(old.parent) as host:
        address = f"{host}our%20class/"
        lab = Lab(page).open(address)
        pass_the_first_exercise(lab)
        mine = lab.sources()
        lab.go_to(TURNS).command("docmanager:save")
        assert lab.sources() != fresh(TURNS)
        page.goto("about:blank")
    shutil.copytree(site, old, dirs_exist_ok=True, copy_function=shutil.copyfile)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")  # A host lets a browser keep files a while.
    with static_server(old.parent, urlsplit(host).port):
        page.goto(address)
        expect(page.locator(".passed")).to_have_text(["✓ count_squares"])
        assert lesson(page, address, START).sources() == mine
        expect(told(page, f"a newer copy of {START}")).to_be_visible()
        lab.wait_for_kernel()
        pass_the_first_exercise(lab)
        lab.go_to(TURNS)
        expect(told(page, f"a newer copy of {TURNS}")).to_be_visible()
