"""A course as a value: its lessons and exercises, in order. The checker, the grader and the site are handed one."""

from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType
from typing import Any

from tictac.checking.exercise import Exercise
from tictac.checking.judge import Judge
from tictac.course import files
from tictac.game.board import board_size, cell_text
from tictac.views.words import lesson_label

OUR_LESSONS = "tictac.lessons"


class CourseError(Exception):
    """A fault in how a course is written, in words that its author can act on."""


@dataclass(frozen=True)
class Lesson:
    name: str  # the notebook's name without ".ipynb", such as "04_winning"
    title: str
    exercises: list[Exercise]

    @property
    def label(self) -> str:
        return lesson_label(self.name)

    @property
    def number(self) -> int | None:
        """A project has none, so a range such as 1-8 leaves it out."""
        return int(self.label) if self.label.isdigit() else None

    @property
    def heading(self) -> str:
        return f"{self.label} · {self.title}" if self.label != self.name else self.title

    def is_called(self, text: str) -> bool:
        return text.lower() in (self.name, self.label, self.label.removeprefix("0"), self.name.partition("_")[2])


@dataclass(frozen=True, eq=False)
class Course:
    package: str  # from which another process can load the same course
    lessons: list[Lesson]
    given: dict[str, Any]  # helpers that the lessons give, and do not ask for
    notebooks: Path  # the learners' copies

    def __post_init__(self) -> None:
        homes = dict.fromkeys(self.given, "the helpers")
        for exercise in (each for lesson in self.lessons for each in lesson.exercises):
            if exercise.name in homes:
                raise CourseError(f"{exercise.name} is in {exercise.lesson}, and in {homes[exercise.name]} already.")
            homes[exercise.name] = exercise.lesson

    @cached_property
    def exercises(self) -> dict[str, Exercise]:
        return {exercise.name: exercise for lesson in self.lessons for exercise in lesson.exercises}

    @cached_property
    def demonstrations(self) -> frozenset[str]:
        """The text of every statement that the lessons come with."""
        return frozenset(each.source for path in self.notebooks.glob("*.ipynb") for each in files.statements_in(path))

    def reference_names(self) -> dict[str, Any]:
        """The reference's answer to each exercise, and the helpers that the lessons give."""
        return self.given | {name: exercise.reference for name, exercise in self.exercises.items()}

    def before(self, exercise: Exercise) -> list[Exercise]:
        """Those that an answer to it may lean on. An exercise from outside the course comes after them all."""
        names = list(self.exercises)
        earlier = names[: names.index(exercise.name)] if exercise.name in names else names
        return [self.exercises[name] for name in earlier]

    def numbered(self, first: int, last: int) -> list[Lesson]:
        return [lesson for lesson in self.lessons if lesson.number is not None and first <= lesson.number <= last]

    def new_judge(self) -> Judge:
        return Judge(self.before, self.reference_names())

    def nearest_name(self, name: str) -> str | None:
        """The exercise that a misspelled name was probably meant to be."""
        spellings = {each.lower(): each for each in self.exercises}
        return next((spellings[near] for near in get_close_matches(name.lower(), spellings, 1, 0.75)), None)


@cache
def load_course(package: str = OUR_LESSONS) -> Course:
    """A lesson is a folder such as lesson04_winning. Its files declare its exercises, in order of name."""
    lessons, given = [], [board_size, cell_text]
    for folder in _modules_in(import_module(package)):
        name = folder.__name__.rpartition(".lesson")[2]
        found = (value for module in _modules_in(folder) for value in vars(module).values())
        exercises = list(
            dict.fromkeys(each for each in found if isinstance(each, Exercise) and each.lesson in ("", name))
        )
        for exercise in exercises:
            exercise.lesson = name
        lessons.append(Lesson(name, folder.TITLE, exercises))
        given += getattr(folder, "GIVEN", [])
    return Course(package, lessons, {helper.__name__: helper for helper in given}, files.NOTEBOOKS)


def _modules_in(package: ModuleType) -> list[ModuleType]:
    names = sorted(found.name for found in iter_modules(package.__path__))
    return [import_module(f"{package.__name__}.{name}") for name in names]
