"""Who wrote each game, and what is wrong with it. A game with a bug is game.txt with one line changed."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Bug:
    author: str
    complaint: str  # what a player noticed. The lesson's task quotes it
    clue: str  # a question that leads towards a test, and does not give one
    right_line: str
    wrong_line: str


# Where several moves are equally good, the first of these takes the lowest square and the second the highest.
RIGHT_AUTHORS = ("Ada", "Ben")

_IN_RANGE = "if square < 1 or square > len(board):"
_IS_FULL = "if free == 0:"

# By the test that has to catch them.
BUGS = {
    "test_moves": [
        Bug(
            "Cleo",
            "I typed a number that is too small, and the game accepted it.",
            "Where do the square numbers start, and what lies just outside?",
            _IN_RANGE,
            "if square > len(board):",
        ),
        Bug(
            "Dev",
            "I typed a number that is too big, and it crashed.",
            "Where do the square numbers stop, and what lies just outside?",
            _IN_RANGE,
            "if square < 1:",
        ),
        Bug(
            "Eli",
            "There is one square that it never lets me have, even when it is free.",
            "Which squares would be refused if a limit were 1 too big or 1 too small?",
            _IN_RANGE,
            "if square < 1 or square >= len(board):",
        ),
        Bug(
            "Fay",
            "My friend played on top of my mark.",
            "What has to be on the board before that can happen?",
            'return board[square - 1] == " "',
            "return True",
        ),
    ],
    "test_endings": [
        Bug(
            "Gus",
            "I went first and won, and it said that my friend had won.",
            "Which mark was this player using?",
            "return mark",
            'return "X" if mark == "x" else "O"',
        ),
        Bug(
            "Hana",
            "I went second and made a line, and the game went on.",
            "Which mark was this player using?",
            'for mark in ["X", "O"]:',
            'for mark in ["X", "0"]:',
        ),
        Bug(
            "Ivo",
            "Nobody won, and the game never ended.",
            "What did the board look like by then?",
            _IS_FULL,
            "if free < 0:",
        ),
        Bug(
            "Jo",
            "I won at the last possible moment, and it called it a draw.",
            "How many squares are free after a win like that?",
            "if has_won(board, mark):",
            "if free > 0 and has_won(board, mark):",
        ),
        Bug(
            "Kai",
            "It said that the game was a draw just before my last move.",
            "What did the board look like then, and what should the game have said?",
            _IS_FULL,
            "if free <= 1:",
        ),
    ],
    "test_ai": [
        Bug(
            "Lena",
            "It does block me, but it never looks for its own win.",
            "On what kind of board would that show?",
            "win = winning_move(board, me)",
            "win = winning_move(board, other(me))",
        ),
        Bug(
            "Mo",
            "When I let it go first, it blocked me when it could have won.",
            "Whose turn was it, and who had two in a row?",
            "me = whose_turn(board)",
            'me = "O"',
        ),
        Bug(
            "Nia",
            "I had two in a row, and it tried to block me on the wrong square.",
            "On what kind of board is a block the only right move?",
            "return block",
            "return block - 1",
        ),
        Bug(
            "Omar",
            "It loves corners, so I beat it with a fork.",
            "The bad move comes before the fork, when there is nothing to win or block. When is a corner a bad move?",
            "return best_move(board)",
            "return first_free(board, [5, 1, 3, 7, 9, 2, 4, 6, 8])",
        ),
    ],
    "test_big_board": [
        Bug(
            "Pia",
            "It will not let me play on the bottom row.",
            "Which squares does a 4×4 board have that a 3×3 board lacks?",
            _IN_RANGE,
            "if square < 1 or square > 9:",
        ),
        Bug(
            "Quinn",
            "I went first, and my mark was an O.",
            "Which of the game's functions puts a mark on the board?",
            "mark = whose_turn(board)",
            'mark = "X" if board.count(" ") % 2 == 1 else "O"',
        ),
        Bug(
            "Rosa",
            "My friend won with a line that was too short.",
            "How long a line is enough on 3×3, and what should the game say about one like that here?",
            "if count == size:",
            "if count >= 3:",
        ),
        Bug(
            "Sam",
            "It said that the game was a draw when only a little more than half of the board was full.",
            "After how many moves is a 3×3 board full?",
            _IS_FULL,
            "if len(board) - free >= 9:",
        ),
    ],
}
BUG_BY = {bug.author: bug for bugs in BUGS.values() for bug in bugs}
