"""Lesson 04: who has won?"""

TITLE = "Who has won?"
