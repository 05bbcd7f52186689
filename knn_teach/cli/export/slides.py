"""A lesson as lecture slides. The prose is on the slide, and in the notes too.

The browser does the last step: deck.js carries whatever does not fit over to a further slide.
"""

import re
from base64 import b64decode
from copy import copy
from dataclasses import dataclass, field
from html import escape
from io import BytesIO

import numpy as np
from bs4 import Tag
from PIL import Image

from ..lessons import tags
from .render import Lesson, Part, elements

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
WORDS = 32  # as many as fit beside a picture
TABLE_ROWS, TEXT_LINES = 12, 20  # the most that fit under a title
SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!vs)[.?!][)）”\"]?(?:\s+|$)|[。？！][)）”]?\s*")
WORD = re.compile(
    r"[\u4e00-\u9fff]{1,2}|[^\s\u4e00-\u9fff\u3000-\u303f\uff00-\uffef]+"
)  # Chinese has no spaces
QUESTION = re.compile(r"[?？][)）”\"]?\s*$")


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

    def ends_in_prose(self) -> bool:
        return bool(self.blocks) and self.blocks[-1].name in ("p", "ul", "ol")

    def open_question(self) -> list[Tag]:
        """The last sentence, if it asks something and has had no answer."""
        prose = [block for block in self.blocks if block.name == "p"][-1:]
        return [sentences(block)[-1] for block in prose if QUESTION.search(block.get_text())]

    def __str__(self) -> str:
        blocks, notes = "".join(map(str, self.blocks)), "".join(self.notes)
        return (
            f'<section class="slide{" opening" * self.opens}"><h2>{self.title}</h2>'
            f'<div class="body">{blocks}</div><aside class="notes">{notes}</aside></section>\n'
        )


def as_slides(lesson: Lesson) -> str:
    slides, section = [Slide(escape(lesson.title))], escape(lesson.title)
    for place, part in enumerate(lesson.parts):
        role = role_of(part)
        is_help = not {"hint", "solution", "answer"}.isdisjoint(tags(part.cell))
        if role in ("slide", "subslide") and not is_help:
            is_exercise = "exercise" in tags(part.cell)
            slides.append(Slide(slides[-1].title if is_exercise else section))
        if role == "notes":
            slides[-1].notes += map(str, part.source)
        elif role == "skip":
            continue
        elif part.cell.cell_type == "code":
            add_code(slides, part, role == "fragment")
        else:
            following = {tag for each in lesson.parts[place + 1 :][:1] for tag in tags(each.cell)}
            sets_task = bool(following & {"exercise", "answer"})
            for heading, prose in by_heading(part.source):
                if heading:  # the last slide, if it is still empty, is dropped below
                    slides.append(Slide(heading, has_heading=True, opens=place == 0))
                    section = section if sets_task else heading
                slides[-1].notes += [
                    str(block).replace("<details>", "<details open>") for block in prose
                ]
                is_whole = sets_task or is_help or slides[-1].opens
                shown = prose if is_whole else for_a_slide(prose, lesson, place)
                slides[-1].add(unfolded(shown), later=role == "fragment" or is_help)
    for slide in slides:
        cover_title(slide)
    return "".join(str(slide) for slide in slides if slide.blocks or slide.has_heading)


def role_of(part: Part) -> str | None:
    return part.cell.metadata.get("slideshow", {}).get("slide_type")


def has_picture(part: Part) -> bool:
    return any(block.name == "figure" or block.figure for block in part.outputs)


def for_a_slide(prose: list[Tag], lesson: Lesson, place: int) -> list[Tag]:
    """Beside a picture, prose comes in pieces that each leave it room."""
    before = [part for part in lesson.parts[:place] if role_of(part) != "skip"][-1:]
    after = [part for part in lesson.parts[place + 1 :] if role_of(part) != "skip"][:1]
    leads = any(has_picture(part) and role_of(part) != "slide" for part in after)
    follows = any(map(has_picture, before)) and role_of(lesson.parts[place]) != "slide"
    if not (leads or follows):
        return prose
    return [piece for block in prose for piece in short_paragraphs(block, from_end=leads)]


def short_paragraphs(block: Tag, from_end: bool) -> list[Tag]:
    """A paragraph as several, with the one nearest to the picture filled first."""
    if block.name != "p":
        return [block]
    step, groups = -1 if from_end else 1, list[list[Tag]]()
    for sentence in sentences(block)[::step]:
        if not groups or sum(count_words(s.get_text()) for s in [*groups[-1], sentence]) > WORDS:
            groups.append([])
        groups[-1].append(sentence)
    texts = ("".join(each.decode_contents() for each in group[::step]) for group in groups[::step])
    return [elements(f"<p>{text}</p>")[0] for text in texts]


def by_heading(blocks: list[Tag]) -> list[tuple[str, list[Tag]]]:
    groups: list[tuple[str, list[Tag]]] = [("", [])]
    for block in blocks:
        if block.name in HEADINGS:
            groups.append((block.decode_contents(), []))
        else:
            groups[-1][1].append(block)
    return groups


def add_code(slides: list[Slide], part: Part, is_fragment: bool) -> None:
    """Code appears with its question, and its result at the next key. A picture has no code."""
    slide = slides[-1]
    later = is_fragment and not slide.ends_in_prose()
    if has_picture(part):
        if not slide.blocks and len(slides) > 1:
            slide.add(slides[-2].open_question())
        slide.add(part.outputs, later)
    else:
        slide.add([piece for block in part.source for piece in in_pieces(block)], later)
        slide.add([piece for block in part.outputs for piece in in_pieces(block)], is_fragment)


def count_words(text: str) -> int:
    return len(WORD.findall(text))


def sentences(paragraph: Tag) -> list[Tag]:
    """A paragraph cut after each sentence, but never inside bold text, code or a link."""
    pieces = [""]
    for node in paragraph.children:
        if isinstance(node, Tag):
            pieces[-1] += str(node)
            pieces += [""] * bool(node.name == "strong" and node.get_text()[-1:] in ".?!。？！")
        else:
            marked = SENTENCE_END.sub(lambda end: end[0] + "\0", node.output_ready())  # type: ignore[attr-defined]
            first, *rest = marked.split("\0")
            pieces = [*pieces[:-1], pieces[-1] + first, *rest]
    joined: list[str] = []
    for piece in filter(str.strip, pieces):  # what is in parentheses stays together
        is_open = joined and sum(map(joined[-1].count, "(（")) > sum(map(joined[-1].count, ")）"))
        joined.append((joined.pop() if is_open else "") + piece)
    return [elements(f"<p>{piece}</p>")[0] for piece in joined]


def unfolded(blocks: list[Tag]) -> list[Tag]:
    """A hint, solution or answer as plain blocks under its name, since a key reveals it."""
    result = []
    for block in blocks:
        if block.name == "details" and block.summary:
            name = block.summary.extract().decode_contents()
            result += elements(f'<h3 class="help">{name}</h3>{block.decode_contents()}')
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


def cover_title(slide: Slide) -> None:
    """A figure's title states its point. Under a question, hide it until the answer."""
    for before, block in zip(slide.blocks, slide.blocks[1:]):
        is_asked = before.name == "p" and QUESTION.search(before.get_text())
        if is_asked and block.name == "figure" and block.img:
            kind, _, content = str(block.img["src"]).partition(",")
            if "png" in kind and (share := title_share(Image.open(BytesIO(b64decode(content))))):
                block["data-title"] = f"{share:.2%}"


def title_share(picture: Image.Image) -> float:
    """How much of its height a line of text at the very top takes, if a blank strip follows it."""
    has_ink = np.asarray(picture.convert("L")).min(axis=1) < 250
    start = int(has_ink.argmax())
    stop = start + int(has_ink[start:].argmin())
    return (stop + 2) / len(has_ink) if 8 < stop - start < 30 else 0
