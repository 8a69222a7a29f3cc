"""Why no size will do, and what would help instead."""

from collections.abc import Mapping

from .._catalog.declaration import MAX_ITEMS, MAX_PROMPTS, MAX_RUNS
from .finding import Finding, Sentence
from .names import Names
from .numbers import chance as chance_words
from .numbers import label, listed, money, percent, points, show
from .terms import Aim, Chance, Result, Size


def short_of(chance: Chance) -> str:
    power, target = chance.power, chance.target_power
    top = f"{power:.1%}" if 0.001 < power < target - 0.001 else chance_words(power, target)
    return f"{top}, short of the {percent(target)} target"


def _priced(cost: float) -> str:
    return f", for {money(cost)}" if cost else ""


@Sentence
def unreachable(names: Names, why: Finding, remedy: Finding, assumed: Mapping[str, float]) -> str:
    parts = [f"{label(name)} {show(name, value, digits=2)}" for name, value in assumed.items()]
    return f"{why.text(names)} {remedy.text(names)}" + (f" This assumes {listed(parts)}." if parts else "")


@Sentence
def too_narrow(
    names: Names, wanted: float, reached: float, size: Size, graded: bool, fixed_clusters: bool
) -> str:
    return f"±{points(wanted, graded)} is out of reach: even {size} give ±{points(reached, graded, 2)}. " + (
        "Add clusters." if fixed_clusters else "Accept a wider interval."
    )


@Sentence
def no_gap(names: Names, size: Size, aim: Aim, chance: Chance, bound_by: tuple[str, float] | None) -> str:
    most, largest = points(aim.gap, aim.graded), "even that"
    bound = f"the gap can be at most {most}"
    if bound_by is not None:
        bound = f"{names.of(bound_by[0])} {show(*bound_by)} allows a gap of at most {most}"
        largest = "even a perfect candidate" if bound_by[0] == "accuracy" else largest
    return f"No gap can be resolved with {size}: {bound}, and {largest} gets a power of {short_of(chance)}."


@Sentence
def no_runs(names: Names, size: Size, aim: Aim, chance: Chance) -> str:
    return (
        f"No number of runs can {aim} with {size}: even at the limit of {MAX_RUNS:,} runs, "
        f"power stops at {short_of(chance)}. Runs only average away the noise between runs."
    )


@Sentence
def no_spread(names: Names, items: int, aim: Aim, chance: Chance) -> str:
    return (
        f"No spread of {items:,} items can {aim}: even with each item in a cluster of its own, "
        f"power is {short_of(chance)}."
    )


@Sentence
def too_few_clusters(names: Names, clusters: int, aim: Aim, chance: Chance) -> str:
    return (
        f"No number of items in {clusters:,} clusters can {aim}: power stops at {short_of(chance)}, "
        "because more items never average away what a cluster shares."
    )


@Sentence
def past_the_limit(names: Names, aim: Aim, chance: Chance) -> str:
    return (
        f"It would take more than the limit of {MAX_ITEMS:,} items to {aim}: there, "
        f"power is {short_of(chance)}."
    )


@Sentence
def add_items(names: Names, size: Size, run_once: bool, cost: float) -> str:
    return f"Add items: it takes {size}{', run once each' * run_once}{_priced(cost)}."


@Sentence
def add_clusters(names: Names, or_widen: bool) -> str:
    return f"Add clusters{', or plan for a larger gap' * or_widen}."


@Sentence
def clusters_at_least(names: Names, fewest: int, cluster_size: int, clusters: int, cost: float) -> str:
    return (
        f"At least {fewest:,} clusters are needed, however large; with {cluster_size} items in each, "
        f"{clusters:,}{_priced(cost)}."
    )


@Sentence
def widen_margin(names: Names) -> str:
    return "Widen the margin."


@Sentence
def widen_gap(names: Names, least: Result | None) -> str:
    return f"Plan for a larger gap{f', of {least} or more' if least else ''}."


_BRIEFS = {
    "gap": "no gap that these inputs allow is resolved",
    "runs": f"even {MAX_RUNS:,} runs fall short, so more items are needed",
    "prompts": f"even {MAX_PROMPTS:,} prompts fall short, so more items are needed",
    "with prompts": "too few prompts, however many items there are",
    "with judge": "too few judged items, even if people label them all",
    "items": "too few items, however they are spread",
    "clusters": "too few clusters, however many items they hold",
    "limit": f"it takes more than {MAX_ITEMS:,} items",
}


@Sentence
def out_of_reach(names: Names, cause: str) -> str:
    """In a few words, for a table's footnote."""
    return f"out of reach: {_BRIEFS[cause]}"
