"""An exercise: its contract as cases, its hints, and the mistakes that it knows, all in one place."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from textwrap import dedent
from typing import Any, ClassVar, Literal

from tictac.checker.cases import Case
from tictac.checker.explaining import wording
from tictac.checker.result import Result

Sign = Callable[[Any], bool]  # It is given the `Evidence` of explaining/diagnosis.py, which itself needs this module.


@dataclass(frozen=True)
class Mistake:
    """A known way to go wrong.

    `sign` recognises it from behaviour. Without one, a function has this mistake when it does just what
    `wrong_answer` does. That is source code, which can use the reference's functions without importing them.
    An effect with several `causes` has a nudge that says only what was seen. The sentence of the first cause whose sign
    shows is added to that. In a nudge, {function} stands for "function", or for "code" if the answer is a class.
    """

    id: str
    nudge: str = field(repr=False)
    wrong_answer: str = field(repr=False)
    sign: Sign | None = field(default=None, repr=False)
    says_it_all: bool = field(default=False, repr=False)  # the usual advice about its exception would mislead
    causes: Sequence[tuple[Sign, str]] = field(default=(), repr=False)
    # Which of the notebook's other variables are worth pointing out beside this nudge, if the code reads them.
    outside_values: Literal["all", "boards", "none"] = field(default="boards", repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "wrong_answer", dedent(self.wrong_answer).strip() + "\n")


@dataclass(frozen=True)
class SharedMistakes:
    """Those that fit many exercises."""

    first: Sequence[Mistake] = ()  # These leave no room for doubt, so they are tried before an exercise's own.
    last: Sequence[Mistake] = ()


@dataclass(eq=False, repr=False)
class Exercise:
    """One function, or class, for the learner to write. It has the same name as its reference.

    This kind is judged by its cases. The other kinds follow.
    """

    has_cases: ClassVar[bool] = True  # that a learner can run
    has_solution: ClassVar[bool] = True  # that a learner can see
    private: ClassVar[bool] = False  # Only the grader can judge it, so a learner gets no tick for it.
    needs_every_case: ClassVar[bool] = False  # Then a slow answer gets more steps, and never a pass in part.

    reference: Any
    lesson: str
    make_cases: Callable[[], Sequence[Case]]  # the simplest first: the first to fail is the one shown
    scope: str  # what a pass proves. It may use {positions}, {bigger} and {cases}, which are counted
    hints: Sequence[str]
    mistakes: Sequence[Mistake] = ()
    searches: bool = False  # it explores the game tree, so it is checked by induction where possible
    samples: bool = False  # it is about positions, but its cases leave some out
    excused: Sequence[str] = ()  # earlier exercises whose extra work is not held against this one
    _: KW_ONLY
    shared: SharedMistakes = field(default_factory=SharedMistakes)
    returns_squares: bool = False  # so an answer that is out by one may be counting from 0
    starting_point: str = ""  # code that the learner is given to fix, in place of a stub
    forbidden: Sequence[str] = ()  # names that an answer may not use
    model_steps: int = 0  # that the model answer takes on all the cases, if they were counted
    can_stand_in: bool = True  # whether its reference can, for a learner's faulty answer
    usage: str = ""  # the source of a function that the cases call, and that a learner may not have

    @property
    def name(self) -> str:
        return str(self.reference.__name__)

    @property
    def suspects(self) -> list[Mistake]:
        """The mistakes to look for in a wrong answer, the surest first."""
        return [*self.shared.first, *self.mistakes, *self.shared.last]

    @property
    def usage_blocks(self) -> list[tuple[str, str]]:
        return [("The check uses it like this:", self.usage)] if self.usage else []

    @cached_property
    def cases(self) -> Sequence[Case]:
        return self.make_cases()

    @cached_property
    def proof(self) -> str:
        """`scope`, with its numbers filled in."""
        boards = {id(case.board): len(case.board) for case in self.cases if case.board is not None}
        small = sum(length == 9 for length in boards.values())
        counts = {"positions": small, "bigger": len(boards) - small, "cases": len(self.cases)}
        return self.scope.format_map({name: f"{count:,}" for name, count in counts.items()})

    def verdict_without_cases(self, function: Any) -> Result | None:
        """For a kind that is not judged by running its cases here."""
        return None

    def repair_without_cases(self, function: Any) -> Any:
        """For such a kind, a `Repair`, if it can prove one."""
        return None

    def __repr__(self) -> str:
        return f"<exercise {self.name}, in {self.lesson}>"


class InstructorExercise(Exercise):
    """From an instructor's course, as a table of cases. Its model answer never leaves their folder."""

    has_solution, needs_every_case = False, True


class PrivateExercise(InstructorExercise):
    """Its right answers are kept from learners, and from the process that runs their code: see private.py."""

    has_cases, private = False, True

    def verdict_without_cases(self, function: Any) -> Result:
        return Result(self.name, "not judged", lines=[wording.TRY_IT_YOURSELF], title=wording.PRIVATE.format(self.name))
