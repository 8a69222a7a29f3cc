"""F1, AUC, pass@K and pass^K: what was measured, and why it could not be."""

from collections.abc import Sequence
from typing import NamedTuple

from .finding import Finding, Sentence
from .names import Names, capitalised
from .numbers import counted, listed, some_of

NAMES = {"f1": "F1", "macro-f1": "macro-F1", "auc": "AUC"}
_SHOWN = 6


def name_of(measure: str) -> str:
    return NAMES.get(measure.partition(":")[0], measure)


def fails_of(measure: str, graded: bool) -> str:
    """What missing scores are taken for, to see whether a result holds even so."""
    if measure.startswith("auc"):
        return "the worst probabilities (the lowest for a positive item, the highest for a negative one)"
    return "wrong labels" if measure.partition(":")[0] in NAMES else "the worst score" if graded else "fails"


def _typed(names: Names, measure: str) -> str:
    return names.option("measure", measure)


@Sentence
def unknown_measure(names: Names, typed: str) -> str:
    return (
        f"{names.lead('measure')} must be mean, f1, macro-f1, auc, pass@K or pass^K, not {typed}. "
        "K is a number of runs, as in pass@5. To name the positive class, write f1:spam or auc:spam."
    )


@Sentence
def of_votes(names: Names, measure: str) -> str:
    return (
        f"These results are votes between systems, so they have no {name_of(measure)}. Leave out "
        f"{names.of('measure')}."
    )


@Sentence
def not_with(names: Names, measure: str, option: str) -> str:
    return (
        f"{_typed(names, measure)} is not supported together with {names.of(option)}. Leave out one of them."
    )


@Sentence
def unpaired(names: Names, name: str) -> str:
    return (
        f"{name} is compared on the same items, so {names.set_to('paired', False)} is not supported with it."
    )


@Sentence
def passes_of_graded(names: Names, name: str) -> str:
    return (
        f"{name} needs runs that pass or fail, and these scores are graded. Choose a pass/fail column with "
        f"{names.of('score_column')}, say which scores pass with {names.of('score_map')}, or leave out "
        f"{names.of('measure')}."
    )


@Sentence
def too_few_runs(
    names: Names,
    name: str,
    tries: int,
    system: str,
    items: int,
    item: str,
    fewest: int,
    most: int,
    enough: int,
) -> str:
    needs = f"{name} needs at least {tries} runs of every item"
    if most == 1:
        return (
            f"{needs}, and these results have one. If they hold repeated runs, name their column with "
            f"{names.of('run_column')}, or that of a table of counts with {names.of('attempts_column')}."
        )
    return (
        f"{needs}, but {system} has fewer on {counted(items, 'item')}: item {item!r} has {fewest}. "
        f"Run them again, or use {_typed(names, f'{name[:5]}{fewest}')}."
        + f" Or keep the {enough} systems that have enough, with {names.of('systems')}."
        * (enough > 1)
    )


@Sentence
def short_of_runs(names: Names, name: str, tries: int, system: str, items: int) -> str:
    return (
        f"Failed runs leave {system} with fewer than {tries} scores on {counted(items, 'item')}, where its "
        f"{name} is missing."
    )


@Sentence
def about_passes(names: Names, name: str, tries: int, needs_all: bool, fewest: int, most: int) -> str:
    event = (
        "one run passes"
        if tries == 1
        else f"all {tries} runs pass"
        if needs_all
        else f"any of {tries} runs passes"
    )
    runs = counted(most, "run") if fewest == most else f"{fewest} to {most} runs"
    return f"Scores are {name}: the chance that {event}, estimated from {runs} of each item."


@Sentence
def needs_predictions(names: Names, name: str) -> str:
    return (
        f"{name} needs each system's predictions beside the true labels, and these results hold only scores. "
        f"Name the column of true labels with {names.of('truth_column')}."
    )


@Sentence
def too_little_shared(names: Names, name: str, systems: Sequence[str], items: int) -> str:
    return (
        f"{name} must be measured on the same items, and {some_of(systems, _SHOWN)} have "
        f"{counted(items, 'item')} in common. Check that the item ids match, or choose fewer with "
        f"{names.of('systems')}."
    )


@Sentence
def left_out(names: Names, name: str, items: int, kept: int) -> str:
    return (
        f"{name} depends on which items it is taken over, so it is on the {kept:,} that every system has a "
        f"prediction for. That leaves out {counted(items, 'item')}."
    )


@Sentence
def truths_differ(names: Names, item: str) -> str:
    return (
        f"Item {item!r} has more than one true label. Correct the labels; or if these are different items, "
        f"name a column that tells them apart with {names.of('item_column')}."
    )


@Sentence
def one_class(names: Names, name: str, label: str) -> str:
    return (
        f"Every item's true label is {label!r}, and {name} needs items of at least two classes. Add some of "
        "another."
    )


@Sentence
def which_positive(names: Names, kind: str, classes: Sequence[str]) -> str:
    one = _typed(names, f"{kind}:{classes[0]}")
    if len(classes) == 2:
        return f"Which class is positive? Say {one} or {_typed(names, f'{kind}:{classes[1]}')}."
    return (
        f"{NAMES[kind]} is for one class against the rest, and there are {len(classes):,}: "
        f"{some_of(classes, _SHOWN)}. Name one, as in {one}, or average over them all with "
        f"{_typed(names, 'macro-f1')}."
    )


@Sentence
def no_such_class(names: Names, label: str, classes: Sequence[str]) -> str:
    return (
        f"{names.lead('measure')} names {label!r} as the positive class, but no item has that true label. "
        f"Name one of {some_of(classes, _SHOWN)}."
    )


class Rare(NamedTuple):
    """The items of one class, or with `is_negative` those of the others."""

    label: str
    is_negative: bool
    items: int
    clusters: int


def _rests_on(name: str, rare: Rare) -> str:
    clusters = f", in {counted(rare.clusters, 'cluster')}" * (rare.clusters < rare.items)
    label = f"{'not ' * rare.is_negative}{rare.label!r}"
    return (
        f"{capitalised(name)} rests on just {counted(rare.items, 'item')} whose true label is "
        f"{label}{clusters}"
    )


@Sentence
def class_too_small(names: Names, name: str, rare: Rare) -> str:
    return f"{_rests_on(name, rare)}, so there is no telling how sure it is. Label more such items."


@Sentence
def about_positive(names: Names, kind: str, label: str, count: int, items: int, other: str | None) -> str:
    order = " A higher prediction is taken to mean that class." * (kind == "auc")
    swap = "" if other is None else f" For the other, say {_typed(names, f'{kind}:{other}')}."
    found = f"Scores are {NAMES[kind]}, with {label!r} as the positive class: {count:,} of {items:,} items."
    return found + order + swap


@Sentence
def about_macro(names: Names, classes: int) -> str:
    return f"Scores are macro-F1: the mean F1 of the {classes:,} classes that the true labels have."


@Sentence
def few_positives(names: Names, name: str, rare: Rare, items: int, clusters: int) -> str:
    spread = f", in at least {clusters} clusters" * (rare.clusters < rare.items)
    return (
        f"{_rests_on(name, rare)}, so its intervals and p-values are rough. Label enough to have {items} or "
        f"more{spread}."
    )


@Sentence
def runs_pooled(names: Names, name: str) -> str:
    return (
        f"An item's runs are pooled and count as one item, so this is the {name} of a single run, not of a "
        "vote among them."
    )


@Sentence
def numbers_need_auc(names: Names, measure: str, systems: Sequence[str]) -> str:
    return (
        f"The predictions of {some_of(systems, _SHOWN)} are numbers, such as probabilities, and "
        f"{'accuracy' if measure == 'mean' else name_of(measure)} needs labels. Use {_typed(names, 'auc')}; "
        "or turn them into labels at the threshold that you would use, written as the true labels are."
    )


@Sentence
def not_labels(names: Names, name: str, system: str, example: str, classes: Sequence[str]) -> str:
    return (
        f"{system} predicts labels such as {example!r}, and never one of the true labels, "
        f"{some_of(classes, _SHOWN)}. For {name}, write both in the same way."
    )


@Sentence
def stray_labels(names: Names, system: str, count: int, labels: Sequence[str], is_macro: bool) -> str:
    effect = (
        "Each is a miss of the true class, and no class of its own as it would be by default in scikit-learn."
        if is_macro
        else "Each counts as not predicting the positive class."
    )
    return (
        f"{system} has {counted(count, 'prediction')} of a label that no item has: "
        f"{some_of(labels, _SHOWN)}. {effect} A choice must also hold if all are wrong labels."
    )


@Sentence
def not_numbers(names: Names, system: str, count: int, advice: Finding | None) -> str:
    fix = advice.text(names) if advice else f"For predicted labels, use {_typed(names, 'f1')}."
    return (
        f"AUC needs each prediction as a score or a probability, but {system} has {count:,} that "
        f"{'is not a number' if count == 1 else 'are not numbers'}. {fix}"
    )


@Sentence
def hard_labels(names: Names, systems: Sequence[str]) -> str:
    return (
        f"The predictions of {listed(systems)} take no more than two values, so AUC is only balanced "
        "accuracy there, and usually lower than the scores or probabilities behind them would give. If the "
        f"files hold those too, choose them with {names.of('score_column')}, or in a wide table with "
        f"{names.of('systems')}."
    )


@Sentence
def under_chance(names: Names, systems: Sequence[str], label: str) -> str:
    return (
        f"The AUC of {listed(systems)} is under 0.5, which is worse than chance. "
        f"Check that a higher prediction means {label!r}."
    )
