"""What `audit` returns."""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

import pandas as pd

from ..._errors import InputError
from ..._proposal.blocks import Block, Bullets, Chart, Heading, Paragraph
from ..._proposal.exporting import TABLE_FORMATS, Exportable, written
from ..._proposal.sheet import Sheet
from ..._proposal.suffixes import checked_suffix
from ..._wording import audits as say
from ..._wording.finding import Finding
from ..._wording.names import KEYWORDS, Names
from ..analysis import Analysis
from ..rows import SystemResult
from ..votes.separating import Separation
from ..votes.sheets import ratings_sheet, separating_sheets
from .difficulty import Agreement
from .parts import Part
from .sheets import difficulty_sheet, items_sheet, parts_sheet, plain_items_sheet, ranks_sheet

ITEM_FORMATS = {suffix: TABLE_FORMATS[suffix] for suffix in (".csv", ".xlsx")}
_ITEMS_SHOWN = 10


class Context(NamedTuple):
    """What the words and pictures need beyond the public fields."""

    analysis: Analysis
    lead: tuple[tuple[Finding, ...], ...]  # in paragraphs
    whole: Part
    standing: say.Standing
    methods: tuple[Finding, ...]
    about_items: tuple[Finding, ...] = ()
    about_labels: tuple[Finding, ...] = ()
    graded_items: bool = False  # F1 is graded, but its items are right or wrong
    items_saved: str | None = None  # the file that has every item

    @property
    def of_votes(self) -> bool:
        return self.standing.unit == "vote"


@dataclass(frozen=True, kw_only=True)
class Audit(Exportable):
    """Whether a set would give the same ranking again. It prints, and saves like a table.

    For votes, `items` and `items_needed` count votes, each model's `mean` is its rating, and `item_table` is
    empty.
    """

    advice: str  # what to do next
    reliability: float
    reliability_interval: tuple[float, float]
    target_reliability: float
    items: int
    items_needed: int | None  # in all, to reach the target; None if no number would
    items_needed_interval: tuple[int | None, int | None]
    smallest_significant_gap: float | None  # of one typical pair, compared alone
    detectable_gap: float | None
    models: tuple[SystemResult, ...]  # the best first
    ranks: dict[str, tuple[int, int]]  # the best and the worst, which hold all at once
    strata: tuple[Part, ...] = ()
    difficulty: tuple[Agreement, ...] = ()  # in the whole set, then in each stratum
    votes_needed: tuple[Separation, ...] = ()
    notes: tuple[str, ...]
    item_table: pd.DataFrame = field(repr=False, compare=False)
    _context: Context = field(repr=False, compare=False)

    _saves_charts = True

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data, as `planner audit --json` prints it."""
        fields = {name: value for name, value in vars(self).items() if name not in ("item_table", "_context")}
        direction, table = self._context.analysis.direction, self.item_table
        plain: dict[str, Any] = json.loads(json.dumps(fields, default=asdict))
        return plain | {
            "lower_is_better": None if direction.in_doubt else direction.lower_is_better,
            "item_table": table.astype(object).where(table.notna(), None).to_dict("records"),
        }

    def _lead(self, names: Names = KEYWORDS) -> list[str]:
        return [" ".join(each.text(names) for each in paragraph) for paragraph in self._context.lead]

    def _sheets(self, names: Names = KEYWORDS) -> list[Sheet]:
        return self._tables(self._context.analysis, names, every_item=False)

    def _data_sheets(self, names: Names = KEYWORDS) -> list[Sheet]:
        return self._tables(self._context.analysis, names, every_item=True)

    def _tables(self, analysis: Analysis, names: Names, every_item: bool) -> list[Sheet]:
        context = self._context
        parts = parts_sheet((context.whole, *self.strata), context.standing, analysis, analysis.notes, names)
        if context.of_votes:
            ratings = ratings_sheet(self.models, self.ranks, analysis, (), names)
            return [ratings, *separating_sheets(self.votes_needed, analysis, names), parts]
        sheets = [ranks_sheet(self.models, self.ranks, analysis, names), parts]
        if self.difficulty:
            sheets.append(
                difficulty_sheet(self.difficulty, context.graded_items, analysis, context.about_labels, names)
            )
        table, subject, notes = self.item_table, "items", context.about_items
        if not every_item and len(table) > _ITEMS_SHOWN:
            order = table.sort_values(["suspect", "discrimination"], ascending=[False, True], kind="stable")
            table, subject = order[:_ITEMS_SHOWN], "the items that discriminate worst"
            notes += (say.more_items(context.items_saved),)
        return [*sheets, items_sheet(table, subject, context.graded_items, analysis, notes, names)]

    def _charts(self) -> list[Chart]:
        from .picture import ranks_chart  # Matplotlib is slow to load

        return [ranks_chart(self.ranks, self._context.analysis.score_alpha)]

    def _report(self, names: Names = KEYWORDS) -> list[Block]:
        analysis, (advice, *rest) = self._context.analysis, self._lead(names)
        caveats = tuple(note.text(names) for note in analysis.notes)
        return [
            Heading((analysis.title or "").strip() or "Audit of an evaluation set", 1),
            Heading("What to do next"),
            Paragraph("", lead=advice),
            *map(Paragraph, rest),
            *self._charts(),
            Heading("Results"),
            *self._tables(replace(analysis, title=None, notes=()), names, every_item=False),
            *((Heading("Caveats"), Bullets(caveats)) if caveats else ()),
            Heading("Methods"),
            Paragraph(" ".join(map(str, self._context.methods))),
        ]


def items_file(audit: Audit, suffix: str, names: Names) -> bytes:
    """The table of every item, alone."""
    context: Context = vars(audit)["_context"]
    if context.of_votes:
        raise InputError(say.votes_have_no_items())
    return written(
        [plain_items_sheet(audit.item_table)], checked_suffix(suffix, ITEM_FORMATS, "table of items")
    )


def with_items_in(audit: Audit, file: str) -> Audit:
    """Its words then point to that file."""
    return replace(audit, _context=vars(audit)["_context"]._replace(items_saved=file))
