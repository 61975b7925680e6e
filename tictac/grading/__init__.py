"""A class's files in; a gradebook and reports out.

command.py, grade.py            The whole run: the place to start reading.
intake.py                       Finding the files,
  senders.py                    ... the name that each was handed in under,
  platforms.py, names.py        ... as a platform or a person writes it,
  matching.py, students.py      ... and which student that is,
  roster.py, class_lists.py     ... by the lists of who is in the class.
pool.py, launcher.py             A new process for each file, and what to do when one dies.
received.py                     What that process sends back, which is not trusted.
programs.py                     The same for whole programs, with the referee.
marking.py, confinement.py      What happens inside that process, and what it cannot do.
lessons_set.py, gradebook.py    Which lessons count, and a student's files added up.
adjustments.py                  The instructor's own points and comments.
earlier.py, term.py             Earlier results: what a regrade changed, and several weeks added up.
concerns.py, follow_up.py       What needs the instructor's eye.
output.py, pages.py             The results, as files and as web pages,
  replacing.py                  ... put in place of the last run's.
canvas.py, moodle.py, gradescope.py, sheets.py    The way back to a course platform, and spreadsheets.
returning.py                    Feedback, as the zips that a platform hands back.
"""


class GradingError(Exception):
    """Something that stops the whole run, in words that the instructor can act on."""
