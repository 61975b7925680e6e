"""The course platforms, one file each.

platform.py, registry.py    What a platform provides, and the list of them: the place to start reading.
returning.py                Files to give back to students, for any platform.
gradescope.py               Apart from the rest: Gradescope runs the grader itself.
"""
