import os
import select
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

import tictac
from tictac.cli import main

TWO_PEOPLE = ["--o", "human"]


def play(typed, *options):
    result = CliRunner().invoke(main, ["play", *options], input=typed)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.mark.parametrize(("moves", "ending"), [("14253", "X wins"), ("142596", "O wins"), ("123546879", "draw")])
def test_each_ending(moves, ending):
    lines = play("\n".join(moves) + "\n", *TWO_PEOPLE).splitlines()
    assert lines[0] == "Welcome to tic-tac-toe!"
    assert [line for line in lines if line in ("X wins", "O wins", "draw")] == [ending]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "did not type anything"),
        ("five", "'five' is not a number"),
        ("1.5", "not a whole number"),
        ("1 2", "more than one number"),
        ("0", "no square 0"),
        ("-1", "no square -1"),
        ("10", "no square 10"),
        ("9" * 5000, "no square 999"),
        ("²", "not a number"),
        ("5", "Square 5 is already taken by X"),
        ("\x1b[2J[bold]", r"'\x1b[2j[bold]' is not a number"),
    ],
)
def test_each_bad_reply_gets_its_reason_and_another_try(typed, reason):
    output = play(f"5\n{typed}\n1\n", *TWO_PEOPLE)
    assert reason in output and "O took square 1" in output and "\x1b" not in output


def test_playing_again_keeps_the_score():
    output = play("1\n4\n2\n5\n3\nmaybe\nY\n1\n4\n2\n5\n9\n6\nn\n", *TWO_PEOPLE)
    assert "Type y or n." in output
    assert "Score: X 1, O 1, Draws 0" in output and output.endswith("Thanks for playing.\n")


def test_the_computer_can_go_first_and_says_what_it_chose():
    output = play("", "--x", "perfect", "--seed", "1")
    assert "The computer (X) chose square" in output and "O, your move" in output


def test_a_seed_repeats_a_game():
    games = [play("", "--x", "easy", "--o", "easy", "--size", "4", "--in-a-row", "3", "--seed", seed) for seed in "112"]
    assert games[0] == games[1] != games[2]


def test_undo_and_hint():
    output = play("undo\n1\n4\n2\n5\n9\nundo\nhint\n3\n", *TWO_PEOPLE)
    assert "no move of yours to take back" in output and "Try square 3. With best play, that wins." in output
    assert "\nX wins\n" in output


@pytest.mark.parametrize(
    ("options", "cause"), [(["--size", "2"], "from 3 to 10, not 2"), (["--in-a-row", "4"], "must be 3, not 4")]
)
def test_an_impossible_board_is_explained(options, cause):
    result = CliRunner().invoke(main, ["play", *options])
    assert result.exit_code == 1 and cause in result.output


def test_bytes_that_are_not_text_come_through_a_pipe_harmlessly():
    done = subprocess.run([sys.executable, "-m", "tictac", "play"], input=b"\xff\xfe\n", capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"") and b"is not a number" in done.stdout


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_colour", ["", "1"])
def test_a_screen_is_redrawn_and_ctrl_c_leaves_cleanly(no_colour):
    ours, theirs = os.openpty()
    game = subprocess.Popen(
        [sys.executable, "-m", "tictac", "play", *TWO_PEOPLE],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env={**os.environ, "TERM": "xterm", "NO_COLOR": no_colour},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(theirs)
    screen = b""

    def read_until(text):
        nonlocal screen
        while text not in screen:
            screen += os.read(ours, 4096)

    os.write(ours, b"5\n")
    read_until(b"O, your move")
    while b"Thanks for playing." not in screen:
        # Python misses a Ctrl-C that comes between showing the prompt and starting to read, so press it again.
        if select.select([ours], [], [], 1)[0]:
            screen += os.read(ours, 4096)
        else:
            game.send_signal(signal.SIGINT)
            select.select([ours], [], [], 20)
    assert game.wait() == 0
    os.close(ours)
    assert screen.count(b"\x1b[2J") == 2 and b"Traceback" not in screen
    assert (b"94m" in screen) == (not no_colour)


def test_the_human_player_can_give_up(monkeypatch):
    monkeypatch.setattr("builtins.input", tictac.replies("q", " Quit "))
    with pytest.raises(EOFError, match="you typed quit"):
        tictac.human(tictac.new_board(3))


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_a_closed_keyboard_ends_the_game_quietly():
    done = subprocess.run(["sh", "-c", '"$0" -m tictac play <&-', sys.executable], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "") and done.stdout.endswith("Thanks for playing.\n")
