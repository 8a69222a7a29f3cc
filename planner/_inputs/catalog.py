"""Every input, declared once. Signatures, flags, sliders, links and plan files all derive from this.

The declarations are annotations of typed dictionaries, so that editors offer them as keywords.
"""

from typing import Annotated, Literal, TypedDict, get_type_hints

from .declaration import Input
from .pilot import Pilot

MAX_ITEMS = 10_000_000
MAX_RUNS = 10_000
MAX_SCORE = 1e12
SMALLEST = 1e-12  # below this, a gap, margin or SD is rounding error


class _Items(TypedDict, total=False):
    items: Annotated[int | None, Input("Items", "count", "How many items each system answers.", 2, MAX_ITEMS)]


class _Clusters(TypedDict, total=False):
    clusters: Annotated[
        int | None,
        Input(
            "Clusters",
            "count",
            "How many groups of related items there are, such as tickets or documents.",
            2,
            MAX_ITEMS,
        ),
    ]


class _Runs(TypedDict, total=False):
    runs: Annotated[
        int | None,
        Input("Runs per item", "count", "How often each system answers each item.", 1, MAX_RUNS, default=1),
    ]


class _Gap(TypedDict, total=False):
    gap: Annotated[
        float | None,
        Input(
            "Gap",
            "points",
            "The smallest difference that you care about: the candidate's score minus the baseline's.",
            -1,
            1,
        ),
    ]


class _Scores(TypedDict, total=False):
    """What one system's interval and a comparison have in common."""

    accuracy: Annotated[
        float | None, Input("Accuracy", "percent", "The share of items that the baseline passes.")
    ]
    cluster_size: Annotated[
        float | None,
        Input(
            "Items per cluster",
            "number",
            "How many items share a source, on average, such as variations of one ticket.",
            1,
            MAX_ITEMS / 2,
        ),
    ]
    cluster_cv: Annotated[
        float | None,
        Input(
            "Cluster size CV",
            "number",
            "How unequal the clusters are: the SD of their sizes over the mean.",
            0,
            10,
            0.0,
        ),
    ]
    icc: Annotated[
        float | None,
        Input(
            "ICC",
            "correlation",
            "How alike the items of one cluster are, from 0 to 1. "
            "For a paired comparison it is the ICC of the "
            "differences between the systems, usually half that of the scores or less; "
            "otherwise, of the scores.",
        ),
    ]
    flip_rate: Annotated[
        float | None,
        Input(
            "Flip rate", "percent", "How often two runs of the same system on the same item disagree.", 0, 0.5
        ),
    ]
    sd: Annotated[
        float | None,
        Input(
            "SD of scores",
            "score",
            "For graded scores, unpaired or of one system: the SD of the scores across items.",
            SMALLEST,
            MAX_SCORE,
        ),
    ]
    run_sd: Annotated[
        float | None,
        Input(
            "SD across runs",
            "score",
            "For graded scores: the SD of one item's score across runs.",
            0,
            MAX_SCORE,
        ),
    ]
    alpha: Annotated[
        float | None,
        Input(
            "Alpha",
            "percent",
            "The chance of a false alarm that you accept; 5% goes with a 95% interval.",
            1e-6,
            0.5,
            0.05,
            open_high=True,
        ),
    ]
    cost_per_item: Annotated[
        float | None, Input("Cost per item", "money", "The cost of labeling one item.", 0, MAX_SCORE, 0.0)
    ]
    cost_per_cluster: Annotated[
        float | None,
        Input(
            "Cost per cluster",
            "money",
            "The cost of a new cluster, on top of its items. Without clusters it is paid for each item.",
            0,
            MAX_SCORE,
            0.0,
        ),
    ]
    cost_per_run: Annotated[
        float | None,
        Input("Cost per run", "money", "The cost of one run of one system on one item.", 0, MAX_SCORE, 0.0),
    ]
    title: Annotated[str | None, Input("Title", "text", "A name for the plan, shown in reports and tables.")]


class _Comparison(_Scores, total=False):
    discordance: Annotated[
        float | None,
        Input("Discordance", "percent", "The share of items that exactly one of the two systems passes."),
    ]
    sd_diff: Annotated[
        float | None,
        Input(
            "SD of differences",
            "score",
            "For graded scores: the SD, across items, of the candidate's score minus the baseline's.",
            SMALLEST,
            MAX_SCORE,
        ),
    ]
    paired: Annotated[
        bool | None, Input("Paired", "flag", "Whether both systems answer the same items.", default=True)
    ]
    label_error: Annotated[
        float | None,
        Input(
            "Label error",
            "percent",
            "The share of items with a wrong label, on which both systems are marked wrong.",
            default=0.0,
            open_high=True,
        ),
    ]
    grader_error: Annotated[
        float | None,
        Input(
            "Grader error", "percent", "How often the grader inverts a verdict.", 0, 0.5, 0.0, open_high=True
        ),
    ]
    target_power: Annotated[
        float | None,
        Input(
            "Target power",
            "percent",
            "The chance that you want of detecting the gap, if it is real.",
            0,
            0.999999,
            0.8,
            open_low=True,
        ),
    ]
    sides: Annotated[
        int | None,
        Input(
            "Sides",
            "choice",
            "2 tests for a gap either way; 1 only in the gap's direction.",
            default=2,
            choices=(1, 2),
        ),
    ]
    test: Annotated[
        Literal["auto", "mid-p", "exact", "score", "t", "normal"] | None,
        Input(
            "Test",
            "choice",
            "The test that you will analyse with; auto picks one that suits the design.",
            default="auto",
            choices=("auto", "mid-p", "exact", "score", "t", "normal"),
        ),
    ]
    models: Annotated[int | None, Input("Models", "count", "How many systems you will compare.", 2, 1000, 2)]
    comparisons: Annotated[
        Literal["all-pairs", "vs-baseline"] | None,
        Input(
            "Comparisons",
            "choice",
            "With more than two models: test every pair, or each against the baseline.",
            default="all-pairs",
            choices=("all-pairs", "vs-baseline"),
        ),
    ]
    goal: Annotated[
        Literal["difference", "non-inferiority", "equivalence", "best"] | None,
        Input(
            "Goal",
            "choice",
            "What you want to show: a difference, no worse than a margin, "
            "the same within it, or the best on top.",
            default="difference",
            choices=("difference", "non-inferiority", "equivalence", "best"),
        ),
    ]
    margin: Annotated[
        float | None,
        Input(
            "Margin",
            "points",
            "For non-inferiority and equivalence: the largest gap that you could live with.",
            SMALLEST,
            1,
            open_high=True,
        ),
    ]
    pilot: Annotated[
        Pilot | None,
        Input("Pilot", "pilot", "Estimates from a small run, for the inputs that you do not give."),
    ]
    assurance: Annotated[
        float | None,
        Input(
            "Assurance",
            "percent",
            "With a pilot: the chance that the plan is large enough, despite the pilot's own noise.",
            0.5,
            0.99,
            0.8,
        ),
    ]


class PowerInputs(_Items, _Gap, _Clusters, _Runs, _Comparison, total=False):
    pass


class ItemsInputs(_Gap, _Clusters, _Runs, _Comparison, total=False):
    pass


class RunsInputs(_Items, _Gap, _Clusters, _Comparison, total=False):
    pass


class ClustersInputs(_Gap, _Items, _Runs, _Comparison, total=False):
    pass


class GapInputs(_Items, _Clusters, _Runs, _Comparison, total=False):
    pass


class CheapestInputs(_Gap, _Runs, _Comparison, total=False):
    budget: Annotated[
        float | None,
        Input(
            "Budget",
            "money",
            "Find the most power for this much, instead of the least cost.",
            0,
            1e15,
            open_low=True,
        ),
    ]
    max_cluster_size: Annotated[
        int | None,
        Input("Most items per cluster", "count", "The largest clusters to consider.", 1, 10_000, 1),
    ]
    max_runs: Annotated[
        int | None, Input("Most runs per item", "count", "The most runs to consider.", 1, MAX_RUNS, 20)
    ]
    min_clusters: Annotated[
        int | None,
        Input(
            "Fewest clusters",
            "count",
            "The fewest clusters (or independent items) to consider.",
            2,
            MAX_ITEMS,
            20,
        ),
    ]


class _OneSystem(_Clusters, _Runs, _Scores, total=False):
    mean: Annotated[
        float | None,
        Input(
            "Mean score",
            "score",
            "For graded scores: the mean that the interval surrounds.",
            -MAX_SCORE,
            MAX_SCORE,
        ),
    ]
    method: Annotated[
        Literal["auto", "wilson", "exact", "t"] | None,
        Input(
            "Method",
            "choice",
            "auto is Wilson's interval for pass/fail scores and t for graded ones; exact is Clopper-Pearson.",
            default="auto",
            choices=("auto", "wilson", "exact", "t"),
        ),
    ]


class IntervalInputs(_Items, _OneSystem, total=False):
    pass


class PrecisionInputs(_OneSystem, total=False):
    half_width: Annotated[
        float | None,
        Input("Half-width", "points", "The error bar that you want on one score, each way.", SMALLEST, 0.5),
    ]


# The order in which help, plan files and verdicts list inputs; the rest come between, as declared.
_FIRST = (
    *("items", "gap", "half_width", "accuracy", "discordance", "runs", "flip_rate"),
    *("clusters", "cluster_size", "cluster_cv", "icc", "sd_diff", "sd", "run_sd", "mean"),
)
_LAST = ("cost_per_item", "cost_per_cluster", "cost_per_run", "title")


def declared(*keywords: type) -> dict[str, Input]:
    hints = {
        name: hint for each in keywords for name, hint in get_type_hints(each, include_extras=True).items()
    }
    order = [*_FIRST, *(name for name in hints if name not in _FIRST + _LAST), *_LAST]
    return {name: hints[name].__metadata__[0] for name in order if name in hints}


# The inputs that each question takes. "interval" solves for `items` or `half_width`, whichever is missing.
ACCEPTED: dict[str, dict[str, Input]] = {
    "power": declared(PowerInputs),
    "items": declared(ItemsInputs),
    "runs": declared(RunsInputs),
    "clusters": declared(ClustersInputs),
    "gap": declared(GapInputs),
    "cheapest": declared(CheapestInputs),
    "interval": declared(IntervalInputs, PrecisionInputs),
}
INPUTS: dict[str, Input] = {name: spec for inputs in ACCEPTED.values() for name, spec in inputs.items()}


def bounds_of(name: str, graded: bool) -> tuple[float, float]:
    """With graded scores, points are in the score's own units and lose their bound of 1."""
    spec = INPUTS[name]
    if spec.unit == "points" and graded:
        return -MAX_SCORE if spec.low < 0 else spec.low, MAX_SCORE
    return spec.low, spec.high


def is_share(name: str, graded: bool) -> bool:
    """Whether it is held as a fraction and shown times 100."""
    return INPUTS[name].unit == "percent" or (INPUTS[name].unit == "points" and not graded)


def default_is_implied(question: str, name: str, has_pilot: bool) -> bool:
    """Whether leaving it out means its default. Otherwise it is then searched, or measured."""
    return not ((name == "runs" and question == "cheapest") or (name == "cluster_cv" and has_pilot))


FUNCTION_NAMES = {
    "power": "power",
    "items": "items_needed",
    "runs": "runs_needed",
    "clusters": "clusters_needed",
    "gap": "detectable_gap",
    "cheapest": "cheapest",
    "interval": "interval",
}
