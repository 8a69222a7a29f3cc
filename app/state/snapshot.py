"""All that a link holds, and that Back returns to."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from .draft import Draft

NO_COLUMNS = "none"


@dataclass(frozen=True)
class TableSetup:
    """Just what the user chose. What is empty, or not on offer for a plan, follows that plan."""

    cells: str = ""  # a question
    rows: str = ""  # an input's name
    columns: str = ""  # an input's name, or NO_COLUMNS
    lists: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by slot: each value as typed


class Snapshot(NamedTuple):
    draft: Draft
    view: str = ""  # empty for the one that suits the question
    table: TableSetup = TableSetup()
