"""Run the sentence model all-MiniLM-L6-v2. This needs the extra "words", and one download."""

from functools import cache
from typing import Any

import numpy as np

from ..translation import _

REPOSITORY = "Xenova/all-MiniLM-L6-v2"  # the model in ONNX form, which runs without PyTorch
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"  # the one that made the bundled vectors
FEATURES = 384
BATCH = 32  # texts at once, which bounds the memory


def run_model(texts: list[str]) -> np.ndarray:
    """The mean of the vectors that the model gives to the pieces of each text."""
    tokenizer, session = load_model()
    means = []
    for start in range(0, len(texts), BATCH):
        encodings = tokenizer.encode_batch(texts[start : start + BATCH])
        pieces = np.array([each.ids for each in encodings], dtype=np.int64)
        is_text = np.array([each.attention_mask for each in encodings], dtype=np.int64)
        inputs = {"input_ids": pieces, "attention_mask": is_text, "token_type_ids": 0 * pieces}
        vectors = session.run(None, inputs)[0]  # (texts, pieces, features)
        means.append((vectors * is_text[..., None]).sum(axis=1) / is_text.sum(axis=1)[:, None])
    return np.concatenate(means)


@cache
def load_model() -> tuple[Any, Any]:
    try:
        from huggingface_hub import hf_hub_download
        from onnxruntime import InferenceSession
        from tokenizers import Tokenizer
    except ImportError:
        problem = _(
            "Only the lesson's own sentences come with their embeddings. For any other, start "
            "JupyterLab again with `--extra words` after `uv run` in your usual command, or run "
            '`pip install ".[words]"` in the course\'s folder. The first use downloads 90 MB. '
            "The course's web site cannot run the model."
        )
        raise ImportError(problem) from None
    try:
        files = [
            hf_hub_download(REPOSITORY, name, revision=REVISION)
            for name in ("tokenizer.json", "onnx/model.onnx")
        ]
    except Exception as error:  # its HTTP library's errors share no class with the system's
        problem = _(
            "The model {model} could not be downloaded ({cause}). Its first use needs a network. "
            "If Hugging Face is blocked where you are, put a mirror's address in the environment "
            "variable HF_ENDPOINT, and start JupyterLab again."
        )
        cause = str(error.__cause__ or error).strip().partition("\n")[0] or type(error).__name__
        raise ConnectionError(problem.format(model=REPOSITORY, cause=cause)) from None
    tokenizer = Tokenizer.from_file(files[0]).compile()  # it pads or cuts each text to 128 pieces
    return tokenizer, InferenceSession(files[1], providers=["CPUExecutionProvider"])
