"""Lesson 13: a machine of matchboxes and beads that learns to play."""

from tictac.views.learning import bead_picture, learning_curve

TITLE = "A machine that learns"
GIVEN = [bead_picture, learning_curve]
