"""`progress()`: the course as a map, with what is passed and what is next."""

from html import escape
from pathlib import Path
from urllib.parse import quote

from tictac.course.published import course_here
from tictac.learner import progress as record
from tictac.views import html
from tictac.views.words import lesson_label, listed, plain

SYMBOLS = {"passed": "✓", "failed": "✗"}
UNTRIED = "○"
TINTS = {"✓": "rgba(46,158,91,0.25)", "✗": "rgba(217,83,79,0.25)", UNTRIED: "rgba(128,128,128,0.12)"}


def progress() -> html.Card:
    """The whole course, with what you have passed and what comes next."""
    folder = Path()
    statuses = record.statuses(folder)
    lessons = course_here().given_out
    exercises = [exercise for lesson in lessons for exercise in lesson.exercises]
    symbols = {each.name: SYMBOLS.get(str(statuses.get(each.name)), UNTRIED) for each in exercises if not each.private}
    headline = f"{list(symbols.values()).count('✓')} of {len(symbols)} exercises passed"
    upcoming = record.next_exercise(folder)
    notes = [
        f"Next: `{upcoming.name}`, in lesson {lesson_label(upcoming.lesson)}."
        if upcoming
        else "You have done them all!"
    ]
    if private := [f"`{each.name}`" for each in exercises if each.private]:
        notes.append(f"Checked only after you hand in: {listed(private)}.")
    if not record.is_workspace(folder):
        notes.append(
            "Progress is saved only in the folder that `tictac learn` makes, so here it lasts until a restart."
        )

    lines, rows = [], []
    for lesson in lessons:
        title = lesson.heading.replace(" · ", " ", 1)
        marks = [(symbols[exercise.name], exercise.name) for exercise in lesson.exercises if not exercise.private]
        lines.append(f"{title:<26}" + "  ".join(map(" ".join, marks)))
        link = f'<a href="{quote(lesson.name)}.ipynb" style="display:inline-block;min-width:14em">{escape(title)}</a>'
        rows.append(f'<div style="margin:3px 0">{link}{"".join(_chip(*mark) for mark in marks)}</div>')
    text = "\n".join([headline, *lines, *map(plain, notes)])
    return html.Card(text, html.BLUE, html.heading(headline), *rows, *map(html.paragraph, notes))


def _chip(symbol: str, name: str) -> str:
    style = f"display:inline-block;margin:1px 2px;padding:0 7px;border-radius:5px;background-color:{TINTS[symbol]}"
    return f'<span style="{style}">{symbol} {name}</span>'
