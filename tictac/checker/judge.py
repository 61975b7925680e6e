"""From a learner's function, or class, to a result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from tictac.checker.cases import Function
from tictac.checker.comparing.covering import kinds_covered
from tictac.checker.comparing.forbidding import forbidden_use
from tictac.checker.comparing.running import try_cases
from tictac.checker.comparing.trial import CALL_STEPS, Trial
from tictac.checker.exercise import Exercise
from tictac.checker.explaining import wording
from tictac.checker.explaining.diagnosis import Evidence
from tictac.checker.explaining.errors import explanation
from tictac.checker.result import Result, Status
from tictac.checker.stand_ins import UnknownCaseError, can_stand_in, is_unwritten, stand_in, unwritten_methods
from tictac.runtime.failure import Miss
from tictac.runtime.guard import Guard, delegated_miss
from tictac.runtime.reachable import MISSING, Reach
from tictac.runtime.steps import step_counter
from tictac.views.picture import is_board

METHOD_UNWRITTEN = "method-unwritten"


@dataclass
class Run:
    """The run that decides an exercise, with the stand-ins that it had."""

    status: Status
    trial: Trial = field(default_factory=Trial)
    reach: Reach | None = None
    swaps: dict[str, Function] = field(default_factory=dict)
    stood_in: dict[str, Status] = field(default_factory=dict)
    out_of_date: list[str] = field(default_factory=list)  # a sentence for each class whose base has been made again
    whole: Result | None = None  # the verdict, if the exercise gave it without running cases


class Judge:
    """Judges one learner's functions. It remembers its runs, so use a new one when their code has changed."""

    def __init__(self, before: Callable[[Exercise], Sequence[Exercise]], names: dict[str, Any]) -> None:
        self._before = before  # the exercises that an answer may call
        self._names = names  # what the mistakes' wrong answers can use
        self._runs: dict[tuple[str, int], tuple[Any, Run]] = {}

    def result(self, exercise: Exercise, function: Any, called: str | None = None) -> Result:
        """`called` is the learner's name for the function, if that is not the exercise's."""
        run = self.run(exercise, function)
        if run.whole is not None:
            return run.whole
        trial = run.trial
        result = Result(called or exercise.name, run.status, cases=trial.passed, stood_in=tuple(run.stood_in))
        result.untried = 0 if trial.miss else len(trial.untried)
        # Under a class, a right helper is swapped only to match the cases' ready-made objects, which is no news.
        told = {name: how for name, how in run.stood_in.items() if how != "passed" or not isinstance(function, type)}
        result.notes = [wording.STOOD_IN[status].format(name) for name, status in told.items()]
        result.notes += [f"{sentence} {wording.NOT_HELD_AGAINST_IT}" for sentence in run.out_of_date]
        if run.status == "not attempted":
            is_faulty = exercise.starting_point and exercise.has_solution
            result.lines = [wording.FIX_IT if is_faulty else wording.write_it(isinstance(function, type))]
        elif run.status == "not judged":
            result.lines = wording.too_slow(trial.passed, len(exercise.cases))
            result.call = trial.untried[0].call(result.name)
        elif run.status == "passed":
            result.exhaustive = not trial.untried and not exercise.samples
            result.lines = _what_passed(exercise, trial)
        elif isinstance(function, type):
            self._describe_class(result, exercise, function, run)
        else:
            self._describe_failure(result, exercise, function, run)
        return result

    def run(self, exercise: Exercise, function: Any) -> Run:
        key = (exercise.name, id(function))
        if key not in self._runs:
            self._runs[key] = (function, self._run(exercise, function))  # Kept, so that its id is not reused.
        return self._runs[key][1]

    def _run(self, exercise: Exercise, function: Any) -> Run:
        if isinstance(function, type) and exercise.reference in function.__mro__:
            return Run("failed", Trial(case=exercise.cases[0], miss=delegated_miss(exercise.reference)), Reach())
        if function is MISSING or is_unwritten(function, exercise):
            return Run("not attempted")
        if exercise.forbidden and (refusal := forbidden_use(exercise, Reach(function))) is not None:
            return Run(refusal.status, whole=refusal)
        if (whole := exercise.verdict_without_cases(function)) is not None:
            return Run(whole.status, whole=whole)
        reach = Reach(function)
        # A class is judged with its base class as that is written now, just as it would be in a saved notebook.
        stale = self._stale_subclasses(exercise, reach)
        newest = {base: reach.value_of(base) for _, base in stale}
        out_of_date = [wording.out_of_date(subclass, base) for subclass, base in stale]
        helpers = self.helpers(exercise, function, reach)

        def attempt(stood_in: dict[str, Status]) -> Run:
            swaps = newest | {h.name: stand_in(h, reach.value_of(h.name)) for h in helpers if h.name in stood_in}
            trial = try_cases(exercise, exercise.cases, function, reach, swaps)
            is_open = exercise.needs_every_case and trial.untried
            status: Status = "failed" if trial.miss else "not judged" if is_open else "passed"
            return Run(status, trial, reach, swaps, stood_in, out_of_date)

        # The learner's code as it stands comes first: if that is right, its helpers' quirks do not matter.
        run = attempt({})
        if run.status != "failed":
            return run
        if stood_in := {h.name: status for h, status in self.faulty_helpers(exercise, function, reach).items()}:
            helped = attempt(stood_in)
            if helped.trial.miss and isinstance(helped.trial.miss.error, UnknownCaseError):
                return run
            run = helped
        excused: dict[str, Status] = {h.name: "passed" for h in helpers if h.name in exercise.excused}
        if run.status == "failed" and excused.keys() - stood_in.keys():
            lenient = attempt(excused | stood_in)
            return lenient if lenient.status == "passed" else run
        return run

    def faulty_helpers(self, exercise: Exercise, function: Any, reach: Reach) -> dict[Exercise, Status]:
        statuses = {h: self.run(h, reach.value_of(h.name)).status for h in self.helpers(exercise, function, reach)}
        return {helper: status for helper, status in statuses.items() if status not in ("passed", "not judged")}

    def helpers(self, exercise: Exercise, function: Any, reach: Reach) -> list[Exercise]:
        """The earlier exercises whose names the code uses, unless it has the reference's own."""
        helpers = []
        for earlier in self._before(exercise):
            value = reach.value_of(earlier.name)
            if reach.named(earlier.name) and value is not earlier.reference and (value is MISSING or callable(value)):
                helpers.append(earlier)
        return [each for each in helpers if can_stand_in(each, reach.value_of(each.name), exercise, function)]

    def _stale_subclasses(self, exercise: Exercise, reach: Reach) -> list[tuple[str, str]]:
        """The name of each class that inherits from an old version of an earlier exercise, with that exercise's."""
        earlier = {each.name for each in self._before(exercise)}
        return [
            (subclass.__name__, base.__name__)
            for subclass, base in reach.subclasses
            if base.__name__ in earlier and isinstance(now := reach.value_of(base.__name__), type) and now is not base
        ]

    def _describe_class(self, result: Result, exercise: Exercise, kind: type, run: Run) -> None:
        unwritten = [name for name in unwritten_methods(kind) if hasattr(exercise.reference, name)]
        still = wording.still_unwritten(unwritten)
        if unwritten and (needed := _first_one_needed(kind, unwritten, run)):
            result.mistake, result.title = METHOD_UNWRITTEN, wording.UNFINISHED.format(result.name)
            result.lines = [still, wording.write_next(needed)]
            return
        self._describe_failure(result, exercise, kind, run)
        result.notes += [still] if unwritten else []

    def _describe_failure(self, result: Result, exercise: Exercise, function: Function, run: Run) -> None:
        case, miss = run.trial.case, run.trial.miss
        assert case is not None and miss is not None and run.reach is not None
        evidence = Evidence(exercise, function, run.reach, run.swaps, case, miss, self._names)
        noun = "code" if isinstance(function, type) else "function"
        if mistake := evidence.recognise(exercise.suspects):
            result.mistake, result.nudge = mistake.id, mistake.nudge.replace("{function}", noun)
        result.case, result.miss, result.sign_errors = case, miss, evidence.sign_errors
        result.lines = [wording.what_happened(miss, f"Your {noun}")]
        if miss.kind == "delegated":  # No board is to blame.
            result.blocks = miss.blocks
            return
        result.explanation = "" if miss.error is None or (mistake and mistake.says_it_all) else explanation(miss.error)
        wanted, squares = case.wanted(miss)
        result.cases += 1
        result.board = miss.board or case.board
        result.squares = tuple(squares if miss.squares is None else miss.squares)
        result.lines.append(miss.wanted or wanted)
        result.blocks = miss.blocks + case.blocks(miss) + exercise.usage_blocks
        result.printed = miss.printed
        result.call = case.call(result.name)
        result.try_it = evidence.line_that_repeats_it(result.name)
        result.may_hang = miss.kind == "endless"
        which = mistake.outside_values if mistake else "all"
        outside = [] if which == "none" else _outside_values(run.reach)
        if names := [name for name in outside if which == "all" or is_board(run.reach.value_of(name))]:
            result.notes.append(wording.from_elsewhere(names))


def _first_one_needed(kind: type, unwritten: list[str], run: Run) -> str | None:
    """The unwritten method that the failing case comes to, if it is not a written one that goes wrong first."""
    assert run.reach is not None and run.trial.case is not None
    if not run.reach.functions:  # It was never run.
        return None
    with Guard(run.reach, run.swaps) as guard:  # The guard puts the methods back.
        for name in unwritten:
            setattr(
                kind,
                name,
                lambda *args, name=name, **options: step_counter.halt(
                    Miss("conduct", got=name, fault=METHOD_UNWRITTEN)
                ),
            )
        miss = guard.attempt(run.trial.case.run, kind, CALL_STEPS)
    return str(miss.got) if miss is not None and miss.fault == METHOD_UNWRITTEN else None


def _outside_values(reach: Reach) -> list[str]:
    """Global variables that the code reads, which are often left over from a demonstration. Capitals look meant."""
    values = {variable.name: value for variable, value in reach.variables.items() if isinstance(variable.home, dict)}
    return [name for name, value in values.items() if name.islower() and isinstance(value, (int, str, list, dict))]


def _what_passed(exercise: Exercise, trial: Trial) -> list[str]:
    if not trial.untried:
        return [f"Checked {exercise.proof}."]
    return wording.passed_in_part(trial.passed, len(exercise.cases), kinds_covered(exercise.cases, trial.untried))
