"""Builds the site in a scratch folder, and copies it out only when it is whole."""

import json
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tictac.course.course import Course
from tictac.sandbox import downloads
from tictac.web.lab import LAB_SETTINGS, copy_extension
from tictac.web.restoring import KERNEL
from tictac.web.site import SiteError
from tictac.web.site.pages import OUR_FOLDER, add_our_pages, edition_of
from tictac.web.site.pyodide import write_runtime
from tictac.web.site.toolbox import Toolbox

MARKER = "tictac-site.txt"  # A folder that has this may be built into again.
ZIP_LIBRARY = (
    "fflate",
    "0.8.2",
    ["esm/browser.js", "LICENSE"],
    "7b877d7b7598a337a649fb69b638b5cf862abcb35dcd4cec672ed2b83b265ad7",
)
ZIP_LIBRARY_NAMES = {"browser.js": "fflate.js", "LICENSE": "fflate.LICENSE.txt"}
SITE_SETTINGS: dict[str, Any] = {
    "appName": "tictac",
    "exposeAppInBrowser": True,  # for the tests
    "tictacSiteUrl": f"./{OUR_FOLDER}/lab.js",
    # The open tabs are forgotten, since each would start a Python of its own.
    "enableMemoryStorage": True,
    "workspacesStorageDrivers": ["memoryStorageDriver"],
}
KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel"
KERNEL_SETTINGS = {
    "disablePyPIFallback": True,
    "pyodideUrl": f"./{OUR_FOLDER}/python.mjs",
    # The kernel installs any of these that is not named. They are there already, but for jedi, which we do without.
    "loadPyodideOptions": {
        "packages": ["micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"]
    },
}
NOTEBOOK_PLUGIN = "@jupyterlab/notebook-extension:tracker"
OVERRIDES = LAB_SETTINGS | {NOTEBOOK_PLUGIN: LAB_SETTINGS[NOTEBOOK_PLUGIN] | {"kernelShutdown": True}}


def build_site(course: Course, folder: Path, say: Callable[[str], None]) -> None:
    try:
        _require_usable(folder)
        with tempfile.TemporaryDirectory(prefix="tictac-site-", ignore_cleanup_errors=True) as scratch:
            site = _build(course, Toolbox(Path(scratch)), say)
            folder.mkdir(parents=True, exist_ok=True)
            (folder / MARKER).write_text("This folder was made by `tictac site`, which may write over it.\n")
            shutil.copytree(site, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    except downloads.DownloadError as error:
        raise SiteError(str(error)) from error
    except OSError as error:
        raise SiteError(f"The site cannot be written to {folder}: {error.strerror or error}.") from error


def _require_usable(folder: Path) -> None:
    if not folder.exists():
        return
    if not folder.is_dir():
        raise SiteError(f"{folder} is a file. Name a new folder for the site.")
    if not (folder / MARKER).exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise SiteError(f"{folder} has other files in it, and they are never replaced. Name a new or empty folder.")


def _build(course: Course, tools: Toolbox, say: Callable[[str], None]) -> Path:
    source, site = tools.folder / "source", tools.folder / "site"
    say("Installing JupyterLite, in an environment of its own...")
    tools.install()
    say("Fetching Python for the browser...")
    write_runtime(source / "static" / "pyodide", tools, course)
    say("Building...")
    _write_json(source / "jupyter-lite.json", {"jupyter-lite-schema-version": 0, "jupyter-config-data": SITE_SETTINGS})
    _write_json(source / "overrides.json", OVERRIDES)
    copy_extension(tools.lab_extensions)
    editions = {}
    for name, contents in course.learners_copies().items():
        notebook = json.loads(contents)
        editions[name] = edition_of(notebook)
        notebook["metadata"] |= {"kernelspec": KERNEL, "tictac_edition": editions[name]}
        _write_json(source / "files" / name, notebook)
    places = ["--lite-dir", str(source), "--output-dir", str(site)]
    options = ["--apps", "lab", "--no-sourcemaps", "--no-unused-shared-packages"]
    tools.python("-m", "jupyterlite_core", "build", *places, *options, failure="JupyterLite could not build the site.")
    settings = json.loads((site / "jupyter-lite.json").read_bytes())  # The build has put its own pyodideUrl there.
    settings["jupyter-config-data"]["litePluginSettings"][KERNEL_PLUGIN] |= KERNEL_SETTINGS
    _write_json(site / "jupyter-lite.json", settings)
    fetched = downloads.npm_files(*ZIP_LIBRARY)
    library = {name: (fetched / source).read_bytes() for source, name in ZIP_LIBRARY_NAMES.items()}
    add_our_pages(site, course, editions, library)
    return site


def _write_json(path: Path, contents: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(contents, indent=1), encoding="utf-8")
