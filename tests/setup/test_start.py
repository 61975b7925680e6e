"""start.py, with the slow steps replaced by small commands that succeed, fail or are interrupted."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import start


@pytest.fixture
def project(tmp_path, monkeypatch):
    for name in ("pyproject.toml", "requirements.txt"):
        (tmp_path / name).write_text("")
    venv = tmp_path / ".venv"
    places = {"PROJECT": tmp_path, "VENV": venv, "LOG": venv / "install.log", "LOCK": tmp_path / ".venv.lock"}
    for name, value in places.items():
        monkeypatch.setattr(start, name, value)

    class Project:
        folder, steps, started, pip = tmp_path, [], [], "pass"

    def run_step(command, failure, real=start.run_step):
        Project.steps.append(command[2])
        if command[2] == "pip" and Project.pip is KeyboardInterrupt:
            raise KeyboardInterrupt
        real([sys.executable, "-c", Project.pip if command[2] == "pip" else "open('.venv/made', 'w')"], failure)

    monkeypatch.setattr(start, "run_step", run_step)
    monkeypatch.setattr(start, "python_works", (venv / "made").exists)
    monkeypatch.setattr(start, "hand_over", lambda command: Project.started.append(command[2:]) or 0)
    monkeypatch.chdir(tmp_path)
    return Project


def test_it_installs_once_and_passes_arguments_on(project):
    assert [start.main(arguments) for arguments in ([], ["play", "--size", "4"], ["--no-browser"])] == [0, 0, 0]
    lessons = str(project.folder / "my-lessons")
    assert project.steps == ["venv", "pip"]
    assert project.started == [
        ["tictac", "learn", lessons],
        ["tictac", "play", "--size", "4"],
        ["tictac", "learn", lessons, "--no-browser"],
    ]


def test_the_tests_and_new_requirements_each_install_again(project):
    for arguments in ([], ["test"], ["test"], []):
        start.main(arguments)
    assert project.steps == ["venv", "pip", "pip"] and project.started[1][0] == "pytest"
    (project.folder / "pyproject.toml").write_text("changed")
    start.main([])
    assert project.steps == ["venv", "pip", "pip", "pip"]


@pytest.mark.parametrize("changed", ["version", "base_prefix"])
def test_another_python_makes_the_venv_again_and_leaves_the_lessons(project, monkeypatch, capsys, changed):
    start.main([])
    for name in (".venv/left", "my-lessons"):
        (project.folder / name).write_text("mine")
    monkeypatch.setattr(sys, changed, "another")
    assert [start.main([]), start.main([])] == [0, 0]
    assert project.steps == ["venv", "pip"] * 2 and "another Python" in capsys.readouterr().out
    assert not list(project.folder.glob("*/left")) and (project.folder / "my-lessons").read_text() == "mine"


def test_a_folder_that_has_moved_makes_the_venv_again(project, monkeypatch, tmp_path_factory):
    start.main([])
    moved = shutil.copytree(project.folder, tmp_path_factory.mktemp("moved") / "tictac")
    for name, value in {"PROJECT": moved, "VENV": moved / ".venv", "LOG": moved / ".venv/install.log"}.items():
        monkeypatch.setattr(start, name, value)
    assert start.main([]) == 0 and project.steps == ["venv", "pip"] * 2


def test_the_old_venv_comes_back_if_a_new_one_cannot_be_made(project, monkeypatch):
    start.main([])
    project.pip = "exit('No route to the index')"
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version", "another")
        assert start.main([]) == 1
    assert start.main([]) == 0 and project.steps == ["venv", "pip"] * 2


@pytest.mark.parametrize(
    ("pip", "said"), [("exit('No route to the index')", "No route"), (KeyboardInterrupt, "interrupted")]
)
def test_an_install_that_goes_wrong_says_why_and_the_next_recovers(project, capsys, pip, said):
    project.pip = pip
    assert start.main([]) != 0
    assert said in capsys.readouterr().err and project.started == []
    project.pip = "pass"
    assert start.main([]) == 0
    assert project.steps == ["venv", "pip", "venv", "pip"]


@pytest.mark.slow
def test_two_windows_share_one_install(project):
    project.pip = "import time; time.sleep(1)"
    with ThreadPoolExecutor() as windows:
        assert list(windows.map(start.main, [[], ["play"]])) == [0, 0]
    assert project.steps == ["venv", "pip"]


def test_an_old_python_is_told_so(project, monkeypatch, capsys):
    monkeypatch.setattr(start, "OLDEST_PYTHON", (9, 9))
    assert start.main([]) == 1
    assert "needs Python 3.11 or newer" in capsys.readouterr().err and project.steps == []


@pytest.mark.parametrize("said", ["HINT: enable Windows Long Path support", "OSError: [WinError 206]"])
def test_a_long_path_is_not_blamed_on_the_internet(project, capsys, said):
    project.pip = f"exit({said!r})"
    assert start.main([]) == 1
    message = capsys.readouterr().err
    assert "path is too long" in message and "internet" not in message


def test_the_link_to_the_project_reads_the_same_in_any_encoding(project):
    packages = project.folder / ".venv" / "lib" / "python3" / "site-packages"
    link = str(packages / "_tictac.pth")
    project.pip = f"import os; os.makedirs({str(packages)!r}); open({link!r}, 'wb').write('Zoë'.encode())"
    assert start.main([]) == 0
    assert (packages / (packages / "_tictac.pth").read_text("ascii").strip()).resolve() == project.folder.resolve()


@pytest.mark.skipif(sys.platform == "win32", reason="it starts the command in another way")
def test_the_course_is_found_when_python_skips_that_link():
    code = "import start, sys; start.hand_over([sys.executable, '-PS', '-c', 'import tictac'])"
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    assert subprocess.run([sys.executable, "-c", code], cwd=start.PROJECT, env=environment).returncode == 0
