"""Imports run one way, and a check needs nothing but the standard library."""

import ast
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import tictac

PACKAGE = Path(tictac.__file__).parent
# Each may use those before it.
LAYERS = ["game", "solver", "views", "runtime", "checker", "sandbox", "referee", "authoring", "lessons", "course"]
LAYERS += ["learner", "grading", "web", "cli"]
# Some may use less than that.
ONLY = {"lessons": {"authoring", "game", "lessons"}, "sandbox": {"sandbox"}}
MOST_MODULES = 20


def names_imported(source):
    names = []
    code = [each for each in ast.parse(source).body if getattr(each, "name", "") != "_"]  # not a wrong answer's
    for node in (node for each in code for node in ast.walk(each)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "a relative import would hide its layer"
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return names


def layers_imported(source):
    names = names_imported(source)
    # The package's own names come from every layer.
    return {name.partition(".")[2].partition(".")[0] for name in names if name.partition(".")[0] == "tictac"}


def test_every_part_of_the_package_is_in_a_layer():
    assert {path.stem for path in PACKAGE.iterdir() if path.name[0] not in "_." and path.stem != "py"} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    allowed = ONLY.get(layer) or set(LAYERS[: LAYERS.index(layer) + 1])
    allowed |= {""} if layer == "web" else set()  # The site's Python starts the whole package.
    files = [*PACKAGE.glob(f"{layer}/**/*.py"), *PACKAGE.glob(f"{layer}.py")]
    strays = {path.name: layers_imported(path.read_text(encoding="utf-8")) - allowed for path in files}
    assert files and {name: layers for name, layers in strays.items() if layers} == {}


def test_no_modules_import_each_other():
    paths = {".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path for path in PACKAGE.rglob("*.py")}
    paths = {name.removesuffix(".__init__"): path for name, path in paths.items()}
    graph = {
        module: {name if name in paths else name.rpartition(".")[0] for name in names_imported(path.read_text("utf-8"))}
        for module, path in paths.items()
    }
    assert set(TopologicalSorter(graph).static_order()) >= set(paths)  # A circle raises CycleError, which names it.


def test_no_folder_is_too_large_to_take_in():
    sizes = Counter(
        path.parent for path in PACKAGE.rglob("[!_]*.py") if "lessons" not in path.relative_to(PACKAGE).parts
    )
    assert {folder.name: size for folder, size in sizes.items() if size > MOST_MODULES} == {}


def test_each_way_of_importing_is_seen():
    source = "import tictac.cli\nfrom tictac import web\ndef later():\n    from tictac.views.html import card"
    assert layers_imported(source) == {"cli", "web", "views"}


def test_a_kernel_does_not_wait_for_the_referee_or_the_repair_search():
    script = "import sys, tictac\ntictac.exercises()\nprint(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=PACKAGE.parent, text=True).split()
    assert {"tictac.checker", "tictac.referee.judge", "tictac.checker.locating.search"} & set(loaded) == {
        "tictac.checker"
    }


def test_a_later_import_leaves_each_public_function_in_place():
    """Importing a package for the first time binds its name, and `referee` is a function too."""
    script = (
        "import tictac, tictac.referee.judge\nprint([n for n in tictac.__all__ if not callable(getattr(tictac, n))])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=PACKAGE.parent, text=True) == "[]\n"


def test_a_check_runs_with_no_packages_installed():
    script = "from tictac import *\ndef other(mark): return 'XO'.replace(mark, '')\nprint(check(other).status)"
    done = subprocess.run([sys.executable, "-S", "-c", script], cwd=PACKAGE.parent, capture_output=True, text=True)
    assert done.stdout == "passed\n", done.stderr
