"""The terminal's side of `tictac grade`: a progress bar, the output files and a summary."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Column, Table

from tictac.course.course import Course, Lesson
from tictac.grading import GradingError
from tictac.grading.adjustments import Adjustments, give_zeros
from tictac.grading.canvas import assignments_in, canvas_sheet
from tictac.grading.class_lists import read_class_list
from tictac.grading.concerns import Concern, Topic, by_topic
from tictac.grading.confinement import readable_folders
from tictac.grading.earlier import Results, changes
from tictac.grading.follow_up import to_follow_up
from tictac.grading.grade import marked_class
from tictac.grading.gradebook import Gradebook
from tictac.grading.lessons_set import parse_lessons
from tictac.grading.moodle import Worksheet
from tictac.grading.names import printable
from tictac.grading.output import result_files
from tictac.grading.pool import Limits
from tictac.grading.programs import PROGRAMS
from tictac.grading.replacing import replace_results, require_usable
from tictac.grading.returning import canvas_feedback, moodle_feedback
from tictac.grading.roster import Roster
from tictac.views.words import counted

MOST_MISTAKES = 5
MOST_OF_A_TOPIC = 20


@dataclass(frozen=True)
class Options:
    """Those of `tictac grade`."""

    paths: Sequence[Path]
    out: Path
    course_folder: Path | None
    programs: bool
    lessons: str | None
    roster: Sequence[Path]
    worksheet: Path | None
    assignment: str | None
    out_of: float | None
    adjust: Path | None
    zero_absent: bool
    locate: bool
    seconds: float
    jobs: int | None


def grade(course: Course, options: Options) -> None:
    # Whatever can be refused is refused before the wait.
    out, chosen = options.out, _lessons(course, options)
    moodle = Worksheet.read(options.worksheet) if options.worksheet else None
    everybody = Roster(moodle.members() if moodle else [], *map(read_class_list, options.roster))
    if options.zero_absent and not everybody.members:
        raise GradingError("--zero-absent needs a --roster or a --worksheet, to know who handed in nothing.")
    assignments = [each for path in options.roster for each in assignments_in(path)]
    names = [exercise.name for lesson in chosen or course.lessons for exercise in lesson.exercises]
    adjustments = Adjustments.read(options.adjust, names) if options.adjust else Adjustments([])
    own_files = [path for path in (*options.roster, options.worksheet, options.adjust, options.course_folder) if path]
    require_usable(out, [*options.paths, *own_files])
    earlier = Results.if_any(out)

    console = Console(markup=False, highlight=False, emoji=False)
    bar = Progress(*Progress.get_default_columns()[:2], MofNCompleteColumn(), console=console, refresh_per_second=4)

    def started(total: int) -> Callable[[], None]:
        task = bar.add_task("Grading", total=total)
        return lambda: bar.advance(task)

    limits, excluded = Limits(options.seconds, options.jobs, locates=options.locate), [out, *own_files]
    marking = marked_class(
        course, options.paths, chosen, everybody, limits, excluded, started, on_class=adjustments.find_students
    )
    with bar, marking as book:
        if earlier and not options.adjust:
            adjustments = Adjustments.kept_from(earlier, book)
        adjustments.apply(book)
        if options.zero_absent:
            give_zeros(book)
        book.concerns += [concern for row in book.rows for concern in to_follow_up(row)]
        book.concerns += [*(changes(earlier, book) if earlier else []), *_exposure(book, options.course_folder)]
        if not moodle and any("moodle" in member.ids for member in everybody.members):
            text = "There is no moodle.csv. Give the worksheet as --worksheet."
            book.concerns.append(Concern(Topic.UPLOAD, text=text))
        uploads = {
            "canvas.csv": canvas_sheet(book, assignments, options.assignment, options.out_of),
            "canvas-feedback.zip": canvas_feedback(book),
            "moodle.csv": moodle.filled_in(book) if moodle else None,
            "moodle-feedback.zip": moodle_feedback(book),
        }
        written = {name: contents for name, contents in uploads.items() if contents}
        replace_results(out, result_files(book, written))
    _summarise(book, console)
    others = ", ".join(["grades.csv", *written, "results.json", "feedback/"])
    console.print(f"\nOpen {out / 'report.html'}\nBeside it: {others}", soft_wrap=True)


def _lessons(course: Course, options: Options) -> list[Lesson] | None:
    """None leaves it to what the class worked on."""
    if options.programs and (options.lessons is not None or options.course_folder):
        other = "--course" if options.course_folder else "--lessons"
        raise GradingError(f"--programs judges each file as a whole game, so it cannot go with {other}.")
    if options.programs:
        return [PROGRAMS]
    return course.counted if options.lessons is None else parse_lessons(course, options.lessons)


def _exposure(book: Gradebook, folder: Path | None) -> Iterator[Concern]:
    if folder and book.private:
        is_among_pythons = any(folder.resolve().is_relative_to(Path(each).resolve()) for each in readable_folders())
        if is_among_pythons or "files" not in book.protections:
            advice = " It is among Python's own files, so move it." if is_among_pythons else ""
            yield Concern(Topic.UNPROTECTED, text=f"Code written to cheat could have read {folder}.{advice}")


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
