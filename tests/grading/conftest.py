import pytest

from tictac.grading.pool import Pool

_replies = {}


@pytest.fixture
def remembered_marking(monkeypatch):
    """Each different file is really marked just once, for the tests that are about whose it is or where it goes."""
    ask = Pool._ask_a_launcher

    def remembered(pool, job):
        if repr(job) not in _replies:
            _replies[repr(job)] = ask(pool, job)
        return _replies[repr(job)]

    monkeypatch.setattr(Pool, "_ask_a_launcher", remembered)
