def display_board(board):
    for start in range(0, 9, 3):
        if start > 0:
            print("--+---+--")
        print(board[start], "|", board[start + 1], "|", board[start + 2])


def enter_move(board, mark):
    while True:
        reply = input("Where does " + mark + " go? ")
        if reply in [str(square) for square in board if square not in ("X", "O")]:
            board[int(reply) - 1] = mark
            return
        print("Try again.")


def victory_for(board, mark):
    lines = [board[0:3], board[3:6], board[6:9], board[0::3], board[1::3], board[2::3], board[0::4], board[2:7:2]]
    return [mark, mark, mark] in lines


def main():
    board = list(range(1, 10))
    display_board(board)
    for mark in "XOXOXOXOX":
        enter_move(board, mark)
        display_board(board)
        if victory_for(board, mark):
            print(mark, "wins!")
            return
    print("It is a draw.")


main()
