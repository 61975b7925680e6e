"""How any answer is judged. Nothing here knows a lesson, a lesson's mistake, or the order of the exercises.

exercise.py, cases.py    What an exercise asks for, and its kinds.
judge.py, result.py      From a function to a result, and how that shows itself: the place to start reading.
stand_ins.py             The reference, in place of an earlier answer that is unwritten or wrong.
private.py               An exercise whose right answers must stay out of the student's process.
loading/                 A learner's code, from a saved file.
comparing/               Running the cases, and comparing the results.
explaining/              Saying what went wrong, and why.
locating/                Finding the line to fix.
"""
