"""How any exercise is judged. Nothing here knows a lesson.

exercise.py, cases.py, answers.py   What an exercise asks for.
  scripts.py                        ... and the kind of case that tries a class.
judge.py                            From a function to a result: the place to start reading.
  stand_ins.py                      ... with the reference in place of what is unwritten or wrong.
trial.py, induction.py              Running the cases.
  covering.py                       ... or a few of every kind, for a slow answer,
  sharing.py                        ... with a search working out each answer once,
  calls.py                          ... and counting a search's work.
guard.py                            Making a learner's code safe to call, with the help of
  meter.py, bytecode.py             ... a count of its steps,
  reach.py, snapshots.py            ... a record of all that it can change,
  offstage.py                       ... widgets that never reach the page,
  hazards.py                        ... and harmless versions of input(), exit() and the like.
diagnosis.py, errors.py             Naming the mistake, and explaining an exception.
  object_errors.py                  ... such as one that comes of a forgotten `self`,
  name_errors.py, line_errors.py    ... of a name with no value, or of something else on its line.
  source.py                         ... with the code as written, to make sure of a cause.
documents.py, statements.py         From a saved file to its statements,
  needs.py, own_modules.py          ... those that matter, and the learner's other files,
  loading.py, attempts.py           ... running them, and keeping each attempt as it stood,
  load_failures.py                  ... and saying why an answer never loaded.
result.py                           The message, as text and as a picture.
"""
