import os
from pathlib import Path

import pytest

from tests.support.browser import static_server
from tests.support.site import build_site
from tests.support.wheel import unpacked_wheel


@pytest.fixture(scope="session")
def with_sites(request):
    if not request.config.getoption("--site"):
        pytest.skip("the site is built and tested only with: python start.py test --site")


@pytest.fixture(scope="session")
def site(with_sites, tmp_path_factory):
    if built := os.environ.get("TICTAC_SITE"):
        return Path(built)
    folder = tmp_path_factory.mktemp("site")
    return build_site(folder, unpacked_wheel(folder))


@pytest.fixture(scope="session")
def address(site):
    with static_server(site.parent) as host:
        yield f"{host}our%20class/"
