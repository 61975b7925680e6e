"""Comparing what a function does with what it should do.

running.py                     Running an exercise's cases, within what it allows: the place to start reading.
trial.py                       ... in order,
covering.py, induction.py      ... or a few of each kind, for a slow answer; or from the endgames up, for a search.
behaviour.py                   What one call does, as its caller sees it.
forbidding.py                  Names that an answer may not use.
via.py                         The case that uses the answer by way of another function, with its own messages.
equality.py                    When an answer is as good as the expected one.
serializing.py                 Values as JSON, for comparing them in another process.
"""
