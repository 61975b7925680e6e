class Board:
    def __init__(self, height, width):
        self.slots = [["."] * width for row in range(height)]

    def __repr__(self):
        return "\n".join("".join(row) for row in self.slots)

    def add_checker(self, checker, column):
        for row in reversed(self.slots):
            if row[column] == ".":
                row[column] = checker
                return
        raise ValueError("full")

    def holds(self, checker, row, column):
        return 0 <= row < len(self.slots) and 0 <= column < len(self.slots[0]) and self.slots[row][column] == checker

    def is_win_for(self, checker):
        for row in range(len(self.slots)):
            for column in range(len(self.slots[0])):
                for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]:
                    if all(self.holds(checker, row + n * down, column + n * across) for n in range(3)):
                        return True
        return False


def best_scores(scores, count=3):
    # An insertion sort, since sorted() is not allowed.
    ranked = []
    for score in scores:
        ranked.insert(sum(other >= score for other in ranked), score)
    return ranked[:count]
