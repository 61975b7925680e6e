"""An instructor's own course: from their folder to the data that learners and the grader are given.

folder.py       `read_course`: the place to start reading.
settings.py     course.toml.
sources.py      The exercises that their Python files declare.
tables.py       An exercise as a table of cases, and the checks on it.
shipping.py     The source of a `via=` function, which learners are given.
rules.py        What an exercise demands, in words and examples.
lessons.py      Which lesson each exercise is in, and the checks on their notebooks.
notebooks.py    The learner's copy of a lesson, or a plain one made from docstrings.
writing.py      `course new` and `course build`.
example/        What `course new` copies.
"""
