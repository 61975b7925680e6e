import pytest
from hypothesis import settings

from tests.support.browser import chromium_page, require_browser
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
