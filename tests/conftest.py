import shutil
import subprocess
import sys
import tarfile
from io import BytesIO
from itertools import groupby

import pytest
from hypothesis import settings

from tests.support.browser import chromium_page, require_browser
from tests.support.wheel import PROJECT
from tictac.learner.help import ladder
from tictac.runtime import bytecode
from tictac.sandbox import native
from tictac.sandbox.wasm import WasmSandbox

SWEEP_STEP = 8

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--site", action="store_true", help="also build the web site, and test it")
    parser.addoption("--slow", action="store_true", help="also run the long sweeps, and the tests in a browser")
    parser.addoption("--no-landlock", action="store_true", help="grade as on Windows or macOS, in WebAssembly")
    parser.addoption("--every-answer", action="store_true", help="compare the sandboxes on all answers, not a sample")
    parser.addoption("--unknown-python", action="store_true", help="count steps as on a Python newer than we know")


def pytest_configure(config):
    if config.getoption("--no-landlock"):
        native.can_confine = lambda: False
    if config.getoption("--unknown-python"):
        bytecode.NEWEST = (3, sys.version_info.minor - 1)


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--slow"):
        slow = {item for item in items if item.get_closest_marker("slow") or item.path.parent.name == "browser"}
        sweeps = groupby((item for item in items if item.get_closest_marker("sweep")), lambda item: item.function)
        slow |= {item for _, cases in sweeps for place, item in enumerate(cases) if place % SWEEP_STEP}
        config.hook.pytest_deselected(items=list(slow))
        items[:] = [item for item in items if item not in slow]


@pytest.fixture(autouse=True)
def no_help_taken_yet():
    ladder.taken.clear()


@pytest.fixture
def page():
    require_browser()
    with chromium_page() as opened:
        yield opened


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    return unpacked_release("3eb8b81", tmp_path_factory.mktemp("release"))


@pytest.fixture(scope="session")
def latest_release(tmp_path_factory):
    return unpacked_release("fc25e01", tmp_path_factory.mktemp("release"))


def unpacked_release(commit, folder):
    if not (PROJECT / ".git").exists() or not shutil.which("git"):
        pytest.skip("needs git, and a copy of the project that has its history")
    packed = subprocess.run(["git", "archive", commit], cwd=PROJECT, capture_output=True)
    if packed.returncode:
        pytest.skip("this clone's history does not go back to the release")
    with tarfile.open(fileobj=BytesIO(packed.stdout)) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / member.name).write_bytes(archive.extractfile(member).read())
    return folder


_replies = {}


@pytest.fixture
def remembered_marking(monkeypatch):
    """Each different file is really marked just once, for the tests that are about whose it is or where it goes."""
    kind = native.NativeSandbox if native.can_confine() else WasmSandbox
    run = kind.run

    def remembered(sandbox, job):
        if repr(job) not in _replies:
            _replies[repr(job)] = run(sandbox, job)
        return _replies[repr(job)]

    monkeypatch.setattr(kind, "run", remembered)
