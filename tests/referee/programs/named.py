"""German: squares with names that only the board shows, and a pause for Enter after each move."""

felder = [zeile + spalte for zeile in ("ob", "mi", "un") for spalte in "lmr"]
REIHEN = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def zeige():
    for anfang in (0, 3, 6):
        print(" | ".join(feld.center(3) for feld in felder[anfang : anfang + 3]))


zeige()
for zug in range(9):
    stein, name = "XO"[zug % 2], ""
    while len(name) != 3 or name not in felder:
        name = input(f"{stein} ist am Zug: ")
    felder[felder.index(name)] = stein
    zeige()
    if any(felder[a] == felder[b] == felder[c] for a, b, c in REIHEN):
        print(stein, "hat gewonnen.")
        break
    if zug < 8:
        input("Weiter mit der Eingabetaste")
else:
    print("Unentschieden.")
