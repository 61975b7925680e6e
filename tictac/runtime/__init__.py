"""Running a learner's code in this process, so that it always comes back and leaves nothing changed.

guard.py                       All of that, for the length of a check: the place to start reading.
steps.py                       A count of its steps,
bytecode.py, hooks.py          fed by counters in its bytecode, or else by Python's own hooks.
reachable.py, snapshots.py     All that it can reach, and how to restore that.
safe_builtins.py               Harmless versions of input(), exit() and the like.
hidden_widgets.py              Widgets that never reach the page.
memoizing.py                   Memoizes a pure recursive search.
recording.py                   The calls that it makes.
failure.py, tracebacks.py      What went wrong, and on which of the learner's lines.
"""
