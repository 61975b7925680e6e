"""Lesson 02: reading a move that a person types."""

TITLE = "Reading a move"
