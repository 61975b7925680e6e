"""The learner's files.

copies.py                   Copying the lessons, resetting one, and finding where the learner stopped.
lab.py, lab_extension/      Starting JupyterLab, and what the course adds to its page.
export.py                   Their functions as one script,
  renaming.py, trial_games.py    ... with clashing names kept apart, and played before it is written.
"""
