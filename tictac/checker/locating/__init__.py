"""`locate`: finding a small repair that makes a wrong answer pass.

search.py       `find_repair`: the place to start reading.
own_code.py     The statements that may be edited.
editable.py     Editing and compiling them. `referee/repairing.py` uses this for a whole program.
edits.py        Small edits,
ingredients.py  what they are made of,
donors.py       and edits that bring it closer to a right answer.
candidates.py   Trying an edited answer, and proving it,
extra_cases.py  on more cases than the exercise has, if it has few.
pruning.py      Edits that need not be tried again.
fitness.py      How far an edit goes towards a repair.
counters.py     The step counters in an edited answer.
cause.py        Which line of a repair to show.
repair.py       What was found, its size, and its words.
describing.py   With no repair: what the failing cases have in common.
"""
