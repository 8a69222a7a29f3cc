"""A verdict's headline, and what it means."""

from .finding import Sentence
from .names import Names
from .numbers import chance as chance_words
from .numbers import counted, error_bar, is_even, money, number, percent, points
from .terms import INTERVALS, Aim, Chance, Size


@Sentence
def power(names: Names, size: Size, aim: Aim, chance: Chance) -> str:
    if chance.resolves:
        return f"Yes: {size.as_subject} can {aim}, with {chance} (the target is {chance.target})."
    return (
        f"No: {size.as_subject} cannot reliably {aim}. "
        f"That design has {chance}, and the target is {chance.target}."
    )


@Sentence
def items_needed(names: Names, size: Size, aim: Aim, chance: Chance) -> str:
    if size.looks > 1:
        return f"You need up to {size}, in {size.looks} batches, to {aim}, with {chance}."
    return f"You need {size.as_subject} to {aim}, with {chance}."


@Sentence
def runs_needed(names: Names, size: Size, aim: Aim, chance: Chance) -> str:
    return (
        f"You need {counted(size.runs, 'run')} per item for {size._replace(runs=1).as_subject} to {aim}, "
        f"with {chance}."
    )


@Sentence
def clusters_needed(names: Names, size: Size, aim: Aim, chance: Chance) -> str:
    if not size.has_clusters:
        return items_needed.words(names, size, aim, chance)
    as_filled = size._replace(cluster_size=size.items / size.clusters)
    return f"You need {as_filled.as_clusters}{size.extras}{size.comma} to {aim}, with {chance}."


@Sentence
def detectable_gap(names: Names, size: Size, aim: Aim, chance: Chance) -> str:
    if chance.of_ranking:
        return f"{size.as_subject} can {aim} or more, with {chance}."
    return f"The smallest gap that {size.as_subject} can resolve is {aim.gap_words}, with {chance}."


@Sentence
def cheapest(names: Names, size: Size, aim: Aim, chance: Chance, cost: float, budget: float | None) -> str:
    if budget is None:
        return f"The cheapest way to {aim} is {size}: {money(cost)} for {chance}."
    short = "" if chance.resolves else f", short of the {chance.target} target"
    return f"The best that {money(budget)} buys is {size}: {money(cost)} for {chance} to {aim}{short}."


@Sentence
def meaning(names: Names, aim: Aim, chance: Chance) -> str:
    """For someone with no statistics."""
    often = chance_words(chance.power, chance.target_power, " in 100")
    often = often if often[0].isalpha() else f"about {often}"
    if chance.of_ranking:
        return f"Of evals like this, {often} will rank it first."
    if aim.margin is not None:
        truth = f"the true gap is {aim.gap_words}" if aim.gap else "the systems are truly equal"
        return f"If {truth}, {often} evals like this will show it."
    return f"If the gap is real, {often} evals like this will find it."


@Sentence
def interval(
    names: Names,
    size: Size,
    score: float | None,
    low: float,
    high: float,
    half_width: float,
    confidence: float,
    graded: bool,
) -> str:
    width = f"±{points(half_width, graded, 2)}"
    if score is None:
        subject, span = "A mean score", width
    elif graded:
        subject, span = f"A mean of {number(score, 4)}", f"{number(low, 4)} to {number(high, 4)} ({width})"
    else:
        subject, span = f"A score of {percent(score)}", f"{low:.1%} to {high:.1%}"
        span += f" ({width})" * is_even(score, low, high)
    return f"{subject} on {size.as_subject} has a {percent(confidence, 6)} interval of {span}."


@Sentence
def items_for_precision(names: Names, size: Size, half_width: float, graded: bool, even: bool) -> str:
    return f"You need {size.as_subject} for {error_bar(half_width, graded, even, 3)}."


@Sentence
def interval_meaning(names: Names, confidence: float, few_clusters: bool) -> str:
    if few_clusters:
        return "With so few clusters, it holds the true score that often only if the ICC is right."
    return f"Of intervals made this way, about {percent(confidence, 6)} hold the true score."


@Sentence
def standard_error(names: Names, standard_error: float, graded: bool) -> str:
    return f"The standard error is {points(standard_error, graded, 2)}."


@Sentence
def interval_worth(names: Names, items: int, effective_items: float) -> str:
    return (
        f"The {items:,} items are worth about {counted(round(effective_items), 'independent item')} run once."
    )


@Sentence
def interval_method(names: Names, method: str) -> str:
    return (
        f"This is {INTERVALS[method]}. To compare two systems, plan the gap itself: "
        f"overlapping bars say little."
    )


@Sentence
def simulated(
    names: Names, power: float, standard_error: float, planned_power: float, trials: int, by_chance: float
) -> str:
    miss = power - planned_power
    if abs(miss) > by_chance:
        reading = f"the plan is {100 * abs(miss):.1f} points too {'cautious' if miss > 0 else 'hopeful'}"
    else:
        reading = "they agree" if by_chance < 0.1 else "it takes more trials to tell whether they agree"
    return (
        f"Of {counted(trials, 'simulated eval')}, {power:.1%} succeeded (standard error "
        f"{100 * standard_error:.1f} points). The plan says {planned_power:.1%}: {reading}."
    )
