"""Lesson 01: the board."""

TITLE = "The board"
