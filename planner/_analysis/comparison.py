"""What `compare` returns, and how it reads."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from .._engine.power import ENUMERATED_TESTS
from .._planning.phrases import name_of_test
from .._proposal.sheet import Cell, Exportable, Sheet
from .._wording.numbers import counted, listed, number, percent, points
from .analysis import Analysis
from .resolution import Resolution

_ITEMS_NAMED = 5
_READINGS = {  # when the test succeeds, and when it does not
    "non-inferiority": ("no worse than the margin", "not shown to be no worse"),
    "equivalence": ("the same within the margin", "not shown to be the same"),
}


@dataclass(frozen=True)
class SystemResult:
    name: str
    items: int
    runs: float  # per item, on average
    mean: float
    low: float | None  # None for a graded system with a single item or cluster
    high: float | None
    tier: int


@dataclass(frozen=True)
class PairResult:
    baseline: str
    candidate: str
    gap: float
    low: float | None  # None for a few graded items that all differ by the same amount
    high: float | None
    p_value: float
    adjusted_p_value: float
    test: str
    items: int
    significant: bool  # adjusted_p_value is at most alpha: the goal is shown


@dataclass(frozen=True)
class Comparison(Exportable):
    """Systems from best to worst, the gaps between them, and the set's resolution. It saves like a table."""

    models: tuple[SystemResult, ...]
    pairs: tuple[PairResult, ...]
    differing_neighbours: tuple[tuple[str, str], ...]  # (higher, next below) that differ significantly
    resolution: Resolution | None
    notes: tuple[str, ...]
    _analysis: Analysis = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data, as `planner compare --json` prints it."""
        resolution = self.resolution and {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in vars(self.resolution).items()
        }
        return {
            "models": [asdict(system) for system in self.models],
            "pairs": [asdict(pair) for pair in self.pairs],
            "differing_neighbours": [list(pair) for pair in self.differing_neighbours],
            "resolution": resolution,
            "notes": list(self.notes),
        }

    def _sheets(self) -> list[Sheet]:
        return [_scores_sheet(self), *([_gaps_sheet(self)] if self.pairs else [])]


def _caption(analysis: Analysis, subject: str) -> str:
    return f"{analysis.title}: {subject}" if analysis.title else subject.capitalize()


def _count(value: float) -> Cell:
    return Cell(number(value), value, "#,##0" if value == int(value) else "0.00")


def _score(value: float | None, graded: bool) -> Cell:
    if value is None:
        return Cell("–")
    return Cell(number(value, 4), value, "General") if graded else Cell(f"{value:.1%}", value, "0.0%")


def _gap(value: float | None, graded: bool) -> Cell:
    if value is None:
        return Cell("–")
    if graded:
        return Cell("+" * (value > 0) + number(value), value, "General")
    return Cell(f"{100 * value + 0:+.1f}", 100 * value, "+0.0;-0.0;0.0")


def _p(value: float, alpha: float) -> Cell:
    digits = next(
        (count for count in range(2, 8) if (float(f"{value:.{count}g}") <= alpha) == (value <= alpha)), 8
    )
    return Cell("< 0.0001" if value < min(1e-4, alpha) else number(value, digits), value, "0.0000")


def _scores_sheet(comparison: Comparison) -> Sheet:
    analysis = comparison._analysis
    level = percent(1 - analysis.alpha, 6)
    rows = tuple(
        (
            Cell(system.name),
            _count(system.tier),
            *(_score(value, analysis.graded) for value in (system.mean, system.low, system.high)),
            _count(system.items),
            _count(system.runs),
        )
        for system in comparison.models
    )
    header = ("System", "Tier", "Score", f"{level} low", f"{level} high", "Items", "Runs per item")
    notes = tuple(_about_tiers(comparison)) if comparison.pairs else comparison.notes
    return Sheet(_caption(analysis, "scores and tiers"), header, rows, notes)


def _about_tiers(comparison: Comparison) -> Iterator[str]:
    yield (
        "A new tier starts at the first system significantly below the tier's leader, "
        "after Holm's adjustment over all "
        "pairs. Sharing a tier means that this eval cannot tell systems apart, not that they are the same."
    )
    leads = [f"{higher} is ahead of {lower}" for higher, lower in comparison.differing_neighbours]
    yield (
        f"Neighbours that differ: {'; '.join(leads)}."
        if leads
        else "No system is significantly ahead of the next one down."
    )


def _reading(pair: PairResult, goal: str) -> str:
    better_or_worse = "candidate is better" if pair.gap > 0 else "candidate is worse"
    shown, not_shown = _READINGS.get(goal, (better_or_worse, "cannot tell"))
    return shown if pair.significant else not_shown


def _gaps_sheet(comparison: Comparison) -> Sheet:
    analysis = comparison._analysis
    level, unit = percent(1 - 2 * analysis.alpha / analysis.sides, 6), "" if analysis.graded else " (points)"
    rows = tuple(
        (
            Cell(pair.candidate),
            Cell(pair.baseline),
            *(_gap(value, analysis.graded) for value in (pair.gap, pair.low, pair.high)),
            *(_p(value, analysis.alpha) for value in (pair.p_value, pair.adjusted_p_value)),
            _count(pair.items),
            Cell(_reading(pair, analysis.goal)),
        )
        for pair in comparison.pairs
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
    footnotes = (_about_test(analysis), *_about_resolution(comparison), *comparison.notes)
    guess = f", taking {analysis.systems[0]} as the baseline" if analysis.guessed_direction else ""
    return Sheet(_caption(analysis, "gaps between systems") + guess, header, rows, footnotes)


def _about_test(analysis: Analysis) -> str:
    test = name_of_test(analysis.test, analysis.paired, analysis.clustered, analysis.repeats, analysis.goal)
    if analysis.margin:
        how = f"against a margin of {points(analysis.margin, analysis.graded)}"
        how += ", with the one-sided p-value doubled to match the interval" if analysis.sides == 2 else ""
    else:
        how = (
            "two-sided"
            if analysis.sides == 2
            else f"one-sided, for a {'better' if analysis.direction > 0 else 'worse'} candidate"
        )
    kind = ""
    if analysis.test in ENUMERATED_TESTS and not analysis.margin:
        kind = (
            f"{'Tango' if analysis.paired else 'Newcombe'}'s, "
            "so a close call can differ from the test's, and are "
        )
    return (
        f"Tested with {test}, {how}; alpha is {percent(analysis.alpha)}. "
        f"Intervals are {kind}not adjusted for the "
        "number of comparisons. A result that is not significant does not show that two systems are the same."
    )


def _about_resolution(comparison: Comparison) -> Iterator[str]:
    found, analysis = comparison.resolution, comparison._analysis
    if found is None:
        return
    if found.smallest_significant_gap is None:
        yield "Resolution: these results are too few, or too uniform, to say what gap this set can show."
    else:
        detected = (
            "no gap" if found.detectable_gap is None else points(found.detectable_gap, analysis.graded, 2)
        )
        yield (
            "Resolution: for a typical pair, this set can show a gap of "
            f"{points(found.smallest_significant_gap, analysis.graded, 2)}, "
            f"and detects {detected} with {percent(analysis.target_power)} power. "
            f"The top and bottom systems are {found.steps:.1f} such steps apart."
        )
    if found.shared_items:
        examples = f", such as {listed(found.strong_items[:_ITEMS_NAMED])}" if found.strong_items else ""
        yield (
            f"Of the {counted(found.shared_items, 'item')} that every system has, "
            "dead ones (all score alike): "
            f"{len(found.dead_items):,}; strong discriminators: {len(found.strong_items):,}{examples}."
        )
