"""Our own part of the site: a front page in each language, and a bar on JupyterLite's pages."""

import json
import re
from base64 import b64decode
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader
from nbformat import NotebookNode

from ...translation import LANGUAGES, _, language, script_translations, set_language
from ..lessons import tags, write
from ..routes import ROUTES
from ..selection import number_of
from .lite import APPS

HERE = Path(__file__).parent
TEMPLATES = Environment(loader=PackageLoader(__package__, "."), autoescape=True)
OWN_NAMES = {"en": "English", "zh": "中文"}
PICTURE = "fig-decision-regions"
SCRIPTS = ["work.js", "bar.js"]


def write_pages(site: Path, published: dict[str, dict[str, NotebookNode]]) -> None:
    fronts = {each: f"{each}.html" for each in published} | {next(iter(published)): "index.html"}
    script = "\n".join((HERE / name).read_text("utf-8") for name in SCRIPTS)
    before, words = language(), {}
    for each, notebooks in published.items():
        set_language(each)
        words[each] = script_translations(script)
        write(site / fronts[each], front_page(site, notebooks, fronts).encode())
    set_language(before)
    facts = f"const WORDS = {json.dumps(words)};\nconst FRONTS = {json.dumps(fronts)};\n"
    write(site / "course.js", f"(() => {{\n{facts}{script}}})();\n".encode())
    write(site / "course.css", (HERE / "bar.css").read_bytes())
    write(site / ".nojekyll", b"")  # or GitHub Pages would leave out some of the files
    ours = '<link rel="stylesheet" href="../course.css"><script src="../course.js"></script>'
    for page in (site / app / "index.html" for app in APPS):
        write(page, page.read_text("utf-8").replace("</head>", f"{ours}</head>").encode())


def front_page(site: Path, notebooks: dict[str, NotebookNode], fronts: dict[str, str]) -> str:
    lessons = [entry(path, notebook) for path, notebook in notebooks.items()]
    routes = {
        _(route): [each for number in numbers for each in lessons if each["number"] == number]
        for route, numbers in ROUTES.items()
    }
    routes[_("More")] = [each for each in lessons if not any(each in r for r in routes.values())]
    return TEMPLATES.get_template("front.html.j2").render(
        routes={name: route for name, route in routes.items() if route},
        others={OWN_NAMES[each]: page for each, page in fronts.items() if each != language()},
        picture=write_picture(site, list(notebooks.values())),
        tag=LANGUAGES[language()],
        _=_,
    )


def entry(path: str, notebook: NotebookNode) -> dict[str, Any]:
    heading = re.match(r"# (.*)", notebook.cells[0].source if notebook.cells else "")
    number = number_of(Path(path))
    return {
        "address": f"notebooks/index.html?path={quote(path)}",
        "title": heading[1] if heading else Path(path).stem,
        "number": int(number) if number.isdecimal() else None,
        "minutes": notebook.metadata.get("lesson_minutes"),
    }


def write_picture(site: Path, notebooks: list[NotebookNode]) -> dict[str, str] | None:
    """Lesson 4's picture of decision regions, if it is among these."""
    for cell in (cell for notebook in notebooks for cell in notebook.cells):
        shown = [output.get("data", {}) for output in cell.get("outputs", [])]
        if PICTURE in tags(cell) and (
            pictures := [d["image/png"] for d in shown if "image/png" in d]
        ):
            write(site / (name := f"regions-{language()}.png"), b64decode(pictures[0]))
            return {"address": name, "alt": cell.metadata.get("alt", "")}
    return None
