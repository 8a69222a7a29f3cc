"""A plan's warnings, and inputs that had no effect. Where a count is None, the note is about a table."""

from collections.abc import Sequence

from .._catalog import INPUTS
from .._catalog.declaration import Trait
from .finding import Sentence
from .names import Names
from .numbers import counted, label, listed, number, percent, show

_WITHOUT: dict[Trait, str] = {
    "clusters": "there are no clusters",
    "runs": "each item is run once",
    "prompts": "there is one prompt",
    "judge": "there is no judge",
    "target": "there is no bound to show",
    "pilot": "there is no pilot, and nothing is guessed",
}


@Sentence
def no_effect(names: Names, name: str, lacks: Trait) -> str:
    return f"{names.lead(name)} had no effect, because {_WITHOUT[lacks]}."


@Sentence
def nothing_to_guide(names: Names, name: str, guided: str, measured: bool) -> str:
    source = "measured" if measured else "given"
    return f"{names.lead(name)} had no effect, because the {label(guided)} is {source}."


@Sentence
def icc_without_clusters(names: Names, searched: bool) -> str:
    if searched:
        return (
            "The ICC had no effect, because no clusters were considered. "
            f"Raise {names.of('max_cluster_size')} to allow them."
        )
    return (
        "The ICC had no effect, because there are no clusters. "
        f"Give {names.of('cluster_size')} or {names.of('clusters')} to use it."
    )


@Sentence
def clusters_of_one(names: Names) -> str:
    return f"With no {names.of('cluster_size')} above 1, each item is a cluster of its own."


@Sentence
def no_effect_on_ranking(names: Names, inputs: Sequence[str]) -> str:
    unused = listed([names.lead(inputs[0]), *map(names.of, inputs[1:])])
    return f"{unused} had no effect on the chance, because a ranking involves no test."


@Sentence
def one_comparison(names: Names) -> str:
    return f"{names.lead('comparisons')} had no effect, because two models make one comparison."


@Sentence
def against_baseline_only(names: Names) -> str:
    return "The test has a direction, so each system is compared with the baseline only."


@Sentence
def held_fixed(names: Names, name: str) -> str:
    return f"{names.lead(INPUTS[name].searched_up_to)} had no effect, because {names.of(name)} is given."


@Sentence
def nothing_searched(names: Names, held: Sequence[str]) -> str:
    return f"Nothing was searched: with {listed(map(names.of, held))} held fixed, there is only one mix."


@Sentence
def runs_not_searched(names: Names, unknown: str) -> str:
    return (
        "More runs were not considered, because their worth is unknown. "
        f"Give {names.of(unknown)}, or a pilot with runs."
    )


@Sentence
def clusters_not_searched(names: Names) -> str:
    return (
        "Larger clusters were not considered, because their worth is unknown. "
        f"Give {names.of('icc')}, or a pilot with clusters."
    )


@Sentence
def z_test_optimistic(names: Names) -> str:
    return "The z test takes the variance as known, which is optimistic for so small a design."


@Sentence
def check_units(names: Names, times: int) -> str:
    return f"The gap is over {times} times the SD. Check that the two are in the same units."


@Sentence
def taken_as_bell_shaped(names: Names, under: int) -> str:
    return (
        f"Graded scores are taken as bell-shaped. Under {under} items or clusters, lopsided ones "
        "(mostly ties, with a few large wins) can move the real power by up to 7 points."
    )


@Sentence
def grader_may_repeat_mistakes(names: Names) -> str:
    return (
        "Runs average grader error away only if the grader errs anew on each run. "
        "If it repeats its mistakes, they buy less than shown."
    )


@Sentence
def few_clusters(names: Names, clusters: int | None, under: int) -> str:
    lead = "Some designs have few clusters" if clusters is None else f"Only {clusters} clusters"
    return (
        f"{lead}: under about {under}, error bars are unreliable and the real figures can be "
        "over 10 points off. More, smaller clusters are safer."
    )


@Sentence
def few_effective_clusters(names: Names, under: int) -> str:
    return (
        f"Clusters this unequal count for {under} equal ones or fewer, and then false alarms are more "
        "common than alpha says. Add clusters, or cap the large ones."
    )


@Sentence
def unequal_clusters(names: Names) -> str:
    return "With clusters this unequal the plan errs on the safe side: the real power can be 6 points higher."


@Sentence
def few_items(names: Names, under: int) -> str:
    return f"With under {under} items, the t test's real power can be over 10 points off."


@Sentence
def few_discordant(names: Names, expected: float | None, under: int, approximate: bool) -> str:
    if expected is None:
        lead = f"Some designs expect under {under} discordant items"
    elif expected < 1:
        lead = "Hardly any discordant items can be expected"
    else:
        lead = f"Only about {counted(round(expected), 'discordant item')} can be expected"
    return f"{lead}, so a few labels decide the result{' and the power is only rough' * approximate}."


@Sentence
def lopsided(names: Names, in_table: bool) -> str:
    where = "in some small designs" if in_table else "this design is small and"
    return f"The real power can be up to 7 points higher: {where} most disagreements go one way."


@Sentence
def mid_p_too_eager(names: Names) -> str:
    return (
        "With few items and discordance above 50%, mid-p can raise false alarms more often than alpha says; "
        "the exact test never does."
    )


@Sentence
def plans_for_a_rise(names: Names) -> str:
    return (
        "Lower is better and the gap is positive, so this plans to catch a regression. "
        f"For an improvement, make {names.of('gap')} negative."
    )


@Sentence
def uneven_interval(names: Names) -> str:
    return "Near 0% and 100% an interval lies mostly on one side of the score. There, ± is half of its width."


@Sentence
def pilot_discordance_raised(names: Names, estimate: float, value: float | None) -> str:
    return (
        f"The pilot's discordance, {percent(estimate)}, is too low for this gap: systems that far apart "
        f"disagree at least that often. It was raised "
        f"{'where needed' if value is None else f'to {percent(value)}'}."
    )


@Sentence
def pilot_value_forced(
    names: Names, name: str, estimate: float, value: float | None, raised: bool, causes: Sequence[str]
) -> str:
    moved = f"{'raised' if raised else 'lowered'} " + (
        "where needed" if value is None else f"to {show(name, value, digits=3)}"
    )
    text = f"The {label(name)} was {moved}, to fit "
    if list(causes) == ["gap"]:
        text += f"this gap beside the other values; the pilot's estimate is {show(name, estimate, digits=3)}."
    else:
        text += (
            f"the {listed(map(names.of, causes))} that you gave. So it is no longer measured: the pilot's "
            f"estimate is {show(name, estimate, digits=3)}."
        )
    return text + " Accuracy does not change a paired plan's power." * (name == "accuracy")


@Sentence
def pilot_icc_negative(names: Names, estimate: float) -> str:
    return (
        f"The pilot's ICC, {number(estimate, 2)}, is negative, which is noise: the plan uses no less than 0."
    )


@Sentence
def pilot_clusters_unused(names: Names) -> str:
    return "The pilot has clusters, but this plan is for independent items."


# In a table, these say for themselves that they hold for some cells only.
ABOUT_SOME_CELLS = (few_clusters, few_discordant)
