import subprocess
import tarfile
from io import BytesIO

import pytest
from hypothesis import settings

from tests.support.browser import chromium_page, require_browser
from tests.support.wheel import PROJECT
from tictac.course import ladder

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--site", action="store_true", help="also build the web site, and test it (needs npm)")
    parser.addoption("--slow", action="store_true", help="also run the long sweeps, and the tests in a browser")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--slow"):
        slow = {item for item in items if item.get_closest_marker("slow") or item.path.parent.name == "browser"}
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
    if not (PROJECT / ".git").exists():
        pytest.skip("this copy of the project has no history")
    packed = subprocess.run(["git", "archive", "3eb8b81"], cwd=PROJECT, capture_output=True)
    if packed.returncode:
        pytest.skip("this clone's history does not go back to the release")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=BytesIO(packed.stdout)) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / member.name).write_bytes(archive.extractfile(member).read())
    return folder
