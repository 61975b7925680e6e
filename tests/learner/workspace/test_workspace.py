import json
import os
import socket
import urllib.error
import urllib.request
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

from tests.support.browser import course_server
from tictac.cli import main
from tictac.course.files import NOTEBOOKS, scratch_in, write_whole
from tictac.learner.workspace.copies import WorkspaceError, choose_folder, copy_lessons


def test_copying_never_replaces_a_learners_file(tmp_path):
    assert "04_winning.ipynb" in copy_lessons(tmp_path)
    (tmp_path / "04_winning.ipynb").write_text("mine")
    (tmp_path / "01_board.ipynb").unlink()
    assert copy_lessons(tmp_path) == ["01_board.ipynb"]
    assert (tmp_path / "04_winning.ipynb").read_text() == "mine"


def test_the_default_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = choose_folder(None)
    assert folder == tmp_path / "my-lessons"
    copy_lessons(folder)
    monkeypatch.chdir(folder)
    assert choose_folder(None) == folder


def test_the_courses_own_copies_are_no_workspace():
    with pytest.raises(WorkspaceError, match="own copies"):
        copy_lessons(NOTEBOOKS)


def test_a_file_in_the_way_is_explained(tmp_path):
    (tmp_path / "notes").write_text("mine")
    result = CliRunner().invoke(main, ["learn", str(tmp_path / "notes")])
    assert result.exit_code == 1 and "a file in the way" in result.output


def test_a_busy_port_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        result = CliRunner().invoke(main, ["learn", str(tmp_path), "--port", str(busy.getsockname()[1])])
    assert result.exit_code == 1 and "is in use" in result.output


def test_writing_needs_no_tempfile_and_a_refusal_comes_at_once(tmp_path, monkeypatch):
    """On Windows, what comes out of a folder that only its owner may use stays so, and tempfile retries a refusal."""
    modes, mkdir = [], os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode=0o777: modes.append(mode) or mkdir(path, mode))
    with scratch_in(tmp_path):
        assert modes == [0o777]
    monkeypatch.setattr(os, "mkdir", Mock(side_effect=PermissionError(13, "Access is denied")))
    with pytest.raises(PermissionError), scratch_in(tmp_path):
        pass
    assert os.mkdir.call_count == 1


def test_a_file_is_written_whole_or_not_at_all_and_is_not_private(tmp_path, monkeypatch):
    ours, plain = tmp_path / "ours", tmp_path / "plain"
    write_whole(ours, b"first")
    plain.touch()
    assert ours.stat().st_mode == plain.stat().st_mode
    monkeypatch.setattr(os, "replace", Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt):
        write_whole(ours, b"second")
    assert ours.read_bytes() == b"first" and set(tmp_path.iterdir()) == {ours, plain}


OWN_SETTINGS = {
    "none": "",
    "a token": "c.IdentityProvider.token = c.PasswordIdentityProvider.token = 'theirs'\nc.ServerApp.base_url = '/x/'",
    "no token": "c.ServerApp.token = c.NotebookApp.token = ''\nc.ServerApp.certfile = '/no/such.pem'",
    "folders": "c.ServerApp.preferred_dir = c.FileContentsManager.preferred_dir = c.ContentsManager.root_dir = '/usr'",
}


@pytest.mark.slow
@pytest.mark.parametrize("settings", OWN_SETTINGS.values(), ids=OWN_SETTINGS)
def test_the_server_wants_its_token_and_stops_with_the_command(tmp_path, settings):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with course_server(tmp_path / "my work", settings=settings) as address:
        root, token = address.split("/lab/")[0], address.split("?")[1]
        assert root.startswith("http://127.0.0.1:") and "/00_start_here.ipynb?" in address
        assert json.load(direct.open(f"{root}/api/contents/01_board.ipynb?{token}"))["type"] == "notebook"
        with pytest.raises(urllib.error.HTTPError, match="403"):
            direct.open(f"{root}/api/contents")
    with pytest.raises(urllib.error.URLError):
        direct.open(root)
