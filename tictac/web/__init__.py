"""All that runs in a browser, and what serves it.

lab.py     `tictac learn`: starts JupyterLab, with our extension.
site/      `tictac site`: builds the course as a static web site.
kernel.py, restoring.py
           What the site's scripts ask of its Python.
js/        All the JavaScript:
  lab/       the extension, for JupyterLab and the site alike. Start at entry.js.
  site/      the site's first page, and what it adds to the extension. Start at index.html and lab.js.
  report/    the class report and `tictac review`. grading/reports puts these into its page.
  stepper.js `watch`.
"""
