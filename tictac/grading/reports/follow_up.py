"""What there is to ask a student about: work that is missing, late, unreadable or for another lesson."""

from collections import Counter
from collections.abc import Iterator

from tictac.grading.concerns import Concern, Topic
from tictac.grading.gradebook import Gradebook, Row
from tictac.grading.intake.senders import TYPED
from tictac.views.words import counted, lessons_named, plain, some_of


def to_follow_up(row: Row) -> Iterator[Concern]:
    name = row.student.name
    if not row.files:
        yield Concern(Topic.ABSENT, name, "Given 0." if row.is_zeroed and not row.score else "")
        return
    by_name = [each for each in row.files if each.attempted and not (each.file.origin and each.file.origin.platform)]
    lessons = Counter(each.lesson for each in by_name if not each.file.is_late)
    copies = [each.file for each in by_name if lessons[each.lesson] > 1 and not each.file.is_late]
    if len({file.entry for file in copies}) > row.student.is_listed:  # One folder under a listed name leaves no doubt.
        labels = some_of([file.label for file in copies])
        text = f"These were taken as one student's, by name alone: {labels}. If they are not, rename them."
        yield Concern(Topic.WHO, name, text)
    lacking = row.lessons_with("missing")
    if other_work := some_of([each.file.label for each in row.other_work]):
        text = f"{other_work}. Its functions are not those that were set, so it was not scored."
        yield Concern(Topic.OTHER_WORK, name, text)
    elif row.wrong_lessons:
        text = f"Handed in {lessons_named(row.wrong_lessons)}, and not {lessons_named(lacking)}."
        yield Concern(Topic.WRONG_LESSON, name, text)
    elif lacking:
        yield Concern(Topic.MISSING, name, f"Nothing was found for {lessons_named(lacking)}.")
    if row.has_a_score and not row.score and not row.lessons_with("passed", "failed", "not judged"):
        yield Concern(Topic.UNTOUCHED, name, "Their score is 0. They may have handed in the wrong copy.")
    yield from _about_answers(row)
    for marked in row.worth_reading:
        if marked.reason == TYPED:
            yield Concern(Topic.TYPED, name, marked.file.label)
        else:
            yield Concern(Topic.UNREADABLE, name, f"{marked.file.label}. {marked.reason}")
    # One file may call the game that another defines.
    does_start = any(
        each.verdict is not None and each.verdict.played and not each.verdict.is_never_called for each in row.files
    )
    for marked in row.files:
        if marked.encoding:
            text = f"{marked.file.label} was read as {marked.encoding}. That is a guess, so some letters may be wrong."
            yield Concern(Topic.ENCODING, name, text)
        if marked.verdict is not None and marked.verdict.is_never_called and not does_start:
            text = f"{marked.file.label} never calls its game, so running it does nothing. The referee called it."
            yield Concern(Topic.NEVER_CALLED, name, text)
        if marked.our_fault:
            yield Concern(Topic.CHECKER, name, f"{marked.file.label}. Mark this by hand. {marked.our_fault}")
    for file in row.late_files if row.student.is_matched else []:
        yield Concern(Topic.LATE, name, file.label)


def _about_answers(row: Row) -> Iterator[Concern]:
    for column in (each for lesson in row.lessons for each in lesson.exercises if each.kind != "manual"):
        grade = row.grades[column.name]
        if not (grade.answer and grade.file and grade.given is row.given is None):
            continue
        result = grade.answer.result
        text = f"{grade.file.label}. {plain(' '.join([*result.lines, result.explanation])).strip()}"
        if grade.status == "not judged" and column.kind == "program":
            yield Concern(Topic.NOT_JUDGED, row.student.name, text, "" if len(row.lessons) == 1 else column.name)
        elif grade.status == "not judged" or (grade.status == "passed" and result.untried):
            topic = Topic.IN_PART if grade.status == "passed" else Topic.TOO_SLOW
            yield Concern(topic, row.student.name, f"{column.name}, in {text}", column.name)


def still_to_mark(book: Gradebook) -> Iterator[Concern]:
    for name, count in Counter(name for row in book.rows for name in row.waiting("manual")).items():
        yield Concern(Topic.BY_HAND, text=f"{name}, for {counted(count, 'student')}. Until then, their score is blank.")
