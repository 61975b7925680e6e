"""A stand-in for Tkinter, which needs no display. It has what a game of buttons uses, and window.py plays it.

A program that needs more gets an error from here, and `is_our_fault` keeps it from being blamed for that.
"""

import sys
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from types import ModuleType, SimpleNamespace
from typing import Any

from tictac.referee.drivers.window import desktop, mark_in_picture

CLICKS = ["<Button-1>", "<1>", "<Button>", "<ButtonPress>", "<ButtonPress-1>", "<ButtonRelease-1>", "<ButtonRelease>"]
SHORT_OPTIONS = {"background": "bg", "foreground": "fg", "borderwidth": "bd"}
DEFAULTS = {"state": "normal", "bg": "#d9d9d9", "fg": "#000000", "width": 0, "height": 0}
LAST = 10**6
# These change nothing that the referee sees.
IGNORED = """attributes bell bind_all columnconfigure config_style eval flash focus focus_force focus_set geometry
    grab_release grab_set grid_columnconfigure grid_propagate grid_rowconfigure iconbitmap iconphoto maxsize minsize
    option_add overrideredirect pack_propagate propagate protocol resizable rowconfigure tk_setPalette transient
    update_idletasks wait_visibility wm_attributes wm_geometry wm_iconbitmap wm_protocol wm_resizable add_separator
    lower"""
MEASURES = "height reqheight reqwidth rootx rooty screenheight screenwidth width x y"
CONSTANTS = """ACTIVE ALL BOTH BOTTOM CENTER DISABLED E END EW FLAT GROOVE HIDDEN HORIZONTAL INSERT LEFT N NE NONE
    NORMAL NS NSEW NW RAISED RIDGE RIGHT S SE SOLID SUNKEN SW TOP VERTICAL W WORD X Y"""


def _nothing(*_args: object, **_options: object) -> None:
    pass


class TclError(Exception):
    pass


class Variable:
    _default: Any = ""

    def __init__(self, master: Any = None, value: Any = None, name: Any = None) -> None:
        self._value, self._sets = self._default if value is None else value, 0

    def get(self) -> Any:
        return type(self._default)(self._value)

    def set(self, value: Any) -> None:
        self._value, self._sets = value, self._sets + 1


class PhotoImage:
    def __init__(self, name: Any = None, **options: Any) -> None:
        self.mark = mark_in_picture(str(options.get("file", "")))

    def subsample(self, *_factors: int) -> "PhotoImage":
        return self

    zoom = subsample


class Widget:
    """Its own attributes start with `tk_`, apart from those that window.py reads, so as not to meet a subclass's."""

    can_be_a_square = False
    has_a_command = False

    def __init__(self, master: Any = None, cnf: Any = None, **options: Any) -> None:
        self.master = master if master is not None else desktop.windows[0] if desktop.windows else Tk()
        self._start(cnf, options)
        self.master.stacked.append(self)

    def _start(self, cnf: Any, options: dict[str, Any]) -> None:
        self.stacked: list[Widget] = []  # its children, the topmost last
        self.spot: tuple[float, float] | None = None  # where it is in its master, if it is shown
        self.tk_options: dict[str, Any] = {}
        self.tk_bindings: dict[str, list[Callable[[Any], object]]] = {}
        self.tk_cell: dict[str, Any] = {}
        self.tk_exists = True
        Widget.configure(self, cnf, **options)

    def configure(self, cnf: Any = None, **options: Any) -> Any:
        if isinstance(cnf, str):
            return (cnf, "", "", "", self.cget(cnf))
        for name, value in (options if not cnf else cnf | options).items():
            if value is not None:
                self.tk_options[SHORT_OPTIONS.get(name, name)] = value
        return None

    config = configure

    def cget(self, name: str) -> Any:
        if name == "text" and (variable := self.tk_options.get("textvariable")):
            return variable._value
        name = SHORT_OPTIONS.get(name, name)
        return self.tk_options.get(name, DEFAULTS.get(name, ""))

    __getitem__ = cget

    def __setitem__(self, name: str, value: Any) -> None:
        Widget.configure(self, {name: value})

    def grid(self, cnf: Any = None, **options: Any) -> None:
        if self.master is not None:
            rows = [each.tk_cell.get("row", -1) for each in self.master.stacked] if "row" not in options else []
            self.tk_cell = {"row": max(rows, default=-1) + 1, "column": 0} | self.tk_cell | (cnf or {}) | options
            self._move(int(self.tk_cell["row"]), int(self.tk_cell["column"]))

    def pack(self, cnf: Any = None, **options: Any) -> None:
        if self.spot is None:
            order = next(desktop.order)
            sides = {"left": (0, order), "right": (0, LAST - order), "bottom": (LAST - order, 0)}
            self._move(*sides.get(options.get("side", "top"), (order, 0)))

    def place(self, cnf: Any = None, **options: Any) -> None:
        self._move(*(float(options.get(each, 0)) + 1000 * float(options.get(f"rel{each}", 0)) for each in "yx"))

    def forget(self) -> None:
        self.spot = None
        desktop.rearrange()

    grid_configure, pack_configure, place_configure = grid, pack, place
    grid_forget = grid_remove = pack_forget = place_forget = forget

    def _move(self, down: float, across: float) -> None:
        self.spot = (down, across)
        desktop.rearrange()

    def lift(self, *_above: object) -> None:
        if self.master is not None and self in self.master.stacked:
            self.master.stacked.remove(self)
            self.master.stacked.append(self)
            desktop.rearrange()

    tkraise = lift

    def destroy(self) -> None:
        self.tk_exists = False
        if self.master is not None and self in self.master.stacked:
            self.master.stacked.remove(self)
        desktop.rearrange()

    def grid_info(self) -> dict[str, Any]:
        return dict(self.tk_cell)

    def grid_slaves(self, row: int | None = None, column: int | None = None) -> list["Widget"]:
        cells = [each for each in reversed(self.stacked) if each.spot and each.tk_cell]
        return [
            each for each in cells if row in (None, each.tk_cell["row"]) and column in (None, each.tk_cell["column"])
        ]

    def winfo_children(self) -> list["Widget"]:
        return list(self.stacked)

    pack_slaves = place_slaves = winfo_children

    def winfo_exists(self) -> bool:
        return self.tk_exists

    def winfo_toplevel(self) -> "Widget":
        return self if isinstance(self, Toplevel) else self.master.winfo_toplevel()

    def bind(self, sequence: str, func: Callable[[Any], object], add: Any = None) -> None:
        self.tk_bindings[sequence] = [*(self.tk_bindings.get(sequence, []) if add else []), func]
        desktop.rearrange()

    def unbind(self, sequence: str, funcid: Any = None) -> None:
        self.tk_bindings.pop(sequence, None)

    def after(self, ms: Any, func: Any = None, *args: Any) -> int | None:
        if func is None:
            desktop.show()
            return None
        return desktop.after(0 if ms == "idle" else int(ms), partial(func, *args))

    def after_idle(self, func: Any, *args: Any) -> int | None:
        return self.after(0, func, *args)

    def after_cancel(self, id: Any) -> None:
        desktop.cancel(id)

    def update(self) -> None:
        desktop.show()

    def mainloop(self, n: int = 0) -> None:
        mainloop()

    def quit(self) -> None:
        desktop.show()
        desktop.must_quit = True

    def wait_window(self, window: Any = None) -> None:
        desktop.loop(lambda: not (window or self).tk_exists)

    def wait_variable(self, variable: Variable) -> None:
        sets = variable._sets
        desktop.loop(lambda: variable._sets != sets)

    def invoke(self) -> Any:
        command = self.cget("command")
        return command() if callable(command) and self.cget("state") != "disabled" else None

    # The rest is for window.py.

    @property
    def is_clickable(self) -> bool:
        has_a_command = self.has_a_command and callable(self.tk_options.get("command"))
        return has_a_command or (bool(self.tk_bindings) and not self.tk_bindings.keys().isdisjoint(CLICKS))

    def click(self) -> None:
        event = SimpleNamespace(widget=self, x=1, y=1, num=1)
        for widget in (self, self.winfo_toplevel()):
            for action in [action for sequence in CLICKS for action in widget.tk_bindings.get(sequence, [])]:
                action(event)
        if self.has_a_command and self.tk_exists:
            self.invoke()

    def words(self) -> str:
        return str(Widget.cget(self, "text"))

    def face(self) -> str:
        text = Widget.words(self).strip().replace("\ufe0f", "") or getattr(self.tk_options.get("image"), "mark", "")
        return text if text.strip("_|") else "."

    def colours(self) -> tuple[object, object]:
        return self.tk_options.get("bg"), self.tk_options.get("fg")

    def look(self) -> str:
        return str([type(self), *map(self.tk_options.get, ("width", "height", "font"))])

    def fill_in(self, names: Iterator[str]) -> None:
        """As a person would, before they click."""


for _name in IGNORED.split():
    setattr(Widget, _name, _nothing)
for _name in MEASURES.split():
    setattr(Widget, f"winfo_{_name}", lambda self: 600)


class Toplevel(Widget):
    def __init__(self, master: Any = None, cnf: Any = None, **options: Any) -> None:
        self.master, self.is_shown, self.tk_title = master, True, ""
        self._start(cnf, options)
        desktop.windows.append(self)

    def title(self, text: Any = None) -> str:
        self.tk_title = self.tk_title if text is None else str(text)
        return self.tk_title

    wm_title = title

    def withdraw(self) -> None:
        self.is_shown = False
        desktop.rearrange()

    def deiconify(self) -> None:
        self.is_shown = True
        desktop.rearrange()

    def state(self, new: str = "normal") -> str:
        return new

    def destroy(self) -> None:
        desktop.show()
        self.tk_exists = False
        is_root = isinstance(self, Tk)
        roots = [each for each in desktop.windows if isinstance(each, Tk) and each is not self]
        desktop.windows = [each for each in desktop.windows if each is not self] if roots or not is_root else []
        desktop.rearrange()

    def menu_items(self) -> Iterator[Widget]:
        menu = self.tk_options.get("menu")
        return menu.commands() if isinstance(menu, Menu) else iter(())


class Tk(Toplevel):
    def __init__(self, *_names: Any, **_options: Any) -> None:
        Toplevel.__init__(self)


class Label(Widget):
    can_be_a_square = True


class Button(Widget):
    can_be_a_square = has_a_command = True

    def state(self, states: Any = ()) -> None:
        """As in ttk."""
        for each in set(states) & {"disabled", "!disabled"}:
            self.tk_options["state"] = "normal" if each[0] == "!" else each


class Radiobutton(Button):
    can_be_a_square = False
    is_clickable = True

    def select(self) -> None:
        if variable := self.tk_options.get("variable"):
            variable.set(self.tk_options.get("value", self.tk_options.get("onvalue", 1)))

    def invoke(self) -> Any:
        self.select()
        return super().invoke()


class Entry(Widget):
    def __init__(self, master: Any = None, cnf: Any = None, **options: Any) -> None:
        super().__init__(master, cnf, **options)
        self.tk_options.setdefault("textvariable", Variable())
        self.tk_is_seen = False

    def get(self, *_range: Any) -> str:
        return self.words()

    def insert(self, index: Any, text: Any, *_tags: Any) -> None:
        self.tk_options["textvariable"].set(f"{text}{self.get()}" if index == 0 else f"{self.get()}{text}")

    def delete(self, *_range: Any) -> None:
        self.tk_options["textvariable"].set("")

    def fill_in(self, names: Iterator[str]) -> None:
        if not self.tk_is_seen and not self.get() and self.cget("state") == "normal":
            self.insert(0, next(names, ""))
        self.tk_is_seen = True


class Text(Entry):
    def fill_in(self, names: Iterator[str]) -> None:
        pass


class Menu(Widget):
    def add_command(self, cnf: Any = None, **options: Any) -> None:
        Button(self, text=options.get("label"), command=options.get("command"))

    add_radiobutton = add_checkbutton = add_command

    def add_cascade(self, cnf: Any = None, **options: Any) -> None:
        self.stacked += [each for each in [options.get("menu")] if each and each not in self.stacked]

    def commands(self) -> Iterator[Widget]:
        for each in self.stacked:
            yield from each.commands() if isinstance(each, Menu) else [each]


class Canvas(Widget):
    """It holds widgets, but what is drawn on it is not seen."""

    def __init__(self, master: Any = None, cnf: Any = None, **options: Any) -> None:
        super().__init__(master, cnf, **options)
        desktop.uses_a_canvas = True

    def __getattr__(self, name: str) -> Callable[..., None]:
        if name.startswith(("create_", "itemconfig", "tag_")) or name in ("delete", "coords"):
            return _nothing
        raise AttributeError(name, name=name, obj=self)


class Look:
    """A font or a style."""

    __init__ = configure = config = map = theme_use = _nothing


def mainloop(n: int = 0) -> None:
    desktop.loop(lambda: desktop.must_quit)
    desktop.must_quit = False


def _show(title: Any = None, message: Any = None, **_options: Any) -> str:
    desktop.dialog(title, message)
    return "ok"


def _ask(title: Any = None, message: Any = None, **_options: Any) -> bool:
    while (reply := desktop.dialog(title, message, "(yes/no) ")) not in ("yes", "no"):
        pass
    return reply == "yes"


def _ask_for_text(title: Any = None, prompt: Any = None, **_options: Any) -> str:
    return desktop.dialog(title, prompt, "")


def _ask_for_a_number(title: Any = None, prompt: Any = None, **_options: Any) -> int:
    while not (reply := _ask_for_text(title, prompt)).isdecimal():
        pass
    return int(reply)


def supply_tkinter() -> None:
    """From now on, `import tkinter` gives this."""
    kinds = [
        Widget,
        Tk,
        Toplevel,
        Label,
        Button,
        Radiobutton,
        Entry,
        Text,
        Menu,
        Canvas,
        PhotoImage,
        Variable,
        TclError,
    ]
    widgets: dict[str, Any] = {each.__name__: each for each in kinds} | {"Checkbutton": Radiobutton, "Message": Label}
    widgets |= {name: type(name, (Widget,), {}) for name in ("Frame", "LabelFrame", "Separator")}
    defaults = {"StringVar": "", "IntVar": 0, "DoubleVar": 0.0, "BooleanVar": False}
    variables = {name: type(name, (Variable,), {"_default": each}) for name, each in defaults.items()}
    constants = {name: name.lower() for name in CONSTANTS.split()} | {"TRUE": 1, "YES": 1, "FALSE": 0, "NO": 0}
    questions = dict.fromkeys(["askyesno", "askokcancel", "askretrycancel", "askyesnocancel"], _ask)
    modules: dict[str, dict[str, Any]] = {
        "": widgets | variables | constants | {"mainloop": mainloop, "Event": SimpleNamespace},
        ".ttk": widgets | {"Style": Look},
        ".constants": constants,
        ".font": {"Font": Look, "BOLD": "bold", "NORMAL": "normal", "ITALIC": "italic"},
        ".simpledialog": {"askstring": _ask_for_text, "askinteger": _ask_for_a_number},
        ".messagebox": dict.fromkeys(["showinfo", "showwarning", "showerror"], _show)
        | questions
        | {"askquestion": lambda *args, **options: "yes" if _ask(*args, **options) else "no"},
    }
    for name, contents in modules.items():
        module = sys.modules[f"tkinter{name}"] = ModuleType(f"tkinter{name}")
        vars(module).update(contents, __all__=list(contents), __path__=[], __file__=__file__)
        if name:
            setattr(sys.modules["tkinter"], name[1:], module)


def finish() -> None:
    """A program that leaves out `mainloop` still works in IDLE, which runs one for it."""
    if not desktop.has_looped:
        mainloop()


def is_our_fault(error: BaseException) -> bool:
    """Whether the real Tkinter might not have raised it."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    lacking = error.obj if isinstance(error, AttributeError) else None
    is_ours = isinstance(lacking, (Widget, Variable, PhotoImage, Look, SimpleNamespace, ModuleType))
    is_unknown = (
        isinstance(error, NameError) and str(error.name)[:1].isupper() and bool(desktop.windows)
    )  # after `import *`
    return is_ours or is_unknown or (frame.f_globals is globals() and not isinstance(error, TypeError))
