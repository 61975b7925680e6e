"""The README and the manual: their examples run, their links lead somewhere, and their lists are whole."""

import doctest
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import click
import nbformat
import pytest

import tictac
from tests.support.course import COURSE, LESSONS, reference_names
from tictac import cli
from tools.build_lessons import exercise_table

PROJECT = Path(__file__).parents[2]
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return (page if isinstance(page, Path) else PROJECT / "docs" / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", text_of(page))


def examples(language, start):
    return [pytest.param(b, id=page.name) for page in PAGES for b in blocks(page, language) if b.startswith(start)]


def anchors(page):
    return {
        re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall(r"(?m)^#+ (.*)", text_of(page))
    }


@pytest.mark.parametrize("example", examples("python", ">>>"))
def test_a_python_example_gives_what_it_shows(example):
    test = doctest.DocTestParser().get_doctest(example, {}, "the example", None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0


@pytest.mark.slow
@pytest.mark.parametrize("example", examples("console", "$ "))
def test_a_command_prints_what_it_shows(example, tmp_path):
    command, shown = example.removeprefix("$ ").split("\n", 1)
    shutil.copytree(PROJECT / "examples", tmp_path / "examples")
    words = [sys.executable, "-m", *shlex.split(command)]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True)
    assert doctest.OutputChecker().check_output(shown, done.stdout, doctest.ELLIPSIS), done.stdout


@pytest.mark.parametrize("example", examples("sh", ""))
def test_a_command_to_type_exists_and_takes_those_arguments(example, monkeypatch, tmp_path):
    for name in ("examples/sample_class", "submissions.zip", "late", "week1", "week2", "week3"):
        (tmp_path / name).mkdir(parents=True)
    shutil.copytree(PROJECT / "examples" / "programs", tmp_path / "examples" / "programs")
    monkeypatch.chdir(tmp_path)
    for words in (shlex.split(line, comments=True) for line in example.splitlines()):
        match words:
            case ["tictac", "course", name, *arguments]:
                cli.course.commands[name].make_context(name, arguments)
            case ["python", "start.py", name, *arguments] | ["tictac", name, *arguments] if name != "test":
                cli.main.commands[name].make_context(name, arguments)
            case ["python", "-m", module, *_] if module.startswith(("tools.", "benchmarks.")):
                assert find_spec(module)
            case _:
                assert words[0] in ("python", "pip")


@pytest.mark.slow
def test_the_example_exercise_can_be_added_to_a_copy_of_the_project(tmp_path):
    for folder in ("tictac", "tools", "solutions", "notebooks", "docs"):
        shutil.copytree(PROJECT / folder, tmp_path / folder)
    definition, cell = blocks("extending.md", "python")[:2]
    (tmp_path / re.search(r"`(tictac/lessons/\S+\.py)`", text_of("extending.md"))[1]).write_text(definition)
    lesson = nbformat.read(tmp_path / "solutions" / "03_turns.ipynb", as_version=4)
    lesson.cells.insert(-1, nbformat.v4.new_code_cell(cell))
    nbformat.write(lesson, tmp_path / "solutions" / "03_turns.ipynb")

    def python(*arguments):
        options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"}}
        return subprocess.run([sys.executable, *arguments], **options, capture_output=True, check=True).stdout.decode()

    python("-m", "tools.build_lessons", "03")
    wrong = "def free_corners(board): return [n for n in (0, 2, 6, 8) if board[n] == ' ']"
    said = python("-c", f"from tictac import *\n{wrong}\nprint(check(free_corners), hint(free_corners), progress())")
    assert "numbered from 1" in said and "Hint 1 of" in said and "✗ free_corners" in said.split("Taking turns")[1]
    python("-m", "tictac", "grade", "solutions/03_turns.ipynb", "--out", "out")
    assert json.loads((tmp_path / "out" / "results.json").read_bytes())["students"][0]["score"] == 4
    assert "`free_corners(board)`" in (tmp_path / "docs" / "reference.md").read_text(encoding="utf-8")


@each_page
def test_links_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")([^)"]+)', text_of(page)):
        if not link.startswith("https://"):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            assert target.exists() and (not anchor or anchor in anchors(target)), link


def test_the_readme_lists_every_page_and_lesson():
    readme = text_of(PAGES[0])
    links = [f"(docs/{page.name})" for page in PAGES[1:]]
    links += [f"[{lesson.label} {lesson.title}](notebooks/{lesson.name}.ipynb)" for lesson in COURSE.lessons]
    assert [link for link in links if link not in readme] == []
    assert f"in {len(LESSONS)} Jupyter" in readme


def test_the_reference_has_every_name_command_and_option():
    reference = text_of("reference.md")
    assert exercise_table() in reference, "run: python -m tools.build_lessons"
    assert {*tictac.__all__, *reference_names()} - set(re.findall(r"`(\w+)[(`]", reference)) == set()
    for name, command in cli.main.commands.items():
        [row] = [line for line in reference.splitlines() if line.startswith(f"| `tictac {name} ")]
        options = [each.opts[0] for each in command.params if isinstance(each, click.Option)]
        assert [
            each for each in options if each not in (text_of("grading.md") if name.endswith("grade") else row)
        ] == []


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_the_guide_names_real_mistakes(lesson):
    section = text_of("teaching.md").split(f"### {lesson.label} {lesson.title}\n")[1]
    named = set(re.findall(r"`(.+?)`", re.search(r"Usual mistakes.*", section)[0]))
    assert named and named <= {mistake.id for exercise in lesson.exercises for mistake in exercise.suspects}
