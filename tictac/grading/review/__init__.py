"""`tictac review`: the report, served on this computer, with boxes that write marks to the store.

server.py     The web server, and the thread that keeps the results up to date.
actions.py    What the page can ask for.

The page's own code is in web/js/report.
"""
