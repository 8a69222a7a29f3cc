"""A comparison, laid out as tables."""

from collections.abc import Iterator, Sequence

from .._proposal.cells import cost_cell
from .._proposal.sheet import Cell, Sheet
from .._wording import comparisons as say
from .._wording.finding import Finding
from .._wording.names import Names
from .._wording.numbers import number, percent
from .analysis import Analysis
from .resolution import Resolution
from .rows import PairResult, SystemResult

_COSTS = {"cost_per_run": "Per run", "cost_per_resolved": "Per resolved task"}


def _money(amount: float | None) -> Cell:
    return Cell("–") if amount is None else cost_cell(amount)


def reading_of(pair: PairResult, tested: int, analysis: Analysis) -> str:
    """It explains itself where the interval beside it would suggest otherwise."""
    decision, sign = analysis.decision, analysis.direction.sign
    low, high = sorted((sign * (pair.low or 0.0), sign * (pair.high or 0.0)))
    clears = {
        "non-inferiority": low > -decision.margin,
        "equivalence": -decision.margin < low and high < decision.margin,
    }.get(decision.goal, low * high > 0)
    if pair.reading != "inconclusive" or not clears or pair.low is None:
        return say.reading(decision.goal, pair.reading, None)
    if pair.adjusted_p_value <= decision.alpha:
        return say.reading(decision.goal, pair.reading, "missing")
    return say.reading(
        decision.goal, pair.reading, "many" if tested > 1 and pair.p_value <= decision.alpha else "close"
    )


def nameless(reading: Cell, pair: PairResult) -> Cell:
    """For a table that calls no system the candidate."""
    return Cell(pair.reading) if pair.reading in ("better", "worse", "higher", "lower") else reading


def caption_of(analysis: Analysis, subject: str) -> str:
    return f"{analysis.title}: {subject}" if analysis.title else subject.capitalize()


def score_heading(analysis: Analysis) -> str:
    measured = analysis.design.measured
    return "Score" if measured.measure == "mean" else measured.name


def count_cell(value: float) -> Cell:
    return Cell(number(value), value, "#,##0" if value == int(value) else "0.00")


def score_cell(value: float | None, graded: bool) -> Cell:
    if value is None:
        return Cell("–")
    return Cell(number(value, 4), value, "General") if graded else Cell(f"{value:.1%}", value, "0.0%")


def gap_cell(value: float | None, graded: bool) -> Cell:
    if value is None:
        return Cell("–")
    if graded:
        return Cell("+" * (value > 0) + number(value), value, "General")
    return Cell(f"{100 * value + 0:+.1f}", 100 * value, "+0.0;-0.0;0.0")


def p_cell(value: float, alpha: float) -> Cell:
    digits = next(
        (count for count in range(2, 8) if (float(f"{value:.{count}g}") <= alpha) == (value <= alpha)), 8
    )
    return Cell("< 0.0001" if value < min(1e-4, alpha) else number(value, digits), value, "0.0000")


def scores_sheet(
    systems: Sequence[SystemResult], analysis: Analysis, notes: Sequence[Finding], names: Names
) -> Sheet:
    level = percent(1 - analysis.score_alpha, 6)
    priced = [name for name in _COSTS if any(getattr(system, name) is not None for system in systems)]
    rows = tuple(
        (
            Cell(system.name),
            count_cell(system.tier),
            *(score_cell(value, analysis.graded) for value in (system.mean, system.low, system.high)),
            count_cell(system.items),
            count_cell(system.runs),
            *(_money(getattr(system, name)) for name in priced),
        )
        for system in systems
    )
    header = (
        "System",
        "Tier",
        score_heading(analysis),
        f"{level} low",
        f"{level} high",
        "Items",
        "Runs per item",
        *map(_COSTS.__getitem__, priced),
    )
    return Sheet(
        caption_of(analysis, "scores and tiers"), header, rows, tuple(note.text(names) for note in notes)
    )


def gaps_sheet(
    pairs: Sequence[PairResult],
    tested: int,
    resolution: Resolution | None,
    analysis: Analysis,
    notes: Sequence[Finding],
    names: Names,
) -> Sheet:
    level, unit = percent(analysis.decision.confidence, 6), "" if analysis.graded else " (points)"
    rows = tuple(
        (
            Cell(pair.candidate),
            Cell(pair.baseline),
            *(gap_cell(value, analysis.graded) for value in (pair.gap, pair.low, pair.high)),
            *(p_cell(value, analysis.decision.alpha) for value in (pair.p_value, pair.adjusted_p_value)),
            count_cell(pair.items),
            Cell(reading_of(pair, tested, analysis)),
        )
        for pair in pairs
    )
    header = (
        "Candidate",
        "Baseline",
        f"Gap{unit}",
        f"{level} low",
        f"{level} high",
        "p",
        "Holm p",
        "Items",
        "Reading",
    )
    left_out = [say.more_pairs(len(pairs), tested)] * (len(pairs) < tested)
    footnotes = (*left_out, about_test(analysis), *_about_resolution(resolution, analysis), *notes)
    guess = f", taking {analysis.systems[0]} as the baseline" if analysis.guessed_direction else ""
    return Sheet(
        caption_of(analysis, "gaps between systems") + guess,
        header,
        rows,
        tuple(note.text(names) for note in footnotes),
    )


def about_test(analysis: Analysis) -> Finding:
    decision = analysis.decision
    return say.about_test(
        analysis.test,
        decision.margin,
        analysis.graded,
        decision.sides,
        decision.direction,
        decision.alpha,
        decision.enumerates,
    )


def _about_resolution(found: Resolution | None, analysis: Analysis) -> Iterator[Finding]:
    if found is None or (analysis.plan and analysis.plan.looks > 1):  # one look's is not the whole eval's
        return
    power, graded = analysis.target_power, analysis.graded
    if found.one_pair_smallest_significant_gap is None:
        yield say.no_resolution()
    else:
        gaps = found.one_pair_smallest_significant_gap, found.one_pair_detectable_gap
        yield say.resolution(*gaps, power, graded)
        if found.comparisons > 1:
            gaps_together = found.smallest_significant_gap, found.detectable_gap
            yield say.resolution_of_many(found.comparisons, *gaps_together, power, graded)
