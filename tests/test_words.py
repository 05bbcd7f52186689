"""The bundled embeddings. tests/extras/words runs the model itself."""

import sys

import numpy as np
import pandas as pd
import pytest

from knn_teach import DATA, embed
from knn_teach.inputs.large_files import EMBEDDINGS, large_file
from knn_teach.words import model


@pytest.fixture(autouse=True)
def without_the_extra(monkeypatch):
    model.load_model.cache_clear()
    monkeypatch.setitem(sys.modules, "onnxruntime", None)


def test_every_definition_is_bundled_in_under_a_megabyte():
    words = pd.read_csv(DATA / "words.csv")
    assert words["word"].is_unique and words["kind"].value_counts().tolist() == [200] * 8
    assert np.allclose(np.linalg.norm(embed(words["definition"]), axis=1), 1)
    assert large_file(EMBEDDINGS).stat().st_size < 10**6
    assert "Princeton University" in (DATA / "wordnet_license.txt").read_text("utf-8")


def test_a_new_sentence_says_what_to_install():
    with pytest.raises(ImportError, match="--extra words"):
        embed(["a hot drink for the morning", "a cold one for the evening"])


@pytest.mark.parametrize("text", ["", " ", "?!"])
def test_a_text_with_no_words_is_refused(text):
    with pytest.raises(ValueError, match="has no words"):
        embed(text)


@pytest.mark.parametrize("texts", [7, ["a hot drink for the morning", np.nan]])
def test_anything_but_text_is_named(texts):
    with pytest.raises(ValueError, match="embed takes text"):
        embed(texts)
