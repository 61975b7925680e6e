from tictac.authoring import whole_program


def _():
    def game_b():
        rows = [[".", ".", "."], [".", ".", "."], [".", ".", "."]]
        mark = "X"
        while True:
            row = input(mark + ", which row (1 to 3)? ")
            column = input("And which column? ")
            if row not in ["1", "2", "3"] or column not in ["1", "2", "3"]:
                continue
            r, c = int(row) - 1, int(column) - 1
            if rows[r][c] != ".":
                continue
            rows[r][c] = mark
            for each in rows:
                print(" ".join(each))
            if "." not in rows[0] + rows[1] + rows[2]:
                print("Nobody wins.")
                return
            down = [rows[0][c], rows[1][c], rows[2][c]]
            falling = [rows[0][0], rows[1][1], rows[2][2]]
            rising = [rows[2][0], rows[1][1], rows[0][2]]
            if [mark, mark, mark] in [rows[r], down, falling, rising]:
                print("Well played,", mark)
                return
            mark = "O" if mark == "X" else "X"


game_b = whole_program(
    "game_b",
    to_mend=_,
    hints=[
        "The referee shows the shortest game that goes wrong. How many moves does it have? What is special about that "
        "move?",
        "On that board, two of the tests for the end of the game are true. Which one runs?",
        "A `return` ends the function, so the first true test decides. Nothing needs adding: move three lines.",
    ],
)
