"""What gets a stuck learner moving, short of the answer. course/ladder.py has the calls, and their order.

tracing.py, stepper.py    `watch`: a record of one run, and the page that steps through it (stepper.js).
locating.py, edits.py     `locate`: the search for a line that can be mended, and the small edits that it tries.
own_code.py               The statements that make a learner's answer.
puzzle.py                 `shuffled`: a model answer's lines, to put in order.
cell_errors.py            A plain sentence under the traceback of any cell.
"""
