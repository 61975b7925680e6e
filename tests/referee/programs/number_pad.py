"""A number pad, tall boxes, X or O in one case only, a toss, "Ready?", a hundred newlines, and "Play again?"."""

import random

LINES = ["123", "456", "789", "147", "258", "369", "159", "357"]


def draw(board):
    print("\n" * 100)
    for row in ("789", "456", "123"):
        print("   |   |")
        print(" " + " | ".join(board[key] for key in row))
        print("   |   |")
        if row != "123":
            print("-----------")


def one_game():
    board = dict.fromkeys("123456789", " ")
    choice = ""
    while choice not in ("x", "o"):
        choice = input("Player 1, do you want to be X or O? ")
    marks = {1: choice.upper(), 2: "O" if choice == "x" else "X"}
    player = random.choice([1, 2])
    print(f"Player {player} goes first.")
    if input("Ready? Enter yes or no. ") != "yes":
        return
    while True:
        draw(board)
        key = input(f"Player {player}, choose a key: ")
        while board.get(key) != " ":
            key = input("Not that one. Again: ")
        board[key] = marks[player]
        if any(all(board[key] == marks[player] for key in line) for line in LINES):
            draw(board)
            print(f"Player {player} has won!")
            return
        if " " not in board.values():
            draw(board)
            print("The game is tied.")
            return
        player = 3 - player


while True:
    one_game()
    if input("Play again? (y/n) ") != "y":
        break
