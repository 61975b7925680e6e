"""The `tictac` command. This only reads the arguments; each command imports what it needs when it runs."""

import gc
import io
import json
import math
import os
import random
import re
import shlex
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from tictac.course.course import Course, CourseError, load_course
from tictac.game.notation import parse_board
from tictac.learner.workspace import copies
from tictac.sandbox.protocol import SandboxError
from tictac.views.match import HUMAN, WHO, Match

if TYPE_CHECKING:
    from tictac.grading.options import Options

_path = click.Path(path_type=Path)
_sandbox = click.option(
    "--sandbox",
    type=click.Choice(["native", "wasm", "none"]),
    help="What confines the code. The default is native on Linux, and wasm elsewhere.",
)


@contextmanager
def _explained(*kinds: type[Exception]) -> Iterator[None]:
    """Show these errors as a message, without a traceback."""
    try:
        yield
    except kinds as error:
        raise click.ClickException(str(error)) from error


def _command_line(*arguments: object) -> str:
    """A tictac command for the user to copy, as their shell wants it. start.py does not put `tictac` on their path."""
    program = ["python", script] if (script := os.environ.get("TICTAC_STARTED_BY")) else ["tictac"]
    words = [*program, *map(str, arguments)]
    if sys.platform == "win32":  # Double quotes suit both cmd and PowerShell, and no file's name can hold one.
        return " ".join(word if re.fullmatch(r"[\w.:\\/-]+", word) else f'"{word}"' for word in words)
    return shlex.join(words)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tictac")
def main() -> None:
    """Learn Python by building tic-tac-toe."""
    gc.set_threshold(100_000)  # Most of what a command makes, it keeps.
    # A character that the terminal lacks must not be a crash. Windows gives a pipe a code page that has no ✓.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


@main.command()
@click.argument("folder", metavar="[DIR]", required=False, type=_path)
@click.option("--no-browser", is_flag=True, help="Print the address, and do not open it.")
@click.option("--port", type=click.IntRange(0, 65535), help="The port to serve on. The default is a free one.")
@click.option("--copy-only", is_flag=True, help="Copy the lessons and stop, for use in a Jupyter of your own.")
def learn(folder: Path | None, no_browser: bool, port: int | None, copy_only: bool) -> None:
    """Open the course in JupyterLab.

    The lessons are copied to DIR (by default, my-lessons). Your own files there are never replaced.
    """
    from tictac.web.lab import run_lab

    with _explained(copies.WorkspaceError):
        folder = copies.choose_folder(folder)
        copies.copy_lessons(folder)
        click.echo(f"Your lessons are in {folder}")
        if not copy_only:
            run_lab(folder, copies.notebook_to_open(folder), port, not no_browser, click.echo)


_folder = click.option(
    "--dir", "folder", metavar="DIR", type=_path, help="Where your lessons are, if not in my-lessons."
)


@main.command()
@click.argument("lesson")
@_folder
def reset(lesson: str, folder: Path | None) -> None:
    """Get a fresh copy of a lesson, such as 4. Your old copy is kept."""
    with _explained(copies.WorkspaceError):
        fresh, kept = copies.reset(copies.existing_workspace(folder), lesson)
    click.echo(f"{fresh} is as new, with no ticks." + (f"\nYour old copy is {kept}" if kept else ""))
    click.echo("If it is open in the course, its tab changes by itself. In any other editor, close it without saving.")


@main.command()
@click.argument("download", metavar="FILE", type=_path)
@_folder
def restore(download: Path, folder: Path | None) -> None:
    """Bring in work that you downloaded from the course's web site. Nothing of yours is lost."""
    from tictac.learner.workspace import restoring

    with _explained(copies.WorkspaceError):
        workspace = copies.choose_folder(folder)
        click.echo(f"{restoring.restore(workspace, download)}\nYour work is in {workspace}")


@main.command()
@click.option("--out", metavar="FILE", type=_path, help="The script to write. The default is my_game.py.")
@_folder
def export(out: Path | None, folder: Path | None) -> None:
    """Gather your functions into one script that plays without tictac."""
    from tictac.learner.workspace.export import write_script

    with _explained(copies.WorkspaceError):
        click.echo(write_script(copies.existing_workspace(folder), out))


_in_a_row = click.option("--in-a-row", type=int, metavar="K", help="How many in a row win. The default is a full line.")
_who = click.Choice(WHO, case_sensitive=False)


@main.command()
@click.option("--size", default=3, metavar="N", show_default=True, help="Squares along one side, from 3 to 10.")
@_in_a_row
@click.option("--x", type=_who, help="Who plays X, and so goes first. The default is human.")
@click.option("--o", type=_who, help="Who plays O. The default is medium, or human if X is a computer.")
@click.option("--seed", type=int, metavar="N", help="Makes the computer's choices repeatable.")
def play(size: int, in_a_row: int | None, x: str | None, o: str | None, seed: int | None) -> None:
    """Play in the terminal."""
    from tictac.views.terminal import TerminalGame

    x = x or HUMAN
    with _explained(ValueError):
        match = Match(size, in_a_row, x, o or ("medium" if x == HUMAN else HUMAN))
    random.seed(seed)
    TerminalGame(match).run()


@main.command()
@click.argument("board")
@_in_a_row
@click.option("--seconds", default=4.0, type=click.FloatRange(0), help="The most time to think for (4).")
def solve(board: str, in_a_row: int | None, seconds: float) -> None:
    """Show the value of each move on a BOARD such as XO./.X./..."""
    from tictac.views.analysis import analysis_text

    with _explained(ValueError):
        click.echo(analysis_text(parse_board(board, in_a_row), in_a_row, seconds))


@main.command()
@click.argument("path", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--command", metavar="TEXT", help="A command to run in place of PATH, in any language.")
@_sandbox
@click.option("--replies", metavar="Ada,X", help="The replies to its opening questions, if the referee cannot guess.")
@click.option("--replay", metavar="5,1,9", help="Type these replies once, and show all that it prints.")
@click.option("--seed", type=int, default=0, help="With --replay, the seed for `random`.")
@click.option("--json", "as_json", is_flag=True, help="Print the verdict as JSON.")
def referee(
    path: Path | None,
    command: str | None,
    sandbox: str | None,
    replies: str | None,
    replay: str | None,
    seed: int,
    as_json: bool,
) -> None:
    """Play a whole tic-tac-toe program, and show the moves that break it."""
    from tictac.grading import GradingError
    from tictac.grading.intake.names import printable
    from tictac.grading.judging.programs import referee_file
    from tictac.referee.judge import judge
    from tictac.referee.learning.replies import joined_replies, split_replies
    from tictac.sandbox.choosing import choose

    if (path is None) == (not command):
        raise click.UsageError("Give either a script or notebook, or --command.")
    if replay is not None and (command or replies is not None):
        raise click.UsageError("--replay is for a script or a notebook, and takes the place of --replies.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Tidy up as for Ctrl-C.
    typed = replies if replay is None else replay
    opening = None if typed is None else split_replies(typed)
    if sys.stderr.isatty():
        click.echo("Playing it. A command can take a minute." if command else "Playing it...", err=True)
    if path is not None:
        with _explained(GradingError, SandboxError):
            verdict = referee_file(load_course(), path, opening, choose(sandbox), None if replay is None else seed)
    elif sys.platform == "win32":
        raise click.ClickException("--command needs a pseudo-terminal, which Windows lacks. Run it under WSL.")
    else:
        from tictac.referee.drivers.command import command_program

        with _explained(SandboxError), command_program(str(command), sandbox) as program:
            verdict = judge(program, opening)
    text = "\n".join(map("\n".join, verdict.blocks)).strip() if replay is not None and verdict.played else str(verdict)
    for fault in (each for each in verdict.faults if each.seed is not None and path is not None):
        again = _command_line("referee", path, "--seed", fault.seed, "--replay", joined_replies(fault.replies))
        text += f"\n\nTo replay its {fault.id} game:\n    {again}"
    lines = text.expandtabs().split("\n")
    click.echo(json.dumps(verdict.as_data()) if as_json else "\n".join(map(printable, lines)))


@main.group()
def course() -> None:
    """Make a course of your own, with your exercises and your points."""


@course.command()
@click.argument("folder", metavar="DIR", type=_path)
def new(folder: Path) -> None:
    """Start from a small course that works."""
    from tictac.course.instructor.writing import new_course

    with _explained(CourseError):
        new_course(folder)
    click.echo(f"Wrote course.toml and homework.py in {folder}. Edit them, and then:")
    click.echo("    " + _command_line("course", "build", folder, "--out", "for-learners"))


@course.command()
@click.argument("folder", metavar="DIR", type=_path)
@click.option("--out", required=True, metavar="OUT", type=_path, help="The folder to give to learners.")
def build(folder: Path, out: Path) -> None:
    """Check the course, and write what learners are given."""
    from tictac.course.instructor.writing import build_course, summary

    checked = _course_in(folder)
    with _explained(CourseError):
        build_course(checked, folder, out)
    click.echo(f"{summary(checked)}\n\nGive learners the folder {out}. The code in your .py files is not in it.")
    click.echo("Every cell of your own notebooks is, but for the answers. Keep an answer's helpers in its own cell.")
    click.echo("To try it, run tictac learn on a copy of that folder.")


def _course_in(folder: Path | None) -> Course:
    if folder is None:
        return load_course()
    from tictac.course.instructor.folder import read_course

    with _explained(CourseError):
        return read_course(folder)


_course = click.option("--course", "course_folder", metavar="DIR", type=_path, help="A course of your own.")
_LESSONS_HELP = "Which lessons count, such as 4, 1-4 or 1,3,5-8."


class _Amount(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        return self.fail(f"{value} is not a number.", param, ctx) if math.isnan(number) else number


_work = click.Path(exists=True, readable=False, path_type=Path)
_GRADING_OPTIONS = [
    _course,
    click.option("--programs", is_flag=True, help="Referee each file as a whole game, with names of its own."),
    click.option("--lessons", metavar="1-4", help=f"{_LESSONS_HELP} The default is those that the class worked on."),
    click.option("--roster", metavar="CSV", type=_path, multiple=True, help="A class list, or Canvas's export."),
    click.option("--worksheet", metavar="CSV", type=_path, help="Moodle's grading worksheet, to fill in."),
    click.option("--assignment", metavar="NAME", help="The assignment in Canvas that canvas.csv is for."),
    click.option("--out-of", metavar="N", type=_Amount(0.01, 100_000), help="What it is worth, to scale canvas.csv."),
    click.option(
        "--adjust", metavar="CSV", type=_path, multiple=True, help="Points and comments, to add to the marks."
    ),
    click.option(
        "--set-aside", is_flag=True, help="Go on though marked exercises no longer count. The marks are kept."
    ),
    click.option("--zero-absent", is_flag=True, help="Give 0 to those on the roster who handed in nothing."),
    click.option("--locate", is_flag=True, help="Look for a repair of each mistake. It takes longer."),
    click.option("--seconds", default=30.0, type=_Amount(0.1, 3600), help="CPU time for one exercise (30)."),
    click.option("--jobs", type=click.IntRange(1), metavar="N", help="Files at a time. The default is one a core."),
    _sandbox,
]


def _grading_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_GRADING_OPTIONS):
        command = option(command)
    return command


def _grade(options: "Options") -> None:
    from tictac.grading import GradingError, command

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Tidy up as for Ctrl-C.
    with _explained(GradingError, SandboxError):
        book, uploads = command.grade(_course_in(options.course_folder), options)
    command.summarise(book)
    others = ", ".join(["grades.csv", *uploads, "results.json", "feedback/"])
    click.echo(f"\nOpen {options.out / 'report.html'}\nBeside it: {others}")
    click.echo(f"To give points and comments: {_command_line('review', options.out)}")


@main.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=_work)
@click.option("--out", required=True, metavar="DIR", type=_path, help="The folder for this assignment's results.")
@_grading_options
def grade(**options: Any) -> None:
    """Grade a class: files, folders, or a course platform's zip."""
    from tictac.grading.options import Options

    _grade(Options(**options))


@main.command()
@click.argument("folder", metavar="DIR", type=_path)
@click.argument("more", metavar="[PATH...]", nargs=-1, type=_work)
@_grading_options
def regrade(folder: Path, more: tuple[Path, ...], **options: Any) -> None:
    """Repeat the last grading into DIR, and keep your marks.

    Any PATH is added, for late work. An option that you give takes the place of the last run's.
    """
    from tictac.grading import GradingError, command

    source = click.get_current_context().get_parameter_source
    given = {name: value for name, value in options.items() if source(name) is ParameterSource.COMMANDLINE}
    with _explained(GradingError):
        repeated = command.last_options(folder, more, given)
    _grade(repeated)


@main.command()
@click.argument("folder", metavar="DIR", type=_path)
@click.option("--no-browser", is_flag=True, help="Print the address, and do not open it.")
@click.option("--port", type=click.IntRange(0, 65535), help="The port to serve on. The default is a free one.")
def review(folder: Path, no_browser: bool, port: int | None) -> None:
    """Give points and comments in a browser. Each is saved as you type it."""
    from tictac.grading import GradingError
    from tictac.grading.review.server import serve_review

    with _explained(GradingError):
        serve_review(folder, port, not no_browser, click.echo)


@main.command()
@click.argument("folders", metavar="DIR...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--out", required=True, metavar="CSV", type=_path, help="The gradebook to write.")
def total(folders: tuple[Path, ...], out: Path) -> None:
    """Add up several weeks' results, each a folder that `grade` wrote."""
    from tictac.grading import GradingError
    from tictac.grading.term import write_total

    with _explained(GradingError):
        click.echo("\n".join(write_total(folders, out)))


@main.command()
@click.argument("path", metavar="ZIP", type=_path)
@click.option("--lessons", metavar="1-4", help=_LESSONS_HELP)
@_course
def gradescope(path: Path, lessons: str | None, course_folder: Path | None) -> None:
    """Make an autograder to upload to Gradescope."""
    from tictac.grading import GradingError
    from tictac.grading.platforms.gradescope import write_autograder

    if lessons is None and course_folder is None:
        raise click.UsageError("Give --lessons, or --course.")
    with _explained(GradingError):
        columns = write_autograder(_course_in(course_folder), path, lessons)
    points = sum(each.worth for each in columns if each.kind != "manual")
    which = "the course's points" if course_folder else "one point for each exercise"
    click.echo(f"Wrote {path}. It gives {which}: {points:g} in all.")
    for each in (each for each in columns if each.kind == "manual"):
        click.echo(f"On Gradescope, turn on manual grading, and add a question for {each.name}, worth {each.worth:g}.")


@main.command()
@click.argument("folder", metavar="DIR", type=_path)
@_course
def site(folder: Path, course_folder: Path | None) -> None:
    """Build the course as a web site, with nothing for learners to install."""
    from tictac.web.site import SiteError
    from tictac.web.site.build import build_site

    with _explained(SiteError):
        build_site(_course_in(course_folder), folder, click.echo)
    click.echo(f"The site is in {folder}. Put it on any static host, or try it here:")
    click.echo("    " + _command_line("serve", folder))


@main.command()
@click.argument("folder", metavar="DIR", type=_path)
@click.option("--port", default=8000, type=click.IntRange(0, 65535), help="The port to serve on (8000).")
def serve(folder: Path, port: int) -> None:
    """Try a site that you have built, on this computer."""
    from tictac.web.site import SiteError, serving

    with _explained(SiteError):
        serving.serve(folder, port, click.echo)
