"""The two sandboxes give the same verdicts. `--no-landlock` runs any other test of grading in WebAssembly."""

import pytest

from tests.support.answers import known_wrong_answers, read_answers
from tests.support.classes import Graded, lay_out
from tests.support.course import reference_names
from tests.support.wheel import PROJECT
from tictac.sandbox import native

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not native.can_confine(), reason="there is no Landlock here")]

SAMPLE_STEP = 17


def in_both(folder, *arguments):
    def verdicts(sandbox):
        files = Graded(folder / sandbox, *arguments, "--sandbox", sandbox).files
        exercises = ((file, *each) for file, entry in files.items() for each in entry["exercises"].items())
        return {(file, name): (each["status"], each["mistake"]) for file, name, each in exercises}

    first, second = verdicts("native"), verdicts("wasm")
    assert {key: (first.get(key), second.get(key)) for key in first | second if first.get(key) != second.get(key)} == {}
    return first


def test_on_the_sample_class(tmp_path):
    assert ("failed", "empty-line-wins") in in_both(tmp_path, PROJECT / "examples" / "sample_class").values()


def test_on_the_known_answers(tmp_path, request):
    step = 1 if request.config.getoption("--every-answer") else SAMPLE_STEP
    right, wrong = read_answers("right")[::step], [*read_answers("wrong"), *known_wrong_answers()][::step]
    files = {}
    for number, answer in enumerate([*right, *wrong]):
        names = {*reference_names(), "parse_board", "plays", "replies", "watched"} - {answer.exercise}
        imports = "".join(f"from tictac import {name}\n" for name in sorted(names) if name in answer.source)
        files[f"s{number}/a.py"] = imports + answer.source
    verdicts = in_both(tmp_path, lay_out(tmp_path / "class", files), "--lessons", "0-13,7b")
    assert [
        each for number, each in enumerate(right) if verdicts[f"s{number}/a.py", each.exercise][0] != "passed"
    ] == []


def test_a_module_that_is_missing_is_not_judged(tmp_path):
    right = "    return 'O' if mark == 'X' else 'X'"
    files = {
        "ann/a.py": f"import no_such_package\ndef other(mark):\n    no_such_package.run()\n{right}",
        "bo/a.py": f"def other(mark):\n    import no_such_package\n{right}",
        "cy/a.py": f"import no_such_package\ndef other(mark):\n{right}",
    }
    verdicts = in_both(tmp_path, lay_out(tmp_path / "class", files))
    assert list(verdicts.values()) == [("not judged", "did-not-load")] * 2 + [("passed", None)]
    graded = Graded(tmp_path / "native", command="regrade")
    assert graded.listed("judge by hand", "ann", "no_such_package") and graded.listed("judge by hand", "bo")
