"""A learner's code, in a namespace like a notebook's."""

import itertools
import linecache
from textwrap import dedent

import tictac
from tests.support.course import reference_names

_cell_numbers = itertools.count()


def notebook(*cells, without=()):
    """Run cells after a lesson's imports, and return the variables. Their source can be looked up, as in Jupyter."""
    variables = {
        "__name__": "__main__",
        **reference_names(),
        **{name: getattr(tictac, name) for name in tictac.__all__},
    }
    for name in without:
        del variables[name]
    for cell in cells:
        source, filename = dedent(cell).lstrip("\n"), f"<cell {next(_cell_numbers)}>"
        linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
        exec(compile(source, filename, "exec"), variables)
    return variables


def checked(name, *cells, without=()):
    return tictac.check(notebook(*cells, without=without)[name], name)
