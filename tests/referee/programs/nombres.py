"""Spanish: two names, row then column as two questions from 1, Python lists, and a main that is never called."""


def pedir(que):
    while True:
        try:
            numero = int(input(que))
            if 1 <= numero <= 3:
                return numero - 1
        except ValueError:
            pass
        print("De 1 a 3, por favor.")


def gana(t, ficha):
    lineas = [*t, *zip(*t, strict=True), [t[i][i] for i in range(3)], [t[i][2 - i] for i in range(3)]]
    return [ficha] * 3 in map(list, lineas)


def main():
    nombres = [input("Nombre del primero: "), input("Nombre del segundo: ")]
    t = [["-"] * 3 for _ in range(3)]
    turno = 0
    while turno < 9:
        print("Le toca a", nombres[turno % 2])
        fila, columna = pedir("Fila: "), pedir("Columna: ")
        if t[fila][columna] != "-":
            print("Ocupada.")
            continue
        t[fila][columna] = "xo"[turno % 2]
        for cada in t:
            print(cada)
        if gana(t, "xo"[turno % 2]):
            print("Felicidades,", nombres[turno % 2])
            return
        turno += 1
    print("Empate")
