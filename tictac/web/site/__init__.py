"""`tictac site`: the course as static files that run in a browser tab, with JupyterLite.

build.py       The whole build: the place to start reading.
toolbox.py     The programs that the build needs, in an environment of their own.
pyodide.py     Python for the browser, and the packages that it loads.
own_wheel.py   This package as a wheel, made from wherever it is installed.
precompile.py  Compiles what each kernel imports, with the browser's own Python.
pages.py       Adds our own pages and scripts, which are in ../js/site.
serving.py     `tictac serve`, to try a built site.
"""


class SiteError(Exception):
    """Why the site could not be built, and what to do about it."""
