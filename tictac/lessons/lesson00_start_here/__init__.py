"""Lesson 00: one tiny exercise, to learn how a check works."""

TITLE = "Start here"
