"""Lesson 07: a computer player that follows rules of thumb."""

TITLE = "A computer player"
