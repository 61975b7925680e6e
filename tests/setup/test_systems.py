"""What differs on Windows, tried on any system."""

import mimetypes
import os
import subprocess
import sys
from threading import Thread
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.support.classes import lay_out, run
from tests.support.wheel import PROJECT
from tictac import cli
from tictac.web.site.serving import open_server


@pytest.mark.slow
def test_ticks_reach_a_pipe_whose_code_page_lacks_them():
    command = [sys.executable, "-m", "tictac", "referee", "tests/referee/programs/plain.py"]
    done = subprocess.run(command, cwd=PROJECT, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert done.stdout.decode().count("✓") == 6


@pytest.mark.parametrize(
    ("platform", "folder", "quoted"),
    [
        ("win32", r"C:\Users\zoë\class", r"C:\Users\zoë\class"),
        ("win32", r"C:\My class", r'"C:\My class"'),
        ("win32", "R&D's", '"R&D\'s"'),
        ("linux", "My class", "'My class'"),
    ],
)
def test_a_printed_command_suits_the_shell(monkeypatch, platform, folder, quoted):
    monkeypatch.delenv("TICTAC_STARTED_BY", raising=False)
    monkeypatch.setattr(sys, "platform", platform)
    assert cli._command_line("serve", folder) == f"tictac serve {quoted}"


def test_a_printed_command_starts_as_the_users_own_did(monkeypatch, tmp_path):
    monkeypatch.setenv("TICTAC_STARTED_BY", "start.py")
    monkeypatch.chdir(tmp_path)
    assert "    python start.py course build ours --out for-learners" in run("course", "new", "ours").output


def test_scripts_are_served_as_scripts_whatever_the_system_says(monkeypatch, tmp_path):
    for name in ("guess_type", "guess_file_type"):
        monkeypatch.setattr(mimetypes, name, lambda *_: ("text/plain", None), raising=False)
    lay_out(tmp_path, {"tictac/site.json": "{}", "a.js": "", "a.mjs": "", "a.wasm": ""})
    with open_server(tmp_path, 0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        get = build_opener(ProxyHandler({})).open
        pages = [get(f"http://127.0.0.1:{server.server_port}/a.{end}") for end in ("js", "mjs", "wasm")]
        server.shutdown()
    assert [page.headers["Content-Type"] for page in pages] == ["text/javascript"] * 2 + ["application/wasm"]


def test_only_a_built_site_is_served(tmp_path):
    assert "is not a site" in run("serve", tmp_path).output
