"""The files that a run writes."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from tictac.grading.concerns import by_topic
from tictac.grading.gradebook import Grade, Gradebook, Markable
from tictac.grading.judging.pool import Answer
from tictac.grading.replacing import RECORD, checksum
from tictac.grading.reports import pages
from tictac.grading.sheets import as_text, sheet_bytes
from tictac.sandbox.protocol import PROTECTIONS

FORMAT = 1
HEADINGS = ("student", "score", "id", "email", "late", "comments")  # of grades.csv, which an exercise may share


def result_files(book: Gradebook, uploads: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    """Each name with its contents, one at a time: a large class's pages would fill the memory."""
    checksums = {}
    for name, contents in _files(book, uploads):
        checksums[name] = checksum(contents)
        yield name, contents
    yield RECORD, json.dumps(_results(book, checksums), indent=1).encode()


def _files(book: Gradebook, uploads: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    names = [f"{name} (exercise)" if name.lower() in HEADINGS else name for name in book.exercises]
    table: list[list[object]] = [["student", *names, "score", "out of", "id", "email", "late"]]
    table[0] += [*(f"{name} points" for name in book.exercises), "comments"] if book.has_points else []
    for row in book.rows:
        student, statuses = row.student, [grade.status for grade in row.grades.values()]
        score = [row.score if row.has_a_score else "", book.out_of]
        details = [as_text(student.shown_id), as_text(student.email), "late" if row.late_files else ""]
        table.append([as_text(student.name), *statuses, *score, *details])
        if book.has_points:
            table[-1] += [grade.points if row.has_a_score else "" for grade in row.grades.values()]
            table[-1].append(as_text("\n".join(row.comments)))
    yield "grades.csv", sheet_bytes(table, for_excel=True)
    yield from uploads.items()
    yield "report.html", pages.report(book).encode()
    for row in book.rows:
        yield f"feedback/{row.page}", pages.feedback(book, row).encode()


def _results(book: Gradebook, checksums: dict[str, str]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "lessons": [lesson.name for lesson in book.lessons],
        "exercises": book.exercises,
        **(_points(book) if book.has_points else {}),
        "protections": {name: name in book.protections for name in PROTECTIONS},
        "attempt_rule": book.attempt_rule,
        "warnings": [f"{title}: {each}" for title, group in by_topic(book.concerns).items() for each in group],
        "alike": [{"students": each.students, "what": each.what, "share": round(each.share, 2)} for each in book.alike],
        "submissions": [
            {
                "student": row.student.name,
                "file": marked.file.label,
                "status": "unreadable" if marked.reason else "graded",
                "reason": marked.reason,
                "exercises": {
                    name: _verdict(answer)
                    for name, answer in marked.answers.items()
                    if name in row.grades or answer.result.status != "not attempted"
                },
            }
            | ({} if marked.verdict is None else {"referee": marked.verdict.as_data()})
            for row in book.rows
            for marked in row.files
        ],
        "students": [
            {
                "student": row.student.name,
                "platform": row.student.platform,
                "id": row.student.id,
                "email": row.student.email or None,
                "late": bool(row.late_files),
                "score": row.score if row.has_a_score else None,
                "feedback": f"feedback/{row.page}",
                "exercises": {name: _standing(book, grade) for name, grade in row.grades.items()},
            }
            | (_adjustment(row) if book.has_points else {})
            for row in book.rows
        ],
        "files": list(checksums),
        "checksums": checksums,
    }


def _verdict(answer: Answer) -> dict[str, Any]:
    result = answer.result
    details = {
        name: getattr(result, name) for name in ("status", "mistake", "cases", "exhaustive", "stood_in", "right")
    }
    located = {} if answer.lines is None else {"lines": answer.lines, "repair": answer.repair}
    return details | {"message": answer.text} | located


def _points(book: Gradebook) -> dict[str, Any]:
    return {
        "points": {name: book.worth(name) for name in book.exercises},
        "out_of": book.out_of,
        "versions": book.versions,
    }


def _adjustment(of: Markable) -> dict[str, Any]:
    return {"given": of.given, "comment": of.comment}


def _standing(book: Gradebook, grade: Grade) -> dict[str, Any]:
    mistake = grade.answer.result.mistake if grade.answer else None
    standing = {"status": grade.status, "mistake": mistake, "file": grade.file.label if grade.file else None}
    return standing | ({"points": grade.points, **_adjustment(grade)} if book.has_points else {})
