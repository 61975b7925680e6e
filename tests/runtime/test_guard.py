"""A check always comes back, and leaves everything as it was."""

import builtins
import copy
import itertools
import queue
import random
import signal
import sys
import threading
import time
from textwrap import indent

import pytest

import tictac
from tests.support.learner import checked, notebook
from tictac.runtime import bytecode

RIGHT = 'return [n + 1 for n, mark in enumerate(board) if mark == " "]'
SPIN = "def spin(*args):\n    while True: pass\n"
STUBBORN = "while True:\n    try:\n        while True: pass\n    except:\n        pass"
ENDLESS = {
    "bare": "while True: pass",
    "bare except": "while True:\n        try:\n            while True: pass\n        except:\n            pass",
    "for with a bare except": "for _ in iter(int, 1):\n        try: int()\n        except: pass",
    "while with a test": "n = 1\n    while n:\n        try: n = winner(board) or 1\n        except: continue",
    "finally": "while True:\n        try:\n            try: 1 / 0\n            except: continue\n        except: pass",
    "caught and returned": f"try:\n        while True: pass\n    except BaseException:\n        {RIGHT}",
    "recursion in handlers": "try: return free_squares(board)\n    except: return free_squares(board)",
    "loop at the deepest call": "try: return free_squares(board)\n    except:\n        while True: pass",
    "printing": "while True: print('again' * 100)",
    "one huge print": "print('x' * 10**8)",
    "sleeping": "import time\n    while True: time.sleep(1)",
    "in the reference": "while True: winner(board)",
    "deep copies": "import copy\n    while True: copy.deepcopy(board)",
    "growing list": "found = []\n    while True: found = found + [1]",
    "doubling list": "found = [1]\n    while True: found += found",
    "doubling text": "text = 'ab'\n    while True: text = text + text",
    "squaring": "n = 3\n    while True: n = n * n",
    "list that is looped over": "found = [1]\n    for n in found: found.append(n)",
    "comprehension": "import itertools\n    return [n for n in itertools.count() if n < 0]",
    "method": "class A:\n        def go(self):\n            while 1: pass\n    A().go()",
    "lazy result": "import itertools\n    return (n for n in itertools.count() if n < 0)",
}


@pytest.fixture
def unknown_python(monkeypatch):
    monkeypatch.setattr(bytecode, "NEWEST", (3, sys.version_info.minor - 1))
    monkeypatch.setattr(bytecode, "_decode", None)


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("body", ENDLESS.values(), ids=ENDLESS)
@pytest.mark.sweep
def test_endless_code_is_stopped(body):
    result = checked("free_squares", f"def free_squares(board):\n    {body}", without=["free_squares"])
    assert result.status == "failed"
    assert "did not finish" in str(result)
    assert len(str(result)) < 3000


@pytest.mark.parametrize("name", ["bare", "bare except", "recursion in handlers", "in the reference", "doubling list"])
@pytest.mark.sweep
def test_on_a_python_newer_than_we_know_endless_code_is_stopped(unknown_python, name):
    result = checked("free_squares", f"def free_squares(board):\n    {ENDLESS[name]}", without=["free_squares"])
    assert result.status == "failed" and "did not finish" in str(result)


def test_on_a_python_newer_than_we_know_verdicts_are_true(unknown_python):
    answer = "def free_squares(board):\n    "
    assert "all 5,478" in str(checked("free_squares", answer + RIGHT))
    assert checked("free_squares", answer + RIGHT.replace("n + 1", "n")).status == "failed"
    handed_on = checked("free_squares", "from tictac import free_squares as f\n" + answer + "return f(board)")
    assert handed_on.status == "failed" and "did not finish" not in str(handed_on)


def test_on_a_python_newer_than_we_know_a_watched_loop_is_stopped(unknown_python):
    spin = notebook(f"def spin():\n{indent(STUBBORN, '    ')}")["spin"]
    assert "did not finish" in str(tictac.watch(spin))


def test_code_without_source_is_stopped_too():
    variables = {}
    exec("def other(mark):\n    while True:\n        try: pass\n        except: pass", variables)
    assert "did not finish" in str(tictac.check(variables["other"]))


@pytest.mark.parametrize(
    "cell",
    [
        "def spin():\n    while True: pass\ntable = {'a': [spin]}\ndef other(mark): table['a'][0]()",
        "class Spinner:\n    @staticmethod\n    def go():\n        while True: pass\ndef other(mark): Spinner.go()",
        "class Spinner:\n    def __call__(self, mark):\n        while True: pass\nother = Spinner()",
        "import functools\n@functools.cache\ndef other(mark):\n    while True: pass",
        "def make():\n    def spin():\n        while True: pass\n    return lambda mark: spin()\nother = make()",
        "import functools\ndef spin(a, b):\n    while True: pass\nother = functools.partial(spin, 1)",
        SPIN + "from collections import defaultdict\ntable = defaultdict(spin)\ndef other(mark): table[mark]",
        SPIN + "from types import SimpleNamespace\nkit = SimpleNamespace(go=spin)\ndef other(mark): kit.go()",
        SPIN + "import functools\nclass A:\n    go = functools.cached_property(spin)\ndef other(mark): A().go",
        SPIN + "class A:\n    __slots__ = ['go']\na = A()\na.go = spin\ndef other(mark): a.go()",
        SPIN + "import queue\njobs = queue.Queue()\njobs.put(spin)\ndef other(mark): jobs.queue[0]()",
        SPIN + "lazy = map(spin, range(10**6))\ndef other(mark): next(lazy)",
        SPIN + "def other(mark): globals()['spin']()",
        "def other(mark): exec('while True: pass')",
        f"def other(mark): exec({STUBBORN!r})",
        "def other(mark): exec('while True:\\n  try: 1 / 0\\n  except: pass')",
        f"def turns():\n    yield\n{indent(STUBBORN, '    ')}\nturn = turns()\nnext(turn)\ndef other(mark): next(turn)",
        "def turns():\n    while True: pass\n    yield\nturn = turns()\ndef other(mark): next(turn)",
    ],
)
@pytest.mark.sweep
def test_a_loop_is_found_wherever_it_hides(cell):
    assert "did not finish" in str(checked("other", cell))


def test_a_loop_in_the_learners_own_module_is_stopped(tmp_path, monkeypatch):
    (tmp_path / "my_helpers.py").write_text("def spin():\n    while True: pass\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert "did not finish" in str(checked("other", "import my_helpers\ndef other(mark): my_helpers.spin()"))
    del sys.modules["my_helpers"]
    assert "did not finish" in str(checked("other", "def other(mark):\n    import my_helpers\n    my_helpers.spin()"))


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("def other(mark): return input()", "waited for typing"),
        ("read = input\ndef other(mark): return read()", "waited for typing"),
        ("import sys\ndef other(mark): return sys.stdin.readline()", "waited for typing"),
        ("def other(mark):\n    while True:\n        try: return input()\n        except: pass", "waited for typing"),
        ("def other(mark): exit()", "shut Python down"),
        ("from sys import exit as leave\ndef other(mark): leave(1)", "shut Python down"),
        ("import os\ndef other(mark): os._exit(1)", "shut Python down"),
        ("def other(mark): raise SystemExit", "shut Python down"),
        ("def other(mark): return other(mark)", "kept calling itself"),
        ("def other(mark):\n    check(other)", "Is a `check` line indented?".replace("`", "")),
        ("class Bad(Exception):\n    def __str__(self): return 1 / 0\ndef other(mark): raise Bad", "with a Bad"),
        ("class Odd:\n    def __repr__(self): return 1 / 0\ndef other(mark): return Odd()", "You returned <Odd"),
        ("def other(mark): return 10 ** 10000", "You returned"),
    ],
)
def test_other_accidents_get_a_plain_message(cell, words):
    result = checked("other", cell)
    assert result.status == "failed"
    assert words in str(result)


def test_nothing_is_left_changed(capsys):
    variables = notebook(
        """
        import random
        log, count, seen = ["kept"], 7, {"a": [1]}
        class Counter:
            calls = 0
        counter = Counter()
        def other(mark, memory=[]):
            global count, extra
            count += 1; extra = 1; Counter.calls += 1; counter.last = mark
            log.append(mark); seen["a"].append(mark); seen[mark] = 1; memory.append(mark)
            print(random.random())
            while True: pass
        """
    )

    def state():
        python = (sys.stdout, sys.stdin, builtins.input, time.sleep, copy.deepcopy, sys.getrecursionlimit())
        return (*python, random.getstate(), variables["other"].__code__, tictac.other.__code__, sorted(variables))

    before = state()
    assert tictac.check(variables["other"]).status == "failed"
    assert state() == before
    assert (variables["log"], variables["count"], variables["seen"]) == (["kept"], 7, {"a": [1]})
    assert (variables["Counter"].calls, vars(variables["counter"]), variables["other"].__defaults__) == (0, {}, ([],))
    assert capsys.readouterr().out == ""


def test_the_stop_button_still_works_and_tidies_up():
    screen = sys.stdout
    with pytest.raises(KeyboardInterrupt):
        checked("other", "def other(mark): raise KeyboardInterrupt")
    assert sys.stdout is screen
    assert tictac.other("X") == "O"


def test_odd_containers_and_objects_are_put_back_undamaged():
    variables = notebook(
        """
        from collections import OrderedDict
        from types import SimpleNamespace
        class Fixed(dict):
            def __setitem__(self, key, value): raise TypeError("read-only")
            clear = __setitem__
        class Slotted:
            __slots__ = ("count", "unset")
        swap, order, notes, slotted = Fixed(X="O", O="X"), OrderedDict(a=1, b=2), SimpleNamespace(seen=[]), Slotted()
        slotted.count = 0
        def other(mark):
            dict.update(swap, last=mark); order.move_to_end("a")
            notes.last = mark; notes.seen.append(mark); slotted.count += 1; slotted.unset = 1
            return swap[mark]
        """
    )
    assert tictac.check(variables["other"]).status == "passed"
    assert (variables["swap"], list(variables["order"].items())) == ({"X": "O", "O": "X"}, [("a", 1), ("b", 2)])
    assert vars(variables["notes"]) == {"seen": []}
    assert (variables["slotted"].count, hasattr(variables["slotted"], "unset")) == (0, False)


def test_what_cannot_be_put_back_is_left_working():
    cell = "import itertools, queue\nids, log = itertools.count(), queue.Queue()\n"
    variables = notebook(cell + "def other(mark):\n    log.put(next(ids))\n    return 'XO'.replace(mark, '')")
    assert tictac.check(variables["other"]).status == "passed"
    assert next(variables["ids"]) == variables["log"].qsize() == variables["log"].unfinished_tasks > 0


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_the_stop_button_at_any_moment_leaves_no_trace(request):
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job ignores it.
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    function = notebook("def other(mark): return 'XO'.replace(mark, '')")["other"]

    def state():
        python = (sys.stdout, builtins.input, time.sleep, sys.getrecursionlimit(), signal.getsignal(signal.SIGINT))
        return (*python, function.__code__, tictac.other.__code__)

    def interrupted_at(moment):
        lines = itertools.count()

        def press(frame, event, arg):
            if not frame.f_code.co_filename.endswith(("guard.py", "contextlib.py", "trial.py")):
                return None
            if next(lines) == moment:
                signal.raise_signal(signal.SIGINT)
            return press

        tracer = sys.gettrace()
        sys.settrace(press)
        try:
            tictac.check(function)
        except KeyboardInterrupt:
            return True
        finally:
            sys.settrace(tracer)
        assert next(lines) <= moment, "the press was lost"
        return False

    before, moment = state(), 0
    assert tictac.check(function)
    while interrupted_at(moment):
        assert state() == before
        moment += 1 if moment < 60 else 13
    # Where steps are counted by a tracer, that takes the place of this one for most of the check.
    assert moment > (500 if bytecode.is_known_python() else 150) and tictac.check(function)


def test_another_thread_can_use_the_reference_during_a_check():
    answers = queue.SimpleQueue()

    def elsewhere():
        thread = threading.Thread(target=lambda: answers.put(tictac.other("X")))
        thread.start()
        thread.join()

    variables = notebook('def other(mark):\n    elsewhere()\n    return "XO".replace(mark, "")')
    variables["elsewhere"] = elsewhere
    assert tictac.check(variables["other"]).status == "passed"
    assert answers.get_nowait() == "O"


def test_pauses_and_debug_output_cost_nothing():
    cell = f"from time import sleep\ndef free_squares(board):\n    sleep(60)\n    print(board)\n    {RIGHT}"
    assert checked("free_squares", cell).exhaustive
