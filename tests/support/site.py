"""Building the web site, and using the bar at its foot."""

import io
import json
import subprocess
import sys
import zipfile

from playwright.sync_api import expect

from tests.support.lesson_steps import told
from tictac.web.site.pages import edition_of

FOLDER = "our class"  # The site is tried under a path, and one with a space in it.


def build_site(folder, environment, *options):
    command = [sys.executable, "-m", "tictac", "site", f"host/{FOLDER}", *options]
    built = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert built.returncode == 0, built.stdout + built.stderr
    return folder / "host" / FOLDER


def from_the_bar(page, words):
    page.get_by_label("Where your work is kept").get_by_role("button", name="More").click()
    page.get_by_role("button", name=words).click()


def download_all(page, path):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download all my work").click()
    download.value.save_as(path)
    return path


def restore(page, path, words="Restored"):
    before = told(page, words).count()
    page.locator("#tictac-notice input[type=file]").set_input_files(path)
    expect(told(page, words)).to_have_count(before + 1)


def all_text(path):
    """Everything in a file, and in any zip that it is."""

    def inside(contents):
        if not contents.startswith(b"PK\x03\x04"):  # is_zipfile is fooled by the compiled zipfile module.
            return [contents]
        with zipfile.ZipFile(io.BytesIO(contents)) as archive:
            return [part for name in archive.namelist() for part in inside(archive.read(name))]

    return inside(path.read_bytes())


def publish_new_edition(site, name, words):
    """As a rebuild does, after a sentence has been added to a lesson."""
    notebook, about = (json.loads((site / path).read_bytes()) for path in (f"files/{name}", "tictac/site.json"))
    notebook["cells"][0]["source"] = "".join(notebook["cells"][0]["source"]) + f"\n\n{words}"
    about["editions"][name] = notebook["metadata"]["tictac_edition"] = edition_of(notebook)
    (site / "files" / name).write_text(json.dumps(notebook))
    (site / "tictac" / "site.json").write_text(json.dumps(about | {"build": about["editions"][name]}))
