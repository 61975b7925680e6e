import pytest

from tests.support.browser import course_server
from tests.support.help_steps import HelpSteps


class TestTheHelp(HelpSteps):
    @pytest.fixture
    def address(self, tmp_path):
        with course_server(tmp_path / "lessons") as served:
            yield served
