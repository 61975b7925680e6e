"""A learner's first minutes, in real JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import Lab, answer, course_server, square, win_as_x


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with course_server(tmp_path_factory.mktemp("course") / "lessons") as served:
        yield served


def test_fail_an_exercise_fix_it_and_play(page, address):
    lab = Lab(page).open(address)
    lab.run("from tictac import")
    expect(lab.run("def count_squares")).to_contain_text("not attempted")
    expect(lab.run("if ready")).to_contain_text("Finish count_squares first")
    expect(lab.run("def count_squares", answer("return 9"))).to_contain_text("It should be 16")
    expect(lab.run("def count_squares", answer("while True: pass"))).to_contain_text("did not finish")
    expect(lab.run("def count_squares", answer("return input()"))).to_contain_text("waited for typing")
    expect(lab.run("def count_squares", answer("exit()"))).to_contain_text("shut Python down")
    expect(lab.run("def count_squares", answer("return size * size"))).to_contain_text("count_squares is right")
    expect(lab.run("if ready").get_by_alt_text("A 4 by 4 board.")).to_be_visible()

    game = lab.run("play()")
    win_as_x(game)
    game.get_by_role("button", name="New game").click()
    expect(square(game, 1)).to_have_text("Square 1, empty")
    expect(game).to_contain_text("1 X0 O0 Draws")
    assert page.refused == []
