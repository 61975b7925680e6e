"""How any answer is judged. Nothing here knows a lesson, a lesson's mistake, or the order of the exercises.

exercise.py, cases.py    What an exercise asks for.
judge.py, result.py      From a function to a result, and how that shows itself: the place to start reading.
finding/                 A learner's code, from a saved file.
running/                 Calling it safely.
comparing/               Holding it to the cases.
explaining/              Saying what went wrong, and why.
"""
