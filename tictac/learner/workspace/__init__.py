"""The learner's files.

copies.py                      Copying the lessons, resetting one, and finding where the learner stopped.
downloaded.py, restoring.py    Work that was downloaded from the web site: reading it, and adding it to theirs.
export.py                      Their functions as one script,
renaming.py, trial_games.py    ... with clashing names kept apart, and played before it is written.
"""
