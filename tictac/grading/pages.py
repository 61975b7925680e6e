"""The report and the feedback pages. Each is one file, which asks nothing of the network."""

from functools import cache
from typing import Any

import jinja2
from markupsafe import Markup

from tictac.checking.result import Result
from tictac.grading.concerns import by_topic
from tictac.grading.confinement import PROTECTIONS
from tictac.grading.gradebook import Grade, Gradebook, Row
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


def report(book: Gradebook) -> str:
    # A class repeats itself, so each message and each piece of code is stored once, and opened on demand.
    pieces: dict[str, int] = {}

    def stored(text: str) -> int:
        return pieces.setdefault(text, len(pieces))

    def details(name: str, grade: Grade) -> list[int]:
        code = grade.answer.code if grade.answer else ""
        return [stored(_message(name, grade)), stored(code), stored(grade.file.label if grade.file else "")]

    cells = [[details(name, grade) for name, grade in row.grades.items()] for row in book.rows]
    data = {
        "exercises": [
            {"name": each.name, "worth": book.course.worth(each.name), "lesson": lesson.heading}
            for lesson in book.lessons
            for each in lesson.exercises
        ],
        "outOf": book.out_of,
        "students": [
            {"name": row.student.name, "details": f"{row.student.shown_id} {row.student.email}".strip()}
            for row in book.rows
        ],
        "applied": [
            [row.student.name, name, "" if each.given is None else str(each.given), each.comment]
            for row in book.rows
            for name, each in _adjustable(row).items()
            if each.given is not None or each.comment
        ],
        "cells": cells,
        "pieces": list(pieces),
    }
    numbers = {id(row): number for number, row in enumerate(book.rows)}
    page_of = {row.student.name: row.page for row in book.rows}
    return _template("report.html").render(
        book=book, data=data, number_of=lambda row: numbers[id(row)], page_of=page_of
    )


def feedback(book: Gradebook, row: Row) -> str:
    return _template("feedback.html").render(book=book, row=row)


def _adjustable(row: Row) -> dict[str, Row | Grade]:
    return {"": row, **row.grades}


def _message(name: str, grade: Grade) -> Markup:
    """Safe as it stands: `html` escapes whatever goes into it."""
    if grade.answer is not None:
        return Markup(grade.answer.result._repr_html_())
    headline = html.heading(f"{SYMBOLS[grade.status]} {name}: {grade.status}")
    return Markup(html.card(html.GREY, headline, html.paragraph(WITHOUT_AN_ANSWER[grade.status])))


def _board(result: Result) -> Markup:
    return Markup("" if result.board is None else picture(result.board, result.squares, result.labels).html)


@cache
def _template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("tictac.grading"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    helpers: dict[str, Any] = {
        "message": _message,
        "board": _board,
        "sentence": lambda text: Markup(html.inline(text)),
        "counted": counted,
        "lessons_named": lessons_named,
        "by_topic": by_topic,
        "number": lambda amount: f"{amount:g}",
        "css": lambda status: status.replace(" ", "-"),
        "SYMBOLS": SYMBOLS,
        "PROTECTIONS": PROTECTIONS,
        "ROWS_AT_FIRST": ROWS_AT_FIRST,
    }
    return environment.get_template(name, globals=helpers)
