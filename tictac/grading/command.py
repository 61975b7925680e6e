"""The terminal's side of `tictac grade`: a progress bar, the output files and a summary."""

from collections.abc import Callable, Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Column, Table

from tictac.course.course import Course
from tictac.grading import GradingError
from tictac.grading.canvas import assignments_in, canvas_sheet
from tictac.grading.class_lists import read_class_list
from tictac.grading.concerns import Concern, Topic, by_topic
from tictac.grading.grade import mark_class
from tictac.grading.gradebook import Gradebook
from tictac.grading.lessons_set import parse_lessons
from tictac.grading.moodle import Worksheet
from tictac.grading.names import printable
from tictac.grading.output import result_files
from tictac.grading.pool import Limits
from tictac.grading.programs import PROGRAMS
from tictac.grading.replacing import replace_results, require_usable
from tictac.grading.roster import Roster
from tictac.views.words import counted

MOST_MISTAKES = 5
MOST_OF_A_TOPIC = 20


def grade(
    course: Course,
    paths: Sequence[Path],
    out: Path,
    lessons: str | None,
    roster: Sequence[Path],
    worksheet: Path | None,
    assignment: str | None,
    out_of: float | None,
    seconds: float,
    jobs: int | None,
    programs: bool = False,
    locate: bool = False,
) -> None:
    # Whatever can be refused is refused before the wait.
    if programs and lessons is not None:
        raise GradingError("--programs judges each file as a whole game, so it cannot go with --lessons.")
    chosen = [PROGRAMS] if programs else None if lessons is None else parse_lessons(course, lessons)
    moodle = Worksheet.read(worksheet) if worksheet else None
    everybody = Roster(moodle.members() if moodle else [], *map(read_class_list, roster))
    assignments = [each for path in roster for each in assignments_in(path)]
    sheets_given = [*roster, *([worksheet] if worksheet else [])]
    require_usable(out, [*paths, *sheets_given])

    console = Console(markup=False, highlight=False, emoji=False)
    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn())
    with Progress(*columns, console=console, refresh_per_second=4) as bar:

        def started(total: int) -> Callable[[], None]:
            task = bar.add_task("Grading", total=total)
            return lambda: bar.advance(task)

        book = mark_class(
            course, paths, chosen, everybody, Limits(seconds, jobs, locates=locate), [out, *sheets_given], started
        )
    if not moodle and any("moodle" in member.ids for member in everybody.members):
        book.concerns.append(Concern(Topic.UPLOAD, text="There is no moodle.csv. Give the worksheet as --worksheet."))
    uploads = {
        "canvas.csv": canvas_sheet(book, assignments, assignment, out_of),
        "moodle.csv": moodle.filled_in(book) if moodle else None,
    }
    written = {name: contents for name, contents in uploads.items() if contents}
    replace_results(out, result_files(book, written))
    _summarise(book, console)
    others = ", ".join(["grades.csv", *written, "results.json", "feedback/"])
    console.print(f"\nOpen {out / 'report.html'}\nBeside it: {others}", soft_wrap=True)


def _summarise(book: Gradebook, console: Console) -> None:
    def show(title: str, items: Sequence[object], most: int, indent: str = "") -> None:
        console.print(indent + title, style="bold")
        for item in [*items[:most], f"and {len(items) - most} more, in the report"] if items[most:] else items:
            console.print(f"{indent}  {printable(str(item))}", soft_wrap=True)

    table = Table("exercise", *(Column(status, justify="right") for status in book.statuses), box=None)
    for name in book.exercises:
        table.add_row(name, *(str(book.counts[name][status] or "·") for status in book.statuses))
    files = len({marked.file for row in book.rows for marked in row.files})
    console.print(f"\n{counted(len(book.rows), 'student')}, {counted(files, 'file')}\n", style="bold")
    console.print(table)
    if mistakes := [f"{len(each.rows)} × {each.exercise}: {each.id}" for each in book.shared_mistakes() if each.id]:
        show("\nMost common mistakes", mistakes, MOST_MISTAKES)
    console.print("\nTo look at" if book.concerns else "\nNothing needs looking at.", style="bold")
    for title, concerns in by_topic(book.concerns).items():
        show(title, concerns, MOST_OF_A_TOPIC, "  ")
