import pytest
from hypothesis import settings

from tests.support.browser import chromium_page, require_browser

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--site", action="store_true", help="also build the web site, and test it (needs npm)")


@pytest.fixture
def page():
    require_browser()
    with chromium_page() as opened:
        yield opened
