def display_board(board):
    for a, b, c in (board[:3], board[3:6], board[6:]):
        print(f"{a} | {b} | {c}")
        print("--+---+--")


def enter_move(board, mark):
    square = int(input(f"Player {mark}, pick a square from 1 to 9: "))
    while square not in board:
        print("Try again.")
        square = int(input(f"Player {mark}, pick a square from 1 to 9: "))
    board[square - 1] = mark


def victory_for(board, mark):
    taken = {place + 1 for place in range(9) if board[place] == mark}
    wins = ["123", "456", "789", "147", "258", "369", "159", "357"]
    return any(set(map(int, win)) <= taken for win in wins)


board, mark = [1, 2, 3, 4, 5, 6, 7, 8, 9], "O"
display_board(board)
while not victory_for(board, mark) and board.count("X") < 5:
    mark = "X" if mark == "O" else "O"
    enter_move(board, mark)
    display_board(board)
print(f"Player {mark} wins." if victory_for(board, mark) else "Nobody wins: a draw.")
