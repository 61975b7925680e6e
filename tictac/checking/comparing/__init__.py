"""Comparing what a function does with what it should do.

trial.py                       Running the cases in order: the place to start reading.
covering.py, induction.py      ... or a few of each kind, for a slow answer; or from the endgames up, for a search.
scripts.py                     The case that runs the very lines that it shows.
equality.py                    When an answer is as good as the expected one.
failure.py                     What went wrong on one case.
"""
