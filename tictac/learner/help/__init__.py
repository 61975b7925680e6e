"""Help for a learner who is stuck, short of the answer.

calls.py, ladder.py       What they call, and which help to offer next: the place to start reading.
tracing.py, stepper.py    `watch`: a record of one run, and the page that steps through it.
puzzle.py                 `shuffled`: a model answer's lines, to put in order.
cell_errors.py            A plain sentence under the traceback of any cell.
output_cap.py             A limit on what a cell prints.
unseen_results.py         Showing a check that is not a cell's last line.
stopping.py               Stopping a cell on the web site.
"""
