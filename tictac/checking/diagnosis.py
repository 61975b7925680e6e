"""The signs, under the path that release 3eb8b81 gave for them. They live in explaining/diagnosis.py."""

from tictac.checking.explaining.diagnosis import *  # noqa: F403
