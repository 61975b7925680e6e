"""`referee(main)`, `tictac referee PATH` and `--command`."""

import json
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
import time

import pytest

import tictac
from tests.support.classes import Graded, lay_out, run
from tests.support.learner import notebook
from tests.support.programs import as_function, program
from tictac.course.files import SOLUTIONS
from tictac.game.positions import position_outcomes
from tictac.learner.workspace import copies
from tictac.referee import grid, judge, plans
from tictac.referee.drivers import command
from tictac.sandbox import native

pytestmark = pytest.mark.slow

KEYS = {"format", "played", "reason", "opponent", "games", "exhaustive", "rules", "input", "faults"}
NO_DIAGONAL = program("plain", ", (2, 4, 6)", "")
needs_bash = pytest.mark.skipif(not (native.can_confine() and shutil.which("bash")), reason="needs bash and Landlock")


def refereed(*arguments):
    done = run("referee", *arguments, "--json")
    assert done.exit_code == 0, done.output
    return json.loads(done.output)


def ids(verdict):
    return [fault["id"] for fault in verdict["faults"]]


def boards_in(plan):
    board = grid.CLASSIC.empty
    for turn, square in enumerate(plan):
        yield (board := grid.put(board, square, "XO"[turn % 2]))


def test_the_games_pass_through_every_position():
    outcomes = {"".join(position): outcome for position, outcome in position_outcomes().items()}
    assert {board for plan in plans.through_every_position() for board in boards_in(plan)} == outcomes.keys() - {
        grid.CLASSIC.empty
    }
    assert {board: grid.CLASSIC.result(board) for board in outcomes} == outcomes


def test_the_small_set_has_every_line_for_both_marks_ninth_move_wins_and_draws():
    ends = [list(boards_in(plan))[-1] for plan in plans.covering()]
    kinds = {(grid.CLASSIC.result(board), grid.CLASSIC.line_in(board), " " in board) for board in ends}
    assert {(mark, line, True) for mark in "XO" for line in grid.CLASSIC.lines} | {("draw", (), False)} <= kinds
    assert any(winner == "X" and not has_room for winner, _, has_room in kinds) and len(ends) < 40


def test_a_slow_program_gets_the_small_set_and_is_told_so(monkeypatch):
    monkeypatch.setattr(judge, "EVERY_POSITION_SECONDS", 0)
    right = tictac.referee(as_function(program("plain")))
    assert (right.rules, right.exhaustive, right.games) == ("passed", False, len(plans.covering()))
    assert "but not every position" in str(right)
    assert tictac.referee(as_function(NO_DIAGONAL)).faults[0].id == "missed-win"


def test_a_faults_replies_show_it_in_real_python(tmp_path):
    fault = tictac.referee(as_function(NO_DIAGONAL)).faults[0]
    script = lay_out(tmp_path, {"game.py": NO_DIAGONAL}) / "game.py"
    done = subprocess.run([sys.executable, script], input="\n".join(fault.replies), capture_output=True, text=True)
    assert done.stdout.endswith("O, your move: ") and "EOFError" in done.stderr
    assert (fault.board.count("X"), fault.squares) == (3, [3, 5, 7])


def test_it_leaves_the_notebook_as_it_was(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(lay_out(tmp_path, {"scores.txt": "mine"}))
    definitions, game = program("plain", 'print(mark, "wins!")', "print(mark); open('scores.txt', 'w')").split(
        "mark, moves ="
    )
    variables = notebook(definitions, "def main():\n    mark, moves =" + game.replace("\n", "\n    "))
    rng, before = random.getstate(), (input, time.sleep, sys.stdout)
    verdict = tictac.referee(variables["main"])
    assert verdict and "Make the board inside the function" in str(verdict)
    assert variables["board"] == list("123456789") and (tmp_path / "scores.txt").read_text() == "mine"
    assert (random.getstate(), os.getcwd(), (input, time.sleep, sys.stdout)) == (rng, str(tmp_path), before)
    assert capsys.readouterr() == ("", "")


def test_a_result_that_is_returned_counts_as_said():
    source = program(
        "plain", 'print(mark, "wins!")\n        break', "return mark + ' wins'", 'print("A draw.")', "return 'Draw'"
    )
    assert tictac.referee(as_function(source))


def test_silence_at_a_draw_is_not_judged():
    verdict = tictac.referee(as_function(program("plain", 'print("A draw.")', "pass")))
    assert (verdict.rules, verdict.faults) == ("not judged", []) and "without saying that it is a draw" in str(verdict)
    assert [stage[0] for stage in verdict.stages()] == list("✓✓✓○✓")


def test_a_result_that_waits_for_another_question_is_not_judged():
    source = program(
        "plain", "print(mark,", "input('Over.'); print(mark,", 'print("A draw.")', "input('Over.'); print('Draw')"
    )
    verdict = tictac.referee(as_function(source))
    assert (verdict.rules, verdict.faults) == ("not judged", [])


@pytest.mark.parametrize("left", ["X234O6789", "XXXOO6789"])
def test_a_board_left_over_from_playing_by_hand_is_named(left):
    definitions, game = program("plain", "123456789", left).split("mark, moves =")
    variables = notebook(definitions, "def main():\n    mark, moves =" + game.replace("\n", "\n    "))
    assert "`board` is made outside the function" in tictac.referee(variables["main"]).reason


def test_what_a_program_prints_stays_text():
    page = tictac.referee(as_function(NO_DIAGONAL.replace("your move", "<img src=x onerror=go()>")))._repr_html_()
    assert "&lt;img src=x" in page and "<img src=x" not in page


@pytest.mark.parametrize(
    ("given", "told"),
    [
        (None, "with no brackets"),
        ("my_game", "There is no `my_game` yet"),
        (lambda board: board, "must have no parameters"),
        (lambda: None, "does nothing yet"),
        (lambda: print("Hello"), "ended without asking for a move"),
    ],
)
def test_what_is_not_a_game_is_told_so(given, told):
    verdict = tictac.referee(given)
    assert not verdict.played and told in verdict.reason


def test_a_script_can_import_the_files_beside_it_and_the_json_is_as_promised(tmp_path):
    lay_out(
        tmp_path, {"game.py": "import juego\njuego.main()", "juego.py": program("nombres", "turno < 9", "turno < 10")}
    )
    verdict = refereed(tmp_path / "game.py")
    assert verdict.keys() >= KEYS and verdict["faults"][0].keys() >= {"id", "replies", "message"}
    assert [verdict[key] for key in ("format", "played", "reason", "rules", "input")] == [
        1,
        True,
        None,
        "failed",
        "passed",
    ]
    assert ids(verdict) == ["missed-draw"] and verdict["faults"][0]["replies"][:2] == ["Ada", "Bob"]


def test_replies_open_what_the_referee_cannot_and_choose_from_a_menu(tmp_path):
    locked = program("nombres", "def main():", "def main():\n    assert input('Clave: ') == 'un, pez'")
    lay_out(tmp_path, {"locked.py": locked, "menu.py": program("menu")})
    assert refereed(tmp_path / "locked.py", "--replies", '"un, pez", Eva')["opening"] == ["un, pez", "Eva", "Ada"]
    against_it = refereed(tmp_path / "menu.py", "--replies", "1")
    assert (against_it["opponent"], against_it["rules"], against_it["input"]) == ("computer", "passed", "passed")


def test_a_fault_against_a_random_computer_can_be_replayed(tmp_path):
    path = lay_out(tmp_path, {"my game.py": program("centre", "choice(free())", "choice(range(1, 10))")}) / "my game.py"
    [fault] = refereed(path)["faults"]
    words = shlex.split(run("referee", path).output.splitlines()[-1])
    assert run(*words[words.index("referee") :]).output.strip() == fault["transcript"].strip()
    start = f"import random, runpy; random.seed({fault['seed']}); runpy.run_path({str(path)!r})"
    done = subprocess.run(
        [sys.executable, "-c", start], input="\n".join(fault["replies"]), capture_output=True, text=True
    )
    assert re.sub("«.*»", "", fault["transcript"]).split() == done.stdout.split()


def test_the_instructor_is_told_of_a_game_that_is_never_called_and_their_paths_stay_theirs(tmp_path):
    files = {"in/ann.py": program("nombres"), "in/bo.py": "from json import nothing\nnothing()\ninput()"}
    graded = Graded(tmp_path / "out", lay_out(tmp_path, files) / "in", "--programs")
    assert graded.scores()["ann"] == 2 and graded.listed("ann", "running it does nothing")
    page = (graded.out / "feedback" / "bo.html").read_text("utf-8")
    assert "__init__.py" in page and sys.base_prefix not in page


def test_a_script_is_confined_and_that_is_not_held_against_it(tmp_path):
    secret = tmp_path / "secret.txt"
    lay_out(tmp_path, {secret.name: "mine", "game.py": program("plain", '"A draw."', f"open({str(secret)!r}, 'w')")})
    verdict = refereed(tmp_path / "game.py")
    if secret.read_text() != "mine" and not os.environ.get("TICTAC_REQUIRE_CONFINEMENT"):
        pytest.skip("this system has no Landlock")
    assert (secret.read_text(), verdict["rules"], verdict["faults"]) == ("mine", "not judged", [])


def test_a_file_is_never_run_as_a_command(tmp_path):
    lay_out(tmp_path, {"game.sh": f"#!/bin/sh\ntouch {tmp_path}/ran"})
    assert "--command" in refereed(tmp_path / "game.sh")["reason"] and not (tmp_path / "ran").exists()


@pytest.mark.parametrize("arguments", [[], [__file__, "--command", "true"], ["no_such_file.py"]])
def test_it_needs_just_one_program(arguments):
    assert run("referee", *arguments).exit_code == 2


def test_a_programs_control_codes_do_not_reach_the_terminal(tmp_path):
    lay_out(tmp_path, {"game.py": "raise ValueError('\\x1b[2J\\x07')\ninput()"})
    said = run("referee", tmp_path / "game.py").output
    assert "ValueError" in said and "\x1b" not in said and "\x07" not in said


def test_the_exported_game_passes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    copies.copy_lessons(tmp_path / "my-lessons")
    lay_out(tmp_path / "my-lessons", {path.name: path.read_bytes() for path in SOLUTIONS.glob("*.ipynb")})
    run("export")
    for replies, opponent in [([], "human"), (["--replies", "medium,n"], "computer")]:
        verdict = refereed("my_game.py", *replies)
        assert (verdict["opponent"], verdict["rules"], verdict["input"]) == (opponent, "passed", "passed")


@pytest.fixture
def briefly(monkeypatch):
    """A command gets the fewest games that it ever does."""
    monkeypatch.setattr(judge, "EVERY_POSITION_SECONDS", 0)
    monkeypatch.setattr(judge, "COMPUTER_SECONDS", 0)


@needs_bash
def test_the_terminal_game_passes(briefly):
    verdict = refereed("--command", f"{shlex.quote(sys.executable)} -m tictac play")
    assert (verdict["opponent"], verdict["rules"], verdict["input"]) == ("computer", "passed", "passed")


@needs_bash
@pytest.mark.parametrize(
    ("changes", "faults"),
    [
        ((), []),
        (("read -r", "read -r -n 1", "  cells[key - 1]=", "  echo\n  cells[key - 1]="), []),
        (("marks=(X O)", "marks=(X O)\n((RANDOM % 2)) && marks=(O X)"), []),
        (("turn % 2 + 1)) wins", "2 - turn % 2)) wins"), ["wrong-result"]),
        (("turn < 9", "1"), ["missed-draw"]),
        (('^[1-9]$ && ${cells[key - 1]} == "$key"', "^[0-9]$ && ${cells[key - 1]} == [1-9]"), ["bad-input-accepted"]),
        (('echo "Drawn."', "exit 139"), ["crash"]),
    ],
)
def test_a_game_in_bash(tmp_path, briefly, changes, faults):
    script = lay_out(tmp_path, {"game.sh": program("game", *changes)}) / "game.sh"
    verdict = refereed("--command", f"bash {shlex.quote(str(script))}")
    assert ids(verdict) == faults and "not judged" not in (verdict["rules"], verdict["input"]), verdict


@needs_bash
def test_a_command_that_waits_without_a_plain_read(tmp_path, briefly, monkeypatch):
    monkeypatch.setattr(command, "LONGEST_WAIT", 4)
    waits = "import select, sys\ndef input(prompt):\n    print(prompt, end='', flush=True)\n"
    waits += "    select.select([0], [], [])\n    return sys.stdin.readline().strip()\n"
    script = lay_out(tmp_path, {"game.py": waits + NO_DIAGONAL}) / "game.py"
    verdict = refereed("--command", shlex.join([sys.executable, "-S", str(script)]))
    assert (ids(verdict)[0], verdict["input"]) == ("missed-win", "passed")


@needs_bash
@pytest.mark.parametrize(
    ("command", "told"), [("no-such-game", "not found"), ("yes", "kept running"), ("true", "ended")]
)
def test_a_command_that_is_no_game(command, told, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    verdict = refereed("--command", command)
    assert not verdict["played"] and told in verdict["reason"]


ROWS = """
class Game:
    def __init__(self):
        self.rows = {board}
def main():
    {made}
    for mark in "XOXOXOXOX":
        row, column = int(input("Row (0-2): ")), int(input("Column (0-2): "))
        {name}[row][column] = mark
        for each in {name}:
            print(*each)
"""


@pytest.mark.parametrize(
    ("made", "name"), [("board = Game().rows", "board"), ("game = Game()", "game.rows"), ("pass", "outer")]
)
def test_rows_that_are_one_list_are_named_as_the_cause(made, name, tmp_path):
    source = ROWS.format(board='[["-"] * 3] * 3', made=made, name=name) + "outer = Game().rows\n" * (name == "outer")
    assert f"The rows of {name} are all one list" in str(tictac.referee(notebook(source)["main"]))
    (tmp_path / "game.py").write_text(source + "main()")
    assert f"The rows of {name} are all one list" in run("referee", tmp_path / "game.py").output


def test_rows_that_are_only_equal_are_not_blamed():
    source = ROWS.format(board='[["-"] * 3 for _ in range(3)]', made="board = Game().rows", name="board")
    verdict = tictac.referee(notebook(source.replace("= mark", '= "X"'))["main"])
    assert "wrong-turn" in ids(verdict.as_data()) and "one list" not in str(verdict)
