"""Lesson 10: the game as objects."""

from tictac.lessons.lesson10_classes.puppets import puppet

TITLE = "Classes"
GIVEN = [puppet]
