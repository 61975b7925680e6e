from playwright.sync_api import expect

from tests.support.classes import OTHER, Graded, lay_out

WRONG = "def whose_turn(board):\n    return '<img src=x onerror=document.title=1>'"


def test_the_grid_opens_on_a_students_code_and_board(page, tmp_path):
    graded = Graded(tmp_path / "out", lay_out(tmp_path / "class", {"ann.py": OTHER, "bo.py": WRONG}))
    page.goto((graded.out / "report.html").as_uri())
    page.get_by_label("Find a student").fill("BO")
    expect(page.get_by_role("link", name="ann")).to_be_hidden()
    page.locator("#grid").get_by_role("button", name="failed").click()
    details = page.get_by_role("dialog")
    expect(details).to_contain_text("bo: whose_turn")
    expect(details.locator("#code")).to_have_text("1 {} 2 {}".format(*WRONG.splitlines()))
    expect(details.get_by_role("img")).to_have_count(1)
    assert page.title() == "Class report"
    page.keyboard.press("Escape")
    page.get_by_role("link", name="bo").click()
    expect(page.get_by_role("heading", name="Feedback for bo")).to_be_visible()
    assert page.refused == []
