"""A course as a value, ours or an instructor's.

course.py, files.py    The lessons and exercises, in order, and their notebooks.
published.py           An instructor's course, as the data that learners and the grader are given.
instructor/            Reading and checking their folder, to make that data.
"""
