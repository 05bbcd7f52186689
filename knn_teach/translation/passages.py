"""Find the passages of a notebook's text that a reader sees, and put translations in their place.

A passage is a paragraph of Markdown, a picture's description, a comment, or a string that is
marked as _("..."). The notebook gets the string without its mark, and it may be an f-string.
"""

import ast
import io
import re
import tokenize
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any

Translate = Callable[[str], str]

WORD = re.compile(r"[A-Za-z]{2}")
PARAGRAPH = re.compile(r"(?:.*\S.*\n?)+")
MARKED = re.compile(r"""_\(([A-Za-z]*)("{3}|'{3}|["'])(.*)\2\)""", re.DOTALL)
ASSERTION = re.compile(r'(?m)^( *assert .*, | *yield f?)"(.*)"$')
DIRECTIVE = re.compile(r"#+ *(noqa|type:|fmt:|(BEGIN|END) [A-Z ]+$)")  # a comment that a tool reads


def translate_cell(cell: Any, translate: Translate) -> None:
    in_source = in_code if cell.cell_type == "code" else in_markdown
    cell.source = in_source(cell.source, translate)
    if "alt" in cell.metadata:
        cell.metadata.alt = translate(cell.metadata.alt)


def in_markdown(text: str, translate: Translate) -> str:
    def paragraph(match: re.Match[str]) -> str:
        passage = match[0].rstrip("\n")
        return (translate(passage) if WORD.search(passage) else passage) + match[0][len(passage) :]

    return PARAGRAPH.sub(paragraph, text)


def in_code(code: str, translate: Translate) -> str:
    parsable = code.replace("${", "+{")  # a template's ${name} becomes Python of the same length
    pieces, done = [], 0
    for start, stop in sorted(code_passages(parsable)):
        if marked := MARKED.fullmatch(code, start, stop):
            prefix, quote, text = marked.groups()
            pieces += [code[done:start], prefix, quote, translate(text), quote]
        else:
            pieces += [code[done:start], translate(code[start:stop])]
        done = stop
    return "".join([*pieces, code[done:]])


def in_assertions(code: str, translate: Translate) -> str:
    """Translate only the strings that end one-line assert and yield statements."""
    return ASSERTION.sub(lambda match: f'{match[1]}"{translate(match[2])}"', code)


def code_passages(code: str) -> Iterator[tuple[int, int]]:
    """Where each marked string starts and stops, and each comment after its #."""
    lines = code.splitlines(keepends=True)
    starts = [0, *accumulate(map(len, lines))]

    def position(line: Any, byte: Any) -> int:
        return starts[line - 1] + len(lines[line - 1].encode()[:byte].decode())

    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        is_comment = token.type == tokenize.COMMENT and not DIRECTIVE.match(token.string)
        if is_comment and WORD.search(token.string):
            stop = starts[token.end[0] - 1] + token.end[1]
            yield stop - len(token.string.lstrip("# ")), stop
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "_":
            start = position(node.lineno, node.col_offset)
            yield start, position(node.end_lineno, node.end_col_offset)
