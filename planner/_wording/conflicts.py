"""Errors about inputs that are missing, or that cannot go together."""

from collections.abc import Mapping, Sequence
from typing import Any

from .._catalog import INPUTS
from .._catalog.declaration import MAX_ITEMS, Trait
from .finding import Sentence
from .names import Names
from .numbers import counted, listed, money, number, percent, points, show

_COMPLICATIONS = {
    "graded": "graded scores",
    "clusters": "clusters",
    "runs": "several runs",
    "weights": "strata",
    "prompts": "several prompts",
    "judge": "a judge",
}


def complication_words(trait: Trait) -> str:
    return _COMPLICATIONS[trait]


# What is missing


@Sentence
def gap_missing(names: Names) -> str:
    return (
        f"{names.lead('gap')} is missing. "
        "Give the smallest difference that you care about, such as 0.05 for 5 points."
    )


@Sentence
def items_missing(names: Names) -> str:
    return (
        f"{names.lead('items')} is missing. "
        f"Give {names.of('items')}, or both {names.of('clusters')} and {names.of('cluster_size')}."
    )


@Sentence
def margin_missing(names: Names, goal: str) -> str:
    return (
        f"{names.lead('goal')} {names.choice('goal', goal)} needs a {names.of('margin')}: "
        f"the largest gap that you could live with."
    )


@Sentence
def half_width_missing(names: Names) -> str:
    return (
        f"{names.lead('half_width')} is missing. Give the error bar that you want, "
        f"such as 0.03 for ±3 points; or a bound to show, as {names.of('below')} or {names.of('above')}."
    )


@Sentence
def half_width_is_worked_out(names: Names) -> str:
    return "half_width is what interval works out. To reach a given one, use items_for_precision."


@Sentence
def items_or_half_width(names: Names, both: bool) -> str:
    return (
        f"Give {'either ' * both}{names.of('items')}, to get the interval, "
        f"or {names.of('half_width')}, to get the items that it takes{'; not both' * both}."
    )


@Sentence
def costs_missing(names: Names, costs: Sequence[str]) -> str:
    return f"Nothing has a cost, so no design is cheapest. Give {listed(map(names.of, costs), 'or')}."


# What is not supported together


@Sentence
def does_not_apply(names: Names, name: str, lacks: Trait, goal: str) -> str:
    own, instead, unpaired = names.lead(name), INPUTS[name].instead, names.set_to("paired", False)
    sd_diff, sd = names.of("sd_diff"), names.of("sd")
    match lacks:
        case "margin":
            goals = f"{names.choice('goal', 'non-inferiority')} or {names.choice('goal', 'equivalence')}"
            return (
                f"{own} has no meaning for {names.set_to('goal', goal)}. "
                f"Set {names.of('goal')} to {goals}, or leave {names.of(name)} out."
            )
        case "no pilot":
            return f"{own} is not supported with a pilot, whose scores already hold it. Leave it out."
        case "pass/fail":
            return (
                f"{own} is for pass/fail scores, and is not supported with graded ones ({sd_diff} or {sd}). "
                "Leave out one or the other."
            )
        case "graded" if "power" not in INPUTS[name].questions:
            return (
                f"{own} is for graded scores. Give {sd} too; "
                f"or for pass/fail scores, give {names.of(instead)} instead."
            )
        case "graded":
            other = f"use {names.of(instead)} for pass/fail" if instead else "leave it out"
            return f"{own} is for graded scores. Give {sd_diff} (or {sd}) too, or {other}."
        case "paired":
            other = f"give {names.of(instead)} instead" if instead else "leave it out"
            return f"{own} needs both systems to answer the same items. With {unpaired}, {other}."
        case "unpaired" if instead == "sd_diff":
            return (
                f"{own} is for unpaired designs. Give {sd_diff}, the SD of the per-item differences, "
                f"instead; "
                f"or set {unpaired}."
            )
    return f"{own} applies only with {lacks} designs. Leave it out."


_SCHEMES = {"strata": "strata", "prompts": "several prompts", "judged": "a judge", "looks": "batches"}


@Sentence
def not_together(names: Names, asked: Sequence[str], from_pilot: Sequence[str]) -> str:
    sources = {name: "from the pilot" if name in from_pilot else names.of(name) for name in asked}
    parts = (_SCHEMES[name] + f" ({source})" * (source != _SCHEMES[name]) for name, source in sources.items())
    fix = " To drop the pilot's, read its files without that column." * bool(from_pilot)
    return f"One plan cannot have {listed(parts)}: they are not supported together. Keep one.{fix}"


@Sentence
def not_with_measure(names: Names, asked: str, measure: str) -> str:
    return f"A pilot of {measure} is not supported with {_SCHEMES[asked]} ({names.of(asked)}). Keep one."


@Sentence
def runs_are_the_pilots(names: Names, name: str, measure: str, runs: int) -> str:
    return (
        f"{names.lead(name)} is not supported with a pilot of {measure}, "
        f"whose scores take {runs} runs of each "
        "item. The plan keeps those; for another count, run the pilot with it."
    )


@Sentence
def smallest_gap_with_margin(names: Names, goal: str) -> str:
    return (
        f"The smallest gap is not supported with {names.set_to('goal', goal)}. "
        "Ask for power at a few margins instead."
    )


@Sentence
def pilot_unpaired(names: Names) -> str:
    return (
        f"A pilot is not supported with {names.set_to('paired', False)}. "
        f"Give its {names.of('accuracy')} (or {names.of('sd')}) and its ICC of the scores directly."
    )


@Sentence
def pilot_is_pass_fail(names: Names) -> str:
    return (
        f"The pilot has pass/fail scores, so {names.of('sd_diff')} and {names.of('sd')} do not apply. "
        "Leave them out."
    )


@Sentence
def pilot_has_no_variance(names: Names) -> str:
    return (
        "The pilot gives no variance to plan from: the two systems differ by the same amount on every item. "
        f"Run a larger pilot, or give {names.of('sd_diff')}."
    )


@Sentence
def nothing_to_work_out(names: Names, name: str) -> str:
    return (
        f"{names.lead(name)} and {names.of('cluster_size')} together leave nothing to work out. "
        f"Give one of them."
    )


def _unsupported(names: Names, name: str, value: str) -> str:
    return f"{names.lead(name)} {names.choice(name, value)} is not supported with"


@Sentence
def test_with_ranking(names: Names, test: str) -> str:
    return (
        f"{_unsupported(names, 'test', test)} {names.set_to('goal', 'best')}, which uses no test. "
        f"Leave {names.of('test')} out."
    )


@Sentence
def test_needs_plain_design(names: Names, test: str, complication: Trait) -> str:
    return (
        f"{_unsupported(names, 'test', test)} {complication_words(complication)}. "
        f"Use {names.set_to('test', 't')}, or leave {names.of('test')} out."
    )


@Sentence
def test_with_margin(names: Names, test: str, goal: str, others: Sequence[str]) -> str:
    options = listed((names.choice("test", each) for each in (*others, "t")), "or")
    return (
        f"{_unsupported(names, 'test', test)} {names.set_to('goal', goal)}. "
        f"Use {names.of('test')} {options}{'' if others else ' when unpaired'}."
    )


@Sentence
def test_needs_pairing(names: Names, test: str, others: Sequence[str]) -> str:
    options = listed((names.choice("test", each) for each in others), "or")
    return (
        f"{_unsupported(names, 'test', test)} {names.set_to('paired', False)}. "
        f"Use {names.of('test')} {options}."
    )


@Sentence
def method_unsupported(names: Names, method: str, usual: str, graded: bool) -> str:
    kind = "graded scores" if graded else "pass/fail scores" if method == "t" else "runs or clusters"
    return (
        f"{_unsupported(names, 'method', method)} {kind}. "
        f"Use {names.choice('method', usual)}, or leave {names.of('method')} out."
    )


# Values that cannot hold together


@Sentence
def too_many_items(names: Names, items: int) -> str:
    return (
        f"{names.lead('clusters')} × {names.of('cluster_size')} is {items:,} items, "
        f"past the limit of {MAX_ITEMS:,}. Use fewer."
    )


@Sentence
def more_clusters_than_items(names: Names, items: int, clusters: int) -> str:
    return (
        f"{names.lead('clusters')} is {clusters:,}, but {items:,} items fill at most {items:,}. "
        "Lower it, or add items."
    )


@Sentence
def one_cluster(names: Names, items: int, cluster_size: float) -> str:
    size = names.of("cluster_size")
    return (
        f"{items:,} items with {size} {number(cluster_size)} make one cluster, "
        f"and an error bar needs at least 2. Add items, or lower {size}."
    )


@Sentence
def sizes_disagree(names: Names, items: int, clusters: int, cluster_size: float, product: int) -> str:
    return (
        f"{clusters:,} clusters with {names.of('cluster_size')} {number(cluster_size)} are {product:,} "
        f"items, "
        f"not {items:,}. Give just two of the three."
    )


@Sentence
def target_is_luck(names: Names, target_power: float, luck: float) -> str:
    return (
        f"{names.lead('target_power')} is {percent(target_power)}, "
        f"no more than the {percent(luck)} that luck "
        "alone gives. It must be above that and below 100%; the usual target is 80%."
    )


@Sentence
def gap_outside_margin(names: Names, gap: float, margin: float, goal: str, graded: bool, lower: bool) -> str:
    span = "between -{0} and {0}" if goal == "equivalence" else "below {0}" if lower else "above -{0}"
    return (
        f"{names.lead('gap')} is {points(gap, graded)}, which is not inside the margin, "
        f"so no eval could show {goal}. It must be {span.format(points(margin, graded))}: "
        "widen the margin, or give the gap that you expect."
    )


@Sentence
def gap_is_zero(names: Names, gap: float) -> str:
    return (
        f"{names.lead('gap')} is {gap:g}, and no eval can detect a gap of 0. "
        "Give the smallest difference that you care about; "
        f"to show that two systems are alike, use {names.set_to('goal', 'equivalence')} with a margin."
    )


@Sentence
def lead_is_negative(names: Names, gap: float, graded: bool) -> str:
    return (
        f"{names.lead('gap')} is {points(gap, graded)}, but for {names.set_to('goal', 'best')} "
        f"it is the leader's lead. Make it {'positive' if gap < 0 else 'negative, since lower is better'}."
    )


@Sentence
def pilot_leaves_no_room(names: Names, gap: float, accuracy: float) -> str:
    return (
        f"{names.lead('gap')} is {points(gap)}, but the pilot's baseline passes {percent(accuracy)}, "
        f"which leaves no room for it. Lower the gap, use harder items, or give {names.of('accuracy')}."
    )


@Sentence
def accuracy_leaves_no_room(names: Names, gap: float, accuracy: float) -> str:
    return (
        f"{names.lead('accuracy')} {percent(accuracy)} with {names.of('gap')} {points(gap)} puts "
        f"the candidate at {percent(accuracy + gap)}. "
        f"At this accuracy the gap must be from {points(-accuracy)} to {points(1 - accuracy)}; "
        f"for this gap, accuracy must be from {percent(max(0, -gap))} to {percent(min(1, 1 - gap))}."
    )


def _beside(names: Names, others: Mapping[str, Any], graded: bool) -> str:
    stated = [f"{names.of(name)} {show(name, value, graded)}" for name, value in others.items()]
    return listed(stated or ["the other inputs"])


@Sentence
def outside_feasible_range(
    names: Names, name: str, value: float, low: float, high: float, others: Mapping[str, Any], graded: bool
) -> str:
    why = "noise between runs is only a part of the variance"
    if name == "discordance":
        why = (
            "the systems must disagree on at least as many items as the gap"
            if value < low
            else "they can disagree only on items that one of them fails and one passes"
        )
    return (
        f"{names.lead(name)} is {show(name, value)}, "
        f"but with {_beside(names, others, graded)} it must be from "
        f"{show(name, low)} to {show(name, high)}: {why}. Move it into that range, or leave it out."
    )


# In a few words, for a table's footnote.
_BRIEFS = {
    "looks": "batches need two systems, usual error rates, and 2 items or clusters in each",
    "limit": f"more than {MAX_ITEMS:,} items",
    "empty clusters": "more clusters than items",
    "bound": "the true score is on the wrong side of the bound",
    "judged": "more items are labelled than judged",
    "few for strata": "too few items or clusters for this many strata",
    "free": "a stratum has no cost",
    "strata": "the strata leave no room for this gap",
    "stratum_gap": "a stratum has no room for this gap",
    "one cluster": "fewer than 2 clusters",
    "sizes": "items, clusters and cluster size disagree",
    "target": "the target power is no more than luck gives",
    "margin": "the gap is outside the margin",
    "zero gap": "a gap of 0 cannot be detected",
    "lead": "the best system's lead must be positive",
    "any gap": "no gap fits these inputs",
    "accuracy": "accuracy plus the gap is outside 0 to 100%",
    "pilot": "the pilot's accuracy leaves no room for the gap",
    "discordance": "this discordance is impossible at this gap and accuracy",
    "flip_rate": "this flip rate is too high for the other inputs",
    "run_sd": "this SD across runs is too high for the other inputs",
}


@Sentence
def impossible(names: Names, cause: str) -> str:
    return _BRIEFS[cause]


@Sentence
def no_gap_fits(names: Names, name: str, others: Mapping[str, Any], graded: bool) -> str:
    return (
        f"No improvement is possible with {_beside(names, others, graded)}: "
        f"{_BRIEFS[name]}. Change {names.of(name)}, or leave it out."
    )


# Searches and simulations past their limits


@Sentence
def too_many_mixes(names: Names, mixes: int, limit: int, with_prompts: bool) -> str:
    prompts = f" × {names.of('max_prompts')}" * with_prompts
    return (
        f"{names.lead('max_cluster_size')} × {names.of('max_runs')}{prompts} is {mixes:,} mixes, "
        f"past the limit of {limit:,}. Lower one of them."
    )


@Sentence
def budget_buys_nothing(names: Names, budget: float, fewest: int, clustered: bool, cost: float) -> str:
    return (
        f"{names.lead('budget')} is {money(budget)}, which buys nothing: the smallest design, "
        f"{counted(fewest, 'cluster' if clustered else 'item')}, costs {money(cost)}. "
        f"Raise the budget, or lower {names.of('min_clusters')}."
    )


@Sentence
def too_many_draws(names: Names, trials: int, draws: int, limit: float) -> str:
    return (
        f"{trials:,} trials of this design are {draws * trials:,} draws, past the limit of {limit:,.0f}. "
        f"Lower {names.of('trials')} to {max(int(limit // draws), 1):,} or fewer."
    )


@Sentence
def cannot_draw_ranking(names: Names, most: float) -> str:
    return (
        f"Simulating {names.set_to('goal', 'best')} with three or more models is not supported at a "
        f"discordance "
        f"above that of independent systems, {most:.1%}. Lower the discordance."
    )


@Sentence
def cannot_draw_ranking_with(names: Names, scheme: Trait) -> str:
    return (
        f"Simulating {names.set_to('goal', 'best')} with three or more models is not supported with "
        f"{complication_words(scheme)}. Simulate it with two."
    )


# Objects of the wrong kind, which only Python can pass


@Sentence
def simulate_needs_plan(names: Names, kind: str) -> str:
    return f"simulate needs a Plan, such as power() returns; its type is {kind}."


@Sentence
def report_needs_plan(names: Names, kind: str) -> str:
    return (
        f"plan is a {kind}, but must be a Plan, an Interval or a Comparison. "
        "Open a plan file with load(path); a table has its own save(path)."
    )


@Sentence
def made_by_hand(names: Names) -> str:
    return "A Plan or an Interval is the answer to a question. Ask one, such as power(), or use load(path)."


@Sentence
def result_replaced(names: Names, results: Sequence[str]) -> str:
    return (
        f"{listed(results)} {'is' if len(results) == 1 else 'are'} worked out, and cannot be replaced. "
        "Replace an input instead, and the rest follows."
    )
