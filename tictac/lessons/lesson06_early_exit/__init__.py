"""Lesson 06: the same answer for less work."""

TITLE = "Doing less work"
