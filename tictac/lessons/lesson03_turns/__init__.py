"""Lesson 03: taking turns."""

TITLE = "Taking turns"
