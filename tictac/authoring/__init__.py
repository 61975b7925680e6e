"""How an exercise is declared. Our lessons use the same names as anybody else's: see docs/extending.md.

declaring.py, known.py       `exercise`, and its known mistakes: the place to start reading.
modelling.py                 What a model answer does on each case, and so what is judged.
domains.py, boards.py        What a function is tried on, and the words for that.
programs.py                  An exercise that is a whole game, for the referee.
randomness.py                Cases for a player that uses randomness.
pretend.py                   A pretend keyboard, a scripted player, and a board that notes what is read.
cases.py, signs.py           The parts of the checker that a lesson may use, for cases and signs of its own,
running.py, display.py       and those of the runtime and the views. A lesson imports nothing else.
mistakes/                    The mistakes that fit many exercises, and the signs to build others from.
"""

from tictac.authoring import domains
from tictac.authoring.declaring import exercise
from tictac.authoring.domains import Domain
from tictac.authoring.mistakes.shared import FOR_TESTS
from tictac.authoring.programs import whole_program
from tictac.checker.exercise import Mistake

__all__ = ["FOR_TESTS", "Domain", "Mistake", "domains", "exercise", "whole_program"]
