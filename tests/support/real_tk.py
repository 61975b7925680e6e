"""Clicks through a program in the real Tkinter, and prints what it shows after each click. It needs a display.

python real_tk.py PROGRAM REPLY...
"""

import json
import random
import runpy
import sys
import time
import tkinter
from tkinter import messagebox, simpledialog

replies, messages, seen = sys.argv[2:], [], []


def inside(widget):
    for child in widget.winfo_children():
        yield child
        yield from inside(child)


def look(root):
    """The squares are found by where they are on the screen."""
    root.update()
    shown = [each for each in inside(root) if each.winfo_ismapped() and "text" in each.keys()]  # noqa: SIM118
    shown.sort(key=lambda each: (each.winfo_rooty(), each.winfo_rootx()))
    buttons = [each for each in shown if isinstance(each, tkinter.Button)]
    squares = [each for each in buttons if len(str(each["text"]).strip()) < 3]
    words = [str(each["text"]) for each in shown if each not in buttons]
    seen.append({"squares": [str(each["text"]).strip() or "." for each in squares], "words": words + messages})
    messages.clear()
    return {str(number): each for number, each in enumerate(squares, 1)} | {
        each["text"]: each for each in buttons if each not in squares
    }


def next_reply():
    if not replies:
        raise SystemExit
    return replies.pop(0)


def ask(title, message, **options):
    messages.append(message)
    look(tkinter._default_root)
    return next_reply()


def mainloop(root, n=0):
    while tkinter._default_root:
        while root.tk.call("after", "info"):
            time.sleep(0.005)
            root.update()
        button = look(root)[next_reply()] if replies else look(root) and next_reply()
        try:
            button.invoke()
        except tkinter.TclError:  # A SystemExit in a dialog comes out as this.
            if replies:
                raise
            return


if __name__ == "__main__":
    tkinter.Misc.mainloop = mainloop
    simpledialog.askstring = ask
    messagebox.askyesno = lambda *args, **options: ask(*args) == "yes"
    messagebox.showinfo = messagebox.showwarning = messagebox.showerror = lambda title, message: messages.append(
        message
    )
    random.seed(0)
    try:
        runpy.run_path(sys.argv[1], run_name="__main__")
    finally:
        print(json.dumps(seen))
