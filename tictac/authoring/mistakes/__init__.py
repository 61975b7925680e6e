"""Mistakes that fit many exercises, and the signs to build others from.

shared.py, shared_signs.py  Those that any answer can have.
of_classes.py               Those that any class can have.
families.py                 Those that several lessons know, each with a wrong answer of its own.
lines.py                    Signs that a line of the board is overlooked.
written.py                  Signs in the code as written, which confirm a cause.
"""
