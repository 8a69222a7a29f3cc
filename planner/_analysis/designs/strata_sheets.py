"""Strata, laid out as tables."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from ..._proposal.sheet import Cell, Sheet
from ..._wording import compared_strata as say
from ..._wording.names import KEYWORDS
from ..._wording.numbers import percent, smallest_gap
from ..analysis import Analysis
from ..comparison_sheets import caption_of, count_cell, gaps_sheet, nameless, score_cell, scores_sheet
from ..rows import PairResult, SystemResult
from .rows import StratumResult

_MOST_COLUMNS, _WIDEST = 5, 56  # of scores; and the letters in their headings that a page has room for


class GapByStratum(NamedTuple):
    systems: tuple[str, str]  # the gap is the first's score minus the second's
    pairs: dict[str, PairResult]  # under each stratum's name
    family: int  # of tests
    analysis: Analysis


def _weight(row: StratumResult) -> Cell:
    return Cell(percent(row.weight), row.weight, "0.0%")


def brief(
    rows: Sequence[StratumResult],
    order: Sequence[str],
    focus: PairResult | None,
    gaps: Sequence[GapByStratum],
    analysis: Analysis,
) -> tuple[Sheet, ...]:
    """Scores side by side, and the gaps that bear most on the choice."""
    named = [*((focus.baseline, focus.candidate) if focus else ()), *(gap.systems[1] for gap in gaps)]
    return _side_by_side(rows, order, named, analysis), *(_one_gap(rows, gap) for gap in gaps)


def _score(system: SystemResult, row: StratumResult, graded: bool) -> Cell:
    cell = score_cell(system.mean, graded)
    text = cell.text + f" ({system.tier})" * bool(row.pairs)
    if system.items < (most := max(each.items for each in row.models)):
        text += f" on {system.items:,} of {most:,}"
    elif system.missing:
        text += f", {percent(system.missing, 2)} missing"
    return replace(cell, text=text)


def _side_by_side(
    rows: Sequence[StratumResult], order: Sequence[str], named: Sequence[str], analysis: Analysis
) -> Sheet:
    cells = {(row.name, each.name): _score(each, row, analysis.graded) for row in rows for each in row.models}
    caption, none = caption_of(analysis, "scores by stratum"), Cell("–")
    if len(rows) <= _MOST_COLUMNS < len(order):
        table = tuple((Cell(name), *(cells.get((row.name, name), none) for row in rows)) for name in order)
        header = ("System", *(f"{row.name} ({percent(row.weight)})" for row in rows))
        return Sheet(caption, header, table, (str(say.about_scores(len(order), len(order))),))
    kept = list(dict.fromkeys([*named, *order]))[:_MOST_COLUMNS]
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


def _one_gap(rows: Sequence[StratumResult], gap: GapByStratum) -> Sheet:
    held, analysis = [row for row in rows if row.name in gap.pairs], gap.analysis
    sheet = gaps_sheet([gap.pairs[row.name] for row in held], gap.family, None, analysis, (), KEYWORDS)
    table = tuple(
        (
            Cell(row.name),
            *cells[2:5],
            *cells[6:8],
            _resolved(row, analysis.graded),
            nameless(cells[8], gap.pairs[row.name]),
        )
        for row, cells in zip(held, sheet.rows, strict=True)
    )
    header = ("Stratum", *sheet.header[2:5], *sheet.header[6:8], "Can show", sheet.header[8])
    caption = f"{caption_of(analysis, 'gap by stratum')}: {' minus '.join(gap.systems)}"
    notes = [say.about_gaps(gap.family)]
    if at_odds := [row.name for row in held if _tiers_disagree(row, gap.pairs[row.name])]:
        notes.append(say.tiers_disagree(at_odds))
    return Sheet(caption, header, table, tuple(map(str, notes)))


def _tiers_disagree(row: StratumResult, pair: PairResult) -> bool:
    tiers = {each.tier for each in row.models if each.name in (pair.baseline, pair.candidate)}
    return (len(tiers) > 1) == (pair.reading in ("inconclusive", "equivalent")) and pair.reading != "no-worse"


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
