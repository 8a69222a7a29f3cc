"""The declarations. Signatures, flags, sliders, links, plan files, `Study` and `Plan` derive from these."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from .declaration import (
    AND_COMPARE,
    COMPARISONS,
    EVERY_QUESTION,
    MAX_ITEMS,
    MAX_PROMPTS,
    MAX_RUNS,
    MAX_SCORE,
    ONE_SCORE,
    SMALLEST,
    Group,
    Input,
    Span,
    declared,
)
from .estimates import Estimates

_WIDE, _NARROW = (0.5, 0.75, 1.5, 2.0), (0.5, 0.75, 1.25, 1.5)
_GAPS = (0.02, 0.03, 0.05, 0.08, 0.10)
_ERROR_RATES = (0.0, 0.02, 0.05, 0.10)
_GAP_SLIDER = (Span(0.005, 0.095, 0.005), Span(0.1, 0.3, 0.01))
_WHOLE_RANGE = (Span(0, 1, 0.01),)


def _as_named(*choices: str) -> dict[str, str]:
    return {choice: choice for choice in choices}


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Inputs:
    """In the order in which signatures, help and plan files list them."""

    items: int | None = declared(
        Input(
            "Items",
            "count",
            "How many items each system answers.",
            low=2,
            high=MAX_ITEMS,
            questions={"power", "runs", "clusters", "prompts", "gap", "interval"},
            if_missing="refused",
            group=Group.MAIN,
            leads=True,
            role="size",
            in_headline=True,
            usual=(50, 100, 200, 500, 1000, 2000),
            around=_WIDE,
            slider=(Span(10, 100_000),),
            example=(200, 200),
        )
    )
    gap: float | None = declared(
        Input(
            "Gap",
            "points",
            "The smallest difference that you care about: the candidate's score minus the baseline's.",
            low=-1,
            questions=COMPARISONS - {"gap"},
            if_missing="refused",
            group=Group.MAIN,
            leads=True,
            role="aim",
            in_headline=True,
            usual=_GAPS,
            around=_WIDE,
            slider=_GAP_SLIDER,
            example=(0.1, 0.5),
            often_small=True,
        )
    )
    half_width: float | None = declared(
        Input(
            "Half-width",
            "points",
            "The error bar that you want on one score, each way.",
            low=SMALLEST,
            high=0.5,
            questions={"precision"},
            if_missing="refused",
            group=Group.MAIN,
            leads=True,
            role="aim",
            around=_WIDE,
            slider=(Span(0.005, 0.15, 0.005),),
            example=(0.03, 0.25),
            often_small=True,
        )
    )
    accuracy: float | None = declared(
        Input(
            "Accuracy",
            "percent",
            "The share of items that the baseline passes.",
            questions=EVERY_QUESTION,
            only_with=("pass/fail",),
            if_missing="assumed",
            by_stratum=True,
            measurable=True,
            group=Group.MAIN,
            role="world",
            usual=(0.5, 0.7, 0.8, 0.9),
            slider=_WHOLE_RANGE,
        )
    )
    discordance: float | None = declared(
        Input(
            "Discordance",
            "percent",
            "The share of items that exactly one of the two systems passes.",
            only_with=("pass/fail", "paired"),
            if_missing="assumed",
            by_stratum=True,
            measurable=True,
            group=Group.MAIN,
            role="world",
            usual=(0.10, 0.20, 0.30),
            around=_NARROW,
            slider=_WHOLE_RANGE,
            often_small=True,
        )
    )
    runs: int = declared(
        Input(
            "Runs per item",
            "count",
            "How often each system answers each item.",
            low=1,
            high=MAX_RUNS,
            questions=EVERY_QUESTION - {"runs"},
            default=1,
            searched_up_to="max_runs",
            group=Group.RUNS,
            role="size",
            in_headline=True,
            usual=(1, 2, 3, 5, 10),
            slider=(Span(1, 50),),
        )
    )
    flip_rate: float | None = declared(
        Input(
            "Flip rate",
            "percent",
            "How often two runs of the same system on the same item disagree.",
            high=0.5,
            questions=EVERY_QUESTION,
            only_with=("pass/fail",),
            matters_with="runs",
            if_missing="assumed",
            measurable=True,
            group=Group.RUNS,
            role="world",
            usual=(0.02, 0.05, 0.10),
            slider=(Span(0, 0.5, 0.005),),
            often_small=True,
        )
    )
    clusters: int | None = declared(
        Input(
            "Clusters",
            "count",
            "How many groups of related items there are, such as tickets or documents.",
            low=2,
            high=MAX_ITEMS,
            questions=EVERY_QUESTION - {"clusters", "cheapest"},
            group=Group.CLUSTERS,
            role="size",
            in_headline=True,
            around=_WIDE,
        )
    )
    cluster_size: float | None = declared(
        Input(
            "Items per cluster",
            "number",
            "How many items share a source, on average, such as variations of one ticket.",
            low=1,
            high=MAX_ITEMS / 2,
            questions=EVERY_QUESTION,
            measurable=True,
            searched_up_to="max_cluster_size",
            group=Group.CLUSTERS,
            leads=True,
            role="size",
            in_headline=True,
            usual=(1.0, 2.0, 5.0, 10.0),
            slider=(Span(1, 50),),
            example=(5.0, 5.0),
        )
    )
    cluster_cv: float = declared(
        Input(
            "Cluster size CV",
            "number",
            "How unequal the clusters are: the SD of their sizes over the mean.",
            high=10,
            questions=EVERY_QUESTION,
            matters_with="clusters",
            default=0.0,
            measurable=True,
            group=Group.CLUSTERS,
            role="world",
            usual=(0.0, 0.5, 1.0),
        )
    )
    icc: float | None = declared(
        Input(
            "ICC",
            "correlation",
            "How alike the items of one cluster are, from 0 to 1. For a paired comparison it is the ICC of "
            "the differences between the systems, usually half that of the scores or less; otherwise, of "
            "the scores.",
            questions=EVERY_QUESTION,
            matters_with="clusters",
            if_missing="assumed",
            measurable=True,
            group=Group.CLUSTERS,
            leads=True,
            role="world",
            usual=(0.05, 0.1, 0.2, 0.3, 0.5),
            slider=_WHOLE_RANGE,
        )
    )
    sd_diff: float | None = declared(
        Input(
            "SD of differences",
            "score",
            "For graded scores: the SD, across items, of the candidate's score minus the baseline's.",
            low=SMALLEST,
            high=MAX_SCORE,
            only_with=("graded", "paired"),
            instead="sd",
            by_stratum=True,
            sets_scale=True,
            if_missing="refused",
            measurable=True,
            group=Group.MAIN,
            role="world",
            around=_NARROW,
            slider=(Span(0.01, 100),),
            example=(None, 1.5),
        )
    )
    sd: float | None = declared(
        Input(
            "SD of scores",
            "score",
            "For graded scores, unpaired or of one system: the SD of the scores across items.",
            low=SMALLEST,
            high=MAX_SCORE,
            questions=EVERY_QUESTION,
            only_with=("graded", "unpaired"),
            instead="sd_diff",
            sets_scale=True,
            if_missing="refused",
            group=Group.MAIN,
            role="world",
            around=_NARROW,
            slider=(Span(0.01, 100),),
            example=(None, 2.0),
        )
    )
    run_sd: float | None = declared(
        Input(
            "SD across runs",
            "score",
            "For graded scores: the SD of one item's score across runs.",
            high=MAX_SCORE,
            questions=EVERY_QUESTION,
            only_with=("graded",),
            instead="flip_rate",
            matters_with="runs",
            if_missing="assumed",
            measurable=True,
            group=Group.RUNS,
            role="world",
            around=_WIDE,
        )
    )
    mean: float | None = declared(
        Input(
            "Mean score",
            "score",
            "For graded scores: the mean that the interval surrounds.",
            low=-MAX_SCORE,
            high=MAX_SCORE,
            questions=ONE_SCORE,
            only_with=("graded",),
            instead="accuracy",
            group=Group.MAIN,
            leads=True,
            role="world",
            around=_WIDE,
        )
    )
    alpha: float = declared(
        Input(
            "Alpha",
            "percent",
            "The chance of a false alarm that you accept; 5% goes with a 95% interval.",
            low=1e-6,
            high=0.5,
            open_high=True,
            questions=EVERY_QUESTION | AND_COMPARE,
            matters_with="test",
            default=0.05,
            group=Group.TEST,
            role="setting",
            in_analysis=True,
            usual=(0.01, 0.05, 0.10),
        )
    )
    method: Literal["auto", "wilson", "exact", "t"] = declared(
        Input(
            "Method",
            "choice",
            "auto is Wilson's interval for pass/fail scores and t for graded ones; exact is Clopper-Pearson.",
            choices=_as_named("auto", "wilson", "exact", "t"),
            questions=ONE_SCORE,
            default="auto",
            group=Group.TEST,
            role="setting",
            in_headline=True,
            in_analysis=True,
        )
    )
    paired: bool = declared(
        Input(
            "Paired",
            "flag",
            "Whether both systems answer the same items.",
            questions=AND_COMPARE,
            default=True,
            in_analysis=True,
            usual=(True, False),
        )
    )
    label_error: float = declared(
        Input(
            "Label error",
            "percent",
            "The share of items with a wrong label, on which both systems are marked wrong.",
            open_high=True,
            questions=AND_COMPARE,
            only_with=("pass/fail", "no pilot"),
            default=0.0,
            group=Group.GRADING,
            role="world",
            usual=_ERROR_RATES,
            slider=(Span(0, 0.3, 0.005),),
            often_small=True,
        )
    )
    grader_error: float = declared(
        Input(
            "Grader error",
            "percent",
            "How often the grader inverts a verdict.",
            high=0.5,
            open_high=True,
            questions=AND_COMPARE,
            only_with=("pass/fail", "no pilot"),
            default=0.0,
            group=Group.GRADING,
            role="world",
            usual=_ERROR_RATES,
            slider=(Span(0, 0.3, 0.005),),
            often_small=True,
        )
    )
    target_power: float = declared(
        Input(
            "Target power",
            "percent",
            "The chance that you want of detecting the gap, if it is real.",
            high=0.999999,
            open_low=True,
            questions=EVERY_QUESTION | AND_COMPARE,
            matters_with="target",
            default=0.8,
            group=Group.TEST,
            leads=True,
            role="setting",
            in_analysis=True,
            usual=(0.7, 0.8, 0.9, 0.95),
            slider=(Span(0.5, 0.99, 0.01),),
        )
    )
    sides: int = declared(
        Input(
            "Sides",
            "choice",
            "2 tests for a gap either way; 1 only in the gap's direction. For one score, 1 gives a bound.",
            choices={1: "One-sided", 2: "Two-sided"},
            questions=EVERY_QUESTION | AND_COMPARE,
            matters_with="test",
            default=2,
            group=Group.TEST,
            role="setting",
            in_analysis=True,
        )
    )
    test: Literal["auto", "mid-p", "exact", "score", "t", "normal"] = declared(
        Input(
            "Test",
            "choice",
            "The test that you will analyse with; auto picks one that suits the design.",
            choices=_as_named("auto", "mid-p", "exact", "score", "t", "normal"),
            questions=AND_COMPARE,
            default="auto",
            group=Group.TEST,
            role="setting",
            in_headline=True,
            in_analysis=True,
        )
    )
    models: int = declared(
        Input(
            "Models",
            "count",
            "How many systems you will compare.",
            low=2,
            high=1000,
            questions=AND_COMPARE,
            default=2,
            group=Group.TEST,
            usual=(2, 3, 5, 10),
        )
    )
    comparisons: Literal["all-pairs", "vs-baseline"] = declared(
        Input(
            "Comparisons",
            "choice",
            "With more than two models: test every pair, or each against the baseline.",
            choices={"all-pairs": "Every pair", "vs-baseline": "Each against the baseline"},
            questions=AND_COMPARE,
            matters_with="test",
            default="all-pairs",
            group=Group.TEST,
            role="setting",
        )
    )
    goal: Literal["difference", "non-inferiority", "equivalence", "best"] = declared(
        Input(
            "Goal",
            "choice",
            "What you want to show: a difference, no worse than a margin, the same within it, or the best "
            "on top.",
            choices={
                "difference": "Show a difference",
                "non-inferiority": "Show that it is no worse",
                "equivalence": "Show that they are the same",
                "best": "Put the best on top",
            },
            questions=AND_COMPARE,
            default="difference",
            group=Group.TEST,
            leads=True,
            role="setting",
            in_headline=True,
            in_analysis=True,
        )
    )
    margin: float | None = declared(
        Input(
            "Margin",
            "points",
            "For non-inferiority and equivalence: the largest gap that you could live with.",
            low=SMALLEST,
            open_high=True,
            questions=AND_COMPARE,
            only_with=("margin",),
            if_missing="refused",
            group=Group.MAIN,
            leads=True,
            role="aim",
            in_headline=True,
            usual=_GAPS,
            around=_WIDE,
            slider=_GAP_SLIDER,
            example=(0.05, 0.5),
            often_small=True,
        )
    )
    pilot: Estimates | None = declared(
        Input(
            "Pilot",
            "pilot",
            "Estimates from a small run, for the inputs that you do not give.",
            in_headline=True,
            in_analysis=True,
        )
    )
    assurance: float = declared(
        Input(
            "Assurance",
            "percent",
            "The chance that the plan is large enough, despite a pilot's noise and whatever is assumed.",
            low=0.5,
            high=0.99,
            matters_with="pilot",
            default=0.8,
            group=Group.MAIN,
            role="setting",
            in_analysis=True,
            usual=(0.5, 0.8, 0.9, 0.95),
            slider=(Span(0.5, 0.99, 0.01),),
        )
    )
    budget: float | None = declared(
        Input(
            "Budget",
            "money",
            "Find the most power for this much, instead of the least cost.",
            high=1e15,
            open_low=True,
            questions={"cheapest"},
            group=Group.SEARCH,
            around=_WIDE,
        )
    )
    max_cluster_size: int = declared(
        Input(
            "Most items per cluster",
            "count",
            "The largest clusters to consider.",
            low=1,
            high=10_000,
            questions={"cheapest"},
            default=1,
            group=Group.SEARCH,
            role="setting",
            usual=(1, 2, 5, 10),
        )
    )
    max_runs: int = declared(
        Input(
            "Most runs per item",
            "count",
            "The most runs to consider.",
            low=1,
            high=MAX_RUNS,
            questions={"cheapest"},
            default=20,
            group=Group.SEARCH,
            role="setting",
            around=_WIDE,
        )
    )
    min_clusters: int = declared(
        Input(
            "Fewest clusters",
            "count",
            "The fewest clusters (or independent items) to consider.",
            low=2,
            high=MAX_ITEMS,
            questions={"cheapest"},
            default=20,
            group=Group.SEARCH,
            role="setting",
            around=_WIDE,
        )
    )
    cost_per_item: float = declared(
        Input(
            "Cost per item",
            "money",
            "The cost of labeling one item.",
            by_stratum=True,
            high=MAX_SCORE,
            questions=EVERY_QUESTION,
            default=0.0,
            group=Group.COSTS,
            around=_WIDE,
            example=(4.0, 4.0),
        )
    )
    cost_per_cluster: float = declared(
        Input(
            "Cost per cluster",
            "money",
            "The cost of a new cluster, on top of its items. Without clusters it is paid for each item.",
            high=MAX_SCORE,
            questions=EVERY_QUESTION,
            default=0.0,
            group=Group.COSTS,
            around=_WIDE,
        )
    )
    cost_per_run: float = declared(
        Input(
            "Cost per run",
            "money",
            "The cost of one run of one system on one item.",
            high=MAX_SCORE,
            questions=EVERY_QUESTION,
            default=0.0,
            group=Group.COSTS,
            around=_WIDE,
        )
    )
    pair: Literal["similar", "different"] | None = declared(
        Input(
            "Kind of pair",
            "choice",
            "similar: two prompts, settings or versions of one model; different: different models. It picks "
            "the assumed discordance.",
            choices={"similar": "Variants of one model", "different": "Different models"},
            only_with=("pass/fail", "paired"),
            guides="discordance",
            group=Group.MAIN,
            role="setting",
            since_format=2,
        )
    )
    cluster_kind: Literal["variations", "topic"] | None = declared(
        Input(
            "Kind of cluster",
            "choice",
            "variations: of one problem; topic: questions on one document or subject. It picks the assumed "
            "ICC.",
            choices={"variations": "Variations of one problem", "topic": "Questions on one topic"},
            questions=EVERY_QUESTION,
            matters_with="clusters",
            guides="icc",
            group=Group.CLUSTERS,
            role="setting",
            since_format=2,
        )
    )
    looks: int = declared(
        Input(
            "Batches",
            "count",
            "How many batches to label in, with a look after each that may stop the eval or "
            "correct its size.",
            low=1,
            high=10,
            only_with=("paired",),
            default=1,
            group=Group.TEST,
            leads=True,
            role="setting",
            usual=(1, 2, 4, 6),
            slider=(Span(1, 10, 1),),
            since_format=2,
        )
    )
    lower_is_better: bool = declared(
        Input(
            "Lower is better",
            "flag",
            "The score counts something bad, such as harm. A gap stays the candidate's score minus the "
            "baseline's.",
            questions=AND_COMPARE,
            default=False,
            group=Group.TEST,
            role="setting",
            usual=(False, True),
            since_format=2,
        )
    )
    strata: Mapping[str, float | Mapping[str, float]] | None = declared(
        Input(
            "Strata",
            "strata",
            "Kinds of item, each with its weight in the overall score. A stratum may have its own accuracy, "
            "discordance, SD of differences or cost per item.",
            group=Group.STRATA,
            leads=True,
            role="setting",
            in_headline=True,
            example=("billing=60%, legal=10%, other=30%",) * 2,
            since_format=2,
        )
    )
    stratum_gap: float | None = declared(
        Input(
            "Gap in each stratum",
            "points",
            "A gap that each stratum must resolve by itself.",
            low=SMALLEST,
            matters_with="strata",
            group=Group.STRATA,
            role="aim",
            usual=(0.1, 0.15, 0.2, 0.3),
            around=_WIDE,
            slider=_GAP_SLIDER,
            since_format=2,
        )
    )
    prompts: int = declared(
        Input(
            "Prompts",
            "count",
            "How many prompt templates (or judges) every item is run under.",
            low=1,
            high=MAX_PROMPTS,
            questions=COMPARISONS - {"prompts"},
            only_with=("paired",),
            matters_with="prompts",
            default=1,
            measurable=True,
            searched_up_to="max_prompts",
            group=Group.PROMPTS,
            leads=True,
            role="size",
            in_headline=True,
            usual=(3, 5, 8, 12, 20),
            slider=(Span(1, 50),),
            since_format=2,
        )
    )
    prompt_sd: float | None = declared(
        Input(
            "SD across prompts",
            "points",
            "The SD of the true gap from one prompt template to another.",
            only_with=("paired",),
            matters_with="prompts",
            if_missing="refused",
            measurable=True,
            group=Group.PROMPTS,
            role="world",
            usual=(0.01, 0.025, 0.05),
            around=_WIDE,
            slider=(Span(0, 0.15, 0.005),),
            example=(0.025, 0.1),
            since_format=2,
            often_small=True,
        )
    )
    prompt_noise: float | None = declared(
        Input(
            "Prompt noise",
            "correlation",
            "The share of an item's variance that another prompt would change, from 0 to 1. Without it, "
            "another prompt counts as another run.",
            only_with=("paired",),
            matters_with="prompts",
            measurable=True,
            group=Group.PROMPTS,
            role="world",
            usual=(0.25, 0.5, 0.75),
            slider=_WHOLE_RANGE,
            since_format=2,
        )
    )
    max_prompts: int = declared(
        Input(
            "Most prompts",
            "count",
            "The most prompts to consider.",
            low=1,
            high=MAX_PROMPTS,
            questions={"cheapest"},
            matters_with="prompts",
            default=20,
            group=Group.SEARCH,
            role="setting",
            around=_WIDE,
            since_format=2,
        )
    )
    cost_per_prompt: float = declared(
        Input(
            "Cost per prompt",
            "money",
            "The cost of writing one prompt template.",
            high=MAX_SCORE,
            matters_with="prompts",
            default=0.0,
            group=Group.COSTS,
            around=_WIDE,
            since_format=2,
        )
    )
    judged: int | None = declared(
        Input(
            "Judged items",
            "count",
            "With a judge beside people: how many items the judge scores in all. Items are then those of "
            "them that people label.",
            low=2,
            high=MAX_ITEMS,
            only_with=("paired",),
            group=Group.JUDGE,
            leads=True,
            role="size",
            in_headline=True,
            usual=(500, 1000, 2000, 5000, 10_000),
            around=_WIDE,
            slider=(Span(100, 100_000),),
            example=(2000, 2000),
            since_format=2,
        )
    )
    judge_correlation: float | None = declared(
        Input(
            "Judge's correlation",
            "correlation",
            "How well the judge's differences between the systems follow people's, from 0 to 1. It can be "
            "far below that of the scores.",
            high=0.999,
            only_with=("paired",),
            matters_with="judge",
            if_missing="assumed",
            measurable=True,
            group=Group.JUDGE,
            role="world",
            usual=(0.3, 0.5, 0.7, 0.9),
            slider=(Span(0, 0.99, 0.01),),
            since_format=2,
        )
    )
    judge_agreement: float | None = declared(
        Input(
            "Judge's agreement",
            "percent",
            "How often the judge's pass or fail is the same as people's. It gives a rough guess at the "
            "judge's correlation.",
            low=0.5,
            only_with=("pass/fail", "paired"),
            matters_with="judge",
            guides="judge_correlation",
            group=Group.JUDGE,
            role="world",
            usual=(0.8, 0.85, 0.9, 0.95),
            slider=(Span(0.5, 1, 0.01),),
            example=(0.85, None),
            since_format=2,
        )
    )
    cost_per_judged: float = declared(
        Input(
            "Cost per judged item",
            "money",
            "The cost of the judge scoring one item, for all the systems.",
            high=MAX_SCORE,
            matters_with="judge",
            default=0.0,
            group=Group.COSTS,
            around=_WIDE,
            since_format=2,
        )
    )
    below: float | None = declared(
        Input(
            "Upper bound",
            "percent",
            "A bound that one score, such as a failure rate, is to be shown below.",
            low=1e-6,
            high=0.999999,
            questions=ONE_SCORE,
            only_with=("pass/fail",),
            group=Group.MAIN,
            leads=True,
            role="aim",
            in_headline=True,
            usual=(0.001, 0.005, 0.01, 0.02, 0.05),
            around=_WIDE,
            slider=(Span(0.001, 0.5),),
            example=(0.01, None),
            since_format=2,
            often_small=True,
        )
    )
    above: float | None = declared(
        Input(
            "Lower bound",
            "percent",
            "A bound that one score, such as a pass rate, is to be shown above.",
            low=1e-6,
            high=0.999999,
            questions=ONE_SCORE,
            only_with=("pass/fail",),
            group=Group.MAIN,
            leads=True,
            role="aim",
            in_headline=True,
            usual=(0.8, 0.9, 0.95, 0.99),
            slider=(Span(0.5, 0.95, 0.01), Span(0.955, 0.999, 0.001)),
            example=(0.95, None),
            since_format=2,
        )
    )
    title: str | None = declared(
        Input(
            "Title",
            "text",
            "A name for the plan, shown in reports and tables.",
            questions=EVERY_QUESTION | AND_COMPARE,
            in_headline=True,
            in_analysis=True,
        )
    )
