"""A pilot's estimates, and what it cannot tell."""

from collections.abc import Iterable

from .._catalog import INPUTS
from .._catalog.estimates import MEASURES, Estimates
from .finding import Sentence
from .names import Names
from .numbers import counted

_OWN_LABELS = {
    "accuracy": "Baseline accuracy",
    "icc": "ICC of the differences",
    "icc_scores": "ICC of the scores",
}


def estimate_rows(pilot: Estimates) -> list[tuple[str, str, str]]:
    """Each estimate's label, value and interval."""
    rows = []
    for name in MEASURES:
        if (value := getattr(pilot, name)) is not None:
            style = {"percent": ".1%", "score": ".3g"}.get(INPUTS[name].unit if name in INPUTS else "", ".2f")
            low, high = pilot.intervals[name]
            label = _OWN_LABELS.get(name) or INPUTS[name].label
            rows.append((label, f"{value:{style}}", f"{low:{style}} to {high:{style}}"))
    return rows


def summary(pilot: Estimates, notes: Iterable[str]) -> str:
    design = f"{pilot.items:,} items"
    design += f" in {pilot.clusters:,} clusters" if pilot.clusters < pilot.items else ""
    design += f", {pilot.runs:.3g} runs each" if pilot.runs > 1 else ", one run each"
    gap = (
        f"{pilot.observed_gap:+.3g}"
        if pilot.sd_diff is not None
        else f"{100 * pilot.observed_gap:+.1f} points"
    )
    heading = f"Pilot of {pilot.candidate} (candidate) against {pilot.baseline} (baseline)"
    bounds, last = (
        "95% interval",
        f"The pilot's own gap is {gap}. It is too noisy to plan on: name the gap that you care about.",
    )
    if pilot.is_history:
        holding = f" that hold {pilot.baseline}" * bool(pilot.baseline)
        heading = (
            f"History of {pilot.systems} systems, from {counted(pilot.pairs, 'comparable pair')}{holding}"
        )
        bounds, last = "most pairs", f"These are medians. A typical pair is {gap.removeprefix('+')} apart."
    lines = [
        f"{heading}: {design}.",
        "",
        *(f"  {label:<24}{value:>7}   {bounds} {span}" for label, value, span in estimate_rows(pilot)),
        "",
        last,
        *(f"Note: {note}" for note in notes),
    ]
    return "\n".join(lines)


@Sentence
def too_little_shared(names: Names, baseline: str, candidate: str, items: int) -> str:
    found = counted(items, "item") + " in one cluster" * (items > 1)
    return (
        f"{baseline} and {candidate} share {found}, and a pilot needs at least 2 items or clusters that both "
        f"answered. Check that the item ids match, or name their column with {names.of('item_column')}."
    )


@Sentence
def one_system(names: Names, system: str) -> str:
    return (
        f"The results hold one system, {system!r}, and a pilot compares two. Add the other's "
        f"results; or if a column tells them apart, name it with {names.of('model_column')}."
    )


@Sentence
def no_past_pairs(names: Names, systems: int, any_share: bool) -> str:
    if any_share:
        return f"The {systems} systems differ by the same on every item, so they give no variance to plan on."
    return (
        f"No two of the {systems} systems share 2 items or clusters. Check that the item ids match, "
        f"or name their column with {names.of('item_column')}."
    )


@Sentence
def no_close_pairs(names: Names) -> str:
    return (
        "No two of these systems score alike, so the nearest pairs stand in for a close one. That is rough."
    )


@Sentence
def few_past_pairs(names: Names, pairs: int) -> str:
    return (
        f"{counted(pairs, 'comparable pair')} cannot tell how much pairs differ, "
        "so that comes mostly from public benchmarks."
    )


@Sentence
def baseline_guessed(names: Names, baseline: str) -> str:
    return f"{baseline} was taken as the baseline. To swap them, name the other with {names.of('baseline')}."


@Sentence
def runs_of_one_system(names: Names) -> str:
    return "Only one system has repeated runs, so its run noise stands for both."


@Sentence
def no_variance(names: Names) -> str:
    return "The systems differ by the same amount on every item, so the pilot gives no variance to plan from."


def _about(count: float) -> str:
    return f"{float(f'{count:.2g}'):,.0f}"


@Sentence
def nothing_discordant(names: Names, most: float, items_wanted: float) -> str:
    return (
        f"The pilot is too small to tell: no item was discordant, "
        f"but the discordance could be up to {most:.1%}. "
        f"About {_about(items_wanted)} items should turn up enough; "
        f"and check that these are two different systems."
    )


@Sentence
def too_small(names: Names, low: float, high: float, wanted: float, unit: str, error: float) -> str:
    return (
        f"The pilot is too small to tell closely: the items needed could be {low:.2g} to {high:.2g} "
        f"times what its estimates suggest. A pilot of about {_about(wanted)} {unit} would narrow that to "
        f"about "
        f"{error:.0%} either way."
    )


@Sentence
def icc_unknown(names: Names, wanted: int) -> str:
    return (
        "The ICC cannot be told from this pilot, so plans assume one. "
        f"About {wanted} clusters of 2 or more items would tell."
    )


@Sentence
def icc_rough(names: Names, clusters: int, wanted: int) -> str:
    return f"With {clusters} clusters the ICC is only a rough guess. About {wanted} or more would help."


@Sentence
def icc_negative(names: Names) -> str:
    return "The ICC estimate is negative, which is noise: plans use no less than 0."
