"""A notebook as slides, by its cells' slide types. A heading also starts a slide.

The browser does the last step: deck.js carries whatever does not fit over to a further slide.
"""

from copy import copy
from dataclasses import dataclass, field
from html import escape

from bs4 import Tag

from ..lessons import tags
from .render import Lesson, Part, elements

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
TABLE_ROWS, TEXT_LINES = 12, 20  # the most that fit under a title


@dataclass
class Slide:
    title: str
    has_heading: bool = False  # or else it goes on under an earlier one
    opens: bool = False  # the lesson
    blocks: list[Tag] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    step: int = 0

    def add(self, blocks: list[Tag], later: bool = False) -> None:
        """With later, they appear at the next press of a key."""
        self.step += bool(later and blocks and self.blocks)
        for block in blocks:
            block["data-step"] = str(self.step)
            self.blocks.append(block)

    def add_in_turn(self, pictures: list[Tag], later: bool) -> None:
        """Each takes the place of the one before, at a press of a key."""
        [frame] = elements('<div class="steps"></div>')
        self.add([frame], later)
        for number, picture in enumerate(pictures):
            picture["data-step"] = str(self.step + number)
            frame.append(picture)
        self.step += len(pictures) - 1

    def __str__(self) -> str:
        blocks, notes = "".join(map(str, self.blocks)), "".join(self.notes)
        return (
            f'<section class="slide{" opening" * self.opens}"><h2>{self.title}</h2>'
            f'<div class="body">{blocks}</div><aside class="notes">{notes}</aside></section>\n'
        )


def as_slides(lesson: Lesson) -> str:
    slides, section = [Slide(escape(lesson.title))], escape(lesson.title)
    for place, part in enumerate(lesson.parts):
        role = part.cell.metadata.get("slideshow", {}).get("slide_type")
        is_help = not {"hint", "solution", "answer"}.isdisjoint(tags(part.cell))
        if role in ("slide", "subslide") and not is_help:
            is_exercise = "exercise" in tags(part.cell)
            slides.append(Slide(slides[-1].title if is_exercise else section))
        if role == "notes":
            slides[-1].notes += map(str, part.source)
        elif role == "skip":
            continue
        elif part.cell.cell_type == "code":
            add_code(slides[-1], part, role == "fragment")
        else:
            following = {tag for each in lesson.parts[place + 1 :][:1] for tag in tags(each.cell)}
            sets_task = bool(following & {"exercise", "answer"})
            for heading, prose in by_heading(part.source):
                if heading:  # the last slide, if it is still empty, is dropped below
                    slides.append(Slide(heading, has_heading=True, opens=place == 0))
                    section = section if sets_task else heading
                slides[-1].add(unfolded(prose), later=role == "fragment" or is_help)
    return "".join(str(slide) for slide in slides if slide.blocks or slide.has_heading)


def by_heading(blocks: list[Tag]) -> list[tuple[str, list[Tag]]]:
    groups: list[tuple[str, list[Tag]]] = [("", [])]
    for block in blocks:
        if block.name in HEADINGS:
            groups.append((block.decode_contents(), []))
        else:
            groups[-1][1].append(block)
    return groups


def add_code(slide: Slide, part: Part, is_fragment: bool) -> None:
    """A fragment's result comes a step after its code. A picture comes without its code."""
    if len(part.outputs) > 1 and all(block.name == "figure" for block in part.outputs):
        slide.add_in_turn(part.outputs, is_fragment)
    elif any(block.name == "figure" or block.figure for block in part.outputs):
        slide.add(part.outputs, is_fragment)
    else:
        follows_prose = bool(slide.blocks) and slide.blocks[-1].name in ("p", "ul", "ol")
        code = [piece for block in part.source for piece in in_pieces(block)]
        slide.add(code, is_fragment and not follows_prose)
        slide.add([piece for block in part.outputs for piece in in_pieces(block)], is_fragment)


def unfolded(blocks: list[Tag]) -> list[Tag]:
    """A hint, solution or answer as plain blocks under its name, since a key reveals it."""
    result = []
    for block in blocks:
        if block.name == "details" and block.summary:
            name = block.summary.extract().decode_contents()
            for inner in elements(f"<h3>{name}</h3>{block.decode_contents()}"):
                inner.attrs |= block.attrs  # such as where it is shown
                result.append(inner)
        else:
            result += in_pieces(block)
    return result


def in_pieces(block: Tag) -> list[Tag]:
    """A long table or text in pieces that each fit a slide."""
    if len(rows := block.select("tbody > tr")) > TABLE_ROWS:
        pieces = [copy(block) for _ in range(0, len(rows), TABLE_ROWS)]
        for number, piece in enumerate(pieces):
            piece["style"] = "display: inline-block; vertical-align: top; margin-right: 40px"
            for n, row in enumerate(piece.select("tbody > tr")):
                if n // TABLE_ROWS != number:
                    row.decompose()
        return pieces
    text = (
        block if block.name == "pre" else block.pre if block.get("class") == ["highlight"] else None
    )
    if text and len(lines := text.decode_contents().rstrip().split("\n")) > TEXT_LINES:
        chunks = ("\n".join(lines[n : n + TEXT_LINES]) for n in range(0, len(lines), TEXT_LINES))
        style = "output" if text is block else "highlight"
        return elements("".join(f'<pre class="{style}">{chunk}</pre>' for chunk in chunks))
    return [block]
