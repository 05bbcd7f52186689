"""A lesson's cells as HTML that needs no network: its pictures are inside it."""

import json
import mimetypes
from base64 import b64decode, b64encode
from dataclasses import dataclass
from html import escape
from io import BytesIO
from itertools import product
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from nbconvert.filters import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from PIL import Image
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ...plots.replay import record
from ..lessons import CourseError, tags

NOT_ON_PAPER = {"answer": "answer", "screen-only": "on screen"}  # by tag; page.css hides them


@dataclass
class Part:
    """A cell, with its prose or code and then its outputs."""

    cell: NotebookNode
    source: list[Tag]
    outputs: list[Tag]


@dataclass
class Lesson:
    title: str
    parts: list[Part]

    def as_page(self) -> str:
        return "\n".join(str(tag) for part in self.parts for tag in part.source + part.outputs)


class WithFormulas(IPythonRenderer):
    """Each formula stays as LaTeX, for formulas.js."""

    def inline_math(self, body: str) -> str:
        return f'<span class="formula">{escape(body)}</span>'

    def block_math(self, body: str) -> str:
        return f'<span class="formula block">{escape(body)}</span>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")


def elements(html: str) -> list[Tag]:
    soup = BeautifulSoup(html, "html.parser")
    nodes = [
        node for node in soup.children if type(node).__name__ != "Comment" and str(node).strip()
    ]
    return [node if isinstance(node, Tag) else node.wrap(soup.new_tag("p")) for node in nodes]


def data_address(mime: str, content: bytes) -> str:
    return f"data:{mime};base64,{b64encode(content).decode()}"


@dataclass
class Renderer:
    path: Path
    links: dict[str, str]  # the exported file of each lesson that has one
    budget: float  # bytes for each playground

    def lesson(self, notebook: NotebookNode) -> Lesson:
        parts = []
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                parts.append(Part(cell, self.markdown(cell.source, cell.get("attachments")), []))
            elif cell.cell_type == "code":
                code = elements(highlight(cell.source, PythonLexer(), HtmlFormatter()))
                outputs = "".join(self.output(output, cell) for output in cell.outputs)
                parts.append(Part(cell, code, elements(outputs)))
        for part in parts:
            for block, tag in product(part.source, NOT_ON_PAPER.keys() & tags(part.cell)):
                block["data-shown"] = NOT_ON_PAPER[tag]
        headings = (tag.get_text() for part in parts for tag in part.source if tag.name == "h1")
        return Lesson(next(headings, self.path.stem), parts)

    def markdown(self, source: str, attachments: Any = None) -> list[Tag]:
        renderer = WithFormulas(escape=False, exclude_anchor_links=True, attachments=attachments)
        soup = BeautifulSoup(MarkdownWithMath(renderer).render(source), "html.parser")
        for order in soup.select(".notebook-only"):
            order.decompose()
        for image in soup.select("img[src]"):
            image["src"] = self.embedded(str(image["src"]), attachments or {})
        for link in soup.select("a[href]"):
            address = urlsplit(str(link["href"]))
            if not address.netloc and address.path.endswith(".ipynb"):
                file = self.links.get(Path(unquote(address.path)).stem)
                link.attrs.update(href=quote(file)) if file else link.unwrap()
        for image in soup.select("p > img:only-child"):
            if image.parent and not image.parent.text.strip():
                image.parent.name = "figure"
        return [
            tag for tag in elements(str(soup)) if tag.name != "p" or tag.text.strip() or tag.find()
        ]

    def embedded(self, address: str, attachments: Any) -> str:
        for mime, content in attachments.get(address.removeprefix("attachment:"), {}).items():
            return data_address(mime, b64decode(content))
        if address.startswith("data:"):
            return address
        if urlsplit(address).netloc:
            print(f"Note: {address} needs a network. To carry it along, save it and link to that.")
            return address
        file = self.path.parent / unquote(urlsplit(address).path)
        mime = mimetypes.guess_type(file)[0] or ""
        if not (mime.startswith("image/") and file.is_file()):
            raise CourseError(f"{self.path.name} shows the image {address}, which is not there.")
        return data_address(mime, file.read_bytes())

    def output(self, output: NotebookNode, cell: NotebookNode) -> str:
        data, alt = output.get("data", {}), cell.metadata.get("alt", "A figure")
        if live := output.get("metadata", {}).get("knn_teach"):
            return self.live_picture(live, data, cell)
        for mime in "image/svg+xml", "image/png", "image/jpeg":
            if mime in data:
                content = data[mime].encode() if "svg" in mime else b64decode(data[mime])
                return figure(data_address(mime, content), alt)
        if "text/html" in data:
            return f'<div class="output">{data["text/html"]}</div>'
        if text := data.get("text/markdown") or data.get("text/latex"):
            return f'<div class="output">{"".join(map(str, self.markdown(text)))}</div>'
        error = f"{output.ename}: {output.evalue}" if output.output_type == "error" else ""
        text = output.get("text") or data.get("text/plain") or error
        return f'<pre class="output">{escape(strip_ansi(text).rstrip())}</pre>'

    def live_picture(self, live: Any, data: Any, cell: NotebookNode) -> str:
        """A playground is replayed. Any other is a still, without its order to run the cell."""
        alt = cell.metadata.get("alt", "A live picture")
        if live["replay"]:
            menus = cell.metadata.get("menus", list(live["replay"]["settings"]))
            recording = record(live["replay"], menus, self.budget)
            first = recording["frames"][recording["first"]]
            script = json.dumps(recording).replace("<", "\\u003c")
            return (
                f'<div class="replay">{figure(first["picture"], alt)}<div class="controls">'
                f'<p role="status">{escape(first["tally"])}</p></div>'
                f'<script type="application/json">{script}</script></div>'
            )
        still = Image.open(BytesIO(b64decode(data["image/png"])))
        still.crop((0, 0, still.width, live["height"])).save(png := BytesIO(), "png")
        caption = f'<pre class="output">{escape(data["text/plain"])}</pre>'
        return figure(data_address("image/png", png.getvalue()), alt) + caption


def figure(address: str, alt: str) -> str:
    return f'<figure><img src="{address}" alt="{escape(alt)}"></figure>'
