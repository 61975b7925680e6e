"""From a pile of files to a gradebook."""

import tempfile
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from tictac.course.course import Course, Lesson
from tictac.grading import GradingError
from tictac.grading.concerns import Concern, Topic
from tictac.grading.confinement import PROTECTIONS
from tictac.grading.follow_up import to_follow_up
from tictac.grading.gradebook import Gradebook, add_up
from tictac.grading.intake import Intake
from tictac.grading.lessons_set import lessons_that_count
from tictac.grading.names import FileNames
from tictac.grading.pool import Limits, Pool
from tictac.grading.programs import PROGRAMS, ProgramPool
from tictac.grading.roster import Roster
from tictac.grading.senders import find_senders
from tictac.grading.students import identify

Progress = Callable[[int], Callable[[], None]]  # given the number of files, returns what to call after each


def mark_class(
    course: Course,
    paths: Sequence[Path],
    lessons: list[Lesson] | None,
    roster: Roster,
    limits: Limits,
    excluded: Collection[Path] = (),
    progress: Progress = lambda total: lambda: None,
    one_student: str | None = None,
) -> Gradebook:
    """Find the files, judge them and add them up. This keeps nothing on disk."""
    try:
        with tempfile.TemporaryDirectory(prefix="tictac-grade-", ignore_cleanup_errors=True) as folder:
            senders = find_senders(paths, Intake(Path(folder), excluded), roster, FileNames(course), one_student)
            total = sum(len(sender.files) for sender in senders)
            if not total and one_student is None:
                raise GradingError(f"There are no files to grade in {', '.join(map(str, paths))}.")
            wanted = [exercise.name for lesson in lessons or course.lessons for exercise in lesson.exercises]
            is_of_programs = lessons == [PROGRAMS]
            pool = (
                ProgramPool(course, Path(folder), limits)
                if is_of_programs
                else Pool(course, Path(folder), wanted, limits)
            )
            marked = pool.mark_all([sender.files for sender in senders], progress(total))
    except OSError as error:  # such as a full disk
        raise GradingError(f"Grading could not go on, so nobody was graded: {error}.") from error

    people = identify(senders, roster)
    hand_ins = {tuple(student.files) for student in people.students if student.files}
    theirs = [[marked[file] for file in files] for files in hand_ins]
    lessons, about_lessons = ([PROGRAMS], []) if is_of_programs else lessons_that_count(course, theirs, lessons)
    book = add_up(people, marked, lessons, pool.protections)
    book.concerns += about_lessons + [concern for row in book.rows for concern in to_follow_up(row)]
    book.concerns += [
        Concern(Topic.UNPROTECTED, text=text) for key, text in PROTECTIONS.items() if key not in book.protections
    ]
    return book
