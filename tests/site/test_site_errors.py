"""What `tictac site` refuses. None of this needs the network."""

import pytest
from click.testing import CliRunner

from tictac.cli import main
from tictac.web.site import toolbox
from tictac.web.site.pyodide import needed_entries


def refusal(folder):
    result = CliRunner().invoke(main, ["site", str(folder)])
    assert result.exit_code == 1 and isinstance(result.exception, SystemExit)
    return result.output


@pytest.mark.parametrize(("target", "words"), [(".", "has other files"), ("index.html", "is a file")])
def test_other_files_are_never_replaced(tmp_path, target, words):
    (tmp_path / "index.html").write_text("mine")
    assert words in refusal(tmp_path / target)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.slow
def test_a_step_that_fails_is_quoted_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(toolbox, "BUILD_TOOLS", ["--no-index", "no-such-tool"])
    said = refusal(tmp_path / "site")
    assert "JupyterLite could not be installed" in said and "no-such-tool" in said
    assert list(tmp_path.iterdir()) == []


def test_the_lock_file_keeps_only_what_is_needed():
    plain = ["iniconfig", "packaging", "pluggy", "pygments"]
    known = {name: {"depends": []} for name in [*plain, "prompt-toolkit", "numpy", "setuptools"]}
    known |= {"ipython": {"depends": ["prompt_toolkit"]}, "pytest": {"depends": ["setuptools"]}}
    assert set(needed_entries(known, ["ipython", "pytest"])) == known.keys() - {"numpy", "setuptools"}
