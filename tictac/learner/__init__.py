"""What a learner calls and keeps.

check.py                      check, ready, hint and solution.
referee.py                    referee.
play.py, beat_my_ai.py        Games on a learner's own functions.
progress.py, course_map.py    What has been passed, and the map of it.
help/                         watch, locate, shuffled, and errors in plain words.
workspace/                    Their files.
"""
