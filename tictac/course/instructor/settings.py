"""course.toml: the title, which of our lessons count, and the three kinds of points."""

import re
import tomllib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from tictac.checker.loading.documents import decode
from tictac.course.course import CourseError, OwnCourse, OwnLesson, load_course
from tictac.referee.verdict import GROUPS
from tictac.views.words import listed

FILE_NAME = "course.toml"
TABLES = {"points": "winner = 3", "program": "rules = 3", "manual": "style = 2"}  # each with an example
KEYS = ("title", "lessons", *TABLES)
MOST_POINTS = 100_000
LARGEST = 2**20


@dataclass
class Settings:
    path: Path
    text: str
    values: dict[str, Any]

    @classmethod
    def read(cls, folder: Path) -> "Settings":
        path = folder / FILE_NAME
        if not path.is_file():
            raise CourseError(f"{folder} has no {FILE_NAME}, so it is not a course. `tictac course new` makes one.")
        if path.stat().st_size > LARGEST:
            raise CourseError(f"{path} is larger than 1 MB.")
        text = decode(path.read_bytes()).replace("\N{NO-BREAK SPACE}", " ")  # As pasted from a web page.
        try:
            return cls(path, text, tomllib.loads(text))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            line = re.search(r"at line (\d+)", str(error))
            advice = 'Text goes in straight quotes, as in lessons = "1-5", and a number is written as 2 or 1.5.'
            raise CourseError(f"{path}:{line[1] if line else 1}: {error}. {advice}") from error

    @property
    def title(self) -> str:
        return str(self.values.get("title") or self.path.resolve().parent.name)

    @property
    def lessons(self) -> list[str]:
        value = self.values.get("lessons", "")
        text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
        return [lesson.name for lesson in load_course().chosen(text)] if text.strip() else []

    def table(self, key: str) -> dict[str, float]:
        found = self.values.get(key)
        return dict(found) if isinstance(found, dict) else {}

    def course(self, lessons: list[OwnLesson], starter: dict[str, str]) -> OwnCourse:
        points, program, manual = map(self.table, TABLES)
        return OwnCourse(self.title, self.lessons, points, lessons, program, manual, starter)

    def problems(self, exercises: Collection[str] | None) -> Iterator[str]:
        """`exercises` is None if they are not all known."""
        for key in [key for key in self.values if key not in KEYS]:
            advice = "Put it under [points]." if key in (exercises or ()) else _nearest(key, KEYS)
            yield self._at(key, f"There is no setting called {key}. {advice or f'There are {listed(KEYS)}.'}")
        if not isinstance(self.values.get("title", ""), str):
            yield self._at("title", "The title must be text, in quotes.")
        try:
            _ = self.lessons
        except CourseError as error:
            yield self._at("lessons", f"{error} Your own lessons always count.")
        for key, example in TABLES.items():
            if not isinstance(self.values.get(key, {}), dict):
                yield self._at(key, f"Write [{key}] on a line, and under it lines such as {example}.")
            for name, points in self.table(key).items():
                if problem := self._name_problem(key, name, exercises) or _points_problem(name, points):
                    yield self._at(name, problem.strip())

    def _name_problem(self, key: str, name: str, exercises: Collection[str] | None) -> str:
        if name in KEYS and name not in (exercises or ()):
            return f"{name} is under [{key}]. Put it above [{key}]."
        if key == "points" and exercises is not None and name not in exercises:
            return f"There is no exercise called {name}. {_nearest(name, exercises)}"
        if key == "program" and name not in GROUPS:
            return f"[program] has points for {listed(GROUPS)}, and not for {name}. {_nearest(name, GROUPS)}"
        if key == "manual" and (not name.strip() or name in GROUPS or name in load_course().exercises):
            return f"tictac gives points for {name!r} itself. Choose another name under [manual]."
        return ""

    def _at(self, key: str, problem: str) -> str:
        found = re.search(rf"""(?m)^[ \t\["']*{re.escape(key)}\b""", self.text)
        line = self.text.count("\n", 0, found.start() if found else 0) + 1
        return f"{self.path}:{line}: {problem}"


def _points_problem(name: str, points: Any) -> str:
    if type(points) not in (int, float):
        return f"The points for {name} must be a number with no quotes, such as 2 or 1.5."
    is_in_range = 0 <= points <= MOST_POINTS
    return "" if is_in_range else f"{name} has {points} points. Give from 0 to {MOST_POINTS:,}: none is negative."


def _nearest(name: str, names: Collection[str]) -> str:
    spellings = {each.lower(): each for each in names}
    return "".join(f"Did you mean {spellings[near]}?" for near in get_close_matches(name.lower(), spellings, 1))
