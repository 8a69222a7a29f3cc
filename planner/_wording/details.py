"""The lines under a verdict's headline: what else was found, and what the answer rests on."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .._catalog.declaration import MAX_ITEMS
from .finding import Sentence
from .names import Names
from .numbers import chance, counted, label, listed, money, number, percent, points, show
from .terms import Chance, CostPart, Level, PilotName, Result, Size, Stated, Test, UsualRange

_SWITCHES = {"paired": "unpaired", "lower_is_better": "lower is better"}
_CHEAPER_KINDS = {
    "pair": ("similar", "For two prompts or versions of one model"),
    "cluster_kind": ("topic", "If a cluster's items share only a topic"),
}


class Limit(NamedTuple):
    name: str
    value: float | None  # None if the target is met at every possible value


@Sentence
def worth(names: Names, size: Size, effective_items: float) -> str:
    has = {"clusters": size.has_clusters, "runs": size.runs > 1, "prompts": size.prompts > 1}
    has |= {"the weights": size.strata > 1, "the judge": bool(size.judged)}
    causes = [cause for cause in has if has[cause]]
    alike = counted(round(effective_items), "independent item") + " run once" * (size.runs > 1)
    return f"Allowing for {listed(causes)}, the {size.items:,} items are worth about {alike}."


def _to_label(size: Size, cost: float = 0.0) -> tuple[str, str]:
    return size.as_clusters if size.has_clusters else size.just_items, f", for {money(cost)}" if cost else ""


@Sentence
def size_needed(names: Names, size: Size, cost: float, target_power: float) -> str:
    return f"To reach {percent(target_power)}, you need {''.join(_to_label(size, cost))}."


@Sentence
def size_would_do(names: Names, size: Size, cost: float) -> str:
    return " would do".join(_to_label(size, cost)) + "."


@Sentence
def power_dips(names: Names, size: Size) -> str:
    return f"Power dips below the target at some larger sizes, and stays above it from {_to_label(size)[0]}."


@Sentence
def nothing_smaller(names: Names) -> str:
    return "No smaller design of this kind would do."


@Sentence
def no_size_would_do(names: Names, widen: str) -> str:
    return f"No eval of up to {MAX_ITEMS // 10**6} million items would do: plan for a larger {widen}."


@Sentence
def runs_cannot_help(names: Names, unless_noisier: bool) -> str:
    if unless_noisier:
        return "More runs cannot get there, unless runs are noisier than usual."
    return "More runs cannot get there: they only average away the noise between runs."


@Sentence
def more_runs(
    names: Names, runs: int, assumed: Mapping[str, float], needs_t_test: bool, cost: float, in_strata: bool
) -> str:
    proviso = "".join(
        f", if the {label(name)} is {show(name, value, digits=2)} as assumed"
        for name, value in assumed.items()
    )
    how = (f", for {money(cost)}" if cost else "") + ", and use the t test" * needs_t_test
    return f"Or keep {'this many' if in_strata else 'these'} items and run each {runs:,} times{how}{proviso}."


@Sentence
def smallest_gap(names: Names, gap: float | None, graded: bool, direction: str) -> str:
    if gap is None:
        return f"This design resolves no {direction} that these inputs allow."
    return f"The smallest {direction} that this design resolves is {Result('gap', gap, graded)}."


@Sentence
def breaking_points(names: Names, resolves: bool, limits: Sequence[Limit]) -> str:
    def up_to(name: str, value: float | None) -> str:
        if value is None:
            return f"at any {label(name)}"
        shown = show(name, value)
        return f"up to {shown} discordance" if name == "discordance" else f"up to an {label(name)} of {shown}"

    reach = ", or ".join(up_to(*limit) for limit in limits)
    return f"The answer {'stays yes' if resolves else 'would be yes only'} {reach}."


@Sentence
def exaggeration(names: Names, ratio: float | None) -> str:
    if ratio is None:
        return "If you run it anyway, a significant result is all but impossible."
    return f"If you run it anyway, a significant result would overstate the gap about {ratio:,.1f}-fold."


@Sentence
def wrong_sign(names: Names, share: float) -> str:
    often = percent(share, 2) if share >= 0.001 else "under 0.1%"
    return f"A significant result would point the wrong way {often} of the time."


@Sentence
def unchanged_fails(names: Names, share: float) -> str:
    return f"As a release gate, it fails to pass a system that is just as good {chance(share)} of the time."


@Sentence
def imperfect_grading(
    names: Names, errors: Mapping[str, float], perfect_items: int, items: int | None
) -> str:
    causes = listed(f"{percent(rate)} {label(name)}" for name, rate in errors.items())
    better = "A better grader is" if "grader_error" in errors else "Better labels are"
    return (
        f"Imperfect grading ({causes}) raises the need from {perfect_items:,} items to "
        f"{Result('items', items)}. "
        f"{better} often cheaper than more items."
    )


@Sentence
def pilot_too_alike(names: Names) -> str:
    return (
        "This is the best case, in which every disagreement goes one way: "
        "the pilot's systems are too alike to "
        f"stand for a pair with this gap. Give {names.of('discordance')} for a safer plan."
    )


@Sentence
def pilot_caution(
    names: Names, assurance: float, assumes: bool, cautious: Result | Chance, on_estimates: Result | Chance
) -> str:
    too = " too" if str(on_estimates) == str(cautious) else ", which is too hopeful about half the time"
    return (
        "This allows for the pilot's own noise, so that the plan holds with "
        f"a chance of {percent(assurance)}{', if the assumed values are right' * assumes}. "
        f"On the pilot's point estimates the answer is {on_estimates}{too}."
    )


@Sentence
def history_caution(names: Names, assurance: float, assumes: bool, typical: Result | Chance) -> str:
    return (
        f"This holds for {percent(assurance)} of pairs like your past ones"
        f"{', if the assumed values are right' * assumes}. For a typical pair the answer is {typical}."
    )


@Sentence
def for_one_pair(names: Names, systems: int) -> str:
    return (
        f"This plans for one pair of systems. To compare all {systems}, "
        f"give {names.set_to('models', systems)}."
    )


@Sentence
def if_failures_are_random(names: Names, discordance: float, answer: Result | Chance) -> str:
    return (
        "The guess takes two systems to go wrong on many of the same items. "
        "If such rare cases fall at random "
        f"instead, the discordance is {percent(discordance, 2)} and the answer is {answer}."
    )


@Sentence
def set_today(
    names: Names,
    items: int,
    runs: int,
    reached: Result | Chance | None,
    to_add: int | None,
    beside: Mapping[str, int] | None = None,
) -> str:
    if isinstance(reached, Chance):
        today = f"has {reached} for this"
    else:
        today = "resolves no gap" if reached is None else f"resolves {reached}"
    more = {"item": to_add or 0, **(beside or {})}
    parts = [counted(count, unit) for unit, count in more.items() if count]
    fix = "" if to_add is None else f" Add {listed(parts)}." if parts else " You need no more items."
    return f"Your set of {counted(items, 'item')}{f', run {runs} times,' * (runs > 1)} {today} today.{fix}"


@Sentence
def if_given_are_off(
    names: Names, worse: Mapping[str, float], at_worse: Chance, at_better: Chance, graded: bool
) -> str:
    values = listed(f"{label(name)} {show(name, value, graded, 2)}" for name, value in worse.items())
    return (
        f"This takes your values as exact. If they are guesses and somewhat off ({values}), "
        f"this design has {at_worse}; off the other way, {at_better}."
    )


@Sentence
def pilot_has_runs(names: Names) -> str:
    return (
        "The pilot has several runs per item, and this plan has one. "
        f"Give {names.of('runs')} to see what more would save."
    )


def _plain(size: Size) -> str:
    return size.as_subject + " with one run" * (size.runs == 1)


@Sentence
def same_budget(names: Names, size: Size, chance: Chance) -> str:
    return f"For the same budget, {_plain(size)} would give {chance}."


@Sentence
def less_would_do(
    names: Names, size: Size, cost: float, target_power: float, half_width: float, graded: bool
) -> str:
    return (
        f"{money(cost)} would be enough for the target of {percent(target_power)}: {size}. The rest of the "
        f"budget buys certainty, and an error bar of ±{points(half_width, graded, 2)} on the gap."
    )


@Sentence
def savings(names: Names, saved: float, size: Size, cost: float) -> str:
    return f"That saves {money(saved)} ({saved / cost:.0%}) against {_plain(size)} at {money(cost)}."


@Sentence
def on_search_limit(names: Names, limits: Mapping[str, int]) -> str:
    reached = listed(f"{names.of(name)} {number(value)}" for name, value in limits.items())
    return f"The optimum sits on a search limit ({reached}), so a wider search may do better."


@Sentence
def cost(names: Names, cost: float, parts: Sequence[CostPart], in_batches: bool = False) -> str:
    each = (f"{part} ({money(part.units * part.price)})" if len(parts) > 1 else str(part) for part in parts)
    return f"This design costs {money(cost)}{' if it runs to its last batch' * in_batches}: {listed(each)}."


@Sentence
def ranking_is_no_test(names: Names) -> str:
    return (
        "Topping the table takes fewer items than a significant lead, "
        "and does not show that the lead is real."
    )


@Sentence
def analysis(names: Names, test: Test, level: Level) -> str:
    return f"Analyse with {test}, {level}."


@Sentence
def stricter_test(names: Names, size: Size) -> str:
    return f"The exact McNemar test is stricter, and needs {size}."


@Sentence
def of_measure(
    names: Names, measure: str, runs: int, positives: float | None, rarest: bool, has_margin: bool
) -> str:
    text = f"The gap is in {measure}" + f", from {runs} runs of each item as in the pilot" * (runs > 1)
    kind = "of the rarest class" if rarest else "positives"
    text += "." if positives is None else f". At the pilot's share, that is about {positives:,.0f} {kind}."
    return text + " Against a margin, the SD is raised for losses that a sample could miss." * has_margin


@Sentence
def only_margin_test(names: Names) -> str:
    return (
        "Only this test against the margin can show it: a difference that is not significant shows nothing."
    )


@Sentence
def given(names: Names, inputs: Sequence[Stated]) -> str:
    return f"Given: {', '.join(_SWITCHES.get(each.name, str(each)) for each in inputs)}."


@Sentence
def examples(names: Names, inputs: Sequence[Stated]) -> str:
    return f"Example values, to replace with your own: {', '.join(map(str, inputs))}."


@Sentence
def measured(names: Names, pilot: PilotName, inputs: Sequence[Stated]) -> str:
    if pilot.systems > 2:
        return f"From {pilot}, allowing for how pairs differ: {listed(map(str, inputs))}."
    return f"From the pilot ({pilot}), allowing for its noise: {listed(map(str, inputs))}."


@Sentence
def assumed_accuracy(names: Names, accuracy: float, matters: bool, worst_case: bool) -> str:
    if not matters:
        return "Assumed: accuracy, which does not matter once discordance is given."
    return (
        f"Assumed: accuracy {percent(accuracy)}{', the worst case' * worst_case}. "
        f"Give yours for a closer answer."
    )


@Sentence
def assumed(
    names: Names,
    name: str,
    value: float,
    paired: bool,
    usual: UsualRange,
    leans: bool,
    ask_for: str | None,
    by_stratum: bool = False,
) -> str:
    """`ask_for` is the input that would make the guess closer."""
    of = "" if name != "icc" else " (of the differences)" if paired else " (of the scores)"
    safe = ", a guess on the safe side" * leans
    if name == "judge_correlation":
        safe = ", a rough guess from its agreement"
        if value == 0:
            return (
                f"Assumed: {label(name)} 0. At this accuracy, a judge that only guessed would agree as often."
            )
    safe = " on average over the strata" * by_stratum + safe
    hint = (
        ""
        if ask_for is None
        else f" {_CHEAPER_KINDS[ask_for][1]}, give {names.set_to(ask_for, _CHEAPER_KINDS[ask_for][0])}."
    )
    return f"Assumed: {label(name)}{of} {show(name, value, digits=3)}{safe}. {usual}{hint}"
