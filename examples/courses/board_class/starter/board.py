"""A board that marks fall into. TASKS.md says what to write."""


class Board:
    def __init__(self, height, width):
        pass

    def __repr__(self):
        pass

    def add_checker(self, checker, column):
        pass

    def is_win_for(self, checker):
        pass


def best_scores(scores, count=3):
    pass
