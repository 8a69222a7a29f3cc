"""Whether the items that their authors called harder score worse."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from ..._engine.decision import Decision, significant
from ..._engine.elementwise import Floats, Ints
from ..._engine.significance import Means, jackknife, unpaired_difference
from ..._errors import InputError
from ..._reading import Results, item_labels_of
from ..._wording import audits as say
from ..._wording import decisions
from ..._wording.finding import Finding
from .. import pairing
from ..analysis import Analysis
from ..gaps import means_interval
from .items import Items

_USUAL = ("trivial", "very easy", "easy", "medium", "moderate", "hard", "difficult", "very hard", "expert")
_NUMBERED = re.compile(r"(?:level|l|difficulty)?[ _-]*(-?\d+(?:\.\d+)?)")
_FEWEST = 5  # clusters, for a verdict


@dataclass(frozen=True)
class LabelScore:
    label: str
    items: int
    mean: float  # over the systems and those items


@dataclass(frozen=True)
class Agreement:
    """Of the authored labels with the scores, in one stratum or (None) in the whole set."""

    stratum: str | None
    labels: tuple[LabelScore, ...]  # from easy to hard
    correlation: float | None  # Spearman's, of label and measured difficulty
    low: float | None
    high: float | None
    reading: str  # "agree", "partly", "reversed", "inconclusive"; or "unordered", if the order is not known
    out_of_order: tuple[tuple[str, str], ...]  # each (called easier, called harder) that is clearly not so


def agreements_of(
    results: Results, items: Items, given: Any, analysis: Analysis
) -> tuple[tuple[Agreement, ...], tuple[Finding, ...]]:
    """In the whole set, then in each stratum; with notes. Nothing unless labels were read."""
    if (labels := item_labels_of(results, "difficulty")) is None:
        return (), ()
    if analysis.direction.in_doubt:
        raise InputError(decisions.which_way(analysis.direction.score, "A check of difficulty labels"))
    labels = labels[items.code].remove_unused_categories()
    order, notes = _ordered(list(labels.categories), given)
    labels = labels if order is None else labels.reorder_categories(order)
    parts: dict[str | None, Any] = {None: labels.codes >= 0}
    if blank := int((labels.codes < 0).sum()):
        notes.append(say.unlabelled_items(blank))
    if (strata := item_labels_of(results, "stratum")) is not None and len(strata.categories) > 1:
        codes = strata.codes[items.code]
        parts |= {name: parts[None] & (codes == code) for code, name in enumerate(strata.categories)}
    decision = Decision(alpha=analysis.score_alpha)
    agreements = (
        _agreement(name, Items._make(each[rows] for each in items), labels[rows], order is not None, decision)
        for name, rows in parts.items()
        if rows.any()
    )
    return tuple(agreements), tuple(notes)


def _ordered(labels: Sequence[str], given: Any) -> tuple[list[str] | None, list[Finding]]:
    """From easy to hard, with notes. None if no order was given, and the labels do not spell one."""
    if given is None:
        order = _spelled(labels)
        return order, [say.order_guessed(order) if order else say.order_unknown(labels)]
    if isinstance(given, str | bytes | set | frozenset | dict) or not isinstance(given, Iterable):
        raise InputError(say.difficulty_is_not_a_list(type(given).__name__))
    texts = [str(each).strip() for each in given]
    by_key = {_key(label): label for label in labels}
    wanted = [text if text in labels else by_key.get(_key(text), text) for text in texts]
    if twice := [label for label in wanted if wanted.count(label) > 1]:
        raise InputError(say.label_twice(twice[0]))
    if unplaced := [label for label in labels if label not in wanted]:
        raise InputError(say.labels_unplaced(unplaced))
    unused = [label for label in wanted if label not in labels]
    return [label for label in wanted if label in labels], [say.labels_unused(unused)] * bool(unused)


def _key(label: str) -> str:
    """1 and 1.0 are one label, as are Easy and easy."""
    return re.sub(r"^(-?\d+)\.0+$", r"\1", label.casefold())


def _spelled(labels: Sequence[str]) -> list[str] | None:
    words = [re.sub("[_-]", " ", label.casefold()) for label in labels]
    numbers = [_NUMBERED.fullmatch(label.casefold()) for label in labels]
    if set(words) <= set(_USUAL):
        places = [float(_USUAL.index(word)) for word in words]
    elif all(numbers):
        places = [float(each[1]) for each in numbers if each]
    else:
        return None
    return [label for _, label in sorted(zip(places, labels, strict=True))]


def _agreement(
    stratum: str | None, items: Items, labels: pd.Categorical, is_ordered: bool, decision: Decision
) -> Agreement:
    """Of items that each have a label."""
    level, names = labels.codes.astype(np.int64), list(labels.categories)
    groups = {names[each]: level == each for each in np.unique(level)}
    scores = tuple(
        LabelScore(name, int(rows.sum()), float(items.mean[rows].mean())) for name, rows in groups.items()
    )
    found = _correlation(level, items) if is_ordered else None
    if found is None:
        return Agreement(stratum, scores, None, None, None, "inconclusive" if is_ordered else "unordered", ())
    low, high = (float(np.clip(each, -1, 1)) for each in means_interval(found, decision))
    means = {
        name: _mean(items.difficulty[rows], items.cluster[rows])
        for name, rows in groups.items()
        if np.unique(items.cluster[rows]).size >= _FEWEST
    }
    harder_is_easier = decision._replace(sides=1, direction=-1)
    swapped = tuple(
        (easier, harder)
        for easier, harder in pairwise(means)
        for p in [harder_is_easier.p_value(unpaired_difference(means[easier], means[harder]))]
        if significant(p, decision.tail / (len(means) - 1))
    )
    reading = "reversed" if high < 0 else "inconclusive" if low <= 0 else "partly" if swapped else "agree"
    return Agreement(stratum, scores, float(found.gap), low, high, reading, swapped)


def _mean(values: Floats, cluster: Ints) -> Means:
    return jackknife(pairing.by_cluster(values, values, cluster), True)


def _correlation(level: Ints, items: Items) -> Means | None:
    """Spearman's, as the mean of each item's influence on it, so that its error can allow for clusters."""
    ranks = pd.DataFrame({"label": level, "seen": items.difficulty.round(12)}).rank().to_numpy().T
    if np.unique(items.cluster).size < _FEWEST or not np.ptp(ranks, axis=1).all():
        return None
    label, seen = (ranks - ranks.mean(axis=1, keepdims=True)) / ranks.std(axis=1, keepdims=True)
    products = label * seen
    return _mean(products - products.mean() * ((label**2 + seen**2) / 2 - 1), items.cluster)
