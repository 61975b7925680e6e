"""No cell hangs the site."""

from playwright.sync_api import expect

from tests.support.browser import Lab
from tests.support.lesson_steps import CALLBACKS

STUBBORN = "while True:\n    try:\n        int(input('Square? '))\n    except:\n        print('Again')"


def press_stop(page):
    page.locator('.jp-NotebookPanel-toolbar [data-command="notebook:interrupt-kernel"]').click()


def test_an_endless_loop_stops_by_itself_and_the_variables_are_kept(page, address):
    lab = Lab(page).open(address)
    cell = lab.type_and_run("games_played = 0", "n = 0\nkept = 'yes'\nwhile n < 10: print(n)")
    expect(cell).to_contain_text("the rest is not shown")
    lab.type("My plan", "Typed while it ran")
    expect(cell).to_contain_text("Stopped at line 3")
    expect(cell).to_contain_text("as long as `n < 10`")
    assert cell.bounding_box()["height"] < 700  # The code and the advice fit on one screen.
    assert len(cell.inner_text()) < 10_000 and lab.execute("kept")[0] == "'yes'"
    _, error, _ = lab.execute("while True:\n    try:\n        for _ in range(99): n += 1\n    except: pass")
    assert "It had run for 10 seconds" in error
    lab.wait_until_saved()
    page.reload()
    assert "Typed while it ran" in lab.wait_for_lesson("00_start_here.ipynb").sources()


def test_the_stop_button_stops_a_loop_a_sleep_and_a_question(page, address):
    lab = Lab(page).open(address)
    start = "games_played = 0"
    for code in ["import itertools\nfor _ in itertools.count(): pass", "import time\ntime.sleep(999)", STUBBORN]:
        cell = lab.type_and_run(start, start := code)
        expect(cell.locator(".jp-Stdin-input" if code is STUBBORN else ".tictac-working")).to_be_visible()
        press_stop(page)
        expect(cell).to_contain_text("Stopped at line")
        expect(cell).not_to_contain_text("It had run for")
        assert lab.execute("1 + 1")[0] == "2"


def test_locate_shows_that_it_is_working_and_can_be_stopped(page, address):
    lab = Lab(page).open(address)
    hopeless = (
        "def has_won(board, mark):\n    return [ord(each) + 1 for each in board][4] == len(mark)\nlocate(has_won)"
    )
    cell = lab.type_and_run("games_played = 0", f"from tictac import locate\n{hopeless}")
    expect(cell).to_contain_text("Looking for the line")
    press_stop(page)
    expect(cell).to_contain_text("Stopped at line")
    expect(cell).not_to_contain_text("Looking for the line")
    cell = lab.type_and_run(
        "from tictac import locate", "def other(mark):\n    return 'X' if mrak == 'X' else 'X'\nlocate(other)"
    )
    expect(cell).to_contain_text("line 2")


def test_a_slow_cell_can_be_run_to_its_end(page, address):
    lab = Lab(page).open(address)
    slow = "import time\nend = time.time() + 13\nwhile time.time() < end: pass\nprint('all', 'done')"
    cell = lab.type_and_run("games_played = 0", slow)
    cell.get_by_role("button", name="Keep going").click()
    expect(cell).to_contain_text("all done")
    search = (
        "from tictac import *\ndef value(board):\n    if outcome(board): return score(board)\n"
        "    values = [value(place_mark(board, whose_turn(board), n)) for n in free_squares(board)]\n"
        "    return max(values) if whose_turn(board) == 'X' else min(values)\nvalue(new_board(3))"
    )
    assert lab.execute(search)[:2] == ["0", None]


def test_an_endless_callback_is_stopped_and_said_so(page, address):
    lab = Lab(page).open(address)
    cell = lab.type_and_run("games_played = 0", CALLBACKS)
    cell.get_by_role("button", name="Spin").click()
    expect(cell.get_by_role("alert")).to_contain_text("Stopped at line")
    assert lab.execute("1 + 1")[0] == "2"
