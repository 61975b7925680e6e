"""Running a learner's code safely.

guard.py                       It always comes back, and leaves nothing changed: the place to start reading.
steps.py, bytecode.py          A count of its steps.
reachable.py, snapshots.py     All that it can get at, and how to put that back.
safe_builtins.py               Harmless versions of input(), exit() and the like.
hidden_widgets.py              Widgets that never reach the page.
stand_ins.py                   The reference, in place of an earlier answer that is unwritten or wrong.
sharing.py                     A search that works out each answer once.
recording.py                   The calls that it makes.
"""
