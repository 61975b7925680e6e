"""Explaining a failure.

wording.py                     The checker's own sentences.
diagnosis.py, source.py        Naming the mistake from behaviour, and confirming its cause in the code.
errors.py                      What an exception means,
  name_errors.py, line_errors.py, object_errors.py    ... if it is about a name, its own line, or an object.
"""
