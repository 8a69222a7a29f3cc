"""A plan's allocation, as a table for a proposal and for whoever labels."""

from dataclasses import dataclass

from .._errors import InputError
from .._planning.plan import Interval, Plan, study_of
from .._planning.scheme_findings import allocation_table
from .._wording.names import KEYWORDS, Names
from .._wording.strata import Allocation, nothing_allocated
from .blocks import Block, Heading
from .cells import numeric_cell
from .explaining import explained
from .exporting import Exportable
from .sheet import Cell, Sheet


def allocation_sheet(allocation: Allocation, caption: str = "") -> Sheet:
    columns = allocation.columns()
    rows = tuple(
        tuple(Cell(text) if value is None else numeric_cell(text, value) for text, value in row)
        for row in zip(*columns.values(), strict=True)
    )
    return Sheet(caption, tuple(columns), rows, (allocation.footnote,))


def allocation_blocks(allocation: Allocation) -> list[Block]:
    return [Heading("Allocation"), allocation_sheet(allocation)]


@dataclass(frozen=True)
class AllocationTable(Exportable):
    answer: Plan | Interval

    def __post_init__(self) -> None:
        if study_of(self.answer).strata is None:
            raise InputError(nothing_allocated())

    def _sheets(self, names: Names = KEYWORDS) -> list[Sheet]:
        title = (self.answer.title or "").strip()
        caption = f"{title}: items to label" if title else "Items to label"
        sheet = allocation_sheet(allocation_table(study_of(self.answer)), caption)
        return [each for each in explained([sheet]) if isinstance(each, Sheet)]
