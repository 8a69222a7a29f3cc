"""GitHub-flavoured Markdown."""

import base64
import os
import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from rich.cells import cell_len

from ..blocks import Aside, Block, Bullets, Chart, Code, Heading, Paragraph
from ..sheet import Sheet
from .plain import padded, visible

# An underscore inside a word is never emphasis. The last three would start a link.
_MARKUP = re.compile(r"[\\`*\[\]|~$#{}^]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|@")
_LIST_MARKER = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)](?= |$))")


def render(blocks: Sequence[Block]) -> bytes:
    """A chart with no file of its own is embedded; its data goes last, out of the reader's way."""
    texts = [_block(block, f"chart-{index}") for index, block in enumerate(blocks)]
    texts += [
        f"[chart-{index}]: data:image/png;base64,{base64.b64encode(block.png).decode()}"
        for index, block in enumerate(blocks)
        if isinstance(block, Chart) and block.file_name is None
    ]
    return ("\n\n".join(texts) + "\n").encode()


def _escaped(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", visible(text).strip())
    text = re.sub(r"&(?=\S)", "&amp;", text)
    return text.replace("<", "&lt;").replace(">", "&gt;").replace("\n", "<br>")


def _prose(text: str) -> str:
    return _LIST_MARKER.sub(r"\1\\\2", _escaped(text))


def _block(block: Block, reference: str) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {_escaped(text)}"
        case Paragraph(text, lead):
            return f"**{_escaped(lead)}** {_escaped(text)}" if lead else _prose(text)
        case Aside(text):
            return f"*{_escaped(text)}*"
        case Bullets(points):
            return "\n".join(f"- {_prose(point)}" for point in points)
        case Code(text):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            return f"{fence}\n{visible(text)}\n{fence}"
        case Chart(_, caption, description, file_name):
            source = f"[{reference}]" if file_name is None else f"({quote(os.fsencode(file_name))})"
            return f"![{_escaped(description)}]{source}\n\n{_prose(caption)}"
        case Sheet():
            heading = [f"**{_escaped(block.caption)}**"] if block.caption.strip() else []
            return "\n\n".join([*heading, _table(block), *map(_prose, block.footnotes)])


def _table(sheet: Sheet) -> str:
    header, right_aligned = [_escaped(name) for name in sheet.flat_header], sheet.right_aligned
    body = [
        [f"**{_escaped(cell.text)}**" if cell.strong else _escaped(cell.text) for cell in row]
        for row in sheet.rows
    ]
    widths = [max(3, *map(cell_len, column)) for column in zip(header, *body, strict=True)]

    def line(texts: Iterable[str]) -> str:
        cells = map(padded, texts, widths, right_aligned)
        return f"| {' | '.join(cells)} |"

    rules = [
        ":".rjust(width, "-") if right else ":".ljust(width, "-")
        for width, right in zip(widths, right_aligned, strict=True)
    ]
    return "\n".join(map(line, [header, rules, *body]))
