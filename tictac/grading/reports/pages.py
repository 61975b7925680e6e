"""The report and the feedback pages. Each is one file, which asks nothing of the network."""

import ast
from difflib import ndiff
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from tictac.checker.loading.statements import parse
from tictac.checker.result import Result
from tictac.course.files import PACKAGE
from tictac.grading.concerns import by_topic
from tictac.grading.gradebook import LONGEST_COMMENT, Grade, Gradebook, Markable, Row
from tictac.grading.intake.names import without_codes
from tictac.grading.judging.worker import without_numbers
from tictac.sandbox.protocol import PROTECTIONS
from tictac.views import html
from tictac.views.picture import picture
from tictac.views.words import counted, lessons_named

SYMBOLS = {"passed": "✓", "failed": "✗", "not attempted": "○", "missing": "–", "unreadable": "?", "not judged": "?"}
WITHOUT_AN_ANSWER = {
    "not attempted": "The lesson was handed in, with this exercise left unwritten.",
    "missing": "No file for this lesson was handed in.",
    "unreadable": "A file was handed in, but it could not be read, so this was not judged.",
}
ROWS_AT_FIRST = 200


def report(book: Gradebook, revision: list[int] | None = None, nonce: str = "") -> str:
    """With a `revision` of the store, it is the review's page, which takes marks."""
    # A class repeats itself, so each message and each piece of code is stored once, and opened on demand.
    pieces: dict[str, int] = {}

    def stored(text: str) -> int:
        return pieces.setdefault(text, len(pieces))

    def details(name: str, grade: Grade) -> list[int]:
        label = grade.file.label if grade.file else ""
        texts = [
            _message(name, grade),
            grade.code,
            label,
            grade.status,
            grade.work,
            _cases_right(grade),
            _repair(grade),
        ]
        return list(map(stored, texts))

    numbers = {id(row): number for number, row in enumerate(book.rows)}
    cells = [[details(name, grade) for name, grade in row.grades.items()] for row in book.rows]
    data = {
        "exercises": [
            {"name": each.name, "worth": each.worth, "lesson": lesson.heading}
            for lesson in book.lessons
            for each in lesson.exercises
        ],
        "outOf": book.out_of,
        "students": [
            {
                "name": row.student.name,
                "details": f"{row.student.shown_id} {row.student.email}".strip(),
                "person": row.people[0],
                "work": row.work,
            }
            for row in book.rows
        ],
        "mistakes": [
            {
                "column": book.exercises.index(each.exercise),
                "scope": each.scope,
                "rows": [numbers[id(row)] for row in each.rows],
            }
            for each in book.shared_mistakes()
        ],
        "revision": revision,
        "marks": list(map(marks_of, book.rows)),
        "cells": cells,
        "pieces": list(pieces),
    }
    page = _template("report.html").render(
        book=book, data=data, number_of=lambda row: numbers[id(row)], is_live=bool(revision), nonce=nonce
    )
    return without_codes(page)


def overview(book: Gradebook) -> str:
    """The part of the review's page that marks change."""
    return _template("overview.html").render(book=book, is_live=True)


def marks_of(row: Row) -> dict[str, Any]:
    """For the report's script: a student's score, and their marks by column. The whole score's column is -1."""

    def marks(target: Markable) -> dict[str, Any]:
        return {
            "given": target.given,
            "comment": target.comment,
            "scopes": {scope: [mark.points, mark.comment] for scope, mark in target.marks.items()},
            "old": [target.old.points, target.old.comment] if target.old else None,
            "isSeen": target.is_seen,
        }

    columns: dict[int, Markable] = {**dict(enumerate(row.grades.values())), -1: row}
    return {
        "score": row.score if row.has_a_score else None,
        "columns": {place: marks(each) for place, each in columns.items() if each.marks or each.old or each.is_seen},
    }


def feedback(book: Gradebook, row: Row) -> str:
    return without_codes(_template("feedback.html").render(book=book, row=row))


def _message(name: str, grade: Grade) -> Markup:
    """Safe as it stands: `html` escapes whatever goes into it."""
    if grade.answer is not None:
        return Markup(grade.answer.html)
    headline = html.heading(f"{SYMBOLS[grade.status]} {name}: {grade.status}")
    return Markup(html.card(html.GREY, headline, html.paragraph(WITHOUT_AN_ANSWER[grade.status])))


def _cases_right(grade: Grade) -> str:
    """This helps to choose part of the points."""
    counts = grade.answer.result.right if grade.answer else ()
    if len(counts) != 3 or not counts[1]:
        return ""
    right, tried, total = counts
    cases = counted(total, "case") if tried == total else f"a sample of {tried:,}, from {total:,} cases"
    return f"Right on {right:,} of {cases} ({100 * right // tried}%)"


def _repair(grade: Grade) -> str:
    """The repaired code, as a diff. Both sides are laid out in the same way."""
    if not (grade.answer and grade.answer.repair):
        return ""
    own = parse(["\n".join(without_numbers(grade.answer.code))], is_script=True).statements
    after = parse([grade.answer.repair], is_script=True).statements
    repaired = {name for each in after for name in each.binds}
    before = [line for each in own if each.binds & repaired for line in ast.unparse(each.node).split("\n")]
    return "\n".join(line for line in ndiff(before, grade.answer.repair.split("\n")) if line[0] != "?")


def _board(result: Result) -> Markup:
    return Markup("" if result.board is None else picture(result.board, result.squares, result.labels).html)


@cache
def _template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([Path(__file__).with_name("templates"), PACKAGE / "web" / "js" / "report"]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=jinja2.FileSystemBytecodeCache(),
    )
    helpers: dict[str, Any] = {
        "message": _message,
        "board": _board,
        "sentence": lambda text: Markup(html.inline(text)),
        "counted": counted,
        "zip": zip,
        "lessons_named": lessons_named,
        "by_topic": by_topic,
        "number": lambda amount: f"{amount:g}",
        "css": lambda status: status.replace(" ", "-"),
        "SYMBOLS": SYMBOLS,
        "PROTECTIONS": PROTECTIONS,
        "LONGEST_COMMENT": LONGEST_COMMENT,
        "ROWS_AT_FIRST": ROWS_AT_FIRST,
    }
    return environment.get_template(name, globals=helpers)
