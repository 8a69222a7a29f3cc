"""Users' text, made safe to show."""

import re
from collections.abc import Sequence

from rich.cells import cell_len

from ..blocks import Block, Chart, Paragraph
from ..sheet import Sheet

_LINE_BREAK = re.compile("\r\n|[\r\x85\u2028\u2029]")
# Controls drive terminals and corrupt XML; direction overrides reorder the numbers that follow them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def visible(text: str) -> str:
    r"""Lines end in \n, and what cannot be shown is spelled out, such as \x1b."""
    text = _LINE_BREAK.sub("\n", text).replace("\t", " ")
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    return visible(text).replace("\n", " ")


def padded(text: str, width: int, right: bool) -> str:
    """By the width on screen, where many Asian characters take two columns."""
    padding = " " * (width - cell_len(text))
    return padding + text if right else text + padding


def title_of(blocks: Sequence[Block]) -> str:
    first = next(block for block in blocks if not isinstance(block, Paragraph))
    return one_line(first.caption if isinstance(first, Sheet | Chart) else getattr(first, "text", ""))
