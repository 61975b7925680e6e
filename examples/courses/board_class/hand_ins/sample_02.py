class Board:
    def __init__(self, height, width):
        self.rows = [["."] * width] * height
        self.heights = [0] * width

    def __repr__(self):
        return "\n".join(map("".join, self.rows[::-1]))

    def add_checker(self, checker, column):
        self.rows[self.heights[column]][column] = checker
        self.heights[column] += 1

    def is_win_for(self, checker):
        return any(checker * 3 in "".join(line) for line in [*self.rows, *zip(*self.rows)])


def ranked(scores):
    return sorted(scores, reverse=True)


def best_scores(scores, count=3):
    return ranked(scores)[:count]
