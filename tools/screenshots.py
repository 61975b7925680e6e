"""Remakes the pictures in docs/images, in real JupyterLab. Run: python -m tools.screenshots"""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.browser import Lab, chromium_page, course_server, take
from tests.support.marking import review_server
from tictac.course.files import model_answers
from tools.make_sample_class import FOLDER as SAMPLE_CLASS

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SETTLE_MILLISECONDS = 800
WRONG_WINNER = """def winner(board):
    for line in winning_lines(board_size(board)):
        marks = [board[square - 1] for square in line]
        if marks.count(marks[0]) == len(marks):
            return None if marks[0] == " " else marks[0]


check(winner)"""
UNFINISHED = model_answers("07b_blank_page")["my_game"].replace(", [2, 4, 6]", "")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, chromium_page(1100, 1300) as page:
        with course_server(Path(scratch) / "lessons") as address:
            lab = Lab(page).open(address.replace("00_start_here", "play"))
            lab.run("from tictac import", "from tictac import *")
            check = lab.run("from tictac import", WRONG_WINNER)
            page.wait_for_timeout(SETTLE_MILLISECONDS)
            check.locator("xpath=ancestor::*[@data-test-cell]").screenshot(path=IMAGES / "check.png")

            stepper = lab.run("def winner", "watch(winner)")
            stepper.get_by_label("Step").fill("7")
            stepper.screenshot(path=IMAGES / "watch.png")

            game = lab.run("watch(", 'play(o="human")').locator(".tictac")
            for square, mark in zip([1, 5, 9, 3], "XOXO", strict=True):
                take(game, square, mark)
            game.get_by_label("Show where").check()
            page.mouse.move(0, 0)
            page.wait_for_timeout(SETTLE_MILLISECONDS)
            game.screenshot(path=IMAGES / "game.png")

            lab.run("play(", f"{UNFINISHED}\n\n\nreferee(my_game)").screenshot(path=IMAGES / "referee.png")

        subprocess.run([sys.executable, "-m", "tictac", "grade", SAMPLE_CLASS, "--out", f"{scratch}/out"], check=True)
        page.set_viewport_size({"width": 1100, "height": 900})
        page.goto(Path(scratch, "out", "report.html").as_uri())
        page.screenshot(path=IMAGES / "report.png")

        with review_server(Path(scratch, "out")) as server:
            page.goto(server.address)
            page.set_viewport_size({"width": 1000, "height": 760})
            page.get_by_role("button", name="place_mark").click()
            page.keyboard.type("0.5")
            page.get_by_label("Comment to all").fill("Nearly. Come and show me once it passes.")
            page.get_by_text("Saved ✓").first.wait_for()
            page.get_by_role("dialog").screenshot(path=IMAGES / "review.png")


if __name__ == "__main__":
    main()
