"""Portuguese: row and column on one line from 0, dots, spaces alone, and the same nameless words for either winner."""

import os
import sys
import time

casas = {(linha, coluna): "." for linha in range(3) for coluna in range(3)}
trios = [[(i, j) for j in range(3)] for i in range(3)] + [[(j, i) for j in range(3)] for i in range(3)]
trios += [[(0, 0), (1, 1), (2, 2)], [(0, 2), (1, 1), (2, 0)]]
vez = "X"
while True:
    partes = input(f"Vez de {vez}\n> ").split(",")
    casa = tuple(int(parte) for parte in partes if parte.strip().isdigit())
    if casas.get(casa) != ".":
        print("Jogada inválida")
        time.sleep(1)
        continue
    casas[casa] = vez
    os.system("clear")
    for linha in range(3):
        print(casas[linha, 0], casas[linha, 1], casas[linha, 2])
    if any(all(casas[cada] == vez for cada in trio) for trio in trios):
        print("O jogo acabou: você venceu!")
        input("Fim.\n> ")
        sys.exit()
    if "." not in casas.values():
        sys.exit("Deu velha!")
    vez = "O" if vez == "X" else "X"
