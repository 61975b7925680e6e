"""From a pile of files to a gradebook."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tictac.course.course import Course, Lesson
from tictac.grading import GradingError
from tictac.grading.concerns import Concern, Topic
from tictac.grading.confinement import PROTECTIONS
from tictac.grading.gradebook import Gradebook, add_up
from tictac.grading.intake import Intake
from tictac.grading.lessons_set import lessons_that_count
from tictac.grading.names import FileNames
from tictac.grading.pool import Limits, Pool
from tictac.grading.programs import PROGRAMS, ProgramPool
from tictac.grading.roster import Roster
from tictac.grading.senders import find_senders
from tictac.grading.students import Class, identify

Progress = Callable[[int], Callable[[], None]]  # given the number of files, returns what to call after each


@contextmanager
def marked_class(
    course: Course,
    paths: Sequence[Path],
    lessons: list[Lesson] | None,
    roster: Roster,
    limits: Limits,
    excluded: Collection[Path] = (),
    progress: Progress = lambda total: lambda: None,
    one_student: str | None = None,
    on_class: Callable[[Class], object] = lambda people: None,
) -> Iterator[Gradebook]:
    """Find the files, judge them and add them up. What came out of zips stays on the disk until the block ends.

    `on_class` is told who is in the class before the wait.
    """
    with ExitStack() as stack:
        try:
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="tictac-grade-", ignore_cleanup_errors=True)))
            senders = find_senders(paths, Intake(folder, excluded), roster, FileNames(course), one_student)
            total = sum(len(sender.files) for sender in senders)
            if not total and one_student is None:
                raise GradingError(f"There are no files to grade in {', '.join(map(str, paths))}.")
            people = identify(senders, roster)
            on_class(people)
            wanted = [exercise.name for lesson in lessons or course.lessons for exercise in lesson.exercises]
            is_of_programs = lessons == [PROGRAMS]
            pool = ProgramPool(course, folder, limits) if is_of_programs else Pool(course, folder, wanted, limits)
            marked = pool.mark_all([sender.files for sender in senders], progress(total))
        except OSError as error:  # such as a full disk
            raise GradingError(f"Grading could not go on, so nobody was graded: {error}.") from error

        hand_ins = {tuple(student.files) for student in people.students if student.files}
        theirs = [[marked[file] for file in files] for files in hand_ins]
        lessons, about_lessons = ([PROGRAMS], []) if is_of_programs else lessons_that_count(course, theirs, lessons)
        book = add_up(course, people, marked, lessons, pool.protections)
        book.concerns += about_lessons
        book.concerns += [
            Concern(Topic.UNPROTECTED, text=text) for key, text in PROTECTIONS.items() if key not in book.protections
        ]
        yield book
