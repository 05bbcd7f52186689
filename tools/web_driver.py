"""Serve a built site on loopback as a plain static host would, and drive its pages."""

import gzip
import json
import mimetypes
import re
import threading
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import takewhile
from urllib.parse import quote, unquote, urlsplit

from playwright.sync_api import expect

FOLDER = "/a/course/"  # a site must work below a host's root
PATIENCE = 240_000  # milliseconds
SKLEARN = re.compile(r"(?m)^from sklearn")
NOTEBOOK = "jupyterapp.shell.currentWidget"


@cache
def packed(content):
    return gzip.compress(content, 6)


class Files(BaseHTTPRequestHandler):
    """It compresses, and says when a file is unchanged, as GitHub Pages does."""

    protocol_version = "HTTP/1.1"  # or a browser would not use the ETag

    def do_GET(self):
        name = unquote(urlsplit(self.path).path).removeprefix(FOLDER)
        path = self.server.site / (name + "index.html" * (name[-1:] in "/")).lstrip("/")
        if not path.is_file() or any(word in name for word in self.server.lost):
            return self.send_error(404)
        content = path.read_bytes()
        version = f'"{sha256(content).hexdigest()}"'
        is_known = self.headers["If-None-Match"] == version
        body = b"" if is_known else packed(content)
        self.server.sent.append((name, len(body)))
        self.send_response(304 if is_known else 200)
        self.send_header("ETag", version)
        self.send_header(
            "Content-Type", mimetypes.guess_type(path)[0] or "application/octet-stream"
        )
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def host(site):
    """The server has its address, the files that it has sent, and words of files to lose."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Files)
    server.site, server.sent, server.lost = site, [], []
    server.address = f"http://127.0.0.1:{server.server_port}{FOLDER}"
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()


def open_notebook(page, server, path):
    page.goto(f"{server.address}notebooks/index.html?path={quote(path)}")
    wait_for_python(page)


def wait_for_python(page):
    expect(page.locator("#course-bar")).to_have_attribute("data-python", "ready", timeout=PATIENCE)


def cells(page):
    return page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")


def command(page, name):
    """Give one of Jupyter's commands, and wait until it is done."""
    page.evaluate("name => jupyterapp.commands.execute(name).then(() => {})", name)


def edit(page, old, new):
    page.evaluate(
        f"""([old, text]) => {{
            const cell = [...{NOTEBOOK}.model.cells].find(c => c.sharedModel.source.includes(old));
            cell.sharedModel.source = cell.sharedModel.source.replace(old, () => text);
        }}""",
        [old, new],
    )


def run_lesson(page, lesson):
    """Run it in the page's own notebook, after a cell that clears the kernel's variables."""
    reset = {"cell_type": "code", "source": "%reset -f", "metadata": {}, "outputs": []}
    metadata = page.evaluate(f"{NOTEBOOK}.model.metadata")
    content = lesson | {"cells": [reset, *lesson.cells], "metadata": metadata}
    page.evaluate(f"content => {NOTEBOOK}.model.fromJSON(content)", content)
    command(page, "notebook:run-all-cells")


def without_sklearn(lesson, pyodide):
    """If this Pyodide lacks scikit-learn, the lesson only as far as its first import of it."""
    if "scikit-learn" not in json.loads((pyodide / "pyodide-lock.json").read_bytes())["packages"]:
        lesson.cells = list(takewhile(lambda cell: not SKLEARN.search(cell.source), lesson.cells))
    return lesson
