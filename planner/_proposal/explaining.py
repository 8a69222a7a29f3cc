"""A document with each technical term explained under the block that first uses it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from .._wording.glossary import Glossary
from .blocks import Aside, Block, Bullets, Chart, Paragraph
from .sheet import Sheet


def _words(block: Block) -> str:
    match block:
        case Paragraph(text, lead):
            return f"{lead} {text}"
        case Bullets(points):
            return " ".join(points)
        case Chart():
            return block.caption
        case Sheet():
            cells = (cell.text for row in block.rows for cell in row)
            return " ".join([block.caption, block.spanner, *block.header, *cells, *block.footnotes])
    return ""


def explained(blocks: Iterable[Block]) -> Iterator[Block]:
    glossary = Glossary()
    for block in blocks:
        meanings = " ".join(glossary.new_in(_words(block)))
        if meanings and isinstance(block, Sheet):
            yield replace(block, footnotes=(*block.footnotes, meanings))
        else:
            yield from (block, Aside(meanings)) if meanings else (block,)
