"""Lesson 08: minimax."""

TITLE = "The unbeatable player"
