"""Finding a learner's code in a saved file.

documents.py, statements.py    From the file's bytes to its statements,
dependencies.py, own_modules.py  ... those that matter, and the learner's other files,
loader.py, attempts.py         ... running them, and keeping each attempt as it stood,
load_failures.py               ... and saying why an answer never loaded.
"""
