"""A course as a value, and what a learner calls in a notebook.

course.py, files.py         The lessons and exercises, in order, and their notebooks.
published.py                An instructor's course, as the data that learners and the grader are given.
tutor.py                    check, ready, hint and solution.
stuck.py, ladder.py         watch, locate and shuffled, and which help to offer next.
refereeing.py               referee.
progress.py, course_map.py  What has been passed, and the map of it.
playing.py, challenge.py    Games on a learner's own functions, and beat_my_ai.
"""
