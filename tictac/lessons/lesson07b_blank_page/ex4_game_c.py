from tictac.authoring import whole_program


def _():
    def game_c():
        board = ["-"] * 9
        lines = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]]
        turn = 0
        while "-" in board:
            mark = "XO"[turn % 2]
            turn += 1
            reply = input("Your move, " + mark + " (1 to 9): ")
            if not reply.isdigit() or int(reply) > 9 or board[int(reply) - 1] != "-":
                print("You cannot go there.")
                continue
            board[int(reply) - 1] = mark
            for start in [0, 3, 6]:
                print(board[start : start + 3])
            for a, b, c in lines:
                if board[a] == board[b] == board[c] == mark:
                    print("Three in a row for", mark)
                    return
        print("All square.")


game_c = whole_program(
    "game_c",
    to_mend=_,
    hints=[
        "There are two faults. Fix the one that the referee shows, and it will show you the other.",
        "With a reply of 0, which index is `int(reply) - 1`? Python has a meaning for that index. Which test should "
        "have refused 0?",
        "`continue` goes back to the top of the loop. What has already changed by then, though no move was made?",
    ],
)
