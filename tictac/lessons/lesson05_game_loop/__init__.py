"""Lesson 05: a whole game."""

TITLE = "A whole game"
