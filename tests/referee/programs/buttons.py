"""A window: a grid of buttons, names from dialogs, a label for the turn, and a message box that offers another game."""

import tkinter as tk
from tkinter import messagebox, simpledialog

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
window = tk.Tk()
names = {mark: simpledialog.askstring("Name", f"Who plays {mark}?") for mark in "XO"}
status = tk.Label(window)
status.grid(row=0, column=0, columnspan=3)


def start():
    global turn
    turn = "X"
    status.config(text=f"{names[turn]} to move")
    for button in buttons:
        button["text"] = ""


def finish(words):
    if messagebox.askyesno("Game over", f"{words} Play again?"):
        start()
    else:
        window.destroy()


def clicked(index):
    global turn
    if buttons[index]["text"]:
        return
    buttons[index]["text"] = turn
    if any(all(buttons[at]["text"] == turn for at in line) for line in LINES):
        finish(f"{names[turn]} wins!")
    elif all(button["text"] for button in buttons):
        finish("Nobody wins.")
    else:
        turn = "O" if turn == "X" else "X"
        status.config(text=f"{names[turn]} to move")


buttons = [tk.Button(window, width=4, command=lambda index=index: clicked(index)) for index in range(9)]
for index, button in enumerate(buttons):
    button.grid(row=index // 3 + 1, column=index % 3)
start()
window.mainloop()
