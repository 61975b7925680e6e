"""Following the lessons' instructions in JupyterLab. What the site shares is in support/lesson_steps.py."""

import json
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.browser import Lab, course_server
from tests.support.lesson_steps import LessonSteps, hold_saving, texts, told
from tictac.course.files import NOTEBOOKS, model_answers
from tictac.learner.workspace import copies

TURNS = "03_turns.ipynb"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "my-lessons"


@pytest.fixture
def come_back(folder):
    """Stops the course, starts it again, and returns the address that it prints."""
    with ExitStack() as running:

        def start():
            running.close()
            return running.enter_context(course_server(folder))

        yield start


@pytest.fixture
def address(come_back):
    return come_back()


def in_a_new_terminal(lab, command, last_words):
    terminals = lab.page.locator(".jp-Terminal .xterm-screen")
    already = terminals.count()
    lab.choose("File", "New", "Terminal")
    expect(terminals).to_have_count(already + 1)
    terminals.locator("visible=true").click()
    lab.page.evaluate(f"""() => {{
        window.printed = "";
        {lab.NOTEBOOK}.content.session.messageReceived.connect((_, {{content}}) => window.printed += content);
    }}""")
    lab.page.keyboard.type(f"{command}\n")
    lab.page.wait_for_function("words => new RegExp(words).test(window.printed)", arg=f"{last_words}|not found")
    assert last_words in lab.page.evaluate("window.printed")


class TestInJupyterLab(LessonSteps):
    def download(self, lab):
        lab.choose("File", "Download")

    @pytest.fixture(autouse=True)
    def with_reset(self, folder):
        self.reset = lambda _lab: copies.reset(folder, "0")


def test_coming_back_after_a_last_tick_and_after_a_run_with_no_edit(page, address, come_back):
    lab = Lab(page).open(address).go_to("08_unbeatable.ipynb")
    lab.wait_for_kernel()
    lab.run("from tictac import")
    for name, source in model_answers("08_unbeatable").items():
        expect(lab.run(f"def {name}", f"{source}\ncheck({name})")).to_contain_text(f"{name} is right")
    lab.wait_until_saved()
    lab.visit(come_back(), "08_unbeatable.ipynb")

    lab.go_to(TURNS).wait_for_kernel()
    lab.run("from tictac import")
    lab.wait_until_saved()
    lab.go_to("05_game_loop.ipynb").wait_for_kernel()  # A look is not work.
    lab.wait_until_saved()
    assert TURNS in come_back()


def test_a_reset_in_labs_terminal_loses_no_edit(page, address, folder):
    fresh = texts(json.loads((NOTEBOOKS / TURNS).read_bytes()))
    lab = Lab(page).open(address).go_to(TURNS)
    lab.type("def other", "saved = 1")
    lab.wait_until_saved()  # Nobody pressed Save.
    let_go = hold_saving(page)
    lab.type("def place_mark", "not_yet_saved = 2")
    in_a_new_terminal(lab, "tictac reset 3", "is as new")
    let_go()

    expect(told(page, "kept in old/03_turns_2.ipynb")).to_be_visible()
    assert "saved = 1" in texts(lab.stored(f"old/{TURNS}"))
    assert {"saved = 1", "not_yet_saved = 2"} <= set(texts(lab.stored("old/03_turns_2.ipynb")))
    assert lab.go_to(TURNS).sources() == fresh
    lab.type("def whose_turn", "afterwards = 3")
    lab.wait_until_saved()
    assert set(texts(json.loads((folder / TURNS).read_bytes()))) - set(fresh) == {"afterwards = 3"}


def test_lesson_12s_test_file_and_lesson_08s_export(page, address, folder):
    lab = Lab(page).open(address).go_to("12_bug_hunt.ipynb")
    [code] = re.findall(r"(?s)```python\n(import pytest.*?)```", "".join(lab.sources()))
    lab.choose("File", "New", "Python File")
    page.locator(".jp-FileEditor .cm-content").click()
    page.keyboard.insert_text(code)
    page.keyboard.press("ControlOrMeta+s")
    page.get_by_role("dialog").get_by_role("textbox").fill("test_game.py")
    page.keyboard.press("Enter")
    lab.wait_for_lesson("test_game.py").wait_until_saved()
    in_a_new_terminal(lab, "pytest test_game.py", "1 failed")  # Gus's game gives every win to O.
    in_a_new_terminal(lab, "tictac export", "my_game.py")
    assert (folder / "my_game.py").exists()
