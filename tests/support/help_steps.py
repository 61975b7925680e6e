"""The help for a stuck learner, as tests that run both in JupyterLab and on the site, in each theme."""

import os

import pytest
from playwright.sync_api import expect

from tests.support.browser import Lab

WRONG = """def has_won(board, mark):
    for line in winning_lines(board_size(board)):
        marks = [board[square - 1] for square in line]
        return marks.count(mark) == len(line)


check(has_won)"""


def keep_a_picture(page, name):
    """Set TICTAC_PICTURES to a folder, to look at what these tests see."""
    if folder := os.environ.get("TICTAC_PICTURES"):
        page.screenshot(path=f"{folder}/{name}.png")


class HelpSteps:
    @pytest.mark.parametrize("theme", ["Light", "Dark"])
    def test_each_step_by_keyboard_and_after_a_reload(self, page, address, theme):
        lab = Lab(page).open(address)
        lab.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
        lesson = {"Light": "04_winning.ipynb", "Dark": "06_early_exit.ipynb"}[theme]
        lab.go_to(lesson).wait_for_kernel()
        name = f"{type(self).__module__.rpartition('.')[2]}-{theme}"

        # Nothing has run yet, not even the first cell.
        error = lab.run("if ready(", "show(new_board(3))")
        expect(error).to_contain_text("In plain words: `show` comes from the first code cell")
        keep_a_picture(page, f"{name}-error")
        lab.run("from tictac import")

        question = page.locator(".jp-MarkdownCell:visible").filter(has_text="Predict:")
        lab.cell(next(text for text in lab.sources() if "**Predict:**" in text))
        choice = question.locator("details").filter(has_text="✗").first
        choice.locator("summary").focus()
        page.keyboard.press("Enter")
        expect(choice.get_by_text("✗")).to_be_visible()
        keep_a_picture(page, f"{name}-predict")

        expect(lab.run("show(new_board", WRONG)).to_contain_text("watch(has_won)")
        stepper = lab.run("play_mine()", "watch(has_won)").locator(".tictac-stepper")
        stepper.get_by_role("button", name="Next").click()
        page.keyboard.press("ArrowRight")
        expect(stepper).to_contain_text("Step 3 of ")  # From Python 3.12, a comprehension has steps too.
        expect(stepper.get_by_role("status")).to_contain_text("Just read, and framed: 1")
        keep_a_picture(page, f"{name}-watch")
        page.keyboard.press("ArrowLeft")
        expect(stepper).to_contain_text("Step 2 of ")

        lab.wait_until_saved()
        page.reload()
        lab.wait_for_lesson(lesson)
        stepper = lab.cell("watch(has_won)").locator(".tictac-stepper")
        stepper.get_by_label("Step").focus()
        page.keyboard.press("End")
        expect(stepper.get_by_role("status")).to_contain_text("it returns False")

        lab.wait_for_kernel()
        lab.run("from tictac import")
        slip = "def other(mark):\n    return 'O' if mark != 'X' else 'X'\n\nlocate(other)"
        expect(lab.run("watch(has_won)", slip)).to_contain_text("One small change to line 2")
        keep_a_picture(page, f"{name}-locate")
        two = "def other(mark, extra):\n    return {'X': 'O', 'O': 'O'}[mark]\n\nlocate(other)"
        expect(lab.run("def other", two)).to_contain_text("Another line may need a change too")

        puzzle = lab.run("def other", 'shuffled("count_squares")')
        puzzle.get_by_role("button", name="Check").click()
        expect(puzzle).to_contain_text("syntax error")
        puzzle.get_by_role("button", name="Right").focus()
        page.keyboard.press("Enter")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(puzzle).to_contain_text("That order works")

        puzzle = lab.run("shuffled(", 'shuffled("has_won")')
        moved = puzzle.get_by_role("option").nth(3)
        text = moved.inner_text()[2:]
        moved.click()
        puzzle.get_by_role("button", name="Up").click()
        expect(puzzle.get_by_role("option").nth(2)).to_contain_text(text)
        keep_a_picture(page, f"{name}-shuffled")

        count = "def calls(board):\n    return 1 + sum(calls(place(board, n)) for n in range(9) if board[n] == ' ')"
        place = "def place(board, n):\n    return board[:n] + ['X'] + board[n + 1:]"
        tree = lab.run("shuffled(", f"{place}\n{count}\nwatch(calls, parse_board('XOX/OO./.X.'))")
        expect(tree.locator("summary:visible").filter(has_text="returns 5")).to_have_count(3)
        tree.locator("summary").filter(has_text="returns 5").first.focus()
        page.keyboard.press("Enter")
        expect(tree.locator("summary:visible").filter(has_text="returns 2")).to_have_count(2)
        keep_a_picture(page, f"{name}-tree")
        lab.command("apputils:change-theme", theme="JupyterLab Light")
