"""The results that people read.

output.py       grades.csv and results.json.
pages.py        The report and the feedback pages, from templates/.
follow_up.py    What there is to ask a student about.
"""
