"""The exceptions that a first class brings: what each one means, worked out from the objects involved."""

import dis
import re
import traceback
from collections.abc import Iterator
from difflib import get_close_matches
from types import CodeType, FrameType, FunctionType, MethodType
from typing import Any, Literal, NamedTuple

from tictac.runtime.reachable import has_own_state, is_learners_class, is_library
from tictac.views.words import with_article

Cause = Literal["no self", "no self dot", "no init", "no super", "no brackets", "hidden method", "other"]
FUNCTION_FOR_A_VALUE = (
    "A function is used as if it were a value. Either its round brackets are missing, or it is the wrong name."
)
_KEPT = "_tictac_finding"


class Finding(NamedTuple):
    cause: Cause
    explanation: str


def object_error(error: BaseException | None) -> Finding | None:
    """What an exception means, if it comes of using a class.

    The first answer is kept, because a base class that stands in during a check is gone by the time of the message.
    """
    if error is None or type(error) not in (NameError, AttributeError, KeyError, TypeError) or not error.__traceback__:
        return None
    if _KEPT not in vars(error):
        vars(error)[_KEPT] = _examine(error)
    finding: Finding | None = vars(error)[_KEPT]
    return finding


def _examine(error: BaseException) -> Finding | None:
    frame = list(traceback.walk_tb(error.__traceback__))[-1][0]
    if type(error) is NameError and error.name:
        return _unknown_name(error.name, frame)
    if type(error) is AttributeError and error.name and has_own_state(error.obj):
        return _missing_attribute(error.name, error.obj, frame)
    if type(error) is KeyError and error.args and type(error.args[0]).__name__ == "method":
        return Finding("no brackets", f"The key here is the method `{error.args[0].__name__}`, and not its answer.")
    if type(error) is TypeError and error.args and type(error.args[0]) is str:
        return _wrong_type(error.args[0], frame)
    return None


def _unknown_name(name: str, frame: FrameType) -> Finding | None:
    if "." not in frame.f_code.co_qualname.rpartition("<locals>.")[2] and "self" not in frame.f_locals:
        return None
    if name == "self":
        return Finding("no self", "This method uses `self`, but its `def` line does not name it.")
    thing = frame.f_locals.get("self")
    if not has_own_state(thing):
        return None
    if name in _attributes(thing):
        return Finding("no self dot", f"`{name}` belongs to the object, so here it is `self.{name}`.")
    if frame.f_code.co_name != "__init__" and any(name in code.co_varnames for code in _inits(type(thing))):
        return Finding("no self dot", f"`{name}` is a variable of `__init__`, so it was gone when that method ended.")
    return None


def _missing_attribute(name: str, thing: Any, frame: FrameType) -> Finding:
    kind = type(thing)
    lacks = f"This `{kind.__name__}` has no `{name}`."
    if misspelt := _misspelt_init(kind):
        return misspelt
    if alike := get_close_matches(name, list(getattr(thing, "__dict__", ())), 1, 0.8):
        return Finding("other", f"{lacks} It does have `{alike[0]}`. The two spellings must match.")
    inherited = _inits(kind)
    first = next(inherited, None)
    not_kept = Finding("no self dot", f"{lacks} `__init__` has a variable of that name, but does not keep it.")
    if first is not None and name in first.co_varnames[first.co_argcount :] and not _sets_attribute(first, name):
        return not_kept
    if first is not None and name not in first.co_names:
        # If the base class's other attributes are there, then its `__init__` did run.
        for code in inherited:
            if name in first.co_varnames and any(_sets_attribute(first, each) for each in code.co_names):
                return not_kept  # It does the base class's work for itself.
            own = set(getattr(thing, "__dict__", ())) - set(first.co_names)
            if name in code.co_names and own.isdisjoint(code.co_names):
                return Finding("no super", f"{lacks} That is set by `{code.co_qualname}`, which never ran.")
        if name in first.co_varnames:
            return not_kept
    if frame.f_locals.get("self") is thing and (name in frame.f_locals or callable(frame.f_globals.get(name))):
        return Finding("other", f"{lacks} There is a plain `{name}` here. If you meant that, remove `self.`")
    if hasattr(list, name):
        return Finding("other", f"{lacks} Lists do: is the whole object used where a list is needed?")
    if alike := get_close_matches(name, _attributes(thing), 1, 0.7):
        return Finding("other", f"{lacks} It does have `{alike[0]}`. The two spellings must match.")
    return Finding(
        "other",
        f"{lacks} Is it the object that you meant? If so, an attribute is made by a line like `self.{name} = ...`, "
        "usually in `__init__`. A method is made by a `def` that is indented under the `class` line.",
    )


def _wrong_type(text: str, frame: FrameType) -> Finding | None:
    if re.match(r"descriptor '\w+' (requires a|of) 'super' object", text):
        return Finding("no brackets", "`super` needs round brackets of its own, before the dot.")
    if text.startswith("__init__() should return None"):
        return Finding("other", "`__init__` needs no `return`. It gives `self` its attributes, and that is all.")
    if re.search(r"missing .* arguments?: 'self'", text):
        return Finding("other", "This method is called on a class, and not on an object. Brackets make an object.")
    if ("'method'" in text or text.endswith("not method")) and "subscriptable" not in text:
        if any(type(value) is MethodType for value in frame.f_locals.values()):
            return Finding("other", FUNCTION_FOR_A_VALUE)  # A variable holds it, and may be the wrong one.
        return Finding("no brackets", "A method is used here as if it were its own answer.")
    nearby = list(frame.f_locals.values())
    if uncallable := re.match(r"'(\w+)' object is not callable", text):
        return _not_callable(uncallable[1], list(filter(has_own_state, nearby)))
    if not (call := re.match(r"(?:\S*<locals>\.)?(\w+)(?:\.(\w+))?\(\) (takes|missing)", text)):
        return None
    known = [*nearby, *map(frame.f_globals.get, frame.f_code.co_names)]
    kinds = [each if isinstance(each, type) else type(each) for each in known]
    owners = [(kind, base) for kind in kinds for base in kind.__mro__ if base.__name__ == call[1]]
    for kind, _ in owners:
        if call[2] in (None, "__init__") and (misspelt := _misspelt_init(kind)):
            return misspelt
    for kind, base in owners:
        if call[2] is None and text.endswith("takes no arguments") and is_learners_class(kind):
            return Finding("no init", f"`{call[1]}` has no `__init__`. Is its `def` indented under the `class` line?")
        is_in_the_course = is_learners_class(base) or base.__module__.startswith("tictac.game.")
        if type(method := vars(base).get(call[2])) is FunctionType and is_in_the_course:
            if not set(re.findall(r"'(\w+)'", text)) <= set(method.__code__.co_varnames):
                return Finding("other", "")  # It was another class of the same name that was called.
            return _wrong_count(method.__code__, call[3] == "takes", frame, base)
    return None


def _not_callable(kind: str, things: list[Any]) -> Finding | None:
    for thing in things:
        for name, value in getattr(thing, "__dict__", {}).items():
            if type(value).__name__ == kind and type(getattr(type(thing), name, None)) is FunctionType:
                hides = f"`self.{name}` was given a value, which hides the method `{name}`."
                if name in vars(type(thing)):
                    return Finding("hidden method", hides)
                # An inherited method may be replaced on purpose.
                return Finding("other", f"{hides} That value is {with_article(kind)}, which cannot be called.")
    if any(type(thing).__name__ == kind for thing in things):
        return Finding(
            "other", f"This `{kind}` can be called only if it has `__call__`, with two underscores each side."
        )
    return None


def _wrong_count(code: CodeType, too_many: bool, caller: FrameType, kind: type) -> Finding:
    parameters = code.co_varnames[: code.co_argcount]
    # A class may call its object something else. If `__init__` does, and has run, that name is as good as `self`.
    selves = {"self", *(init.co_varnames[0] for init in _inits(kind) if init is not code and init.co_argcount)}
    if too_many and selves.isdisjoint(parameters):
        return Finding("no self", f"`{code.co_qualname}` was given one value more than you can see in the call.")
    if is_library(caller.f_code.co_filename):  # The call is the course's, so it is the `def` line that is wrong.
        has = f"The `def` line of `{code.co_qualname}` has `({', '.join(parameters)})`"
        return Finding("other", f"{has}, which is too {'few' if too_many else 'many'}. Compare it with the task.")
    return Finding(
        "other",
        f"`{code.co_qualname}` was given too {'many' if too_many else 'few'} values. Its `def` line has "
        f"`({', '.join(parameters)})`. When there is an object before the dot, Python uses it as `self`. "
        "The call gives the rest.",
    )


def _misspelt_init(kind: type) -> Finding | None:
    if "__init__" in vars(kind) or not is_learners_class(kind):
        return None
    for name in vars(kind):
        if get_close_matches(name.strip("_").lower(), ["init"], 1, 0.75):
            return Finding("no init", f"`{kind.__name__}` has a method called `{name}`, which Python never runs.")
    return None


def _inits(kind: type) -> Iterator[CodeType]:
    """The code of each `__init__`: the one that Python runs, then those of the base classes."""
    found = (vars(base).get("__init__") for base in kind.__mro__)
    return (function.__code__ for function in found if type(function) is FunctionType)


def _sets_attribute(code: CodeType, name: str) -> bool:
    return any((each.opname, each.argval) == ("STORE_ATTR", name) for each in dis.get_instructions(code))


def _attributes(thing: Any) -> list[str]:
    return [name for name in object.__dir__(thing) if not name.startswith("__")]
