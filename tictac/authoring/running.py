"""For a case that runs the answer in its own way: the step counter, and records of its calls."""

from tictac.checker.comparing.trial import CALL_STEPS
from tictac.checker.stand_ins import is_stub
from tictac.runtime import hidden_widgets
from tictac.runtime.failure import Stop
from tictac.runtime.guard import SEED, Guard
from tictac.runtime.reachable import Reach
from tictac.runtime.recording import Recorder, boards_visited, result_and_calls
from tictac.runtime.steps import step_counter

__all__ = [
    "CALL_STEPS",
    "SEED",
    "Guard",
    "Reach",
    "Recorder",
    "Stop",
    "boards_visited",
    "hidden_widgets",
    "is_stub",
    "result_and_calls",
    "step_counter",
]
