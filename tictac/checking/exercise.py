"""An exercise: its contract as cases, its hints, and the mistakes that it knows, all in one place."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from textwrap import dedent
from typing import TYPE_CHECKING, Any, Literal

from tictac.checking.cases import Case

if TYPE_CHECKING:
    from tictac.checking.explaining.diagnosis import Sign
    from tictac.checking.result import Result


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
    sign: "Sign | None" = field(default=None, repr=False)
    says_it_all: bool = field(default=False, repr=False)  # the usual advice about its exception would mislead
    causes: "Sequence[tuple[Sign, str]]" = field(default=(), repr=False)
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
    """One function, or class, for the learner to write. It has the same name as its reference."""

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
    verdict_on: "Callable[[Any], Result] | None" = None  # for a whole program, which has no cases
    starting_point: str = ""  # code that the learner is given to mend, in place of a stub
    private: bool = False  # only the grader has its check
    has_solution: bool = True  # Learners can see our model answers, but never an instructor's.

    @property
    def name(self) -> str:
        return str(self.reference.__name__)

    @property
    def suspects(self) -> list[Mistake]:
        """The mistakes to look for in a wrong answer, the surest first."""
        return [*self.shared.first, *self.mistakes, *self.shared.last]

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

    def __repr__(self) -> str:
        return f"<exercise {self.name}, in {self.lesson}>"
