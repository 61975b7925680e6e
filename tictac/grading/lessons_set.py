"""Which lessons count: those that the instructor names, or else those that the class worked on."""

from collections.abc import Sequence

from tictac.course.course import Course, CourseError, Lesson
from tictac.grading import GradingError
from tictac.grading.concerns import Concern, Topic
from tictac.grading.judging.pool import JudgedFile
from tictac.views.words import counted

STRAY_SHARE = 0.1  # of the hand-ins that the most worked-on lesson has
FEW_SHARE = 0.5


def parse_lessons(course: Course, text: str) -> list[Lesson]:
    try:
        return course.chosen(text)
    except CourseError as error:
        raise GradingError(str(error)) from error


def lessons_that_count(
    course: Course, hand_ins: Sequence[list[JudgedFile]], named: list[Lesson] | None
) -> tuple[list[Lesson], list[Concern]]:
    """`hand_ins` has each student's files, and a group's just once."""
    # A whole workspace also holds lessons that were never set, so an untouched one says little.
    names = [{name for file in files for name in file.attempted} & course.exercises.keys() for files in hand_ins]
    tried = [{course.exercises[name].lesson for name in each} for each in names]
    there = [{file.lesson for file in files if file.lesson} for files in hand_ins]
    evidence = tried if any(tried) or named else there
    counts = {lesson.name: sum(lesson.name in each for each in evidence) for lesson in course.lessons}
    most = max(counts.values())

    def is_stray(count: int) -> bool:
        return count < most * STRAY_SHARE or (count == 1 and most > 2)

    lessons = named or [
        lesson for lesson in course.lessons if counts[lesson.name] and not is_stray(counts[lesson.name])
    ]
    texts = (
        []
        if lessons
        else [
            "No file answers an exercise of tictac's, so there is nothing to score. "
            "For whole programs with names of their own, use --programs. For your own assignment, use --course."
        ]
    )
    for lesson in course.lessons:
        number, count = lesson.label, counts[lesson.name]
        share = f"{count} of {counted(len(hand_ins), 'hand-in')}"
        if lesson in lessons and count <= len(hand_ins) * FEW_SHARE:
            texts.append(f"Lesson {number} counts, though it is attempted in {share}. --lessons chooses which count.")
        elif lesson not in lessons and count and not named:
            texts.append(f"Lesson {number} does not count, since it is in only {share}. --lessons can make it count.")
    return lessons, [Concern(Topic.LESSONS, text=text) for text in texts]
