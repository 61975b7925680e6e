"""Code with counters in it must behave exactly as it did without them."""

import asyncio
import difflib
import fractions
import inspect
import itertools
import textwrap
import traceback

import pytest

from tictac.runtime.bytecode import instrumented, is_known_python

pytestmark = pytest.mark.skipif(not is_known_python(), reason="this Python's bytecode is left alone")

TRICKY = """
import contextlib
def gen(n):
    try:
        yield from range(n)
        got = yield "end"
    except KeyError:
        yield "caught"
    finally:
        log.append("closed")
async def numbers():
    for n in range(3):
        yield n
async def add_up():
    return sum([n async for n in numbers()])
class Box:
    def __init__(self, *items):
        self.items = [item for item in items if item]
def main():
    count = 0
    while count < 5:
        count += 1
        with contextlib.suppress(ValueError):
            try:
                if count == 2:
                    continue
                int("x" * (count % 2) + "1")
            finally:
                log.append(count)
    else:
        log.append("else")
    running = gen(3)
    log.extend([next(running), running.throw(KeyError), list(gen(2))])
    running.close()
    match Box(0, 1, 2).items:
        case [1, *rest]:
            log.append({n: (lambda: n * count)() for n in rest})
"""


def run(source, counters=None):
    code = compile(source, "<test>", "exec")
    variables = {"log": [], "__name__": "sample"}
    exec(code if counters is None else instrumented(code, *counters), variables)
    return variables


def endless():
    return [itertools.repeat(None)] * 3


def test_generators_handlers_and_closures():
    plain, ticking = run(TRICKY), run(TRICKY, endless())
    plain["main"](), ticking["main"]()
    assert ticking["log"] == plain["log"]
    assert asyncio.run(ticking["add_up"]()) == 3


@pytest.mark.parametrize("length", [1, 20, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 36, 42, 50, 63, 64, 300, 9000])
def test_jumps_and_constants_of_any_length(length):
    body = "".join(f"        total += {n + 1000}\n" for n in range(length))
    source = f"def f():\n    total = 0\n    for _ in range(3):\n{body}    return total"
    assert run(source, endless())["f"]() == run(source)["f"]()


def test_real_modules_still_work():
    text, other = inspect.getsource(textwrap), inspect.getsource(fractions)
    assert run(text, endless())["fill"](other[:5000], 33) == textwrap.fill(other[:5000], 33)
    before, after = text.splitlines()[:60], text.replace("the", "a").splitlines()[:60]
    assert list(run(inspect.getsource(difflib), endless())["ndiff"](before, after)) == list(
        difflib.ndiff(before, after)
    )


def test_errors_keep_their_lines():
    source = "def f():\n    for n in range(3):\n        pass\n" + "\n" * 200 + "    return 1 / 0\n"
    with pytest.raises(ZeroDivisionError) as caught:
        run(source, endless())["f"]()
    assert list(traceback.walk_tb(caught.tb))[-1][1] == 204


def test_calls_and_each_kind_of_loop_are_counted():
    counters = [iter([None] * 100) for _ in range(3)]
    source = "def f():\n    for n in range(7):\n        pass\n    while True:\n        n -= 1\n        if not n: return"
    run(source, counters)["f"]()
    assert [100 - len(list(counter)) for counter in counters] == [2, 7, 5]  # The module's own code is a call too.
