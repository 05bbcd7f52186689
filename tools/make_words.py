"""Make lesson 15's data: definitions from WordNet 3.0, their embeddings, and WordNet's notice.

    uv run --extra words python tools/make_words.py [WORDNET_FOLDER]

The folder holds data.noun and index.sense. Debian's wordnet-base and wordnet-sense-index put them
in /usr/share/wordnet, which is the default.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from knn_teach import DATA
from knn_teach.inputs.large_files import EMBEDDINGS, large_file
from knn_teach.words.model import run_model

KINDS = {  # by the number of WordNet's lexicographer file
    "05": "animal", "06": "artifact", "08": "body", "12": "feeling", "13": "food", "18": "person",
    "20": "plant", "28": "time",
}  # fmt: skip
WORDS_OF_A_KIND = 200
# Not for a projector in a school. The last three are harmless only in WordNet's sense.
UNSUITABLE = re.compile(r"sex|genital|offensive|derogatory|obscene|^(homo|fag|cock)\b")
SENTENCES = [  # what the lesson asks, beside the definitions
    "a hot drink for the morning",
    "sadness after a friend dies",
]


def nouns(folder: Path) -> pd.DataFrame:
    """Each meaning of a common noun, with how often WordNet's tagged texts use it."""
    uses: Counter[str] = Counter()
    for line in (folder / "index.sense").read_text("ascii").splitlines():
        key, offset, _, count = line.split()
        uses[offset] += int(count) * ("%1:" in key)  # 1 marks a noun
    rows = []
    for line in (folder / "data.noun").read_text("ascii").splitlines():
        head, _, gloss = line.partition(" | ")
        if line.startswith(" ") or head.split()[1] not in KINDS:
            continue
        offset, kind, _, _, word, *rest = head.split()
        definition = gloss.partition('"')[0].strip(" ;:")  # examples of use follow in quotes
        is_marked = ";u" in rest  # as slang, a slur or a trade name
        word = word.replace("_", " ")
        if word.islower() and not is_marked and not UNSUITABLE.search(f"{word} {definition}"):
            rows.append((word, definition, KINDS[kind], uses[offset]))
    return pd.DataFrame(rows, columns=["word", "definition", "kind", "uses"])


def commonest(table: pd.DataFrame) -> pd.DataFrame:
    """The most used nouns of each kind, each in its most used meaning."""
    table = table.sort_values("uses", ascending=False, kind="stable")
    table = table.drop_duplicates("word").drop_duplicates("definition")
    return table.groupby("kind").head(WORDS_OF_A_KIND).drop(columns="uses").sort_values("word")


def as_bytes(vectors: np.ndarray) -> np.ndarray:
    """Each vector stretched to fill int8. That keeps its direction, which is all that counts."""
    return (127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).round().astype(np.int8)


def main(folder: str = "/usr/share/wordnet") -> None:
    words = commonest(nouns(Path(folder)))
    words.to_csv(DATA / "words.csv", index=False, lineterminator="\n")
    texts = [*words["definition"], *SENTENCES]
    np.savez_compressed(large_file(EMBEDDINGS), texts=texts, vectors=as_bytes(run_model(texts)))
    notice = re.findall(r"(?m)^  \d+ (.*?) *$", (Path(folder) / "data.noun").read_text("ascii"))
    (DATA / "wordnet_license.txt").write_text("\n".join(notice) + "\n", "ascii")


if __name__ == "__main__":
    main(*sys.argv[1:])
