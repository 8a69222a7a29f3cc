"""What `audit` advises, refuses and explains."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .._version import VERSION
from .decisions import Gap, Growth, some
from .finding import Sentence
from .names import Names
from .numbers import counted, listed, number, percent, some_of
from .terms import Test

READINGS = {
    "agree": "agree",
    "partly": "partly agree",
    "reversed": "reversed",
    "inconclusive": "no clear link",
    "unordered": "order not given",
}


def coefficient(value: float, target: float) -> str:
    """With the digits that it takes not to seem to reach the target, or 1, where it does not."""
    honest = (
        digits
        for digits in (2, 3)
        if all((round(value, digits) >= limit) == (value >= limit) for limit in (target, 1))
    )
    return f"{value:.{next(honest, 4)}f}"


class Standing(NamedTuple):
    """A set's reliability, against the one that is wanted."""

    value: float
    low: float
    high: float
    target: float
    size: int
    needed: int | None
    needed_interval: tuple[int | None, int | None]
    unit: str  # "item" or "vote"

    def __str__(self) -> str:
        value, low, high = (coefficient(each, self.target) for each in self[:3])
        return f"reliability is {value} (plausibly {low} to {high})"

    @property
    def wanted(self) -> str:
        return number(self.target, 6)


class Race(NamedTuple):
    """For first place."""

    leader: str
    rival: str
    gap: Gap
    growth: Growth | None  # that would tell them apart, if the gap is real


# Errors


@Sentence
def bad_reliability(names: Names, value: Any) -> str:
    return f"{names.lead('reliability')} is {value!r}, but must be a number above 0 and below 1, such as 0.9."


@Sentence
def needs_two_systems(names: Names, system: str) -> str:
    return (
        f"An audit asks whether a ranking would come back, and there is only {system}. "
        "Add other systems' results on the same items."
    )


@Sentence
def needs_shared_items(names: Names) -> str:
    return (
        "An audit needs systems that were run on the same items, and these share fewer than 2 items or "
        f"clusters. Check that the item ids match, or name their column with {names.of('item_column')}."
    )


@Sentence
def judge_unsupported(names: Names) -> str:
    return (
        f"{names.lead('judge_column')} is not supported in an audit, which is of one kind of score. Leave it "
        f"out to audit the people's scores, or give the judge's as {names.of('score_column')}."
    )


@Sentence
def difficulty_needs_column(names: Names) -> str:
    return (
        f"{names.lead('difficulty')} orders labels, but none were read. "
        f"Name their column with {names.of('difficulty_column')}."
    )


@Sentence
def difficulty_is_not_a_list(names: Names, kind: str) -> str:
    return (
        f"{names.lead('difficulty')} is a {kind}, but must list the labels from easy to hard, such as "
        "['easy', 'medium', 'hard']."
    )


@Sentence
def label_twice(names: Names, label: str) -> str:
    return f"{names.lead('difficulty')} has {label!r} twice. List each label once, from easy to hard."


@Sentence
def labels_unplaced(names: Names, labels: Sequence[str]) -> str:
    return (
        f"{names.lead('difficulty')} leaves out {some_of(labels)}. List every label that the items have, "
        "from easy to hard."
    )


@Sentence
def votes_have_no_items(names: Names) -> str:
    return f"{names.lead('item_table')} is not supported with votes, which score no items. Leave it out."


# What to do next


@Sentence
def keep_the_set(names: Names, standing: Standing) -> str:
    doubt = ", though that is not certain" * (standing.low < standing.target)
    return f"Trust the broad order: {standing}, which meets {standing.wanted}{doubt}."


def _span(standing: Standing) -> str:
    (fewest, most), units = standing.needed_interval, f"{standing.unit}s"
    return f"{fewest:,} {units} or any number more" if most is None else f"{fewest:,} to {most:,} {units}"


@Sentence
def grow_the_set(names: Names, standing: Standing) -> str:
    assert standing.needed is not None
    return (
        f"Add about {counted(standing.needed - standing.size, standing.unit)} like these, for "
        f"{standing.needed:,} in all: {standing}, short of {standing.wanted}. That count is "
        f"rough: it could take {_span(standing)} in all."
    )


@Sentence
def add_prompts(names: Names, standing: Standing) -> str:
    return (
        f"Add prompts: {standing}, and the gaps move so much from one prompt to the next that no number of "
        f"items reaches {standing.wanted}."
    )


@Sentence
def mostly_alike(names: Names, standing: Standing) -> str:
    return f"Trust only the ranges of ranks: most of these systems are too alike to order, and {standing}."


@Sentence
def tells_none_apart(names: Names, standing: Standing) -> str:
    unit, needed = standing.unit, standing.needed
    start = f"Do not act on this ranking: no two systems are told apart, and {standing}."
    if needed is None:
        return f"{start} Nothing suggests that more {unit}s like these would help."
    if needed <= standing.size:
        return f"{start} Add {unit}s: these are too few for a test."
    return (
        f"{start} If the gaps seen are real, about {needed:,} {unit}s in all would reach {standing.wanted} "
        f"(plausibly {_span(standing)})."
    )


@Sentence
def first_place(names: Names, systems: Sequence[str], in_doubt: bool, unit: str, race: Race | None) -> str:
    best = "highest" if in_doubt else "best"
    if len(systems) == 1:
        return f"{systems[0]} is clearly the {best}."
    which = f"either {systems[0]} or {systems[1]}" if len(systems) == 2 else f"any of {some(systems)}"
    start = f"Finding the {best} takes more {unit}s: it could be {which}."
    if race is None:
        return start
    if race.growth is None:
        return (
            f"{start} {race.leader} and {race.rival} are too close to give a number: choose the smallest gap "
            f"that matters, and size the set for it with {names.question('items')}."
        )
    return (
        f"{start} About {race.growth} would tell {race.leader} from {race.rival}, if the true gap is the "
        f"{race.gap.size} seen here."
    )


def _backwards(graded: bool) -> str:
    return f"the best systems {'score clearly worse' if graded else 'pass clearly less often'} than the worst"


def _by_chance(expected: float) -> str:
    return f"chance alone would flag {f'about {round(expected):,}' if expected >= 1 else 'fewer than 1'}"


@Sentence
def check_labels(names: Names, items: int, expected: float, graded: bool) -> str:
    return (
        f"Check the {'grading' if graded else 'right answers'} of {counted(items, 'suspect item')}, on which "
        f"{_backwards(graded)}; {_by_chance(expected)}."
    )


@Sentence
def weak_strata(names: Names, strata: Sequence[str], target: float) -> str:
    return f"Do not rank on {some(strata)} alone: reliability there is under {number(target, 6)}."


@Sentence
def relabel(names: Names, reading: str, strata: Sequence[str]) -> str:
    where = f" in {some(strata)}" if strata else ""
    found = {"reversed": "run against", "partly": "only partly agree with"}.get(reading, "say little about")
    return f"Look again at the difficulty labels{where}: they {found} the scores."


@Sentence
def missing_moves_ranks(names: Names, shares: Mapping[str, float], graded: bool, first: bool) -> str:
    system = max(shares, key=shares.__getitem__)
    return (
        f"Run the missing scores again ({percent(shares[system], 2)} of {system}'s): if they count as "
        f"{'the worst score' if graded else 'fails'}, {'who could be first' if first else 'some ranks'} "
        "would change."
    )


# Notes and footnotes


@Sentence
def order_guessed(names: Names, labels: Sequence[str]) -> str:
    return (
        f"From their names, the labels were taken to run from easy to hard as {some_of(labels)}. "
        f"If not, give the order with {names.of('difficulty')}."
    )


@Sentence
def order_unknown(names: Names, labels: Sequence[str]) -> str:
    return (
        f"The order of the labels {some_of(labels, 8)} is not known, so they were not tested. "
        f"List them from easy to hard with {names.of('difficulty')}."
    )


@Sentence
def labels_unused(names: Names, labels: Sequence[str]) -> str:
    return f"No item has the difficulty {some_of(labels)}."


@Sentence
def unlabelled_items(names: Names, items: int) -> str:
    return f"Left out of the check of difficulty: {counted(items, 'item')} with no label."


@Sentence
def strata_weighted(names: Names, weights: Mapping[str, float], by_items: bool) -> str:
    if by_items:
        return f"In the whole set, each stratum counts by its share of the items. See {names.of('weights')}."
    shares = listed(f"{name} {percent(weight)}" for name, weight in weights.items())
    return f"The whole set's scores, ranks and reliability are weighted: {shares}."


@Sentence
def leads_not_counted(names: Names) -> str:
    return (
        f"Some leads that {names.question('compare')} finds are not counted in these ranks and tiers, which "
        "must all hold even where clusters are unequal, or where failures (or passes) are rare and may come "
        "in clumps."
    )


@Sentence
def items_of_classifiers(names: Names, measure: str, by_order: bool) -> str:
    what = "the share of the other class that it is rightly ordered against" if by_order else "its accuracy"
    return f"One item has no {measure}, so its score here is {what}."


@Sentence
def about_ranks(names: Names, alpha: float, in_doubt: bool) -> str:
    return (
        f"Rank 1 is the {'highest score' if in_doubt else 'best'}. With {percent(1 - alpha, 6)} confidence, "
        "every system's true rank lies between its best and its worst, all at once. A new tier starts at "
        "the first system that is clearly behind the tier's leader; those in one tier need not be equal."
    )


@Sentence
def about_reliability(names: Names, systems: int, unit: str, clustered: bool) -> str:
    return (
        "Reliability is the share of the spread between these systems that is real, and would come back on "
        f"fresh {unit}s{' in fresh clusters' * clustered}. A far weaker system raises it, without making "
        "close ones easier to tell apart." + f" With only {systems} systems it is rough." * (systems < 10)
    )


@Sentence
def about_size(names: Names, standing: Standing) -> str:
    if standing.needed_interval[0] is None:
        return f"No number of {standing.unit}s like these is likely to reach {standing.wanted}."
    return f"Within its interval, a reliability of {standing.wanted} takes {_span(standing)} in all."


@Sentence
def about_gaps(names: Names, power: float, graded: bool) -> str:
    return (
        f"For one typical pair, compared alone{'' if graded else ', in points'}: “Can show” is the smallest "
        f"gap that is significant, and “Detects” the true gap that is found with {percent(power)} power."
    )


@Sentence
def about_items(names: Names, in_doubt: bool) -> str:
    difficulty = "needs to know which way is good" if in_doubt else "runs from 0 (easiest) to 1 (hardest)"
    return (
        f"Difficulty {difficulty}. Discrimination is the correlation, over the systems, of an item's score "
        "with their score on the other items."
    )


@Sentence
def about_dead(names: Names, dead: int, items: int, failed_by_all: int) -> str:
    wrong = f" Every system fails {failed_by_all:,} of them, which can also mean a wrong label."
    return f"Dead items, on which all systems score the same: {dead:,} of {items:,}." + wrong * bool(
        failed_by_all
    )


@Sentence
def about_suspects(
    names: Names, suspect: int, expected: float, beyond_chance: bool, systems: int, graded: bool
) -> str:
    fault = "faulty grading" if graded else "wrong labels"
    meaning = (
        f"Some may have {fault}, but read them before you change them."
        if beyond_chance
        else f"That count is within chance, though a few may still have {fault}: read the first ones listed."
    )
    return (
        f"Suspect items, on which {_backwards(graded)}: {suspect:,}"
        + (f", where {_by_chance(expected)}. {meaning}" if suspect else ".")
        + f" With only {systems} systems, many faulty items go unflagged." * (systems < 20)
    )


@Sentence
def no_suspects_sought(names: Names, fewest: int) -> str:
    return (
        f"No item was checked for a wrong label: that takes {fewest} systems or more, some of them clearly "
        "better than others."
    )


@Sentence
def pruning_flatters(names: Names) -> str:
    return (
        "Pruning items by these figures flatters the systems that were used to prune, and the set's "
        "reliability. Judge a pruned set on other systems."
    )


@Sentence
def more_items(names: Names, saved: str | None) -> str:
    if saved is not None:
        return f"The table of every item is in {saved}."
    where = "give --item-table items.csv" if names.of("audit").startswith("--") else "save as .xlsx or .csv"
    return f"For the table of every item, {where}."


@Sentence
def about_agreement(names: Names) -> str:
    return (
        "A label's score is the mean over its items and the systems. The correlation is Spearman's, "
        "between the labels and the measured difficulty, with an interval for each part alone."
    )


@Sentence
def out_of_order(names: Names, stratum: str | None, easier: str, harder: str) -> str:
    where = "Overall" if stratum is None else f"In {stratum}"
    return f"{where}, the items labelled {harder!r} are clearly easier than those labelled {easier!r}."


def ranks_caption(alpha: float, shown: int, systems: int) -> str:
    return (
        "Each dot is a system's place in these results, and its line the ranks that it could truly hold. "
        f"All the lines hold at once with {percent(1 - alpha, 6)} confidence."
        + f" These are the first {shown} of {systems} systems."
        * (shown < systems)
    )


@Sentence
def methods(names: Names, test: Test | None) -> str:
    tested = "" if test is None else f"Gaps were tested with {test}. "
    return (
        "Reliability is the generalisability coefficient: 1 minus the squared standard errors of the gaps "
        "over the squared gaps, summed over all pairs of systems. For independent items it is Cronbach's "
        f"α. Its interval is Feldt's, and the size that it takes is Spearman and Brown's. {tested}A "
        "system's ranks count the others that are significantly ahead of it and behind it, two-sided, after "
        f"Holm's adjustment over all pairs. (eval-planner {VERSION})"
    )
