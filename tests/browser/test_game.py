"""Whole games, by mouse and by keyboard, in JupyterLab and in Notebook 7."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import Lab, course_server, square, take
from tests.support.game_steps import GameSteps, press, status


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with course_server(tmp_path_factory.mktemp("games") / "lessons") as served:
        yield served.replace("00_start_here", "play")


@pytest.fixture(params=["lab/tree", "notebooks"], ids=["JupyterLab", "Notebook 7"])
def lab(request, page, address):
    return Lab(page).open(address.replace("lab/tree", request.param))


class TestInJupyterLab(GameSteps):
    pass


def test_games(lab, page):
    output = lab.run("from tictac import", 'from tictac import play\ndisplay(play(o="human"), play(o="perfect"))')
    expect(output.locator(".tictac")).to_have_count(2)
    friends, computer = output.locator(".tictac").all()

    # By mouse, with double clicks, and a click after the end.
    for number in (1, 4, 2, 5, 3):
        square(friends, number).dblclick()
    expect(status(friends)).to_contain_text("X wins")
    square(friends, 9).click()
    friends.get_by_role("button", name="Review").click()
    expect(status(friends)).to_contain_text("lost by move 2, O on square 4")
    expect(friends).to_contain_text("1 X0 O0 Draws")
    expect(square(computer, 1)).to_have_accessible_name("Square 1, empty")

    # By keyboard alone. Always taking the next free square loses to a perfect player.
    square(computer, 1).focus()
    for number in range(1, 10):
        expect(square(computer, number)).to_be_focused()
        page.keyboard.press("Space" if number % 2 else "Enter")
        if reply := {1: 5, 2: 3, 4: 7}.get(number):
            expect(status(computer)).to_contain_text(f"chose square {reply}")
        page.keyboard.press("Tab")
    expect(status(computer)).to_contain_text("O wins")
    expect(computer.get_by_role("button", name="New game")).to_be_focused()
    page.keyboard.press("Enter")
    expect(square(computer, 1)).to_have_accessible_name("Square 1, empty")

    # Settings on the page, and two computers left to it.
    computer.get_by_label("Board").select_option("4×4")
    take(computer, 16, "X")
    computer.get_by_label("In a row").select_option("3")
    computer.get_by_label("X (first)").select_option("computer: perfect")
    press(computer, "Start")
    expect(status(computer)).to_contain_text("X wins")

    # A phone's width.
    page.evaluate("window.jupyterapp.shell.collapseLeft()")
    page.set_viewport_size({"width": 390, "height": 800})
    computer.get_by_label("O", exact=True).select_option("a person")
    computer.get_by_label("Board").select_option("10×10")
    square(computer, 100).scroll_into_view_if_needed()
    page.wait_for_function("game => game.scrollWidth <= game.clientWidth + 1", arg=computer.element_handle())
    assert page.refused == []
