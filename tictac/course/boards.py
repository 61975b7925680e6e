"""The boards and their words, under the path that release 3eb8b81 gave. Today an exercise names a domain."""

from tictac.authoring import domains
from tictac.authoring.boards import *  # noqa: F403

EVERY_POSITION = domains.POSITIONS.and_bigger().scope
EVERY_UNFINISHED = domains.UNFINISHED.and_bigger().scope
EVERY_SIZE = domains.EACH_SIZE.scope
