"""`run_pytest`: the real pytest, on tests that were written in a notebook, without leaving the kernel."""

import inspect
import io
import os
import re
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, chdir, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

from tictac.authoring.display import working
from tictac.authoring.known import definition_text
from tictac.lessons.lesson12_bug_hunt.bugs import RIGHT_AUTHORS
from tictac.lessons.lesson12_bug_hunt.games import game_by

TEST_MODULE = "test_game"
NOTEBOOK_MODULE = "tictac_notebook"
OPTIONS = [
    *("-v", "--no-header", "--tb=short", "-rN", "--color=no", "-o", "console_output_style=classic"),
    *("-c", "pytest.ini", "--import-mode=importlib", "--disable-plugin-autoload", "-p", "no:cacheprovider"),
    # These two would otherwise need real file descriptors, which a kernel in a browser lacks.
    *("--capture=sys", "-p", "no:faulthandler"),
]
# Settings that would make the report differ from one machine to the next.
IGNORED_SETTINGS = ("CI", "BUILD_NUMBER", "PYTEST_ADDOPTS", "PYTEST_PLUGINS")
REPORT_WIDTH = 80


def run_pytest(*tests: Any, authors: str | Sequence[str] = RIGHT_AUTHORS) -> None:
    """Have pytest run these tests, on each of these authors' games, and print its report."""
    authors = [authors] if isinstance(authors, str) else list(authors)
    for author in authors:
        game_by(author)  # A misspelled name is far plainer here than in pytest's report.
    if not tests or not all(map(inspect.isfunction, tests)):
        raise TypeError('run_pytest needs the names of tests, as in run_pytest(test_moves, authors=["Ada", "Cleo"])')
    if unnamed := [test.__name__ for test in tests if not test.__name__.startswith("test")]:
        raise ValueError(f"pytest runs only functions whose names start with test, and {unnamed[0]} does not")

    # pytest can explain a failed `assert` only in a file that it reads for itself.
    notebook = ModuleType(NOTEBOOK_MODULE)
    sources = [definition_text(test) for test in tests]
    for test, source in zip(tests, sources, strict=True):
        variables = test.__globals__ | inspect.getclosurevars(test).nonlocals
        vars(notebook).update({name: variables[name] for name in re.findall(r"\w+", source) if name in variables})
    vars(notebook)["__all__"] = [name for name in vars(notebook) if not name.startswith("__")]
    text = "\n\n".join([f"from {NOTEBOOK_MODULE} import *\n", *sources])
    with working("Running pytest..."):
        report = _report(text, notebook, [test.__name__ for test in tests], authors)
    print(_steady(report))


class _Games:
    """A plugin that runs a test with a `game` parameter once for each author."""

    def __init__(self, authors: Sequence[str]) -> None:
        self._authors = authors

    def pytest_generate_tests(self, metafunc: Any) -> None:
        if "game" in metafunc.fixturenames:
            metafunc.parametrize("game", [game_by(author) for author in self._authors], ids=self._authors)


def _report(text: str, notebook: ModuleType, names: Sequence[str], authors: Sequence[str]) -> str:
    """Runs in a folder of its own, and leaves no module behind, so that the next run sees the learner's edits."""
    from unittest.mock import patch

    import pytest

    with ExitStack() as undo:
        undo.enter_context(chdir(undo.enter_context(tempfile.TemporaryDirectory(prefix="tictac-"))))
        Path("pytest.ini").touch()
        Path(f"{TEST_MODULE}.py").write_text(text, encoding="utf-8")
        width = REPORT_WIDTH + (sys.platform == "win32")  # There, pytest leaves the last column free.
        undo.enter_context(patch.dict(os.environ, COLUMNS=str(width)))
        for name in IGNORED_SETTINGS:
            os.environ.pop(name, None)
        undo.enter_context(patch.object(sys, "dont_write_bytecode", True))
        for name in (TEST_MODULE, NOTEBOOK_MODULE):
            if name in sys.modules:  # The learner may have imported a test_game.py of their own.
                undo.callback(sys.modules.__setitem__, name, sys.modules.pop(name))
            undo.callback(sys.modules.pop, name, None)
        sys.modules[NOTEBOOK_MODULE] = notebook
        printed = undo.enter_context(redirect_stdout(io.StringIO()))
        pytest.main([*OPTIONS, *(f"{TEST_MODULE}.py::{name}" for name in names)], plugins=[_Games(authors)])
    return printed.getvalue()


def _steady(report: str) -> str:
    """The report without what changes on each run: addresses, and the time that it took."""
    report = re.sub(r" at 0x[0-9a-fA-F]+|collecting \.\.\. ", "", report.rstrip())
    return re.sub(r"=+ (.*) in [\d.]+s.* =+$", lambda last: f" {last[1]} ".center(REPORT_WIDTH, "="), report)
