"""`tictac grade` and `tictac regrade`: a run from its options to the store, the results and a summary."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Column, Table

from tictac.course.course import Course, Lesson
from tictac.grading import GradingError
from tictac.grading.concerns import Concern, Topic, by_topic
from tictac.grading.earlier import Results, changes
from tictac.grading.grade import graded_class
from tictac.grading.gradebook import PROGRAMS, Gradebook, sections_for
from tictac.grading.intake.class_lists import read_class_list
from tictac.grading.intake.names import printable
from tictac.grading.intake.roster import Roster
from tictac.grading.intake.students import Class
from tictac.grading.judging.pool import Limits
from tictac.grading.last_run import Run, save_run
from tictac.grading.lessons_set import parse_lessons
from tictac.grading.marks import migration
from tictac.grading.marks.adjustments import Adjustments, import_marks
from tictac.grading.marks.applying import Marks
from tictac.grading.marks.people import link_people
from tictac.grading.marks.store import FILE_NAME, Store, explained, graded_store, locked, open_store
from tictac.grading.options import Options
from tictac.grading.platforms.registry import PLATFORMS
from tictac.grading.publishing import Publisher
from tictac.grading.replacing import ALWAYS_WRITTEN, PAGES, require_free, require_usable
from tictac.sandbox.choosing import choose
from tictac.sandbox.landlock import pythons_folders
from tictac.views.words import counted, some_of

MOST_MISTAKES = 5
MOST_OF_A_TOPIC = 20


def last_options(folder: Path, more: Sequence[Path], given: dict[str, Any]) -> Options:
    with graded_store(folder) as store:
        return Options.repeating(store.get("options"), folder, more, given)


def grade(course: Course, options: Options) -> tuple[Gradebook, list[str]]:
    """Returns the gradebook, and the names of the uploads. Whatever can be refused is refused before the wait."""
    out, chosen = options.out, _lessons(course, options)
    settings = {each.name: each.settings(options) for each in PLATFORMS}
    everybody = Roster(
        *(each.members(settings[each.name]) for each in PLATFORMS), *map(read_class_list, options.roster)
    )
    if options.zero_absent and not everybody.members:
        raise GradingError("--zero-absent needs a --roster or a --worksheet, to know who handed in nothing.")
    sections = [PROGRAMS] if options.programs else sections_for(course.lessons if chosen is None else chosen, course)
    worths = {column.name: column.worth for section in sections for column in section.exercises}
    adjustments = [Adjustments.read(path, worths) for path in options.adjust]
    own_files = [path for path in (*options.roster, options.worksheet, *options.adjust, options.course_folder) if path]
    sandbox = choose(options.sandbox)
    require_usable(out, [*options.paths, *own_files])

    def find_students(people: Class) -> None:
        for each in adjustments:
            each.find_students(people)

    with _store_for_one_run(out) as store:
        with store.transaction(keep=False):
            _prepare(store, options, list(worths))
        bar, started = _progress_bar()
        limits = Limits(sandbox, options.seconds, options.jobs, locates=options.locate)
        marking = graded_class(
            course,
            options.paths,
            chosen,
            everybody,
            limits,
            [out, *own_files],
            started,
            [each.read_download for each in PLATFORMS],
            starts_with_class=options.starts_with_class,
            is_of_programs=options.programs,
            on_class=find_students,
        )
        with bar, marking as book, store.transaction():
            book.concerns += _exposure(book, options.course_folder, sandbox)
            _record(Run(book, settings), options, adjustments, store)
        try:
            return Publisher(out, store).publish()
        except GradingError as error:
            advice = f"The run and your marks are saved in {FILE_NAME}. Afterwards, use: tictac regrade {out}"
            raise GradingError(f"{error}\n{advice}") from error


@contextmanager
def _store_for_one_run(out: Path) -> Iterator[Store]:
    with explained(out), locked(out, "grading", f"Another tictac is grading into {out}. Wait until it has finished."):
        try:
            with open_store(out) as store:
                yield store
        finally:
            if (out / FILE_NAME).is_file() and not (out / FILE_NAME).stat().st_size:  # The first run did not finish.
                (out / FILE_NAME).unlink()


def _prepare(store: Store, options: Options, exercises: list[str]) -> list[Path]:
    """Makes the store if need be, and refuses a run that would harm what is there. Returns the files to back up."""
    unchecked = []
    if store.is_new:
        store.create()
        unchecked = migration.migrate(options.out, store)
    if not options.set_aside:
        Marks(store.marks()).require_exercises(store.get("exercises", []), exercises, options.out)
    require_free(options.out, ALWAYS_WRITTEN, store.get("files", {}))
    return unchecked


def _record(run: Run, options: Options, adjustments: list[Adjustments], store: Store) -> None:
    book = run.book
    unchecked = _prepare(store, options, book.exercises)  # Again, since marks may have been given meanwhile.
    require_free(options.out, [f"{PAGES}/{row.page}" for row in book.rows], store.get("files", {}))
    link_people(book.rows, store)
    migration.tie_to_work(book, store)
    Marks(store.marks()).apply(book)
    book.concerns += import_marks(adjustments, book, store)
    Marks(store.marks()).apply(book)
    if options.zero_absent:
        _give_zeros(book)
    earlier = Results.if_any(options.out)
    book.concerns += changes(earlier, book) if earlier else []
    book.concerns += migration.back_up(options.out, unchecked)
    save_run(store, run)
    store.put("options", options.as_data())


def _progress_bar() -> tuple[Progress, Callable[[int], Callable[[], None]]]:
    bar = Progress(*Progress.get_default_columns()[:2], MofNCompleteColumn(), console=_console(), refresh_per_second=4)

    def started(total: int) -> Callable[[], None]:
        task = bar.add_task("Grading", total=total)
        return lambda: bar.advance(task)

    return bar, started


def _console() -> Console:
    return Console(markup=False, highlight=False, emoji=False)


def _give_zeros(book: Gradebook) -> None:
    for row in book.rows:
        row.is_zeroed = not row.files
    strays = [row.student.name for row in book.rows if row.files and not row.student.is_matched]
    if strays and any(row.is_zeroed for row in book.rows):
        text = f"A student who is given 0 may have handed in what matches nobody: {some_of(strays)}."
        book.concerns.append(Concern(Topic.UPLOAD, text=text))


def _lessons(course: Course, options: Options) -> list[Lesson] | None:
    """None leaves it to what the class worked on."""
    if options.programs and (options.lessons is not None or options.course_folder):
        other = "--course. Put [program] in course.toml instead" if options.course_folder else "--lessons"
        raise GradingError(f"--programs judges each file as a whole game, so it cannot go with {other}.")
    return course.graded_lessons if options.lessons is None else parse_lessons(course, options.lessons)


def _exposure(book: Gradebook, folder: Path | None, sandbox: str) -> Iterator[Concern]:
    if folder and book.private and sandbox != "wasm":
        is_among_pythons = any(folder.resolve().is_relative_to(Path(each).resolve()) for each in pythons_folders())
        if is_among_pythons or "files" not in book.protections:
            advice = " It is among Python's own files, so move it." if is_among_pythons else ""
            yield Concern(Topic.UNPROTECTED, text=f"Code written to cheat could have read {folder}.{advice}")


def summarise(book: Gradebook) -> None:
    console = _console()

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
