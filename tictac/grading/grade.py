"""From a pile of files to a gradebook."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tictac.course.course import Course, Lesson
from tictac.grading import GradingError
from tictac.grading.concerns import Concern, Topic
from tictac.grading.gradebook import PROGRAMS, Gradebook, add_up, sections_for
from tictac.grading.intake.names import FileNames
from tictac.grading.intake.roster import Roster
from tictac.grading.intake.senders import DownloadReader, find_senders
from tictac.grading.intake.students import Class, identify
from tictac.grading.intake.unpacking import Intake
from tictac.grading.judging.pool import Limits, Pool, Refereeing
from tictac.grading.lessons_set import lessons_that_count
from tictac.grading.similarity import alike_pairs
from tictac.sandbox.protocol import PROTECTIONS
from tictac.views.words import listed

Progress = Callable[[int], Callable[[], None]]  # given the number of files, returns what to call after each


@contextmanager
def graded_class(
    course: Course,
    paths: Sequence[Path],
    lessons: list[Lesson] | None,
    roster: Roster,
    limits: Limits,
    excluded: Collection[Path] = (),
    progress: Progress = lambda total: lambda: None,
    readers: Sequence[DownloadReader] = (),
    one_student: str | None = None,
    starts_with_class: bool = False,
    is_of_programs: bool = False,
    on_class: Callable[[Class], object] = lambda people: None,
) -> Iterator[Gradebook]:
    """Find the files, judge them and add them up. What came out of zips stays on the disk until the block ends.

    `on_class` is told who is in the class before the wait.
    """
    with ExitStack() as stack:
        try:
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="tictac-grade-", ignore_cleanup_errors=True)))
            intake = Intake(folder, excluded)
            senders = find_senders(paths, intake, roster, FileNames(course), readers, one_student, starts_with_class)
            total = sum(len(sender.files) for sender in senders)
            if not total and one_student is None:
                raise GradingError(f"There are no files to grade in {', '.join(map(str, paths))}.")
            people = identify(senders, roster)
            on_class(people)
            lessons = [] if is_of_programs else lessons
            wanted = [e.name for each in (course.lessons if lessons is None else lessons) for e in each.exercises]
            refereeing = Refereeing() if is_of_programs or (course.own and course.own.program) else None
            pool = Pool(course, folder, wanted, limits, refereeing)
            marked = pool.mark_all([sender.files for sender in senders], progress(total))
        except OSError as error:  # such as a full disk
            raise GradingError(f"Grading could not go on, so nobody was graded: {error}.") from error

        hand_ins = {tuple(student.files) for student in people.students if student.files}
        theirs = [[marked[file] for file in files] for files in hand_ins]
        lessons, about_lessons = ([], []) if lessons == [] else lessons_that_count(course, theirs, lessons)
        sections = [PROGRAMS] if is_of_programs else sections_for(lessons, course)
        book = add_up(course, people, marked, sections, pool.sandbox.protections)
        book.alike = alike_pairs(book, course)
        book.concerns += about_lessons
        book.concerns += [Concern(Topic.ALIKE, text=f"{listed(each.students)}: {each.what}.") for each in book.alike]
        book.concerns += [
            Concern(Topic.UNPROTECTED, text=text) for key, text in PROTECTIONS.items() if key not in book.protections
        ]
        yield book
