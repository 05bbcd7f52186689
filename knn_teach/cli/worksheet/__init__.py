"""Write printable worksheets and their key. All their words are in sheet.html.j2."""

from argparse import Namespace
from pathlib import Path

from .. import paper
from .problems import GRID, KS, WEIGHTED_K, draw_problems


def main(arguments: Namespace) -> None:
    folder, seed = paper.prepare(arguments, "worksheets")
    paper.report(write_worksheets(folder, seed, arguments.versions), seed)


def write_worksheets(folder: Path, seed: int, versions: int) -> list[Path]:
    problems = draw_problems(seed, versions)
    facts = {"problems": problems, "grid": GRID, "ks": KS, "weighted_k": WEIGHTED_K}
    return paper.write_pages(folder, ("sheets", "key"), "worksheet/sheet.html.j2", seed, **facts)
