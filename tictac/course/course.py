"""A course as a value: its lessons and exercises, in order. The checker, the grader and the site are handed one."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType
from typing import Any
from urllib.parse import quote

from tictac.checker.comparing.serializing import Column
from tictac.checker.exercise import Exercise
from tictac.checker.judge import Judge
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
        names = (self.name, self.label, self.label.removeprefix("0"), self.name.partition("_")[2])
        return bool(text) and text.lower() in map(str.lower, names)


@dataclass(frozen=True)
class RecordedMistake:
    id: str
    nudge: str
    record: Column  # what its wrong answer did on each case


@dataclass(frozen=True)
class Table:
    """An instructor's exercise as plain data. A private one is given out with most of this left at its default."""

    name: str
    parameters: list[str]
    private: bool
    hints: list[str] = field(default_factory=list)
    proof: str = ""
    traits: dict[str, Any] = field(default_factory=dict)  # keywords of `Exercise`
    call: str = "Call"
    comparison: str = "same"
    board_place: int = 0
    on_empty_board: bool = False
    arguments: list[Column] = field(default_factory=list)  # one for each parameter
    expected: Column | None = None
    reasons: Column | None = None
    mistakes: list[RecordedMistake] = field(default_factory=list)
    judged: Sequence[str] = ("result", "arguments")
    boards: Column | None = None  # the positions, where the arguments are not those themselves
    counts: Column | None = None  # of arguments, if some cases leave defaults out
    replies: Column | None = None
    costly: Column | None = None
    effects: Column | None = None  # what else the model did: fields of a `Behaviour`
    methods: list[str] | None = None  # if it is a class
    via: str = ""  # the name of a function that is called in place of the answer. Its source is the trait `usage`


@dataclass(frozen=True)
class OwnLesson:
    name: str
    title: str
    exercises: list[Table]
    notebook: dict[str, Any]  # the learner's copy


@dataclass(frozen=True)
class OwnCourse:
    """What an instructor has chosen and added."""

    title: str
    ours: list[str]  # the names of tictac's lessons that count
    points: dict[str, float]
    lessons: list[OwnLesson]
    program: dict[str, float] = field(default_factory=dict)  # the points for each group of the referee's checks
    manual: dict[str, float] = field(default_factory=dict)  # those that the instructor gives
    starter: dict[str, str] = field(default_factory=dict)  # the Python files that students start from


@dataclass(frozen=True, eq=False)
class Course:
    lessons: list[Lesson]
    given: dict[str, Any]  # helpers that the lessons give, and do not ask for
    notebooks: Path  # the learners' copies of the package's lessons
    own: OwnCourse | None = field(default=None, repr=False)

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
        notebooks = [path.read_bytes() for path in self.notebooks.glob("*.ipynb")] + [*self._own_copies().values()]
        return frozenset(each.source for notebook in notebooks for each in files.statements_in(notebook))

    @property
    def graded_lessons(self) -> list[Lesson] | None:
        """The lessons that count, if the course says."""
        if self.own is None:
            return None
        names = [*self.own.ours, *(each.name for each in self.own.lessons)]
        return [lesson for lesson in self.lessons if lesson.name in names]

    @property
    def own_lessons(self) -> list[OwnLesson]:
        return self.own.lessons if self.own else []

    @property
    def given_out(self) -> list[Lesson]:
        """Whoever is set any of our lessons needs the first, which shows how they work."""
        first = self.lessons[:1] if self.own and self.own.ours else []
        graded = self.lessons if self.graded_lessons is None else self.graded_lessons
        return [lesson for lesson in self.lessons if lesson in graded or lesson in first]

    def worth(self, exercise: str) -> float:
        return self.own.points.get(exercise, 1) if self.own else 1

    def learners_copies(self) -> dict[str, bytes]:
        """Each notebook that a learner is given, by its file's name."""
        paths = sorted(self.notebooks.glob("*.ipynb"))
        if not self.own:
            return {path.name: path.read_bytes() for path in paths}
        links = {f"{each.name}.ipynb": f"[{each.heading}]({quote(each.name)}.ipynb)" for each in self.given_out}
        following = dict(zip(links, [*links.values()][1:], strict=False))
        is_needed = {*links, *(["play.ipynb"] if self.own.ours else [])}
        ours = {
            path.name: files.leading_to(path.read_bytes(), following.get(path.name), is_needed)
            for path in paths
            if path.name in is_needed
        }
        return ours | self._own_copies()

    def _own_copies(self) -> dict[str, bytes]:
        return {f"{each.name}.ipynb": json.dumps(each.notebook, indent=1).encode() for each in self.own_lessons}

    def model_answer(self, exercise: Exercise) -> str:
        """Its source, or nothing if that is not for learners."""
        return files.model_answers(exercise.lesson)[exercise.name] if exercise.has_solution else ""

    def reference_names(self) -> dict[str, Any]:
        """The reference's answer to each exercise, and the helpers that the lessons give."""
        references = {name: exercise.reference for name, exercise in self.exercises.items() if exercise.can_stand_in}
        return references | (load_course().reference_names() if self.own else self.given)

    def related(self, exercise: Exercise | None) -> dict[str, Exercise]:
        """Those that may be in one program with it. Elsewhere, a helper may just happen to have one's name."""
        lessons = self.graded_lessons if exercise and not exercise.has_solution else None
        return self.exercises if lessons is None else {e.name: e for each in lessons for e in each.exercises}

    def before(self, exercise: Exercise) -> list[Exercise]:
        """Those that an answer to it may call. An exercise from outside the course comes after them all."""
        names = list(self.related(exercise))
        earlier = names[: names.index(exercise.name)] if exercise.name in names else names
        return [self.exercises[name] for name in earlier if self.exercises[name].can_stand_in]

    def numbered(self, first: int, last: int) -> list[Lesson]:
        return [lesson for lesson in self.lessons if lesson.number is not None and first <= lesson.number <= last]

    def chosen(self, text: str) -> list[Lesson]:
        """The lessons meant by text such as "4", "1-4" or "1,3,5-8". A project is only ever named, as in "7b"."""
        chosen: list[Lesson] = []
        last = max(lesson.number or 0 for lesson in self.lessons)
        for part in (each.strip().removesuffix(".ipynb") for each in text.split(",")):
            found = re.fullmatch(r"([0-9]{1,2})(?:_[\w.]+|\s*[-–]\s*([0-9]{1,2}))?", part)
            if exactly := [lesson for lesson in self.lessons if lesson.name == part]:
                chosen += exactly
            elif found and int(found[1]) <= int(found[2] or found[1]) <= last:
                chosen += self.numbered(int(found[1]), int(found[2] or found[1]))
            elif named := [lesson for lesson in self.lessons if lesson.is_called(part)]:
                chosen += named
            else:
                near = get_close_matches(part, [lesson.name for lesson in self.lessons], 1)
                raise CourseError(
                    f"{part!r} is not a lesson or a rising range of lessons. "
                    f"They go from 0 to {last}; write them as 4, or 1-4, or 1,3,5-8."
                    + "".join(f" Did you mean {each}?" for each in near)
                )
        return [lesson for lesson in self.lessons if lesson in chosen]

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
    return Course(lessons, {helper.__name__: helper for helper in given}, files.NOTEBOOKS)


def _modules_in(package: ModuleType) -> list[ModuleType]:
    names = sorted(found.name for found in iter_modules(package.__path__))
    return [import_module(f"{package.__name__}.{name}") for name in names]
