"""A game for two. TASKS.md says what each function must do."""


def display_board(board):
    print(board)


def enter_move(board, mark):
    pass


def victory_for(board, mark):
    return False


def main():
    board = list(range(1, 10))


main()
