"""Lesson 13: a machine of matchboxes and beads that learns to play."""

from tictac.authoring.display import bead_picture, learning_curve

TITLE = "A machine that learns"
GIVEN = [bead_picture, learning_curve]
