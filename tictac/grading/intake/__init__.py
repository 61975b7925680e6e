"""From handed-in files to students.

unpacking.py                  Finding the files in folders and zips,
senders.py                    the name that each was handed in under: the place to start reading,
origin.py, names.py           as a platform or a person writes it,
matching.py, students.py      and which student that is,
roster.py, class_lists.py     by the lists of who is in the class.
"""
