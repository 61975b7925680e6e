"""What the site's scripts ask of its Python, in the browser."""

import json
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import tictac
from tictac.learner.help.stopping import Stopper


def start(wish_for: Callable[[str], str], signal_number: int) -> None:
    """Runs while the learner reads."""
    sys.path.sort(key=lambda folder: folder == "")  # Last, or a learner's csv.py would replace Python's own.
    import_module("piplite.piplite")
    shell = import_module("pyodide_kernel").ipython_shell
    tictac.exercises()
    shell.Completer.use_jedi = False
    run = shell.run_cell_async

    def run_cell_async(*args: Any, store_history: bool = False, **options: Any) -> Any:
        """The kernel counts even the page's own requests, and then an output's number is not its cell's."""
        is_a_cell = shell.kernel._parent_header["content"].get("store_history", True)
        return run(*args, store_history=store_history and is_a_cell, **options)

    shell.run_cell_async = run_cell_async
    Stopper(shell, wish_for).switch_on(signal_number)
    tictac.explain_errors()


def print_export() -> None:
    """The learner's game as a script, or why there is none, in JSON."""
    from tictac.learner.workspace.copies import WorkspaceError
    from tictac.learner.workspace.export import GAME_EXERCISES, export

    try:
        script = export(Path("/drive"))
        print(json.dumps({"text": script.text, "own": len(script.own), "all": len(GAME_EXERCISES)}))
    except WorkspaceError as error:
        print(json.dumps({"problem": str(error)}))
