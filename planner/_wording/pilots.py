"""A pilot's estimates, and what it cannot tell."""

from collections.abc import Iterable, Sequence

from .._catalog import INPUTS
from .._catalog.estimates import MEASURES, Estimates
from .finding import Sentence
from .measures import name_of
from .names import Names
from .numbers import counted, points, some_of

_OWN_LABELS = {
    "icc": "ICC of the differences",
    "icc_scores": "ICC of the scores",
    "prompt_sd": "SD across prompts",
    "prompt_noise": "Prompt noise",
    "judge_correlation": "Judge's correlation",
}


def is_in_points(pilot: Estimates) -> bool:
    """Whether its scores are shares of passes."""
    return pilot.sd_diff is None or pilot.measure.startswith("pass")


def _gap(pilot: Estimates) -> str:
    gap = pilot.observed_gap
    return f"{100 * gap:+.1f} points" if is_in_points(pilot) else f"{gap:+.3g}"


def _estimate(pilot: Estimates, name: str) -> tuple[str, str, str]:
    unit = INPUTS[name].unit if name in INPUTS else ""
    if name == "prompt_sd":
        unit = "percent" if is_in_points(pilot) else "score"
    style, (low, high) = {"percent": ".1%", "score": ".3g"}.get(unit, ".2f"), pilot.intervals[name]
    label = _OWN_LABELS.get(name) or INPUTS[name].label
    if name == "accuracy":
        label = f"Baseline {'accuracy' if pilot.measure == 'mean' else pilot.measure}"
    return label, f"{getattr(pilot, name):{style}}", f"{low:{style}} to {high:{style}}"


def estimate_rows(pilot: Estimates) -> list[tuple[str, str, str]]:
    """Each estimate's label, value and interval."""
    return [_estimate(pilot, name) for name in MEASURES if getattr(pilot, name) is not None]


def stratum_rows(pilot: Estimates) -> list[tuple[str, ...]]:
    """A header, and a row for each stratum; nothing without strata."""
    shown = ("accuracy", "discordance") if pilot.sd_diff is None else ("sd_diff",)
    bounds, gap = ("Most pairs", "Typical gap") if pilot.is_history else ("95% interval", "Gap")
    rows = [("Stratum", "Items", *(_estimate(pilot, name)[0] for name in shown), bounds, gap)]
    for name, items in pilot.stratum_items.items():
        cells = ["–"] * (len(shown) + 2)
        if own := pilot.strata.get(name):
            found = [_estimate(own, each) for each in shown]
            cells = [*(each[1] for each in found), found[-1][2], _gap(own).removeprefix("+" * own.is_history)]
        rows.append((name, f"{items:,}", *cells))
    return rows if pilot.stratum_items else []


def _design(pilot: Estimates) -> str:
    design = f"{pilot.items:,} items"
    design += f" in {pilot.clusters:,} clusters" if pilot.clusters < pilot.items else ""
    design += f", {pilot.runs:.3g} runs each" if pilot.runs > 1 else ", one run each"
    design += f" under each of {pilot.prompts} prompts" * (pilot.prompts > 1)
    return design + f", scored by people; the judge scored {pilot.judged_items:,}" * (pilot.judged_items > 0)


def _aligned(rows: list[tuple[str, ...]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  " + "   ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for name, *cells in rows
    ]


def summary(pilot: Estimates, notes: Iterable[str]) -> str:
    gap = _gap(pilot)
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
    heading += f", by {name_of(pilot.measure)}" * (pilot.measure != "mean")
    strata = _aligned(stratum_rows(pilot))
    lines = [
        f"{heading}: {_design(pilot)}.",
        "",
        *(f"  {label:<24}{value:>7}   {bounds} {span}" for label, value, span in estimate_rows(pilot)),
        *(["", *strata] if strata else []),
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


@Sentence
def of_votes(names: Names) -> str:
    return (
        "These results are votes between systems, and a pilot needs each system's score on each item. For "
        f"ratings, and how many more votes would separate two systems, use {names.question('compare')}."
    )


@Sentence
def prompts_with_judge(names: Names) -> str:
    return (
        f"A pilot with both {names.of('prompt_column')} and {names.of('judge_column')} is not supported, "
        f"since a plan takes one or the other. Leave out {names.of('judge_column')}, or keep the rows of one "
        "prompt."
    )


@Sentence
def strata_not_measured(names: Names, strata: Sequence[str], items: int, clusters: int | None) -> str:
    least = f"{items} items" + f" in {clusters} clusters" * bool(clusters)
    return (
        f"Plans use the overall estimates for {some_of(strata)}. To be measured, a stratum needs {least}, on "
        "which the systems do not always differ by the same."
    )


@Sentence
def no_shared_prompt(names: Names, baseline: str, candidate: str) -> str:
    return (
        f"{baseline} and {candidate} were not run under the same prompt on 2 items or clusters. Run both "
        f"under the same prompts; or if each has its own, leave out {names.of('prompt_column')}."
    )


@Sentence
def prompts_not_crossed(names: Names, prompts: int, all_prompts: int, items: int, all_items: int) -> str:
    return (
        "Not every item has every system's score under every prompt, so the estimates are from a part that "
        f"does: {prompts} of {counted(all_prompts, 'prompt')}, on {items:,} of {all_items:,} items."
    )


@Sentence
def one_prompt(names: Names) -> str:
    return "One prompt cannot tell how the gap moves from prompt to prompt. Run the same items under several."


@Sentence
def few_prompts(names: Names, prompts: int, most: float, graded: bool, wanted: int) -> str:
    return (
        f"With {prompts} prompts the SD across prompts is {'very ' * (prompts < 5)}rough: it could be up to "
        f"{points(most, graded, 2)}. More items will hardly narrow that, but about {wanted} prompts would."
    )


@Sentence
def judge_saves(names: Names, share: float) -> str:
    return (
        f"The judge could save up to {share:.0%} of people's labels, if it scores many more items than they "
        "do. That follows from how its differences between the systems follow theirs."
    )


@Sentence
def judge_saves_little(names: Names, share: float, most: float, in_doubt: bool) -> str:
    return (
        f"The judge would save next to nothing: about {share:.0%} of people's labels, however many items it "
        "scores. Its differences between the systems hardly follow theirs, even if its scores do."
        + f" A larger pilot could still show a saving of up to {most:.0%}."
        * in_doubt
    )


@Sentence
def judge_unknown(names: Names, items: int) -> str:
    return (
        f"The pilot cannot tell how good the judge is. That takes {items} items or more that both it and "
        "people scored for both systems, with some on which each tells the systems apart."
    )
