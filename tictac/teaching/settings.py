"""course.toml: the title, which of our lessons count, and the points."""

import re
import tomllib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from tictac.checking.finding.documents import decode
from tictac.course.course import CourseError, load_course
from tictac.views.words import listed

FILE_NAME = "course.toml"
KEYS = ("title", "lessons", "points")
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

    @property
    def points(self) -> dict[str, float]:
        return dict(self.values.get("points", {}))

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
        if not isinstance(self.values.get("points", {}), dict):
            yield self._at("points", "Write [points] on a line, and under it lines such as winner = 3.")
            return
        for name, points in self.points.items():
            if exercises is not None and name not in exercises:
                advice = "Put it above [points]." if name in KEYS else _nearest(name, exercises)
                yield self._at(name, f"There is no exercise called {name}. {advice}".strip())
            elif type(points) not in (int, float):
                yield self._at(name, f"The points for {name} must be a number with no quotes, such as 2 or 1.5.")
            elif not 0 <= points <= MOST_POINTS:
                yield self._at(name, f"{name} has {points} points. Give from 0 to {MOST_POINTS:,}: none is negative.")

    def _at(self, key: str, problem: str) -> str:
        found = re.search(rf"""(?m)^[ \t\["']*{re.escape(key)}\b""", self.text)
        line = self.text.count("\n", 0, found.start() if found else 0) + 1
        return f"{self.path}:{line}: {problem}"


def _nearest(name: str, names: Collection[str]) -> str:
    spellings = {each.lower(): each for each in names}
    return "".join(f"Did you mean {spellings[near]}?" for near in get_close_matches(name.lower(), spellings, 1))
