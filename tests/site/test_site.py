"""The built site, under a sub-path of a plain static server, with every request outside loopback refused."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.browser import Lab, answer, win_as_x
from tests.support.course import BLANK_PAGE, COURSE, EXERCISES, LESSONS
from tests.support.game_steps import GameSteps
from tests.support.help_steps import HelpSteps
from tests.support.lesson_steps import LessonSteps, texts
from tests.support.site import from_the_bar
from tictac.course.files import NOTEBOOKS, SOLUTIONS, answered_exercise

CIRCULAR = "from functools import cache\n\n@cache\ndef count_squares(size):\n    return count_squares(size + 1)"


class TestTheGame(GameSteps):
    PLAY = "lab/index.html?path=play.ipynb"


class TestTheHelp(HelpSteps):
    pass


class TestTheLessons(LessonSteps):
    @pytest.fixture
    def come_back(self, address):
        return lambda: address

    def download(self, lab):
        from_the_bar(lab.page, "Download this lesson")

    def reset(self, lab):
        from_the_bar(lab.page, "Get a fresh copy of this lesson")


def test_renaming_an_open_lesson_gives_a_fresh_one(page, address):
    lab = Lab(page).visit(f"{address}lab/index.html?path=03_turns.ipynb", "03_turns.ipynb")
    lab.type("def other", "mine = 1")
    lab.listed("03_turns.ipynb").click(button="right")
    page.locator(".lm-Menu").get_by_text("Rename", exact=True).click()
    expect(page.locator(".jp-DirListing-editor")).to_be_focused()
    page.keyboard.type("messy\n")
    lab.wait_for_lesson("messy.ipynb").wait_until_saved()
    assert lab.go_to("03_turns.ipynb").sources() == texts(json.loads((NOTEBOOKS / "03_turns.ipynb").read_bytes()))
    assert "mine = 1" in texts(lab.stored("messy.ipynb"))


def test_a_learners_file_can_be_imported_but_replaces_none_of_pythons(page, address):
    lab = Lab(page).open(address)
    write = "for name in ('mine', 'csv', 'statistics'):\n    with open(f'{name}.py', 'w') as file: file.write('x = 41')"
    use = "import mine, tictac\nprint(mine.x + 1)\ntictac.referee(lambda: input('Your move? '))"
    output = lab.run("def count_squares", f"{write}\n{use}")
    expect(output).to_contain_text("The referee could not play it")
    expect(output).to_contain_text("42")


def test_a_first_visit_and_a_second(page, address, tmp_path):
    lab = Lab(page).open(address)
    expect(page.get_by_role("heading", name="00 · Start here")).to_be_visible()
    expect(page.get_by_label("Where your work is kept")).to_contain_text("in this browser only")
    lab.run("from tictac import")
    expect(lab.run("def count_squares", answer("return 9"))).to_contain_text("It should be 16")
    stubborn = answer("while True:\n        try: [0 for _ in range(9)]\n        except: pass")
    expect(lab.run("def count_squares", stubborn)).to_contain_text("did not finish")
    expect(lab.run("games_played = 0", f"{CIRCULAR}\n\ncheck(count_squares)")).to_contain_text("RecursionError")
    lab.run("from functools", "games_played = 0")

    right = answer("return size * size")
    expect(lab.run("def count_squares", right)).to_contain_text("count_squares is right")

    game = lab.run("play()")
    win_as_x(game)

    page.wait_for_function(f"!{lab.NOTEBOOK}.context.model.dirty")  # Nobody pressed Save.
    page.reload()
    lab.wait_for_kernel()
    assert right in lab.sources()
    lab.run("from tictac import")
    expect(lab.run("progress()")).to_contain_text(f"1 of {len(COURSE.exercises)} exercises passed")

    with page.expect_download() as download:
        from_the_bar(page, "Download this lesson")
    download.value.save_as(tmp_path / "ann" / download.value.suggested_filename)
    subprocess.run([sys.executable, "-m", "tictac", "grade", "ann", "--out", "out"], cwd=tmp_path, check=True)
    [graded] = json.loads((tmp_path / "out" / "results.json").read_text())["submissions"]
    assert graded["exercises"]["count_squares"]["status"] == "passed"
    assert page.refused == []


def test_slow_saves_do_not_collide_and_a_failed_one_is_announced(page, address):
    lab = Lab(page).open(address)
    page.evaluate("""() => {
        const contents = window.jupyterapp.serviceManager.contents, save = contents.save.bind(contents);
        window.saves = 0;
        contents.save = async (...args) => {
            if (window.diskIsFull) throw new Error("no room");
            const saved = await save(...args);
            await new Promise(resolve => setTimeout(resolve, 2500));
            window.saves += 1;
            return saved;
        };
    }""")
    for count in range(1, 4):
        lab.run("games_played = ", f"games_played = {count}")
        page.wait_for_function(f"window.saves >= {count}")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.evaluate("window.diskIsFull = true")
    lab.run("games_played = ", "games_played = 99")
    expect(page.get_by_label("Where your work is kept")).to_contain_text("could not be saved")


@pytest.mark.parametrize("lessons", [LESSONS[start::4] for start in range(4)], ids=range(4))
def test_every_lesson_runs_and_every_model_answer_passes(page, address, lessons):
    lab = Lab(page).open(address)
    passed = []
    for lesson in lessons:
        for source, text, error, _ in lab.run_lesson(SOLUTIONS / f"{lesson.name}.ipynb"):
            assert error is None, source
            if (name := answered_exercise(source)) and f"Checked {EXERCISES[name].proof.replace('`', '')}" in text:
                passed.append(name)
    assert passed == [exercise.name for lesson in lessons for exercise in lesson.exercises]
    assert page.refused == []


def test_the_referee_plays_the_projects_games(page, address):
    cells = Lab(page).open(address).run_lesson(SOLUTIONS / f"{BLANK_PAGE.name}.ipynb")
    texts = [error or text for source, text, error, _ in cells if answered_exercise(source)]
    assert [text[:6] for text in texts] == [*(f"{number} of 5" for number in range(1, 5)), *["✓ The "] * 4]
    assert "all 5,478 positions" in texts[-1]
