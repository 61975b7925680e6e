"""The first page, small screens, accessibility, and Firefox."""

import os
import shutil
import socket
import zipfile
from contextlib import contextmanager

import pytest
from marionette_driver import Wait
from marionette_driver.marionette import Marionette
from playwright.sync_api import expect

from tests.support.browser import PATIENCE, Lab, chromium_page, square
from tests.support.classes import OTHER, WRONG_OTHER, Graded, lay_out
from tests.support.lesson_steps import RIGHT
from tests.support.marking import review_server
from tictac.sandbox.downloads import npm_files
from tictac.web.site.pages import preview_of

OURS_IN_A_LESSON = "#tictac-notice, .jp-OutputArea-output, .jp-RenderedMarkdown"


@pytest.fixture(scope="module")
def serious_faults(with_sites):
    sha256 = "e9e5863c33a874f09bc01acd9234b7e3c871479f5eef8802fa582544465e6d01"
    axe = (npm_files("axe-core", "4.11.0", ["axe.min.js"], sha256) / "axe.min.js").read_bytes()

    def find(page, where="html"):
        page.evaluate(axe.decode())
        found = page.evaluate("where => axe.run(where)", where)
        assert found["passes"]
        faults = [each for each in found["violations"] if each["impact"] in ("serious", "critical")]
        return [
            (each["id"], node["html"][:150], node["failureSummary"][-200:]) for each in faults for node in each["nodes"]
        ]

    return find


def test_the_first_page_has_a_game_that_needs_no_python(page, address):
    page.route("**/pyodide*", lambda route: route.abort())
    page.goto(address)
    game = page.get_by_label("The game")
    game.get_by_label("Against").select_option("perfect")
    square(game, 1).click()
    expect(square(game, 5)).to_have_text("O")  # Any other reply loses.
    for number in range(2, 10):
        square(game, number).click()
    expect(game.get_by_role("status")).to_have_text("O wins.")
    expect(page.get_by_role("link", name="Start the course")).to_be_visible()
    assert page.refused == []


@pytest.mark.parametrize("width", [390, 820])
def test_a_lesson_can_be_read_and_run_by_touch(address, width):
    with chromium_page(width, 844, has_touch=True, is_mobile=True) as page:
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        lab = Lab(page).open(address)
        table = lab.cell("## When things go wrong").locator("table")
        assert table.bounding_box()["width"] > width * 0.7
        assert table.evaluate("table => table.scrollWidth <= table.clientWidth + 1")
        cell = lab.cell("games_played = 0")
        lab.type("games_played = 0", "6 * 7")
        page.locator('.jp-NotebookPanel-toolbar [data-command="notebook:run-cell-and-select-next"]').tap()
        expect(cell).to_contain_text("42")
        expect(cell.locator(".jp-InputPrompt, .jp-OutputPrompt")).to_have_text(["[1]:", "[1]:"])
        expect(page.get_by_role("button", name="Download all my work")).to_be_in_viewport(ratio=1)
        if folder := os.environ.get("TICTAC_PICTURES"):
            lab.cell("## When things go wrong")
            page.screenshot(path=f"{folder}/lesson-{width}.png")
        lab.cell("## Recap").get_by_role("link").tap()
        lab.wait_for_lesson("01_board.ipynb").wait_for_kernel()
        assert lab.cell("# 01").bounding_box()["width"] > width * 0.7


def test_our_pages_and_widgets_have_no_serious_fault_of_accessibility(page, address, serious_faults, tmp_path):
    page.set_viewport_size({"width": 1200, "height": 9000})  # Lab draws only the cells that are in view.
    page.goto(address)
    faults = serious_faults(page)
    lab = Lab(page).open(address)
    lab.command("notebook:run-all-cells")
    expect(page.get_by_text("exercises passed")).to_be_visible()
    page.get_by_label("Where your work is kept").get_by_role("button", name="More").click()
    faults += serious_faults(page, OURS_IN_A_LESSON)
    graded = Graded(tmp_path / "out", lay_out(tmp_path / "class", {"ann.py": OTHER, "bo.py": WRONG_OTHER}))
    for name in ("feedback/bo.html", "report.html"):
        page.goto((graded.out / name).as_uri())
        faults += serious_faults(page)
    page.locator("#grid .score button").last.click()
    faults += serious_faults(page)
    with review_server(graded.out) as server:
        page.goto(server.address)
        faults += serious_faults(page)
        page.locator("#grid .score button").last.click()
        assert faults + serious_faults(page) == []


@contextmanager
def firefox_window(program, folder):
    """With a new profile. Playwright can drive only a Firefox of its own, so this is by Mozilla's Marionette."""
    downloads = {"browser.download.folderList": 2, "browser.download.dir": str(folder)}
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    window = Marionette(bin=program, headless=True, port=port, prefs=downloads, gecko_log=str(folder / "log"))
    try:
        window.start_session({"strictFileInteractability": False})
        yield window
    finally:
        window.cleanup()


def until(window, script, *arguments):
    Wait(window, PATIENCE / 1000).until(
        lambda _: window.execute_script(script, arguments, sandbox=None), message=script
    )


def test_the_main_path_in_firefox(address, tmp_path):
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    if firefox is None:
        (pytest.fail if os.environ.get("TICTAC_REQUIRE_BROWSER") else pytest.skip)("no Firefox on PATH")
    notebook = Lab.NOTEBOOK
    run = f"""const [start, source] = arguments, {{ content }} = {notebook};
        const sources = content.widgets.map(cell => cell.model.sharedModel.getSource());
        content.activeCellIndex = sources.findIndex(text => text.startsWith(start));
        content.activeCell.model.sharedModel.setSource(source);
        window.jupyterapp.commands.execute("notebook:run-cell");"""
    has = "return window.jupyterapp?.shell.currentWidget?.context?.model.toString().includes(arguments[0])"
    with firefox_window(firefox, tmp_path) as one:
        one.navigate(address)
        one.find_element("id", "start").click()
        until(one, "return window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'")
        for start, source, words in [
            ("def count_squares", f"from tictac import check\n{RIGHT}", "count_squares is right"),
            ("games_played = 0", "while True: pass", "Stopped at line 1"),
        ]:
            one.execute_script(run, [start, source], sandbox=None)
            until(one, has, words)
        until(one, f"return !{notebook}.context.model.dirty")
        one.refresh()
        until(one, has, "return size * size")
        one.find_element("css selector", "[data-action=downloadAll]").click()
        work = tmp_path / "tictac-work.zip"
        Wait(one, PATIENCE / 1000).until(lambda _: zipfile.is_zipfile(work))
    with firefox_window(firefox, tmp_path) as other:
        other.navigate(f"{address}lab/index.html")
        until(other, has, "Start here")
        other.find_element("css selector", "#tictac-notice input").send_keys(str(work))
        until(other, has, "return size * size")
        until(other, "return document.body.textContent.includes('Restored 1 file')")
        other.navigate(address)
        until(other, "return document.querySelector('.passed')?.textContent === '✓ count_squares'")


def test_a_lesson_can_be_read_before_lab_has_loaded_and_the_place_is_kept(page, address):
    held = []
    page.route("**/build/lab/bundle.js*", lambda route: held.append(route))
    page.goto(f"{address}lab/index.html?path=04_winning.ipynb", wait_until="commit")
    heading = page.frame_locator("#tictac-preview").get_by_role("heading", level=2).nth(2)
    words = heading.inner_text()
    heading.evaluate("node => node.scrollIntoView()")
    assert page.evaluate("window.jupyterapp") is None
    page.unroute("**/build/lab/bundle.js*")
    expect(page.locator("#tictac-preview")).to_have_count(0)
    expect(page.locator(".jp-Notebook").get_by_role("heading", name=words)).to_be_in_viewport()


def test_a_script_in_a_lesson_does_not_run_in_its_preview(page, address):
    cells = [{"cell_type": kind, "source": "<script>top.hasRun = true</script>"} for kind in ("markdown", "code")]
    page.route("**/previews/*", lambda route: route.fulfill(body=preview_of("own.ipynb", {"cells": cells})))
    page.route("**/build/lab/bundle.js*", lambda route: route.abort())
    page.goto(f"{address}lab/index.html?path=own.ipynb")
    expect(page.frame_locator("#tictac-preview").locator("pre")).to_have_text(cells[1]["source"])
    assert page.evaluate("window.hasRun") is None
