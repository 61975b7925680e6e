"""The project that follows lesson 07: a whole game from nothing, and three to fix."""

TITLE = "From a blank page"
