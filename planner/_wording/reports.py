"""A proposal's own words: where assumed values come from, the methods paragraph, and how to analyse."""

from collections.abc import Mapping, Sequence

from .._version import VERSION
from .finding import Finding, Sentence
from .names import Names
from .numbers import counted, error_bar, listed, percent, points, show
from .terms import INTERVALS, Aim, Chance, Level, PilotName, Size, Stated, Subject, Test, UsualRange

BEYOND_SAMPLE_SIZE = (
    "Prompt and harness choices. Another prompt, parser or sampling setting can move a score by more "
    "than its error bar. Fix them in advance, and treat every system alike.",
    "Contamination. Items that a system was trained or tuned on flatter it at any size.",
    "An unrepresentative sample. The result holds for the population that the items were drawn from. "
    "Draw them at random from the work that you care about.",
)


# Where an assumed value comes from


@Sentence
def kept_from_file(names: Names) -> str:
    return "kept from the plan file, where the other inputs allow"


@Sentence
def best_case(names: Names) -> str:
    return "the best case"


@Sentence
def accuracy_rule(names: Names, matters: bool, worst_case: bool, two_systems: bool) -> str:
    if not matters:
        return "it does not matter once discordance is given"
    return ", ".join(["the worst case"] * worst_case + ["with the systems centred on 50%"] * two_systems)


_PAIRS = {None: "systems", "similar": "variants of one model", "different": "different models"}


@Sentence
def discordance_rule(names: Names, pair: str | None) -> str:
    return f"toward the high end for {_PAIRS[pair]} with these scores on public benchmarks"


@Sentence
def icc_rule(names: Names, kind: str | None, repeats: bool) -> str:
    clusters = "questions on one topic" if kind == "topic" else "variations of one problem"
    return f"toward the high end for {clusters}" + ", or less where run noise leaves no room" * repeats


@Sentence
def run_noise_rule(names: Names, clustered: bool) -> str:
    room = ", or less where the ICC leaves no room" * clustered
    return f"toward the low end on public benchmarks, so that runs are not oversold{room}"


# In and under the table of inputs, and under that of sensitivity


def source_words(source: str) -> str:
    return "forced by the given values" if source == "forced" else source


@Sentence
def assumed(names: Names, name: str, subject: Subject, rule: Finding, usual: UsualRange | None) -> str:
    return f"Assumed {subject.name_of(name)}: {rule.text(names)}." + (f" {usual}" if usual else "")


@Sentence
def pilot(names: Names, pilot: PilotName) -> str:
    if pilot.systems > 2:
        return f"Measured values come from {pilot}, and lean to the pairs that are harder to tell apart."
    return (
        f"The pilot: {pilot}. Measured values that set the variance are moved "
        "the unfavourable way, to allow for its noise."
    )


@Sentence
def minor_inputs(names: Names, subject: Subject, inputs: Sequence[Stated]) -> str:
    stated = "; ".join(f"{subject.name_of(each.name)} {each.value_words}" for each in inputs)
    return f"{'Also given' if inputs[0].source == 'given' else 'By default'}: {stated}."


@Sentence
def about_nearby(names: Names, given: bool, assumed: bool) -> str:
    how = ["given values are moved by about as much as real pairs of systems differ"] * given
    how += ["assumed ones go to the ends of their usual range"] * assumed
    return f"Nobody measured these, as far as this plan knows. The design stays as it is; {listed(how)}."


@Sentence
def as_above(names: Names, derives_anew: bool) -> str:
    return (
        f"The test and the other inputs are as "
        f"above{'; assumed values are derived anew for each cell' * derives_anew}."
    )


# The methods paragraph


def _scoring(graded: bool) -> str:
    return f"each answer {'gets a graded score' if graded else 'is scored as a pass or a fail'}"


@Sentence
def will_compare(names: Names, size: Size, aim: Aim, test: Test, level: Level, measure: str | None) -> str:
    systems = "a candidate with a baseline" if aim.models == 2 else f"{aim.models:,} systems"
    sharing = "The systems answer the same items" if test.paired else "Each system answers items of its own"
    analysis = f"We will test {'the difference' if aim.margin is None else aim.goal} with {test}, {level}."
    if aim.goal == "best":
        analysis = (
            f"We will rank the systems by {'weighted' if size.strata > 1 else 'mean'} score, "
            "with no significance test."
        )
    scoring = _scoring(aim.graded) if measure is None else f"each system is scored by its {measure}"
    return f"We will compare {systems} on {size}. {sharing}, and {scoring}. {analysis}"


@Sentence
def will_score(names: Names, size: Size, graded: bool, method: str, confidence: float, sides: int) -> str:
    allowances = ["widened for clusters"] * size.has_clusters + ["narrowed for repeated runs"] * (
        size.runs > 1
    )
    adjusted = ", one-sided" * (sides == 1) + (f", {listed(allowances)}" if allowances else "")
    return (
        f"We will score the system on {size}; {_scoring(graded)}. "
        f"We will report its score with {INTERVALS[method]} at {percent(confidence, 6)} confidence{adjusted}."
    )


def _described(subject: Subject, inputs: Sequence[Stated]) -> str:
    named = ((subject.name_of(each.name), each) for each in inputs)
    return listed(f"{_article(words)} {words} of {each.value_words}" for words, each in named)


def _article(words: str) -> str:
    """An abbreviation, such as SD, is read letter by letter."""
    return "an" if words[0] in ("AEFHILMNORSX" if words[:2].isupper() else "aeiou") else "a"


@Sentence
def plan_for(names: Names, subject: Subject, inputs: Sequence[Stated]) -> str:
    return f"We plan for {_described(subject, inputs)}."


@Sentence
def take_from_pilot(
    names: Names, subject: Subject, inputs: Sequence[Stated], pilot: PilotName, assurance: float
) -> str:
    source = f"a pilot of {counted(pilot.items, 'item')}, allowing for its noise"
    return (
        f"From {f'{pilot}, allowing for how pairs differ' if pilot.systems > 2 else source} with "
        f"{show('assurance', assurance)} assurance, we take {_described(subject, inputs)}."
    )


@Sentence
def leave_room_for(names: Names, subject: Subject, inputs: Sequence[Stated]) -> str:
    return f"The given values force {_described(subject, inputs)}."


@Sentence
def assume(names: Names, subject: Subject, inputs: Sequence[Stated]) -> str:
    return f"For lack of a measurement, we assume {_described(subject, inputs)}."


@Sentence
def then_has_power(names: Names, aim: Aim, chance: Chance, confidence: float, half_width: float) -> str:
    truth = "" if aim.margin is None else f", if the true gap is {aim.gap_words if aim.gap else 0}"
    text = (
        f"The design then has {chance} to {aim}{truth}, "
        f"which {'meets' if chance.resolves else 'falls short of'} the target of {chance.target}."
    )
    if chance.of_ranking:
        return text
    width = points(half_width, aim.graded, 2)
    return f"{text} We expect a {percent(confidence, 6)} interval of about ±{width} around an observed gap."


_COMPUTATIONS: Mapping[str, str] = {
    "ranking": "The chance comes from a normal approximation",
    "counts": "Power was computed by enumerating the test's outcomes",
    "normal": "Power comes from the normal distribution, with the variance taken as known",
    "t": "Power comes from the noncentral t distribution",
    "prompts": "Power is averaged over how alike the prompts may happen to look, with normal errors",
    "skewed t": "Power comes from the noncentral t distribution, corrected for skew where that applies",
}


@Sentence
def computed_by(names: Names, method: str, in_batches: bool) -> str:
    carried = ", for one look, and was carried over to batches by a normal approximation" * in_batches
    return f"{_COMPUTATIONS[method]}{carried} (eval-planner {VERSION})."


@Sentence
def then_has_error_bar(names: Names, half_width: float, graded: bool, even: bool) -> str:
    return f"We then expect {error_bar(half_width, graded, even)} (eval-planner {VERSION})."


# How to analyse the results

TO_ANALYSE, TO_REPRODUCE = "Analyse the results:", "Reproduce this plan:"


@Sentence
def report_the_interval(names: Names) -> str:
    return (
        "Report the score that you observe with its interval. To compare two systems, make a plan for the "
        "gap: overlapping intervals say little."
    )


@Sentence
def analyse_once(names: Names) -> str:
    return "Analyse once, at the planned size. Stopping when a result looks good makes false alarms likelier."


@Sentence
def what_to_report(names: Names, aim: Aim) -> str:
    if aim.goal == "best":
        return "Report every system's mean with its interval, not the ranking alone."
    if aim.margin is not None:
        margin = points(aim.margin, aim.graded)
        return f"Keep the margin at {margin} whatever the results, and report the gap with its interval."
    return "Report the gap with its interval. Not significant does not mean that the systems are the same."


@Sentence
def what_to_keep(names: Names, size: Size) -> str:
    kept = ["system", "item", *["cluster"] * size.has_clusters, *["run"] * (size.runs > 1)]
    kept += (
        ["stratum"] * bool(size.strata)
        + ["prompt"] * (size.prompts > 1)
        + ["judge's score"] * bool(size.judged)
    )
    return f"Keep each score with its {listed(kept)}, and this plan as plan.toml."
