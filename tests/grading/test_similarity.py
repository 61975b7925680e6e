"""Code that is alike is listed for the instructor, and changes nothing else."""

import ast
import random
import re

import pytest

from tests.support.classes import graded_with
from tests.support.programs import program

pytestmark = pytest.mark.slow

NAMES = ["bigger", "buttons", "by_rows", "frames", "from_zero", "menu", "named", "nombres", "scores", "velha"]
BY_HAND = {"course/course.toml": "[manual]\nstyle = 1"}


def disguised(source):
    """With other names, words and order, no comments, and a line that does nothing."""
    tree = ast.parse(source)
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id in names:
            node.id = f"my_{node.id[::-1]}"
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and len(node.value) > 8:
            node.value = f"<b>{node.value.upper()}!"
    tree.body.append(ast.parse("unused = 0").body[0])
    random.Random(1).shuffle(tree.body)
    return ast.unparse(tree)


def pairs(result):
    return sorted(sorted(each["students"]) for each in result.results["alike"])


def test_disguised_copies_are_listed_side_by_side(tmp_path):
    files = {f"class/{name}.py": program(name) for name in NAMES}
    files |= {f"class/{name} 2.py": disguised(program(name)) for name in ("menu", "velha")}
    result = graded_with(tmp_path, files | BY_HAND, "class", "--course", "course")
    assert pairs(result) == [["menu", "menu 2"], ["velha", "velha 2"]] and len(result.listed("alike")) == 2
    report = (result.out / "report.html").read_text(encoding="utf-8")
    assert len(re.findall("<mark>", report)) > 60 and "&lt;b&gt;" in report
    assert not [page for page in result.out.glob("feedback/*") if "alike" in page.read_text(encoding="utf-8")]


@pytest.mark.parametrize("is_given", [True, False], ids=["the starter code", "what most of the class shares"])
def test_common_code_is_no_sign_of_copying(tmp_path, is_given):
    files = {
        f"class/{name}.py": program("menu") + program(name) for name in ["velha", "scores", "named"][: 3 - is_given]
    }
    files |= {"course/starter/game.py": program("menu")} if is_given else {}
    assert pairs(graded_with(tmp_path, files | BY_HAND, "class", "--course", "course")) == []
