"""Finding a learner's code in a saved file.

documents.py, statements.py    From the file's bytes to its statements,
needs.py, own_modules.py       ... those that matter, and the learner's other files,
loading.py, attempts.py        ... running them, and keeping each attempt as it stood,
load_failures.py               ... and saying why an answer never loaded.
"""
