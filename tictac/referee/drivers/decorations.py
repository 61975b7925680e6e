"""Stand-ins for the packages that only decorate a game, and are often not installed where a class is graded."""

import sys
from types import ModuleType

from tictac.referee.drivers.function import display

DECORATIONS = [
    "IPython.display",
    "google.colab.output",
    "colorama",
    "termcolor",
    "replit",
    "pyfiglet",
    "art",
    "winsound",
]


class Blank(str):
    """A colour, a font or a sound: as text it is nothing, and as a function it gives back the text that it is given."""

    def __call__(self, *args: object, **_options: object) -> object:
        return args[0] if args and isinstance(args[0], str) else self

    def __getattr__(self, name: str) -> "Blank":
        if name.startswith("__"):
            raise AttributeError(name)
        return self


def supply_decorations() -> None:
    printers = {"display": display, "cprint": _print_first, "tprint": _print_first}
    for path in DECORATIONS:
        parts = path.split(".")
        for depth in range(1, len(parts) + 1):
            module = sys.modules[".".join(parts[:depth])] = ModuleType(".".join(parts[:depth]))
            vars(module).update(printers, __getattr__=Blank().__getattr__, __path__=[])
            vars(module).update(dict.fromkeys(["Fore", "Back", "Style", "init", "colored", "clear_output"], Blank()))
            if depth > 1:
                setattr(sys.modules[".".join(parts[: depth - 1])], parts[depth - 1], module)


def _print_first(text: object = "", *_styles: object, end: str = "\n", **_options: object) -> None:
    print(text, end=end)
