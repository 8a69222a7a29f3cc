"""Ratings from votes, laid out as tables."""

from collections.abc import Iterable, Mapping, Sequence

from scipy import special

from ..._proposal.cells import cost_cell, count_cell, numeric_cell
from ..._proposal.sheet import DASH, Cell, Sheet
from ..._wording import audits, comparisons
from ..._wording import votes as say
from ..._wording.finding import Finding
from ..._wording.names import Names
from ..._wording.numbers import percent
from ..analysis import Analysis
from ..comparison_sheets import caption_of, p_cell, reading_of
from ..rows import PairResult, SystemResult
from .rating import PER_LOG_ODDS
from .separating import Separation


def _rating(value: float | None) -> Cell:
    return Cell(DASH) if value is None else Cell(f"{value:.0f}", value, "0")


def _gap(value: float | None) -> Cell:
    return Cell(DASH) if value is None else Cell(f"{value:+.1f}", value, "+0.0;-0.0;0.0")


def worded(notes: Iterable[Finding], names: Names) -> tuple[str, ...]:
    return tuple(note.text(names) for note in notes)


def ratings_sheet(
    systems: Sequence[SystemResult],
    ranks: Mapping[str, tuple[int, int]],
    analysis: Analysis,
    notes: Sequence[Finding],
    names: Names,
) -> Sheet:
    alpha, is_priced = analysis.score_alpha, systems[0].cost_per_run is not None
    rows = tuple(
        (
            Cell(system.name),
            count_cell(system.tier),
            *map(_rating, (system.mean, system.low, system.high)),
            *map(count_cell, (*ranks[system.name], system.items)),
            *([] if system.cost_per_run is None else [cost_cell(system.cost_per_run)]),
        )
        for system in systems
    )
    level = percent(1 - alpha, 6)
    header = ("System", "Tier", "Rating", f"{level} low", f"{level} high", "Best rank", "Worst rank", "Votes")
    footnotes = worded((say.about_intervals(alpha), audits.about_ranks(alpha, False), *notes), names)
    return Sheet(
        caption_of(analysis, "ratings and ranks"), header + ("Per run",) * is_priced, rows, footnotes
    )


def gaps_sheet(pairs: Sequence[PairResult], tested: int, analysis: Analysis, names: Names) -> Sheet:
    alpha, level = analysis.decision.alpha, percent(analysis.decision.confidence, 6)
    rows = tuple(
        (
            Cell(pair.candidate),
            Cell(pair.baseline),
            *map(_gap, (pair.gap, pair.low, pair.high)),
            numeric_cell(f"{wins:.0%}", wins),
            *(p_cell(value, alpha) for value in (pair.p_value, pair.adjusted_p_value)),
            Cell(reading_of(pair, tested, analysis)),
        )
        for pair in pairs
        for wins in [float(special.expit(pair.gap / PER_LOG_ODDS))]
    )
    header = (
        "Candidate",
        "Baseline",
        "Gap",
        f"{level} low",
        f"{level} high",
        "Wins",
        "p",
        "Holm p",
        "Reading",
    )
    left_out = [comparisons.more_pairs(len(pairs), tested)] * (len(pairs) < tested)
    footnotes = worded((*left_out, say.about_gaps(alpha)), names)
    return Sheet(caption_of(analysis, "gaps between ratings"), header, rows, footnotes)


def separating_sheets(separations: Sequence[Separation], analysis: Analysis, names: Names) -> list[Sheet]:
    """No sheet if all neighbours are told apart."""
    rows = tuple(
        (
            Cell(each.ahead),
            Cell(each.behind),
            _gap(each.gap),
            *(
                Cell(f"{DASH} too close") if count is None else count_cell(count)
                for count in (each.votes_between, each.votes_overall)
            ),
        )
        for each in separations
    )
    header = ("Ahead", "Behind", "Gap", "More votes between them", "Or more over all pairs")
    about = say.about_separating(analysis.target_power, analysis.clustered).text(names)
    return [Sheet(caption_of(analysis, "votes to separate neighbours"), header, rows, (about,))] * bool(rows)
