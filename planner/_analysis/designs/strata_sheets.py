"""Strata, laid out as tables."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from ..._proposal.sheet import Cell, Sheet
from ..._wording import compared_strata as say
from ..._wording.names import KEYWORDS
from ..._wording.numbers import percent, smallest_gap
from ..analysis import Analysis
from ..comparison_sheets import caption_of, count_cell, gaps_sheet, score_cell, scores_sheet
from ..rows import PairResult
from .account import same_pair
from .rows import StratumResult

_MOST_COLUMNS, _WIDEST = 5, 56  # of scores; and the letters in their headings that a page has room for


def _weight(row: StratumResult) -> Cell:
    return Cell(percent(row.weight), row.weight, "0.0%")


def brief(
    rows: Sequence[StratumResult], order: Sequence[str], focus: PairResult | None, analysis: Analysis
) -> tuple[Sheet, ...]:
    """Scores side by side, and the gap that bears most on the choice."""
    return _side_by_side(rows, order, focus, analysis), *(_one_gap(rows, focus, analysis) if focus else ())


def _side_by_side(
    rows: Sequence[StratumResult], order: Sequence[str], focus: PairResult | None, analysis: Analysis
) -> Sheet:
    cells = {
        (row.name, each.name): replace(cell, text=f"{cell.text} ({each.tier})" if row.pairs else cell.text)
        for row in rows
        for each in row.models
        for cell in [score_cell(each.mean, analysis.graded)]
    }
    caption, none = caption_of(analysis, "scores by stratum"), Cell("–")
    if len(rows) <= _MOST_COLUMNS < len(order):
        table = tuple((Cell(name), *(cells.get((row.name, name), none) for row in rows)) for name in order)
        header = ("System", *(f"{row.name} ({percent(row.weight)})" for row in rows))
        return Sheet(caption, header, table, (str(say.about_scores(len(order), len(order))),))
    kept = list(dict.fromkeys([*((focus.baseline, focus.candidate) if focus else ()), *order]))[
        :_MOST_COLUMNS
    ]
    fitting = sum(width <= _WIDEST for width in accumulate(map(len, kept)))
    shown = [name for name in order if name in kept[: max(fitting, 2)]]
    table = tuple(
        (
            Cell(row.name),
            _weight(row),
            count_cell(max(each.items for each in row.models)),
            *(cells.get((row.name, name), none) for name in shown),
        )
        for row in rows
    )
    return Sheet(
        caption,
        ("Stratum", "Weight", "Items", *shown),
        table,
        (str(say.about_scores(len(shown), len(order))),),
    )


def _one_gap(rows: Sequence[StratumResult], focus: PairResult, analysis: Analysis) -> tuple[Sheet, ...]:
    held = [(row, pair) for row in rows if (pair := same_pair(row.pairs, focus))]
    if not held:
        return ()
    family = sum(len(row.pairs) for row in rows)
    sheet = gaps_sheet([pair for _, pair in held], family, None, analysis, (), KEYWORDS)
    table = tuple(
        (Cell(row.name), *cells[2:5], cells[6], _resolved(row, analysis.graded), cells[8])
        for (row, _), cells in zip(held, sheet.rows, strict=True)
    )
    header = ("Stratum", *sheet.header[2:5], sheet.header[6], "Can show", sheet.header[8])
    caption = f"{caption_of(analysis, 'gap by stratum')}: {focus.candidate} minus {focus.baseline}"
    return (Sheet(caption, header, table, (str(say.about_gaps(family)),)),)


def _resolved(row: StratumResult, graded: bool) -> Cell:
    gap = row.resolution and row.resolution.smallest_significant_gap
    return (
        Cell(smallest_gap(gap, graded).split()[0], gap * (1 if graded else 100), "General")
        if gap
        else Cell("–")
    )


def whole(rows: Sequence[StratumResult], analysis: Analysis) -> tuple[Sheet, ...]:
    """Every system and every pair, in every stratum."""
    family, tested = sum(len(row.pairs) for row in rows), [row for row in rows if row.pairs]
    scores = [scores_sheet(row.models, analysis, (), KEYWORDS) for row in rows]
    gaps = [gaps_sheet(row.pairs, family, None, analysis, (), KEYWORDS) for row in tested]
    sheets = [_stacked(caption_of(analysis, "scores by stratum"), rows, scores, ())]
    if gaps:
        sheets.append(
            _stacked(caption_of(analysis, "gaps by stratum"), tested, gaps, (str(say.one_family(family)),))
        )
    return tuple(sheets)


def _stacked(
    caption: str, rows: Sequence[StratumResult], sheets: Sequence[Sheet], footnotes: tuple[str, ...]
) -> Sheet:
    table = tuple(
        (Cell(row.name), _weight(row), *cells)
        for row, sheet in zip(rows, sheets, strict=True)
        for cells in sheet.rows
    )
    return Sheet(caption, ("Stratum", "Weight", *sheets[0].header), table, footnotes)
