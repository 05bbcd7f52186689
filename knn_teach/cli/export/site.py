"""The folder of exported files. It replaces only files of ours."""

import re
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape, unescape
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, PackageLoader
from pygments.formatters import HtmlFormatter

from ...translation import LANGUAGES, _, language
from ..lessons import CourseError, write
from ..secrecy import HANDOUT, KEY, kind_of

TEMPLATES = Environment(loader=PackageLoader(__package__, "."), autoescape=True)
NAVIGATION = re.compile(r'<nav class="lessons">.*?</nav>', re.DOTALL)
FORMULA, MATHJAX = 'class="formula', "mathjax.js.gz"
INDEX_NAMES = ("index", "lessons")  # the second, if the user has an index of their own


def is_ours(path: Path) -> bool:
    return kind_of(path) in (HANDOUT, KEY, "index")


@dataclass
class Site:
    folder: Path
    is_slides: bool
    is_key: bool

    def path(self, stem: str) -> Path:
        return self.folder / (stem + (".slides.html" if self.is_slides else ".html"))

    def is_free(self, stem: str) -> bool:
        return not self.path(stem).exists() or is_ours(self.path(stem))

    def check(self, stems: Iterable[str]) -> None:
        """Refuse before any work is done."""
        for stem in stems:
            if stem in INDEX_NAMES or not self.is_free(stem):
                raise CourseError(f"{self.path(stem)} is not ours to replace. Give another --out.")
        if not any(map(self.is_free, INDEX_NAMES)):
            raise CourseError(f"{self.path('index')} is not ours to replace. Give another --out.")

    def existing(self) -> dict[str, str]:
        """The title of each lesson's file that is already here, by its stem."""
        titles, ending = {}, self.path("").name
        for path in sorted(self.folder.glob(f"*{ending}")):
            stem = path.name.removesuffix(ending)
            if (
                stem not in INDEX_NAMES
                and stem[0] != "."
                and not stem.endswith(".slides")
                and is_ours(path)
            ):
                title = re.search("<title>(.*?)</title>", path.read_text("utf-8"))
                titles[stem] = unescape(title[1] if title else stem).removeprefix(_("Answer key: "))
        return titles

    def links(self, stems: Iterable[str]) -> dict[str, str]:
        return {stem: self.path(stem).name for stem in [*self.existing(), *stems]}

    def write(self, pages: dict[str, tuple[str, str]]) -> Path:
        """Write pages, given as titles and bodies, and an index of all that are now here."""
        titles = dict(
            sorted((self.existing() | {stem: page[0] for stem, page in pages.items()}).items())
        )
        index = self.path(next(filter(self.is_free, INDEX_NAMES)))
        links = [f'<a href="{quote(self.path(stem).name)}">' for stem in titles]
        for place, stem in enumerate(titles):
            if stem in pages:
                html = self.render(*pages[stem], self.is_slides)
            else:  # its neighbors may be new
                html = self.path(stem).read_text("utf-8")
            every, previous, following = _("All lessons"), _("Previous"), _("Next")
            steps = [f'<a href="{index.name}">{every}</a>']
            steps[:0] = [f"{link}← {previous}</a>" for link in links[:place][-1:]]
            steps += [f"{link}{following} →</a>" for link in links[place + 1 :][:1]]
            navigation = f'<nav class="lessons">{" ".join(steps)}</nav>'
            write(self.path(stem), NAVIGATION.sub(navigation, html).encode())
        entries = [
            f"<p>{link}{escape(title)}</a></p>" for link, title in zip(links, titles.values())
        ]
        course = _("A course on k-nearest neighbors")
        html = self.render(course, f"<h1>{course}</h1>{''.join(entries)}", is_slides=False)
        write(index, NAVIGATION.sub("", html).encode())
        return index

    def render(self, title: str, body: str, is_slides: bool) -> str:
        colors = HtmlFormatter().get_style_defs(".highlight")
        facts = {"is_slides": is_slides, "is_key": self.is_key, "colors": colors}
        if FORMULA in body:
            facts["mathjax"] = b64encode((Path(__file__).parent / MATHJAX).read_bytes()).decode()
        page = TEMPLATES.get_template("page.html.j2")
        return page.render(facts, title=title, body=body, language=LANGUAGES[language()], _=_)
