"""What there is to ask a student about: work that is missing, late, unreadable or for another lesson."""

from collections.abc import Iterator

from tictac.grading.concerns import Concern, Topic
from tictac.grading.gradebook import Row
from tictac.grading.senders import TYPED
from tictac.views.words import lessons_named, plain


def to_follow_up(row: Row) -> Iterator[Concern]:
    name = row.student.name
    if not row.files:
        yield Concern(Topic.ABSENT, name, "Given 0." if row.is_zeroed and not row.score else "")
        return
    lacking = row.lessons_with("missing")
    if row.wrong_lessons:
        text = f"Handed in {lessons_named(row.wrong_lessons)}, and not {lessons_named(lacking)}."
        yield Concern(Topic.WRONG_LESSON, name, text)
    elif lacking:
        yield Concern(Topic.MISSING, name, f"Nothing was found for {lessons_named(lacking)}.")
    if row.has_a_score and not row.score and not row.lessons_with("passed", "failed", "not judged"):
        yield Concern(Topic.UNTOUCHED, name, "Their score is 0. They may have handed in the wrong copy.")
    private = [each.name for lesson in row.lessons for each in lesson.exercises if each.private]
    for grade in row.grades.values():
        if grade.status == "not judged" and grade.answer and grade.file and grade.given is row.given is None:
            text = f"{grade.file.label}. {plain(' '.join(grade.answer.result.lines))}"
            if grade.answer.result.name not in private:
                yield Concern(Topic.NOT_JUDGED, name, text)
            else:
                yield Concern(Topic.TOO_SLOW, name, f"{grade.answer.result.name}, in {text}")
    for marked in row.worth_reading:
        if marked.reason == TYPED:
            yield Concern(Topic.TYPED, name, marked.file.label)
        else:
            yield Concern(Topic.UNREADABLE, name, f"{marked.file.label}. {marked.reason}")
    for marked in row.files:
        if marked.our_fault:
            yield Concern(Topic.CHECKER, name, f"{marked.file.label}. Mark this by hand. {marked.our_fault}")
    for file in row.late_files if row.student.is_matched else []:
        yield Concern(Topic.LATE, name, file.label)
