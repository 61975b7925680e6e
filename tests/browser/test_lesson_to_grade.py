"""A lesson done from its learner copy in JupyterLab, and then that workspace graded."""

from playwright.sync_api import expect

from tests.support.browser import Lab, course_server, square, take
from tests.support.classes import Graded
from tictac.course.files import model_answers

MODELS = model_answers("05_game_loop")
NO_DRAWS = MODELS["play_game"].replace("outcome(board)", "winner(board)")


def test_the_grade_has_the_notebooks_ticks(page, tmp_path):
    with course_server(tmp_path / "ann") as address:
        lab = Lab(page).open(address.replace("00_start_here", "05_game_loop"))
        lab.run("from tictac import")
        expect(lab.run("def outcome", "def outcome(board): return winner(board)\ncheck(outcome)")).to_contain_text("✗")
        expect(lab.run("def outcome", f"{MODELS['outcome']}\ncheck(outcome)")).to_contain_text("✓ outcome")
        expect(lab.run("def play_game", f"{NO_DRAWS}\ncheck(play_game)")).to_contain_text("✗ play_game")
        expect(lab.run("def tally")).to_contain_text("○ tally")
        game = lab.run("play_mine()").locator(".tictac")
        for number, mark in zip([1, 2, 3, 5, 4, 6, 8, 7], "XOXOXOXO", strict=True):
            take(game, number, mark)
        square(game, 9).click()
        expect(game).to_contain_text("check(play_game)")
        lab.run("if ready(outcome, play_game)", "winner = outcome(new_board(3))")  # scratch work that takes a name
        lab.wait_until_saved()
    graded = Graded(tmp_path / "out", tmp_path / "ann")
    assert graded.statuses("ann") == {"outcome": "passed", "play_game": "failed", "tally": "not attempted"}
