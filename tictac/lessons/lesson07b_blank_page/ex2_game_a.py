from tictac.authoring import whole_program


def _():
    def game_a():
        board = list("123456789")
        lines = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [8, 4, 0]]
        for mark in "XOXOXOXOX":
            reply = ""
            while not reply.isdigit() or reply not in board:
                reply = input(mark + ", which square? ")
            board[int(reply) - 1] = mark
            for start in [0, 3, 6]:
                print(" | ".join(board[start : start + 3]))
            for a, b, c in lines:
                if board[a] == board[b] == board[c]:
                    print(mark, "wins!")
                    return
        print("It is a draw.")


game_a = whole_program(
    "game_a",
    to_mend=_,
    hints=[
        "Look at the three marked squares. What are their indexes in `board`?",
        "Is that line in `lines`? There are eight lists in it, but are there eight different lines?",
        "The order of the indexes in a line makes no difference, so two of the lists are the same diagonal.",
    ],
)
