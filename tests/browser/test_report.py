from playwright.sync_api import expect

from tests.support.classes import OTHER, WRONG_OTHER, Graded, graded_with, lay_out
from tests.support.marking import mark

WRONG = "def whose_turn(board):\n    return '<img src=x onerror=document.title=1>'"


def test_the_grid_opens_on_a_students_code_and_board(page, tmp_path):
    graded = Graded(tmp_path / "out", lay_out(tmp_path / "class", {"ann.py": OTHER, "bo.py": WRONG}))
    page.goto((graded.out / "report.html").as_uri())
    page.get_by_label("Find a student").fill("BO")
    expect(page.get_by_role("link", name="ann")).to_be_hidden()
    page.locator("#grid").get_by_role("button", name="failed").click()
    details = page.get_by_role("dialog")
    expect(details).to_contain_text("bo: whose_turn")
    expect(details.locator(".code")).to_have_text("1 {} 2 {}".format(*WRONG.splitlines()))
    expect(details.get_by_role("img")).to_have_count(1)
    assert page.title() == "Class report"
    page.keyboard.press("Escape")
    page.get_by_role("link", name="bo").click()
    expect(page.get_by_role("heading", name="Feedback for bo")).to_be_visible()
    assert page.refused == []


def test_the_report_shows_marks_and_takes_no_typing(page, tmp_path):
    out = Graded(tmp_path / "out", lay_out(tmp_path / "class", {"ann.py": OTHER, "bo.py": WRONG_OTHER})).out
    mark(out, "bo", "other", points=0.5, comment="<b>Close</b>")
    page.goto((out / "report.html").as_uri())
    page.locator("#grid .adjusted").click()
    expect(page.get_by_role("dialog").locator(".comment")).to_have_text("Points given: 0.5 of 1 <b>Close</b>")
    expect(page.get_by_role("textbox")).to_have_count(0)


def test_a_big_class_can_be_searched_and_keeps_its_headings(page, tmp_path):
    roster = "Name\n" + "\n".join(f"Zoë Number{number}" for number in range(500))
    graded = graded_with(tmp_path, {"class/ann.py": OTHER, "roster.csv": roster}, "class", "--roster", "roster.csv")
    page.goto((graded.out / "report.html").as_uri())
    page.get_by_role("button", name="Show all 501").click()
    page.get_by_role("link", name="Zoë Number499").last.scroll_into_view_if_needed()
    expect(page.get_by_role("columnheader", name="whose_turn")).to_be_in_viewport()
    page.get_by_label("Find a student").fill("nobody ")
    expect(page.locator("#found")).to_have_text("No student matches “nobody”.")
    page.get_by_label("Find a student").fill("  number499,  zoe ")
    page.locator("#grid").get_by_role("link").click()
    page.go_back()
    expect(page.locator("#grid").get_by_role("link")).to_have_text(["Zoë Number499"])
