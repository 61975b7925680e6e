"""Lesson 00's instructions, saving and coming back, as tests that run both in JupyterLab and on the site.

A subclass gives `address`, with no work done yet, and `come_back`, which starts the course again.
Its `download` and `reset` do those to lesson 00.
"""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import Lab, answer

START = "00_start_here.ipynb"
RIGHT = answer("return size * size")
CALLBACKS = """import tictac; tictac.explain_errors()
from ipywidgets import Button, HBox
def divide(button):
    return 1 / 0
def spin(button):
    while True: pass
buttons = [Button(description="Divide"), Button(description="Spin")]
buttons[0].on_click(divide)
buttons[1].on_click(spin)
HBox(buttons)"""


def texts(notebook):
    return ["".join(cell["source"]) for cell in notebook["cells"]]


def hold_saving(page):
    """Keep every tab from saving, as if all that follows took under a second. Returns what lets go."""
    page.evaluate("""() => new Promise(held => {
        navigator.locks.request("tictac saving", () => new Promise(done => { window.letGo = done; held() }));
    })""")
    return lambda: page.evaluate("window.letGo()")


def told(page, words):
    return page.locator(".jp-toast-message").filter(has_text=words)


class LessonSteps:
    def test_lesson_00_followed_to_the_letter(self, page, address, tmp_path):
        lab = Lab(page).open(address)
        expected = lab.sources()

        # "Click just after the 2., and type the rest of your plan."
        lab.cell("My plan").locator(".cm-line").last.click()
        page.keyboard.type("Ask X and add a mark\n3. Do it again")
        expected[expected.index("My plan:\n1. Draw an empty board.\n2. ")] += "Ask X and add a mark\n3. Do it again"
        assert lab.sources() == expected

        # A copy saved by an earlier release still says to double-click a paragraph, and type.
        lab.cell("A cross (✗) is normal").locator("p").first.dblclick()
        page.keyboard.type("add x")
        assert [text.replace("add x", "") for text in lab.sources()] == expected != lab.sources()
        page.keyboard.press("Shift+Enter")

        # "A cell has disappeared."
        plan = lab.cell("My plan")
        plan.locator(".cm-content").click()
        page.keyboard.press("Escape")
        expect(plan).to_be_focused()
        page.keyboard.press("x")
        page.wait_for_function(f"!{lab.NOTEBOOK}.context.model.toString().includes('3. Do it again')")
        lab.choose("Edit", "Undo Cell Operation")
        lab.wait_for_text("3. Do it again")

        # "Click a cell, then the + in the toolbar. Then click inside the new cell, and type."
        lab.cell("To use one of these").click()
        page.locator('.jp-NotebookPanel-toolbar [data-command="notebook:insert-cell-below"]').click()
        page.locator(".jp-CodeCell.jp-mod-active .cm-content").click()
        page.keyboard.type("max = 2 + 3")
        assert "max = 2 + 3" in lab.sources() and len(lab.sources()) == len(expected) + 1

        # "Restart, run the 4×4 cell to see its NameError, and fix it."
        lab.type("def count_squares", RIGHT)
        lab.choose("Kernel", "Restart Kernel…")
        page.get_by_role("dialog").get_by_role("button", name="Confirm Kernel Restart").click()
        expect(page.get_by_role("dialog")).to_have_count(0)
        lab.wait_for_kernel()
        expect(lab.run("if ready")).to_contain_text("NameError")
        lab.cell("if ready").locator(".cm-content").click()
        lab.choose("Run", "Run All Above Selected Cell")
        expect(lab.run("if ready").get_by_alt_text("A 4 by 4 board.")).to_be_visible()

        # "Handing in."
        lab.wait_until_saved()
        with page.expect_download() as download:
            self.download(lab)
        download.value.save_as(tmp_path / START)
        assert texts(json.loads((tmp_path / START).read_bytes())) == lab.sources()

    def test_coming_back_after_an_edit_and_a_look_at_the_map(self, page, address, come_back):
        lab = Lab(page).open(address)
        lab.run("from tictac import")
        expect(lab.run("def count_squares", RIGHT)).to_contain_text("is right")
        lab.wait_until_saved()
        lab.go_to("04_winning.ipynb").type("from tictac import", "notes = 'rows first'")
        lab.wait_until_saved()
        lab.go_to(START).run("def count_squares")
        expect(lab.run("progress()")).to_contain_text("1 of")
        lab.wait_until_saved()
        lab.visit(come_back(), "04_winning.ipynb")
        assert "notes = 'rows first'" in lab.sources()

    def test_a_callbacks_error_is_shown_and_output_is_capped(self, page, address):
        lab = Lab(page).open(address)
        cell = lab.type_and_run("games_played = 0", CALLBACKS)
        cell.get_by_role("button", name="Divide").click()
        expect(cell.get_by_role("alert")).to_contain_text("line 4, in divide: return 1 / 0 ZeroDivisionError")
        cell = lab.type_and_run("games_played = games", "while True: print('again')")
        expect(cell).to_contain_text("the rest is not shown")
        page.locator('.jp-NotebookPanel-toolbar [data-command="notebook:interrupt-kernel"]').click()
        expect(cell).to_contain_text("Stopped at line 1")
        assert cell.inner_text().count("again") < 2_100 and lab.execute("print(len(buttons))")[0] == "2\n"

    def test_the_end_of_a_typed_game_is_in_view_and_a_widget_says_what_it_needs(self, page, address):
        lab = Lab(page).open(address)
        page.set_viewport_size({"width": 1366, "height": 700})
        game = "for n in '12345': print('.\\n' * 6); input(f'Move {n}')\nprint('.\\n' * 6); display('X' + ' wins')"
        cell = lab.type_and_run("games_played = 0", game)
        for number in "12345":
            cell.locator(".jp-Stdin", has_text=f"Move {number}").wait_for()
            expect(cell.locator(".jp-Stdin-input")).to_have_count(1)  # Lab takes a moment to remove the one before.
            page.keyboard.type("1\n")
        expect(cell.locator(".jp-OutputArea-output").filter(has_text="X wins")).to_be_in_viewport(ratio=0.9)
        bell = "import ipywidgets\nbell = ipywidgets.Button(description='Ring')\nbell.on_click(lambda: 1)\nbell"
        cell = lab.type_and_run("games_played = games", bell)
        cell.get_by_role("button", name="Ring").click()
        expect(cell.get_by_role("alert")).to_contain_text("needs just one parameter")

    def test_an_edit_is_saved_before_a_flood_runs_and_the_page_stays_alive(self, page, address):
        lab = Lab(page).open(address)
        lab.execute("import tictac; tictac.explain_errors()")
        signal = f"{lab.NOTEBOOK}.sessionContext.iopubMessage"
        page.evaluate(f"() => {{ window.messages = 0; {signal}.connect(() => {{ messages++ }}) }}")
        lab.type("My plan", "Typed just before")
        flood = f"print('saved:', 'Typed just ' + 'before' in open({START!r}, encoding='utf-8').read())\n"
        cell = lab.type_and_run("games_played = 0", flood + "n = 1\nwhile True:\n    n = n * 2\n    print(n)")
        expect(cell).to_contain_text("the rest is not shown")
        expect(cell).to_contain_text("saved: True")
        assert page.evaluate("messages") < 400  # Each takes milliseconds to draw, and there were thousands of writes.

    @pytest.mark.parametrize("how", ["a fresh copy", "notebook:delete-cell", "notebook:clear-cell-output"])
    def test_the_wait_for_an_input_ends_when_its_box_goes(self, page, address, how):
        lab = Lab(page).open(address)
        lab.run("from tictac import")
        cell = lab.type_and_run("games_played = 0", "while True: input('Square? ')")
        expect(cell.locator(".jp-Stdin-input")).to_be_visible()
        lab.wait_until_saved()
        self.reset(lab) if how == "a fresh copy" else lab.command(how)
        expect(page.locator(".jp-Stdin-input")).to_have_count(0)
        lab.wait_for_kernel()
        expect(lab.run("def count_squares", RIGHT)).to_contain_text("is right")

    def test_where_a_loop_of_pictures_was_stopped_is_in_sight(self, page, address):
        lab = Lab(page).open(address)
        lab.run("from tictac import")
        cell = lab.type_and_run("games_played = 0", "import tictac\nwhile True: tictac.show(tictac.new_board(3))")
        expect(cell).to_contain_text("the rest is not shown")
        page.locator('.jp-NotebookPanel-toolbar [data-command="notebook:interrupt-kernel"]').click()
        expect(cell.get_by_text("Stopped at line 2")).to_be_in_viewport()

    def test_a_second_tab_keeps_its_cursor_and_shows_one_notice(self, page, address):
        one = Lab(page).visit(address, START)
        two = Lab(page.context.new_page()).visit(address, START)
        two.type("games_played = 0", "games_played = []")
        two.page.keyboard.press("ArrowLeft")
        for number in "123":
            two.wait_until_saved()
            one.wait_for_text(f"games_played = [{'12'[: int(number) - 1]}]")
            one.type("My plan", f"My plan {number}")
            if number == "2":
                one.command("notebook:insert-cell-above")
            one.wait_until_saved()
            two.wait_for_text(f"My plan {number}")
            two.page.keyboard.type(number)
        two.wait_for_text("games_played = [123]")
        one.wait_for_text("games_played = [123]")
        assert one.sources() == two.sources()
        expect(told(two.page, "changed in another tab")).to_have_count(1)

    def test_two_tabs_never_erase_each_others_work(self, page, address):
        one = Lab(page).visit(address, START)
        two = Lab(page.context.new_page()).visit(address, START)

        # In turn: both edits survive.
        one.type("def count_squares", RIGHT)
        two.wait_for_text("return size * size")
        expect(told(two.page, "changed in another tab")).to_be_visible()
        two.type("games_played = 0", "games_played = 7")
        one.wait_for_text("games_played = 7")
        page.reload()
        assert {RIGHT, "games_played = 7"} <= set(one.wait_for_lesson(START).sources())

        # At the same moment: the later one is kept as a copy, and its tab says so.
        let_go = hold_saving(page)
        one.type("games_played = 7", "games_played = 'one'")
        two.type("games_played = 7", "games_played = 'two'")
        let_go()
        for tab in (one, two):
            tab.wait_until_saved()
        both = {"games_played = 'one'", "games_played = 'two'"}
        [in_the_copy] = both & set(texts(one.stored(f"old/{START}")))
        assert both & set(texts(one.stored(START))) == both - {in_the_copy}
        expect(told((one if "one" in in_the_copy else two).page, f"kept in old/{START}")).to_be_visible()
        assert one.sources() == two.sources() and RIGHT in one.sources()
        for tab in (one, two):
            expect(tab.page.get_by_role("dialog")).to_have_count(0)
