"""An audit, laid out as tables."""

import math
from collections.abc import Mapping, Sequence

import pandas as pd

from ..._proposal.cells import count_cell, numeric_cell, points_cell
from ..._proposal.sheet import DASH, Cell, Sheet
from ..._wording import audits as say
from ..._wording.finding import Finding
from ..._wording.names import Names
from ..._wording.numbers import number, percent
from ..analysis import Analysis
from ..comparison_sheets import caption_of, score_cell, scores_sheet
from ..rows import SystemResult
from ..votes.sheets import worded
from .difficulty import Agreement
from .parts import Part

_WHOLE = "Whole set"
_LABELS = {"item": "Item", "cluster": "Cluster", "stratum": "Stratum", "label": "Difficulty label"}


def _count(value: int | None) -> Cell:
    return Cell(DASH) if value is None else count_cell(value)


def _decimal(value: float | None) -> Cell:
    return Cell(DASH) if value is None or math.isnan(value) else Cell(f"{value:.2f}", value, "0.00")


def _ends(alpha: float) -> tuple[str, str]:
    return f"{percent(1 - alpha, 6)} low", f"{percent(1 - alpha, 6)} high"


def ranks_sheet(
    systems: Sequence[SystemResult], ranks: Mapping[str, tuple[int, int]], analysis: Analysis, names: Names
) -> Sheet:
    scores = scores_sheet(systems, analysis, (), names)
    return Sheet(
        caption_of(analysis, "scores and ranks"),
        (*scores.header[:5], "Best rank", "Worst rank", "Items"),
        tuple(
            (*row[:5], *map(count_cell, (*ranks[system.name], system.items)))
            for row, system in zip(scores.rows, systems, strict=True)
        ),
        worded([say.about_ranks(analysis.score_alpha, analysis.direction.in_doubt)], names),
    )


def parts_sheet(
    parts: Sequence[Part], standing: say.Standing, analysis: Analysis, notes: Sequence[Finding], names: Names
) -> Sheet:
    gaps = [(part.smallest_significant_gap, part.detectable_gap) for part in parts]
    least = min((gap for both in gaps for gap in both if gap), default=1.0)
    rows = tuple(
        (
            Cell(_WHOLE if part.name is None else part.name),
            count_cell(part.items),
            *(
                Cell(DASH) if value is None else numeric_cell(say.coefficient(value, standing.target), value)
                for value in (part.reliability, *(part.reliability_interval or (None, None)))
            ),
            _count(part.items_needed),
            *(Cell(DASH) if gap is None else points_cell(gap, analysis.graded, least, True) for gap in both),
        )
        for part, both in zip(parts, gaps, strict=True)
    )
    units = f"{standing.unit.capitalize()}s"
    needed = f"{units} for {number(standing.target, 6)}"
    header = ("Part", units, "Reliability", *_ends(analysis.score_alpha), needed, "Can show", "Detects")
    footnotes = (
        say.about_reliability(len(analysis.systems), standing.unit, analysis.clustered),
        say.about_size(standing),
        say.about_gaps(analysis.target_power, analysis.graded),
        *notes,
    )
    return Sheet(caption_of(analysis, "what the set resolves"), header, rows, worded(footnotes, names))


def items_sheet(
    table: pd.DataFrame,
    subject: str,
    graded: bool,
    analysis: Analysis,
    notes: Sequence[Finding],
    names: Names,
) -> Sheet:
    labels = [name for name in _LABELS if name in table]
    columns = (
        *([Cell(text) for text in table[name].fillna("")] for name in labels),
        [_decimal(value) for value in table["difficulty"].tolist()],
        [_decimal(value) for value in table["discrimination"].tolist()],
        [score_cell(value, graded) for value in table["mean"].tolist()],
        map(count_cell, table["systems"].tolist()),
        [
            Cell("dead" if dead else "suspect" if suspect else "")
            for dead, suspect in zip(table["dead"], table["suspect"], strict=True)
        ],
    )
    header = (*map(_LABELS.__getitem__, labels), "Difficulty", "Discrimination", "Score", "Systems", "Flag")
    return Sheet(
        caption_of(analysis, subject), header, tuple(zip(*columns, strict=True)), worded(notes, names)
    )


def plain_items_sheet(table: pd.DataFrame) -> Sheet:
    """As `item_table` has it, with nothing above or below, so that it joins to the user's own items."""
    columns = ([_plain(value) for value in table[name].tolist()] for name in table)
    return Sheet("", tuple(table.columns), tuple(zip(*columns, strict=True)))


def _plain(value: str | float | None) -> Cell:
    if isinstance(value, str):
        return Cell(value)
    return Cell("") if value is None or math.isnan(value) else Cell(str(value), value)


def difficulty_sheet(
    agreements: Sequence[Agreement], graded: bool, analysis: Analysis, notes: Sequence[Finding], names: Names
) -> Sheet:
    """A row for each label, so that any number of them fits; a part's first row has its reading."""
    rows = []
    for each in agreements:
        verdict = (*map(_decimal, (each.correlation, each.low, each.high)), Cell(say.READINGS[each.reading]))
        for place, label in enumerate(each.labels):
            part = Cell(_WHOLE if each.stratum is None else each.stratum)
            scores = Cell(label.label), count_cell(label.items), score_cell(label.mean, graded)
            rows.append((part, *scores, *((Cell(""),) * len(verdict) if place else verdict)))
    swapped = [say.out_of_order(each.stratum, *pair) for each in agreements for pair in each.out_of_order]
    header = ("Part", "Label", "Items", "Score", "Correlation", *_ends(analysis.score_alpha), "Reading")
    footnotes = worded((say.about_agreement(), *swapped, *notes), names)
    return Sheet(caption_of(analysis, "difficulty labels against the scores"), header, tuple(rows), footnotes)
