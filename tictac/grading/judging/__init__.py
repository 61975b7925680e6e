"""Judging each file in the sandbox.

pool.py        One job for each file, and what to do when its process dies: the place to start reading.
programs.py    `tictac referee FILE`, by way of that.
other_work.py  Whether a file is for another assignment.
worker.py      What happens inside the sandbox.
received.py    What comes back from there, which is not trusted.
"""
