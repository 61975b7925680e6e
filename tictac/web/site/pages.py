"""What we add to JupyterLite's files: the first page, our scripts, and the list of lessons and files that they read."""

import hashlib
import json
import re
import shutil
from pathlib import Path
from typing import Any

import jinja2
from markdown_it import MarkdownIt

from tictac.course.course import Course

WEB = Path(__file__).parents[1] / "js" / "site"
OUR_FOLDER = "tictac"
NEVER_LOADED = re.compile(
    r".*(\.(eot|ttf|orig|whl\.metadata)|fa-[\w-]+\.svg|licenses\.json|LICENSE\.txt)|(.*/)?\..*|rspack.*"
)


def edition_of(notebook: dict[str, Any]) -> str:
    """A checksum of what is written in the cells. web/js/site/work.js works it out in the same way."""
    texts = [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
    return hashlib.sha256("\0".join(f"{kind}\n{text}" for kind, text in texts if text).encode()).hexdigest()[:16]


def preview_of(name: str, notebook: dict[str, Any]) -> str:
    """A lesson as a plain page, which web/js/site/preview.js shows while JupyterLab loads."""
    markdown = MarkdownIt().enable("table")
    sources = [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
    cells = [{"html": markdown.render(text)} if kind == "markdown" else {"source": text} for kind, text in sources]
    return _template("preview.html").render(name=name, cells=cells)


def _template(name: str) -> jinja2.Template:
    template: jinja2.Template = jinja2.Template((WEB / name).read_text(encoding="utf-8"), autoescape=True)
    return template


def add_our_pages(site: Path, course: Course, editions: dict[str, str], libraries: dict[str, bytes]) -> None:
    ours = site / OUR_FOLDER
    shutil.copytree(WEB, ours, ignore=shutil.ignore_patterns("*.html", "service-worker.js"))
    for name, contents in libraries.items():
        (ours / name).write_bytes(contents)
    (site / "service-worker.js").rename(ours / "lite-service-worker.js")
    shutil.copyfile(WEB / "service-worker.js", site / "service-worker.js")
    kernel = next(site.glob("extensions/**/comlink.worker.*.js")).relative_to(site).as_posix()
    (ours / "early_worker.mjs").write_text(f'import "./python.mjs";\nimport "../{kernel}";\n', encoding="utf-8")
    (ours / "previews").mkdir()
    for name in editions:
        preview = preview_of(name, json.loads((site / "files" / name).read_bytes()))
        (ours / "previews" / f"{name}.txt").write_text(preview, encoding="utf-8")  # As .html, its scripts could run.
    lab = site / "lab" / "index.html"
    early = "".join(f'<script src="../{OUR_FOLDER}/{name}"></script>' for name in ("preview.js", "early.js"))
    lab_page = lab.read_text(encoding="utf-8").replace("</head>", f"{early}</head>")
    lab.write_text(lab_page.replace("<html>", '<html lang="en">'), encoding="utf-8")
    page = _template("index.html").render(course=course, lessons=course.given_out)
    (site / "index.html").write_text(page, encoding="utf-8")
    (site / ".nojekyll").touch()  # Without it, GitHub Pages drops files whose names start with an underscore.

    names = sorted(path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())
    names.sort(key=lambda name: not name.startswith("static/"))  # Python is fetched first, while the learner reads.
    checksum = hashlib.sha256(b"".join(hashlib.sha256((site / name).read_bytes()).digest() for name in names))
    about = {
        "build": checksum.hexdigest()[:16],
        "liteVersion": json.loads((site / "jupyter-lite.json").read_bytes())["jupyter-config-data"]["appVersion"],
        "lessons": {f"{each.name}.ipynb": [task.name for task in each.exercises] for each in course.given_out},
        "editions": editions,
        "files": [name for name in names if not NEVER_LOADED.fullmatch(name)],
    }
    (ours / "site.json").write_text(json.dumps(about), encoding="utf-8")
