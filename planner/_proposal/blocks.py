"""The parts of a document, which Word, Markdown and HTML each know how to set. All text is plain."""

from dataclasses import dataclass
from typing import TypeAlias

from .sheet import Sheet


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: str
    lead: str = ""  # set in bold before the text


@dataclass(frozen=True)
class Aside:
    """Small print."""

    text: str


@dataclass(frozen=True)
class Bullets:
    points: tuple[str, ...]


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Chart:
    png: bytes
    caption: str
    description: str  # for those who cannot see it
    file_name: str | None = None  # where Markdown finds it, if it is saved beside the document


Block: TypeAlias = Heading | Paragraph | Aside | Bullets | Code | Chart | Sheet
