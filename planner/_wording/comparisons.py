"""What `compare` refuses, notes and explains."""

from collections.abc import Mapping, Sequence

from .._catalog.declaration import Trait
from .conflicts import complication_words
from .finding import Finding, Sentence
from .names import Names
from .numbers import counted, listed, percent, points, smallest_gap, some_of
from .terms import Test

_READINGS = {"no-worse": "no worse than the margin", "equivalent": "the same within the margin"}
_NOT_SHOWN = {"non-inferiority": "not shown to be no worse", "equivalence": "not shown to be the same"}
_DESPITE_THE_INTERVAL = {
    "many": ", among so many pairs",
    "close": ": a close call",
    "missing": ": scores are missing",
}
Pair = tuple[str, str]  # baseline, candidate


def reading(goal: str, found: str, why_not: str | None) -> str:
    if found == "inconclusive":
        return _NOT_SHOWN.get(goal, "cannot tell") + _DESPITE_THE_INTERVAL.get(why_not or "", "")
    return _READINGS.get(found, f"candidate is {found}")


# Errors


@Sentence
def not_results(names: Names, kind: str) -> str:
    return f"results is a {kind}, but must come from read_results(files or a DataFrame)."


@Sentence
def not_a_plan(names: Names, kind: str) -> str:
    return f"plan must be a Plan that compares systems, not of type {kind}. Open a file with load()."


@Sentence
def unknown_system(names: Names, role: str, wanted: str, systems: Sequence[str]) -> str:
    return (
        f"{names.lead(role)} {'has' if role == 'costs' else 'is'} {wanted!r}, which is not one of the "
        f"systems. Choose from {some_of(systems)}."
    )


@Sentence
def same_system(names: Names, system: str) -> str:
    return (
        f"{names.lead('baseline')} and {names.of('candidate')} are both {system!r}. "
        f"Name two different systems."
    )


@Sentence
def candidate_alone(names: Names, systems: Sequence[str]) -> str:
    return (
        f"{names.lead('candidate')} needs a {names.of('baseline')} to be compared with. "
        f"Name one of {some_of(systems)}."
    )


@Sentence
def too_many_systems(names: Names, count: int, limit: int) -> str:
    return f"There are {count:,} systems, past the limit of {limit}. Choose some with {names.of('systems')}."


@Sentence
def needs_direction(names: Names) -> str:
    return (
        "A one-sided or non-inferiority test needs a direction, and must not take it from the data. "
        f"Name the old system with {names.of('baseline')}, or give what was planned with {names.of('plan')}."
    )


@Sentence
def all_pairs_directed(names: Names) -> str:
    return (
        f"{names.lead('comparisons')} {names.choice('comparisons', 'all-pairs')} is not supported with a "
        f"one-sided test. Use {names.choice('comparisons', 'vs-baseline')}."
    )


@Sentence
def errors_with_graded(names: Names) -> str:
    return (
        f"{names.lead('label_error')} and {names.of('grader_error')} are not supported with graded scores. "
        "Leave them out."
    )


@Sentence
def nothing_comparable(names: Names, first: Finding) -> str:
    return (
        f"{first.text(names)} Check that the item ids match, "
        f"or name their column with {names.of('item_column')}; "
        f"if each system had its own items, use {names.set_to('paired', False)}."
    )


@Sentence
def not_of_votes(names: Names, question: str) -> str:
    return (
        f"Votes between pairs of systems are not supported by {names.question(question)}. "
        f"Use {names.question('compare')}."
    )


@Sentence
def designs_together(names: Names, options: Sequence[str]) -> str:
    return f"{listed(map(names.of, options))} are not supported together. Leave out all but one."


@Sentence
def design_with_looks(names: Names, option: str) -> str:
    return (
        f"A plan with {names.of('looks')} is not supported with {names.of(option)}. Leave that out, or plan "
        "a single batch."
    )


@Sentence
def design_not_named(names: Names, option: str) -> str:
    what, why = {
        "stratum_column": ("strata", "they cannot be weighted as planned"),
        "prompt_column": ("prompts", "treating prompts as runs raises false alarms"),
        "judge_column": ("a judge beside people", "its bias cannot be removed"),
    }[option]
    return (
        f"The plan has {what}, but the results name none, so this is not the planned test: {why}. Name the "
        f"column with {names.of(option)}, or leave out {names.of('plan')}."
    )


@Sentence
def design_not_planned(names: Names, option: str) -> str:
    return (
        f"The results were read with {names.of(option)}, which the plan did not allow for, so its power may "
        "not hold."
    )


@Sentence
def design_needs_pairs(names: Names, option: str) -> str:
    return (
        f"{names.lead(option)} is not supported with {names.set_to('paired', False)}: it needs the systems "
        "to answer the same items."
    )


@Sentence
def permutation_with(names: Names, option: str) -> str:
    other = names.set_to(option, False) if option == "paired" else names.of(option)
    return (
        f"{names.lead('test')} {names.choice('test', 'permutation')} is not supported with {other}: it "
        f"only asks whether two systems differ on one set of shared items. Leave out {names.of('test')}."
    )


@Sentence
def too_many_swaps(names: Names, pairs: int, clusters: int) -> str:
    return (
        f"A permutation test of {counted(pairs, 'pair')} on {clusters:,} items or clusters would take too "
        f"long. Choose fewer with {names.of('systems')}, or leave out {names.of('test')}: at this size the "
        "usual test gives much the same."
    )


# Notes on what is tested


@Sentence
def ranking_only(names: Names) -> str:
    return "The goal 'best' involves no test, so read the ranking; the tiers show which leads are real."


@Sentence
def test_replaced(names: Names, complication: Trait) -> str:
    return (
        f"The results have {complication_words(complication)}, which the plan did not, "
        f"so the t test replaces its test."
    )


@Sentence
def baseline_guessed(names: Names, baseline: str) -> str:
    return f"{baseline} was taken as the baseline. Name another with {names.of('baseline')}."


@Sentence
def other_count(names: Names, planned: int, compared: int) -> str:
    return f"Planned for {planned} systems; p-values are adjusted for the {compared} compared here."


@Sentence
def errors_changed_nothing(names: Names) -> str:
    return "Label and grader error only shrink a margin, so they changed nothing: gaps are shown as observed."


@Sentence
def margin_shrunk(names: Names, margin: float, seen: float) -> str:
    return (
        f"Imperfect grading shrinks every gap, "
        f"so the margin of {points(margin)} was shrunk to {points(seen)} too."
    )


@Sentence
def departs(names: Names, inputs: Sequence[str]) -> str:
    return f"This departs from the plan in: {', '.join(map(names.of, inputs))}."


@Sentence
def other_scores(names: Names, graded: bool) -> str:
    return f"The plan is for {'pass/fail' if graded else 'graded'} scores, but these are not."


@Sentence
def clusters_not_named(names: Names) -> str:
    return (
        "The plan has clusters, but the results name none, and testing related items as independent raises "
        f"false alarms. Name their column with {names.of('cluster_column')}; or if the items really are "
        f"independent, give {names.option('cluster_column', 'none')}."
    )


@Sentence
def clusters_turned_off(names: Names) -> str:
    return "The plan has clusters, but these items are tested as independent, as you asked."


@Sentence
def fewer_runs(names: Names, planned: int, found: int) -> str:
    return (
        f"The plan called for {planned:,} runs per item and the results have at most {found:,}, so power is "
        f"lower than planned. If each run has an item id of its own, see {names.of('run_separator')}."
    )


@Sentence
def fewer_clusters(names: Names, planned: int, found: int) -> str:
    return (
        f"The plan called for {planned:,} clusters or independent items and the results have {found:,}, "
        "so power may be lower than planned."
    )


@Sentence
def fewer_items(names: Names, planned: int, found: int) -> str:
    return (
        f"The plan called for {counted(planned, 'item')} and the results have {found:,}, "
        f"so power is lower than planned."
    )


# Notes on the scores


@Sentence
def unshared_items(names: Names, pair: Pair, alone: Mapping[str, int]) -> str:
    counts = listed(f"{counted(count, 'item')} that only {system} has" for system, count in alone.items())
    return f"Left out of {pair[1]} against {pair[0]}: {counts}."


@Sentence
def more_unshared(names: Names, pairs: int) -> str:
    return f"Items were left out of {pairs:,} more pairs; each pair's count is in its row."


@Sentence
def too_little_shared(names: Names, pair: Pair, paired: bool, clustered: bool) -> str:
    units = "clusters" if clustered else "items"
    problem = f"share fewer than 2 {units}" if paired else f"do not both have 2 {units}"
    return f"{pair[0]} and {pair[1]} {problem}, so they cannot be compared."


@Sentence
def one_system(names: Names) -> str:
    return "There is only one system, so there is nothing to compare it with."


@Sentence
def few_clusters(names: Names, clusters: int) -> str:
    return f"With only {clusters} clusters, the intervals and p-values are rough."


@Sentence
def few_large_clusters(names: Names) -> str:
    return "A few large clusters hold most items, so false alarms are more common than alpha says."


def _some(pairs: Sequence[Pair]) -> str:
    return listed(
        [f"{second} against {first}" for first, second in pairs[:3]] + ["others"] * (len(pairs) > 3)
    )


@Sentence
def order_contradicted(names: Names, pairs: Sequence[Pair], scheme: str) -> str:
    why = "each corrected by itself" if scheme == "judge" else "on different items"
    return (
        f"For {_some(pairs)}, the gap on shared items contradicts the order of the scores, which are "
        f"{why}. Trust the gap, not the order or the tiers."
    )


@Sentence
def constant_gap(names: Names, pairs: Sequence[Pair]) -> str:
    return (
        f"The gap is the same throughout for {_some(pairs)}, so its variance cannot be estimated: "
        "the p-value is that of a sign test, and the interval is not a t interval."
    )


# Footnotes


@Sentence
def about_tiers(names: Names) -> str:
    return (
        "A new tier starts at the first system significantly behind the tier's leader: by the planned test, "
        "or two-sided after Holm's adjustment over all pairs. Sharing a tier means that this eval cannot "
        "tell systems apart, not that they are the same."
    )


@Sentence
def neighbours(names: Names, leads: Sequence[tuple[str, str]], in_doubt: bool) -> str:
    if not leads:
        return "No system is significantly ahead of the next one down."
    leading = "higher than" if in_doubt else "ahead of"
    return (
        f"Neighbours that differ: {'; '.join(f'{first} is {leading} {second}' for first, second in leads)}."
    )


@Sentence
def more_pairs(names: Names, shown: int, tested: int) -> str:
    return (
        f"These are the {shown:,} of {tested:,} pairs that bear on the choice. For all, give "
        f"{names.option('all_pairs', True)}."
    )


@Sentence
def about_test(
    names: Names,
    test: Test,
    margin: float,
    graded: bool,
    sides: int,
    direction: int,
    alpha: float,
    on_counts: bool,
) -> str:
    how = (
        "two-sided" if sides == 2 else f"one-sided, for a {'better' if direction > 0 else 'worse'} candidate"
    )
    kind = ""
    if margin:
        how = f"against a margin of {points(margin, graded)}"
        how += ", with the one-sided p-value doubled to match the interval" * (sides == 2)
    elif test.test == "permutation":
        kind = "the t test's, so a close call can differ from this test's, and are "
    elif on_counts:
        kind = (
            f"{'Tango' if test.paired else 'Newcombe'}'s, so a close call can differ from the test's, "
            f"and are "
        )
    return (
        f"Tested with {test}, {how}; alpha is {percent(alpha)}. Intervals are {kind}not adjusted for the "
        "number of comparisons. A result that is not significant does not show that two systems are the same."
    )


@Sentence
def no_resolution(names: Names) -> str:
    return "Resolution: these results are too few, or too uniform, to say what gap this set can show."


def _resolves(smallest: float, detectable: float | None, target_power: float, graded: bool) -> str:
    detected = "no gap" if detectable is None else smallest_gap(detectable, graded)
    return (
        f"can show a gap of {smallest_gap(smallest, graded)}, "
        f"and detects {detected} with {percent(target_power)} power."
    )


@Sentence
def resolution(
    names: Names, smallest: float, detectable: float | None, target_power: float, graded: bool
) -> str:
    found = _resolves(smallest, detectable, target_power, graded)
    return f"Resolution: for one typical pair, compared alone, this set {found}"


@Sentence
def resolution_of_many(
    names: Names,
    comparisons: int,
    smallest: float | None,
    detectable: float | None,
    target_power: float,
    graded: bool,
) -> str:
    found = "can show no gap." if smallest is None else _resolves(smallest, detectable, target_power, graded)
    return f"Correcting for the {comparisons:,} pairs that are compared here, it {found}"
