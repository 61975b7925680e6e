"""How strictly a game loop is held to asking each player once a turn."""

REPEATS_ALLOWED = 3  # A debug print may ask a player the same question again.
