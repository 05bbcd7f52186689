"""The sentence model itself. This needs the extra "words" and, the first time, a network."""

import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import guards
import numpy as np
import pandas as pd

from knn_teach import DATA, embed
from knn_teach.cli import execute, lessons
from knn_teach.words.model import run_model


def test_the_bundled_vectors_are_the_models():
    definitions = pd.read_csv(DATA / "words.csv")["definition"][::20].tolist()
    fresh = run_model(definitions)
    cosines = (embed(definitions) * fresh).sum(axis=1) / np.linalg.norm(fresh, axis=1)
    assert cosines.min() > 0.9995


def test_odd_texts_get_a_vector_that_does_not_depend_on_the_others():
    texts = ["早上喝的热饮", "a word " * 5000, "a hot drink for the morning", "a cat"]
    together = embed(texts)
    assert np.allclose(together, np.vstack([embed(text) for text in texts]), atol=1e-5)
    assert np.allclose(np.linalg.norm(together, axis=1), 1)


def test_the_lesson_finds_a_word_for_the_readers_own_sentence():
    notebook = lessons.read(path := lessons.LESSONS[14])
    [cell] = [cell for cell in guards.code_cells(notebook) if "my_sentence =" in cell.source]
    cell.source = cell.source.replace("sadness after a friend dies", "it makes honey and stings")
    notebook.cells = notebook.cells[: notebook.cells.index(cell) + 1]
    execute.run({path: notebook}, lambda *_: None)
    assert "bee'" in guards.text_of(cell).partition("embeddings:")[2]


class Blocked(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_error(403)

    do_GET = do_HEAD


def test_a_failed_download_gives_its_cause_and_says_how_to_name_a_mirror(tmp_path):
    program = (
        "import knn_teach\ntry: knn_teach.embed('a cat')\nexcept ConnectionError as e: print(e)"
    )
    with HTTPServer(("127.0.0.1", 0), Blocked) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        mirror = {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "HF_HUB_CACHE": tmp_path}
        printed = subprocess.check_output([sys.executable, "-c", program], env=os.environ | mirror)
        server.shutdown()
    assert b"403" in printed and b"HF_ENDPOINT" in printed
