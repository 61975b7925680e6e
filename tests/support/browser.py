"""Driving real JupyterLab in Chromium, as a learner would."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import TimeoutError, expect, sync_playwright

BROWSERS = ["chromium", "chromium-browser", "google-chrome"]
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
EXPOSE_THE_APP = "c.LabApp.expose_app_in_browser = c.JupyterNotebookApp.expose_app_in_browser = True\n"
PATIENCE = (
    int(os.environ.get("TICTAC_PATIENCE", "180")) * 1000
)  # milliseconds; a busy machine can be slow to start a kernel
expect.set_options(timeout=PATIENCE)


def find_browser():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def require_browser():
    if find_browser() is None:
        reason = "no Chromium on PATH (on Debian: apt install chromium)"
        (pytest.fail if os.environ.get("TICTAC_REQUIRE_BROWSER") else pytest.skip)(reason)


@contextmanager
def chromium_page(width=1200, height=1000, refusing=True, **options):
    """A page that refuses every request outside loopback. `page.refused` lists them. Looking at each one slows it."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=FLAGS)
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.refused = []

        def refuse(route):
            page.refused.append(route.request.url)
            route.abort()

        if refusing:
            context.route(lambda url: url.startswith("http") and urlsplit(url).hostname != "127.0.0.1", refuse)
        yield page
        browser.close()


@contextmanager
def course_server(folder, command=(sys.executable, "-m", "tictac"), settings="", environment=os.environ):
    """Run `tictac learn` with a Jupyter set-up of its own, and yield the address that it prints."""
    home = folder.parent / f"{folder.name}-jupyter"
    (home / "config").mkdir(parents=True, exist_ok=True)
    (home / "config" / "jupyter_server_config.py").write_text(EXPOSE_THE_APP + settings)
    places = {f"JUPYTER_{name.upper()}_DIR": str(home / name) for name in ("config", "data", "runtime")}
    server = subprocess.Popen(
        [*command, "learn", str(folder), "--no-browser", "--port", "0"],
        env={**environment, **places, "IPYTHONDIR": str(home / "ipython")},
        cwd=folder.parent,
        stdout=subprocess.PIPE,
        text=True,
    )
    try:
        yield next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
    finally:
        server.terminate()
        server.communicate(timeout=60)


@contextmanager
def static_server(folder, port=0):
    """Serve a folder as the plainest host would, and yield its address."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), partial(Quiet, directory=folder)) as server:
        server.handle_error = lambda *args: None  # Leaving a page cuts its downloads short.
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


class Lab:
    """The notebook that is open in JupyterLab, Notebook 7 or JupyterLite."""

    NOTEBOOK = "window.jupyterapp.shell.currentWidget"

    def __init__(self, page):
        self.page = page

    def open(self, address):
        self._go(address)
        self.wait_for_kernel()
        return self

    def visit(self, address, lesson):
        """Wait only for this lesson to be in front. On the site, a kernel takes far longer."""
        self._go(address)
        return self.wait_for_lesson(lesson)

    def _go(self, address):
        self.page.goto(address)
        if address.endswith("/") and self.page.url == address and self.page.locator("#start").count():
            expect(self.page.locator("#count")).to_contain_text("passed")  # The site's first page is ready.
            self.page.locator("#start").click()

    def wait_for_kernel(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status === 'idle' && {kernel}.connectionStatus === 'connected'")

    def command(self, name, **args):
        self.page.evaluate(
            "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }", [name, args]
        )

    def sources(self):
        return self.page.evaluate(f"{self.NOTEBOOK}.content.widgets.map(cell => cell.model.sharedModel.getSource())")

    def run(self, start, source=None):
        """Run the cell whose text starts like this, with new text if given. Returns its output area."""
        index = next(index for index, text in enumerate(self.sources()) if text.startswith(start))
        self.page.evaluate(
            f"""async ([index, source]) => {{
                const notebook = {self.NOTEBOOK}.content;
                notebook.deselectAll();
                notebook.activeCellIndex = index;
                await notebook.scrollToItem(index, "start");
                if (source !== null) notebook.activeCell.model.sharedModel.setSource(source);
                await window.jupyterapp.commands.execute("notebook:run-cell");
                notebook.activeCell.node.dataset.testCell = index;
            }}""",
            [index, source],
        )
        return self.page.locator(f'[data-test-cell="{index}"]:visible .jp-OutputArea')

    def cell(self, start):
        """The cell whose text starts like this, scrolled into view."""
        index = next(index for index, text in enumerate(self.sources()) if text.startswith(start))
        name = self.page.evaluate(
            f"""async index => {{
                const notebook = {self.NOTEBOOK}.content;
                await notebook.scrollToItem(index, "center");
                return (notebook.widgets[index].node.dataset.testName ??= crypto.randomUUID());
            }}""",
            index,
        )
        return self.page.locator(f'[data-test-name="{name}"]')

    def type(self, start, text):
        """Click in that cell, and type this over what it holds."""
        self.cell(start).locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def type_and_run(self, start, text):
        self.type(start, text)
        self.page.keyboard.press("ControlOrMeta+Enter")
        return self.cell(text)

    def choose(self, first, *rest):
        """Go through the menus, as in choose("File", "New", "Terminal")."""
        self.page.get_by_role("menubar").get_by_text(first, exact=True).click()
        for words in rest:
            self.page.locator(".lm-Menu").last.get_by_text(words, exact=True).click()

    def listed(self, name):
        """A file in the list on the left."""
        return self.page.locator(".jp-DirListing-item").get_by_text(name, exact=True)

    def go_to(self, name):
        self.listed(name).dblclick()
        return self.wait_for_lesson(name)

    def wait_for_lesson(self, name):
        self.page.wait_for_function("window.jupyterapp?.restored.then(() => true)")  # This outlasts a redirect.
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)
        opened = "window.jupyterapp?.shell.currentWidget?.context"
        try:
            self.page.wait_for_function(f"name => {opened}?.isReady && {opened}.path === name", arg=name)
        except TimeoutError as error:
            shown = self.page.locator(".jp-Dialog, #jp-main-dock-panel .lm-TabBar-tab").all_inner_texts()
            error.add_note(f"At {self.page.url}, the tabs and dialogs are {shown}")
            raise
        return self

    def wait_for_text(self, text):
        self.page.wait_for_function(f"text => {self.NOTEBOOK}.context.model.toString().includes(text)", arg=text)

    def wait_until_saved(self):
        self.page.wait_for_function(f"!{self.NOTEBOOK}.context.model.dirty")

    def stored(self, path):
        """A notebook as it is in the folder, or in the browser's storage."""
        read = "async path => (await window.jupyterapp.serviceManager.contents.get(path, {content: true})).content"
        return self.page.evaluate(read, path)

    def execute(self, code):
        """Run code in the kernel, and not on the page. Returns its output as text, any error, and its seconds."""
        return self.page.evaluate(
            f"""async code => {{
                const start = performance.now();
                let text = "", error = null;
                const job = {self.NOTEBOOK}.sessionContext.session.kernel.requestExecute({{code}});
                job.onIOPub = ({{content}}) => {{
                    text += content.text ?? content.data?.["text/plain"] ?? "";
                    error ??= content.traceback?.join("\\n") ?? null;
                }};
                const late = new Promise((_, fail) => setTimeout(fail, {PATIENCE}, new Error("no reply: " + code)));
                await Promise.race([job.done, late]);
                return [text, error, (performance.now() - start) / 1000];
            }}""",
            code,
        )

    def run_lesson(self, path):
        """Run a notebook's cells with no variables left from before. Yields each one's source and `execute`."""
        self.execute("%reset -f")
        for cell in nbformat.read(path, 4).cells:
            if cell.cell_type == "code":
                yield cell.source, *self.execute(cell.source)


def square(game, number):
    return game.get_by_role("button", name=re.compile(rf"^Square {number},"))


def take(game, number, mark):
    """Click a square, and wait for the mark to appear there."""
    square(game, number).click()
    expect(square(game, number)).to_contain_text(f"Square {number}, {mark}")


def win_as_x(game):
    """Make it a game for two people, and play it out."""
    game.get_by_label("O", exact=True).select_option("a person")
    expect(game).to_contain_text("Two people")
    for number, mark in zip([1, 4, 2, 5, 3], "XOXOX", strict=True):
        take(game, number, mark)
    expect(game.get_by_role("status")).to_contain_text("X wins")


def answer(body):
    """Lesson 00's exercise, with this as its body."""
    return f"def count_squares(size):\n    {body}\n\ncheck(count_squares)"
