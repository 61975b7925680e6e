"""The instructor's own points and comments. A mark belongs to a person, an exercise or the whole score, and their work.

store.py          The SQLite file that holds them, with their history: the place to start reading.
people.py         Which stored person each row of a run is.
applying.py       The marks that count in a run, and those that were given for other work.
adjustments.py    Marks imported from a CSV file.
migration.py      Marks from a folder that has no store.
"""
