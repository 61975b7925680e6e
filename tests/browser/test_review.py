"""`tictac review`, used as an instructor would."""

import io
import time
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.browser import PATIENCE, chromium_page, require_browser
from tests.support.classes import OTHER, WRONG_OTHER, Graded, graded_with, worksheet
from tests.support.marking import marks_in, review_server

SAME_MISTAKE = "def other(mark):\n    same = mark\n    return same"
TRICKY = "def other(mark):\n    return '</script><img src=x onerror=document.title=1>'"
WORK = {"Ann Lee": OTHER, "Bo Ek": WRONG_OTHER, "Cy Young": WRONG_OTHER, "Di Fox": SAME_MISTAKE, "Ed Gray": TRICKY}


@pytest.fixture
def out(tmp_path):
    """A class that is on both platforms."""
    numbered = list(enumerate(WORK, 11))
    files = {
        "c.zip": {f"{name.replace(' ', '').lower()}_{id}_5{id}_a.py": WORK[name] for id, name in numbered},
        "export.csv": "Student,ID,Week (1)\nPoints Possible,,3\n" + "".join(f"{name},{id},\n" for id, name in numbered),
        "w.csv": worksheet(*(f"Participant {id + 50},{name},Submitted,,3,Yes," for id, name in numbered)),
    }
    return graded_with(tmp_path, files, "c.zip", "--roster", "export.csv", "--worksheet", "w.csv").out


@pytest.fixture
def page():
    """Its requests do not wait for the test to look at them, since the test may be reading files."""
    require_browser()
    with chromium_page(refusing=False) as opened:
        yield opened


def soon(out, wanted):
    deadline = time.monotonic() + PATIENCE / 1000
    while marks_in(out) != wanted and time.monotonic() < deadline:
        time.sleep(0.1)
    assert marks_in(out) == wanted


def type_mark(page, points, comment):
    page.keyboard.type(points)
    page.keyboard.press("Tab")
    page.keyboard.type(comment)


def test_a_class_is_marked_by_keyboard_and_the_tab_is_just_closed(page, out):
    with review_server(out) as server:
        page.goto(server.address)
        expect(page.locator("#left")).to_have_text("3 different answers are left to look at.")
        page.keyboard.press("Enter")
        expect(page.locator(".whom")).to_have_text("Bo Ek; Cy Young")
        type_mark(page, "1/2", "=Swap them, <both>.")
        expect(page.locator(".saved").first).to_have_text("Saved ✓")
        expect(page.locator("#here")).to_have_text("2 left")
        page.keyboard.press("Control+Enter")
        type_mark(page, "", "swap")
        page.keyboard.press("Alt+1")
        page.keyboard.press("Control+Enter")
        expect(page.locator(".whom")).to_have_text("Ed Gray")
        expect(page.locator(".code")).to_contain_text("</script><img")
        type_mark(page, "0.25", "Zoë")
        assert page.title() == "Class report"
        page.close()
        swap = (0.5, "=Swap them, <both>.")
        wanted = dict.fromkeys(["Bo Ek", "Cy Young", "Di Fox"], swap) | {"Ed Gray": (0.25, "Zoë")}
        soon(out, {(name, "other"): mark for name, mark in wanted.items()})

    def text(name):
        return (out / name).read_text("utf-8-sig")

    def pages(name):
        with zipfile.ZipFile(io.BytesIO((out / name).read_bytes())) as archive:
            return [archive.read(each).decode() for each in sorted(archive.namelist())]

    feedback = [text(f"feedback/{name.replace(' ', '_')}.html") for name in WORK]
    moodle, grades = text("moodle.csv").split("Participant")[1:], text("grades.csv").splitlines()[1:]
    for copies in (feedback, pages("canvas-feedback.zip"), pages("moodle-feedback.zip"), moodle, grades):
        assert [("Swap them" in each, "Zoë" in each) for each in copies] == [(0, 0), *[(1, 0)] * 3, (0, 1)]
    assert [line.rpartition(",")[2] for line in text("canvas.csv").splitlines()[2:]] == ["1", *["0.5"] * 3, "0.25"]
    assert [row.split(",")[3] for row in moodle] == ["1.00", *["0.50"] * 3, "0.25"]


def test_unclear_points_are_refused_in_place_and_each_change_can_be_undone(page, out):
    with review_server(out) as server:
        page.goto(server.address)
        page.get_by_label("Find a student").fill("bo")
        page.keyboard.press("Enter")
        expect(page.get_by_label("Points, of 1").first).to_be_focused()
        page.keyboard.type("3/4\n2\n")
        marks = {("Bo Ek", "other"): (0.75, ""), ("Bo Ek", ""): (2, "")}
        soon(out, marks)
        expect(page.locator("#grid .score button").nth(1)).to_have_text("2")
        page.locator("#grid .score button").nth(1).click()
        page.get_by_label("Whole score").select_text()
        page.keyboard.type("3/4\n", delay=100)
        expect(page.get_by_role("alert").last).to_contain_text("They stay at 2")
        expect(page.locator("#status")).to_contain_text("up to date")
        assert marks_in(out) == marks
        page.keyboard.press("Alt+z")
        expect(page.get_by_label("Whole score")).to_have_value("")
        soon(out, {("Bo Ek", "other"): (0.75, "")})
        page.get_by_role("button", name="History").click()
        page.locator("#changes li", has_text="from 2 to no mark").get_by_role("button").click()
        soon(out, marks)


def test_a_comment_to_all_is_corrected_once(page, out):
    with review_server(out) as server:
        page.goto(server.address)
        for comment in ("Swpa them", "Swap them"):
            page.get_by_role("button", name="Comment to all 3").click()
            page.get_by_label("Comment to all 3").fill(comment)
            soon(out, {(name, "other"): (None, comment) for name in ("Bo Ek", "Cy Young", "Di Fox")})
            page.reload()


def test_the_boxes_show_what_is_saved_after_a_regrade_and_beside_another_tab(page, out):
    def both(points, comment):
        soon(out, {(name, "other"): (points, comment) for name in ("Bo Ek", "Cy Young")})

    with review_server(out) as server:
        tabs = [page, page.context.new_page()]
        for tab in tabs:
            tab.goto(server.address)
            tab.get_by_role("button", name="other 3 left").click()
        Graded(out, command="regrade")
        type_mark(page, "0.5", "First")
        page.keyboard.press("Alt+ArrowDown")
        page.keyboard.press("Alt+ArrowUp")
        for tab in tabs:
            expect(tab.get_by_label("Comment to all 2")).to_have_value("First")
        tabs[1].get_by_label("Comment to all 2").focus()
        page.keyboard.type("0.9")
        both(0.9, "First")
        tabs[1].keyboard.press("End")
        tabs[1].keyboard.type(" and second", delay=50)
        both(0.9, "First and second")
        expect(page.get_by_label("Comment to all 2")).to_have_value("First and second")


def test_what_is_typed_while_the_server_is_stopped_is_kept_and_then_saved(page, out):
    with review_server(out) as server:
        page.goto(server.address)
        page.get_by_role("button", name="other 3 left").click()
    type_mark(page, "1", "While stopped")
    expect(page.locator("#status")).to_contain_text("has stopped. What you typed is kept")
    page.keyboard.press("Alt+ArrowDown")
    page.keyboard.press("Alt+ArrowUp")
    expect(page.get_by_label("Comment to all 2")).to_have_value("While stopped")
    assert not page.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")
    with review_server(out):
        expect(page.locator("#status")).to_contain_text("Saved.")
        soon(out, {(name, "other"): (1, "While stopped") for name in ("Bo Ek", "Cy Young")})


def test_an_old_mark_is_applied_again_with_one_click_on_a_phone(page, out):
    page.set_viewport_size({"width": 360, "height": 700})
    fits = "[...document.querySelectorAll('html, #work')].every(node => node.scrollWidth <= node.clientWidth)"
    with review_server(out) as server:
        page.goto(server.address)
        page.locator("#grid .score button").last.click()
        page.get_by_label("Whole score").fill("2")
        assert page.evaluate(fits)
        page.get_by_role("button", name="Close").click()
        soon(out, {("Ed Gray", ""): (2, "")})
        graded_with(out.parent, {"late/Ed Gray.py": OTHER}, "c.zip", "late", "--roster", "export.csv")
        assert not marks_in(out)
        page.get_by_role("button", name="Apply it again").click()
        soon(out, {("Ed Gray", ""): (2, "")})
        expect(page.get_by_role("button", name="Apply it again")).to_have_count(0)
        assert page.evaluate(fits)
