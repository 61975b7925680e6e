"""A run's verdicts as JSON, so that the results can be written again without running any student's code."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tictac.grading import GradingError
from tictac.grading.concerns import Concern, Topic
from tictac.grading.gradebook import Alike, Column, Gradebook, Row, Section, graded_rows
from tictac.grading.intake.origin import Origin
from tictac.grading.intake.senders import HandIn
from tictac.grading.intake.students import Student
from tictac.grading.judging import received
from tictac.grading.judging.pool import Answer, JudgedFile
from tictac.grading.marks.store import Store

FORMAT = 1
STUDENT_FIELDS = ("name", "platform", "id", "ids", "email", "is_matched", "is_listed", "may_be_a_group")
MARKED_FIELDS = (
    "reason",
    "lesson",
    "named_lesson",
    "our_fault",
    "digest",
    "encoding",
    "modules",
    "code",
    "is_other_work",
)
BOOK_FIELDS = ("is_anonymous", "is_another_assignment", "has_own_course", "versions")


@dataclass
class Run:
    book: Gradebook  # with no marks applied, and only the concerns that marks cannot change
    settings: dict[str, Any]  # each platform's


def save_run(store: Store, run: Run) -> None:
    book = run.book
    files = {marked.file: marked for row in book.rows for marked in row.files}
    places = {file: place for place, file in enumerate(files)}

    def row_data(row: Row) -> dict[str, Any]:
        student = row.student
        return {
            "student": {name: getattr(student, name) for name in STUDENT_FIELDS},
            "files": [[places[f], f in student.late_files, f in student.group_files] for f in student.files],
            "people": row.people,
            "is_zeroed": row.is_zeroed,
        }

    data = {
        "format": FORMAT,
        "book": {name: getattr(book, name) for name in BOOK_FIELDS},
        "lessons": list(map(asdict, book.lessons)),
        "protections": sorted(book.protections),
        "concerns": [[each.topic.name, each.student, each.text] for each in book.concerns],
        "alike": list(map(asdict, book.alike)),
        "files": list(map(_file_data, files.values())),
        "rows": list(map(row_data, book.rows)),
        "settings": run.settings,
    }
    store.put("run", data)
    store.put("runs", store.get("runs", 0) + 1)
    store.put("exercises", book.exercises)
    store.keep_originals({each.digest: file.path for file, each in files.items() if each.goes_back and file.path})


def load_run(store: Store, folder: Path) -> Run:
    data = store.get("run")
    if data["format"] != FORMAT:
        raise GradingError(f"{folder} was graded by another version of tictac. Use: tictac regrade {folder}")
    files = list(map(_marked, data["files"]))
    lessons = [Section(**each | {"exercises": [Column(**t) for t in each["exercises"]]}) for each in data["lessons"]]
    students = [_student(each, files) for each in data["rows"]]
    rows = graded_rows(students, {marked.file: marked for marked in files}, lessons)
    for row, each in zip(rows, data["rows"], strict=True):
        row.people, row.is_zeroed = each["people"], each["is_zeroed"]
    concerns = [Concern(Topic[topic], student, text) for topic, student, text in data["concerns"]]
    book = Gradebook(lessons, rows, data["protections"], concerns, **data["book"])
    book.alike = [Alike(**each) for each in data["alike"]]
    return Run(book, data["settings"])


def _student(data: dict[str, Any], files: list[JudgedFile]) -> Student:
    return Student(
        **data["student"],
        files=[files[place].file for place, _, _ in data["files"]],
        late_files={files[place].file for place, is_late, _ in data["files"] if is_late},
        group_files={files[place].file for place, _, is_shared in data["files"] if is_shared},
    )


def _file_data(marked: JudgedFile) -> dict[str, Any]:
    return {
        "file": asdict(marked.file) | {"path": None},
        "answers": {
            name: [each.result.as_data(), each.code, each.lines, each.repair] for name, each in marked.answers.items()
        },
        "verdict": None if marked.verdict is None else marked.verdict.as_data(),
        "rest": {name: getattr(marked, name) for name in MARKED_FIELDS},
    }


def _marked(data: dict[str, Any]) -> JudgedFile:
    """A folder may come from somebody else, so it is trusted no more than a student's process is."""
    origin = data["file"]["origin"]
    file = HandIn(**data["file"] | {"origin": origin and Origin(**origin)})
    answers = {name: Answer(received.result(name, result), *rest) for name, (result, *rest) in data["answers"].items()}
    return JudgedFile(file, answers, verdict=data["verdict"] and received.verdict(data["verdict"]), **data["rest"])
