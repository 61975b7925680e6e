"""The game and the signs of work, as tests that run both in JupyterLab and on the site.

A subclass gives `address`. The tests share one page, with play.ipynb open, and each makes a game of its own.
"""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import Lab, chromium_page, require_browser, square, take, win_as_x

IMPORTS = "from tictac import *\n"
SLOW_START = "import time; time.sleep(1.5)\n"  # A quick cell gets no sign, and a machine may be quick.
HUNT = """
from tictac import hunt

def test_everything(game):
    for board in all_positions()[::50]:
        assert game.outcome(board) == outcome(board)

hunt(test_everything)"""
# Lesson 08's challenge: the search again under new names, with a score that prefers a quick win.
QUICK_MOVE = """
def quick_score(board):
    return score(board) * (1 + len(free_squares(board)))

def quick_minimax(board):
    if outcome(board) is not None:
        return quick_score(board)
    mark = whose_turn(board)
    values = [quick_minimax(place_mark(board, mark, square)) for square in free_squares(board)]
    return max(values) if mark == "X" else min(values)

def quick_move(board):
    mark = whose_turn(board)
    squares = free_squares(board)
    values = [quick_minimax(place_mark(board, mark, square)) for square in squares]
    return squares[values.index(max(values) if mark == "X" else min(values))]

beat_my_ai(quick_move)"""


def press(game, words):
    game.get_by_role("button", name=words, exact=True).click()


def choose(game, side, who):
    game.get_by_label({"X": "X (first)", "O": "O"}[side], exact=True).select_option(who)


def status(game):
    return game.get_by_role("status")


def watch_for(page, selector):
    """From now on, `window.seen` gathers the text of whatever matches, however briefly it is there."""
    page.evaluate(
        """selector => {
            const seen = (window.seen = []);
            const look = () => document.querySelectorAll(selector).forEach(node => seen.push(node.textContent));
            new MutationObserver(look).observe(document.body, {childList: true, subtree: true, characterData: true});
        }""",
        selector,
    )


class GameSteps:
    PLAY = ""  # what to add to the address, to open play.ipynb

    @pytest.fixture(scope="class")
    @classmethod
    def lab(cls, address):
        require_browser()
        with chromium_page() as page:
            lab = Lab(page).open(address + cls.PLAY)
            yield lab
            assert page.refused == []

    def run(self, lab, code):
        """Type this into the notebook's one cell of code, and run it. Returns the cell."""
        lab.command("notebook:clear-all-cell-outputs")
        return lab.type_and_run("from tictac import", IMPORTS + code)

    def test_buttons_that_were_hidden_come_back(self, lab):
        game = self.run(lab, "play()")
        win_as_x(game)
        expect(game.get_by_role("button", name="Review")).to_be_visible()
        expect(game.get_by_role("button", name="Hint")).to_be_hidden()
        press(game, "New game")
        press(game, "Hint")
        expect(status(game)).to_contain_text("Try square")
        expect(game.get_by_role("button", name="Review")).to_be_hidden()

    def test_two_computers_go_on_after_an_undo(self, lab):
        game = self.run(lab, 'play(x="perfect", o="perfect")')
        press(game, "Start")
        expect(status(game)).to_contain_text("It's a draw")
        for free in (1, 2):
            press(game, "Undo")
            expect(game.locator(".tictac-square.free")).to_have_count(free)
        press(game, "Next move")
        expect(game.locator(".tictac-square.free")).to_have_count(1)
        press(game, "Resume")
        expect(game).to_contain_text("0 X0 O1 Draws")

    @pytest.mark.parametrize("call", ['play(o="human")', "play_mine()", "clickable_game(3)"])
    def test_keys_on_a_square_move_or_do_nothing(self, lab, call):
        game = self.run(lab, f"from tictac import clickable_game\n{call}")
        squares = game.locator(".tictac-grid button, .tictac-buttons button")
        squares.first.click()
        expect(game).to_contain_text("O to move")
        before = lab.sources()
        lab.page.keyboard.press("Tab")
        for key in ["x", "d", "d", "m", "a", "5", "ArrowDown", "ArrowUp", "ArrowLeft", "ArrowRight", "Shift+M"]:
            lab.page.keyboard.press(key)
            assert lab.sources() == before, key
        expect(squares.nth(1)).to_be_focused()
        lab.page.keyboard.press("Space")
        expect(game).to_contain_text("X to move")
        assert lab.sources() == before

    def test_a_click_while_the_computer_thinks_is_ignored(self, lab):
        game = self.run(lab, 'play(size=6, in_a_row=4, o="perfect")')
        # The page clicks for itself, since on a busy machine a click from here could land after the thinking is over.
        # Space and Enter make the same event.
        square(game, 36).evaluate("""corner => new MutationObserver((_, observer) => {
            if (document.querySelector(".tictac-headline").textContent !== "Thinking...") return;
            observer.disconnect();
            corner.click();
            window.clickedWhileThinking = true;
        }).observe(corner.closest(".tictac"), {childList: true, subtree: true})""")
        square(game, 1).click()
        lab.page.wait_for_function("window.clickedWhileThinking")
        expect(game.locator(".mark-o.last")).to_be_visible()
        # The kernel takes clicks in turn, so by the hint it has had any that were sent.
        press(game, "Hint")
        expect(status(game)).to_contain_text("Try square")
        assert game.locator(".tictac-square.mark-x").count() == 1

    def test_changing_sides_adds_no_game_to_the_tally(self, lab):
        game = self.run(lab, 'play(o="perfect")')
        for number, forced_reply in [(1, 5), (2, 3), (4, 7)]:
            take(game, number, "X")
            expect(status(game)).to_contain_text(f"chose square {forced_reply}")
        expect(game).to_contain_text("You against perfect0 You1 Computer0 Draws")
        choose(game, "X", "computer: perfect")
        expect(status(game)).to_contain_text("Press Start")
        press(game, "Start")
        expect(game).to_contain_text("perfect (X) against perfect (O)0 X0 O1 Draws")
        choose(game, "O", "a person")
        expect(game).to_contain_text("You against perfect1 Computer0 You0 Draws")
        press(game, "Reset tally")
        expect(game).to_contain_text("0 Computer0 You0 Draws")

    def test_a_review_with_labels_tells_one_story(self, lab):
        game = self.run(lab, 'play(o="human")')
        for number, mark in zip([1, 4, 2, 5, 3], "XOXOX", strict=True):
            take(game, number, mark)
        game.get_by_label("Show where each square leads").check()
        press(game, "Review")
        expect(status(game)).to_contain_text("Square 5 would have held the draw. The labels are for O")
        expect(square(game, 4)).to_have_accessible_name("Square 4, O, last move, the losing move")
        expect(square(game, 5)).to_have_accessible_name("Square 5, empty, a better move, leads to a draw")
        press(game, "Forward")
        expect(status(game)).to_contain_text("X took square 2. Go back to move 2")
        expect(game.locator(".better")).to_have_count(0)

    def test_a_hunt_shows_a_sign_of_work_that_is_never_saved(self, lab):
        watch_for(lab.page, ".tictac-working")
        cell = self.run(lab, SLOW_START + HUNT)
        expect(cell).to_contain_text("test_everything caught")
        expect(cell.locator("progress")).to_have_count(0)
        assert any(words.startswith("Hunting") for words in lab.page.evaluate("window.seen"))
        lab.wait_until_saved()
        [outputs] = [each["outputs"] for each in lab.stored("play.ipynb")["cells"] if "outputs" in each]
        assert [output["output_type"] for output in outputs] == ["execute_result"]
        assert "Hunting" not in json.dumps(outputs)

    def test_the_quick_win_challenge_shows_a_sign_and_then_a_proof(self, lab):
        watch_for(lab.page, ".tictac-working")
        cell = self.run(lab, SLOW_START + QUICK_MOVE)
        verdict = cell.locator(".jp-OutputArea-executeResult")
        expect(verdict).to_be_visible()
        assert "Trying every game..." in lab.page.evaluate("window.seen")
        expect(verdict).to_contain_text("quick_move never loses")
        expect(verdict).to_contain_text("this is a proof")

    def test_a_game_whose_kernel_has_gone_says_to_run_the_cell(self, lab):
        expect(square(self.run(lab, "play()"), 1)).to_be_visible()
        lab.wait_until_saved()
        lab.page.evaluate(f"{lab.NOTEBOOK}.sessionContext.shutdown()")  # On the site, any reload does this.
        lab.wait_until_saved()
        lab.page.reload()
        lab.wait_for_lesson("play.ipynb").wait_for_kernel()
        cell = lab.cell("from tictac import")
        lab.page.wait_for_function(
            """() => [...document.querySelectorAll(".jp-OutputArea-output")].some(output =>
                /run this cell/i.test(output.innerText + getComputedStyle(output, "::before").content))"""
        )
        assert "widget" not in cell.inner_text()
        cell.locator(".cm-content").click()
        lab.page.keyboard.press("ControlOrMeta+Enter")
        take(cell, 5, "X")
