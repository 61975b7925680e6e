"""`tictac review`, over HTTP."""

import sys
import time
from urllib.error import HTTPError
from urllib.parse import urlsplit

import pytest

from tests.support.classes import OTHER, WRONG_OTHER, Graded, graded_with, run
from tests.support.marking import fetch, marks_in, page_data, review_server

pytestmark = pytest.mark.slow


@pytest.fixture
def out(tmp_path):
    return graded_with(tmp_path, {"class/ann.py": OTHER, "class/bo.py": WRONG_OTHER}, "class").out


def marking(address, **changes):
    data = page_data(address)
    targets = [[data["students"][1]["person"], data["students"][1]["work"]]]
    fixed = {"action": "mark", "edit": str(time.time()), "version": 1, "exercise": "", "scope": ""}
    return fixed | {"targets": targets, "values": {"points": 2}, "revision": data["revision"]} | changes


def test_only_its_own_page_can_use_it(out):
    with review_server(out) as server:
        address, place = server.address, urlsplit(server.address)
        root, good = f"http://{place.netloc}/", marking(address)
        refused = [
            (403, root, None, {}),
            (403, root + "wrong/", None, {}),
            (403, root + "wrong/api", good, {}),
            (403, address, None, {"Host": f"example.test:{place.port}"}),
            (403, address + "api", good, {"Origin": "http://127.0.0.1:1"}),
            (400, address + "api", good, {"Content-Type": "text/plain"}),
            (404, address + "feedback/..%2Fmarks.sqlite", None, {}),
            (400, address + "api", b"{", {}),
        ]
        bad = [{"values": {"points": each}} for each in (-1, "2", float("nan"))] + [
            {"values": {"comment": "x" * 10_001}}
        ]
        bad += [
            {"targets": [[99, ""]]},
            {"action": "drop"},
            {"values": 1},
            {"values": {"comment": [1]}},
            {"revision": 1},
        ]
        for status, target, body, headers in refused + [(400, address + "api", good | each, {}) for each in bad]:
            with pytest.raises(HTTPError) as error:
                fetch(target, body, **headers)
            assert error.value.code == status, (target, body, headers)
        assert place.hostname == "127.0.0.1" and "being reviewed already" in run("review", out).output
        assert page_data(address)["marks"][1]["columns"] == {}


def test_a_mark_that_was_answered_survives_a_kill_and_the_address_stays(out):
    with review_server(out) as first:
        fetch(first.address + "api", marking(first.address))
        first.kill()
    with review_server(out) as second:
        assert second.address == first.address and page_data(second.address)["marks"][1]["score"] == 2
    Graded(out, command="regrade")
    assert marks_in(out) == {("bo", ""): (2, "")}


@pytest.mark.skipif(sys.platform == "win32", reason="a test cannot press Ctrl-C there")
def test_stopping_it_writes_the_last_mark_out(out):
    with review_server(out) as server:
        fetch(server.address + "api", marking(server.address))
    assert server.returncode == 0 and marks_in(out) == {("bo", ""): (2, "")}


def test_a_mark_from_a_page_that_is_older_than_a_regrade_stays_with_the_old_work(out):
    with review_server(out) as server:
        request = marking(server.address)
        fetch(server.address + "api", request | {"action": "poll"})
        graded_with(out.parent, {"class/bo.py": OTHER}, "class")
        assert '"isRegraded": true' in fetch(server.address + "api", request)
        assert page_data(server.address)["marks"][1] == {
            "score": 1,
            "columns": {"-1": {"given": None, "comment": "", "scopes": {}, "old": [2, ""], "isSeen": False}},
        }
