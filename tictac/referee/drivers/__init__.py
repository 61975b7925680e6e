"""Running a program. Whatever it is, the rest of the referee sees only screens of text, and types replies.

program.py                What a program is, and the transcript of one run: the place to start reading.
function.py               A Python function.
files.py, candidates.py   The game in a script or a notebook. decorations.py has the packages that it may lack.
command.py                Any command, on a pseudo-terminal.
window.py, tk.py          A Tkinter window as text, and the stand-in for Tkinter.
terminal.py               What a terminal would show of what is printed.
interludes.py             Answering the questions between moves, such as "Press Enter".
shared_rows.py            A common cause of a wrong board, which is found in a Python program's variables.
"""
