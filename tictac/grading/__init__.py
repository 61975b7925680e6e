"""A class's files in; a gradebook and reports out.

command.py, options.py        `grade` and `regrade`: the place to start reading.
grade.py                      From files to a gradebook, by way of:
  intake/                       whose each file is,
  judging/                      its verdicts, reached in the sandbox,
  lessons_set.py, gradebook.py  and which lessons count, added up.
  similarity.py                 Code that is alike is listed too.
marks/, review/               The instructor's own points and comments, and the page on which they are given.
last_run.py                   The run, as it is stored beside the marks.
publishing.py, replacing.py   Writing the results from those two, which are:
  reports/                      the gradebook's files and pages,
  platforms/                    and what goes back to Canvas, Moodle and the rest.
earlier.py, term.py           Earlier results: what a regrade changed, and several weeks added up.
concerns.py                   The list of what the instructor should look at.
sheets.py, pairing.py         Reading and writing CSV files; finding who is in both of two lists.
"""


class GradingError(Exception):
    """Something that stops the whole run, in words that the instructor can act on."""
